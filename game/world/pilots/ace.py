"""The best pilot that we can write. It cuts corners, and flies low, where the boost refills.

Like any racer it practises: it tries its plans in a world of its own, and keeps the fastest one
that ends with no crash and no miss. In a skim it keeps the lowest.
"""

import math
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.world.course import planner
from game.world.course.route import GAP_M, Route, smoothed
from game.world.flight.world import FlightWorld
from game.world.pilots.autopilot import Autopilot
from game.world.pilots.follower import Follower, Technique
from game.world.pilots.pilot import Briefing
from game.world.pilots.skill import Skill


class Plan(NamedTuple):
    technique: Technique
    # It aims up to these shares of a ring's radius to the inside of the centre, and below it.
    inside: float = 0.5
    below: float = 0.45
    clearance_m: float = 9


SHARP = Technique(turn_ahead_s=0.8, climb_ahead_s=0.6, boost_below=1.2, brake_above=1.6)
PLANS = (
    Plan(SHARP),
    Plan(SHARP, inside=0.7, below=0.3, clearance_m=12),
    Plan(Technique(boost_below=0.85, brake_above=1.15)),
    Plan(Technique(boost_below=0.85, brake_above=1.15), inside=0.7, below=0.2),
    Plan(Technique()),
    # The autopilot's own way, for when no other works.
    Plan(Technique(), inside=0, below=0, clearance_m=math.inf),
)
# From the lowest up. A skim has no corners to cut, as only speed and nearness score.
SKIMS = tuple(
    Plan(SHARP, inside=0, below=0, clearance_m=metres) for metres in (10, 14, 18, math.inf)
)
SHOOTING = Technique(boost_below=0.3)
SKILL = Skill(reaction_s=0, aim_error_deg=0, alertness_s=0, hesitation_s=0, response=4, jousts=True)
# An endless course cannot be practised, and its pillars leave no corners to cut.
SLALOM = Plan(
    Technique(turn_ahead_s=0.85, throttle=0.8, boost_below=0.25, brake_above=0.65),
    inside=0,
    below=0,
    clearance_m=math.inf,
)
# Bends are straightened over about this many of the route's points.
STRAIGHTENED = 10
LONGEST_PRACTICE_S = 600


def racing_line(route: Route, world: FlightWorld, plan: Plan) -> Route:
    points, radius_m = route.points, world.rings[0].radius_m if world.rings else 0
    shortcut = (smoothed(points, STRAIGHTENED) - points) * (1, 0, 1)
    length_m = np.linalg.norm(shortcut, axis=1, keepdims=True)
    shortcut *= radius_m * plan.inside / np.hypot(length_m, radius_m / 2 + 1)
    x, y, z = (points + shortcut).T
    shortcut[world.terrain.ceiling(x, z) + plan.clearance_m > y] = 0
    line = points + smoothed(shortcut, 3)
    floor = np.minimum(world.terrain.ceiling(line[:, 0], line[:, 2]) + plan.clearance_m, y)
    lowest = np.minimum(planner.flyable_heights(floor, GAP_M, "valley"), y)
    line[:, 1] = np.maximum(lowest, y - radius_m * plan.below) if world.rings else lowest
    return Route(line, route.gates)


def practice_time_s(briefing: Briefing, plan: Plan) -> float:
    """From where the plane is now to the end of the route, or of the time."""
    real, world = briefing.flyer, FlightWorld(briefing.world.terrain)
    world.rings, world.air = briefing.world.rings, briefing.world.air
    world.obstacles, world.forest = briefing.world.obstacles, briefing.world.forest
    flyer = world.add_flyer(real.aircraft, real.plane.position, glm.dvec3(real.plane.velocity))
    flyer.rings_passed = real.rings_passed
    line = racing_line(briefing.route, world, plan)
    follower = Follower(line, flyer.plane.position, plan.technique)
    while world.time_s < LONGEST_PRACTICE_S:
        events = world.step([follower.controls(flyer.plane)])
        if any(event.kind in ("crash", "graze", "miss") for event in events):
            break
        is_over = follower.is_done or world.time_s >= briefing.time_limit_s
        if is_over or flyer.rings_passed == len(world.rings) > 0:
            return world.time_s
    return math.inf


def _best_plan(briefing: Briefing) -> Plan:
    if briefing.task == "skim":
        clean = (plan for plan in SKIMS if practice_time_s(briefing, plan) < math.inf)
        return next(clean, PLANS[-1])
    # Where all fail alike, the last and safest plan wins.
    return min(reversed(PLANS), key=lambda plan: practice_time_s(briefing, plan))


class Ace(Autopilot):
    def __init__(self, briefing: Briefing) -> None:
        technique = SHOOTING
        if briefing.task in ("race", "skim", "endless"):
            plan = SLALOM if briefing.task == "endless" else _best_plan(briefing)
            briefing = briefing._replace(route=racing_line(briefing.route, briefing.world, plan))
            technique = plan.technique
        super().__init__(briefing, technique, skill=SKILL)

"""The best pilot that we can write. It cuts corners, and flies low, where the boost refills."""

import math

from game.world.controls import Controls
from game.world.flight.flyer import Flyer
from game.world.flight.world import FlightWorld
from game.world.pilots import lander, traffic
from game.world.pilots.autopilot import Autopilot, aimed
from game.world.pilots.best_line import Style, best_line
from game.world.pilots.follower import Follower, Technique
from game.world.pilots.pilot import Briefing
from game.world.pilots.scout import Scout
from game.world.pilots.skill import Skill

SHARP = Technique(turn_ahead_s=0.85, climb_ahead_s=0.6, boost_below=math.inf, brake_above=math.inf)
# An endless course cannot be tried ahead, and its pillars leave no corners to cut.
SLALOM = Technique(turn_ahead_s=0.85, throttle=0.8, boost_below=0.25, brake_above=0.65)
# As shares of a ring's radius.
RING_SIDE, RING_HEIGHT = 0.8, 0.6
SKIM = Style(
    gate_side_m=0, gate_height_m=0, widest_m=240, clearance_m=5, weight=0.12, seeks_low_ground=True
)
SHOOT = Style(gate_side_m=12, gate_height_m=12, widest_m=60)
SKILL = Skill(reaction_s=0, aim_error_deg=0, alertness_s=0, hesitation_s=0, response=4, jousts=True)


class Ace:
    def __init__(self, briefing: Briefing) -> None:
        self._briefing = briefing
        self._autopilot = Autopilot(
            briefing, SLALOM if briefing.task == "endless" else SHARP, lander.Touch(), SKILL
        )
        self._scout: Scout | None = None
        self._traffic: traffic.Traffic | None = None
        world, flyer, route = briefing.world, briefing.flyer, briefing.route
        if style := _style_for(briefing):
            first = Follower(route, flyer.position, SHARP).index
            line = best_line(route, world, style, first)
            self._scout = Scout(world, flyer, route, line, SHARP, self._hands)
            if len(world.flyers) > 1:
                self._traffic = traffic.Traffic(world, flyer, route, SHARP, drafts=False)

    def controls(self) -> Controls:
        scout, world = self._scout, self._briefing.world
        if scout and scout.follower.is_done:
            scout = self._scout = None
            self._autopilot = Autopilot(self._briefing._replace(task="roam"))
        if not scout:
            return self._autopilot.controls()
        if self._traffic and world.steps % traffic.STEPS_PER_LOOK == 0:
            self._traffic.look(scout.follower.index)
            scout.follower.offset = self._traffic.offset
        return self._traffic.heed(scout.controls()) if self._traffic else scout.controls()

    def _hands(self, world: FlightWorld, flyer: Flyer, follower: Follower) -> Controls:
        controls = follower.controls(flyer.plane)
        return aimed(controls, world, flyer) if self._briefing.task == "shoot" else controls


def _style_for(briefing: Briefing) -> Style | None:
    if briefing.task == "race":
        radius_m = min(ring.radius_m for ring in briefing.world.rings)
        return Style(gate_side_m=radius_m * RING_SIDE, gate_height_m=radius_m * RING_HEIGHT)
    return {"skim": SKIM, "shoot": SHOOT}.get(briefing.task)

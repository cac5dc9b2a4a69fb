"""Flies toward a wished direction, or as near to it as the land and the other planes allow."""

import math
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.geometry.transforms import UP, clamp, heading_of
from game.world.controls import Controls
from game.world.flight.flyer import Flyer
from game.world.flight.world import FlightWorld
from game.world.grids import Grid
from game.world.pilots.roamer import AHEAD_S, SLOWEST_MPS, STRIDES_S, ground_along, slopes_to_clear
from game.world.pilots.skill import Skill
from game.world.plane.steering import hardest_turn, stick_for_climb

STEPS_PER_SCAN = 32
# Added to the wished turn, in radians.
DETOURS = np.array([0, -0.25, 0.25, -0.55, 0.55, -1, 1, -1.7, 1.7])
# The wings take this long to roll into another turn.
ROLL_LAG_S = 0.45
ROLLING_S, ROLLED_S = np.minimum(AHEAD_S, ROLL_LAG_S), np.maximum(AHEAD_S - ROLL_LAG_S, 0)
# What a turn costs, for a radian of detour: each of climb beyond the wish, and each that is steep.
CLIMB_COST, STEEP, STEEP_COST, CHANGE_COST = 2.0, 0.45, 12, 0.3
# For one that keeps low, each metre of the ground's height costs this.
COST_PER_M = 1 / 130
STEEPEST_DIVE, STEEPEST_CLIMB = -0.8, 1.0
# Below this many stalling speeds it climbs only if it must.
SLOW, LEVEL_WHEN_SLOW = 2.4, 0.6
WATCHED_WITHIN_M = 600
CLOSE_CALL_S, CLOSE_CALL_M, AIRSHIP_CALL_S = 1.5, 16, (0.7, 1.4, 2.2)


class Wish(NamedTuple):
    way: glm.dvec3
    # Without one it flies flat out.
    speed_mps: float | None = None
    boost: bool = False
    keeps_low: bool = False
    # It follows a path that another plane has shown to be clear.
    is_proven: bool = False
    # The radians a second at which `way` itself is turning to the right.
    turn_rate: float = 0


class Navigator:
    def __init__(self, world: FlightWorld, flyer: Flyer, skill: Skill) -> None:
        self._world, self._flyer, self._skill = world, flyer, skill
        self._scanned_at, self._scanned_turn = -STEPS_PER_SCAN, 0.0
        self._detour = self._floor = self._roll = 0.0
        # Whether the land is in the way of the wish.
        self.is_blocked = False

    def controls(self, wish: Wish) -> Controls:
        plane, skill = self._flyer.plane, self._skill
        way, speed = self._swerve() or glm.normalize(wish.way), max(plane.speed_mps, SLOWEST_MPS)
        turn = math.remainder(heading_of(way) - heading_of(plane.ground_velocity), math.tau)
        # With the goal right behind, it keeps to the turn that it has begun.
        if abs(turn) > 2.6 and turn * self._roll < 0:
            turn -= math.copysign(math.tau, turn)
        spare = (plane.speed_mps / plane.stall_speed_mps - SLOW) * LEVEL_WHEN_SLOW
        climb = clamp(
            math.asin(clamp(way.y, -1, 1)), STEEPEST_DIVE, clamp(spare, -0.1, STEEPEST_CLIMB)
        )
        is_stale = self._world.steps // STEPS_PER_SCAN != self._scanned_at // STEPS_PER_SCAN
        if is_stale or abs(turn - self._scanned_turn) > 0.5:
            self._scan(turn, climb, wish.keeps_low)
        self.is_blocked = bool(self._detour) or self._floor > climb
        is_climbing_out = self._floor > STEEP and not wish.is_proven
        if not wish.is_proven:
            turn, climb = turn + self._detour, max(climb, self._floor)
        rate = turn * skill.response + wish.turn_rate * (not self._detour)
        nerve = 1 if self._detour or wish.is_proven else skill.nerve
        self._roll = clamp(rate * speed / hardest_turn(plane), -nerve, nerve)
        excess_mps = plane.speed_mps - (wish.speed_mps or math.inf)
        is_slow = spare < 0 or is_climbing_out
        return Controls(
            # Short of the stick's end, which would begin a loop.
            pitch=clamp(stick_for_climb(plane, climb, skill.response), -0.89, 0.89),
            roll=self._roll,
            throttle=1 if is_slow else clamp(0.7 - excess_mps / 25, 0.1, 1),
            boost=skill.boosts and (wish.boost or is_climbing_out),
            brake=excess_mps > 25 and not is_slow,
        )

    def _scan(self, turn: float, climb: float, keeps_low: bool) -> None:
        """Chooses among the turns near the wished one, and finds the least climb that is safe."""
        self._scanned_at, self._scanned_turn = self._world.steps, turn
        # The last is no turn at all, which is what a slow roll comes to.
        turns = np.concatenate([turn + DETOURS, [0]])
        ground = self._ground_ahead(turns)
        slopes = slopes_to_clear(self._flyer.plane, ground, self._skill.clearance_m)
        detours = turns - turn
        cost = np.abs(detours) + np.abs(detours - self._detour) * CHANGE_COST
        cost += np.maximum(slopes - max(climb, 0.12), 0) * CLIMB_COST
        cost += np.maximum(slopes - STEEP, 0) * STEEP_COST
        if keeps_low:
            cost += ground.mean(1) * COST_PER_M
        best = cost.argmin()
        self._detour, self._floor = float(detours[best]), math.atan(slopes[best])

    def _ground_ahead(self, turns: Grid) -> Grid:
        """Under the path of each turn. Either of a hard and an easy turn may be what is flown."""
        plane, velocity = self._flyer.plane, self._flyer.velocity
        speed = max(plane.speed_mps, SLOWEST_MPS)
        rate = hardest_turn(plane) / speed
        lag = ROLLING_S * (self._roll * rate)
        rates = np.array([1, self._skill.nerve * 0.7])[:, None, None] * rate
        most = ROLLED_S * rates
        wanted: Grid = turns[:, None] - lag
        turned = np.minimum(np.maximum(wanted, -most), most)
        swings = (lag + turned).reshape(-1, len(AHEAD_S))
        level_mps = max(math.hypot(velocity.x, velocity.z), SLOWEST_MPS)
        ground = ground_along(plane, self._world.terrain, swings, level_mps, STRIDES_S)
        return np.asarray(ground.reshape(len(rates), len(turns), -1).max(0))

    def _swerve(self) -> glm.dvec3 | None:
        """The way to go, if something is about to be run into."""
        flyer, world = self._flyer, self._world
        here, velocity = flyer.position, flyer.velocity
        for other in world.flyers:
            is_far = glm.distance2(other.plane.position, here) > WATCHED_WITHIN_M**2
            if is_far or other is flyer or other.wreck is not None:
                continue
            offset = other.plane.position - here
            closing = velocity - other.velocity
            soonest_s = clamp(
                glm.dot(offset, closing) / (glm.length2(closing) or 1), 0, CLOSE_CALL_S
            )
            miss = offset - closing * soonest_s
            if glm.length(miss) < CLOSE_CALL_M + other.radius_m:
                return _away_from(miss, velocity)
        for ship in world.airships:
            for place in (here + velocity * ahead_s for ahead_s in AIRSHIP_CALL_S):
                body = ship.body._replace(radius_m=0)
                miss = body.closest(place) - place
                if glm.length(miss) < 2 * ship.hit_radius_m:
                    return _away_from(miss, velocity)
        return None


def _away_from(miss: glm.dvec3, velocity: glm.dvec3) -> glm.dvec3:
    way = glm.normalize(velocity)
    # Two that meet dead ahead both turn right.
    aside = glm.cross(way, UP) * 2 - (miss - way * glm.dot(miss, way))
    return glm.normalize(way + glm.normalize(aside + UP * 1e-6) * 0.7)

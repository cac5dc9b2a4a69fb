"""Roaming along valleys and shores, by looking down a fan of possible turns."""

import math
from abc import ABC, abstractmethod

import numpy as np

from game.geometry.transforms import heading_of
from game.world.controls import STEP_S, Controls
from game.world.grids import Grid
from game.world.plane.dynamics import Plane
from game.world.plane.steering import hardest_turn, stick_for_climb
from game.world.terrain.ground import Terrain

STEPS_PER_LOOK = 30
# Shares of the hardest turn. Each is held for TURN_S, and then the path runs straight.
TURNS = np.array([-0.8, -0.55, -0.35, -0.2, -0.09, 0, 0.09, 0.2, 0.35, 0.55, 0.8])
TURN_S = 3.5
AHEAD_S = np.cumsum(np.linspace(0.12, 0.5, 36))
# Ground farther off than REACTION_S may rise at this slope before it calls for a climb.
EASY_SLOPE, REACTION_S = 0.22, 2.2
STEEPEST_DIVE, SLOWEST_MPS = -0.38, 60
CLEARANCE_M, LEAST_CLEARANCE_M = 45, 31.5
# A rise is to be cleared within this share of the time until it comes, and no sooner than this.
CLIMB_EARLY, SHORTEST_CLIMB_S = 0.7, 0.8
STRIDES_S = np.diff(AHEAD_S, prepend=0)
EASY_S = np.maximum(AHEAD_S - REACTION_S, 0)
CLIMB_S = np.maximum(AHEAD_S * CLIMB_EARLY, SHORTEST_CLIMB_S)
# What a turn costs: for its slope, the height of its ground, straying, and a change of mind.
SLOPE_COST, COST_PER_M, STRAY_COST, CHANGE_COST = 2.2, 1 / 420, 0.75, 0.5
# Diving more steeply than this makes a turn no more attractive.
BEST_SLOPE = -0.05
WANDERING = ((0.16, 0.21), (0.1, 0.057))
ROLL_RESPONSE = 3
CRUISE_THROTTLE = 0.8
# It opens the throttle above the first climb or below this many stalling speeds, then boosts.
HARD_CLIMB, SLOW, BOOSTED_CLIMB = 0.3, 2.2, 0.5


def ground_ahead(plane: Plane, terrain: Terrain, turns: Grid) -> Grid:
    """For each turn, the ground's height under the plane at each moment of AHEAD_S."""
    speed = max(plane.speed_mps, SLOWEST_MPS)
    swing = np.minimum(AHEAD_S, TURN_S) * (hardest_turn(plane) / speed)
    return ground_along(plane, terrain, turns[:, None] * swing, speed, STRIDES_S)


def ground_along(
    plane: Plane, terrain: Terrain, swings: Grid, speed_mps: float, strides_s: Grid
) -> Grid:
    """Each row of `swings` is a path: how far it has turned after each of `strides_s`."""
    headings = heading_of(plane.velocity) + swings
    strides = strides_s * speed_mps
    x = plane.position.x + (np.sin(headings) * strides).cumsum(1)
    z = plane.position.z - (np.cos(headings) * strides).cumsum(1)
    return terrain.ceiling(x, z)


def slopes_to_clear(plane: Plane, ground: Grid, clearance_m: float) -> Grid:
    speed = max(plane.speed_mps, SLOWEST_MPS)
    later = EASY_S * (speed * EASY_SLOPE)
    rise = ground + (clearance_m - plane.position.y - later)
    # Far ridges are met with a steady climb, and near ones with whatever it takes.
    run = np.where(rise > 0, CLIMB_S, REACTION_S) * speed
    return np.asarray((rise / run).max(1))


def wander(seconds: float) -> float:
    """A turn that drifts slowly, so that over open ground the path is not straight."""
    return sum(turn * math.sin(seconds * rad_per_s) for turn, rad_per_s in WANDERING)


class Wanderer(ABC):
    """Now and then it chooses a turn, and it eases the stick toward that."""

    def __init__(self, terrain: Terrain, seed: int) -> None:
        self._terrain, self._phase_s = terrain, seed % 97
        self._steps = 0
        self._turn = self._roll = 0.0

    @abstractmethod
    def _look(self, plane: Plane) -> None:
        """Chooses the turn."""

    def _steer(self, plane: Plane) -> None:
        if self._steps % STEPS_PER_LOOK == 0:
            self._look(plane)
        self._steps += 1
        self._roll += (self._turn - self._roll) * (ROLL_RESPONSE * STEP_S)


class Roamer(Wanderer):
    _climb = 0.0

    def controls(self, plane: Plane) -> Controls:
        self._steer(plane)
        labouring = self._climb > HARD_CLIMB or plane.speed_mps < SLOW * plane.stall_speed_mps
        return Controls(
            pitch=stick_for_climb(plane, self._climb),
            roll=self._roll,
            throttle=1 if labouring else CRUISE_THROTTLE,
            boost=self._climb > BOOSTED_CLIMB,
        )

    def _look(self, plane: Plane) -> None:
        turns = np.concatenate([TURNS, [self._roll]])
        ground = ground_ahead(plane, self._terrain, turns)
        slopes = slopes_to_clear(plane, ground, CLEARANCE_M)
        whim = wander(self._steps * STEP_S + self._phase_s)
        cost = np.maximum(slopes, BEST_SLOPE) * SLOPE_COST + ground.mean(1) * COST_PER_M
        cost += (turns - whim) ** 2 * STRAY_COST + (turns - self._turn) ** 2 * CHANGE_COST
        best = cost[:-1].argmin()
        self._turn = float(turns[best])
        # The wings take a moment to roll, so the present turn must be safe for a while too.
        ground[-1, AHEAD_S > REACTION_S] = 0
        present = slopes_to_clear(plane, ground[-1:], LEAST_CLEARANCE_M)[0]
        self._climb = math.atan(max(slopes[best], present, STEEPEST_DIVE))

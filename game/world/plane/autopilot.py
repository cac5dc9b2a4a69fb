"""A pilot that looks along a fan of possible turns, and works the same controls as a player."""

import math

import numpy as np

from game.geometry.transforms import clamp, heading_of
from game.world.controls import STEP_S, Controls
from game.world.grids import Grid
from game.world.plane.dynamics import Plane
from game.world.plane.steering import CLIMB_RATE, LEVELLING, climb_angle, hardest_turn
from game.world.terrain.ground import Terrain

STEPS_PER_LOOK = 30
# Shares of the hardest turn. Each is held for TURN_S, and then the path runs straight.
TURNS = np.array([-0.8, -0.55, -0.35, -0.2, -0.09, 0, 0.09, 0.2, 0.35, 0.55, 0.8])
TURN_S = 3.5
AHEAD_S = np.cumsum(np.linspace(0.12, 0.5, 36))
GAPS_S = np.diff(AHEAD_S, prepend=0)
# Ground farther off than REACTION_S may rise at this slope before it calls for a climb.
EASY_SLOPE, REACTION_S = 0.22, 2.2
STEEPEST_DIVE = -0.38


def stick_for_climb(plane: Plane, wanted: float, response: float = 1.8) -> float:
    """The pitch that brings the path to this angle."""
    climb = climb_angle(plane)
    return clamp(((wanted - climb) * response + LEVELLING * climb) / CLIMB_RATE, -1, 1)


def ground_ahead(plane: Plane, terrain: Terrain, turns: Grid) -> Grid:
    """For each turn, the ground's height under the plane at each moment of AHEAD_S."""
    speed = max(plane.speed_mps, 60)
    swing = np.minimum(AHEAD_S, TURN_S) * (hardest_turn(plane) / speed)
    headings = heading_of(plane.velocity) + turns[:, None] * swing
    strides = GAPS_S * speed
    x = plane.position.x + (np.sin(headings) * strides).cumsum(1)
    z = plane.position.z - (np.cos(headings) * strides).cumsum(1)
    return terrain.ceiling(x, z)


def slopes_to_clear(plane: Plane, ground: Grid, clearance_m: float) -> Grid:
    speed = max(plane.speed_mps, 60)
    later = np.maximum(AHEAD_S - REACTION_S, 0) * (speed * EASY_SLOPE)
    rise = ground + (clearance_m - plane.position.y - later)
    # Far ridges are met with a steady climb, and near ones with whatever it takes.
    run = np.where(rise > 0, np.maximum(AHEAD_S * 0.7, 0.8), REACTION_S) * speed
    return np.asarray((rise / run).max(1))


class Autopilot:
    """Roams along valleys and shores."""

    def __init__(self, terrain: Terrain, seed: int, clearance_m: float = 45) -> None:
        self.terrain = terrain
        self.clearance_m = clearance_m
        self._whim = seed % 97
        self._steps = 0
        self._turn = self._roll = self._climb = 0.0

    def controls(self, plane: Plane) -> Controls:
        if self._steps % STEPS_PER_LOOK == 0:
            self._look(plane)
        self._steps += 1
        self._roll += (self._turn - self._roll) * (3 * STEP_S)
        labouring = self._climb > 0.3 or plane.speed_mps < 2.2 * plane.stall_speed_mps
        pitch = stick_for_climb(plane, self._climb)
        return Controls(pitch, self._roll, 1 if labouring else 0.8, boost=self._climb > 0.5)

    def _look(self, plane: Plane) -> None:
        turns = np.append(TURNS, self._roll)
        ground = ground_ahead(plane, self.terrain, turns)
        slopes = slopes_to_clear(plane, ground, self.clearance_m)
        seconds = self._steps * STEP_S + self._whim
        whim = 0.16 * math.sin(seconds * 0.21) + 0.1 * math.sin(seconds * 0.057)
        cost = np.maximum(slopes, -0.05) * 2.2 + ground.mean(1) / 420
        cost += (turns - whim) ** 2 * 0.75 + (turns - self._turn) ** 2 * 0.5
        best = cost[:-1].argmin()
        self._turn = float(turns[best])
        # The wings take a moment to roll, so the present turn must be safe for a while too.
        ground[-1, AHEAD_S > REACTION_S] = 0
        present = slopes_to_clear(plane, ground[-1:], self.clearance_m * 0.7)[0]
        self._climb = math.atan(max(slopes[best], present, STEEPEST_DIVE))

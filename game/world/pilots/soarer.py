"""Roaming in a glider, which cannot climb over what lies ahead and so turns away in good time."""

import numpy as np

from game.world.controls import STEP_S, Controls
from game.world.pilots.roamer import Wanderer, ground_along, wander
from game.world.plane.dynamics import Plane
from game.world.plane.steering import hardest_turn, stick_for_climb

# Each path is a share of the hardest turn, held for some seconds. The longest turn right round.
TURNS, HELD_S = (
    each.ravel() for each in np.meshgrid((-0.9, -0.5, -0.2, 0, 0.2, 0.5, 0.9), (2, 4, 7, 12, 30))
)
AHEAD_S = np.cumsum(np.linspace(0.3, 1, 30))
# Ground counts for less the later it comes, as there is still time to turn.
URGENCY = np.exp(-AHEAD_S / 7)
CLEARANCE_M = 100
# What a path costs, beside the ground that rises into its clearance.
STRAY_COST, CHANGE_COST = 1.5, 0.5
# It trades any speed above this many stalling speeds for height, and dives to regain it.
SOARING_SPEED, STEEPEST_RAD = 2.1, 0.4
MOTOR_BELOW_M = 250
STRIDES_S = np.diff(AHEAD_S, prepend=0)


class Soarer(Wanderer):
    def controls(self, plane: Plane) -> Controls:
        self._steer(plane)
        spare = plane.speed_mps / plane.stall_speed_mps - SOARING_SPEED
        return Controls(
            pitch=stick_for_climb(plane, min(spare / 2, STEEPEST_RAD)),
            roll=self._roll,
            boost=self._terrain.clearance(plane.position) < MOTOR_BELOW_M,
        )

    def _look(self, plane: Plane) -> None:
        speed = max(plane.speed_mps, plane.stall_speed_mps)
        swings = TURNS[:, None] * np.minimum(AHEAD_S, HELD_S[:, None]) * hardest_turn(plane) / speed
        ground = ground_along(plane, self._terrain, swings, speed, STRIDES_S)
        lacking = np.maximum(1 - (plane.position.y - ground) / CLEARANCE_M, 0)
        whim = wander(self._steps * STEP_S + self._phase_s) / 3
        cost = (lacking**3 * URGENCY).sum(1)
        cost += (TURNS - whim) ** 2 * STRAY_COST + (TURNS - self._turn) ** 2 * CHANGE_COST
        self._turn = float(TURNS[cost.argmin()])

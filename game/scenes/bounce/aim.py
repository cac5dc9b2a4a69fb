"""The launcher's angle and power."""

import math

from pyglm import glm

from game.geometry.transforms import clamp
from game.world.ball_court import SPEEDS_MPS

STEEPEST_DEG = 80
FIRST_DEG, FIRST_MPS = 30, 3
STEP_DEG, STEP_MPS = 1, 0.1


class Aim:
    """It moves smoothly but throws in whole steps, so that the same figures give the same throw."""

    def __init__(self) -> None:
        self.reset(top_speed_mps=SPEEDS_MPS[1])

    @property
    def angle_deg(self) -> int:
        return round(self._angle_deg)

    @property
    def speed_mps(self) -> float:
        return round(self._speed_mps, 1)

    @property
    def velocity(self) -> glm.dvec2:
        angle = math.radians(self.angle_deg)
        return glm.dvec2(math.cos(angle), math.sin(angle)) * self.speed_mps

    def reset(self, top_speed_mps: float) -> None:
        self.top_speed_mps = top_speed_mps
        self.set(FIRST_DEG, FIRST_MPS)

    def set(self, angle_deg: float, speed_mps: float) -> None:
        self._angle_deg = clamp(angle_deg, -STEEPEST_DEG, STEEPEST_DEG)
        self._speed_mps = clamp(speed_mps, SPEEDS_MPS[0], self.top_speed_mps)

    def move(self, degrees: float = 0, speed_mps: float = 0) -> None:
        self.set(self._angle_deg + degrees, self._speed_mps + speed_mps)

    def nudge(self, higher: int = 0, harder: int = 0) -> None:
        self.set(self.angle_deg + higher * STEP_DEG, self.speed_mps + harder * STEP_MPS)

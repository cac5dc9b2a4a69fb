"""A camera that circles a place, and glides to where it is sent."""

import math

from pyglm import glm

from game.geometry.transforms import approach, clamp, direction, heading_of
from game.world.controls import STEP_S

GLIDE = approach(12, STEP_S)
STEEPEST = 1.5
RADIANS_PER_UNIT = 0.006
ZOOM_PER_NOTCH = 0.16


class Orbit:
    def __init__(self, to_eye: glm.dvec3, distance: float, limits: tuple[float, float]) -> None:
        self._limits = [math.log(limit) for limit in limits]
        elevation = clamp(math.asin(glm.normalize(to_eye).y), -STEEPEST, STEEPEST)
        self._now = self._wanted = glm.dvec3(heading_of(to_eye), elevation, math.log(distance))

    @property
    def offset(self) -> glm.dvec3:
        heading, elevation, zoom = self._now
        return direction(heading, elevation) * math.exp(zoom)

    def drag(self, right: float, down: float) -> None:
        self._steer(turn=right * RADIANS_PER_UNIT, lift=down * RADIANS_PER_UNIT)

    def zoom(self, notches: float) -> None:
        self._steer(out=-notches * ZOOM_PER_NOTCH)

    def step(self) -> None:
        self._now = glm.mix(self._now, self._wanted, GLIDE)

    def _steer(self, turn: float = 0, lift: float = 0, out: float = 0) -> None:
        heading, elevation, zoom = self._wanted
        elevation = clamp(elevation + lift, -STEEPEST, STEEPEST)
        self._wanted = glm.dvec3(heading + turn, elevation, clamp(zoom + out, *self._limits))

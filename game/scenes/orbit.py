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
    def __init__(self, way: glm.dvec3, distance: float, limits: tuple[float, float]) -> None:
        """`way` points from the place to the eye."""
        self._limits = [math.log(limit) for limit in limits]
        elevation = clamp(math.asin(glm.normalize(way).y), -STEEPEST, STEEPEST)
        self._now = self._wanted = glm.dvec3(heading_of(way), elevation, math.log(distance))

    @property
    def offset(self) -> glm.dvec3:
        heading, elevation, zoom = self._now
        return direction(heading, elevation) * math.exp(zoom)

    def drag(self, right: float, down: float) -> None:
        self._send(right * RADIANS_PER_UNIT, down * RADIANS_PER_UNIT, 0)

    def zoom(self, notches: float) -> None:
        self._send(0, 0, -notches * ZOOM_PER_NOTCH)

    def step(self) -> None:
        self._now = glm.mix(self._now, self._wanted, GLIDE)

    def _send(self, turn: float, lift: float, out: float) -> None:
        heading, elevation, zoom = self._wanted
        elevation = clamp(elevation + lift, -STEEPEST, STEEPEST)
        self._wanted = glm.dvec3(heading + turn, elevation, clamp(zoom + out, *self._limits))

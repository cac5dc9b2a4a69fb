"""The photo mode's camera, and what keeps any camera out of the ground."""

import math

from pyglm import glm

from game.frame import View
from game.geometry.transforms import FORWARD, RIGHT, UP, clamp, direction, facing, heading_of, turn
from game.world.terrain.ground import Terrain

FOV_LIMITS_DEG = (10, 110)
STEEPEST = math.radians(89)
NEAR_M = 1
# More than the near plane reaches, so that no corner of the view dips into a slope.
GROUND_GAP_M = 3.5
# It stays this near to the plane, and moves faster the farther off it is.
LEASH_M = 3000
SLOWEST_MPS, SPEED_PER_M = 12, 0.6


def clear_of_ground(terrain: Terrain, eye: glm.dvec3, gap_m: float = GROUND_GAP_M) -> glm.dvec3:
    surface, x, z = terrain.surface, eye.x, eye.z
    if eye.y - surface(x, z) > 15 * gap_m:
        return eye
    around = ((0, 0), (gap_m, 0), (-gap_m, 0), (0, gap_m), (0, -gap_m))
    floor = max(surface(x + east, z + south) for east, south in around) + gap_m / 2
    return glm.dvec3(x, max(eye.y, floor), z)


class FreeCamera:
    def __init__(self, start: View, subject: glm.dvec3, terrain: Terrain) -> None:
        self._subject, self._terrain = subject, terrain
        forward = start.rotation * FORWARD
        self._heading = heading_of(forward)
        self._pitch = clamp(math.asin(clamp(forward.y, -1, 1)), -STEEPEST, STEEPEST)
        self._eye = clear_of_ground(terrain, start.eye)
        self.fov_deg, self.roll_deg = start.fov_deg, 0.0

    @property
    def view(self) -> View:
        rotation = self._level_rotation * turn(math.radians(self.roll_deg), FORWARD)
        return View(self._eye, rotation, self.fov_deg, NEAR_M)

    def look(self, right: float, up: float) -> None:
        """By these shares of the view's height, so that a long lens turns slowly."""
        self._heading += right * math.radians(self.fov_deg)
        self._pitch = clamp(self._pitch + up * math.radians(self.fov_deg), -STEEPEST, STEEPEST)

    def move(self, right: float, up: float, forward: float, seconds: float) -> None:
        way = self._level_rotation * (RIGHT * right + FORWARD * forward) + UP * up
        speed_mps = SLOWEST_MPS + SPEED_PER_M * glm.distance(self._eye, self._subject)
        offset = self._eye + way * (speed_mps * seconds) - self._subject
        offset *= LEASH_M / max(glm.length(offset), LEASH_M)
        self._eye = clear_of_ground(self._terrain, self._subject + offset)

    def zoom(self, factor: float) -> None:
        self.fov_deg = clamp(self.fov_deg / factor, *FOV_LIMITS_DEG)

    @property
    def _level_rotation(self) -> glm.dquat:
        return facing(direction(self._heading, self._pitch))

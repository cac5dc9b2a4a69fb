"""The editor's camera, which goes anywhere, and the ground that it points at."""

import math

from pyglm import glm

from game.frame import View
from game.geometry.transforms import FORWARD, RIGHT, UP, direction, facing
from game.scenes.free_camera import FreeCamera, clear_of_ground
from game.world.terrain.ground import Terrain

FOV_DEG, LOOKS_DOWN_RAD, STANDS_OFF_M = 62, 0.3, 260
# It moves faster the higher it is.
SLOWEST_MPS, SPEED_PER_M, HIGHEST_M = 90, 1.3, 6000
REACH_M, SHORTEST_STRIDE_M, STRIDE_SHARE = 14_000, 6, 0.3


def view_of(subject: glm.dvec3, heading: float) -> View:
    """From behind and above."""
    way = direction(heading, -LOOKS_DOWN_RAD)
    return View(subject - way * STANDS_OFF_M, facing(way), FOV_DEG)


class RovingCamera(FreeCamera):
    def __init__(self, start: View, terrain: Terrain) -> None:
        super().__init__(start, start.eye, terrain)

    @property
    def heading(self) -> float:
        return self._heading

    def rove_over(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._eye = clear_of_ground(terrain, self._eye)

    def move(self, right: float, up: float, forward: float, seconds: float) -> None:
        """On the level, wherever it looks."""
        level = facing(direction(self._heading)) * (RIGHT * right + FORWARD * forward)
        self.advance(level + UP * up, seconds)

    def advance(self, way: glm.dvec3, seconds: float) -> None:
        speed_mps = SLOWEST_MPS + SPEED_PER_M * self._terrain.clearance(self._eye)
        eye = self._eye + way * (speed_mps * seconds)
        eye.y = min(eye.y, self._terrain.top_m + HIGHEST_M)
        self._eye = clear_of_ground(self._terrain, eye)


def ray(view: View, across: float, up: float, aspect: float) -> glm.dvec3:
    """Through a spot on the screen, which goes from -1 to 1 each way."""
    wide, tall = view.tangents(aspect)
    return glm.normalize(view.rotation * glm.dvec3(across * wide, up * tall, -1))


def ground_along(terrain: Terrain, eye: glm.dvec3, way: glm.dvec3) -> glm.dvec3 | None:
    """Marches along a ray, in longer strides where it is high up or far off."""
    along_m, clear = 0.0, eye
    while along_m < REACH_M:
        place = eye + way * along_m
        if (above_m := terrain.clearance(place)) <= 0:
            return glm.mix(clear, place, terrain.first_hit(clear, place) or 0)
        if way.y >= 0 and place.y > terrain.top_m:
            break
        along_m += max(above_m * STRIDE_SHARE, SHORTEST_STRIDE_M, math.sqrt(along_m) / 4)
        clear = place
    return None

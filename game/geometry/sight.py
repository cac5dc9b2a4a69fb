"""A cone that holds all that an eye can see, whatever the shape of its window."""

import math

import numpy as np
from pyglm import glm

from game.geometry.mesh import Array
from game.geometry.transforms import FORWARD

# No view is wider than this many times its height, nor than this tangent to each side.
WIDEST_ASPECT, WIDEST_TANGENT = 4, 2.2
# So that nothing is divided by a distance of zero.
NEAREST_M = 1e-3


class Sight:
    def __init__(self, eye: glm.dvec3, rotation: glm.dquat, fov_deg: float) -> None:
        self.eye, self._forward = eye, rotation * FORWARD
        tall = math.tan(math.radians(fov_deg) / 2)
        half_angle = math.atan(math.hypot(min(tall * WIDEST_ASPECT, WIDEST_TANGENT), tall))
        self._cosine = math.cos(half_angle)

    def distance_m(self, centre: glm.dvec3, radius_m: float) -> float:
        """To a sphere's centre, and infinite if it is out of sight."""
        offset = centre - self.eye
        away_m = glm.length(offset)
        is_seen = glm.dot(offset, self._forward) + 2 * radius_m > away_m * self._cosine
        return away_m if is_seen else math.inf

    def sees(self, centre: glm.dvec3, radius_m: float) -> bool:
        return self.distance_m(centre, radius_m) < math.inf

    def of_many(self, centres: Array, radii_m: Array) -> tuple[Array, Array]:
        """From rows of x, y and z: each sphere's distance, and whether it is in sight."""
        offsets = centres - np.array(tuple(self.eye))[:, None]
        away_m = np.sqrt((offsets * offsets).sum(0)) + NEAREST_M
        ahead_m = np.dot(tuple(self._forward), offsets)
        return away_m, ahead_m + 2 * radii_m > away_m * self._cosine

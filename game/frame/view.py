"""The eye: where it is, where it looks, and its lens."""

import math
from dataclasses import dataclass
from functools import lru_cache

from pyglm import glm

ORTHOGRAPHIC_DEPTH_M = 200
# An infinitely far place has a depth this much short of 1, which leaves room for the sky behind it.
FAR_MARGIN = 2e-4


@lru_cache(4)
def _tangents(fov_deg: float, aspect: float) -> tuple[float, float]:
    tall = math.tan(math.radians(fov_deg) / 2) * max(1, 1.1 / aspect)
    tall = min(tall, 2.2 / aspect)
    return tall * aspect, tall


@dataclass(slots=True)
class View:
    eye: glm.dvec3
    rotation: glm.dquat
    fov_deg: float = 60
    near_m: float = 1
    target: glm.dvec3 | None = None
    # Without perspective, everything is as large as it would be at this distance.
    orthographic_m: float = 0

    def tangents(self, aspect: float) -> tuple[float, float]:
        """Half the view's width and height at one metre. A narrow window sees more, not less."""
        return _tangents(self.fov_deg, aspect)

    def matrix(self, aspect: float) -> glm.mat4:
        """From places relative to the eye, which stay precise far out, to the screen."""
        wide, tall = self.tangents(aspect)
        if self.orthographic_m:
            wide, tall = wide * self.orthographic_m, tall * self.orthographic_m
            lens = glm.ortho(-wide, wide, -tall, tall, self.near_m, ORTHOGRAPHIC_DEPTH_M)
        else:
            fov = 2 * math.atan(tall)
            lens = glm.tweakedInfinitePerspective(fov, aspect, self.near_m, FAR_MARGIN)
        return lens * glm.mat4(glm.mat4_cast(glm.conjugate(self.rotation)))

    def project(self, point: glm.dvec3, aspect: float) -> glm.dvec3:
        """Screen x and y in -1..1, and the distance ahead, which is negative behind the eye."""
        local = glm.conjugate(self.rotation) * (point - self.eye)
        tall = self.half_height(max(abs(local.z), 1e-12), aspect)
        return glm.dvec3(local.x / (tall * aspect), local.y / tall, -local.z)

    def half_height(self, depth_m: float, aspect: float) -> float:
        return (self.orthographic_m or depth_m) * self.tangents(aspect)[1]

"""Paints the clouds."""

import math
import weakref

import numpy as np
from pyglm import glm

from game.frame import Land
from game.render import textures
from game.render.buffers import Geometry, floats
from game.render.programs import use_program
from game.render.textures import Sampler
from game.render.tiers import LOW, Tier

# The clouds are sorted again when the eye has moved this far.
RESORT_M = 150


class CloudOrder:
    """A land's clouds from far to near, as one eye sees them. Blending needs that order."""

    def __init__(self) -> None:
        self._clouds, self._count = Geometry((4, 2), per_instance=True), 0
        self._land: weakref.ref[Land] | None = None
        self._sorted_at = glm.dvec3(math.inf)

    def update(self, land: Land, eye: glm.dvec3) -> None:
        if self._land and self._land() is land and glm.distance(eye, self._sorted_at) <= RESORT_M:
            return
        half_m = land.span_m / 2
        offsets = (land.clouds[:, :3] - eye.to_tuple() + half_m) % land.span_m - half_m
        self._clouds.rows.fill(floats(land.clouds[np.argsort(-np.square(offsets).sum(1))]))
        self._land, self._sorted_at, self._count = weakref.ref(land), glm.dvec3(eye), len(offsets)

    def draw(self) -> None:
        self._clouds.draw_strip(6, self._count)


class CloudPainter:
    def __init__(self, tier: Tier) -> None:
        self._cloud_sampler = textures.CLAMPED if tier is LOW else Sampler(textures.NEAREST_MIP)

    def draw(self, clouds: CloudOrder) -> None:
        textures.artwork("clouds").bind("clouds", self._cloud_sampler)
        use_program("clouds")
        clouds.draw()

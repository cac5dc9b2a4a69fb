"""Paints the clouds as volumes: marches rays at a low resolution, and blends in what they meet."""

import math
from functools import cache

import numpy as np
from PIL import Image
from pyglet import gl

from game import paths
from game.render import gl_state, textures
from game.render.buffers import Geometry
from game.render.framebuffers import RenderTarget
from game.render.programs import use_program
from game.render.textures import Size, Volume
from game.render.time_slices import checkpoint
from game.world import cloud_distances
from game.world.cloud_distances import DistanceField
from game.world.clouds import Puffs

# A ray stands for at least two pixels each way, and for more where there would be more rows.
LEAST_COARSENESS, MOST_ROWS = 2, 720


@cache
def _noise() -> Volume:
    checkpoint("cloud noise")
    with Image.open(paths.RESOURCES / "textures" / "cloud_noise.png") as image:
        return Volume(np.asarray(image).reshape((image.width,) * 3), wraps_up=True)


class CloudShapes:
    """One land's distance field. It is of no use before `complete`."""

    def __init__(self, puffs: Puffs) -> None:
        self._field: DistanceField | None = DistanceField(puffs)
        self.heights_m = (self._field.bottom_m, self._field.top_m)
        self._jobs, self._jobs_done = self._field.carve(), 0

    def complete(self) -> None:
        """In small jobs, which `TimeSlices` may spread over many frames."""
        while self._field:
            checkpoint("cloud shapes", self._jobs_done)
            self._jobs_done += 1
            try:
                next(self._jobs)
            except StopIteration:
                self.volume, self._field = Volume(self._field.grid, wraps_up=False), None


class VolumePainter:
    def __init__(self) -> None:
        self._screen = Geometry()
        # Nothing in them outlasts a view's drawing, so the views share them.
        self._targets: dict[Size, RenderTarget] = {}

    def draw(self, shapes: CloudShapes, size: Size) -> None:
        """Over a scene of this size, whose depth has been captured."""
        coarseness = max(LEAST_COARSENESS, math.ceil(size[1] / MOST_ROWS))
        rays = self._target((math.ceil(size[0] / coarseness), math.ceil(size[1] / coarseness)))
        shapes.volume.bind("cloud_shapes")
        _noise().bind("cloud_noise")
        textures.artwork("cloud_deck").bind("cloud_deck", textures.TILED)
        with rays.bound(), gl_state.blending(False), gl_state.depth_test(None):
            march = use_program("cloud_march")
            march.set("coarseness", coarseness)
            distances_m = (cloud_distances.DEEPEST_M, cloud_distances.FARTHEST_M)
            march.set("shapes_m", *shapes.heights_m, *distances_m)
            self._screen.draw_strip(3)
        rays.texture.bind("cloud_light")
        blend = use_program("cloud_blend")
        blend.set("coarseness", coarseness)
        for far_side, comparison in enumerate((gl.GL_GREATER, gl.GL_LEQUAL)):
            blend.set("far_side", far_side)
            with gl_state.depth_test(comparison):
                self._screen.draw_strip(3)

    def _target(self, size: Size) -> RenderTarget:
        if size not in self._targets:
            # The two halves of a split picture may differ by a column.
            latest = dict(list(self._targets.items())[-1:])
            self._targets = latest | {size: RenderTarget(size, textures.HALF_FLOATS)}
        return self._targets[size]

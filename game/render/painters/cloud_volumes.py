"""Paints the clouds as volumes, by rays at a low resolution, and the sun's shafts between them."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image
from pyglet import gl

from game import paths
from game.render.opengl import gl_state, textures
from game.render.opengl.buffers import Geometry
from game.render.opengl.framebuffers import RenderTarget, TwinTarget, scaled
from game.render.opengl.programs import use_program
from game.render.opengl.textures import HALF_FLOATS, Size, Texture, Volume
from game.render.preparing.time_slices import checkpoint
from game.world.sky import cloud_distances
from game.world.sky.cloud_distances import DistanceField
from game.world.sky.clouds import Puffs

# A ray stands for at least two pixels each way, and for more where there would be more rows.
LEAST_COARSENESS, MOST_ROWS = 2, 720
# The size of the shafts' picture, as a share of the rays'.
SHAFTS_SCALE = 0.5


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


class Targets(NamedTuple):
    rays: TwinTarget
    # The shafts after their first blur, and after their second.
    rough_shafts: RenderTarget
    shafts: RenderTarget


class VolumePainter:
    def __init__(self) -> None:
        self._screen = Geometry()
        self._no_clouds = Texture.of(np.zeros((1, 1, 4)))
        # Nothing in them outlasts a view's drawing, so the views share them.
        self._targets: dict[Size, Targets] = {}

    def clear(self) -> None:
        """Until the next `draw`, cloud_veil.glsl hides nothing."""
        self._no_clouds.bind("cloud_depths")

    def draw(self, shapes: CloudShapes, size: Size) -> None:
        """Over a scene of this size, whose depth has been captured."""
        coarseness = max(LEAST_COARSENESS, math.ceil(size[1] / MOST_ROWS))
        targets = self._fit((math.ceil(size[0] / coarseness), math.ceil(size[1] / coarseness)))
        with gl_state.blending(False), gl_state.depth_test(None):
            self._march(shapes, targets.rays, coarseness)
            self._blur_shafts(targets)
        blend = use_program("cloud_blend")
        blend.set("coarseness", coarseness)
        for far_side, comparison in enumerate((gl.GL_GREATER, gl.GL_LEQUAL)):
            blend.set("far_side", far_side)
            with gl_state.depth_test(comparison):
                self._screen.draw_strip(3)

    def _march(self, shapes: CloudShapes, rays: TwinTarget, coarseness: int) -> None:
        shapes.volume.bind("cloud_shapes")
        _noise().bind("cloud_noise")
        textures.artwork("cloud_deck").bind("cloud_deck", textures.TILED)
        with rays.bound():
            march = use_program("cloud_march")
            march.set("coarseness", coarseness)
            distances_m = (cloud_distances.DEEPEST_M, cloud_distances.FARTHEST_M)
            march.set("shapes_m", *shapes.heights_m, *distances_m)
            self._screen.draw_strip(3)
        rays.texture.bind("cloud_light")
        rays.second.bind("cloud_depths")

    def _blur_shafts(self, targets: Targets) -> None:
        with targets.rough_shafts.bound():
            use_program("light_shafts", "GATHER")
            self._screen.draw_strip(3)
        targets.rough_shafts.texture.bind("light_shafts")
        with targets.shafts.bound():
            use_program("light_shafts", "SPREAD")
            self._screen.draw_strip(3)
        targets.shafts.texture.bind("light_shafts")

    def _fit(self, size: Size) -> Targets:
        if size not in self._targets:
            blurs = (RenderTarget(scaled(size, SHAFTS_SCALE), HALF_FLOATS) for _ in range(2))
            # The two halves of a split picture may differ by a column.
            latest = dict(list(self._targets.items())[-1:])
            self._targets = latest | {size: Targets(TwinTarget(size, HALF_FLOATS), *blurs)}
        return self._targets[size]

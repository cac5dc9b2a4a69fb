"""What the renderer keeps of one land. All tiers and all views share it."""

import struct
from weakref import WeakValueDictionary

import numpy as np

from game import memory
from game.frame import Land
from game.geometry.mesh import Array
from game.render import objects, textures
from game.render.buffers import UniformBlock
from game.render.lod.height_bounds import HeightBounds
from game.render.textures import Sampler, Texture

# Trees are drawn in square groves, with this many cells along a side.
GROVE_CELLS = 8


class LandMaps:
    def __init__(self, land: Land) -> None:
        self.land = land
        # The maps are large, so each is dropped as soon as OpenGL has its copy.
        survey, cover = land.surface()
        self._survey = Texture.of(survey)
        del survey
        self._cover = Texture.of(cover)
        self.groves = _groves(land.heights, cover)
        del cover
        self.bounds = HeightBounds(land.heights)
        tallest_m = max(self.bounds.high[-1], -self.bounds.low[-1], 1)
        self._heights = textures.of_heights(land.heights, float(tallest_m))
        self._look = UniformBlock("Look")
        self._look.fill(struct.pack(f"{len(land.look) + 1}f12x", *land.look, tallest_m))

    def bind(self, sampler: Sampler) -> None:
        """Gives the shaders all that look.glsl declares."""
        self._look.bind()
        self._heights.bind("heights", textures.TILED)
        self._survey.bind("survey", sampler)
        self._cover.bind("cover", sampler)


# A land's maps last as long as some view holds them.
_in_use: WeakValueDictionary[Land, LandMaps] = WeakValueDictionary()


def maps_of(land: Land) -> LandMaps:
    maps = _in_use.get(land)
    if maps is None:
        # The last land's textures go first, so that memory need not hold both.
        objects.delete_dropped()
        maps = _in_use[land] = LandMaps(land)
        memory.trim()
    return maps


def _groves(heights: Array, cover: Array) -> Array:
    """Marks the groves that may hold something: forest has trees, and dry land has boulders."""
    side = len(heights) // GROVE_CELLS
    step = len(cover) // side
    forest = np.empty((side, side), bool)
    # A band at a time to spare memory, and whole rows first, which numpy does many times faster.
    for row, band in zip(forest, cover.reshape(side, step, side, step, -1), strict=True):
        row[:] = band.max(0)[..., 0].any(-1)
    middles = slice(GROVE_CELLS // 2, None, GROVE_CELLS)
    groves: Array = forest | (heights[middles, middles] > 0)
    return groves

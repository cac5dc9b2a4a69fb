"""What the renderer keeps of one land. All tiers and all views share it."""

import struct
from weakref import WeakValueDictionary, proxy

import numpy as np

from game import memory
from game.frame import Land, ShadowHeights
from game.geometry.mesh import Array
from game.render.land.lod.height_bounds import HeightBounds
from game.render.land.lod.split_distances import fill_split_distances
from game.render.opengl import objects, textures
from game.render.opengl.buffers import UniformBlock
from game.render.opengl.textures import Sampler, Texture
from game.render.preparing.jobs import Jobs, Steps
from game.render.shadows.landmark_shadows import LandmarkShadows

# The map of woods has squares of this many cells a side. No grove is larger.
WOOD_CELLS = 8
# This much in the cover map is ground with boulders, and no trees.
TRACE_OF_FOREST = 1
# STILL_FROM in ground.glsl, in bytes.
LAKE_FROM = 178
NO_SHADOWS = ShadowHeights((0, 1, 0), np.full((2, 2), -32767, np.int16))


class LandMaps:
    def __init__(self, land: Land, mipmaps: bool) -> None:
        """It is of no use before `complete`. Without `mipmaps` they are made when first needed."""
        self.land = land
        self._shadows: tuple[ShadowHeights, Texture] | None = None
        self._split_distances: dict[float, Jobs[Array]] = {}
        # Through a proxy, or maps that are dropped half made would be kept by their own jobs.
        self._jobs = Jobs("land maps", LandMaps._make(proxy(self), land, mipmaps))

    def complete(self) -> None:
        self._jobs.complete()

    def _make(self, land: Land, mipmaps: bool) -> Steps[None]:
        # The maps are large, so each band is dropped as soon as OpenGL has its copy.
        survey, cover = land.surface()
        self._cover = Texture(cover.shape[1::-1])
        yield from self._cover.fill(cover, mipmaps)
        self.woods, self.bounds = yield from land.shelf.cached("bounds", _bounds(land, cover))
        del cover
        tallest_m = max(self.bounds.high[-1], -self.bounds.low[-1], 1)
        self._heights = Texture(land.heights.shape, pixel_format=textures.HEIGHTS)
        yield from self._heights.fill_with_heights(land.heights, float(tallest_m))
        self._survey = Texture(survey.shape[1::-1])
        yield from self._survey.fill(survey, mipmaps)
        del survey
        self._look = UniformBlock("Look")
        self._look.fill(struct.pack(f"{len(land.look) + 1}f", *land.look, tallest_m))
        self.landmark_shadows = LandmarkShadows(land)
        memory.trim()

    def split_distances(self, floor_m: float, in_slices: bool) -> Array:
        """For the software tiers' mesh. They are made when first needed."""
        if floor_m not in self._split_distances:
            jobs = self.land.shelf.cached(("splits", floor_m), _split_distances(self.land, floor_m))
            self._split_distances[floor_m] = Jobs(f"split distances {floor_m}", jobs)
        return self._split_distances[floor_m].complete(in_slices)

    def bind_shadows(self, shadows: ShadowHeights | None) -> None:
        """Gives the shaders what sunshine.glsl declares."""
        shadows = shadows or NO_SHADOWS
        held, texture = self._shadows or (None, None)
        size = shadows.levels.shape
        if not (held and texture) or held.levels.shape != size:
            texture = Texture(size, pixel_format=textures.HEIGHTS)
        if held is not shadows:
            texture.write(0, 0, size, shadows.levels)
        self._shadows = shadows, texture
        texture.bind("shadow_heights", textures.TILED)

    def bind(self, sampler: Sampler) -> None:
        """Gives the shaders all that look.glsl declares."""
        self._look.bind()
        self._heights.bind("heights", textures.TILED)
        self._survey.bind("survey", sampler)
        self._cover.bind("cover", sampler)


# A land's maps last as long as some view holds them.
_in_use: WeakValueDictionary[Land, LandMaps] = WeakValueDictionary()


def maps_of(land: Land, mipmaps: bool) -> LandMaps:
    maps = _in_use.get(land)
    if maps is None:
        # The last land's textures go first, so that memory need not hold both.
        objects.delete_dropped()
        maps = _in_use[land] = LandMaps(land, mipmaps)
    return maps


def _bounds(land: Land, cover: Array) -> Steps[tuple[Array, HeightBounds]]:
    """Where there are woods, and how high the ground is."""
    woods = _woods(len(land.heights), cover)
    yield
    bounds = HeightBounds(land.heights, cover[..., 1] > LAKE_FROM if land.has_lakes else None)
    yield
    return woods, bounds


def _split_distances(land: Land, floor_m: float) -> Steps[Array]:
    table = np.empty(land.heights.shape, np.uint16)
    yield from fill_split_distances(table, land.heights, land.cell_m, floor_m)
    return table


def _woods(cells: int, cover: Array) -> Array:
    """Marks the squares that may have a tree."""
    side = cells // WOOD_CELLS
    step = len(cover) // side
    woods = np.empty((side, side), bool)
    # A band at a time to spare memory, and whole rows first, which numpy does many times faster.
    for number, row in enumerate(woods):
        # The map is filtered, so a square also reads the next row and column.
        band = cover.take(range(number * step, (number + 1) * step + 1), 0, mode="wrap")
        is_forest = band.max(0)[:, 0] > TRACE_OF_FOREST
        row[:] = (is_forest | np.roll(is_forest, -1)).reshape(side, step).any(1)
    return woods

"""Paints the land, its water and its forests."""

import struct

import numpy as np
from pyglet import gl

from game import memory
from game.frame import Frame, Land
from game.geometry.mesh import Array, grid_triangles
from game.render import objects, textures
from game.render.buffers import Block, Geometry, floats
from game.render.ground_cache import GroundCache
from game.render.lod import patches
from game.render.lod.lookout import Lookout
from game.render.programs import Program, program
from game.render.textures import Texture
from game.render.tiers import Tier

GROVE_CELLS = 8
TALLEST_TREE_M = 25
# Grows a patch a little, which closes the hairline gaps where its neighbour has more vertices.
OVERLAP = np.array([(1, 0, 0), (0, 1, 0), (-0.001, -0.001, 1.002)])


def _quads(count: int) -> Array:
    return np.asarray(np.arange(count)[:, None, None] * 4 + ((0, 1, 2), (2, 1, 3))).reshape(-1, 3)


class _Batch:
    """Copies of one patch, each laid over a square of the map."""

    def __init__(self, shader: Program, patch: Geometry) -> None:
        self.shader, self._patch, self._count = shader, patch, 0

    def show(self, squares: Array) -> None:
        # With none, one of no size is drawn, or the shader would be compiled in mid-flight.
        self._patch.rows.fill(floats(squares) or bytes(12))
        self._count = max(len(squares), 1)

    def draw(self) -> None:
        self.shader.use()
        self._patch.draw(self._count)


class TerrainPainter:
    def __init__(self, tier: Tier) -> None:
        self._tier = tier
        self._land: Land | None = None
        self._water, self._origin = True, (0.0, 0.0, 0)
        side = tier.patch_cells + 1
        corners = np.array([0, side - 1, side * (side - 1), side * side - 1])
        sizes = (f"PATCH {tier.patch_cells}", f"REACH {tier.detail_reach}.0")

        def batch(kind: str, triangles: Array) -> _Batch:
            shader = program("terrain", tier.define, kind, *sizes, f"LEVELS {tier.baked_levels}")
            # A triangle's flat values come from its last vertex, so that is its cell's corner.
            return _Batch(shader, Geometry((3,), np.roll(triangles, -1, 1), per_instance=True))

        # Without a GPU it pays to give dry land and open water simpler shaders of their own.
        self._shore = batch("SHORE", grid_triangles(side, side))
        self._batches = [self._shore]
        if tier.baked_levels:
            self._dry = batch("DRY", grid_triangles(side, side))
            # Open water is flat, so two triangles do for a whole patch of it.
            self._open = batch("OPEN", corners[grid_triangles(2, 2)])
            self._batches = [self._dry, self._shore, self._open]
        self._cache = GroundCache(tier.baked_levels) if tier.baked_levels else None
        self._look = Block("Look")
        if tier.forest_cells:
            sizes = (f"GROVE {GROVE_CELLS}", f"REACH {tier.forest_cells}.0")
            quads = Geometry((3,), _quads(GROVE_CELLS**2), per_instance=True)
            self._trees = _Batch(program("forest", tier.define, *sizes), quads)
            textures.artwork("plants").filtered(self._minify)
        textures.artwork("detail", wraps=True, sampler="grains")
        textures.artwork("detail", wraps=True).filtered(self._minify, self._anisotropy)

    @property
    def _minify(self) -> int:
        return textures.NEAREST_MIP if self._cache else textures.TRILINEAR

    @property
    def _anisotropy(self) -> int:
        return 1 if self._cache else 8

    def prepare(self, frame: Frame, land: Land, aspect: float, patient: bool) -> None:
        """Bake what has come into reach, and choose the patches that are in view."""
        if land is not self._land:
            self._take(land)
        if self._cache:
            if frame.water != self._water:
                self._cache.start_over(land)
            self._cache.update(frame.view.eye, patient)
            for batch in self._batches:
                batch.shader.use().set("sharp", self._cache.finest_m, self._cache.reach)
        self._water = frame.water
        eye, lookout = frame.view.eye, self._lookout
        if moved := lookout.has_moved(frame):
            self._patches.choose(frame, lookout.highest_eye, self._tier.mirror_and_bloom)
            if self._tier.forest_cells:
                self._groves.choose(frame, lookout.highest_eye)
        # Shaders count from the corner of the copy of the world that the eye is in.
        origin = (eye.x - eye.x % land.span_m, eye.z - eye.z % land.span_m, 0)
        if lookout.has_turned(frame.view, aspect) or moved or origin != self._origin:
            self._origin = origin
            self._show(frame, lookout.planes(), origin)

    def _show(self, frame: Frame, planes: Array, origin: tuple[float, float, float]) -> None:
        rows = self._patches.inside(planes)
        squares = rows[:, :3] - origin
        if self._cache:
            self._cache.bake_under(squares)
            dry = (rows[:, 3] > 0) | (not frame.water)
            flat = ~dry & (rows[:, 4] <= 0) & (not frame.wireframe)
            self._dry.show(squares[dry])
            self._open.show(squares[flat] @ OVERLAP)
            squares = squares[~(dry | flat)]
        self._shore.show(squares)
        if self._tier.forest_cells:
            self._trees.show(self._groves.inside(planes)[:, :3] - origin)

    def draw(self, wireframe: bool, mirrored: bool) -> None:
        if self._tier.forest_cells and not wireframe and not mirrored:
            gl.glEnable(gl.GL_SAMPLE_ALPHA_TO_COVERAGE)
            self._trees.draw()
            gl.glDisable(gl.GL_SAMPLE_ALPHA_TO_COVERAGE)
        for batch in self._batches:
            batch.draw()
            # A software rasteriser can start on these while this thread prepares the rest.
            if self._cache:
                gl.glFlush()

    def _take(self, land: Land) -> None:
        """The maps are large, so the old ones go first, and each is dropped once it is read."""
        tier, self._land = self._tier, land
        self._maps: list[Texture] = []
        objects.delete_dropped()
        self._take_surface(land)
        self._lookout = Lookout(land.cell_m)
        self._patches = patches.Patches(
            land.heights, land.cell_m, tier.patch_cells, tier.detail_reach, tier.view_cells
        )
        tallest_m = max(self._patches.tallest_m, 1)
        self._look.fill(struct.pack(f"{len(land.look) + 1}f12x", *land.look, tallest_m))
        self._maps.append(textures.of_heights(land.heights, tallest_m))
        self._maps[-1].bind("heights")
        if self._cache:
            self._cache.start_over(land)
        memory.trim()

    def _take_surface(self, land: Land) -> None:
        survey, cover = land.surface()
        self._hold("survey", survey)
        del survey
        self._hold("cover", cover)
        if reach := self._tier.forest_cells:
            side = len(land.heights) // GROVE_CELLS
            step = len(cover) // side
            growing = cover[..., 0].reshape(side, step, side, step).any((1, 3))
            dry = land.heights[GROVE_CELLS // 2 :: GROVE_CELLS, GROVE_CELLS // 2 :: GROVE_CELLS] > 0
            self._groves = patches.Patches(
                land.heights, land.cell_m, GROVE_CELLS, reach, reach, TALLEST_TREE_M, growing | dry
            )

    def _hold(self, sampler: str, pixels: Array) -> None:
        texture = Texture.of(pixels, wraps=True)
        if not self._cache:
            texture.filtered(self._minify, self._anisotropy)
        texture.bind(sampler)
        self._maps.append(texture)

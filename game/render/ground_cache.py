"""The ground's colours, baked into nested squares around the eye.

Each level is twice as wide as the one before, and wraps, so that as the eye moves only a thin
strip is baked anew. A pixel of land then costs one texture read. (Tanner's clipmap, 1998.)
"""

import math
import weakref
from itertools import product

import numpy as np
from pyglet import gl
from pyglm import glm

from game.frame import Land
from game.geometry.mesh import Array
from game.render import gl_state
from game.render.buffers import Geometry
from game.render.framebuffers import TextureLayer
from game.render.gl_state import Rectangle
from game.render.programs import program
from game.render.textures import Texture
from game.render.time_slices import checkpoint

SIZE = 1024
# Software rasterisers shade blocks of 4 by 4 pixels, so strips keep to that grid.
STRIP = 4
# How far a level reaches from the eye, in its own texels: at first, and when it is full grown.
FIRST_REACH, FULL_REACH = 144, SIZE // 2 - 2 * STRIP
# The texture is read out to this much less than what is baked, which leaves time to catch up.
RESERVE = 40
STRIPS_PER_FRAME = 1.2
GROWTH_PER_FRAME = 2
# The last level is baked in this many tiles a side, each when it is first seen.
TILES, TILES_PER_JOB = 16, 4


class GroundCache:
    def __init__(self, levels: int) -> None:
        self.levels = levels
        self.texture = Texture((SIZE, SIZE), layers=levels)
        self._layers = [TextureLayer((SIZE, SIZE), self.texture, level) for level in range(levels)]
        self._square = Geometry()
        # The land, and whether it has its water.
        self._contents: tuple[weakref.ref[Land], bool] | None = None

    def forget(self) -> None:
        self._contents = None

    def _start_over(self, land: Land, water: bool) -> None:
        checkpoint("ground shader")
        self._shader = program("ground_bake", *() if land.is_farmed else ("UNFARMED",))
        self._contents = (weakref.ref(land), water)
        self._span_m = land.span_m
        self.finest_m = land.span_m / SIZE / 2 ** (self.levels - 1)
        # For each level but the last, which holds the whole world: west, east, north, south.
        self._baked = [[0, 0, 0, 0] for _ in self._layers[1:]]
        self._blank_tiles = np.ones((TILES, TILES), bool)
        self._due_tiles = ~self._blank_tiles
        # How many texels from the eye each level may be read.
        self.reach = 0.0

    def bake_under(self, squares: Array | None) -> None:
        """Bakes the last level's blank tiles under these patches. None stands for the last ones."""
        if squares is not None:
            self._due_tiles |= self._tiles_under(squares) & self._blank_tiles
        # With a rim, because the texture's filter reads a little past a patch's edge.
        low, high = -STRIP, SIZE // TILES + STRIP
        for row, column in np.argwhere(self._due_tiles).tolist():
            checkpoint("far ground", row, column // TILES_PER_JOB)
            north, west = row * (SIZE // TILES), column * (SIZE // TILES)
            self._bake(self.levels - 1, west + low, west + high, north + low, north + high)
            self._blank_tiles[row, column] = self._due_tiles[row, column] = False

    def _tiles_under(self, squares: Array) -> Array:
        in_tiles = squares / (self._span_m / TILES)
        across = math.ceil(in_tiles[:, 2].max(initial=1))
        shares = (np.arange(across) + 0.5) / across
        spots = (in_tiles[:, :2, None] + in_tiles[:, 2:, None] * shares) % TILES
        columns, rows = spots.astype(np.intp).swapaxes(0, 1)
        seen = np.zeros_like(self._blank_tiles)
        seen[rows[:, :, None], columns[:, None]] = True
        return seen

    def update(self, land: Land, water: bool, eye: glm.dvec3, bake_all: bool) -> None:
        """Follows the eye. Unless `bake_all`, the sharp area grows over a few seconds."""
        if self._contents != (weakref.ref(land), water):
            self._start_over(land, water)
        margins = []
        for level in range(self.levels - 1):
            margins += self._surround(level, eye, bake_all)
        budget = STRIPS_PER_FRAME * SIZE
        while (least := min(margins)) < FULL_REACH and (budget > 0 or least < self.reach):
            worst = margins.index(least)
            budget -= self._extend(*divmod(worst, 4))
            margins[worst] += STRIP
            if least < self.reach - RESERVE:
                self.reach = least
        most = min(least - STRIP, FULL_REACH - RESERVE)
        self.reach = most if bake_all else max(self.reach, min(most, self.reach + GROWTH_PER_FRAME))
        self.reach = min(max(self.reach, FIRST_REACH - RESERVE), least)
        gl.glFlush()

    def _surround(self, level: int, eye: glm.dvec3, bake_all: bool) -> list[float]:
        """Bakes a level afresh if strips cannot catch up. Gives its reach on each side."""
        sides, texel_m = self._baked[level], self.finest_m * 2**level
        x, z = eye.x / texel_m, eye.z / texel_m
        if min(_margins(sides, x, z)) < (FULL_REACH - RESERVE if bake_all else FIRST_REACH / 2):
            checkpoint("ground", level)
            reach = FULL_REACH if bake_all else FIRST_REACH
            sides[:] = (round(v / STRIP) * STRIP + way * reach for v in (x, z) for way in (-1, 1))
            self._bake(level, *sides)
        return _margins(sides, x, z)

    def _extend(self, level: int, side: int) -> int:
        """Bakes one more strip on this side, and gives its length."""
        sides, way = self._baked[level], 1 if side % 2 else -1
        strip = sides.copy()
        sides[side] += way * STRIP
        strip[side ^ 1], strip[side] = strip[side], sides[side]
        if abs(sides[side] - sides[side ^ 1]) > SIZE:
            sides[side ^ 1] = sides[side] - way * SIZE
        self._bake(level, *strip)
        return max(strip[1] - strip[0], strip[3] - strip[2])

    def _bake(self, level: int, west: int, east: int, north: int, south: int) -> None:
        texel_m = self.finest_m * 2**level
        self._shader.use()
        with self._layers[level].bound():
            for (x, wide), (z, tall) in product(_wrapped(west, east), _wrapped(north, south)):
                corner_m = ((edge // SIZE * SIZE * texel_m) % self._span_m for edge in (x, z))
                self._shader.set("square_m", *corner_m, texel_m * SIZE)
                with gl_state.scissor(Rectangle(x % SIZE, z % SIZE, wide, tall)):
                    self._square.draw_strip(3)


def _wrapped(start: int, end: int) -> list[tuple[int, int]]:
    """The starts and lengths of a span's pieces on either side of the texture's edge."""
    cut = min(end, start // SIZE * SIZE + SIZE)
    return [(start, cut - start), (cut, end - cut)][: 1 + (cut < end)]


def _margins(sides: list[int], x: float, z: float) -> list[float]:
    return [x - sides[0], sides[1] - x, z - sides[2], sides[3] - z]

"""A copy of the ground that was baked for a flight's first view, so that a restart bakes none."""

from itertools import groupby

import numpy as np
from pyglet import gl

from game.geometry.mesh import Array
from game.render.land.ground_tiles import TILE, TILES
from game.render.opengl.framebuffers import TextureLayer
from game.render.opengl.textures import BYTES, Texture


class KeptTiles:
    def __init__(self, layers: list[TextureLayer], slots: Array, held: Array) -> None:
        """Reads these slots, which are in order. `held` is as in `TileWindows`."""
        self._slots, self._held = slots, held
        self._runs: list[tuple[int, int, int, Array]] = []
        # Neighbours in a row are read together.
        for _, run in groupby(enumerate(slots.tolist()), lambda p: (p[1] // TILES, p[1] - p[0])):
            first, *others = (slot for _, slot in run)
            level, x, z = first // TILES**2, first % TILES * TILE, first // TILES % TILES * TILE
            pixels = np.empty((TILE, (len(others) + 1) * TILE, 4), np.uint8)
            with layers[level].bound():
                gl.glReadPixels(x, z, pixels.shape[1], TILE, *BYTES[1:], pixels.ctypes)
            self._runs.append((level, x, z, pixels))

    def restore(self, cache: Texture, held: Array) -> Array:
        """Writes over all its slots, and gives those that are still meant for the same tiles."""
        cache.select()
        for level, x, z, pixels in self._runs:
            box = (x, z, level, pixels.shape[1], TILE, 1)
            gl.glTexSubImage3D(gl.GL_TEXTURE_2D_ARRAY, 0, *box, *BYTES[1:], pixels.ctypes)
        same = held == self._held
        is_same = (same[:, 0, None, :] & same[:, 1, :, None]).ravel()
        return np.asarray(self._slots[is_same[self._slots]])

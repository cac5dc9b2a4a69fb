"""The map of the landmarks' shadows that the software tiers bake. It follows the sun."""

import math
from collections.abc import Iterator

import numpy as np

from game.frame import Land, Shelf, Sky, Way
from game.geometry.mesh import Array
from game.render.opengl import textures
from game.render.opengl.textures import BAND_ROWS, Texture
from game.render.preparing.jobs import Steps
from game.render.preparing.time_slices import checkpoint
from game.world.terrain.shadows import JUMP_DEG

# A new map is made, a batch in each frame, once the sun has moved this far.
STEP_DEG = 0.3


class LandmarkShadows:
    def __init__(self, land: Land) -> None:
        self._land, self._sun = land, (math.inf, 0.0, 0.0)
        self._texture: Texture | None = None
        self._coming: tuple[Way, Iterator[tuple[int, None]]] | None = None

    def follow(self, sky: Sky | None, at_once: bool) -> None:
        """Gives the map to the shaders too."""
        assert sky
        side = len(self._land.heights)
        self._texture = self._texture or Texture((side, side), pixel_format=textures.GREYS)
        behind_deg = math.degrees(math.dist(sky.sun, self._sun))
        if behind_deg > STEP_DEG:
            is_due = at_once or behind_deg > JUMP_DEG
            if not self._coming or (is_due and self._coming[0] != sky.sun):
                jobs = _cast(self._land, sky.sun, self._texture, is_first=math.isinf(behind_deg))
                self._coming = sky.sun, enumerate(jobs)
            sun, pieces = self._coming
            for number, _ in pieces:
                if not is_due:
                    break
                checkpoint("landmarks' shadows", number)
            else:
                self._sun, self._coming = sun, None
        self._texture.bind("landmark_shadows", textures.TILED)


def _cast(land: Land, sun: Way, texture: Texture, is_first: bool) -> Steps[None]:
    """Every flight of a level begins under the same sun, so the first map is worth keeping."""
    shelf = land.shelf if is_first else Shelf()
    cells, shades = yield from shelf.cached(("landmarks' shadows", sun), _shaded(land, sun))
    side = len(land.heights)
    rows = min(side, 4 * BAND_ROWS)
    for top in range(0, side, rows):
        first, end = cells.searchsorted((top * side, (top + rows) * side))
        band = np.zeros((rows, side), np.uint8)
        band.ravel()[cells[first:end] - top * side] = shades[first:end]
        texture.write(0, top, (side, rows), band)
        yield


def _shaded(land: Land, sun: Way) -> Steps[tuple[Array, Array]]:
    """The cells in shadow, in order, and how deep it is in each."""
    cells, light = np.zeros(0, np.intp), np.zeros(0)
    batches = [(cells, light)]
    for batch in land.landmark_shadows(sun) if land.landmark_shadows else ():
        batches.append(batch)
        yield
    cells, light = map(np.concatenate, zip(*batches, strict=True))
    # Batches may overlap. Each is in order, which makes this kind of sort quick.
    order = cells.argsort(kind="stable")
    starts = np.flatnonzero(np.diff(cells[order], prepend=-1))
    left = np.multiply.reduceat(light[order], starts)
    yield
    return cells[order[starts]], (255 - 255 * left).astype(np.uint8)

"""The map of the landmarks' shadows that the software tiers bake. It follows the sun."""

import math
from collections.abc import Iterator

import numpy as np

from game.frame import Land, Sky, Way
from game.geometry.mesh import Array
from game.render import textures
from game.render.textures import BAND_ROWS, Texture
from game.render.time_slices import checkpoint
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
                self._coming = sky.sun, enumerate(_cast(self._land, sky.sun, self._texture))
            sun, pieces = self._coming
            for number, _ in pieces:
                if not is_due:
                    break
                checkpoint("landmarks' shadows", number)
            else:
                self._sun, self._coming = sun, None
        self._texture.bind("landmark_shadows", textures.TILED)


def _cast(land: Land, sun: Way, texture: Texture) -> Iterator[None]:
    side = len(land.heights)
    shade: Array = np.zeros(side * side, np.uint8)
    for cells, sunshine in land.landmark_shadows(sun) if land.landmark_shadows else ():
        shade[cells] = 255 - (255 - shade[cells]) * sunshine
        yield
    rows = min(side, 4 * BAND_ROWS)
    for number, band in enumerate(shade.reshape(-1, rows * side)):
        texture.write(0, number * rows, (side, rows), band.tobytes())
        yield

"""The shadows that the land casts, kept up with a sun that moves."""

import math
from collections.abc import Iterator

import numpy as np
from pyglm import glm

from game.frame import SHADOW_UNIT_M, ShadowHeights
from game.geometry.transforms import clamp
from game.world.grids import Grid

Way = tuple[float, float, float]
# The map has an entry for every second cell. Edges are finer, for the ground's heights shape them.
STRIDE = 2
# The map is made anew each time that the sun has moved this far, a few rows in each frame.
STEP_DEG, MOST_ROWS_PER_FRAME = 0.05, 160
# If the sun is farther than this from where the map has it, there is no time for slices.
JUMP_DEG = 1.1
# On planes and buildings. Sunshine begins a little below the shadow's height.
PENUMBRA_M, SUNSHINE_AT_EDGE = 25, 0.4


def sweep(heights: Grid, cell_m: float, sun: Way, levels: Grid) -> Iterator[float]:
    """Fills `levels` row by row, going away from the sun, and yields the share that is done."""
    east, up, south = sun
    if abs(east) > abs(south):
        yield from sweep(heights.T, cell_m, (south, up, east), levels.T)
        return
    size, drop_m = len(heights), cell_m * up / abs(south)
    slant, side = abs(east / south), 1 if east > 0 else -1
    beside, way = (np.arange(size) + side) % size, -1 if south > 0 else 1
    # The map wraps, so the sweep starts as far back as the longest shadow reaches.
    lead = min(size, 1 + int(np.ptp(heights[::8, ::8]) * 1.3 / drop_m) + 32)
    edge = heights[(-lead - 1) * way % size].copy()
    for count in range(-lead, size):
        row = count * way % size
        edge += (edge[beside] - edge) * slant - drop_m
        if count >= 0:
            levels[row] = edge / SHADOW_UNIT_M
        np.maximum(edge, heights[row], out=edge)
        yield (count + lead + 1) / (size + lead)


class LandShadows:
    map: ShadowHeights

    def __init__(self, heights: Grid, cell_m: float, sun: Way) -> None:
        self._heights, self._cell_m = heights[::STRIDE, ::STRIDE], cell_m * STRIDE
        self._coming: tuple[ShadowHeights, Iterator[float]] | None = None
        self._cast_now(sun)

    def follow(self, sun: Way) -> None:
        """Before each frame."""
        behind_deg = math.degrees(math.dist(sun, self.map.sun))
        if behind_deg > JUMP_DEG:
            self._cast_now(sun)
        elif behind_deg > STEP_DEG:
            coming, rows = self._coming = self._coming or self._begin(sun)
            # It is due when the sun has gone one more step.
            due = behind_deg / STEP_DEG - 1
            for _row in range(MOST_ROWS_PER_FRAME):
                done = next(rows, None)
                if done is None:
                    self.map, self._coming = coming, None
                if done is None or due < done < 1:
                    break

    def sunshine(self, point: glm.dvec3) -> float:
        """How much of the sun is seen from here, past the mountains."""
        levels, size = self.map.levels, len(self._heights)
        (x, east), (z, south) = (divmod(at / self._cell_m, 1) for at in (point.x, point.z))
        north_west, north_east, south_west, south_east = (
            levels.item(int(z + down) % size, int(x + across) % size)
            for down, across in ((0, 0), (0, 1), (1, 0), (1, 1))
        )
        level = (north_west + (north_east - north_west) * east) * (1 - south)
        level += (south_west + (south_east - south_west) * east) * south
        return clamp((point.y - level * SHADOW_UNIT_M) / PENUMBRA_M + SUNSHINE_AT_EDGE, 0, 1)

    def _begin(self, sun: Way) -> tuple[ShadowHeights, Iterator[float]]:
        coming = ShadowHeights(sun, np.empty(self._heights.shape, np.int16))
        return coming, sweep(self._heights, self._cell_m, sun, coming.levels)

    def _cast_now(self, sun: Way) -> None:
        (self.map, rows), self._coming = self._begin(sun), None
        for _done in rows:
            pass

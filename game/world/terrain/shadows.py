"""The shadows that the land casts, kept up with a sun that moves."""

import math
from collections.abc import Iterator

import numpy as np
from pyglm import glm

from game.frame import SHADOW_UNIT_M, ShadowHeights, Shelf, Way
from game.geometry.transforms import clamp
from game.world.grids import Grid

# The map is made anew each time that the sun has moved this far, a band of rows at a time.
STEP_DEG = 0.05
BAND_ROWS = 32
# So many bands are made in a beat. When the map is overdue, the second number in every frame.
BANDS_PER_BEAT, HURRIED_BANDS, OVERDUE = 2, 4, 1.6
# If the sun is farther than this from where the map has it, there is no time for slices.
JUMP_DEG = 1.1
# The land's relief is judged from a sample of it, and may be this many times as great.
MISSED_PEAKS = 1.3
# On planes and buildings. Sunshine begins a little below the shadow's height.
PENUMBRA_M, SUNSHINE_AT_EDGE = 25, 0.4


def sweep(heights: Grid, cell_m: float, sun: Way, levels: Grid) -> Iterator[float]:
    """Fills `levels` band by band, going away from the sun, and yields the share that is done."""
    east, up, south = sun
    if abs(east) > abs(south):
        yield from sweep(heights.T, cell_m, (south, up, east), levels.T)
        return
    size, drop_m = len(heights), cell_m * up / abs(south)
    slant, way = abs(east / south), -1 if south > 0 else 1
    # A shadow comes from between a cell of the last row and its neighbour toward the sun.
    weights = np.array((0, 1 - slant, slant) if east > 0 else (slant, 1 - slant, 0), np.float32)
    # Heights are tilted by the sun's slope, so that a shadow's top is level from row to row.
    tilt_m = np.arange(1, BAND_ROWS + 1, dtype=np.float32)[:, None] * drop_m
    # The map wraps, so the sweep starts as far back as the longest shadow reaches.
    lead = min(size, np.ptp(heights[::8, ::8]) * MISSED_PEAKS / drop_m + 1)
    lead_bands, bands = math.ceil(lead / BAND_ROWS), size // BAND_ROWS
    heights, levels = heights[::way], levels[::way]
    # The top of the last row's land or shadow, with a cell more at each end, as the map wraps.
    padded = heights[(-lead_bands * BAND_ROWS - 1) % size][np.arange(-1, size + 1) % size]
    edge = padded[1:-1]
    for number in range(-lead_bands, bands):
        rows = slice(number % bands * BAND_ROWS, (number % bands + 1) * BAND_ROWS)
        # Copied in the order that memory has them, for the rows may be the map's columns.
        band = np.add(heights[rows].copy("K"), tilt_m, order="C")
        for row in band:
            shadow = np.correlate(padded, weights)
            np.maximum(shadow, row, out=edge)
            row[:], padded[0], padded[-1] = shadow, edge[-1], edge[0]
        padded -= tilt_m[-1]
        if number >= 0:
            levels[rows] = (band - tilt_m) / SHADOW_UNIT_M
        yield (number + lead_bands + 1) / (bands + lead_bands)


class LandShadows:
    map: ShadowHeights
    # The share of the coming map that is made.
    _done: float

    def __init__(self, heights: Grid, cell_m: float, sun: Way, shelf: Shelf | None = None) -> None:
        self._heights, self._cell_m = heights, cell_m
        self._coming: tuple[ShadowHeights, Iterator[float]] | None = None
        shelf, key = shelf or Shelf(), ("land's shadows", sun)
        self.map = shelf.get(key)
        if not self.map:
            self.map = ShadowHeights(sun, np.empty(heights.shape, np.int16))
            self._cast_now(sun)
            shelf.put(key, self.map)

    def follow(self, sun: Way, can_wait: bool = False, is_on_beat: bool = True) -> None:
        """Before each frame."""
        behind_deg = math.degrees(math.dist(sun, self.map.sun))
        if behind_deg > JUMP_DEG and not can_wait:
            self._cast_now(sun)
        elif behind_deg > STEP_DEG:
            coming, bands = self._coming = self._coming or self._begin(sun)
            # It is due when the sun has gone one more step.
            due = behind_deg / STEP_DEG - 1
            for _band in range(HURRIED_BANDS if due > OVERDUE else BANDS_PER_BEAT * is_on_beat):
                if self._done < due:
                    self._done = next(bands)
                if self._done == 1:
                    self.map, self._coming = coming, None
                    break

    def sunshine(self, point: glm.dvec3) -> float:
        """How much of the sun is seen from here, past the mountains."""
        levels, size = self.map.levels, len(self._heights)
        x, east = divmod(point.x / self._cell_m, 1)
        z, south = divmod(point.z / self._cell_m, 1)
        left, right, top, bottom = (
            int(x) % size,
            int(x + 1) % size,
            int(z) % size,
            int(z + 1) % size,
        )
        north_west, north_east = levels.item(top, left), levels.item(top, right)
        south_west, south_east = levels.item(bottom, left), levels.item(bottom, right)
        level = (north_west + (north_east - north_west) * east) * (1 - south)
        level += (south_west + (south_east - south_west) * east) * south
        return clamp((point.y - level * SHADOW_UNIT_M) / PENUMBRA_M + SUNSHINE_AT_EDGE, 0, 1)

    def _begin(self, sun: Way) -> tuple[ShadowHeights, Iterator[float]]:
        """It writes over the last map, of which the renderer has a copy."""
        self._done = 0.0
        coming = ShadowHeights(sun, self.map.levels)
        return coming, sweep(self._heights, self._cell_m, sun, coming.levels)

    def _cast_now(self, sun: Way) -> None:
        (self.map, bands), self._coming = self._begin(sun), None
        for _done in bands:
            pass

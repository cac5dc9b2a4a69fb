"""Goes through heights that may not fit in memory, a strip of rows at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from game.i18n import _
from game.world.grids import Grid

STRIP_CELLS = 2**22
# Deeper than any trench, and higher than Everest in feet.
DEEPEST, HIGHEST = -12_000, 30_000
# Of a larger grid, only every second or third cell and so on is kept: to search in, and to fly.
COARSE_SIDE, FINE_SIDE = 2048, 4096


class Heights(Protocol):
    """An array, or files that are read as they are sliced. North is up, and voids are NaN."""

    @property
    def shape(self) -> tuple[int, ...]: ...

    def __getitem__(self, cuts: tuple[slice, slice], /) -> Grid: ...


@dataclass
class Scan:
    low: float
    high: float
    summit: tuple[int, int]
    voids: int
    whole_numbers: bool
    coarse: Grid
    fine: Grid


def skip_for(shape: tuple[int, ...], side: int) -> int:
    return 1 + max(shape) // side


def _strips(heights: Heights, rows: slice, columns: slice) -> Iterator[tuple[int, Grid]]:
    count = 1 + STRIP_CELLS // (columns.stop - columns.start)
    for first in range(rows.start, rows.stop, count):
        yield first - rows.start, heights[first : min(first + count, rows.stop), columns]


def scan(heights: Heights, window: tuple[slice, slice] | None = None) -> Scan:
    """Of all the heights, or of these rows and columns."""
    rows, columns = window or (slice(0, heights.shape[0]), slice(0, heights.shape[1]))
    shape = (rows.stop - rows.start, columns.stop - columns.start)
    low, high, top, voids, whole_numbers = np.inf, -np.inf, (0, 0), 0, True
    samples: dict[int, list[Grid]] = {COARSE_SIDE: [], FINE_SIDE: []}
    for first, strip in _strips(heights, rows, columns):
        for side, kept in samples.items():
            skip = skip_for(shape, side)
            kept.append(strip[-first % skip :: skip, ::skip].astype(np.float32))
        voids += int(np.count_nonzero(np.isnan(strip)))
        low = min(low, float(np.fmin.reduce(strip, None, initial=np.inf)))
        if (highest := float(np.fmax.reduce(strip, None, initial=-np.inf))) > high:
            row, column = summit(strip)
            high, top = highest, (first + row, column)
        whole_numbers = whole_numbers and not (np.floor(strip) < strip).any()
    if low > high and window:
        raise ValueError(_("there are no heights around that `centre`"))
    if low > high:
        raise ValueError(_("every cell is marked as having no data"))
    return Scan(low, high, top, voids, whole_numbers, *map(np.vstack, samples.values()))


def summit(heights: Grid) -> tuple[int, int]:
    row = int(np.nanargmax(np.fmax.reduce(heights, 1)))
    return row, int(np.nanargmax(heights[row]))

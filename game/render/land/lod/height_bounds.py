"""The lowest and highest ground in each square of a land, for squares of every size."""

import numpy as np

from game.geometry.mesh import Array

# The side of a square on level 0. It doubles with each level, up to the whole land.
SMALLEST_CELLS = 4


def level_of(cells: int) -> int:
    return (cells // SMALLEST_CELLS).bit_length() - 1


def _over_rows(combine: np.ufunc, grid: Array) -> Array:
    # A square shares its last row with its neighbour.
    combined = np.roll(grid[::SMALLEST_CELLS], -1, 0)
    for row in range(SMALLEST_CELLS):
        combine(combined, grid[row::SMALLEST_CELLS], out=combined)
    return combined


class HeightBounds:
    """`low` and `high` hold all levels end to end, so one look-up can span several of them."""

    def __init__(self, heights: Array, lakes: Array | None = None) -> None:
        """A square with any of the `lakes` reaches down to the sea, and so is drawn as a shore."""
        levels = level_of(len(heights)) + 1
        tables = []
        for combine in (np.minimum, np.maximum):
            pyramid = [_over_rows(combine, _over_rows(combine, heights).T).T]
            if lakes is not None and combine is np.minimum:
                side = len(pyramid[0])
                wet = lakes.reshape(side, len(lakes) // side, side, -1).any((1, 3))
                for axis in (0, 1):
                    wet = wet | np.roll(wet, 1, axis) | np.roll(wet, -1, axis)
                np.minimum(pyramid[0], 0, out=pyramid[0], where=wet)
            for _ in range(levels - 1):
                rows: Array = combine(pyramid[-1][::2], pyramid[-1][1::2])
                pyramid.append(combine(rows[:, ::2], rows[:, 1::2]))
            tables.append(np.concatenate([level.ravel() for level in pyramid]))
        self.low, self.high = tables
        self._sides = len(heights) // SMALLEST_CELLS >> np.arange(levels)
        self.starts = np.cumsum(self._sides**2) - self._sides**2

    def index(self, level: Array, column: Array, row: Array) -> Array:
        # A square that is larger than the land has the whole land's bounds.
        level = np.minimum(level, len(self._sides) - 1)
        side = self._sides[level]
        return np.asarray(self.starts[level] + (row & (side - 1)) * side + (column & (side - 1)))

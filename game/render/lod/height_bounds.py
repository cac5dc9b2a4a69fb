"""The lowest and highest ground in each patch of each level, as one table."""

import numpy as np

from game.geometry.mesh import Array


def _over_rows(combine: np.ufunc, grid: Array, patch_cells: int) -> Array:
    # A patch shares its last row with its neighbour.
    combined = np.roll(grid[::patch_cells], -1, 0)
    for row in range(patch_cells):
        combine(combined, grid[row::patch_cells], out=combined)
    return combined


class HeightBounds:
    def __init__(self, heights: Array, patch_cells: int, levels: int) -> None:
        tables = []
        for combine in (np.minimum, np.maximum):
            grid = _over_rows(combine, _over_rows(combine, heights, patch_cells).T, patch_cells).T
            pyramid = [grid]
            for _ in range(levels - 1):
                rows = combine(pyramid[-1][::2], pyramid[-1][1::2])
                pyramid.append(combine(rows[:, ::2], rows[:, 1::2]))
            tables.append(np.concatenate([level.ravel() for level in pyramid]))
        self.low, self.high = tables
        self.sides = len(heights) // patch_cells >> np.arange(levels)
        self.starts = np.cumsum(self.sides**2) - self.sides**2

    def index(self, level: Array, column: Array, row: Array) -> Array:
        side = self.sides[level]
        return np.asarray(self.starts[level] + (row & (side - 1)) * side + (column & (side - 1)))

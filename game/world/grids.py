"""Operations on square maps that wrap at their edges.

Only add, multiply, divide and square root are used. Those round alike on every processor,
so a seed makes the same land everywhere.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[Any]
BAND_ROWS = 64


def doubled(grid: Grid) -> Grid:
    """Twice the resolution, by a cubic curve through the old samples."""
    for axis in (1, 0):
        pair = grid + np.roll(grid, -1, axis)
        between = pair * np.float32(10 / 16)
        pair *= np.float32(1 / 16)
        between -= np.roll(pair, 1, axis)
        between -= np.roll(pair, -1, axis)
        del pair
        shape = list(grid.shape)
        shape[axis] *= 2
        grid = np.stack([grid, between], axis + 1).reshape(shape)
    return grid


def bands(grid: Grid) -> list[slice]:
    """Work on a few rows at a time takes little memory, and stays in the processor's cache."""
    return [slice(top, top + BAND_ROWS) for top in range(0, len(grid), BAND_ROWS)]


def enlarged(grid: Grid, size: int) -> Grid:
    while len(grid) < size:
        grid = doubled(grid)
    return grid


def blurred(grid: Grid, passes: int = 1) -> Grid:
    for axis in (0, 1) * passes:
        total = np.roll(grid, 1, axis)
        total += np.roll(grid, -1, axis)
        total += grid
        total += grid
        total *= np.float32(0.25)
        grid = total
    return grid


def halved(grid: Grid) -> Grid:
    """Every second sample of the blurred map. Those in between are never worked out."""
    for _ in range(2):
        total = np.roll(grid[1::2], 1, 0)
        total += grid[1::2]
        total += grid[::2]
        total += grid[::2]
        total *= np.float32(0.25)
        grid = total.T
    return np.ascontiguousarray(grid)


def pooled(grid: Grid, combine: np.ufunc) -> Grid:
    """Half the resolution, each 2x2 block combined into one value."""
    rows = combine(grid[::2], grid[1::2])
    return np.asarray(combine(rows[:, ::2], rows[:, 1::2]))


def sampled(grid: Grid, column: Grid, row: Grid) -> Grid:
    """Bilinear samples at fractional places. The grid's size is a power of two."""
    size = len(grid)
    left, top = np.floor(column), np.floor(row)
    across, down = column - left, row - top
    west = left.astype(np.int32) & (size - 1)
    east = (west + 1) & (size - 1)
    north = (top.astype(np.int32) & (size - 1)) * size
    south = (north + size) & (size * size - 1)
    upper, lower = grid.take(north + west), grid.take(south + west)
    upper += (grid.take(north + east) - upper) * across
    lower += (grid.take(south + east) - lower) * across
    return np.asarray(upper + (lower - upper) * down, np.float32)


def gradient(grid: Grid, cell_m: float) -> tuple[Grid, Grid]:
    """The rise per metre toward the east and toward the south."""
    east, south = ((np.roll(grid, -1, a) - np.roll(grid, 1, a)) / (2 * cell_m) for a in (1, 0))
    return east, south


def steepness(grid: Grid, cell_m: float) -> Grid:
    east, south = gradient(grid, cell_m)
    return np.asarray(np.sqrt(east * east + south * south))


def normalised(grid: Grid) -> Grid:
    return np.asarray((grid - grid.min()) / max(np.ptp(grid), 1e-9), np.float32)


def level_below(grid: Grid, share: float) -> float:
    """The value that this share of the map lies below."""
    stride = max(1, len(grid) // 256)
    return float(np.quantile(grid[::stride, ::stride], share, method="lower"))


def smoothstep(low: float, high: float, grid: Grid) -> Grid:
    ramp = np.clip((grid - low) / (high - low), 0, 1)
    return np.asarray(ramp * ramp * (3 - 2 * ramp))


def cells_at(metres: Grid, cell_m: Grid | float) -> Grid:
    """As `metres // cell_m`, which is slow, and so is used only where a division may round up."""
    shares = np.asarray(metres / cell_m)
    cells = np.asarray(np.floor(shares))
    np.floor_divide(metres, cell_m, out=cells, where=cells == shares)
    return cells.astype(np.intp)

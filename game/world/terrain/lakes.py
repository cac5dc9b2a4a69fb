"""Finds lakes in real heights. Surveys draw each as a plain at exactly one height."""

import numpy as np

from game.world import grids
from game.world.grids import Grid

SMALLEST_M2 = 60_000
# A lake has higher ground along this share of its shore. A step in a gentle slope has about half.
HIGHER_SHORE = 0.85
# A shore rises at least this much on the whole, which a dip in a plain of whole metres does not.
LEAST_BANK_M = 1.5
# Unless it is as large as this, which no dip is.
PLAINLY_A_LAKE_M2 = 2e6
SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))


def find(heights: Grid, cell_m2: float) -> Grid:
    """The water's height in each cell of a lake, and NaN elsewhere. NaN in `heights` is no lake."""
    padded = np.pad(heights, 1, constant_values=np.nan)
    flat, width = padded.ravel(), padded.shape[1]
    steps = [down * width + across for down, across in SIDES]
    is_like = [flat == np.roll(flat, -step) for step in steps]
    cells = np.flatnonzero(np.logical_or.reduce(is_like))
    labels = _connected(
        cells, [(step, like[cells]) for step, like in zip(steps[:2], is_like, strict=False)]
    )

    def total(values: Grid) -> Grid:
        return np.bincount(labels, values, len(cells))

    rises = np.nan_to_num([flat[cells + step] - flat[cells] for step in steps])
    higher, shore = total((rises > 0).sum(0)), total((rises != 0).sum(0))
    # Its inside, so that a strip of equal heights along a valley does not count.
    area_m2 = total(np.logical_and.reduce(is_like)[cells]) * cell_m2
    has_banks = (total(rises.sum(0)) > shore * LEAST_BANK_M) | (area_m2 > PLAINLY_A_LAKE_M2)
    is_lake = (area_m2 > max(SMALLEST_M2 / 2, 3 * cell_m2)) & has_banks
    is_lake &= (higher >= shore * HIGHER_SHORE) & (shore > 0)
    levels = np.full(flat.shape, np.nan, np.float32)
    wet = cells[is_lake[labels]]
    levels[wet] = flat[wet]
    return levels.reshape(padded.shape)[1:-1, 1:-1]


def _connected(cells: Grid, links: list[tuple[int, Grid]]) -> Grid:
    """A label for each of the sorted cells. A link is a step, and which cells are joined by it."""
    first = np.concatenate([np.flatnonzero(joined) for _step, joined in links])
    second = np.concatenate([cells.searchsorted(cells[joined] + step) for step, joined in links])
    labels = np.arange(len(cells))
    # Hooking and pointer jumping (Shiloach and Vishkin, 1982).
    while len(first):
        np.minimum.at(labels, np.maximum(first, second), np.minimum(first, second))
        while not np.array_equal(jumped := labels[labels], labels):
            labels = jumped
        is_apart = labels[first] != labels[second]
        first, second = labels[first[is_apart]], labels[second[is_apart]]
    return labels


def spread(levels: Grid, cells: int) -> Grid:
    """Each lake's height, also this far beyond its shore."""
    for axis in (0, 1) * cells:
        beside = np.fmin(np.roll(levels, 1, axis), np.roll(levels, -1, axis))
        levels = np.where(np.isnan(levels), beside, levels)
    return levels


def levelled(heights: Grid, cover: Grid, levels: Grid) -> Grid:
    """The maps of the lakes have half the resolution of the heights."""
    share = grids.smoothstep(0.05, 0.35, grids.doubled(cover))
    levels = levels.repeat(2, 0).repeat(2, 1)
    return np.where(np.isnan(levels), heights, heights * (1 - share) + levels * share)

"""Decides what is sea in real heights. Land can lie below 0 too."""

from typing import Literal, NamedTuple

import numpy as np

from game.i18n import N_
from game.world.grids import Grid

# The lowest ground is put no higher above the water than this.
LOWLAND_M = 20
# Smaller shares of the ground are taken for noise in the data.
LEAST_SEA, LEAST_VOIDS = 0.005, 0.02
COAST_BELOW_M = 40
# Just under the shore of the Dead Sea, and under the deepest polders.
LOWEST_LAND_M, LOWEST_POLDER_M = -450, -15
# Open sea takes up at least this share of the data's edge. A hollow or a rift valley takes less.
OPEN_EDGE = 0.2
DIKE_M = 2
SEA_DOUBT = N_("Ground below 0 is taken to be sea. `sea_level_m` settles it")
LAND_DOUBT = N_("Ground below 0 is taken to be dry land. `sea_level_m` settles it")
SeaLevel = float | Literal["none"] | None


class Shore(NamedTuple):
    # With the voids that are sea filled in.
    heights: Grid
    sea: Grid
    # The height that comes to lie at y = 0.
    datum_m: float
    doubts: tuple[str, ...] = ()


def find(heights: Grid, around: Grid | None, level: SeaLevel, is_earth: bool) -> Shore:
    """`around` is the land in the whole file, if its heights count from the sea."""
    if level is None and is_earth and (heights < 0).mean() > LEAST_SEA:
        return _below_zero(heights, around)
    if level == "none" or (level is None and not is_earth):
        return _dry(heights)
    return _flooded(heights, around, level or 0)


def _dry(heights: Grid) -> Shore:
    return Shore(heights, np.zeros(heights.shape, bool), float(np.nanmin(heights)) - LOWLAND_M)


def _flooded(heights: Grid, around: Grid | None, level_m: float) -> Shore:
    if around is not None and _is_coastal(around - level_m):
        heights = np.nan_to_num(heights, nan=level_m)
    sea = heights <= level_m
    # Land far above the sea is lowered as a whole, which changes nothing that a pilot can see.
    datum_m = max(float(np.nanmin(heights)) - LOWLAND_M, level_m)
    return Shore(heights, sea & (sea.mean() > LEAST_SEA), datum_m)


def _below_zero(heights: Grid, around: Grid | None) -> Shore:
    low, has_land = float(np.nanmin(heights)), (heights > 0).mean() > LEAST_SEA
    edge = np.concatenate([heights[0], heights[-1], heights[:, 0], heights[:, -1]])
    is_open = (edge < 0).sum() > OPEN_EDGE * np.isfinite(edge).sum()
    if has_land and (low < LOWEST_LAND_M or (low < LOWEST_POLDER_M and is_open)):
        doubts = () if low < LOWEST_LAND_M else (SEA_DOUBT,)
        return _flooded(heights, around, 0)._replace(doubts=doubts)
    # Surveys of land draw the sea as a plain at exactly 0.
    zero = heights == 0
    plain = np.logical_and.reduce([np.roll(zero, by, axis) for by in (-2, 0, 2) for axis in (0, 1)])
    if low >= LOWEST_POLDER_M and plain.sum() > max(zero.sum() / 2, LEAST_SEA * zero.size):
        return Shore(heights, zero, low - DIKE_M, (LAND_DOUBT,))
    return _dry(heights)._replace(doubts=(LAND_DOUBT,))


def _is_coastal(heights: Grid) -> bool:
    """Whether the voids are sea: then much of the land beside them lies low."""
    beside = np.concatenate(
        [
            np.fmax(a, b)[np.isnan(a) != np.isnan(b)]
            for a, b in ((heights[1:], heights[:-1]), (heights[:, 1:], heights[:, :-1]))
        ]
    )
    has_voids = np.isnan(heights).mean() > LEAST_VOIDS and beside.size
    return bool(has_voids and np.percentile(beside, 25) < COAST_BELOW_M)

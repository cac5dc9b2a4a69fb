"""Fits real elevation data into a world: true scale, voids filled, detail added, no edge."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta
from PIL import Image

from game.world import grids, noise_tiles
from game.world.grids import Grid
from game.world.recipes import Share, Table
from game.world.terrain import erosion, generators

# The work is done at half the world's resolution, and the data fills at most this share of it.
SIZE, FILLED = generators.CELLS // 2, 0.86
USUAL_WIDTH_M, UNSCALED_WIDTH_M, UNSCALED_RELIEF_M = 35_000, 14_000, 1100
LOWLAND_M, COAST_BELOW_M = 20, 40
# The tree line falls toward the poles, and snow lies a little above it.
TREE_LINES = ((0, 30, 40, 46, 60, 70), (3800, 3700, 2900, 2000, 900, 300))
SNOW_ABOVE_TREES_M, USUAL_LATITUDE = 500, 43


class HeightmapRecipe(Table, frozen=True):
    file: str
    # The size of the file's cells, where the file does not say, or says it wrongly.
    cell_m: Annotated[float, Meta(ge=0.01, le=100_000)] | None = None
    # From the lowest ground to the highest, for a file whose heights have no unit.
    relief_m: Annotated[float, Meta(ge=10, le=9000)] | None = None
    # How much of a large file to fly over, and around which place: east, and south, in 0..1.
    width_m: Annotated[float, Meta(ge=2000, le=500_000)] = USUAL_WIDTH_M
    centre: tuple[Share, Share] | None = None


@dataclass
class Elevation:
    """Just as the file has it, with NaN for voids."""

    heights: Grid
    # East to west, and north to south.
    cell_m: tuple[float, float] | None = None
    # None if the heights have no unit.
    metres_per_unit: float | None = 1
    latitude: float | None = None
    south_first: bool = False
    east_first: bool = False

    @property
    def north_up(self) -> Grid:
        return self.heights[:: -1 if self.south_first else 1, :: -1 if self.east_first else 1]


def summit(heights: Grid) -> tuple[int, int]:
    row = int(np.nanargmax(np.fmax.reduce(heights, 1)))
    return row, int(np.nanargmax(heights[row]))


def filled(values: Grid, known: Grid) -> Grid:
    """Each gap takes the blur of what surrounds it, from as far away as it must."""
    if len(values) <= 2:
        return np.full_like(values, (values * known).sum() / max(known.sum(), 1e-9))
    weight = grids.halved(known)
    coarse = grids.halved(values * known) / np.maximum(weight, np.float32(1e-9))
    around = grids.doubled(filled(coarse, np.minimum(weight * 2, 1)))
    return np.asarray(values * known + around * (1 - known))


def _resized(grid: Grid, size: tuple[int, int]) -> Grid:
    image = Image.fromarray(np.ascontiguousarray(grid, np.float32))
    return np.array(image.resize(size, Image.Resampling.BICUBIC))


def _massif(heights: Grid) -> tuple[int, int]:
    """The highest broad ground. A lone spike is more often a fault in the data than a summit."""
    skip = 1 + max(heights.shape) // (2 * SIZE)
    coarse = heights[::skip, ::skip]
    broad = np.minimum.reduce([np.roll(coarse, by, axis) for by in (-2, 0, 2) for axis in (0, 1)])
    if np.isnan(broad).all():
        return summit(heights)
    row, column = summit(broad)
    return row * skip, column * skip


def _window(data: Elevation, recipe: HeightmapRecipe, cell_m: tuple[float, float]) -> Grid:
    heights = data.north_up
    centre = (
        _massif(heights)
        if recipe.centre is None
        else np.multiply(recipe.centre[::-1], heights.shape)
    )
    cuts = []
    for middle, count, metres in zip(centre, heights.shape, cell_m[::-1], strict=True):
        kept = min(count, max(2, round(recipe.width_m / metres)))
        first = int(min(max(middle - kept / 2, 0), count - kept))
        cuts.append(slice(first, first + kept))
    return heights[tuple(cuts)]


def _is_coastal(heights: Grid) -> bool:
    """Whether the voids are sea: then much of the land beside them lies low."""
    void = np.isnan(heights)
    beside = np.concatenate(
        [
            np.fmax(a, b)[np.isnan(a) != np.isnan(b)]
            for a, b in ((heights[1:], heights[:-1]), (heights[:, 1:], heights[:, :-1]))
        ]
    )
    return bool(void.mean() > 0.02 and np.percentile(beside, 25) < COAST_BELOW_M)


def fit(data: Elevation, recipe: HeightmapRecipe, seed: int) -> dict[str, Grid]:
    """Heights and catchments, with the cell's size, the data's region, and the tree line."""
    rng = np.random.default_rng(seed)
    guess = UNSCALED_WIDTH_M / max(data.heights.shape)
    source_m = (recipe.cell_m,) * 2 if recipe.cell_m else data.cell_m or (guess, guess)
    part = _window(data, recipe, source_m)
    low, high = float(np.nanmin(data.heights)), float(np.nanmax(data.heights))
    if data.metres_per_unit is None or recipe.relief_m:
        scale, base = (recipe.relief_m or UNSCALED_RELIEF_M) / max(high - low, 1e-9), low
    else:
        scale, base = data.metres_per_unit, 0
    extent, share = np.multiply(part.shape[::-1], source_m), part.size / data.heights.size
    # Far more cells than can be drawn would only cost memory.
    skip = 1 + max(part.shape) // (4 * SIZE)
    part = (part[::skip, ::skip] - np.float32(base)) * np.float32(scale)
    if data.metres_per_unit and _is_coastal(data.heights[:: 1 + len(data.heights) // 2000] * scale):
        part = np.nan_to_num(part, nan=0)
    if np.isnan(part).all():
        raise ValueError("there are no heights around that `centre`")
    # Land far above the sea is lowered as a whole, which changes nothing that a pilot can see.
    lowered = max(float(np.nanmin(part)) - LOWLAND_M, 0)

    step_m = max(2 * generators.CELL_M, math.ceil(extent.max() / (SIZE * FILLED)))
    wide, tall = np.maximum(np.rint(extent / step_m).astype(int), 2).tolist()
    left, top = (SIZE - wide) // 2, (SIZE - tall) // 2
    heights, known, sea = np.zeros((3, SIZE, SIZE), np.float32)
    box, present = (
        np.s_[top : top + tall, left : left + wide],
        _resized(~np.isnan(part), (wide, tall)),
    )
    known[box] = present > 0.7
    heights[box] = _resized(np.nan_to_num(part - np.float32(lowered)), (wide, tall)) / np.maximum(
        present, 0.7
    )
    sea[box] = _resized(part <= 0, (wide, tall)) * ((part <= 0).mean() > 0.005)
    heights = filled(heights, known)
    if high - low <= 255 and np.array_equal(data.heights, np.round(data.heights), equal_nan=True):
        # Whole numbers make terraces. The true height lies within half a step of each.
        heights += np.clip(grids.blurred(heights, 6) - heights, -scale / 2, scale / 2)
    sea = filled(sea, known).clip(0, 1)
    heights = _detailed(heights, known, step_m, max(source_m), rng)
    heights = np.maximum(heights, np.minimum(heights * sea, 0) + 1.5)
    wet = grids.smoothstep(0.3, 0.7, sea)
    heights += (
        np.minimum(heights, -2 - 30 * grids.enlarged(grids.blurred(sea[::4, ::4], 6), SIZE) ** 3)
        - heights
    ) * wet
    heights = generators.with_crags(heights.astype(np.float32), rng, step_m)

    trees = np.interp(abs(data.latitude or USUAL_LATITUDE), *TREE_LINES) - lowered
    lines = (
        (trees, trees + SNOW_ABOVE_TREES_M)
        if data.metres_per_unit
        else np.multiply((0.42, 0.6), (high - low) * scale)
    )
    return {
        "heights": heights,
        "catchment": generators.catchments(heights, step_m / 2),
        "cell_m": np.array(step_m / 2),
        "region_m": np.array([left, top, left + wide, top + tall]) * step_m,
        "lines_m": np.clip(lines, 1, 9000),
        "share": np.array(share),
    }


def _detailed(
    heights: Grid, known: Grid, step_m: float, source_m: float, rng: np.random.Generator
) -> Grid:
    """Fractal hills where there is no data, and everywhere the bumps too fine for the data."""
    unknown = 1 - grids.enlarged(grids.blurred(known[::8, ::8], 4), SIZE).clip(0, 1)
    wild = grids.smoothstep(0.5, 1, unknown) * (1 - known)
    slope = grids.steepness(heights, step_m)
    typical = float((slope * known).sum() / known.sum())
    roughness = np.minimum(grids.blurred(slope, 2), 0.7) + 0.02
    for waves in (8, 16, 32, 64, 128):
        length_m = SIZE * step_m / waves
        amount = wild * typical * 0.16 + (1 - wild) * roughness * 0.1 * min(
            1, (2 * source_m / length_m) ** 3
        )
        heights = heights + (0.3 - np.abs(noise_tiles.octave(rng, SIZE, waves))) * (
            amount * length_m
        ).astype(np.float32)
    # Rain cuts gullies where the data is too coarse to have any.
    carved = erosion.carve(heights, erosion.Drainage(heights, 4), 0.3)
    return np.asarray(
        heights + (carved - heights) * np.maximum(wild, min(1, source_m / step_m / 8))
    )

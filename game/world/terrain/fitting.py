"""Fits real elevation data into a world: true scale, voids filled, detail added, no edge."""

import math

import numpy as np
from PIL import Image

from game.world import grids, noise_tiles
from game.world.grids import Grid
from game.world.terrain import erosion, generators, geography, lakes, rivers, scanning, shore
from game.world.terrain.elevation import (
    USUAL_WIDTH_M,
    Elevation,
    HeightmapRecipe,
    doubts_of,
    unit_of,
)
from game.world.terrain.scanning import Scan

# The work is done at half the world's resolution, and the data fills at most this share of it.
SIZE, FILLED = generators.CELLS // 2, 0.86
UNSCALED_WIDTH_M, UNSCALED_RELIEF_M = 14_000, 1100
# The tree line falls toward the poles, and snow lies a little above it.
TREE_LINES = ((0, 30, 40, 46, 60, 70), (3800, 3700, 2900, 2000, 900, 300))
SNOW_ABOVE_TREES_M, USUAL_LATITUDE = 500, 43
# A lake gives way to ground that is this far above its water.
OFF_LEVEL_M = (0.5, 2.5)
Box = tuple[slice, slice]


def _filled(values: Grid, known: Grid) -> Grid:
    """Each gap takes the blur of what surrounds it, from as far away as it must."""
    if len(values) <= 2:
        return np.full_like(values, (values * known).sum() / max(known.sum(), 1e-9))
    weight = grids.halved(known)
    coarse = grids.halved(values * known) / np.maximum(weight, np.float32(1e-9))
    around = grids.doubled(_filled(coarse, np.minimum(weight * 2, 1)))
    return np.asarray(values * known + around * (1 - known))


def _resized(grid: Grid, size: tuple[int, int]) -> Grid:
    image = Image.fromarray(np.ascontiguousarray(grid, np.float32))
    return np.array(image.resize(size, Image.Resampling.BICUBIC))


def _massif(found: Scan, shape: tuple[int, ...]) -> tuple[int, int]:
    """The highest broad ground. A lone spike is more often a fault in the data than a summit."""
    coarse, skip = found.coarse, scanning.skip_for(shape, scanning.COARSE_SIDE)
    broad = np.minimum.reduce([np.roll(coarse, by, axis) for by in (-2, 0, 2) for axis in (0, 1)])
    if np.isnan(broad).all():
        return found.summit
    row, column = scanning.summit(broad)
    return row * skip, column * skip


def _flown(
    data: Elevation, recipe: HeightmapRecipe, cell_m: tuple[float, float]
) -> tuple[Scan, Grid, list[int], tuple[int, int]]:
    """A scan, the part to fly, how many rows and columns that spans, and the first of each."""
    shape = data.heights.shape
    kept = [
        min(count, max(2, round(recipe.width_m / metres)))
        for count, metres in zip(shape, cell_m[::-1], strict=True)
    ]
    # All of a large file is read only if its highest ground or its range of heights is needed.
    is_scaled = (data.metres_per_unit or recipe.metres_per_unit) and not recipe.relief_m
    whole = None
    centre: Grid | tuple[int, int]
    if recipe.centre and is_scaled and max(shape) >= scanning.FINE_SIDE:
        centre = np.multiply(recipe.centre[::-1], shape)
    else:
        whole = scanning.scan(data.heights)
        if tuple(kept) == shape:
            return whole, whole.fine, kept, (0, 0)
        centre = np.multiply(recipe.centre[::-1], shape) if recipe.centre else _massif(whole, shape)
    top, left = np.clip(np.subtract(centre, np.divide(kept, 2)), 0, np.subtract(shape, kept))
    window = np.s_[int(top) : int(top) + kept[0], int(left) : int(left) + kept[1]]
    part = scanning.scan(data.heights, window)
    return whole or part, part.fine, kept, (int(top), int(left))


def fit(data: Elevation, recipe: HeightmapRecipe, seed: int) -> dict[str, Grid]:
    """Heights and catchments, with the cell's size, the data's region, and the tree line."""
    rng = np.random.default_rng(seed)
    guess = UNSCALED_WIDTH_M / max(data.heights.shape)
    source_m = (recipe.cell_m,) * 2 if recipe.cell_m else data.cell_m or (guess, guess)
    found, part, kept, corner = _flown(data, recipe, source_m)
    low, high, unit = found.low, found.high, unit_of(data, recipe, found)
    if unit is None or recipe.relief_m:
        scale, base = (recipe.relief_m or UNSCALED_RELIEF_M) / max(high - low, 1e-9), low
    else:
        scale, base = unit, 0
    extent = np.multiply(kept[::-1], source_m)
    part, under_water, lowered, doubts = shore.find(
        (part - np.float32(base)) * np.float32(scale),
        found.coarse * scale if unit else None,
        data.sea_level_m if recipe.sea_level_m is None else recipe.sea_level_m,
        data.is_earth,
    )

    step_m = max(2 * generators.CELL_M, math.ceil(extent.max() / (SIZE * FILLED)))
    if data.may_reshape:
        # The view reaches a number of cells, so cells far finer than the data only shorten it.
        step_m = max(step_m, math.ceil(min(*source_m, USUAL_WIDTH_M / SIZE * 2) / 2))
    wide, tall = np.maximum(np.rint(extent / step_m).astype(int), 2).tolist()
    left, top = (SIZE - wide) // 2, (SIZE - tall) // 2
    box, land = np.s_[top : top + tall, left : left + wide], part - np.float32(lowered)
    heights, known, sea = _laid_out(land, under_water, box)
    if high - low <= 255 and found.whole_numbers:
        # Whole numbers make terraces. The true height lies within half a step of each.
        heights += np.clip(grids.blurred(heights, 6) - heights, -scale / 2, scale / 2)
    heights = _with_sea_bed(_detailed(heights, known, step_m, max(source_m), rng), sea)
    heights = generators.with_crags(heights.astype(np.float32), rng, step_m)

    latitudes = (recipe.latitude_deg, data.latitude, USUAL_LATITUDE)
    latitude = next(each for each in latitudes if each is not None)
    trees = np.interp(abs(latitude), *TREE_LINES) - lowered
    lines = (
        (trees, trees + SNOW_ABOVE_TREES_M)
        if unit
        else np.multiply((0.42, 0.6), (high - low) * scale)
    )
    region_m = np.array([left, top, left + wide, top + tall]) * step_m
    earthly: dict[str, Grid] = {}
    if data.locate and data.is_earth and unit:
        rows, columns = ((first, first + n) for first, n in zip(corner, kept, strict=True))
        datum_m = (lowered / scale + base) * unit
        if place := geography.of_window(data.locate, rows, columns, datum_m, unit / scale):
            dry = np.where(under_water, np.nan, land)
            levels = lakes.find(dry, float(extent.prod()) / dry.size)
            heights, earthly = _watered(
                heights, levels, box, step_m / 2, region_m, data.may_reshape
            )
            earthly |= {"geography": place.packed(), "is_reshaped": np.array(data.may_reshape)}
    return {
        **earthly,
        "heights": heights,
        "catchment": generators.catchments(heights, step_m / 2),
        "cell_m": np.array(step_m / 2),
        "region_m": region_m,
        "lines_m": np.clip(lines, 1, 9000),
        "share": np.array(math.prod(kept) / math.prod(data.heights.shape)),
        "doubts": np.array([*doubts_of(data, recipe, found), *doubts], str),
    }


def _laid_out(land: Grid, under_water: Grid, box: Box) -> tuple[Grid, Grid, Grid]:
    """Maps of the whole world with the data in the box: heights, what is known, and the sea."""
    heights, known, sea = np.zeros((3, SIZE, SIZE), np.float32)
    size = heights[box].shape[::-1]
    present = _resized(~np.isnan(land), size)
    known[box] = present > 0.7
    heights[box] = _resized(np.nan_to_num(land), size) / np.maximum(present, 0.7)
    sea[box] = _resized(under_water, size)
    return _filled(heights, known), known, _filled(sea, known).clip(0, 1)


def _with_sea_bed(heights: Grid, sea: Grid) -> Grid:
    """Land stays clear of the water, and the sea deepens away from the shore."""
    heights = np.maximum(heights, np.minimum(heights * sea, 0) + 1.5)
    offshore = grids.enlarged(grids.blurred(sea[::4, ::4], 6), SIZE)
    bed = np.minimum(heights, -2 - 30 * offshore**3)
    heights += (bed - heights) * grids.smoothstep(0.3, 0.7, sea)
    return np.asarray(heights)


def _watered(
    heights: Grid,
    levels: Grid,
    box: Box,
    cell_m: float,
    region_m: Grid,
    may_reshape: bool,
) -> tuple[Grid, dict[str, Grid]]:
    """The heights, and the maps of lakes and rivers. `levels` are the lakes' in the data."""
    reaches = rivers.trace(heights, cell_m, region_m)
    if may_reshape:
        heights = rivers.carved(heights, cell_m, reaches)
    cover = np.zeros((SIZE, SIZE), np.float32)
    if not np.isnan(levels).all():
        size, fitted = cover[box].shape[::-1], np.full_like(cover, np.nan)
        cover[box] = _resized(~np.isnan(levels), size)
        cover = grids.blurred(cover)
        fitted[box] = np.asarray(Image.fromarray(levels).resize(size, Image.Resampling.NEAREST))
        fitted = lakes.spread(fitted, 3)
        if may_reshape:
            heights = lakes.levelled(heights, cover, fitted)
        cover *= 1 - grids.smoothstep(*OFF_LEVEL_M, np.nan_to_num(heights[::2, ::2] - fitted))
    return heights, {"rivers": reaches, "lakes": (cover.clip(0, 1) * 255).astype(np.uint8)}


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

"""What is worked out once for each world: slopes, hollows, and what grows where."""

import numpy as np

from game.world import grids, noise_tiles
from game.world.grids import Grid
from game.world.recipes import GroundRecipe
from game.world.terrain import rivers

COVER_CELLS = 1024
# With `rivers = 1`, real land has a river wherever this much of it drains.
RIVERS_FROM_KM2 = 7
# Woods thin out to this share between these heights above the dry line.
DRY_LINE_FADE_M, SCRUB_SHARE = (220, 0), 0.07


def sky_visibility(heights: Grid, cell_m: float) -> Grid:
    """How much sky each place sees, judged by how far it lies below its surroundings."""
    pyramid = [heights]
    for _ in range(5):
        pyramid.append(grids.halved(pyramid[-1]))
    hollow = np.zeros_like(pyramid[-1])
    for level in reversed(range(len(pyramid) - 1)):
        depth = grids.doubled(pyramid[level + 1]) - pyramid[level]
        hollow = grids.doubled(hollow) + depth / (cell_m * 2**level)
    return np.asarray(np.clip(0.8 - hollow * 0.33, 0.15, 1))


def survey(heights: Grid, cell_m: float, cloud_shade: Grid) -> Grid:
    """Four bytes for each cell: the normal's x and z, cloud shade, and sky visibility."""
    result = np.empty((*heights.shape, 4), np.uint8)
    for rows in grids.bands(heights):
        # With a row more on either side, which is dropped again.
        around = heights.take(range(rows.start - 1, rows.stop + 1), 0, mode="wrap")
        east, south = (rise[1:-1] for rise in grids.gradient(around, cell_m))
        scale = -127 / np.sqrt(1 + east * east + south * south)
        result[rows, :, 0] = east * scale + 128
        result[rows, :, 1] = south * scale + 128
    _put_shares(result[..., 2], grids.enlarged(1 - cloud_shade, len(heights)))
    _put_shares(result[..., 3], grids.doubled(sky_visibility(grids.halved(heights), cell_m * 2)))
    return result


def _put_shares(channel: Grid, shares: Grid) -> None:
    for rows in grids.bands(shares):
        channel[rows] = shares[rows].clip(0, 1) * 255


def real_water(
    heights: Grid, cell_m: float, reaches: Grid, lakes: Grid, recipe: GroundRecipe
) -> Grid:
    """For the cover of real land, in the place of the streams that a catchment gives."""
    least_km2 = RIVERS_FROM_KM2 / recipe.rivers**2 if recipe.rivers else np.inf
    water = np.maximum(rivers.drawn(reaches, heights, cell_m, COVER_CELLS, least_km2), lakes / 255)
    stride = len(heights) // COVER_CELLS
    # Above the snow line it is frozen over.
    return np.asarray(water * (heights[::stride, ::stride] < recipe.snow_line_m), np.float32)


def _streams(catchment: Grid, slope: Grid, recipe: GroundRecipe) -> Grid:
    # Rivers widen as they gather rain.
    flow = grids.smoothstep(0, 1, np.sqrt(catchment / 1e6) * recipe.rivers * 0.8 - 0.25)
    river = grids.blurred(grids.enlarged(grids.blurred(flow), COVER_CELLS)) * 1.5
    return np.asarray(river * (1 - grids.smoothstep(0.25, 0.6, slope) * (1 - recipe.lava)))


def cover(
    heights: Grid,
    cell_m: float,
    catchment: Grid,
    recipe: GroundRecipe,
    seed: int,
    water: Grid | None = None,
) -> Grid:
    """Four bytes for each cell: forest, river, dryness and gully."""
    rng = np.random.default_rng(seed)
    stride = len(heights) // COVER_CELLS
    heights, cell_m = np.ascontiguousarray(heights[::stride, ::stride]), cell_m * stride
    slope = grids.steepness(heights, cell_m)
    gully = (grids.blurred(heights, 2) - heights) / cell_m
    patches, dryness = (
        grids.doubled(noise_tiles.fractal(rng, COVER_CELLS // 2, waves=16, octaves=5, gain=0.72))
        for _ in range(2)
    )
    river = _streams(catchment, slope, recipe) if water is None else water

    woods = patches + gully * 1.5 + np.minimum(slope, 0.5) * 0.6
    forest = grids.smoothstep(-0.16, 0.16, woods - grids.level_below(woods, 1 - recipe.forest))
    forest = np.maximum(forest, 0.035 * (recipe.forest > 0))
    if recipe.dry_line_m:
        arid = grids.smoothstep(*DRY_LINE_FADE_M, heights - dryness * 110 - recipe.dry_line_m)
        forest *= 1 - arid * (1 - SCRUB_SHARE)
        dryness += arid - 0.3
    forest *= 1 - grids.smoothstep(0.85, 1.15, slope * (0.65 if recipe.trees == "palm" else 1))
    forest *= 1 - grids.smoothstep(-90, 60, heights + dryness * 110 - recipe.tree_line_m)
    forest *= grids.smoothstep(0.6, 1.6, heights / max(recipe.beach_m, 1))
    forest *= 1 - grids.smoothstep(0.15, 0.4, river)
    layers = (forest, river, 0.5 + dryness * 0.45 - gully - river, 0.5 + gully * 2)
    result = np.empty((*heights.shape, 4), np.uint8)
    for channel, layer in enumerate(layers):
        _put_shares(result[..., channel], layer)
    return result

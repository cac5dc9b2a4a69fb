"""From a recipe to heights: the fractal generator and the smooth one."""

from collections.abc import Callable

import numpy as np

from game.world import grids, noise_tiles
from game.world.grids import Grid
from game.world.recipes import TerrainRecipe
from game.world.terrain import erosion

CELLS = 2048
CELL_M = 10.0
SPAN_M = CELLS * CELL_M
Progress = Callable[[float], None]

# Map size and rain steps: valleys first, then their side valleys.
VALLEY_STAGES = ((64, 12), (128, 6), (256, 2))
# Map size, rain steps, strength, and the height of the octave that is added first.
GULLY_STAGES = ((512, 3, 0.3, 0.016), (1024, 1, 0.45, 0.008))
COARSE_OCTAVES = 5
# A profile that spans less than this is not stretched to the full relief.
FLATTEST_PROFILE = 0.05


def unwatched(share: float) -> None:
    """Progress that nobody is shown."""


def generate(recipe: TerrainRecipe, progress: Progress) -> tuple[Grid, Grid]:
    """Heights in metres above the water, and a 512-cell map of catchments in square metres."""
    rng = np.random.default_rng(recipe.seed)
    heights = (_fractal if recipe.generator == "fractal" else _smooth)(recipe, rng, progress)
    # With no water, or no hollow to hold it, the lowest ground still lies clear of y = 0.
    is_flooded = recipe.water and _profile_span(recipe)
    heights -= grids.level_below(heights, recipe.water) if is_flooded else heights.min() - 5
    # Water gets a bed of its own, or flooded valley floors would be ankle deep.
    for rows in grids.bands(heights):
        heights[rows] += heights[rows].clip(-6, 0) * np.float32(recipe.scour)
    return heights, catchments(heights, CELL_M)


def catchments(heights: Grid, cell_m: float) -> Grid:
    coarse = grids.blurred(heights[::4, ::4])
    drainage = erosion.Drainage(coarse, 9, coarse <= max(coarse.min(), 0))
    return np.asarray(drainage.catchment.reshape(coarse.shape) * np.float32((4 * cell_m) ** 2))


def control_points(recipe: TerrainRecipe, rng: np.random.Generator) -> Grid:
    return rng.random((recipe.control_points,) * 2).astype(np.float32)


def _smooth(recipe: TerrainRecipe, rng: np.random.Generator, progress: Progress) -> Grid:
    """Hills that pass through a grid of random heights."""
    hills = grids.enlarged(control_points(recipe, rng), CELLS // 2)
    progress(0.5)
    # Bending the map hides the rows and columns of the grid.
    hills = noise_tiles.warped(rng, hills, 8, len(hills) / recipe.control_points * 0.45)
    return grids.doubled(grids.blurred(_profiled(hills, recipe))) * np.float32(recipe.relief_m)


def _fractal(recipe: TerrainRecipe, rng: np.random.Generator, progress: Progress) -> Grid:
    octaves = min(recipe.depth, COARSE_OCTAVES)
    land = _continents(recipe, rng, octaves)
    # The first octaves are too broad to have valleys of their own.
    weathering = min(1.0, 2 * recipe.erosion) * (octaves - 1) / (COARSE_OCTAVES - 1)
    land += (_valleys(land, recipe, rng) - land) * weathering
    land = _with_volcano(land, recipe.volcano)
    progress(0.3)
    for index, (size, steps, strength, roughness) in enumerate(GULLY_STAGES):
        land = grids.doubled(land)
        if index == 0:
            land = noise_tiles.warped(rng, land, 16, 5 * weathering)
        if recipe.depth > COARSE_OCTAVES + index:
            slope = grids.steepness(land * recipe.relief_m, SPAN_M / size)
            bumps = noise_tiles.fractal(rng, size, size // 8, 2, 0.6)
            land += bumps * np.minimum(slope + 0.08, 0.9) * roughness
            for _ in range(steps):
                land = erosion.carve(land, erosion.Drainage(land, 4), strength * recipe.erosion)
                land = erosion.deposit_sediment(land, 0.7)
        if index == 0:
            land = _profiled(land, recipe)
        progress(0.55 + 0.25 * index)
    # Of nearly flat land only the last octave's bumps are left, which would become spikes.
    relief_m = recipe.relief_m * min(1, _profile_span(recipe) / FLATTEST_PROFILE)
    heights = grids.normalised(land) * np.float32(relief_m)
    for _ in range(2):
        heights = erosion.thermal_erosion(heights, 2 * CELL_M, recipe.talus)
    return with_crags(heights, rng, 2 * CELL_M) if recipe.depth == 8 else grids.doubled(heights)


def _continents(recipe: TerrainRecipe, rng: np.random.Generator, octaves: int) -> Grid:
    """The broad lie of the land. Where noise crosses zero it draws long winding channels."""
    lumps = grids.normalised(noise_tiles.fractal(rng, 256, 4, octaves))
    if recipe.noise:
        lumps = grids.normalised(noise_tiles.custom(recipe.noise, rng))
    banks = np.abs(noise_tiles.fractal(rng, 256, 4, min(octaves, 3), 0.35))
    land = lumps + (banks * (0.4 + lumps) + lumps * 0.06 - lumps) * recipe.channels
    return grids.normalised(noise_tiles.warped(rng, land, 4, 11))


def _valleys(land: Grid, recipe: TerrainRecipe, rng: np.random.Generator) -> Grid:
    """Lift the land where it is high and let it rain, until rivers and ridges branch."""
    shore = grids.level_below(land, recipe.basins)
    above = (land - shore) / (1 - shore)
    heights = np.maximum(above[::4, ::4], 0)
    for size, steps in VALLEY_STAGES:
        heights = grids.enlarged(heights, size)
        local = above[:: len(land) // size, :: len(land) // size]
        outlets = local <= 0
        uplift = np.where(outlets, 0, 0.4 + local * (1 - recipe.plateau)) * (64 / size)
        heights[outlets] = 0
        river_cells = recipe.valley_km2 * 1e6 / (SPAN_M / size) ** 2
        for _ in range(steps):
            # Uneven rock makes the rivers wander from the eight ways of the grid.
            uneven = rng.random(heights.shape, np.float32) + np.float32(0.5)
            drainage = erosion.Drainage(heights, 8, outlets)
            heights = erosion.carve(heights + uplift * uneven, drainage, 1, river_cells)
        heights = erosion.deposit_sediment(heights, 1)
    return grids.normalised(grids.normalised(heights) + np.minimum(above, 0) * 0.2)


def _with_volcano(land: Grid, share: float) -> Grid:
    if not share:
        return land
    offset = np.linspace(-1, 1, len(land), endpoint=False, dtype=np.float32)
    radius = np.sqrt(offset * offset + (offset * offset)[:, None]) + (land - 0.4) * 0.035
    flank = np.maximum(1 - radius / 0.62, 0)
    cone = flank * flank * (0.55 + 0.45 * flank)
    crater = 1 - grids.smoothstep(0.02, 0.075, radius)
    cone += (0.5 - cone) * crater
    return grids.normalised(land * (1 - share) * (1 - 0.7 * flank) + cone * share)


def _profile_span(recipe: TerrainRecipe) -> float:
    return float(np.ptp([after for _before, after in recipe.profile]))


def _profiled(land: Grid, recipe: TerrainRecipe) -> Grid:
    """Heights bent through the level's curve: steps make mesas, a sag makes glacial troughs."""
    land = grids.normalised(land)
    result = np.full_like(land, recipe.profile[0][1])
    for (start, low), (end, high) in zip(recipe.profile, recipe.profile[1:], strict=False):
        result += np.clip((land - start) / (end - start), 0, 1) * (high - low)
    return result


def with_crags(heights: Grid, rng: np.random.Generator, cell_m: float) -> Grid:
    """The last octave, on steep ground only: meadows and beaches stay smooth."""
    crags = grids.smoothstep(0.45, 1.1, grids.steepness(heights, cell_m))
    bumps = 0.25 - np.abs(noise_tiles.fractal(rng, len(heights), 128, 2, 0.7))
    return grids.doubled(heights + bumps * crags * 11)

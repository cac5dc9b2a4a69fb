"""A whole world: the ground to fly over, and all that is needed to draw it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import get_args

import numpy as np
from pyglm import glm

from game.frame import Land, Sky
from game.geometry.mesh import rgb
from game.geometry.transforms import clamp
from game.world import clouds, weather
from game.world.grids import Grid
from game.world.recipes import GroundRecipe, TreeKind, WorldRecipe
from game.world.terrain import survey
from game.world.terrain.generators import Progress
from game.world.terrain.ground import Terrain
from game.world.terrain.trees import FOREST, Forest

Maps = Mapping[str, Grid]
SHADOW_STRIDE = 4
GROUND_COLOURS = (
    *("grass", "dry_grass", "rock", "dark_rock", "sand", "leaves", "shallows", "deep_water"),
)
GROUND_AMOUNTS = (
    *("snow_line_m", "tree_line_m", "beach_m", "strata", "fields", "trees", "lava", "forest"),
)


@dataclass(frozen=True)
class Scenery:
    land: Land
    sky: Sky
    shadow_heights: Terrain
    forest: Forest

    def sunshine(self, point: glm.dvec3) -> float:
        """How much of the sun is seen from here, past the mountains."""
        return clamp((point.y - self.shadow_heights.bed(point.x, point.z)) / 25 + 0.4, 0, 1)


def scenery_maps(
    recipe: WorldRecipe, terrain: Terrain, catchment: Grid, progress: Progress
) -> Maps:
    heights, cell_m = terrain.heights, terrain.cell_m
    sun, span_m = weather.sky(recipe.sky).sun, len(heights) * cell_m
    cumulus = clouds.scatter(recipe.sky, recipe.terrain.seed)
    shadows = survey.shadow_heights(heights, cell_m, sun)
    progress(0.3)
    cover = survey.cover(heights, cell_m, catchment, recipe.ground, recipe.terrain.seed)
    progress(0.6)
    return {
        "clouds": cumulus,
        "cover": cover,
        "survey": survey.survey(heights, cell_m, shadows, clouds.shade_map(cumulus, sun, span_m)),
        "shadows": np.ascontiguousarray(shadows[::SHADOW_STRIDE, ::SHADOW_STRIDE]),
    }


def scenery(recipe: WorldRecipe, terrain: Terrain, fetch: Callable[[], Maps]) -> Scenery:
    maps = fetch()
    # The large maps are handed over once and then freed. A second reader fetches them again.
    unread = [maps]

    def surface() -> tuple[Grid, Grid]:
        fetched = unread.pop() if unread else fetch()
        return fetched["survey"], fetched["cover"]

    look, is_farmed = _look(recipe.ground), recipe.ground.fields > 0
    land = Land(terrain.heights, terrain.cell_m, surface, maps["clouds"], look, is_farmed)
    shadows = Terrain(maps["shadows"], terrain.cell_m * SHADOW_STRIDE)
    forest = Forest(terrain, maps["cover"][..., FOREST].copy(), recipe.ground.trees)
    return Scenery(land, weather.sky(recipe.sky), shadows, forest)


def _look(ground: GroundRecipe) -> list[float]:
    look: list[float] = []
    for colour, amount in zip(GROUND_COLOURS, GROUND_AMOUNTS, strict=True):
        # Squaring turns a screen colour into the share of light that is reflected.
        look += [channel * channel for channel in rgb(getattr(ground, colour))]
        value = getattr(ground, amount)
        look.append(get_args(TreeKind).index(value) if amount == "trees" else value)
    return look

"""A whole world: the ground to fly over, and all that is needed to draw it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import get_args

from pyglm import glm

from game.frame import Land, Shelf, Sky
from game.geometry.mesh import rgb
from game.world.grids import Grid
from game.world.landmarks import shade
from game.world.recipes import GroundRecipe, TreeKind, WorldRecipe
from game.world.sky import clouds, daylight
from game.world.terrain import survey
from game.world.terrain.generators import Progress
from game.world.terrain.ground import Terrain
from game.world.terrain.shadows import LandShadows
from game.world.terrain.trees import FOREST, Forest

Maps = Mapping[str, Grid]
GROUND_COLOURS = (
    *("grass", "dry_grass", "rock", "dark_rock", "sand", "leaves", "shallows", "deep_water"),
)
GROUND_AMOUNTS = (
    *("snow_line_m", "tree_line_m", "beach_m", "strata", "fields", "trees", "lava", "forest"),
)


@dataclass(frozen=True)
class Scenery:
    land: Land
    # At the level's own hour, in clear weather.
    sky: Sky
    forest: Forest

    @cached_property
    def shadows(self) -> LandShadows:
        """Only what is drawn needs them."""
        land = self.land
        # Edges are finer than these cells, for the ground's own heights shape them.
        return LandShadows(land.coarse_heights, 2 * land.cell_m, self.sky.sun, land.shelf)

    def sunshine(self, point: glm.dvec3) -> float:
        return self.shadows.sunshine(point)


def scenery_maps(recipe: WorldRecipe, terrain: Terrain, land: Maps, progress: Progress) -> Maps:
    heights, cell_m = terrain.heights, terrain.cell_m
    cumulus = clouds.scatter(recipe.sky, recipe.terrain.seed)
    ground, water = recipe.ground, None
    if "rivers" in land and not ground.lava:
        water = survey.real_water(heights, cell_m, land["rivers"], land["lakes"], ground)
    cover = survey.cover(heights, cell_m, land["catchment"], ground, recipe.terrain.seed, water)
    progress(0.6)
    return {
        "clouds": cumulus,
        "cover": cover,
        "survey": survey.survey(heights, cell_m, clouds.shade_map(cumulus, len(heights) * cell_m)),
    }


def scenery(
    recipe: WorldRecipe, terrain: Terrain, maps: Maps, fetch: Callable[[], Maps], shelf: Shelf
) -> Scenery:
    # The large maps are handed over once and then freed. A second reader fetches them again.
    unread = [maps]

    def surface() -> tuple[Grid, Grid]:
        fetched = unread.pop() if unread else fetch()
        # So that they may be paged out.
        fetched["survey"].flags.writeable = fetched["cover"].flags.writeable = False
        return fetched["survey"], fetched["cover"]

    look, is_farmed = _look(recipe.ground), recipe.ground.fields > 0
    # Copies, as any part of the cache's entry would keep all of it in memory.
    specks, cumulus = maps["specks"].copy(), maps["clouds"].copy()
    shadows = partial(shade.shadows, specks, terrain)
    has_lakes = terrain.lakes is not None and not recipe.ground.lava
    look += [recipe.ground.dry_line_m, recipe.ground.rock_line_m, has_lakes]
    land = Land(
        terrain.heights, terrain.cell_m, surface, cumulus, look, is_farmed, shadows, has_lakes
    )
    land.shelf = shelf
    forest = Forest(
        terrain, maps["cover"][..., FOREST].copy(), recipe.ground.trees, recipe.ground.dry_line_m
    )
    return Scenery(land, daylight.sky(recipe.sky), forest)


def _look(ground: GroundRecipe) -> list[float]:
    look: list[float] = []
    for colour, amount in zip(GROUND_COLOURS, GROUND_AMOUNTS, strict=True):
        # Squaring turns a screen colour into the share of light that is reflected.
        look += [channel * channel for channel in rgb(getattr(ground, colour))]
        value = getattr(ground, amount)
        look.append(get_args(TreeKind).index(value) if amount == "trees" else value)
    return look

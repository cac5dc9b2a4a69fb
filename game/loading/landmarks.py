"""Builds a level's own landmarks, and those that the land gets by itself."""

from collections.abc import Callable, Sequence

import msgspec
import numpy as np

from game.scenes.level import Level
from game.storage.world_cache import cached
from game.world.course.route import Route
from game.world.grids import Grid
from game.world.landmarks import placing
from game.world.landmarks.landmark import Landmark, Survey
from game.world.landmarks.placing import NamedSite
from game.world.landscape import Maps
from game.world.terrain.ground import Terrain


def given(level: Level, terrain: Terrain) -> list[Landmark]:
    return placing.build([recipe.site for recipe in level.landmark], terrain, level.ground)


def find_sites(
    level: Level,
    land: Callable[[], tuple[Terrain, Grid]],
    route: Route,
    own: Sequence[Landmark],
    key: object,
) -> list[NamedSite]:
    """`land` gives the terrain and its catchments, unless the sites are in the cache."""

    def choose() -> Maps:
        seed, (terrain, catchment) = level.terrain.seed, land()
        survey = Survey(terrain, catchment, level.ground, route, np.random.default_rng(seed))
        sites = placing.choose_sites(survey, seed, own)
        return {"sites": np.frombuffer(msgspec.json.encode(sites, enc_hook=float), np.uint8)}

    stored = cached((key, "sites", level.ground, level.landmark), choose)["sites"]
    return msgspec.json.decode(stored.tobytes(), type=list[NamedSite])

"""Builds a level's own landmarks, and those that the land gets by itself."""

from collections.abc import Callable, Sequence

import numpy as np

from game.loading.land import BareLand
from game.scenes.level import Level
from game.storage.world_cache import cached
from game.world.course.airstrip import Airstrip, find_site
from game.world.course.route import Route
from game.world.grids import Grid
from game.world.landmarks import ceiling, placing
from game.world.landmarks.landmark import Landmark, Survey
from game.world.landmarks.settlements import airfield
from game.world.terrain.ground import Terrain
from game.world.terrain.rivers import BANK
from game.world.terrain.survey import real_water


def given(level: Level, terrain: Terrain) -> list[Landmark]:
    return placing.build([recipe.site for recipe in level.landmark], terrain, level.ground)


def own_strip(level: Level, own: Sequence[Landmark]) -> Airstrip | None:
    """Of the level's first airfield, if it takes off or lands there."""
    strips = (airfield.strip_of(each) for each in own if each.kind == "airfield")
    return next(strips, None) if level.needs_airstrip else None


def found_strip(level: Level, terrain: Terrain) -> Airstrip:
    offset_m = level.course.offset_m * (level.mode == "landing")
    return find_site(terrain, offset_m, level.course.seed)


def as_approached(level: Level, strip: Airstrip | None) -> Airstrip | None:
    return strip._replace(slope=level.course.slope) if strip and level.mode == "landing" else strip


def tops_to_clear(
    level: Level,
    own: Sequence[Landmark],
    tops: Callable[[Sequence[Landmark]], Grid] = ceiling.tops,
) -> Grid:
    """The route goes over the level's own landmarks, but through one that has a ring in it."""

    rings_m = np.reshape([ring[:2] for ring in level.course.rings], (-1, 2))

    def has_ring(landmark: Landmark) -> bool:
        return any(
            (np.hypot(*(rings_m - gap.placement.position.xz).T) < gap.half_width_m).any()
            for gap in landmark.gaps
        )

    return tops([each for each in own if not has_ring(each)])


def found(
    level: Level,
    terrain: Terrain,
    to_site_on: Callable[[], tuple[Terrain, Grid]],
    land: BareLand,
    route: Route,
    own: Sequence[Landmark],
    key: object,
) -> list[Landmark]:
    """The land's own, built on `terrain`. `to_site_on` gives a terrain and its catchments."""

    def choose() -> list[Landmark]:
        seed, maps, (surveyed, catchment) = level.terrain.seed, land.maps, to_site_on()
        survey = Survey(surveyed, catchment, level.ground, route, np.random.default_rng(seed))
        if "rivers" in maps:
            water = real_water(
                surveyed.heights, surveyed.cell_m, maps["rivers"], maps["lakes"], level.ground
            )
            survey = survey._replace(is_wet=water > BANK)
        sites, built = placing.choose(survey, seed, own)
        if surveyed is not terrain:
            built = placing.build(sites, terrain, level.ground)
        for piece in (piece for landmark in built for piece in landmark.pieces):
            # Worked out now, it is kept with the piece.
            piece.radius_m  # noqa: B018
        return built

    return cached((key, "landmarks", level.ground, level.landmark), choose)

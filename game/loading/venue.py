"""Gives a land its route, landmarks and scenery, or fetches them from the cache."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from itertools import filterfalse

import numpy as np
from msgspec.structs import replace

from game import paths
from game.loading import landmarks, real_land
from game.loading.land import BareLand, as_carried
from game.scenes.flight import planning
from game.scenes.flight.venue import Venue
from game.scenes.level import Level, Start
from game.storage import world_cache
from game.storage.level_files import levels
from game.storage.level_files.levels import Entry
from game.storage.world_cache import cached, name_of
from game.world import landscape
from game.world.course.airstrip import Airstrip
from game.world.course.route import Route
from game.world.grids import Grid
from game.world.landmarks import ceiling, placing, shade
from game.world.landmarks.airway import Airway
from game.world.landmarks.landmark import Landmark
from game.world.landmarks.settlements import airfield
from game.world.landscape import Maps, Scenery
from game.world.recipes import SkyRecipe
from game.world.terrain import generators, trees
from game.world.terrain.generators import Progress, unwatched
from game.world.terrain.ground import Terrain

# How far the progress bar has got when the landmarks stand, and when the land is dressed.
SETTLED, DRESSED = 0.7, 0.9


@cache
def shipped_world(index: int) -> Level:
    return levels.read(paths.LEVELS / f"{levels.DAILY_WORLDS[index]}.toml").level


def _usual_start(level: Level) -> Start:
    """That of the shipped world whose ground it has, if there is one."""
    worlds = map(shipped_world, range(len(levels.DAILY_WORLDS)))
    return next((world.start for world in worlds if world.ground == level.ground), Start())


def make_venue(entry: Entry, land: BareLand, progress: Progress) -> Venue:
    return _VenueMaker(entry, land).make(progress)


class _VenueMaker:
    """Each step is cached by what it depends on, so an edited level redoes only a part."""

    def __init__(self, entry: Entry, land: BareLand) -> None:
        self._entry, self._land, self._level = entry, land, land.suited(entry.level)
        self._geography = real_land.geography_of(land.maps)
        self._terrain, strip = self._levelled_terrain()
        self._terrain.lakes = land.maps.get("lakes")
        self._terrain_key = (land.key, strip and strip.numbers)
        self._own = landmarks.given(self._level, self._terrain)
        if strip:
            self._own.append(airfield.on_strip(strip, self._terrain, self._level.ground))
        strip = strip or landmarks.own_strip(self._level, self._own)
        self._strip = landmarks.as_approached(self._level, strip)

    def make(self, progress: Progress) -> Venue:
        level, terrain, carried = self._level, self._terrain, self._entry.land
        # Before any ceiling is raised, for these take no notice of the level's own.
        native = self._native() if level.keep_landmarks else []
        terrain.raise_ceiling(self._own_tops)
        key = self._route_key(level)
        route = carried.planned() if carried and carried.route else self._route(key, level)
        if level.keep_landmarks:
            found = placing.out_of_the_way(native, self._own, route, terrain.span_m)
        else:
            native, found = self._sited_beside(route)
        progress(SETTLED)
        standing = self._own + found
        scenery = self._scenery(standing, lambda s: progress(SETTLED + s * (DRESSED - SETTLED)))
        progress(DRESSED)

        def ceilings() -> Grid:
            terrain.raise_ceiling(ceiling.tops(standing))
            return terrain.ceilings

        terrain.ceilings = cached((key, "ceilings", level.ground, level.keep_landmarks), ceilings)
        # So that they may be paged out.
        terrain.heights.flags.writeable = terrain.ceilings.flags.writeable = False
        strip, geography = self._strip, self._geography
        return Venue(level, terrain, scenery, route, strip, standing, geography, native)

    def _levelled_terrain(self) -> tuple[Terrain, Airstrip | None]:
        level, maps, carried = self._level, self._land.maps, self._entry.land
        cell_m = float(maps.get("cell_m", generators.CELL_M))
        terrain = Terrain(maps["heights"], cell_m, maps.get("region_m"))
        if not level.finds_airstrip:
            return terrain, None
        if carried and carried.airstrip:
            return terrain, Airstrip.of(carried.airstrip)

        def levelled() -> tuple[Grid, Airstrip]:
            # Over a player's file the strip stays where it always was, if need be on a causeway.
            terrain.lakes = maps["lakes"] if maps.get("is_reshaped") else None
            strip = landmarks.found_strip(level, terrain)
            return strip.levelled(terrain.heights, cell_m), strip

        site = (level.course.seed, level.course.offset_m)
        heights, strip = cached((self._land.key, "levelled", level.mode, site), levelled)
        return Terrain(heights, cell_m, terrain.region_m), strip

    @cached_property
    def _own_tops(self) -> Grid:
        return landmarks.tops_to_clear(self._level, self._own)

    @cached_property
    def _to_site_on(self) -> tuple[Terrain, Grid]:
        rounded, catchment = as_carried(self._entry, self._land, self._terrain)
        rounded.raise_ceiling(self._own_tops)
        return rounded, catchment

    def _route_key(self, level: Level) -> str:
        recipe = (level.mode, level.course, level.start, level.sky, level.landmark)
        return name_of((self._terrain_key, *recipe))

    def _route(self, key: object, level: Level, is_for_siting: bool = False) -> Route:
        def plan() -> Route:
            # An endless replay carries only the first stretch's route, and must find the others.
            is_rounded = is_for_siting or (level.mode == "endless" and level.course.around)
            over = self._to_site_on[0] if is_rounded else self._terrain
            return planning.plan(level, over, self._strip, self._own, bool(self._geography))

        return _cached_route(key, plan)

    def _sited_beside(self, route: Route) -> tuple[list[Landmark], list[Landmark]]:
        """The land's landmarks, and those of them that stand."""
        level, usual = self._level, _usual_start(self._entry.level)
        key, sited_by = self._route_key(level), route
        if level.variant == "free" and level.start != usual:
            # A world has the same landmarks wherever its flight begins, less those in the way.
            key = self._route_key(as_usual := replace(level, start=usual))
            sited_by = self._route((key, "sited by"), as_usual, is_for_siting=True)
        native = landmarks.found(
            level, self._terrain, lambda: self._to_site_on, self._land, sited_by, self._own, key
        )
        if sited_by is route or level.start.on != "air":
            return native, native
        return native, list(filterfalse(Airway(route, self._terrain.span_m).is_blocked_by, native))

    def _native(self) -> list[Landmark]:
        """The landmarks of the land's free flight."""
        entry, level, land, terrain = self._entry, self._level, self._land, self._terrain
        # The hour bears on where a free flight starts, but must move no landmark.
        sky = replace(entry.level.sky, time=SkyRecipe().time, pace=0)
        free = Level(terrain=level.terrain, ground=level.ground, sky=sky, heightmap=level.heightmap)
        free = land.suited(replace(free, start=_usual_start(entry.level)))
        to_site_on = cache(partial(as_carried, entry, land, terrain))
        key, is_real = (self._terrain_key, "native", free.start, free.sky), bool(self._geography)
        route = _cached_route(key, lambda: planning.plan(free, to_site_on()[0], None, (), is_real))
        return landmarks.found(free, terrain, to_site_on, land, route, (), key)

    def _scenery(self, standing: Sequence[Landmark], progress: Progress) -> Scenery:
        level, terrain, maps = self._level, self._terrain, self._land.maps
        drained = footprints = [disc for each in standing for disc in each.footprint]
        if terrain.lakes is not None:
            # A real river runs on through a village, and a real lake under a bridge.
            airfields = [each for each in standing if each.kind == "airfield"]
            drained = [disc for each in airfields for disc in each.footprint]
            terrain.lakes = trees.erased(terrain.lakes.copy(), drained, terrain.span_m)

        def dress(progress: Progress) -> Maps:
            dressed = landscape.scenery_maps(level, terrain, maps, progress)
            trees.clear(dressed["cover"], footprints, drained, terrain.span_m)
            specks = shade.specks_of(standing, terrain)
            shade.hide_sky(dressed["survey"], specks, terrain)
            return {**dressed, "specks": specks}

        cleared = np.round([number for disc in footprints for number in disc]).tobytes()
        key = name_of((self._terrain_key, level.world, cleared, len(drained)))

        def fetch(progress: Progress = unwatched) -> Maps:
            return cached(key, partial(dress, progress))

        # The land keeps `fetch`, which must not lead through `progress` back to the whole scene.
        return landscape.scenery(level, terrain, fetch(progress), fetch, world_cache.shelf(key))


def _cached_route(key: object, plan: Callable[[], Route]) -> Route:
    def arrays() -> tuple[Grid, Grid]:
        planned = plan()
        return planned.points, planned.gates

    return Route(*cached(key, arrays))

"""Makes a flight's land, scenery and route, or fetches them from the cache."""

from functools import cache
from itertools import filterfalse
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game import paths
from game.loading import landmarks, real_land
from game.scenes.flight import planning
from game.scenes.flight.venue import Venue
from game.scenes.level import Level, Start
from game.storage import carried_land, heightmaps, levels
from game.storage.carried_land import CarriedLand
from game.storage.conditions import heights_digest, heights_stamps
from game.storage.files import blamed_on
from game.storage.levels import Entry
from game.storage.places.cache import location_of
from game.storage.world_cache import cached
from game.world import landscape
from game.world.course.airstrip import Airstrip
from game.world.course.route import Route
from game.world.grids import Grid
from game.world.landmarks import ceiling, placing, shade
from game.world.landmarks.airway import Airway
from game.world.landmarks.landmark import Landmark
from game.world.landmarks.settlements import airfield
from game.world.landscape import Maps
from game.world.recipes import SkyRecipe
from game.world.terrain import elevation, generators, trees
from game.world.terrain.generators import Progress
from game.world.terrain.ground import Terrain

# How far the progress bar has got when the land is shaped, and when it is dressed.
SHAPED, DRESSED = 0.6, 0.85


class Land(NamedTuple):
    maps: Maps
    # Of the heightmap.
    digest: str
    # For the cache: what tells this land from every other.
    key: object


@cache
def shipped_world(index: int) -> Level:
    return levels.read(paths.LEVELS / f"{levels.DAILY_WORLDS[index]}.toml").level


def _usual_start(level: Level) -> Start:
    """That of the shipped world whose ground it has, if there is one."""
    worlds = map(shipped_world, range(len(levels.DAILY_WORLDS)))
    return next((world.start for world in worlds if world.ground == level.ground), Start())


def make_land(entry: Entry, progress: Progress) -> Land:
    level, carried = entry.level, entry.land
    if carried:
        with blamed_on(entry.path):
            return Land(cached(carried, carried.maps), entry.land_digest, carried)

    def shape() -> Maps:
        if not level.heightmap:
            heights, catchment = generators.generate(level.terrain, lambda s: progress(s * SHAPED))
            return {"heights": heights, "catchment": catchment}
        with heightmaps.opened(level.heightmap) as data:
            progress(0.2 * SHAPED)
            return elevation.fit(data, level.heightmap, level.terrain.seed)

    digest = heights_digest(level)
    key: object = level.terrain
    if level.heightmap:
        # The digest of a huge file can miss a small edit.
        key = (level.heightmap, level.terrain.seed, digest, heights_stamps(level.heightmap))
    return Land(cached(key, shape), digest, key)


def _native(
    entry: Entry, level: Level, land: Land, terrain: Terrain, site: object
) -> list[Landmark]:
    """The landmarks of the land's free flight. `site` is that of any ground that was levelled."""
    # The hour bears on where a free flight starts, but must move no landmark.
    sky = replace(entry.level.sky, time=SkyRecipe().time, pace=0)
    free = Level(terrain=level.terrain, ground=level.ground, sky=sky, heightmap=level.heightmap)
    free = _suited(replace(free, start=_usual_start(entry.level)), land)

    @cache
    def to_site_on() -> tuple[Terrain, Grid]:
        return _as_carried(entry, land, terrain)

    def plan() -> Maps:
        planned = planning.plan(free, to_site_on()[0], None, is_real="geography" in land.maps)
        return {"points": planned.points, "gates": planned.gates}

    key = (land.key, "native", site, free.start, free.sky)
    sites = landmarks.find_sites(free, to_site_on, land.maps, Route(**cached(key, plan)), (), key)
    return placing.build(sites, terrain, level.ground)


def _as_carried(entry: Entry, land: Land, terrain: Terrain) -> tuple[Terrain, Grid]:
    """The land as a friend gets it, for a few centimetres can move a bridge or a village."""
    if entry.land or not _needs_carrying(entry.level):
        return terrain, land.maps["catchment"]
    rounded = Terrain(carried_land.rounded(terrain.heights), terrain.cell_m, terrain.region_m)
    rounded.lakes = terrain.lakes
    return rounded, generators.catchments(rounded.heights, terrain.cell_m)


def _suited(level: Level, land: Land) -> Level:
    return real_land.suited(level, land.maps) if "lines_m" in land.maps else level


def make_venue(entry: Entry, land: Land, progress: Progress) -> Venue:
    maps, carried = land.maps, entry.land
    level = _suited(entry.level, land)
    terrain = Terrain(
        maps["heights"], float(maps.get("cell_m", generators.CELL_M)), maps.get("region_m")
    )
    strip = None
    if level.finds_airstrip and carried and carried.airstrip:
        strip = Airstrip.of(carried.airstrip)
    elif level.finds_airstrip:
        # Over a player's own file the strip stays where it always was, if need be on a causeway.
        terrain.lakes = maps["lakes"] if maps.get("is_reshaped") else None
        strip = landmarks.found_strip(level, terrain)
        terrain = Terrain(
            strip.levelled(terrain.heights, terrain.cell_m), terrain.cell_m, terrain.region_m
        )
    levelled = strip and strip.numbers
    terrain.lakes, geography = maps.get("lakes"), real_land.geography_of(maps)

    def dress() -> Maps:
        dressed = landscape.scenery_maps(
            level, terrain, maps, lambda s: progress(SHAPED + s * (DRESSED - SHAPED))
        )
        trees.clear(dressed["cover"], footprints, drained, terrain.span_m)
        specks = shade.specks_of(standing, terrain)
        shade.hide_sky(dressed["survey"], specks, terrain)
        return {**dressed, "specks": specks}

    def plan(flown: Level = level, over: Terrain = terrain) -> Maps:
        if level.mode == "endless" and level.course.around:
            # A replay carries only the first stretch's route, and must find the others again.
            over = to_site_on()[0]
        planned = planning.plan(flown, over, strip, own, is_real=bool(geography))
        return {"points": planned.points, "gates": planned.gates}

    @cache
    def to_site_on() -> tuple[Terrain, Grid]:
        rounded, catchment = _as_carried(entry, land, terrain)
        rounded.raise_ceiling(own_tops)
        return rounded, catchment

    own = landmarks.given(level, terrain)
    if strip:
        own.append(airfield.on_strip(strip, terrain, level.ground))
    strip = landmarks.as_approached(level, strip or landmarks.own_strip(level, own))
    native = _native(entry, level, land, terrain, levelled) if level.keep_landmarks else []
    own_tops = landmarks.tops_to_clear(level, own)
    terrain.raise_ceiling(own_tops)
    route_key = (land.key, level.mode, level.course, level.start, level.sky, level.landmark)
    route = carried.planned() if carried and carried.route else Route(**cached(route_key, plan))
    sited_by, sites_key, usual = route, route_key, _usual_start(entry.level)
    if level.variant == "free" and level.start != usual and not level.keep_landmarks:
        # A world has the same landmarks wherever its flight begins, less those in the way.
        sites_key, as_usual = (*route_key[:3], usual, *route_key[4:]), replace(level, start=usual)
        sited_by = Route(**cached((sites_key, "sited by"), lambda: plan(as_usual, to_site_on()[0])))
    if level.keep_landmarks:
        found = placing.out_of_the_way(native, own, route, terrain.span_m)
    else:
        sites = landmarks.find_sites(level, to_site_on, maps, sited_by, own, sites_key)
        found = native = placing.build(sites, terrain, level.ground)
    if sited_by is not route and level.start.on == "air":
        found = list(filterfalse(Airway(route, terrain.span_m).is_blocked_by, found))
    standing = own + found
    footprints = [disc for landmark in standing for disc in landmark.footprint]
    drained = footprints
    if terrain.lakes is not None:
        # A real river runs on through a village, and a real lake under a bridge.
        drained = [disc for each in standing if each.kind == "airfield" for disc in each.footprint]
        terrain.lakes = trees.erased(terrain.lakes.copy(), drained, terrain.span_m)
    key = (land.key, level.world, levelled, np.round(footprints).tolist(), len(drained))
    scenery = landscape.scenery(level, terrain, lambda: cached(key, dress))
    progress(DRESSED)
    tops_key = (route_key, level.ground, level.keep_landmarks, "tops")
    tops = cached(tops_key, lambda: {"tops": ceiling.tops(standing)})
    terrain.raise_ceiling(tops["tops"])
    return Venue(level, terrain, scenery, route, strip, standing, geography, native)


def _needs_carrying(level: Level) -> bool:
    """Whether a friend would need a file or a compiler to make its land."""
    return bool(level.heightmap or level.terrain.noise)


def to_carry(entry: Entry, land: Land, venue: Venue) -> CarriedLand | None:
    """For a replay or a shared file."""
    level, terrain = entry.level, venue.terrain
    if not (entry.land or _needs_carrying(level)):
        return None
    route, gates = tuple(map(tuple, venue.route.points.tolist())), tuple(venue.route.gates.tolist())
    if entry.land:
        return entry.land if entry.land.route else replace(entry.land, route=route, gates=gates)
    site = venue.airstrip.numbers if venue.airstrip else None
    packed = cached((land.key, "packed", site), lambda: carried_land.packed(terrain.heights))
    lowest_m, step_m = packed["scale"].tolist()
    return CarriedLand(
        heights=packed["png"].tobytes(),
        lowest_m=lowest_m,
        step_m=step_m,
        cell_m=terrain.cell_m,
        lines_m=tuple(land.maps["lines_m"].tolist()) if "lines_m" in land.maps else None,
        region_m=tuple(terrain.region_m.tolist()),
        route=route,
        gates=gates,
        airstrip=site,
        geography=venue.geography,
        lakes=carried_land.as_png(land.maps["lakes"]) if venue.geography else b"",
        rivers=land.maps["rivers"].astype("<f4").tobytes() if venue.geography else b"",
        is_fetched=bool(location_of(level.heightmap)),
    )

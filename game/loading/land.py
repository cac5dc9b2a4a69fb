"""A level's bare land: from its recipe or its heightmap, or as a replay or a friend carries it."""

from typing import NamedTuple

from msgspec.structs import replace

from game.loading import real_land
from game.scenes.flight.venue import Venue
from game.scenes.level import Level
from game.storage import carried_land, heightmaps
from game.storage.carried_land import CarriedLand
from game.storage.conditions import heights_digest, heights_stamps
from game.storage.files import blamed_on
from game.storage.level_files.levels import Entry
from game.storage.places.cache import location_of
from game.storage.world_cache import cached, name_of
from game.world.grids import Grid
from game.world.landscape import Maps
from game.world.terrain import fitting, generators
from game.world.terrain.generators import Progress
from game.world.terrain.ground import Terrain

# How far the progress bar has got when the land is shaped.
SHAPED = 0.4


class BareLand(NamedTuple):
    maps: Maps
    # Of the heightmap.
    digest: str
    # For the cache: what tells this land from every other.
    key: str

    def suited(self, level: Level) -> Level:
        return real_land.suited(level, self.maps) if "lines_m" in self.maps else level


def make_land(entry: Entry, progress: Progress) -> BareLand:
    level, carried = entry.level, entry.land
    if carried:
        with blamed_on(entry.path):
            key = name_of(carried)
            return BareLand(cached(key, carried.maps), entry.land_digest, key)

    def shape() -> Maps:
        if not level.heightmap:
            heights, catchment = generators.generate(level.terrain, lambda s: progress(s * SHAPED))
            return {"heights": heights, "catchment": catchment}
        with heightmaps.opened(level.heightmap) as data:
            progress(0.2 * SHAPED)
            return fitting.fit(data, level.heightmap, level.terrain.seed)

    digest = heights_digest(level)
    if level.heightmap:
        # The digest of a huge file can miss a small edit.
        stamps = heights_stamps(level.heightmap)
        key = name_of((level.heightmap, level.terrain.seed, digest, stamps))
    else:
        key = name_of(level.terrain)
    return BareLand(cached(key, shape), digest, key)


def as_carried(entry: Entry, land: BareLand, terrain: Terrain) -> tuple[Terrain, Grid]:
    """The land and its catchments as a friend gets them: a few centimetres can move a bridge."""
    if entry.land or not _needs_carrying(entry.level):
        return terrain, land.maps["catchment"]
    rounded = Terrain(carried_land.rounded(terrain.heights), terrain.cell_m, terrain.region_m)
    rounded.lakes = terrain.lakes
    return rounded, generators.catchments(rounded.heights, terrain.cell_m)


def _needs_carrying(level: Level) -> bool:
    """Whether a friend would need a file or a compiler to make its land."""
    return bool(level.heightmap or level.terrain.noise)


def to_carry(entry: Entry, land: BareLand, venue: Venue) -> CarriedLand | None:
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
    west, north, east, south = terrain.region_m.tolist()
    return CarriedLand(
        heights=packed["png"].tobytes(),
        lowest_m=lowest_m,
        step_m=step_m,
        cell_m=terrain.cell_m,
        lines_m=tuple(land.maps["lines_m"].tolist()) if "lines_m" in land.maps else None,
        region_m=(west, north, east, south),
        route=route,
        gates=gates,
        airstrip=site,
        geography=venue.geography,
        lakes=carried_land.as_png(land.maps["lakes"]) if venue.geography else b"",
        rivers=land.maps["rivers"].astype("<f4").tobytes() if venue.geography else b"",
        is_fetched=bool(location_of(level.heightmap)),
    )

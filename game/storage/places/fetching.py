"""Brings a real place into the cache, from which it is then read like any other heightmap."""

from collections.abc import Callable
from contextlib import suppress

from game.errors import PlayerError
from game.i18n import N_, _
from game.storage.files import blamed_on
from game.storage.heightmaps import place_files
from game.storage.places import basins, cache, relief, service, terrarium
from game.world.globe import Location
from game.world.terrain.elevation import HeightmapRecipe

CREDIT = N_("Heights: Mapzen Terrain Tiles, from USGS, NOAA, Copernicus and national surveys")


def check_reach(location: Location) -> None:
    if abs(location.latitude) > terrarium.FARTHEST_DEG:
        text = _("There are no heights this near the pole: they end at {limit}° north and south")
        raise PlayerError(text.format(limit=terrarium.FARTHEST_DEG))


def fetch(recipe: HeightmapRecipe, progress: Callable[[float], None]) -> None:
    """Does nothing for a file, or for a place that is there. `progress` may raise to cancel."""
    if not (location := cache.location_of(recipe)):
        return
    check_reach(location)
    path = cache.path_of(location, recipe.width_m)
    if place_files.is_sound(path):
        cache.note_use(path)
        return
    progress(0)
    square = terrarium.Square(location, recipe.width_m)
    tiles = service.download(square.addresses, progress)
    if misfits := terrarium.misfits(tiles):
        tiles |= service.download(misfits, lambda share: progress(1))
        if terrarium.misfits(tiles):
            raise service.server().fault(service.DAMAGED)
    header = place_files.Header(
        *location,
        cell_m=(square.cell_m, square.cell_m),
        sea_level_m=basins.sea_level_m(location),
        credit=CREDIT,
    )
    heights = square.heights(tiles)
    with blamed_on(path):
        place_files.write(path, header, heights)
    with suppress(OSError):
        relief.write_beside(path, heights, square.cell_m, header.sea_level_m or 0)
        cache.trim()

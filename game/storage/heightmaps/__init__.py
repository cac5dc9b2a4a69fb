"""Opens elevation files of any supported kind, alone or as a mosaic."""

import math
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path, PurePath

from game import optional
from game.errors import PlayerError
from game.i18n import N_, _
from game.storage.files import blamed_on, undamaged
from game.storage.heightmaps import bare, pictures, place_files, sources, text_grids
from game.storage.heightmaps.mosaic import Mosaic
from game.storage.heightmaps.sources import SUFFIXES, Source, files_of, is_sidecar
from game.storage.heightmaps.tile import MOST_CELLS, Tile
from game.storage.places import cache, coordinates
from game.world.terrain.elevation import Elevation, HeightmapRecipe

__all__ = ["SUFFIXES", "files_of", "is_sidecar", "opened", "paths_of"]
SMALLEST_CELL_M, LARGEST_CELL_M = 0.001, 200_000

UNREAD = {
    "columns": N_("This kind of file knows its own size, so `columns` is ignored"),
    "encoding": N_("This file is not a picture, so `encoding` is ignored"),
    "map_unit": N_("This kind of file has no map coordinates, so `map_unit` is ignored"),
}


def paths_of(recipe: HeightmapRecipe) -> list[Path]:
    """A real place is a file in the cache. Nothing here fetches it."""
    if not (location := cache.location_of(recipe)):
        return [Path(file) for file in recipe.files]
    if not os.path.exists(path := cache.path_of(location, recipe.width_m)):
        text = _("{place} is not on this computer yet. To fetch it, start the level from the menu")
        raise PlayerError(text.format(place=coordinates.shown(location)))
    return [path]


@contextmanager
def opened(recipe: HeightmapRecipe) -> Iterator[Elevation]:
    """Its heights can be read until the block ends. A fault in the block names the file."""
    paths = paths_of(recipe)
    with blamed_on(paths[0] if len(paths) == 1 else paths[0].parent), ExitStack() as stack:
        with undamaged():
            data = _joined(_tiles(paths, recipe, stack), recipe)
        yield data


def _tiles(paths: list[Path], recipe: HeightmapRecipe, stack: ExitStack) -> dict[str, Tile]:
    """Of the files that are most like heights. The rest are masks, textures and previews."""
    tiles: dict[str, Tile] = {}
    refusals = []
    found = sources.find(paths, stack)
    for source in found:
        try:
            with nullcontext() if [source.file] == paths else _naming(source.name):
                tiles[source.name] = _tile(source, recipe, stack)
        except pictures.ColourPictureError as refusal:
            # Leaving out one tile of a web map would leave a hole.
            if pictures.place_of(source.name, (1, 1)):
                raise
            refusals.append(refusal)
        if sum(math.prod(tile.shape) for tile in tiles.values()) > MOST_CELLS:
            text = _("together the files pass the limit of {most:,} cells")
            raise ValueError(text.format(most=MOST_CELLS))
    if not tiles:
        raise refusals[0]

    def likeness(name: str) -> tuple[bool, ...]:
        tile, is_named = tiles[name], sources.HEIGHT_LAYERS.search(PurePath(name).name.lower())
        return tile.bits > 8, bool(tile.place), bool(is_named and not tile.place)

    best = max(map(likeness, tiles))
    # The same tile often lies there twice: packed and unpacked, or in two formats.
    unique = {
        (PurePath(name).name.split(".")[0], tile.place[:2] if tile.place else name): name
        for name, tile in reversed(tiles.items())
        if likeness(name) == best
    }
    chosen = {name: tiles[name] for name in sorted(unique.values())}
    for name, tile in chosen.items() if len(found) > 1 else ():
        tile.read = _naming(name)(tile.read)
    return chosen


@contextmanager
def _naming(name: str) -> Iterator[None]:
    """Says which of several files is at fault."""
    try:
        with undamaged():
            yield
    except ValueError as error:
        kind = type(error) if isinstance(error, pictures.ColourPictureError) else ValueError
        raise kind(f"{PurePath(name).name}: {error}") from None


def _tile(source: Source, recipe: HeightmapRecipe, stack: ExitStack) -> Tile:
    path, tile = sources.staged(source, stack), None
    if path.suffix == ".hgt" or path.suffix in bare.RAW_TYPES:
        is_hgt = path.suffix == ".hgt"
        tile = bare.hgt(path, source.name, recipe) if is_hgt else bare.raw(path, recipe)
        tile.keys_read.add("columns")
        return tile
    if path.suffix in (".asc", ".xyz"):
        text_grids.tidy(path)
    elif path.suffix in (".bil", ".flt") and ".hdr" not in source.sidecars:
        raise ValueError(_("the .hdr file that gives its size is not beside it"))
    elif path.suffix in sources.PICTURES and not source.sidecars:
        if path.suffix == ".png" and (tile := place_files.tile_of(path)):
            return tile
        tile = pictures.with_pillow(path, recipe.encoding)
    if tile:
        tile.keys_read.add("encoding")
    else:
        optional.require("rasterio")
        from game.storage.heightmaps import rasters

        tile = rasters.tile_of(path, recipe, stack)
    if tile.unit_is_stated and not tile.place:
        tile.place = pictures.place_of(source.name, tile.shape)
    return tile


def _joined(tiles: dict[str, Tile], recipe: HeightmapRecipe) -> Elevation:
    mosaic, first = Mosaic(tiles), next(iter(tiles.values()))
    place = mosaic.place
    cell_m, latitude = place.measure(*mosaic.middle, place.across, place.down)
    if not (recipe.cell_m or all(SMALLEST_CELL_M <= side <= LARGEST_CELL_M for side in cell_m)):
        text = _("cells of {east:g} by {north:g} m are impossible. `cell_m` in a level sets them")
        raise ValueError(text.format(east=cell_m[0], north=cell_m[1]))
    read = {key for tile in tiles.values() for key in tile.keys_read}
    doubts = [doubt for tile in tiles.values() for doubt in tile.doubts]
    doubts += [text for key, text in UNREAD.items() if getattr(recipe, key) and key not in read]
    return Elevation(
        mosaic,
        cell_m if first.place else None,
        first.metres_per_unit,
        latitude,
        unit_is_stated=first.unit_is_stated,
        is_earth=place.is_earth,
        south_first=first.south_first and len(tiles) == 1,
        east_first=first.east_first and len(tiles) == 1,
        doubts=tuple(dict.fromkeys(doubts)),
        locate=mosaic.locate if place.locate else None,
        sea_level_m=first.sea_level_m,
        may_reshape=first.may_reshape,
    )

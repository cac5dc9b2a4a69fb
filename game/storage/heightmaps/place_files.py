"""The game's own file of a real place: a 16-bit grey PNG, with a text that says where it lies."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from game.errors import PlayerError
from game.storage import versioned
from game.storage.files import replacing, undamaged
from game.storage.heightmaps import pictures
from game.storage.heightmaps.tile import Measures, Place, Tile, check_size
from game.storage.syntax.text import to_json
from game.world.globe import Location
from game.world.grids import Grid

VERSION = 1
KEY = "Ridgeline place"
# A height is `LOWEST_M` + `step_m` times a pixel, but a pixel of 0 is a void.
LOWEST_M = -12_000
Metres = Annotated[float, Meta(gt=0, le=100_000)]


class Header(Struct, frozen=True):
    # Of the middle.
    latitude: Annotated[float, Meta(ge=-90, le=90)]
    longitude: Annotated[float, Meta(ge=-180, le=180)]
    # East to west, and north to south.
    cell_m: tuple[Metres, Metres]
    sea_level_m: Annotated[float, Meta(ge=-30_000, le=30_000)] | None
    credit: str
    step_m: Annotated[float, Meta(gt=0, le=10)] = 1 / 3
    version: int = VERSION


def write(path: Path, header: Header, heights: Grid, effort: int = 1) -> None:
    """`effort` is zlib's level."""
    pixels = np.nan_to_num(np.rint((heights - LOWEST_M) / header.step_m)).astype(np.uint16)
    texts = PngInfo()
    texts.add_text(KEY, to_json(header).decode())
    with replacing(path) as file:
        Image.fromarray(pixels).save(file, "PNG", pnginfo=texts, compress_level=effort)


def tile_of(path: Path) -> Tile | None:
    """None for any other picture."""
    with Image.open(path, formats=pictures.FORMATS) as image:
        if image.format != "PNG" or KEY not in image.info or image.mode != "I;16":
            return None
        header = versioned.decode(image.info[KEY].encode(), Header, VERSION, Path(KEY))
        check_size(image.height, image.width)
        pixels = np.asarray(image)

    def read(rows: slice, columns: slice) -> Grid:
        part = pixels[rows, columns]
        return np.asarray(np.where(part, part * header.step_m + LOWEST_M, np.nan), np.float32)

    def measure(x: float, y: float, across: float, down: float) -> Measures:
        return (across, down), header.latitude

    centre, (across, down) = Location(header.latitude, header.longitude), header.cell_m
    corner = (-across * image.width / 2, down * image.height / 2)
    place = Place(*corner, across, down, centre, measure, locate=centre.moved)
    return Tile(
        (image.height, image.width),
        read,
        bits=16,
        metres_per_unit=1,
        place=place,
        unit_is_stated=True,
        sea_level_m=header.sea_level_m,
        may_reshape=True,
    )


def is_sound(path: Path) -> bool:
    with suppress(OSError, ValueError, PlayerError), undamaged():
        with Image.open(path, formats=["PNG"]) as image:
            image.verify()
        return tile_of(path) is not None
    return False

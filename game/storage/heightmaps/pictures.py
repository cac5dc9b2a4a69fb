"""Heights stored as pictures: grey, or in the colours of Terrarium, Mapbox and GSI tiles."""

import math
import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from game.i18n import _
from game.storage.heightmaps.tile import Ellipsoid, Measures, Place, Tile, check_size, with_voids
from game.world.globe import Location
from game.world.grids import Grid
from game.world.terrain.elevation import Encoding
from game.world.terrain.shore import LOWEST_LAND_M

# Our own limit is checked before any pixel is read.
Image.MAX_IMAGE_PIXELS = None
FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "PPM", "GIF", "TIFF")
# Pillow unpacks a picture whole. Larger ones are left to GDAL, which reads them row by row.
MOST_UNPACKED = 8193**2
PROBED_CELLS = 2**21
# Lossy files leave grey a little tinted.
TINT = 6
# The red values that heights on Earth can have in each encoding.
TERRARIUM_REDS, MAPBOX_HIGHEST_RED = (84, 163), 2
# Where red goes up by 1 in a Terrarium tile, green wraps around: it falls by more than this.
WRAP = 32
GSI_VOID = 2**23
DEEPEST_ZOOM = 22
# Gives the channels of these rows and columns, channel first.
Channels = Callable[[slice, slice], Grid]


class ColourPictureError(ValueError):
    """It may be a texture or a preview that came along with the heights."""


def with_pillow(path: Path, encoding: Encoding | None) -> Tile | None:
    """None for a picture that GDAL must read."""
    with Image.open(path, formats=FORMATS) as image:
        check_size(image.height, image.width)
        # Pillow would keep only 8 of each colour channel's 16 bits.
        is_deep = image.format == "PNG" and image.mode[0] != "I" and ";16" in str(image.tile)
        if is_deep or image.height * image.width > MOST_UNPACKED:
            return None
        is_plain = image.mode[0] in "IFL" or (
            image.mode == "RGB" and not image.has_transparency_data
        )
        pixels = np.asarray(image if is_plain else image.convert("RGBA"))
    channels = np.moveaxis(np.atleast_3d(pixels), -1, 0)
    return tile_of(lambda rows, columns: channels[:, rows, columns], channels.shape[1:], encoding)


def tile_of(channels: Channels, shape: tuple[int, int], encoding: Encoding | None) -> Tile:
    """The first rows that show something tell the encoding."""
    count = 2 + PROBED_CELLS // shape[1]
    for first in range(0, shape[0], count):
        probe = channels(slice(first, min(first + count, shape[0])), slice(0, shape[1]))
        if len(probe) < 3 or np.ptp(probe[:3]) > TINT:
            break
    found = encoding or _encoding(probe)

    def read(rows: slice, columns: slice) -> Grid:
        pixels = channels(rows, columns)
        if found is None and _is_coloured(pixels, at_least=0.01 * math.prod(shape)):
            raise _unknown_colours()
        heights = decoded(pixels, found)
        if len(pixels) in (2, 4):
            heights[pixels[-1] == 0] = np.nan
        return heights

    unit = None if found in (None, "grey") else 1
    return Tile(shape, read, 24 if unit else 8 * probe.itemsize, unit, unit_is_stated=bool(unit))


def _is_coloured(pixels: Grid, at_least: float) -> bool:
    return len(pixels) >= 3 and int(np.count_nonzero(np.ptp(pixels[:3], axis=0) > TINT)) > at_least


def _encoding(pixels: Grid) -> Encoding | None:
    if not _is_coloured(pixels, at_least=0.01 * pixels[0].size):
        return None
    # Black stands for no data in both encodings.
    seen = pixels[:3].any(0) & (pixels[3] > 0 if len(pixels) == 4 else True)
    low, high = pixels[0][seen].min(initial=255), pixels[0][seen].max(initial=0)
    if TERRARIUM_REDS[0] <= low and high <= TERRARIUM_REDS[1]:
        red, green = (
            np.concatenate([np.diff(channel, axis=axis).ravel() for axis in (0, 1)])
            for channel in pixels[:2].astype(np.int16)
        )
        wraps = (red * green)[np.abs(red) == 1] < -WRAP
        if low == high or 2 * wraps.sum() > wraps.size:
            return "terrarium"
    # A GSI tile of low land has the colours of a Mapbox tile of the sea bed.
    elif high <= MAPBOX_HIGHEST_RED and (decoded(pixels, "mapbox")[seen] > LOWEST_LAND_M).all():
        return "mapbox"
    raise _unknown_colours()


def _unknown_colours() -> ColourPictureError:
    text = _(
        "this is a colour picture, and it is unknown how its colours stand for heights. Set "
        '`encoding` under [heightmap] in a level to "grey", "terrarium", "mapbox" or "gsi"'
    )
    return ColourPictureError(text)


def decoded(pixels: Grid, encoding: Encoding | None) -> Grid:
    if encoding is None or (encoding == "grey" and len(pixels) < 3):
        return with_voids(pixels[0], has_unit=False)
    if len(pixels) < 3:
        raise ValueError(_("the picture is grey, so that `encoding` does not fit it"))
    red, green, blue = pixels[:3].astype(np.float32)
    whole = red * 65_536 + green * 256 + blue
    match encoding:
        case "grey":
            return np.asarray((red + green + blue) / 3)
        case "gsi":
            signed = np.where(whole < GSI_VOID, whole, whole - 2 * GSI_VOID)
            return np.asarray(np.where(whole == GSI_VOID, np.nan, signed / 100))
        case "terrarium":
            return np.asarray(np.where(whole == 0, np.nan, whole / 256 - 32_768))
        case "mapbox":
            return np.asarray(np.where(whole == 0, np.nan, (whole - 100_000) / 10))


def place_of(name: str, shape: tuple[int, int]) -> Place | None:
    """From the zoom, x and y at the end of a web map tile's path, in shares of the world's map."""
    address = re.search(r"(?<!\d)(\d\d?)[/_-](\d+)[/_-](\d+)(@2x)?\.\w+$", name)
    if not address:
        return None
    zoom, x, y = map(int, address.groups()[:3])
    if zoom > DEEPEST_ZOOM or max(x, y) >= 2**zoom:
        return None
    side = 0.5**zoom
    box = (x * side, -y * side, side / shape[1], side / shape[0])
    return Place(*box, "web map", _on_web_map, locate=_locate)


def _locate(x: float, y: float) -> Location:
    return Location(math.degrees(math.atan(math.sinh(math.pi * (1 + 2 * y)))), x * 360 - 180)


def _on_web_map(x: float, y: float, across: float, down: float) -> Measures:
    latitude = _locate(x, y).latitude
    around_m = math.tau * Ellipsoid().equator_m * math.cos(math.radians(latitude))
    return (around_m * across, around_m * down), latitude

"""Heights stored as pictures: grey, or coloured as Terrarium and Mapbox tiles are."""

import math
import re
from pathlib import Path

import numpy as np
from PIL import Image

from game import optional
from game.storage.heightmaps.measures import EQUATOR_M, check_size, with_voids
from game.world.grids import Grid
from game.world.terrain.elevation import Elevation

# Our own limit is checked before any pixel is read.
Image.MAX_IMAGE_PIXELS = None
# Lossy files leave grey a little tinted.
TINT = 6
# The red values that heights on Earth can have in each encoding.
TERRARIUM_REDS, MAPBOX_REDS = (84, 163), (0, 2)


def read(path: Path) -> Elevation:
    with Image.open(path) as image:
        check_size(image.height, image.width)
        if image.format == "PNG" and image.mode[0] != "I" and ";16" in str(image.tile):
            # Pillow would keep only 8 of each channel's 16 bits.
            optional.require("imagecodecs")
            import imagecodecs

            pixels = np.asarray(imagecodecs.png_decode(path.read_bytes()))
        else:
            pixels = np.asarray(image if image.mode[0] in "IFL" else image.convert("RGBA"))
    data = of_pixels(pixels)
    if data.metres_per_unit:
        _place_tile(data, path)
    return data


def of_pixels(pixels: Grid) -> Elevation:
    channels = np.moveaxis(np.atleast_3d(pixels), -1, 0)
    seen = channels[-1] > 0 if len(channels) in (2, 4) else np.ones(channels[0].shape, bool)
    data = Elevation(with_voids(channels[0], has_unit=False), metres_per_unit=None)
    if len(channels) >= 3 and (np.ptp(channels[:3], axis=0) > TINT).mean() > 0.01:
        red, green, blue = channels[:3]
        low, high = red[seen].min(initial=255), red[seen].max(initial=0)
        if TERRARIUM_REDS[0] <= low and high <= TERRARIUM_REDS[1]:
            data = Elevation((red - np.float32(128)) * 256 + green + blue / np.float32(256))
        elif high <= MAPBOX_REDS[1]:
            data = Elevation(
                (red * np.float32(65_536) + green * np.float32(256) + blue - 100_000) / 10
            )
        else:
            raise ValueError(
                "this is a colour picture, not grey heights or a Terrarium or Mapbox tile"
            )
    data.heights[~seen] = np.nan
    return data


def _place_tile(data: Elevation, path: Path) -> None:
    """A tile's zoom, x and y in its path or its name give its scale."""
    address = re.search(
        r"(?<!\d)(\d\d?)[/_-](\d+)[/_-](\d+)(@2x)?$", path.with_suffix("").as_posix()
    )
    if (
        address
        and int(address[1]) <= 22
        and max(int(address[2]), int(address[3])) < 2 ** int(address[1])
    ):
        tiles = 2 ** int(address[1])
        latitude = math.atan(math.sinh(math.pi * (1 - 2 * (int(address[3]) + 0.5) / tiles)))
        metres = math.tau * EQUATOR_M * math.cos(latitude) / tiles / len(data.heights)
        data.cell_m, data.latitude = (metres, metres), math.degrees(latitude)

"""GeoTIFF, and plain TIFF."""

import logging
import math
import re
from pathlib import Path
from typing import Any

import numpy as np

from game import optional
from game.storage.heightmaps import images
from game.storage.heightmaps.measures import (
    EQUATOR_M,
    FOOT_M,
    check_size,
    degrees_to_metres,
    with_voids,
)
from game.world.terrain.elevation import Elevation

# Numbers from the GeoTIFF standard, GDAL and the EPSG register.
PIXEL_SCALE, TIE_POINT, TRANSFORMATION, GDAL_METADATA, GDAL_NO_DATA = (
    33550,
    33922,
    34264,
    42112,
    42113,
)
GEOGRAPHIC, WEB_MERCATOR = 2, 3857
UNITS_M = {9001: 1.0, 9002: FOOT_M, 9003: 1200 / 3937, 9036: 1000.0}
MOST_BANDS = 4


def read(path: Path) -> Elevation:
    optional.require("tifffile")
    import tifffile

    # What it cannot read it raises. Its remarks on the rest would only puzzle a player.
    logging.getLogger("tifffile").disabled = True
    with tifffile.TiffFile(path) as file:
        page = file.pages.first
        check_size(page.imagelength, page.imagewidth)
        if page.samplesperpixel * page.imagedepth > MOST_BANDS:
            raise ValueError(f"it has {page.samplesperpixel} bands, and heights need one")
        ends = map(sum, zip(page.dataoffsets, page.databytecounts, strict=True))
        if max(ends) > path.stat().st_size:
            raise ValueError("it is cut off")
        try:
            values, keys = page.asarray(), file.geotiff_metadata or {}
        except Exception:
            # tifffile unpacks a few kinds of compression by itself, so this is asked only now.
            if page.compression != tifffile.COMPRESSION.NONE:
                optional.require("imagecodecs")
            raise
        tags = {tag.code: tag.value for tag in page.tags.values() if tag.code >= PIXEL_SCALE}
        if page.axes.startswith("S"):
            values = np.moveaxis(values, 0, -1)
    if values.ndim == 3 and values.dtype == np.uint8:
        data = images.of_pixels(values)
    else:
        has_unit = PIXEL_SCALE in tags or TRANSFORMATION in tags or values.dtype.kind == "i"
        notes = dict(re.findall(r'role="(scale|offset)"[^>]*>([^<]+)', tags.get(GDAL_METADATA, "")))
        no_data = float(tags[GDAL_NO_DATA].replace(",", ".")) if GDAL_NO_DATA in tags else None
        heights = with_voids(np.atleast_3d(values)[..., 0], no_data, has_unit and not notes)
        heights *= float(notes.get("scale", 1))
        heights += float(notes.get("offset", 0))
        data = Elevation(heights, metres_per_unit=1 if has_unit else None)
    _place(data, tags, keys)
    return data


def _place(data: Elevation, tags: dict[int, Any], keys: dict[str, Any]) -> None:
    if TRANSFORMATION in tags:
        (xx, xy, _, _), (yx, yy, _, top) = np.reshape(tags[TRANSFORMATION], (4, 4))[:2].tolist()
        east, south = math.copysign(math.hypot(xx, yx), xx), math.copysign(math.hypot(xy, yy), -yy)
    elif PIXEL_SCALE in tags:
        (east, south), (_, row, _, _, y) = tags[PIXEL_SCALE][:2], tags.get(TIE_POINT, (0,) * 6)[:5]
        top = y + row * south
    else:
        return
    data.east_first, data.south_first = east < 0, south < 0
    middle = top - south * len(data.heights) / 2
    unmarked_degrees = "GTModelTypeGeoKey" not in keys and abs(east) < 0.01 and abs(middle) < 90
    if keys.get("GTModelTypeGeoKey") == GEOGRAPHIC or unmarked_degrees:
        data.latitude, unit = middle, 1.0
        data.cell_m = degrees_to_metres(abs(east), abs(south), middle)
    else:
        named_feet = re.search(r"\bft|f(ee|oo)t", str(keys.get("GTCitationGeoKey")), re.IGNORECASE)
        ground = unit = UNITS_M.get(
            keys.get("ProjLinearUnitsGeoKey", 0), FOOT_M if named_feet else 1
        )
        if keys.get("ProjectedCSTypeGeoKey") == WEB_MERCATOR:
            data.latitude = math.degrees(math.atan(math.sinh(middle / EQUATOR_M)))
            ground *= math.cos(math.radians(data.latitude))
        data.cell_m = (abs(east) * ground, abs(south) * ground)
    if data.metres_per_unit:
        # Maps in feet give their heights in feet too, unless they say otherwise.
        data.metres_per_unit = UNITS_M.get(keys.get("VerticalUnitsGeoKey", 0), min(unit, 1))

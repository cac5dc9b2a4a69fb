"""All that GDAL reads, through rasterio. Import this only once rasterio is known to be there."""

import re
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
from rasterio.enums import ColorInterp, MaskFlags
from rasterio.io import DatasetReader
from rasterio.windows import Window

from game.i18n import N_, _
from game.storage.heightmaps import pictures, projections
from game.storage.heightmaps.sources import DRIVERS, MASK, PICTURES
from game.storage.heightmaps.tile import FOOT_M, Tile, check_size, with_voids
from game.world.grids import Grid
from game.world.terrain.elevation import HeightmapRecipe

SETTINGS = {
    "GDAL_CACHEMAX": 200_000_000,
    "GDAL_NUM_THREADS": "ALL_CPUS",
    "GDAL_ERROR_ON_LIBJPEG_WARNING": True,
    # Its shortcut for whole pictures does not notice that one is cut off.
    "GDAL_PNG_WHOLE_IMAGE_OPTIM": False,
    # Or a GeoTIFF's vertical system, and with it the unit of the heights, is left out.
    "GTIFF_REPORT_COMPD_CS": True,
    "AAIGRID_DATATYPE": "Float32",
}
MOST_BANDS = 4
LARGEST_BLOCK_BYTES = 600_000_000
UNITS_M = {
    r"(us|survey).*f(oo|ee)?t|f(oo|ee)?t.*us": 1200 / 3937,
    r"(international )?f(oo|ee)?t": FOOT_M,
    r"m|met(er|re)s?": 1.0,
    r"dm|decimet(er|re)s?": 0.1,
    r"cm|centimet(er|re)s?": 0.01,
    r"mm|millimet(er|re)s?": 0.001,
    r"km|kilomet(er|re)s?": 1000.0,
}
FEET_DOUBT = N_("The heights are taken to be in feet, as the map is. `metres_per_unit` settles it")


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        with rasterio.Env(**SETTINGS), warnings.catch_warnings():
            warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
            yield
    except rasterio.errors.RasterioError as error:
        cause: BaseException = error
        while cause.__cause__:
            cause = cause.__cause__
        # GDAL names our private copy, which means nothing to a player.
        detail = re.sub(r"'?[^\s']*heights\.\w+'?[:,]? ?", "", str(cause))
        text = _("it is cut off, damaged, or not the kind of file that its name says ({detail})")
        raise ValueError(text.format(detail=detail[:120])) from None


def tile_of(path: Path, recipe: HeightmapRecipe, stack: ExitStack) -> Tile:
    with _plain_errors():
        dataset = _opened(path, DRIVERS[path.suffix], stack)
        _check(dataset, path)
        place = projections.place_of(dataset, recipe)
        in_colour = dataset.count >= 3 and dataset.dtypes[0] == "uint8"
        if in_colour or path.suffix in PICTURES:
            tile = pictures.tile_of(_channels(dataset), dataset.shape, recipe.encoding)
            tile.keys_read.add("encoding")
        else:
            tile = _numbers(dataset, path, stack)
            _set_unit(tile, dataset, recipe, is_map=bool(place))
        if place:
            tile.place, transform = place, dataset.transform
            tile.east_first, tile.south_first = transform.a < 0, transform.e > 0
            tile.doubts += projections.doubts(dataset, recipe)
            tile.keys_read.add("map_unit")
        return tile


def _opened(path: Path, drivers: tuple[str, ...], stack: ExitStack) -> Any:
    # Unlike rasterio.open, this takes a list of drivers.
    dataset = DatasetReader(path, driver=list(drivers))
    stack.callback(dataset.close)
    # GDAL would open that with any driver, wherever it lies, as soon as a mask is asked for.
    if dataset.tags(ns="OVERVIEWS"):
        raise ValueError(_("it points to another file for its overviews, which is not allowed"))
    return dataset


def _check(dataset: Any, path: Path) -> None:
    check_size(*dataset.shape)
    if dataset.count > MOST_BANDS or "complex" in dataset.dtypes[0]:
        text = _("it has {count} bands of {kind}, and heights need one of plain numbers")
        raise ValueError(text.format(count=dataset.count, kind=dataset.dtypes[0]))
    cell_bytes = dataset.count * np.dtype(dataset.dtypes[0]).itemsize
    if np.prod(dataset.block_shapes[0], dtype=float) * cell_bytes > LARGEST_BLOCK_BYTES:
        raise ValueError(_("it is packed in pieces that are too large. Save it as a tiled GeoTIFF"))
    cells = dataset.height * dataset.width
    if dataset.driver in ("EHdr", "ENVI") and path.stat().st_size < cells * cell_bytes:
        raise ValueError(_("it is cut off: it has fewer cells than its .hdr says"))
    if dataset.driver == "GTiff":
        # This finds a download that broke off, without reading all that did arrive.
        dataset.read(1, window=Window(dataset.width - 1, dataset.height - 1, 1, 1))


def _channels(dataset: Any) -> pictures.Channels:
    palette = None
    if dataset.colorinterp[0] == ColorInterp.palette:
        colours = dataset.colormap(1)
        palette = np.array([colours.get(index, (0,) * 4) for index in range(256)], np.uint8).T

    def read(rows: slice, columns: slice) -> Grid:
        with _plain_errors():
            pixels: Grid = dataset.read(window=Window.from_slices(rows, columns))
        return pixels if palette is None else palette[:, pixels[0]]

    return read


def _numbers(dataset: Any, path: Path, stack: ExitStack) -> Tile:
    scale, offset, no_data = dataset.scales[0], dataset.offsets[0], dataset.nodata
    has_mask = MaskFlags.per_dataset in dataset.mask_flag_enums[0]
    mask_file = path.with_name(MASK)
    mask = _opened(mask_file, ("GTiff",), stack) if mask_file.exists() else None
    gaps = _sparse_blocks(dataset) if dataset.driver == "GTiff" and no_data is None else []

    def read(rows: slice, columns: slice) -> Grid:
        window = Window.from_slices(rows, columns)
        with _plain_errors(), np.errstate(over="ignore", invalid="ignore"):
            heights = dataset.read(1, window=window).astype(np.float32, copy=False)
            if no_data is not None:
                heights[heights == np.float32(no_data)] = np.nan
            if mask or has_mask:
                heights[(mask.read if mask else dataset.read_masks)(1, window=window) == 0] = np.nan
            for gap in gaps:
                top, left = gap.row_off - rows.start, gap.col_off - columns.start
                bottom, right = max(top + gap.height, 0), max(left + gap.width, 0)
                heights[max(top, 0) : bottom, max(left, 0) : right] = np.nan
            heights = with_voids(heights, has_unit=bool(tile.metres_per_unit))
            return heights if (scale, offset) == (1, 0) else heights * scale + offset

    tile = Tile(dataset.shape, read, 8 * np.dtype(dataset.dtypes[0]).itemsize, None)
    return tile


def _sparse_blocks(dataset: Any) -> list[Any]:
    """Those that were never written. GDAL gives zeros for them, which would be sea."""
    return [
        window
        for (row, column), window in dataset.block_windows(1)
        if not dataset.get_tag_item(f"BLOCK_OFFSET_{column}_{row}", "TIFF", bidx=1)
    ]


def _set_unit(tile: Tile, dataset: Any, recipe: HeightmapRecipe, is_map: bool) -> None:
    name = (dataset.units[0] or "").strip().lower()
    named = (metres for pattern, metres in UNITS_M.items() if re.fullmatch(pattern, name))
    stated = recipe.metres_per_unit or next(named, None) or projections.height_unit_m(dataset.crs)
    map_unit_m = projections.map_unit_m(dataset.crs, recipe)
    if stated:
        tile.metres_per_unit, tile.unit_is_stated = stated, True
    elif is_map and np.isclose(map_unit_m, FOOT_M, rtol=1e-4):
        tile.metres_per_unit = map_unit_m
        tile.doubts += [] if recipe.relief_m else [FEET_DOUBT]
    elif is_map or dataset.dtypes[0].startswith("int"):
        tile.metres_per_unit = 1

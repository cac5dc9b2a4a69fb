"""Squares of numbers with no header: SRTM tiles, and the raw files of terrain editors."""

import math
import re
from functools import partial
from pathlib import Path

import numpy as np

from game.i18n import _
from game.storage.heightmaps.tile import Tile, check_size, in_degrees, with_voids
from game.world.grids import Grid
from game.world.terrain.elevation import HeightmapRecipe

# The types that a raw file's cells may have, by its ending.
FLOATS, SHORTS = ("<f4", ">f4"), ("<u2", ">u2")
RAW_TYPES = {".raw": (*SHORTS, "u1", *FLOATS), ".r16": (*SHORTS, "u1"), ".r32": FLOATS}
PROBED_ROWS = 64
# Neighbours in noise differ by about 1.1 standard deviations, and on land by far less.
NOISE = 0.8


def _read(path: Path, kind: str, width: int, rows: slice, columns: slice, unit: bool) -> Grid:
    offset = rows.start * width * np.dtype(kind).itemsize
    values = np.fromfile(path, kind, (rows.stop - rows.start) * width, offset=offset)
    return with_voids(values.reshape(-1, width)[:, columns], unit)


def _shape(path: Path, kind: str, columns: int | None) -> tuple[int, int] | None:
    cells, rest = divmod(path.stat().st_size, np.dtype(kind).itemsize)
    width = columns or max(math.isqrt(cells), 1)
    rows = cells // width if columns else width
    return (rows, width) if not rest and rows * width == cells else None


def hgt(path: Path, name: str, recipe: HeightmapRecipe) -> Tile:
    """GDAL's driver takes only a few sizes of tile, and none that was renamed."""
    shape = _shape(path, ">i2", recipe.columns)
    if shape is None:
        raise ValueError(_("it is cut off, or not an SRTM tile: its size is not that of a square"))
    check_size(*shape)
    tile = Tile(shape, partial(_read, path, ">i2", shape[1], unit=True), 16, 1, unit_is_stated=True)
    # Only the name says where a tile lies. It gives the middle of the south-west cell.
    if corner := re.search(r"([NS])(\d\d)_?([EW])(\d{3})", Path(name).name.upper()):
        south: float = int(corner[2]) * (1 if corner[1] == "N" else -1)
        west = int(corner[4]) * (1 if corner[3] == "E" else -1)
    elif recipe.latitude_deg is not None:
        south, west = recipe.latitude_deg - 0.5, 0
    elif recipe.cell_m:
        return tile
    else:
        text = _(
            "its latitude is unknown, and so is its width. Name it as it came, like N46E007.hgt, "
            "or set `latitude_deg` under [heightmap] in a level"
        )
        raise ValueError(text)
    down, across = (1 / (count - 1) for count in shape)
    tile.place = in_degrees(west - across / 2, south + 1 + down / 2, across, down)
    if not corner:
        tile.place = tile.place._replace(locate=None)
    return tile


def raw(path: Path, recipe: HeightmapRecipe) -> Tile:
    """Read as the wrong type the land is noise, so the smoothest reading is the right one."""
    kinds = RAW_TYPES[path.suffix]
    shapes = {kind: shape for kind in kinds if (shape := _shape(path, kind, recipe.columns))}
    if shapes:
        check_size(*min(shapes.values()))
    roughness = {kind: _roughness(path, kind, shape) for kind, shape in shapes.items()}
    kind = min(roughness, key=roughness.__getitem__, default=None)
    # Two squares of 16 bits side by side are as long as one square of 32, and half of one of 8.
    if kind is None or (roughness[kind] > NOISE and kind not in SHORTS):
        text = _(
            "it is cut off, or not a square of heights. If it is oblong, set `columns` under "
            "[heightmap] in a level"
        )
        raise ValueError(text)
    check_size(*shapes[kind])
    read = partial(_read, path, kind, shapes[kind][1], unit=False)
    return Tile(shapes[kind], read, 8 * np.dtype(kind).itemsize, None, south_first=True)


def _roughness(path: Path, kind: str, shape: tuple[int, int]) -> float:
    firsts = range(0, shape[0] - 1, 1 + shape[0] // PROBED_ROWS)
    pairs = [_read(path, kind, shape[1], slice(r, r + 2), slice(None), False) for r in firsts]
    with np.errstate(invalid="ignore"):
        values = np.array(pairs, float)
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    # Whole numbers that are read as floats come out absurdly large or small.
    if np.isnan(values).all() or ((sizes < 1e-20) | (sizes > 1e9)).sum() > 0.05 * sizes.size:
        return math.inf
    steps = max(np.nan_to_num(np.abs(np.diff(values, axis=axis))).mean() for axis in (1, 2))
    return float(steps / max(np.nanstd(values), 1e-30))

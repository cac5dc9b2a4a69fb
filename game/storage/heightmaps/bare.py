"""Squares of numbers with no header: SRTM tiles, and Unity's raw files."""

import math
import re
from pathlib import Path

import numpy as np

from game.storage.heightmaps.measures import check_size, degrees_to_metres, with_voids
from game.world.terrain.elevation import Elevation


def _side(path: Path, cell_bytes: int) -> int | None:
    size = path.stat().st_size
    side = math.isqrt(size // cell_bytes)
    check_size(side, side)
    return side if side * side * cell_bytes == size else None


def read_hgt(path: Path) -> Elevation:
    side = _side(path, 2)
    if side is None:
        raise ValueError("it is cut off, or not an SRTM tile: its size is not that of a square")
    data = Elevation(with_voids(np.fromfile(path, ">i2").reshape(side, side)))
    # Only the name says where a tile lies. It gives the south-west corner.
    if corner := re.search(r"([NS])(\d\d)_?[EW]\d{3}", path.name.upper()):
        data.latitude = int(corner[2]) * (1 if corner[1] == "N" else -1) + 0.5
    data.cell_m = degrees_to_metres(1 / (side - 1), 1 / (side - 1), data.latitude or 0)
    return data


def read_raw(path: Path) -> Elevation:
    if side := _side(path, 2):
        little = np.fromfile(path, "<u2").reshape(side, side)
        # In the wrong byte order the land is noise, so the smoother reading is the right one.
        readings = (little, little.view(">u2"))
        values = min(
            readings, key=lambda r: np.abs(np.diff(r[:: 1 + len(r) // 200].astype(float))).mean()
        )
    elif side := _side(path, 1):
        values = np.fromfile(path, np.uint8).reshape(side, side)
    else:
        raise ValueError("it is cut off, or not a square of 8-bit or 16-bit heights")
    return Elevation(values.astype(np.float32), metres_per_unit=None, south_first=True)

"""ESRI's .asc grids."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from game.storage.heightmaps.measures import FOOT_M, check_size, degrees_to_metres, with_voids
from game.world.grids import Grid
from game.world.terrain.elevation import Elevation

KEYS = {"ncols", "nrows", "cellsize", "dx", "dy", "nodata_value"}
KEYS |= {f"{axis}ll{place}" for axis in "xy" for place in ("corner", "center", "centre")}
Lines = Iterator[tuple[int, list[str]]]


def read(path: Path) -> Elevation:
    with path.open(encoding="utf-8-sig") as file:
        # Some systems write a decimal comma.
        numbered = enumerate((line.replace(",", ".").split() for line in file), 1)
        lines = ((number, words) for number, words in numbered if words)
        header: dict[str, float] = {}
        for number, words in lines:
            if words[0].lower() not in KEYS or len(words) != 2:
                lines = chain([(number, words)], lines)  # type: ignore[assignment]
                break
            header[words[0].lower()] = float(_numbers(words[1:], number, np.float64)[0])
        for key in ("ncols", "nrows", "dx" if "dx" in header else "cellsize"):
            if not 0 < header.get(key, 0) < np.inf:
                raise ValueError(f"the header needs a line `{key}` with a number above 0")
        rows, columns = int(header["nrows"]), int(header["ncols"])
        check_size(rows, columns)
        values = _cells(lines, rows * columns).reshape(rows, columns)
    return _placed(Elevation(with_voids(values, header.get("nodata_value"))), header, path)


def _numbers(words: list[str], line: int, kind: type) -> Grid:
    try:
        with np.errstate(over="ignore"):
            return np.array(words, kind)
    except ValueError as error:
        raise ValueError(f"line {line}: {str(error)[:80]}") from None


def _cells(lines: Lines, count: int) -> Grid:
    values, have = np.empty(count, np.float32), 0
    for number, words in lines:
        if have + len(words) > count:
            raise ValueError(f"line {number}: there are more than the header's {count:,} values")
        values[have : have + len(words)] = _numbers(words, number, np.float32)
        have += len(words)
    if have < count:
        raise ValueError(f"it is cut off after {have:,} of {count:,} values")
    return values


def _placed(data: Elevation, header: dict[str, float], path: Path) -> Elevation:
    east = header.get("dx") or header["cellsize"]
    north = header.get("dy") or east
    x, y = (next((v for key, v in header.items() if key.startswith(f"{a}ll")), 0) for a in "xy")
    beside = (p for p in path.parent.iterdir() if (p.stem, p.suffix.lower()) == (path.stem, ".prj"))
    system = "".join(p.read_text("latin-1") for p in beside).upper()
    if system:
        in_degrees = "GEOG" in system and not re.search("PROJCS|PROJCRS", system)
    else:
        in_degrees = abs(x) <= 360 and abs(y) <= 90 and east < (0.1 if x or y else 0.01)
    if in_degrees:
        data.latitude = y + north * len(data.heights) / 2
        data.cell_m = degrees_to_metres(east, north, data.latitude)
    else:
        data.metres_per_unit = unit = FOOT_M if re.search("FOOT|FEET", system) else 1
        data.cell_m = (east * unit, north * unit)
    return data

"""One file's heights and its place on the map, with the limits and marks that readers share."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from game.i18n import _
from game.world.globe import Location, wrapped
from game.world.grids import Grid
from game.world.terrain.scanning import DEEPEST, HIGHEST

MOST_CELLS = 16_385**2
FOOT_M = 0.3048
# What files put in cells with no data, often without saying so.
MARKS, HUGE = (-999_999, -99_999, -32_768, -32_767, 32_767, 65_535, 99_999), 1e30
# The size of a cell east and north in metres, and the latitude if that is known.
Measures = tuple[tuple[float, float], float | None]


class Ellipsoid(NamedTuple):
    """WGS 84 unless told."""

    equator_m: float = 6_378_137
    flattening: float = 1 / 298.257223563

    @property
    def is_earth(self) -> bool:
        return math.isclose(self.equator_m, Ellipsoid().equator_m, rel_tol=0.01)

    def metres(self, east_deg: float, north_deg: float, latitude: float) -> tuple[float, float]:
        if not abs(latitude) < 90:
            raise ValueError(_("there is no latitude {latitude:g}").format(latitude=latitude))
        eccentricity_squared = self.flattening * (2 - self.flattening)
        bulge = 1 - eccentricity_squared * math.sin(math.radians(latitude)) ** 2
        across = self.equator_m / math.sqrt(bulge) * math.cos(math.radians(latitude))
        along = self.equator_m * (1 - eccentricity_squared) / bulge**1.5
        return math.radians(east_deg) * across, math.radians(north_deg) * along


class Place(NamedTuple):
    """The north-west corner and the size of a cell, in the map's own units."""

    west: float
    north: float
    across: float
    down: float
    # Tiles can be joined only if this is equal.
    system: object
    # From the x and y of a spot, and a cell's `across` and `down`.
    measure: Callable[[float, float, float, float], Measures]
    is_earth: bool = True
    # From the x and y of a spot. None if the map does not say where on its planet it lies.
    locate: Callable[[float, float], Location] | None = None


def in_degrees(west: float, north: float, across: float, down: float) -> Place:
    def measure(x: float, y: float, across: float, down: float) -> Measures:
        return Ellipsoid().metres(across, down, y), y

    def locate(x: float, y: float) -> Location:
        return Location(y, wrapped(x))

    return Place(west, north, across, down, "degrees", measure, locate=locate)


@dataclass
class Tile:
    shape: tuple[int, int]
    # Gives these rows and columns, in the file's order, with NaN for voids.
    read: Callable[[slice, slice], Grid]
    bits: int
    metres_per_unit: float | None
    place: Place | None = None
    unit_is_stated: bool = False
    south_first: bool = False
    east_first: bool = False
    sea_level_m: float | None = None
    may_reshape: bool = False
    doubts: list[str] = field(default_factory=list)
    # Of the keys that only some kinds of file read, those that this one did.
    keys_read: set[str] = field(default_factory=set)


def check_size(rows: int, columns: int) -> None:
    if min(rows, columns) < 2:
        text = _("{columns} by {rows} cells are too few for a heightmap")
    elif rows * columns > MOST_CELLS:
        text = _("{columns} by {rows} cells are past the limit of {most:,}")
    else:
        return
    raise ValueError(text.format(columns=columns, rows=rows, most=MOST_CELLS))


def with_voids(values: Grid, has_unit: bool) -> Grid:
    """A mark is a void only if no ground comes near it: 65535 can also be a summit."""
    with np.errstate(over="ignore", invalid="ignore"):
        heights = values.astype(np.float32, copy=not values.flags.writeable)
    low, high = np.fmin.reduce(heights, None), np.fmax.reduce(heights, None)
    if low <= -9999 or high > HUGE:
        heights[(np.abs(heights) > HUGE) | (heights == -9999)] = np.nan
    if has_unit and (low < DEEPEST or high > HIGHEST):
        for beyond in (heights < DEEPEST, heights > HIGHEST):
            if np.isin(heights[beyond], MARKS).all():
                heights[beyond] = np.nan
    return heights

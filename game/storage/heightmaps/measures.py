"""Limits, units and no-data values that the readers share."""

import math

import numpy as np

from game.world.grids import Grid

MOST_CELLS = 16_385**2
FOOT_M = 0.3048
# The WGS 84 ellipsoid.
EQUATOR_M, ECCENTRICITY_SQUARED = 6_378_137, 0.00669438
# Deeper than any trench, and higher than Everest in feet: only no-data marks lie beyond.
DEEPEST, HIGHEST = -12_000, 30_000


def check_size(rows: int, columns: int) -> None:
    if min(rows, columns) < 2:
        raise ValueError(f"{columns} by {rows} cells are too few for a heightmap")
    if rows * columns > MOST_CELLS:
        raise ValueError(f"{columns} by {rows} cells are past the limit of {MOST_CELLS:,}")


def degrees_to_metres(east: float, north: float, latitude: float) -> tuple[float, float]:
    if abs(latitude) >= 90:
        raise ValueError(f"there is no latitude {latitude:g}")
    bulge = 1 - ECCENTRICITY_SQUARED * math.sin(math.radians(latitude)) ** 2
    across = EQUATOR_M / math.sqrt(bulge) * math.cos(math.radians(latitude))
    along = EQUATOR_M * (1 - ECCENTRICITY_SQUARED) / bulge**1.5
    return math.radians(east) * across, math.radians(north) * along


def with_voids(values: Grid, no_data: float | None = None, has_unit: bool = True) -> Grid:
    with np.errstate(over="ignore"):
        heights = values.astype(np.float32, copy=not values.flags.writeable)
        if no_data is not None:
            heights[heights == np.float32(no_data)] = np.nan
    low, high = (DEEPEST, HIGHEST) if has_unit else (-1e30, 1e30)
    heights[(heights < low) | (heights > high) | (heights == -9999)] = np.nan
    return heights

"""Spots on the Earth, and the way between them and a flat map of the land around one."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.i18n import _
from game.world.grids import Grid

# WGS 84.
EQUATOR_M, ECCENTRICITY_SQUARED = 6_378_137, 0.00669437999014
# A ten-thousandth of a degree is 11 m.
DECIMALS = 4


class Location(NamedTuple):
    """In degrees, north and east."""

    latitude: float
    longitude: float

    def tidied(self) -> Location:
        """Rounded, and west of 180°, so that one spot has one name."""
        longitude = round(wrapped(round(self.longitude, DECIMALS)), DECIMALS)
        # Adding 0.0 turns -0.0 into 0.0.
        return Location(round(self.latitude, DECIMALS) + 0.0, longitude + 0.0)

    def around(self, east_m: Grid | float, north_m: Grid | float) -> tuple[Grid, Grid]:
        """Latitudes and longitudes on a gnomonic map, which holds at the poles and date line."""
        sine, cosine = math.sin(math.radians(self.latitude)), math.cos(math.radians(self.latitude))
        bulge = 1 - ECCENTRICITY_SQUARED * sine**2
        east = east_m * math.sqrt(bulge) / EQUATOR_M
        north = north_m * bulge**1.5 / (EQUATOR_M * (1 - ECCENTRICITY_SQUARED))
        outward, up = cosine - north * sine, sine + north * cosine
        latitudes = np.degrees(np.arctan2(up, np.hypot(outward, east)))
        return latitudes, self.longitude + np.degrees(np.arctan2(east, outward))

    def moved(self, east_m: float, north_m: float) -> Location:
        latitude, longitude = self.around(east_m, north_m)
        return Location(float(latitude), wrapped(float(longitude)))

    def distance_m(self, other: Location) -> float:
        """On a sphere, which is true to within 0.7%."""
        here, there = math.radians(self.latitude), math.radians(other.latitude)
        apart = math.radians(other.longitude - self.longitude)
        across = math.cos(here) * math.cos(there) * math.sin(apart / 2) ** 2
        haversine = math.sin((there - here) / 2) ** 2 + across
        return 2 * EQUATOR_M * math.asin(min(math.sqrt(haversine), 1))


# From a row and a column of a grid, counted from its top left corner, in cells.
Locator = Callable[[float, float], Location]


def shown(location: Location) -> str:
    north, east = location
    latitude = _("{degrees:.3f}° N") if north >= 0 else _("{degrees:.3f}° S")
    longitude = _("{degrees:.3f}° E") if east >= 0 else _("{degrees:.3f}° W")
    return f"{latitude.format(degrees=abs(north))}, {longitude.format(degrees=abs(east))}"


def wrapped(longitude: float) -> float:
    return (longitude + 180) % 360 - 180

"""Where the Earth's dry land lies below the sea. Anywhere else, all below 0 is water."""

from typing import NamedTuple

from game.world.globe import Location


class Basin(NamedTuple):
    south: float
    north: float
    west: float
    east: float
    # A little above its lake, or below its floor. None if the sea is too near for one level.
    water_m: float | None


BASINS = {
    "Sea of Galilee": Basin(32.6, 33.1, 35.3, 35.9, water_m=-205),
    "Dead Sea": Basin(30.4, 32.6, 35.05, 35.9, water_m=-405),
    "Caspian": Basin(36.3, 50, 44.5, 55.2, water_m=-27),
    "Turpan": Basin(42.2, 43.2, 88, 90.6, water_m=-160),
    "Qattara and Siwa": Basin(28.4, 30.6, 24.3, 29.4, water_m=-140),
    "Faiyum": Basin(28.9, 29.8, 30, 31.2, water_m=-42),
    "Chott Melrhir": Basin(33.4, 34.8, 5.6, 8.4, water_m=-45),
    "Danakil": Basin(12.9, 14.6, 39.8, 40.6, water_m=-120),
    "Lake Assal": Basin(11.58, 11.85, 42.2, 42.48, water_m=-150),
    "Death Valley": Basin(35.6, 37, -117.5, -116.3, water_m=-95),
    "Salton Sea": Basin(32.2, 33.9, -116.5, -115.1, water_m=-68),
    "Lake Enriquillo": Basin(18.35, 18.7, -71.95, -71.3, water_m=-40),
    "Laguna del Carbón": Basin(-49.8, -49.3, -68.8, -68.05, water_m=-104),
    "Lake Eyre": Basin(-29.8, -27.3, 136.2, 138.5, water_m=-20),
    "Low Countries": Basin(51.2, 53.5, 3.4, 7.3, water_m=None),
}


def sea_level_m(location: Location) -> float | None:
    for basin in BASINS.values():
        is_within = basin.south <= location.latitude <= basin.north
        if is_within and basin.west <= location.longitude <= basin.east:
            return basin.water_m
    return 0

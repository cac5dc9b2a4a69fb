"""What grows at a real place, from its latitude, its heights and its colour on the map."""

import math
import tomllib
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from game import paths
from game.geometry.mesh import Rgb, rgb
from game.world import grids
from game.world.grids import Grid
from game.world.recipes import GroundRecipe
from game.world.terrain.geography import Geography

Keys = dict[str, Any]

BIOMES = paths.RESOURCES / "places" / "biomes.toml"
# By northern latitude, in a damp climate. Between them the ground turns to stone.
LATITUDES = (0, 20, 28, 35, 42, 47, 52, 60, 66, 71, 80)
TREE_LINES_M = (3700, 3900, 3950, 2800, 2250, 2050, 1500, 900, 550, 0, -900)
SNOW_LINES_M = (4850, 5200, 5300, 3450, 2680, 2620, 2300, 1450, 1100, 750, 250)
STONY_FROM, BROADLEAF_BELOW_TREE_LINE_M = 0.5, 1300
# The southern oceans are cold: rows of a latitude there, and the northern one that it is like.
SOUTH_AS_NORTH = ((0, 28, 44, 55, 70), (0, 28, 56, 67, 80))
# Both lines rise where it is dry, and over high ground that warms the air, but not in the tropics.
DRY_LIFT_M, HIGH_GROUND_M, HIGH_GROUND_LIFT = 900, 900, 0.5
MIDDLE_LATITUDES = ((26, 34, 50, 58), (0, 1, 1, 0))
# Where it is as dry as SCRUB_FROM, woods begin at these altitudes, and higher where it is drier.
DRY_LINES_M, DRIER_LIFT_M = ((0, 25, 36, 45, 55), (1700, 1800, 1400, 700, 0)), 2400
# In dryness, which runs from 0 for rain forest to 1 for bare sand.
DAMP_BELOW, GRASSLAND_FROM, SCRUB_FROM, DESERT_FROM = 0.2, 0.36, 0.6, 0.92
# For an island that the map does not show, by latitude.
ISLAND_DRYNESS = ((22, 28, 38, 45, 58, 64), (0.05, 0.4, 0.4, 0.1, 0.1, 0.4))
TROPICS_DEG, FARMED_DEG, MOORS_DEG, ICE_DEG = 26, (20, 58), 54, 60
# A narrower belt of trees is only scrub.
LEAST_WOODS_M = 450
FARMED_SLOPE, FARMED_SHARE, FARMED_GREEN = 0.1, 0.45, 0.34
# Nothing at all grows where the map is as pale as this.
SAND_SEA_RED = 0.96
LAYERED_LEVEL_SHARE, LAYERED_BELOW_M = 0.1, 3200
# The red of the map's colour over its green, where the rock begins to be red and is wholly so.
RED_ROCK = (1.04, 1.2)
GREY_ROCKS, RED_ROCKS = ("#a8977f", "#5f5244"), ("#bd7450", "#7d4030")


class Lie(NamedTuple):
    """Of the land, in true metres."""

    lowest_m: float
    median_m: float
    highest_m: float
    level_share: float

    @classmethod
    def of(cls, heights: Grid, cell_m: float, geography: Geography) -> Lie:
        is_land = heights > 0
        if not is_land.any():
            return cls(geography.datum_m, geography.datum_m, geography.datum_m, level_share=0)
        low, median, high = map(geography.altitude_m, np.percentile(heights[is_land], (0, 50, 100)))
        level = grids.steepness(heights, cell_m)[is_land] < FARMED_SLOPE
        return cls(float(low), float(median), float(high), float(level.mean()))


class Zones(NamedTuple):
    """What grows there, and up to which heights."""

    biome: str
    dryness: float
    # Altitudes.
    tree_line_m: float
    snow_line_m: float


@cache
def _biomes() -> dict[str, Keys]:
    return tomllib.loads(BIOMES.read_text("utf-8"))


def zones(geography: Geography, lie: Lie, latitude: float) -> Zones:
    like = latitude if latitude >= 0 else float(np.interp(-latitude, *SOUTH_AS_NORTH))
    dryness = _dryness(geography.colour, abs(latitude))
    dry_lift_m = max(dryness - DAMP_BELOW, 0) * DRY_LIFT_M
    lift_m = dry_lift_m + max(lie.lowest_m - HIGH_GROUND_M, 0) * HIGH_GROUND_LIFT
    middling = float(np.interp(like, *MIDDLE_LATITUDES))
    trees_m = float(np.interp(like, LATITUDES, TREE_LINES_M)) + lift_m * middling
    snow_m = float(np.interp(like, LATITUDES, SNOW_LINES_M))
    snow_m += max(lift_m * middling, dry_lift_m * (like < MOORS_DEG) * (1 - geography.snow))
    if abs(latitude) > ICE_DEG and geography.snow > 0.6 and (like > 68 or not geography.colour):
        return Zones("ice", 0, tree_line_m=-1000, snow_line_m=-1000)
    return Zones(_biome(geography, lie, like, dryness, trees_m, snow_m), dryness, trees_m, snow_m)


def _dryness(colour: Rgb | None, latitude: float) -> float:
    """Plants are dark and green, and bare ground is pale and red."""
    if not colour:
        return float(np.interp(latitude, *ISLAND_DRYNESS))
    red, green, blue = colour
    redness = np.interp(red / max(green, 0.01), (0.8, 1.25), (0, 0.6))
    paleness = np.interp(red, (0.27, 0.78, 0.88), (0, 0.53, 0.8))
    # Savanna in its dry season is as red as a desert, but yellower.
    grass = np.interp(blue / max(green, 0.01), (0.45, 0.65), (0.2, 0)) * (latitude < TROPICS_DEG)
    return float(np.clip(redness + paleness - grass, 0, 1))


def _biome(
    geography: Geography, lie: Lie, latitude: float, dryness: float, trees_m: float, snow_m: float
) -> str:
    is_pale = geography.colour is not None and geography.colour[1] > FARMED_GREEN
    is_farmed = lie.level_share > FARMED_SHARE and FARMED_DEG[0] < latitude < FARMED_DEG[1]
    is_glaciated = lie.highest_m > snow_m + 500 and lie.median_m > trees_m - 300
    if latitude > MOORS_DEG and (
        dryness > GRASSLAND_FROM or trees_m < lie.lowest_m + LEAST_WOODS_M
    ):
        return "tundra"
    if is_glaciated and (dryness < DESERT_FROM or geography.snow) and lie.median_m > 3000:
        return "highland"
    if dryness > SCRUB_FROM and not is_glaciated:
        return "desert" if dryness > DESERT_FROM else "scrub"
    if is_farmed and is_pale and lie.median_m < 1500:
        return "farmland"
    if latitude < TROPICS_DEG and dryness < GRASSLAND_FROM:
        return "jungle" if lie.median_m < trees_m - 300 else "highland"
    if dryness > GRASSLAND_FROM and lie.highest_m < trees_m + 600:
        return "grassland"
    return "alpine" if lie.highest_m > trees_m else "forest"


def ground(geography: Geography, lie: Lie, latitude: float) -> Keys:
    """Keys of a level's `[ground]`, with its heights in the world's own metres."""
    biome, dryness, trees_m, snow_m = zones(geography, lie, latitude)
    keys = dict(_biomes()[biome])
    lines = {
        "tree_line_m": trees_m,
        "rock_line_m": trees_m + (snow_m - trees_m) * STONY_FROM,
        "snow_line_m": snow_m,
    }
    if biome in ("farmland", "forest", "alpine"):
        parched = float(np.interp(dryness, (DAMP_BELOW, SCRUB_FROM), (0, 1)))
        for key in ("grass", "dry_grass", "leaves"):
            damp = keys.get(key, getattr(GroundRecipe(), key))
            keys[key] = _written(_blend(damp, _biomes()["grassland"][key], parched))
    is_mild_forest = biome == "forest" and lie.median_m < trees_m - BROADLEAF_BELOW_TREE_LINE_M
    if biome in ("scrub", "desert") and geography.colour:
        keys |= _arid(geography.colour, lie, is_bare=biome == "desert")
        woods_m = np.interp(abs(latitude), *DRY_LINES_M) + (dryness - SCRUB_FROM) * DRIER_LIFT_M
        lines["dry_line_m"] = math.inf
        if woods_m < min(lie.highest_m, trees_m) - 100 and dryness < 1:
            lines["dry_line_m"] = float(woods_m)
            keys |= {"trees": "pine", "forest": 0.8}
    elif is_mild_forest or (biome == "jungle" and lie.lowest_m > HIGH_GROUND_M):
        keys["trees"] = "oak"
    keys |= {key: min(max(geography.y_of(line_m), 1.0), 8999.0) for key, line_m in lines.items()}
    return keys


def _arid(colour: Rgb, lie: Lie, is_bare: bool) -> Keys:
    """Where little grows, the map shows the colour of the soil and the rock themselves."""
    redness = float(np.interp(colour[0] / max(colour[1], 0.01), RED_ROCK, (0, 1)))
    soil = np.multiply(colour, np.clip(colour[0], 0.66, 0.82) / max(colour[0], 0.01))
    # Beside the sea the map is tinged with it.
    soil[1:] = np.minimum(soil[1:], soil[0] * np.array([0.87, 0.68]))
    # Level beds of rock make plains and tablelands. Folded ones make peaks.
    is_layered = lie.level_share > LAYERED_LEVEL_SHARE and lie.highest_m < LAYERED_BELOW_M
    keys: Keys = {"dry_grass": _written(soil), "strata": 0.35 + 0.6 * redness * is_layered}
    for key, grey, red in zip(("rock", "dark_rock"), GREY_ROCKS, RED_ROCKS, strict=True):
        keys[key] = _written(_blend(grey, red, redness))
    if is_bare:
        keys["grass"] = _written(soil * (0.9, 0.87, 0.82))
    if colour[0] > SAND_SEA_RED:
        keys["forest"] = 0.0
    return keys


def _blend(first: str, second: str, share: float) -> Grid:
    return np.asarray(np.array(rgb(first)) * (1 - share) + np.array(rgb(second)) * share)


def _written(colour: Grid) -> str:
    return "#" + bytes(np.rint(colour * 255).astype(np.uint8)).hex()

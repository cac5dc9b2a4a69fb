"""Where to begin a flight over any land: low, safe, and facing something worth seeing."""

import math

import numpy as np
from pyglm import glm

from game.geometry.transforms import direction
from game.world.grids import Grid
from game.world.terrain.ground import Terrain

PLACES_ACROSS, HEADINGS = 24, 12
AHEAD_M = np.geomspace(150, 6500, 20)
CLEAR_RUN_M = 1700
# A plane may fly level for the first time, and must then climb at no more than this slope.
LEVEL_S, CLIMB_S, CLIMB = 3, 5, 0.3
MARGIN_M = 10


def best_start(
    terrain: Terrain, sun_heading: float, only_heading: float | None = None
) -> tuple[glm.dvec3, float]:
    """A place on top of the highest ground of the first stretch, and the heading from it."""
    across = np.arange(PLACES_ACROSS) / PLACES_ACROSS
    headings = (
        np.arange(HEADINGS) * (math.tau / HEADINGS) if only_heading is None else [only_heading]
    )
    x, z, heading = (axis.reshape(-1, 1) for axis in np.meshgrid(across, across, headings))
    x, z = terrain.within_region(x, z)
    left, ahead, right = (
        terrain.ceiling(x + np.sin(heading + off) * AHEAD_M, z - np.cos(heading + off) * AHEAD_M)
        for off in (-0.45, 0, 0.45)
    )
    near = AHEAD_M < CLEAR_RUN_M
    floor = ahead[:, near].max(1)
    skyline = sum(
        np.minimum(((ground - floor[:, None]) / AHEAD_M)[:, ~near].max(1), 0.2)
        for ground in (left, ahead, right)
    )
    shore = np.minimum((ahead[:, near] <= 0).mean(1), 0.35)
    banks = np.minimum(np.maximum(left, right)[:, near].max(1) - floor, 150) / 150
    # Light from the side shows the shape of the land.
    from_sun = heading[:, 0] - sun_heading
    side_lit = np.abs(np.sin(from_sun)) - 0.4 * np.cos(from_sun)
    score = skyline * 3 + shore + banks * 0.4 + side_lit * 0.5 - floor / max(terrain.top_m, 1) * 2
    # Far above the ground, a flight would begin with a dive.
    score -= np.maximum(floor - ahead[:, near].mean(1) - 60, 0) / 200
    west, _north, east, _south = terrain.region_m
    if east - west < terrain.span_m:
        far_x, far_z = x + np.sin(heading) * AHEAD_M, z - np.cos(heading) * AHEAD_M
        score += 3 * is_real(terrain, far_x, far_z).mean(1)
    best = score.argmax()
    return glm.dvec3(x[best, 0], floor[best], z[best, 0]), float(heading[best, 0])


def is_real(terrain: Terrain, x: Grid, z: Grid) -> Grid:
    """Beyond a heightmap's edge the land is only made up."""
    west, north, east, south = terrain.region_m
    return np.asarray((west < x) & (x < east) & (north < z) & (z < south))


def lift_m(terrain: Terrain, place: glm.dvec3, heading: float, speed_mps: float) -> float:
    """How much higher a flight must begin, if there is ground in its way."""
    level_m, way, lowest = speed_mps * LEVEL_S, direction(heading), -math.inf
    for along_m in np.arange(0, speed_mps * (LEVEL_S + CLIMB_S), terrain.cell_m / 2).tolist():
        spot = place + way * along_m
        lowest = max(lowest, terrain.surface(spot.x, spot.z) - max(along_m - level_m, 0) * CLIMB)
    return lowest + MARGIN_M - place.y if lowest >= place.y else 0

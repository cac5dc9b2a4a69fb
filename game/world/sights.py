"""Finds the main peak or gorge of real land, and the best place to see it from."""

import math
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.world.grids import Grid
from game.world.terrain.ground import Terrain
from game.world.viewpoint import CLEAR_RUN_M, is_real

# Of many eyes: their x, y, z and heading, and the merit of each one's view.
Views = tuple[Grid, ...]

SAMPLES_ACROSS, HEADINGS = 129, np.arange(36) * (math.tau / 36)
# Land with less relief has nothing to look at, and the flight begins before its middle.
LEAST_RELIEF_M, BEFORE_MIDDLE_M = 120, 1500
# The middle is what the player chose. A sight at the edge loses this share of the land's relief.
OFF_MIDDLE = 0.9
PEAKS, PEAKS_APART_M, LESSER_PEAK_COST = 6, 2500, 5
# A gorge is this deep, and at least this share of the land's relief, under walls within this reach.
LEAST_DEPTH_M, GORGE_SHARE, WALLS_M = 150, 0.5, np.array([500, 1000, 2000, 3500, 5000])
# It is cut into a plateau: this share of the land is as level as this, and this far up its walls.
PLATEAU_SHARE, PLATEAU_SLOPE, RIM_SHARE = 0.06, 0.1, 0.75
RUN_HALF_WIDTH_M = 110
# A peak is seen from this many times its height away, and this far up from the eye.
PEAK_DISTANCES, PEAK_RISE = np.array([2, 2.5, 3, 3.7, 4.5]), 0.2
NEAREST_M, FARTHEST_M = 3600, 13_000
# The eye is this share of the way up a gorge's walls, and looks this far along it.
GORGE_EYE, GORGE_VIEW_M = 0.5, np.linspace(300, 7000, 24)
OPEN_GORGE_M, FLOOR_SHARE = 3500, 0.1


class Samples(NamedTuple):
    x: Grid
    z: Grid
    heights: Grid
    # 0 in the middle, and 1 at the middle of each edge.
    off: Grid


def best_start(terrain: Terrain, sun_heading: float) -> tuple[glm.dvec3, float]:
    """A place with a clear run ahead, and the heading from it."""
    shares = np.linspace(0, 1, SAMPLES_ACROSS)
    east, south = np.meshgrid(shares, shares)
    x, z = terrain.within_region(east, south)
    land = Samples(x, z, terrain.ceiling(x, z), np.hypot(east - 0.5, south - 0.5) * 2)
    if np.ptp(land.heights) < LEAST_RELIEF_M:
        views = _toward_middle(terrain, land)
    else:
        views = _along_gorge(terrain, land) or _toward_peaks(terrain, land)
    x, y, z, heading, score = views
    # Light from the side and a little behind shows both shape and colour.
    from_sun = heading - sun_heading
    score = score + np.abs(np.sin(from_sun)) * 0.45 - np.cos(from_sun) * 0.25
    best = (score - 3 * ~is_real(terrain, x, z)).argmax()
    return glm.dvec3(x[best], y[best], z[best]), float(heading[best])


def _ahead(x: Grid, z: Grid, heading: Grid, away_m: Grid) -> tuple[Grid, Grid]:
    """A row of places for each eye."""
    east, north = np.sin(heading)[:, None], np.cos(heading)[:, None]
    return x[:, None] + east * away_m, z[:, None] - north * away_m


def _run_floor(terrain: Terrain, x: Grid, z: Grid, heading: Grid) -> Grid:
    """The highest ground under the first stretch."""
    along_x, along_z = _ahead(x, z, heading, np.arange(-100, CLEAR_RUN_M, 2 * terrain.cell_m))
    right_x, right_z = np.cos(heading)[:, None], np.sin(heading)[:, None]
    sides_m = (-RUN_HALF_WIDTH_M, 0, RUN_HALF_WIDTH_M)
    tops = [terrain.ceiling(along_x + right_x * m, along_z + right_z * m).max(1) for m in sides_m]
    return np.asarray(np.max(tops, 0))


def _toward_middle(terrain: Terrain, land: Samples) -> Views:
    x = land.x.mean() - np.sin(HEADINGS) * BEFORE_MIDDLE_M
    z = land.z.mean() + np.cos(HEADINGS) * BEFORE_MIDDLE_M
    return x, _run_floor(terrain, x, z, HEADINGS), z, HEADINGS, np.zeros(len(x))


def _toward_peaks(terrain: Terrain, land: Samples) -> Views:
    """Of summits that are nearly as high as each other, the finest one counts."""
    merit, rows = land.heights / np.ptp(land.heights) - land.off**1.5 * OFF_MIDDLE, []
    best = merit.max()
    for _peak in range(PEAKS):
        peak_x, peak_z, top_m, own = (each.flat[merit.argmax()] for each in (*land[:3], merit))
        *eyes, score = _toward_peak(terrain, land, peak_x, top_m, peak_z)
        rows.append([*eyes, score - (best - own) * LESSER_PEAK_COST])
        merit = merit - (np.hypot(land.x - peak_x, land.z - peak_z) < PEAKS_APART_M) * 9
    return tuple(np.hstack(rows))


def _toward_peak(
    terrain: Terrain, land: Samples, peak_x: float, top_m: float, peak_z: float
) -> Views:
    around = np.hypot(land.x - peak_x, land.z - peak_z) < FARTHEST_M
    tall_m = max(top_m - np.percentile(land.heights[around], 10), LEAST_RELIEF_M)
    distances_m = np.clip(
        PEAK_DISTANCES * tall_m, NEAREST_M * PEAK_DISTANCES / PEAK_DISTANCES[0], FARTHEST_M
    )
    heading, away_m = (each.ravel() for each in np.meshgrid(HEADINGS, distances_m))
    x, z = peak_x - np.sin(heading) * away_m, peak_z + np.cos(heading) * away_m
    floor = _run_floor(terrain, x, z, heading)
    y = np.maximum(floor, top_m - np.minimum(away_m * PEAK_RISE * 1.3, tall_m * 0.8))
    shares = np.linspace(0.05, 1, 40)
    spans_m = away_m[:, None] * shares
    rises = [
        (terrain.ceiling(*_ahead(x, z, heading + off, spans_m)) - y[:, None]) / spans_m
        for off in (0, -0.12, 0.12, -0.45, 0.45)
    ]
    summit = (top_m - y) / away_m
    # How much of the face shows above what is nearer, and how far it tops its neighbours.
    face = summit - np.mean([each[:, shares < 0.6].max(1) for each in rises[:3]], 0)
    alone = summit - np.maximum(rises[3].max(1), rises[4].max(1))
    is_hidden = rises[0][:, shares < 0.85].max(1) > summit
    usual = min(PEAK_RISE, np.ptp(land.heights) / NEAREST_M)
    score = np.minimum(face / usual, 1.8) + np.minimum(summit / usual, 1.2) * 2
    score += np.clip(alone / usual, -1, 0.6) * 1.2 - is_hidden * 2
    score += ((top_m - y) * 2 - (y - terrain.ceiling(x, z)) * 1.5) / tall_m
    return x, y, z, heading, score


def _along_gorge(terrain: Terrain, land: Samples) -> Views | None:
    """None if the land is no plateau that is cut by one."""
    near = land.off < 0.9
    x, z, floor, off = (each[::2, ::2][near[::2, ::2]] for each in land)
    walls = np.array([
        terrain.ceiling(*_ahead(x, z, np.full(len(x), n * math.tau / 12), WALLS_M)).max(1)
        for n in range(12)
    ])  # fmt: skip
    depth_m = np.minimum(walls[:6], walls[6:]).max(0) - floor
    slope = np.hypot(*np.gradient(land.heights, land.z[:, 0], land.x[0]))
    rim_m = (floor + depth_m * RIM_SHARE)[depth_m.argmax()]
    is_plateau = (land.heights > rim_m) & (slope < PLATEAU_SLOPE)
    is_deep = depth_m.max() > max(LEAST_DEPTH_M, np.ptp(land.heights) * GORGE_SHARE)
    if not (is_deep and is_plateau.mean() > PLATEAU_SHARE):
        return None
    merit = depth_m / depth_m.max() - off**2 * OFF_MIDDLE / 2
    chosen = merit.argsort()[-120:].repeat(len(HEADINGS))
    heading = np.resize(HEADINGS, len(chosen))
    x, z, floor, depth_m = (each[chosen] for each in (x, z, floor, depth_m))
    y = np.maximum(floor + depth_m * GORGE_EYE, _run_floor(terrain, x, z, heading))
    seen = _ahead(x, z, heading, GORGE_VIEW_M)
    below = np.clip((y[:, None] - terrain.ceiling(*seen)) / depth_m[:, None], -0.3, 1)
    below = np.minimum.accumulate(below, 1)[:, GORGE_VIEW_M < OPEN_GORGE_M]
    view = below.mean(1) + is_real(terrain, *seen).mean(1) / 2
    # Its floor should run on ahead, and walls should fill the distance.
    near_m = GORGE_VIEW_M[GORGE_VIEW_M < OPEN_GORGE_M]
    fan = [
        terrain.ceiling(*_ahead(x, z, heading + off, near_m)) for off in np.linspace(-0.2, 0.2, 7)
    ]
    view += (np.min(fan, 0) < floor.min() + depth_m.max() * FLOOR_SHARE).mean(1)
    for aside in (-0.5, -0.2, 0.2, 0.5):
        tops = terrain.ceiling(*_ahead(x, z, heading + aside, GORGE_VIEW_M))
        view += np.clip(((tops - y[:, None]) / GORGE_VIEW_M).max(1), 0, PEAK_RISE) * 0.7
    return x, y, z, heading, merit[chosen] * 3 + view * 6 - (y - floor) / depth_m * 2

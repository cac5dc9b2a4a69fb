"""Finds a line through any land: many short arcs are tried, and the best few are extended.

Places and costs are whole numbers, so that every computer finds the same line.
"""

from typing import Literal

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.world.grids import Grid
from game.world.terrain.ground import Terrain

CourseStyle = Literal["valley", "ridge", "dive"]
STRIDE_M = 100
HEADINGS = 96
STARTS, BEAM = 3000, 500
ANGLES = np.arange(HEADINGS) * (2 * np.pi / HEADINGS)
EAST, SOUTH = (np.rint(v * STRIDE_M).astype(np.int64) for v in (np.sin(ANGLES), -np.cos(ANGLES)))
# A line that turns farther than this from its first heading could cross itself.
WIDEST_SWING = HEADINGS * 3 // 8
LEAD_IN = 4
# Shares of the region: how far from `around` a line may start and go, and the edge that it avoids.
STARTS_WITHIN, ROAMS_WITHIN, EDGE = 0.18, 0.3, 0.04
# For each stride that is the whole region's width out of bounds.
STRAYING_COST = 6000
USUAL_RELIEF_M, EASY_RISE_M, STEEP_COST = 1800, 15, 5
CLIMB_SLOPE, DIVE_SLOPE = 0.2, 0.55


def _ground(terrain: Terrain, x: Grid, z: Grid) -> Grid:
    return terrain.ceiling(x, z).astype(np.int64)


def _scenery_cost(terrain: Terrain, x: Grid, z: Grid, way: Grid, style: CourseStyle) -> Grid:
    here = _ground(terrain, x, z)
    left, right = (
        _ground(terrain, x + SOUTH[way] * side * 2, z - EAST[way] * side * 2) - here
        for side in (1, -1)
    )
    if style == "ridge":
        return np.asarray(np.clip(left, -90, 200) + np.clip(right, -90, 200) - here // 2)
    walls = np.clip(left, 0, 70) + np.clip(right, 0, 70)
    return np.asarray(here // (1 if style == "dive" else 4) - walls)


def _straying_cost(terrain: Terrain, x: Grid, z: Grid, around: tuple[float, float]) -> Grid:
    corner, size = terrain.region_m[:2, None], np.diff(terrain.region_m.reshape(2, 2), axis=0).T
    shares = (np.stack([x, z]) - corner) / size
    astray = np.abs(shares - np.reshape(around, (2, 1))) - ROAMS_WITHIN
    outside = np.abs(shares - 0.5) - (0.5 - EDGE)
    return np.asarray(np.maximum(astray, outside).max(0).clip(0) * STRAYING_COST, np.int64)


def _steepness_cost(terrain: Terrain, x: Grid, z: Grid, rise: Grid) -> Grid:
    """Among great mountains, low ground would lure a line down slopes too steep to follow."""
    excess = max(1 - USUAL_RELIEF_M / max(terrain.top_m, 1), 0)
    too_steep = np.maximum(np.abs(rise) - EASY_RISE_M, 0)
    return np.asarray((too_steep**2 * STEEP_COST - _ground(terrain, x, z) / 4) * excess, np.int64)


def find_line(
    terrain: Terrain,
    length_m: float,
    style: CourseStyle,
    twist: int,
    seed: int,
    start: tuple[float, float, float] | None = None,
    around: tuple[float, float] | None = None,
) -> Grid:
    """Rows of x and z, STRIDE_M apart. `twist` is the most headings turned in one stride.

    With a `start` of x, z and a heading, the line begins there. `around` is the place to stay
    near, in shares of the terrain's region.
    """
    samples = np.random.default_rng(seed).random((3, STARTS))
    if around:
        samples[:2] = np.reshape(around, (2, 1)) + (samples[:2] * 2 - 1) * STARTS_WITHIN
    x, z = np.array(terrain.within_region(samples[0], samples[1]), np.int64)
    first = (samples[2] * HEADINGS).astype(np.int64)
    if start:
        x, z, first = np.rint([[start[0]], [start[1]], [start[2] / ANGLES[1]]]).astype(np.int64)
    cost, swing, turn = np.zeros((3, len(x)), np.int64)
    if style == "dive":
        cost = -_ground(terrain, x, z) * 200
    history = [(np.arange(len(x)), x, z)]
    for stride in range(round(length_m / STRIDE_M)):
        changes = np.array([-1, 0, 1] if stride >= LEAD_IN else [0])
        parent = np.arange(len(x)).repeat(len(changes))
        turn = np.clip(turn[parent] + np.tile(changes, len(x)), -twist, twist)
        swing, first = swing[parent] + turn, first[parent]
        way, before = (first + swing) % HEADINGS, _ground(terrain, x, z)[parent]
        x, z = x[parent] + EAST[way], z[parent] + SOUTH[way]
        between = _ground(terrain, x - EAST[way] // 2, z - SOUTH[way] // 2)
        rise = np.maximum(_ground(terrain, x, z), between) - before
        steep = np.maximum(rise if style == "dive" else np.abs(rise), 8) - 8
        cost = cost[parent] + _scenery_cost(terrain, x, z, way, style) + steep * steep // 3
        cost += (np.abs(swing) > WIDEST_SWING) * 5000 - np.minimum(np.abs(turn), 2) * 6
        if around:
            cost += _straying_cost(terrain, x, z, around) + _steepness_cost(terrain, x, z, rise)
        # One line for each place and heading, or all would crowd into the same valley.
        order = np.argsort(cost, kind="stable")
        place = ((x // 70) * 100_000 + z // 70) * HEADINGS + way // 3
        unique = np.sort(np.unique(place[order], return_index=True)[1])
        kept = order[unique[: max(BEAM, STARTS - stride * 120)]]
        x, z, cost, swing, turn, first = (row[kept] for row in (x, z, cost, swing, turn, first))
        history.append((parent[kept], x, z))
    line, index = [], 0
    for parents, x, z in reversed(history):
        line.append((x[index], z[index]))
        index = parents[index]
    return np.array(line[::-1], float)


def flyable_heights(floor: Grid, gap_m: float, style: CourseStyle) -> Grid:
    """The lowest smooth profile above `floor` that is never too steep to fly."""
    # Ground farther off than this many gaps cannot be high enough to count.
    reach = min(int(np.ptp(floor) / (CLIMB_SLOPE * gap_m)) + 2, len(floor))
    ahead = np.arange(-reach, reach + 1) * float(gap_m)
    down = DIVE_SLOPE if style == "dive" else CLIMB_SLOPE
    heights = floor
    for _ in range(2):
        around = sliding_window_view(np.pad(heights, reach, constant_values=-np.inf), len(ahead))
        heights = (around - np.maximum(ahead * CLIMB_SLOPE, -ahead * down)).max(1)
        for _ in range(round(600 / gap_m)):
            padded = np.pad(heights, 1, "edge")
            heights = np.maximum((padded[:-2] + padded[2:] + heights) / 3, floor)
    return np.asarray(heights)

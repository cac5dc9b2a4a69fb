"""One world's stretch of the endless course: a slalom that tightens with the distance flown.

It is woven around the world's planned route, which the landmarks keep clear of. That route does
not depend on how far the run has come, so any world can be the first of a run.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.geometry.mesh import unit
from game.world.course import gateways, planner
from game.world.course.recipe import CourseRecipe
from game.world.course.route import GAP_M, RUN_UP_M, Route
from game.world.flight.rings import Ring
from game.world.grids import Grid
from game.world.landmarks.landmark import Landmark
from game.world.terrain.ground import Terrain
from game.world.terrain.trees import TALLEST_M, Forest

# After this distance the course is half way from its first figures to the tightest ones.
HALF_TIGHT_M = 9000
TIGHTEST_RADIUS_M, LOWEST_M = 3, 6
FIRST_SPACING_M, TIGHTEST_SPACING_M = 460, 280
# How far the gates stand to the left and right of the route, in turn.
FIRST_WEAVE_M, WIDEST_WEAVE_M = 8, 52
ABOVE_TREES_M = TALLEST_M + 3
# A swing that would lift the course more than this above the route is given up.
MOST_LIFT_M = 20
PORTAL_RADIUS_M = 46
# In the route's points: over how many a swing fades, how many lead straight into the portal, and
# how many lie beyond it.
FADE, RUN_IN, RUN_OUT = 5, 12, 6
RUN_UP = RUN_UP_M // GAP_M


class Gauntlet(NamedTuple):
    route: Route
    rings: list[Ring]
    portal: Ring
    # From the start of the run to each ring, and last to the portal.
    distances_m: list[float]
    # One around each ring.
    gateways: list[Landmark]


def lay(
    planned: Route, terrain: Terrain, forest: Forest, recipe: CourseRecipe, flown_m: float
) -> Gauntlet:
    """`flown_m` is the length of the course in the worlds before this one."""
    distances_m = flown_m + np.arange(len(planned.points)) * GAP_M
    tightness = distances_m / (distances_m + HALF_TIGHT_M)

    def tightened(first: float, tightest: float) -> Grid:
        return np.asarray(first + (tightest - first) * tightness)

    portal = len(distances_m) - 1 - RUN_OUT
    # It counts the gates: there is one wherever it passes a whole number.
    phase = np.cumsum(GAP_M / tightened(FIRST_SPACING_M, TIGHTEST_SPACING_M))
    phase -= phase[RUN_UP]
    gates = np.flatnonzero(np.diff(np.floor(phase))) + 1
    gates = gates[(gates >= RUN_UP) & (gates <= portal - RUN_IN)]
    weave_m = tightened(FIRST_WEAVE_M, WIDEST_WEAVE_M) * np.cos(np.pi * phase)
    heights_m = tightened(recipe.height_m, LOWEST_M)
    heights_m[portal - FADE :] = PORTAL_RADIUS_M
    route = Route(_woven(planned.points, terrain, forest, weave_m, heights_m), gates)
    radii_m = tightened(recipe.ring_radius_m, TIGHTEST_RADIUS_M).tolist()
    rings = [Ring(route.places[at], route.ways[at], radii_m[at]) for at in gates]
    return Gauntlet(
        route,
        rings,
        Ring(route.places[portal], route.ways[portal], PORTAL_RADIUS_M),
        distances_m[[*gates, portal]].tolist(),
        [gateways.around(ring, terrain) for ring in rings],
    )


def _woven(points: Grid, terrain: Terrain, forest: Forest, weave_m: Grid, heights_m: Grid) -> Grid:
    def floor_of(line: Grid) -> Grid:
        x, _y, z = line.T
        trees_m = ABOVE_TREES_M * forest.is_wooded(x, z)
        return np.asarray(terrain.ceiling(x, z) + np.maximum(heights_m, trees_m))

    swing = unit(np.cross(np.gradient(points, axis=0), (0, 1, 0))) * weave_m[:, None]
    planned_m = points[:, 1]
    # Where the route goes under or close by a landmark, only the route itself is known to be free.
    is_fixed = terrain.ceiling(points[:, 0], points[:, 2]) + ABOVE_TREES_M > planned_m
    is_fixed[: RUN_UP - 2 * FADE] = True
    is_straight = is_fixed | (floor_of(points + swing) > planned_m + MOST_LIFT_M)
    is_straight[-RUN_OUT - FADE :] = True
    shares = _windows(_windows(~is_straight).min(1)).mean(1)
    line = points + swing * shares[:, None]
    floor = np.where(is_fixed, planned_m, floor_of(line))
    line[:, 1] = planner.flyable_heights(floor, GAP_M, "valley")
    return np.asarray(line)


def _windows(values: Grid) -> Grid:
    """For each value, a row of those within FADE of it."""
    return sliding_window_view(np.pad(values, FADE, "edge"), 2 * FADE + 1)

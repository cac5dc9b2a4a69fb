"""Questions about many places at once, for choosing sites.

Sines are rounded, and the rest is plain arithmetic, so all computers choose alike.
"""

from typing import NamedTuple

import numpy as np

from game.world import grids
from game.world.grids import Grid
from game.world.landmarks.landmark import Disc, Site, Survey, taken_by
from game.world.terrain.ground import Terrain

# Of the route's points, one in this many is enough to keep clear of it.
ROUTE_STRIDE = 3
COARSE_CELLS = 6
SINE_STEPS = 1e6


class Axes(NamedTuple):
    """The axes of one site, or of a column of sites."""

    x: Grid
    z: Grid
    heading: Grid

    @classmethod
    def of(cls, site: Site) -> Axes:
        return cls(np.array(site.x), np.array(site.z), np.array(site.heading))

    def to_world(self, right_m: Grid | float, back_m: Grid | float) -> tuple[Grid, Grid]:
        sine, cosine = sine_and_cosine(self.heading)
        return self.x + cosine * right_m - sine * back_m, self.z + sine * right_m + cosine * back_m

    def taken(self, rows: Grid) -> Axes:
        return Axes(self.x[rows], self.z[rows], self.heading[rows])

    def site(self, row: int, *numbers: float) -> Site:
        return Site(self.x.item(row), self.z.item(row), self.heading.item(row), numbers)


def sine_and_cosine(angles: Grid | float) -> tuple[Grid, Grid]:
    sine, cosine = np.rint(np.sin(angles) * SINE_STEPS), np.rint(np.cos(angles) * SINE_STEPS)
    return np.asarray(sine / SINE_STEPS), np.asarray(cosine / SINE_STEPS)


def length(east: Grid, south: Grid) -> Grid:
    return np.asarray(np.sqrt(east * east + south * south))


def bed(terrain: Terrain, x: Grid, z: Grid) -> Grid:
    """The height of the solid ground, also under water."""
    return grids.sampled(terrain.heights, x / terrain.cell_m, z / terrain.cell_m)


def surface(terrain: Terrain, x: Grid, z: Grid) -> Grid:
    return np.asarray(np.maximum(bed(terrain, x, z), 0))


def coarse_surface(terrain: Terrain, x: Grid, z: Grid) -> Grid:
    """About where the ground is drawn from a kilometre or two away."""
    reach_m = COARSE_CELLS * terrain.cell_m
    east, south = np.array([[(-1,), (1,), (0,), (0,)], [(0,), (0,), (-1,), (1,)]]) * reach_m
    return np.asarray(surface(terrain, x + east, z + south).mean(0))


def is_real(terrain: Terrain, x: Grid, z: Grid) -> Grid:
    """Beyond a heightmap's edge the land is only made up."""
    west, north, east, south = terrain.region_m
    if east - west >= terrain.span_m:
        return np.ones(x.shape, bool)
    return np.asarray((west <= x) & (x <= east) & (north <= z) & (z <= south))


def anywhere(survey: Survey, count: int) -> Axes:
    east, south, turn = survey.rng.random((3, count, 1))
    x, z = survey.terrain.within_region(east, south)
    return Axes(np.round(x), np.round(z), np.round(turn * 2 * np.pi, 3))


def around(survey: Survey, centres: Axes, each: int, reach_m: float, turn: float = np.pi) -> Axes:
    """Sites that are scattered about each of these, which are among them."""
    shifts = survey.rng.uniform(-1, 1, (3, centres.x.size, each))
    shifts[:, :, 0] = 0
    x, z, heading = (
        np.round(np.reshape(middle, (-1, 1)) + shift * most, digits).reshape(-1, 1)
        for middle, shift, most, digits in zip(
            centres, shifts, (reach_m, reach_m, turn), (0, 0, 3), strict=True
        )
    )
    return Axes(x, z, heading)


def cheapest(cost: Grid, count: int) -> Grid:
    """The rows with the lowest costs, but none that is infinite."""
    rows = np.argsort(np.round(cost, 3), kind="stable")[:count]
    return np.asarray(rows[np.isfinite(cost[rows])])


def gap_to(discs: Grid, x: Grid, z: Grid, span_m: float) -> Grid:
    """From each place to the edge of the nearest disc, in a world that repeats."""
    if not len(discs):
        return np.full(x.shape, np.inf)
    east, south = (
        np.asarray(places, np.float32)[..., None] - discs[:, axis].astype(np.float32)
        for axis, places in enumerate((x, z))
    )
    span = np.float32(span_m)
    east -= np.rint(east / span) * span
    south -= np.rint(south / span) * span
    return np.asarray((length(east, south) - discs[:, 2].astype(np.float32)).min(-1))


def route_discs(survey: Survey, radius_m: float) -> Grid:
    if not survey.route:
        return np.zeros((0, 3))
    x, _, z = survey.route.points[::ROUTE_STRIDE].T
    return np.stack([x, z, np.full(len(x), radius_m)], 1)


def taken_discs(survey: Survey, margin_m: float = 0) -> Grid:
    return np.asarray(taken_by(survey.standing) + np.array([0, 0, margin_m]))


def discs_along(x: Grid, z: Grid, radius_m: float) -> list[Disc]:
    return [Disc(*place, radius_m) for place in zip(x.tolist(), z.tolist(), strict=True)]

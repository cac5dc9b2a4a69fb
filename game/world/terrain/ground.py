"""Questions about the ground, answered for the very triangles that are drawn."""

import math
from functools import cached_property
from itertools import pairwise, product

import numpy as np
from pyglm import glm

from game.world import grids
from game.world.grids import Grid

SLOPE_STEP_M = 0.25
# A line of sight is tried at these shares of its length, and may dip this far into the land.
SIGHT_SHARES, SIGHT_SLACK_M = np.linspace(0.02, 0.98, 60), 2
# The land is probed at these shares of the height above it, in each of six directions.
PROBE_SHARES = (0.25, 0.6)
PROBES = [
    (share * math.cos(n * math.tau / 6), share * math.sin(n * math.tau / 6))
    for share in PROBE_SHARES
    for n in range(6)
]


class Terrain:
    def __init__(self, heights: Grid, cell_m: float, region_m: Grid | None = None) -> None:
        """`region_m` is the west, north, east and south of the part that is worth visiting."""
        self.heights = heights
        self.cell_m = cell_m
        self.span_m = len(heights) * cell_m
        self.region_m = np.array([0, 0, 1, 1]) * self.span_m if region_m is None else region_m
        self.water = True
        # Of real land: a square map of bytes, which are over 127 in a lake.
        self.lakes: Grid | None = None
        self._mask = len(heights) - 1

    def bed(self, x: float, z: float, floor: float = -math.inf) -> float:
        """The height of the solid ground, with every corner below `floor` lifted to it."""
        x, z = x / self.cell_m, z / self.cell_m
        column, row = math.floor(x), math.floor(z)
        across, down = x - column, z - row
        at, mask = self.heights.item, self._mask
        is_north_east = across > down
        first, last = at(row & mask, column & mask), at((row + 1) & mask, (column + 1) & mask)
        middle = at((row + 1 - is_north_east) & mask, (column + is_north_east) & mask)
        if first < floor or middle < floor or last < floor:
            first, middle, last = max(first, floor), max(middle, floor), max(last, floor)
        if is_north_east:
            return float(first + (middle - first) * across + (last - middle) * down)
        return float(first + (middle - first) * down + (last - middle) * across)

    def surface(self, x: float, z: float) -> float:
        """The height of what a plane would hit. Water is ground that was lifted to y = 0."""
        return self.bed(x, z, 0 if self.water else -math.inf)

    def within_region(self, east: Grid, south: Grid) -> tuple[Grid, Grid]:
        """From shares of the region, 0..1, to x and z."""
        left, top, right, bottom = self.region_m
        return left + east * (right - left), top + south * (bottom - top)

    def is_water(self, x: float, z: float) -> bool:
        return self.water and (
            self.bed(x, z) < 0 or (self.lakes is not None and bool(self.in_lakes(x, z)))
        )

    def in_lakes(self, x: Grid | float, z: Grid | float) -> Grid:
        if self.lakes is None:
            return np.zeros(np.shape(x), bool)
        size = len(self.lakes)
        rows, columns = np.rint(np.array([z, x]) * (size / self.span_m)).astype(int) % size
        return np.asarray(self.lakes[rows, columns] > 127)

    def clearance(self, point: glm.dvec3) -> float:
        return point.y - self.surface(point.x, point.z)

    def normal(self, x: float, z: float) -> glm.dvec3:
        here = self.surface(x, z)
        east, south = self.surface(x + SLOPE_STEP_M, z), self.surface(x, z + SLOPE_STEP_M)
        return glm.normalize(glm.dvec3(here - east, SLOPE_STEP_M, here - south))

    def distance_m(self, point: glm.dvec3, reach_m: float) -> float:
        """To the nearest land in any direction, roughly, and at most `reach_m`."""
        if reach_m * PROBE_SHARES[-1] < 2 * self.cell_m and self.is_far_below(point, reach_m):
            return reach_m
        least = span = min(self.clearance(point), reach_m)
        x, y, z = point.x, point.y, point.z
        for east, south in PROBES:
            below = y - self.surface(x + east * span, z + south * span)
            if below < least:
                least = min(least, math.hypot(east * span, south * span, max(below, 0)))
        return max(least, 0)

    def highest_along(self, start: glm.dvec3, way: glm.dvec3, length_m: float) -> float:
        """A height that is safely above the land, and all that stands on it, along this line."""
        along = np.arange(0, length_m, self.cell_m)
        return float(self.ceiling(start.x + way.x * along, start.z + way.z * along).max())

    def hides(self, start: glm.dvec3, end: glm.dvec3) -> bool:
        """Whether land lies between two places, judged from the nearest grid points."""
        x, y, z = np.multiply.outer(tuple(end - start), SIGHT_SHARES)
        columns, rows = (
            np.rint((metres + origin) / self.cell_m).astype(np.intp) & self._mask
            for metres, origin in ((x, start.x), (z, start.z))
        )
        return bool((self.heights[rows, columns] - y).max() > start.y + SIGHT_SLACK_M)

    def nearest_copy(self, point: glm.dvec3, near: glm.dvec3) -> glm.dvec3:
        """The world repeats, and so does each place in it."""
        east_m = math.remainder(point.x - near.x, self.span_m)
        south_m = math.remainder(point.z - near.z, self.span_m)
        return glm.dvec3(near.x + east_m, point.y, near.z + south_m)

    def is_far_below(self, point: glm.dvec3, margin_m: float) -> bool:
        """A quick test that all the ground within two cells is this far below a point."""
        block_m, mask = 2 * self.cell_m, self._mask >> 1
        row, column = int(point.z // block_m) & mask, int(point.x // block_m) & mask
        return bool(point.y - margin_m > self.ceilings.item(row, column))

    def first_hit(self, start: glm.dvec3, end: glm.dvec3, margin_m: float = 0) -> float | None:
        """The share of the way at which a straight path first comes this near the surface.

        Between two triangle edges the ground is a plane, so testing each edge misses nothing.
        """
        is_short = glm.distance(start, end) < self.cell_m
        if is_short and self.is_far_below(start, margin_m + max(0, start.y - end.y)):
            return None
        shares = [0.0, 1.0]
        for begin, finish in (
            (start.x, end.x),
            (start.z, end.z),
            (start.x - start.z, end.x - end.z),
        ):
            begin, finish = begin / self.cell_m, finish / self.cell_m
            first, last = math.floor(begin), math.floor(finish)
            if first != last:
                edges = range(min(first, last) + 1, max(first, last) + 1)
                shares += [(edge - begin) / (finish - begin) for edge in edges]
        shares.sort()
        points = [glm.mix(start, end, share) for share in shares]
        return _first_zero(shares, [self.clearance(point) - margin_m for point in points])

    @cached_property
    def top_m(self) -> float:
        return float(self.heights.max())

    @cached_property
    def ceilings(self) -> Grid:
        """For each block of 2x2 cells, the highest ground in it and in the blocks around it."""
        ceilings = grids.pooled(self.heights, np.maximum)
        for axis in (0, 1):
            for by in (1, -1):
                np.maximum(ceilings, np.roll(ceilings, by, axis), out=ceilings)
        return np.asarray(np.maximum(ceilings, 0, out=ceilings))

    def ceiling(self, x: Grid, z: Grid) -> Grid:
        """Heights that are safely above the surface within a cell of these places."""
        columns, rows = (
            grids.cells_at(metres, 2 * self.cell_m) & (self._mask >> 1) for metres in (x, z)
        )
        return np.asarray(self.ceilings[rows, columns])

    def copy(self) -> Terrain:
        """The same ground, with ceilings of its own to raise."""
        twin = Terrain(self.heights, self.cell_m, self.region_m)
        twin.lakes, twin.ceilings = self.lakes, self.ceilings.copy()
        return twin

    def raise_ceiling(self, tops: Grid) -> None:
        """Has planners and pilots keep above these places too, which are rows of x, y and z."""
        if not len(tops):
            return
        blocks, mask = grids.cells_at(tops[:, ::2], 2 * self.cell_m), self._mask >> 1
        for east, south in product((-1, 0, 1), repeat=2):
            places = (blocks[:, 1] + south) & mask, (blocks[:, 0] + east) & mask
            np.maximum.at(self.ceilings, places, tops[:, 1].astype(np.float32))


def _first_zero(shares: list[float], gaps: list[float]) -> float | None:
    if min(gaps) > 0:
        return None
    for (before, above), (after, below) in pairwise(zip(shares, gaps, strict=True)):
        if above > 0 >= below:
            return before + (after - before) * above / (above - below)
        if above <= 0:
            break
    return 0.0

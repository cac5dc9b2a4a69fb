"""Finds a place for an airstrip, and levels the ground for it."""

import math
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.geometry.transforms import UP, direction, xyz
from game.world import grids
from game.world.grids import Grid
from game.world.terrain.ground import Terrain

LENGTH_M, HALF_WIDTH_M = 1000, 26
# The ground is level this far from the centre line, and meets the land within twice that again.
APRON_M = 85
GLIDE_SLOPE, APPROACH_M, AIM_M = 0.085, 2300, 140
# Wheels still roll this far beside the tarmac, and beyond its ends.
VERGE_M, OVERRUN_M = 4, 20
LOWEST_M = 4
SITES = 6000


class Airstrip(NamedTuple):
    threshold: glm.dvec3
    heading: float
    length_m: float = LENGTH_M
    # Where the glide slope meets it.
    aim_m: float = AIM_M
    slope: float = GLIDE_SLOPE

    @classmethod
    def of(cls, numbers: tuple[float, float, float, float]) -> Airstrip:
        return cls(glm.dvec3(*numbers[:3]), numbers[3])

    @property
    def numbers(self) -> tuple[float, float, float, float]:
        return (*xyz(self.threshold), self.heading)

    def local(self, point: glm.dvec3) -> glm.dvec3:
        """Metres right of the centre line, above the strip, and past the threshold."""
        offset, way = point - self.threshold, direction(self.heading)
        return glm.dvec3(glm.dot(offset, glm.cross(way, UP)), offset.y, glm.dot(offset, way))

    def place(self, right_m: float, up_m: float, along_m: float) -> glm.dvec3:
        way = direction(self.heading)
        return self.threshold + glm.cross(way, UP) * right_m + UP * up_m + way * along_m

    @property
    def reversed(self) -> Airstrip:
        """From its far end."""
        return self._replace(
            threshold=self.place(0, 0, self.length_m), heading=self.heading + math.pi
        )

    def slope_m(self, along_m: float) -> float:
        """How high the glide slope is there."""
        return (self.aim_m - along_m) * self.slope

    def is_under(self, point: glm.dvec3) -> bool:
        right, _, along = self.local(point)
        return (
            abs(right) <= HALF_WIDTH_M + VERGE_M
            and -OVERRUN_M <= along <= self.length_m + OVERRUN_M
        )

    def way_in(self, offset_m: float) -> list[glm.dvec3]:
        """Points from the start of the approach to the far end of the strip."""
        return [
            self.place(
                offset_m * min(1, max(0, -along - 400) / (APPROACH_M - 800)),
                max(self.slope_m(along), 0),
                along,
            )
            for along in range(-APPROACH_M, int(self.length_m) + 1, 25)
        ]

    def levelled(self, heights: Grid, cell_m: float) -> Grid:
        """A copy that is level on the apron, and blends into the land around it."""
        span_m, centre = len(heights) * cell_m, self.place(0, 0, LENGTH_M / 2)
        metres = np.arange(len(heights), dtype=np.float32) * cell_m
        east, south = (
            (metres - c + span_m / 2) % span_m - span_m / 2 for c in (centre.x, centre.z)
        )
        sine, cosine = math.sin(self.heading), math.cos(self.heading)
        rows, result = np.abs(south) < LENGTH_M, heights.copy()
        along = np.abs(east * sine - south[rows, None] * cosine) - LENGTH_M / 2
        away = np.hypot(east * cosine + south[rows, None] * sine, np.maximum(along, 0))
        share = grids.smoothstep(3 * APRON_M, APRON_M, away)
        result[rows] = heights[rows] * (1 - share) + share * np.float32(self.threshold.y)
        return result


def find_site(terrain: Terrain, offset_m: float, seed: int) -> Airstrip:
    """Level ground with an open way in."""
    x, z, heading = np.random.default_rng(seed).random((3, SITES, 1))
    (x, z), heading = terrain.within_region(x, z), heading * math.tau
    sine, cosine = np.sin(heading), np.cos(heading)

    def ground(along_m: Grid, right_m: Grid | float) -> Grid:
        return terrain.ceiling(
            x + sine * along_m + cosine * right_m, z - cosine * along_m + sine * right_m
        )

    along, back = np.linspace(0, LENGTH_M, 12), np.linspace(150, APPROACH_M + 200, 36)
    site = np.hstack([ground(along, side) for side in (-APRON_M, 0, APRON_M)])
    height = np.maximum(site.mean(1, keepdims=True), LOWEST_M)
    way_in = np.maximum.reduce(
        [
            ground(-back, side + offset_m * share * back / APPROACH_M)
            for side in (-70, 70)
            for share in (0, 1)
        ]
    )
    in_the_way = np.maximum(way_in - height - back * GLIDE_SLOPE * 0.55, 0).max(1)
    skyline: Grid = ground(np.linspace(1200, 3500, 8), 0).max(1)
    rise: Grid = skyline - height[:, 0]
    view: Grid = np.minimum(rise, 500)
    cost = np.abs(site - height).mean(1) + in_the_way * 5 + (site <= 0).mean(1) * 40 - view / 50
    cost += terrain.in_lakes(x + sine * along, z - cosine * along).any(1) * 100
    best = cost.argmin()
    threshold = glm.dvec3(x[best, 0], np.round(height[best, 0]), z[best, 0])
    return Airstrip(threshold, float(heading[best, 0]))

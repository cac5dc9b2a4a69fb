"""Where the trees stand. plant.glsl finds them by the same rules, and a test compares the two."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import product
from weakref import proxy

import numpy as np
from pyglm import glm

from game.geometry.solids import Capsule
from game.world.grids import Grid
from game.world.recipes import TreeKind
from game.world.terrain.ground import Terrain

FOREST, RIVER = 0, 1
# Half the width, and the height, in metres.
BUILDS = {"pine": (4.8, 16.0), "oak": (6.3, 11.5), "palm": (5.5, 12.0), "bush": (2.6, 3.2)}
TALLEST_M = 19
PALMS_FROM_M, PALMS_SPAN_M = 20, 120
# A crown is a little smaller than its picture, whose edge is only twigs.
CROWN_WIDTHS = {"pine": 0.45, "oak": 0.75, "palm": 0.6, "bush": 0.6}
CROWN_FROM = 0.4
MASK = 0xFFFFFFFF
# Each is an x, a z and a radius.
Discs = Sequence[tuple[float, float, float]]


def cell_hash(column: int, row: int) -> list[float]:
    """Four numbers in 0..1 that look random."""
    n = ((column & 2047) * 0x9E3779B1 ^ (row & 2047) * 0x85EBCA6B) & MASK
    n = ((n ^ n >> 15) * 0x2C1B3C6D) & MASK
    return [byte / 255 for byte in (n ^ n >> 13).to_bytes(4, "little")]


class Forest:
    def __init__(
        self, terrain: Terrain, density: Grid, kind: TreeKind, dry_line_m: float = 0
    ) -> None:
        """`density` is the cover map's forest, in bytes."""
        self._terrain, self._density, self._kind = terrain, density, kind
        self._dry_line_m = dry_line_m
        # Bound methods would make a cycle, and keep the land in memory after its last use.
        self._around = lru_cache(16)(partial(Forest._crowns_around, proxy(self)))
        self.crown = lru_cache(512)(partial(Forest._crown, proxy(self)))

    def is_wooded(self, x: Grid, z: Grid) -> Grid:
        size = len(self._density)
        columns, rows = (np.rint(at / self._terrain.span_m * size).astype(int) for at in (x, z))
        return np.asarray(self._density[rows % size, columns % size] > 0)

    def crowns_near(self, place: glm.dvec3, reach_m: float) -> list[Capsule]:
        cell_m = self._terrain.cell_m
        around = self._around(math.floor(place.x / cell_m), math.floor(place.z / cell_m))
        return [each for each in around if glm.distance(each.closest(place), place) < reach_m]

    def _crowns_around(self, column: int, row: int) -> list[Capsule]:
        crowns = (
            self.crown(column + east, row + south)
            for east, south in product(range(-2, 3), repeat=2)
        )
        return list(filter(None, crowns))

    def _crown(self, column: int, row: int) -> Capsule | None:
        across, down, chance, growth = cell_hash(column, row)
        terrain = self._terrain
        x, z = (
            (column + 0.25 + across / 2) * terrain.cell_m,
            (row + 0.25 + down / 2) * terrain.cell_m,
        )
        if chance >= self.density_at(x, z) * 0.86 - 0.004 or (foot_m := terrain.bed(x, z)) < 0.5:
            return None
        is_too_high = self._kind == "palm" and foot_m > PALMS_FROM_M + PALMS_SPAN_M * down
        kind = "bush" if foot_m < self._dry_line_m else "oak" if is_too_high else self._kind
        size = 0.62 + 0.55 * ((growth * 7 + down) % 1)
        half_width_m, height_m = (metres * size for metres in BUILDS[kind])
        radius_m = half_width_m * CROWN_WIDTHS[kind]
        low, high = sorted((height_m * CROWN_FROM, height_m * 0.92 - radius_m))
        return Capsule(glm.dvec3(x, foot_m + low, z), glm.dvec3(x, foot_m + high, z), radius_m)

    def density_at(self, x: float, z: float) -> float:
        """Filtered bilinearly, as the texture is."""
        size = len(self._density)
        (column, across), (row, down) = (
            divmod(at / self._terrain.span_m * size, 1) for at in (x, z)
        )
        corners = [
            self._density.item(int(row + r) % size, int(column + c) % size)
            for r in (0, 1)
            for c in (0, 1)
        ]
        upper, lower = (
            left + (right - left) * across for left, right in (corners[:2], corners[2:])
        )
        return float(upper + (lower - upper) * down) / 255


def clear(cover: Grid, discs: Discs, drained: Discs, span_m: float) -> None:
    """Takes trees and boulders off the `discs`, and water off those that are `drained`."""
    # Boulders lie wherever there is a trace of forest.
    np.maximum(cover[..., FOREST], 1, out=cover[..., FOREST])
    erased(cover[..., FOREST], discs, span_m)
    erased(cover[..., RIVER], drained, span_m)


def erased(grid: Grid, discs: Discs, span_m: float) -> Grid:
    """The same map, with zeros on the discs."""
    size = len(grid)
    cell_m = span_m / size
    for x, z, radius_m in discs:
        # The map is filtered, so a cell's trees reach into its neighbours.
        reach = radius_m / cell_m + 1
        columns, rows = (
            np.arange(int(c / cell_m - reach), int(c / cell_m + reach) + 2) for c in (x, z)
        )
        down, across = np.nonzero(
            np.hypot(columns - x / cell_m, rows[:, None] - z / cell_m) <= reach
        )
        grid[rows[down] % size, columns[across] % size] = 0
    return grid

"""The clouds as a grid of distances to their surfaces, which rays can stride through."""

import math
from collections.abc import Iterator

import numpy as np

from game.geometry.mesh import Array
from game.world.sky.clouds import FIELD_M, LOBES, Puffs

CELLS = 384
CELL_M = FIELD_M / CELLS
# The distances that the bytes 0 and 255 stand for.
DEEPEST_M, FARTHEST_M = -170, 450
# Clear air below the lowest cloud and above the highest, for their billows to grow into.
HEADROOM_M = 130
# The smaller puffs lie close to the lobes, which speak for them beyond this distance.
SMALL_PUFFS_REACH_M = 160
# A puff's picture does not fill its circle, and the volume should be no larger.
FILLED = 0.93


class DistanceField:
    def __init__(self, puffs: Puffs) -> None:
        """It is empty until `carve` has run."""
        self._puffs, (lowest_m, highest_m) = puffs, puffs.heights_m()
        layers = math.ceil((highest_m - lowest_m + 2 * HEADROOM_M) / CELL_M)
        self.bottom_m = lowest_m - HEADROOM_M
        self.top_m = self.bottom_m + layers * CELL_M
        # Indexed [up, south, east].
        self.grid = np.full((layers, CELLS, CELLS), 255, np.uint8)

    def carve(self) -> Iterator[None]:
        """Yields after each cloud."""
        for centres, radii, roundness, base_m in zip(*self._puffs, strict=True):
            reach_m = radii + np.where(
                np.arange(len(radii)) < LOBES, FARTHEST_M, SMALL_PUFFS_REACH_M
            )
            corner = np.array((0, self.bottom_m, 0))
            firsts = ((centres - corner - reach_m[:, None]) // CELL_M).astype(int)
            lasts = ((centres - corner + reach_m[:, None]) // CELL_M).astype(int) + 1
            first, last = firsts.min(0), lasts.max(0)
            east, up, south = (np.arange(*ends) for ends in zip(first, last, strict=True))
            x, y, z = (((cells + 0.5) * CELL_M).astype(np.float32) for cells in (east, up, south))
            y += self.bottom_m
            block = np.full((len(y), len(z), len(x)), FARTHEST_M, np.float32)
            boxes = zip((firsts - first).tolist(), (lasts - first).tolist(), strict=True)
            for centre, radius, box in zip(centres.tolist(), radii.tolist(), boxes, strict=True):
                xs, ys, zs = map(slice, *box, strict=True)
                offsets = (x[xs] - centre[0], y[ys] - centre[1], z[zs] - centre[2])
                part = block[ys, zs, xs]
                np.minimum(part, _to_puff(*offsets, radius * FILLED, float(roundness)), out=part)
            np.maximum(block, (base_m - y[:, None, None]).astype(np.float32), out=block)
            self._merge(block, up, south, east)
            yield

    def _merge(self, block: Array, up: Array, south: Array, east: Array) -> None:
        within = (up >= 0) & (up < len(self.grid))
        shares = ((block[within] - DEEPEST_M) / (FARTHEST_M - DEEPEST_M)).clip(0, 1)
        cells = np.ix_(up[within], south % CELLS, east % CELLS)
        self.grid[cells] = np.minimum(self.grid[cells], (shares * 255 + 0.5).astype(np.uint8))


def _to_puff(x: Array, y: Array, z: Array, radius_m: float, roundness: float) -> Array:
    """A flattened puff is a disc with a round edge, whose distances are exact."""
    thickness_m = radius_m * roundness
    beyond_disc = np.maximum(np.hypot(x, z[:, None]) - (radius_m - thickness_m), 0)
    return np.asarray(np.sqrt(beyond_disc**2 + y[:, None, None] ** 2) - thickness_m)

"""Horizon culling: finds the patches that lie wholly behind nearer ridges."""

import math

import numpy as np
from pyglm import glm

from game.geometry.mesh import Array
from game.render.land.lod.height_bounds import HeightBounds, level_of
from game.world.grids import cells_at

BEARINGS = 128
# In cells. Nearer ground slides across the view too quickly to be trusted.
DISTANCES = np.geomspace(16, 800, 36)
ANGLES = np.arange(BEARINGS)[:, None] * (math.tau / BEARINGS)
# A patch may be this many bearings wide on either side of its centre.
WIDEST = 9


class Horizon:
    def __init__(self, bounds: HeightBounds, cell_m: float, patch_cells: int, reach: float) -> None:
        self._bounds = bounds
        self._metres = DISTANCES * cell_m
        # The lowest ground in a block as big as the cells drawn there is sure to be solid.
        doublings = np.log2(DISTANCES * 1.2 / reach / patch_cells).clip(0).round().astype(np.intp)
        self._level = level_of(patch_cells) + doublings
        self._block_m = patch_cells * cell_m * 2.0**doublings
        self._east, self._south = np.cos(ANGLES) * self._metres, np.sin(ANGLES) * self._metres

    def hides(self, eye: glm.dvec3, x: Array, z: Array, radius: Array, top: Array) -> Array:
        """For circles on the map, each with the height of its highest ground."""
        column = cells_at(eye.x + self._east, self._block_m)
        row = cells_at(eye.z + self._south, self._block_m)
        ground = self._bounds.low[self._bounds.index(self._level, column, row)]
        slopes = np.maximum.accumulate((ground - eye.y) / self._metres, 1)
        # Layer n holds the lowest skyline within n bearings.
        ring = np.concatenate([slopes[-WIDEST:], slopes, slopes[:WIDEST]])
        lowest = [slopes]
        for out in range(1, WIDEST + 1):
            sides = np.minimum(ring[WIDEST - out :][:BEARINGS], ring[WIDEST + out :][:BEARINGS])
            lowest.append(np.minimum(lowest[-1], sides))
        east, south, rise = x - eye.x, z - eye.z, top - eye.y
        far = np.hypot(east, south) + 1e-6
        bearing = np.rint(np.arctan2(south, east) * (BEARINGS / math.tau)).astype(np.intp)
        width = (radius / far * (BEARINGS / math.tau) + 1.5).astype(np.intp)
        before = self._metres.searchsorted(far - radius) - 1
        skyline = np.array(lowest)[width.clip(max=WIDEST), bearing % BEARINGS, before]
        behind = rise < skyline * (far - np.sign(rise) * radius)
        return np.asarray(behind & (before >= 0) & (width <= WIDEST))

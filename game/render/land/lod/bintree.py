"""Covers the land ahead with right triangles, each split until its error does not show.

A point is one integer, with z in its high bits and x in its low ones, so the middle of a side is
half the sum of its ends. Both count half cells from a corner that lies beyond the view.
"""

import math
from typing import NamedTuple

import numpy as np

from game.frame import Land
from game.geometry.mesh import Array
from game.render.land.lod.frustum import Cone
from game.render.land.lod.split_distances import EXACT_CELLS, STEPS_PER_CELL, root_cells, row_order

BITS = 15
ROW = 1 << BITS
# A square's two triangles, in its own sides, for each of the diagonals. A triangle is the ends of
# its longest side and then its apex, anticlockwise from above.
HALVES = np.array([[(ROW + 1, 0, ROW), (0, ROW + 1, 1)], [(1, ROW, ROW + 1), (ROW, 1, 0)]])
# From a triangle's three points and its middle, to the points of its two children.
CHILDREN = np.array([(2, 1), (0, 2), (3, 3)])


class Triangles(NamedTuple):
    # Rows, with a column for each vertex: its x, y and z; those of the older vertex that it slides
    # out from; and the distance at which it starts to. All are in metres.
    vertices: Array
    # Three rows of vertices' numbers.
    corners: Array


class Bintree:
    def __init__(
        self, land: Land, distances: Array, *, floor_m: float, detail: float, view_cells: int
    ) -> None:
        """`detail` multiplies the split distances, and below 0.75 would open cracks."""
        self._heights, self._distances, self._half_cell_m = land.heights, distances, land.cell_m / 2
        self._coarse_heights, self._floor_m = land.coarse_heights, floor_m
        self._row_starts = (row_order(len(distances)).argsort() * len(distances)).astype(np.int32)
        self._per_step, self._exact = 2 * detail / STEPS_PER_CELL, 2 * detail * EXACT_CELLS
        self._root, self._view = 2 * root_cells(land.heights), 2 * view_cells
        # Even, to keep the diagonals' pattern.
        self._around = 2 * math.ceil(self._view / self._root / 2) + 2
        row, column = np.indices((2 * self._around,) * 2).reshape(2, -1)
        roots = (row * ROW + column)[:, None, None] + HALVES[(row + column) & 1]
        self._roots = (roots.reshape(-1, 3).T * self._root).astype(np.int32)

    def cover(self, cone: Cone, heights_m: tuple[float, float]) -> Triangles:
        """`heights_m` are the lowest and the highest of the whole land."""
        x, z = cone.tip.xz / self._half_cell_m
        west, north = (int(v // (2 * self._root) * 2 - self._around) * self._root for v in (x, z))
        self._corner = (west, north)
        leaves = self._leaves(cone, x - west, z - north, heights_m)
        points, corners = np.unique(leaves, return_inverse=True)
        return Triangles(self._vertices(points), corners.reshape(3, -1))

    def _leaves(self, cone: Cone, x: float, z: float, heights_m: tuple[float, float]) -> Array:
        slack, cosine = cone.slack_m / self._half_cell_m, math.cos(cone.half_angle_rad)
        # The most that a place's height can add to how far along the axis it lies.
        lift = max((h - cone.tip.y) * cone.axis.y for h in heights_m) / self._half_cell_m
        eye, way = np.complex64(complex(x, z)), np.complex64(complex(cone.axis.x, -cone.axis.z))
        triangles, leaves, radius = self._roots, [], self._root / math.sqrt(2)
        while radius > 1.2:
            middles = (triangles[0] + triangles[1]) >> 1
            places = np.empty(len(middles), np.complex64)
            places.real, places.imag = middles & (ROW - 1), middles >> BITS
            places -= eye
            away, margin = np.abs(places), radius + slack
            seen = (places * way).real > away * cosine - (lift + margin * (1 + cosine))
            if radius > self._root / 4:
                seen &= away < self._view + margin
            splits = seen & (away - slack < self._split_distances(middles, radius < 1.5))
            leaves.append(triangles.compress(seen ^ splits, 1))
            parents = np.concatenate([triangles, middles[None]]).compress(splits, 1)
            triangles, radius = parents[CHILDREN].reshape(3, -1), radius / math.sqrt(2)
        return np.concatenate([*leaves, triangles], 1)

    def _split_distances(self, points: Array, are_in_cells: bool = False) -> Array | float:
        if are_in_cells:
            return self._exact
        rows, columns = self._cells(points)
        steps = self._distances.take(self._row_starts.take(rows) + columns)
        return np.asarray(steps * np.float32(self._per_step))

    def _cells(self, points: Array) -> tuple[Array, Array]:
        """Rows and columns of the land's grid. The middle of a cell gives its north-west corner."""
        side, (west, north) = len(self._heights), self._corner
        points = points + (north % (2 * side) * ROW + west % (2 * side))
        return points >> BITS + 1 & side - 1, points >> 1 & side - 1

    def _heights_at(self, points: Array) -> Array:
        rows, columns = self._cells(points)
        coarse = self._coarse_heights
        heights: Array = coarse.take((rows >> 1) * len(coarse) + (columns >> 1))
        # Only points near the eye lie in an odd row or column.
        odd = np.flatnonzero((rows | columns) & 1)
        heights.put(odd, self._heights[rows.take(odd), columns.take(odd)])
        return heights

    def _vertices(self, points: Array) -> Array:
        x, z = points & (ROW - 1), points >> BITS
        step = x | z | self._root
        step &= -step
        # It slides out from the north or west end of the side that it splits.
        east, south = x & step, z & step
        is_rising = ((x ^ z) & 2 * step != 0) & (east == south)
        starts = points - (south * ROW + np.where(is_rising, -east, east)) * (step < self._root)
        # A plane hits cells that are all cut along the same diagonal.
        is_in_cell = step == 1
        both = np.stack([points, starts, points + is_in_cell * np.int32(ROW + 1)])
        heights = np.maximum(self._heights_at(both), self._floor_m)
        heights[0] = (heights[0] + heights[2]) / 2
        vertices = np.empty((7, len(points)), np.float32)
        west, north = self._corner
        vertices[0:6:3] = ((both[:2] & ROW - 1) + west) * self._half_cell_m
        vertices[1:6:3] = heights[:2]
        vertices[2:6:3] = ((both[:2] >> BITS) + north) * self._half_cell_m
        distances = np.where(is_in_cell, self._exact, self._split_distances(points))
        vertices[6] = distances * self._half_cell_m
        return vertices

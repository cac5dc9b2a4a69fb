"""How near the eye must be for each point of the land's grid to become a vertex.

A right triangle is split at the middle of its longest side. That point is needed from as far off
as its error shows, and from farther off than all the points that come after it. So the triangles
on both sides of an edge always agree, and there are no cracks (Lindstrom and Pascucci 2002).
"""

import math
from collections.abc import Iterator

import numpy as np

from game.geometry.mesh import Array

# The largest triangles are halves of a square of this many cells a side.
ROOT_CELLS = 128
# A point is needed within this many times its error. Near the eye, where trees and buildings show
# the error, that is more: it falls by this power of the triangle's size.
DISTANCE_PER_ERROR, COARSENING = 88, 0.12
# These bound the distance, in lengths of the side that is split. Fog is worked out by the vertex,
# so even a plain needs some.
LEAST_SIDES, MOST_SIDES = 2.4, 9.5
# Within this many cells the middles of cells are vertices, and the land is just what a plane hits.
EXACT_CELLS = 5
# Each point is needed from this much farther off than its children, to be in place before them.
LEAD = 1.08
STEPS_PER_CELL = 16
FARTHEST = np.iinfo(np.uint16).max


def root_cells(heights: Array) -> int:
    return min(ROOT_CELLS, len(heights) // 2)


def row_order(side: int) -> Array:
    """Of the table. The few rows that far triangles need lie together, and so take few pages."""
    rows = np.arange(side)
    return np.argsort(rows & -rows, kind="stable")


def fill_split_distances(
    table: Array, heights: Array, cell_m: float, floor_m: float
) -> Iterator[None]:
    """In STEPS_PER_CELL, with the land lifted to `floor_m`. It yields after each piece of work."""
    table[:] = FARTHEST
    centres = None
    for level in range(root_cells(heights).bit_length() - 1):
        step = 1 << level
        grid, distances = heights[::step, ::step], table[::step, ::step]
        corners = np.maximum(grid[::2, ::2], floor_m)
        after = [np.roll(corners, -1, axis) for axis in (0, 1)]
        children = None if centres is None else _highest_around(centres)
        yield
        centres = np.zeros_like(corners)
        for axis, part in enumerate((np.s_[1::2, ::2], np.s_[::2, 1::2])):
            errors_m = np.maximum(grid[part], floor_m) - (corners + after[axis]) / 2
            edges = _needed_within(errors_m, cell_m, side_cells=2 * step)
            child = EXACT_CELLS if children is None else children[part]
            np.maximum(edges, child * LEAD + step / math.sqrt(2), out=edges)
            distances[part] = _in_steps(edges)
            np.maximum(centres, np.maximum(edges, np.roll(edges, -1, 1 - axis)), out=centres)
            yield
        errors_m = np.maximum(grid[1::2, 1::2], floor_m) - _across_diagonals(corners, *after)
        own = _needed_within(errors_m, cell_m, side_cells=2 * step * math.sqrt(2))
        centres = np.maximum(own, centres * LEAD + step)
        distances[1::2, 1::2] = _in_steps(centres)
        yield
    table[:] = table[row_order(len(table))]


def _needed_within(errors_m: Array, cell_m: float, side_cells: float) -> Array:
    cells = np.abs(errors_m) * (DISTANCE_PER_ERROR / side_cells**COARSENING / cell_m)
    return np.asarray(cells.clip(LEAST_SIDES * side_cells, MOST_SIDES * side_cells))


def _in_steps(cells: Array) -> Array:
    return np.asarray(np.minimum(cells * STEPS_PER_CELL, FARTHEST))


def _highest_around(cells: Array) -> Array:
    """Of the four cells that meet at each point."""
    rows = np.maximum(cells, np.roll(cells, 1, 0))
    return np.asarray(np.maximum(rows, np.roll(rows, 1, 1)))


def _across_diagonals(corners: Array, south: Array, east: Array) -> Array:
    """The height at the middle of each square's diagonal. They alternate, as on a chessboard."""
    sums, falling = south + east, corners + np.roll(south, -1, 1)
    for part in (np.s_[::2, ::2], np.s_[1::2, 1::2]):
        sums[part] = falling[part]
    return np.asarray(sums / 2)

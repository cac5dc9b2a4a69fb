"""Chooses the square patches that cover the land: small ones near the eye, and big ones far off.

This is the quadtree of Strugar's CDLOD (2009), with all nodes of all levels tested at once.
"""

import math

import numpy as np
from pyglm import glm

from game.frame import View
from game.geometry.mesh import Array

# The eye may move this many cells before the patches are chosen again.
SLACK_CELLS = 2


def frustum(view: View, aspect: float) -> Array:
    """Four columns that take a box's centre and half sizes to its depth inside each side plane."""
    wide, tall = view.tangents(aspect)
    inward = ((1, 0, -wide), (-1, 0, -wide), (0, 1, -tall), (0, -1, -tall))
    normals = [view.rotation * glm.dvec3(normal) for normal in inward]
    return np.array([(*n, *glm.abs(n), -glm.dot(n, view.eye)) for n in normals]).T


class HeightBounds:
    """The lowest and highest ground in each patch of each level, as one table."""

    def __init__(self, heights: Array, patch_cells: int, levels: int) -> None:
        tables = []
        for combine in (np.minimum, np.maximum):
            grid = heights
            for _ in range(2):
                # A patch shares its last row and column with its neighbours.
                rows = combine.reduce(grid.reshape(-1, patch_cells, grid.shape[1]), 1)
                grid = combine(rows, np.roll(grid[::patch_cells], -1, 0)).T.copy()
            pyramid = [grid]
            for _ in range(levels - 1):
                rows = combine(pyramid[-1][::2], pyramid[-1][1::2])
                pyramid.append(combine(rows[:, ::2], rows[:, 1::2]))
            tables.append(np.concatenate([level.ravel() for level in pyramid]))
        self.low, self.high = tables
        self.sides = len(heights) // patch_cells >> np.arange(levels)
        self.starts = np.cumsum(self.sides**2) - self.sides**2

    def index(self, level: Array, column: Array, row: Array) -> Array:
        side = self.sides[level]
        return np.asarray(self.starts[level] + (row & (side - 1)) * side + (column & (side - 1)))


class Patches:
    """With `reach_cells` as far as `view_cells` there is one level, and the patches are alike."""

    def __init__(
        self,
        heights: Array,
        cell_m: float,
        patch_cells: int,
        reach_cells: float,
        view_cells: float,
        headroom_m: float = 0,
        wanted: Array | None = None,
    ) -> None:
        """`wanted` marks the first level's patches that are worth drawing at all."""
        levels = max(0, math.ceil(math.log2(view_cells / reach_cells))) + 1
        self._bounds = HeightBounds(heights, patch_cells, levels)
        self._cell_m, self._headroom_m, self._wanted = cell_m, headroom_m, wanted
        self._ratio = (reach_cells + SLACK_CELLS) / patch_cells
        self._view_m = (view_cells + SLACK_CELLS) * cell_m
        around = math.ceil(self._ratio) + 2 * (levels > 1)
        level, row, column = np.mgrid[:levels, -around : around + 1, -around : around + 1]
        far = np.hypot(row, column)
        possible = (far < around + 2) & ((far > self._ratio / 2 - 2) | (level == 0))
        # Nearest first, so that hidden pixels fail the depth test before they are shaded.
        order = np.argsort((far * 2**level)[possible])
        self._level = level[possible][order]
        self._offsets = np.stack([column[possible], row[possible]])[:, order]
        self._size = patch_cells * cell_m * 2.0**self._level
        self._is_top = self._level == levels - 1
        self._chosen_at = (math.inf, math.inf, True)

    def visible(self, view: View, planes: Array, water: bool, mirrored: bool = False) -> Array:
        """Rows of: the corner's x and z, the size, and the highest ground."""
        x, z, had_water = self._chosen_at
        if math.hypot(view.eye.x - x, view.eye.z - z) > SLACK_CELLS * self._cell_m or (
            water != had_water
        ):
            self._choose(view.eye.x, view.eye.z, water, mirrored)
        return np.asarray(self._rows.compress((self._boxes @ planes).min(1) > 0, 0))

    def _choose(self, x: float, z: float, water: bool, mirrored: bool) -> None:
        self._chosen_at = (x, z, water)
        eye = np.array([[x], [z]]) / self._size
        nodes = np.floor(eye).astype(np.intp) + self._offsets
        # Distances are in each node's own size, which makes the rule the same on every level.
        own = np.hypot(*np.maximum(np.abs(nodes + 0.5 - eye) - 0.5, 0))
        parents = np.hypot(*np.maximum(np.abs((nodes | 1) - eye) - 1, 0))
        chosen = (self._is_top | (parents < self._ratio)) & (own * self._size < self._view_m)
        chosen &= (self._level == 0) | (own >= self._ratio / 2)
        index = self._bounds.index(self._level, *nodes)
        if self._wanted is not None:
            chosen &= self._wanted.ravel()[index]
        size, index = self._size[chosen], index[chosen]
        left, top = nodes[:, chosen] * size
        low, high = self._bounds.low[index], self._bounds.high[index] + self._headroom_m
        peak = high
        if water:
            low, high = np.maximum(low, 0), np.maximum(high, 0)
            low = -high if mirrored else low
        half, tall = size / 2, (high - low) / 2
        boxes = [left + half, low + tall, top + half, half, tall, half, np.ones_like(half)]
        self._boxes = np.array(boxes).T
        self._rows = np.array([left, top, size, peak]).T

"""Chooses the square patches that cover the land: small ones near the eye, and big ones far off.

This is the quadtree of Strugar's CDLOD (2009), with all nodes of all levels tested at once.
"""

import math

import numpy as np
from pyglm import glm

from game.frame import Frame
from game.geometry.mesh import Array
from game.render.land.lod.frustum import SLACK_CELLS
from game.render.land.lod.height_bounds import HeightBounds, level_of
from game.render.land.lod.horizon import Horizon


class PatchTree:
    """With `reach_cells` as far as `view_cells` there is one level, and the patches are alike."""

    def __init__(
        self,
        bounds: HeightBounds,
        cell_m: float,
        *,
        patch_cells: int,
        reach_cells: float,
        view_cells: float,
        headroom_m: float = 0,
    ) -> None:
        levels = max(0, math.ceil(math.log2(view_cells / reach_cells))) + 1
        self._bounds, self._levels = bounds, levels
        self._first_bounds_level = level_of(patch_cells)
        self._headroom_m = headroom_m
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
        self._horizon = Horizon(self._bounds, cell_m, patch_cells, reach_cells)
        self._boxes: Array = np.zeros((7, 0))
        self._rows: Array = np.zeros((0, 5))

    def choose(self, frame: Frame, highest_eye: glm.dvec3, mirrored: bool = False) -> None:
        self._choose_around(highest_eye.x, highest_eye.z, frame.water, mirrored)
        # A mirror and a wireframe both show what is behind a ridge.
        if self._levels > 1 and not mirrored and not frame.wireframe:
            x, y, z, half, tall = self._boxes[:5]
            self.keep(~self._horizon.hides(highest_eye, x, z, half * 1.42, y + tall))

    @property
    def chosen(self) -> Array:
        """All round the eye, as `inside` gives them."""
        return self._rows

    def keep(self, wanted: Array) -> None:
        """Only those of the chosen patches that are marked."""
        self._boxes, self._rows = self._boxes[:, wanted], self._rows[wanted]

    def inside(self, planes: Array) -> Array:
        """Frustum culling. Gives rows of: corner x and z, size, lowest and highest ground."""
        return np.asarray(self._rows.compress((planes @ self._boxes).min(0) > 0, 0))

    def _choose_around(self, x: float, z: float, water: bool, mirrored: bool) -> None:
        eye = np.array([[x], [z]]) / self._size
        nodes = np.floor(eye).astype(np.intp) + self._offsets
        # Distances are in each node's own size, which makes the rule the same on every level.
        own = np.hypot(*np.maximum(np.abs(nodes + 0.5 - eye) - 0.5, 0))
        parents = np.hypot(*np.maximum(np.abs((nodes | 1) - eye) - 1, 0))
        chosen = (self._is_top | (parents < self._ratio)) & (own * self._size < self._view_m)
        chosen &= (self._level == 0) | (own >= self._ratio / 2)
        index = self._bounds.index(self._first_bounds_level + self._level, *nodes)
        size, index = self._size[chosen], index[chosen]
        left, top = nodes[:, chosen] * size
        low, high = self._bounds.low[index], self._bounds.high[index] + self._headroom_m
        self._rows = np.stack([left, top, size, low, high], 1)
        if water:
            low, high = np.maximum(low, 0), np.maximum(high, 0)
            low = -high if mirrored else low
        half, tall = size / 2, (high - low) / 2
        boxes = [left + half, low + tall, top + half, half, tall, half, np.ones_like(half)]
        self._boxes = np.array(boxes)

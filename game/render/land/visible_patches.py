"""The patches of land and the groves of trees that one eye sees, ready to be drawn."""

import sys
from collections.abc import Mapping

import numpy as np
from pyglm import glm

from game.frame import Frame
from game.geometry.mesh import Array, grid_triangles
from game.render.land.ground_mesh import GroundMesh, Part
from game.render.land.land_maps import WOOD_CELLS, LandMaps
from game.render.land.lod.frustum import GPU_SLACK_RADIANS, SLACK_RADIANS, PaddedFrustum
from game.render.land.lod.patches import PatchTree
from game.render.land.triangulation import Origin
from game.render.opengl import gl_state
from game.render.opengl.buffers import Geometry, floats
from game.render.shadows.shadow_maps import AHEAD
from game.render.tiers import Shadows, Tier

TALLEST_TREE_M = 25
ALL = sys.maxsize


class Batch:
    """Copies of one patch, each laid over a square of the map: its corner's x and z, and size."""

    def __init__(self, triangles: Array) -> None:
        self._patch, self.count = Geometry((3,), triangles, per_instance=True), 0

    def show(self, squares: Array) -> None:
        self._patch.rows.fill(floats(squares) or bytes(12))
        self.count = len(squares)

    def draw(self, most: int = ALL) -> None:
        if count := min(self.count, most):
            self._patch.draw(count)
        elif gl_state.rasterizer_discard.value:
            # A warm-up draws one of no size, or the shader would be compiled in mid-flight.
            self._patch.draw()


def _quads(count: int) -> Array:
    return np.asarray(np.arange(count)[:, None, None] * 4 + ((0, 1, 2), (2, 1, 3))).reshape(-1, 3)


class GroundPatches:
    """The land on a GPU. SHORE can show both land and water."""

    def __init__(self, maps: LandMaps, tier: Tier) -> None:
        grid = grid_triangles(tier.patch_cells + 1, tier.patch_cells + 1)
        self.parts = {kind: Batch(grid) for kind in ("DRY", "SHORE", "OPEN")}
        self._is_mirrored = tier.mirror
        self._patches = PatchTree(
            maps.bounds,
            maps.land.cell_m,
            patch_cells=tier.patch_cells,
            reach_cells=tier.detail_reach,
            view_cells=tier.view_cells,
        )

    def follow(self, frame: Frame, frustum: PaddedFrustum, origin: Origin, moved: bool) -> Array:
        """Gives the patches in view, as `PatchTree.inside` does."""
        if moved:
            self._patches.choose(frame, frustum.highest_eye, self._is_mirrored)
        rows = self._patches.inside(frustum.planes())
        rows[:, :3] -= origin
        dry = (rows[:, 3] > 0) | (not frame.water)
        flooded = ~dry & (rows[:, 4] <= 0) & (not frame.wireframe)
        for batch, chosen in zip(
            self.parts.values(), (dry, ~(dry | flooded), flooded), strict=True
        ):
            batch.show(rows[chosen, :3])
        return rows

    def go_on(self, frame: Frame, frustum: PaddedFrustum, origin: Origin) -> None:
        """No work is left over from `follow`."""


class VisiblePatches:
    def __init__(self, maps: LandMaps, tier: Tier) -> None:
        self.maps, self.tier = maps, tier
        cell_m = maps.land.cell_m
        self._frustum = PaddedFrustum(
            cell_m, SLACK_RADIANS if tier.baked_levels else GPU_SLACK_RADIANS
        )
        self._origin = (0.0, 0.0, 0.0)
        self._land = GroundMesh(maps, tier) if tier.baked_levels else GroundPatches(maps, tier)
        # What to draw, by the `#define`s of its shader.
        self.ground: Mapping[str, Batch | Part] = self._land.parts
        if tier.forest_cells:
            self.trees, self.near_trees = (Batch(_quads(tier.grove_cells**2)) for _ in range(2))
            # How many of the near groves, which are sorted by distance, each shadow map needs.
            self.groves_by_cascade: list[int] = []
            self._groves = PatchTree(
                maps.bounds,
                cell_m,
                patch_cells=tier.grove_cells,
                reach_cells=tier.forest_cells,
                view_cells=tier.forest_cells,
                headroom_m=TALLEST_TREE_M,
            )

    def update(self, frame: Frame, aspect: float) -> Array | None:
        """Gives the land in view, as `PatchTree.inside` does, or None if it is as before."""
        eye, frustum, span_m = frame.view.eye, self._frustum, self.maps.land.span_m
        if (moved := frustum.follow_eye(frame)) and self.tier.forest_cells:
            self._choose_groves(frame)
        # Shaders count from the corner of the copy of the world that the eye is in.
        origin = (eye.x - eye.x % span_m, eye.z - eye.z % span_m, 0)
        if self.tier.shadows and self.tier.forest_cells and (moved or origin != self._origin):
            self._find_near_trees(self.tier.shadows, eye, origin)
        has_changed = frustum.follow_turn(frame.view, aspect) or moved or origin != self._origin
        self._origin = origin
        if has_changed and self.tier.forest_cells:
            self.trees.show(self._groves.inside(frustum.planes())[:, :3] - origin)
        if has_changed:
            return self._land.follow(frame, frustum, origin, moved)
        return self._land.go_on(frame, frustum, origin)

    def _find_near_trees(self, shadows: Shadows, eye: glm.dvec3, origin: tuple[float, ...]) -> None:
        """All around the eye, since a tree that is out of view may cast a shadow into it."""
        squares = self._groves.chosen[:, :3]
        side_m = self.tier.grove_cells * self.maps.land.cell_m
        away_m = np.hypot(*(squares[:, :2] + side_m / 2 - tuple(eye.xz)).T) - side_m
        order = away_m.argsort()
        reaches_m = np.multiply(shadows.half_widths_m, 1 + AHEAD) + TALLEST_TREE_M
        counts = away_m[order].searchsorted(reaches_m)
        self.near_trees.show(squares[order[: counts[-1]]] - origin)
        self.groves_by_cascade = counts.tolist()

    def _choose_groves(self, frame: Frame) -> None:
        """Those within reach. Nothing stands below the level of the sea."""
        self._groves.choose(frame, self._frustum.highest_eye)
        groves = self._groves.chosen
        is_near = self._within(self._grove_reaches_m(groves), groves, frame.view.eye)
        self._groves.keep(is_near & (groves[:, 4] > TALLEST_TREE_M))

    def _grove_reaches_m(self, groves: Array) -> Array:
        """One with no trees is drawn only as far as its boulders are."""
        woods, cell_m = self.maps.woods, self.maps.land.cell_m
        columns, rows = np.rint(groves.T[:2] / cell_m).astype(np.intp) // WOOD_CELLS % len(woods)
        cells = np.where(woods[rows, columns], self.tier.forest_cells, self.tier.boulder_cells)
        return np.asarray(cells * cell_m)

    def _within(self, reach_m: Array, rows: Array, eye: glm.dvec3) -> Array:
        """Marks the patches that have ground this near to the eye."""
        x, z, size, _, highest = rows.T
        half = size / 2
        east = np.abs(x + half - eye.x) - half
        south = np.abs(z + half - eye.z) - half
        apart = np.maximum([east, south, eye.y - np.maximum(highest, 0)], 0)
        return np.asarray(np.square(apart).sum(0) < reach_m**2)

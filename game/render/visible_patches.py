"""The patches of land and the groves of trees that one eye sees, ready to be drawn."""

import numpy as np

from game.frame import Frame
from game.geometry.mesh import Array, grid_triangles
from game.render.buffers import Geometry, floats
from game.render.land_maps import GROVE_CELLS, LandMaps
from game.render.lod.frustum import PaddedFrustum
from game.render.lod.patches import PatchTree
from game.render.tiers import Tier

TALLEST_TREE_M = 25
# A patch that rises by less than this share of its width has no cliff.
CLIFF_RISE = 0.7
# Grows a patch a little, which closes the hairline gaps where its neighbour has more vertices.
OVERLAP = np.array([(1, 0, 0), (0, 1, 0), (-0.001, -0.001, 1.002)])


class Batch:
    """Copies of one patch, each laid over a square of the map: its corner's x and z, and size."""

    def __init__(self, triangles: Array) -> None:
        self._patch, self._count = Geometry((3,), triangles, per_instance=True), 0

    def show(self, squares: Array) -> None:
        # With none, one of no size is drawn, or the shader would be compiled in mid-flight.
        self._patch.rows.fill(floats(squares) or bytes(12))
        self._count = max(len(squares), 1)

    def draw(self) -> None:
        self._patch.draw(self._count)


def _ground_batches(tier: Tier) -> dict[str, Batch]:
    """By their `#define`s in terrain.glsl. SHORE can show both land and water."""
    side = tier.patch_cells + 1
    # A triangle's flat values come from its last vertex, so that is its cell's corner.
    grid = np.roll(grid_triangles(side, side), -1, 1)
    if not tier.baked_levels:
        return {"SHORE": Batch(grid)}
    # Without a GPU it pays to give dry land and open water simpler shaders of their own.
    # Open water is flat, so two triangles do for a whole patch of it.
    corners = np.array([0, side - 1, side * (side - 1), side * side - 1])
    square = np.roll(corners[grid_triangles(2, 2)], -1, 1)
    # Grain doubles a pixel's cost, so patches that show none are drawn without it.
    kinds = ("DRY GRAINY", "SHORE GRAINY", "DRY", "SHORE")
    return {**{kind: Batch(grid) for kind in kinds}, "OPEN": Batch(square)}


def _quads(count: int) -> Array:
    return np.asarray(np.arange(count)[:, None, None] * 4 + ((0, 1, 2), (2, 1, 3))).reshape(-1, 3)


class VisiblePatches:
    def __init__(self, maps: LandMaps, tier: Tier) -> None:
        self.maps, self.tier = maps, tier
        cell_m = maps.land.cell_m
        self._frustum = PaddedFrustum(cell_m)
        self._origin = (0.0, 0.0, 0.0)
        self.ground = _ground_batches(tier)
        self._patches = PatchTree(
            maps.bounds,
            cell_m,
            patch_cells=tier.patch_cells,
            reach_cells=tier.detail_reach,
            view_cells=tier.view_cells,
        )
        if tier.forest_cells:
            self.trees = Batch(_quads(GROVE_CELLS**2))
            self._groves = PatchTree(
                maps.bounds,
                cell_m,
                patch_cells=GROVE_CELLS,
                reach_cells=tier.forest_cells,
                view_cells=tier.forest_cells,
                headroom_m=TALLEST_TREE_M,
                wanted=maps.groves,
            )

    def update(self, frame: Frame, aspect: float) -> Array | None:
        """Gives the patches in view, as `PatchTree.inside` does, or None if they are as before."""
        eye, frustum, span_m = frame.view.eye, self._frustum, self.maps.land.span_m
        if moved := frustum.follow_eye(frame):
            self._patches.choose(frame, frustum.highest_eye, self.tier.mirror)
            if self.tier.forest_cells:
                self._groves.choose(frame, frustum.highest_eye)
        # Shaders count from the corner of the copy of the world that the eye is in.
        origin = (eye.x - eye.x % span_m, eye.z - eye.z % span_m, 0)
        if frustum.follow_turn(frame.view, aspect) or moved or origin != self._origin:
            self._origin = origin
            return self._cull(frame, frustum.planes())
        return None

    def _cull(self, frame: Frame, planes: Array) -> Array:
        rows = self._patches.inside(planes)
        rows[:, :3] -= self._origin
        squares = rows[:, :3]
        if self.tier.baked_levels:
            lowest, highest = rows[:, 3], rows[:, 4]
            dry = (lowest > 0) | (not frame.water)
            flooded = ~dry & (highest <= 0) & (not frame.wireframe)
            grainy = self._may_show_grain(rows, frame)
            for kind, chosen in (("DRY", dry), ("SHORE", ~(dry | flooded))):
                self.ground[f"{kind} GRAINY"].show(squares[chosen & grainy])
                self.ground[kind].show(squares[chosen & ~grainy])
            self.ground["OPEN"].show(squares[flooded] @ OVERLAP)
        else:
            self.ground["SHORE"].show(squares)
        if self.tier.forest_cells:
            self.trees.show(self._groves.inside(planes)[:, :3] - self._origin)
        return rows

    def _may_show_grain(self, rows: Array, frame: Frame) -> Array:
        x, z, size, lowest, highest = rows.T
        eye, half = frame.view.eye, size / 2
        east = np.abs(x + half - (eye.x - self._origin[0])) - half
        south = np.abs(z + half - (eye.z - self._origin[1])) - half
        apart = np.maximum([east, south, eye.y - np.maximum(highest, 0)], 0)
        is_near = np.square(apart).sum(0) < self.tier.grain_m**2
        is_steep = highest - lowest > size * CLIFF_RISE
        return np.asarray(is_near & is_steep if self.tier.cliffs_only else is_near)

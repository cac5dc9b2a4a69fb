"""The patches of land and the groves of trees that one eye sees, ready to be drawn."""

import numpy as np
from pyglm import glm

from game.frame import Frame
from game.geometry.mesh import Array, grid_triangles
from game.render.buffers import Geometry, floats
from game.render.land_maps import GROVE_CELLS, LandMaps
from game.render.lod.frustum import PaddedFrustum
from game.render.lod.patches import PatchTree
from game.render.shadow_maps import AHEAD
from game.render.tiers import Shadows, Tier

TALLEST_TREE_M = 25
# A patch that rises by less than this share of its width has no cliff.
CLIFF_RISE = 0.7
# A plane that every patch lies inside.
EVERYWHERE = np.array([(0, 0, 0, 0, 0, 0, 1.0)])
# Grows a patch a little, which closes the hairline gaps where its neighbour has more vertices.
OVERLAP = np.array([(1, 0, 0), (0, 1, 0), (-0.001, -0.001, 1.002)])


class Batch:
    """Copies of one patch, each laid over a square of the map: its corner's x and z, and size."""

    def __init__(self, triangles: Array) -> None:
        self._patch, self.count = Geometry((3,), triangles, per_instance=True), 0

    def show(self, squares: Array) -> None:
        # With none, one of no size is drawn, or the shader would be compiled in mid-flight.
        self._patch.rows.fill(floats(squares) or bytes(12))
        self.count = max(len(squares), 1)

    def draw(self, first_few: int = 0) -> None:
        self._patch.draw(first_few or self.count)


def _ground_batches(tier: Tier) -> dict[str, Batch]:
    """By their `#define`s in terrain.glsl. SHORE can show both land and water."""
    side = tier.patch_cells + 1
    # A triangle's flat values come from its last vertex, so that is its cell's corner.
    grid = np.roll(grid_triangles(side, side), -1, 1)
    if not tier.baked_levels:
        return {kind: Batch(grid) for kind in ("DRY", "SHORE", "OPEN")}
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
            self.trees, self.near_trees = (Batch(_quads(GROVE_CELLS**2)) for _ in range(2))
            # How many of the near groves, which are sorted by distance, each shadow map needs.
            self.groves_by_cascade: list[int] = []
            self._groves = PatchTree(
                maps.bounds,
                cell_m,
                patch_cells=GROVE_CELLS,
                reach_cells=tier.forest_cells,
                view_cells=tier.forest_cells,
                headroom_m=TALLEST_TREE_M,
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
        if self.tier.shadows and self.tier.forest_cells and (moved or origin != self._origin):
            self._find_near_trees(self.tier.shadows, eye, origin)
        if frustum.follow_turn(frame.view, aspect) or moved or origin != self._origin:
            self._origin = origin
            return self._cull(frame, frustum.planes())
        return None

    def _find_near_trees(self, shadows: Shadows, eye: glm.dvec3, origin: tuple[float, ...]) -> None:
        """All around the eye, since a tree that is out of view may cast a shadow into it."""
        squares = self._dry_groves(EVERYWHERE)[:, :3]
        side_m = GROVE_CELLS * self.maps.land.cell_m
        away_m = np.hypot(*(squares[:, :2] + side_m / 2 - eye.xz.to_tuple()).T) - side_m
        order = away_m.argsort()
        reaches_m = np.multiply(shadows.half_widths_m, 1 + AHEAD) + TALLEST_TREE_M
        counts = away_m[order].searchsorted(reaches_m)
        self.near_trees.show(squares[order[: counts[-1]]] - origin)
        self.groves_by_cascade = np.maximum(counts, 1).tolist()

    def _cull(self, frame: Frame, planes: Array) -> Array:
        rows = self._patches.inside(planes)
        rows[:, :3] -= self._origin
        squares = rows[:, :3]
        lowest, highest = rows[:, 3], rows[:, 4]
        dry = (lowest > 0) | (not frame.water)
        flooded = ~dry & (highest <= 0) & (not frame.wireframe)
        kinds, open_water = {"DRY": dry, "SHORE": ~(dry | flooded)}, squares[flooded]
        if self.tier.baked_levels:
            grainy, open_water = self._may_show_grain(rows, frame), open_water @ OVERLAP
            for kind, chosen in list(kinds.items()):
                kinds[kind], kinds[f"{kind} GRAINY"] = chosen & ~grainy, chosen & grainy
        for kind, chosen in kinds.items():
            self.ground[kind].show(squares[chosen])
        self.ground["OPEN"].show(open_water)
        if self.tier.forest_cells:
            groves = self._dry_groves(planes)
            groves[:, :3] -= self._origin
            reaches_m = self._grove_reaches_m(groves)
            self.trees.show(groves[self._within(reaches_m, groves, frame.view.eye), :3])
        return rows

    def _dry_groves(self, planes: Array) -> Array:
        """Nothing stands below the level of the sea."""
        groves = self._groves.inside(planes)
        return np.asarray(groves[groves[:, 4] > TALLEST_TREE_M])

    def _grove_reaches_m(self, groves: Array) -> Array:
        """One with no trees is drawn only as far as its boulders are."""
        woods, cell_m = self.maps.woods, self.maps.land.cell_m
        columns, rows = np.rint(groves.T[:2] / (GROVE_CELLS * cell_m)).astype(np.intp) % len(woods)
        cells = np.where(woods[rows, columns], self.tier.forest_cells, self.tier.boulder_cells)
        return np.asarray(cells * cell_m)

    def _may_show_grain(self, rows: Array, frame: Frame) -> Array:
        is_near = self._within(self.tier.grain_m, rows, frame.view.eye)
        is_steep = rows[:, 4] - rows[:, 3] > rows[:, 2] * CLIFF_RISE
        return np.asarray(is_near & is_steep if self.tier.cliffs_only else is_near)

    def _within(self, reach_m: Array | float, rows: Array, eye: glm.dvec3) -> Array:
        """Marks the patches that have ground this near to the eye. Their corners are as drawn."""
        x, z, size, _, highest = rows.T
        half = size / 2
        east = np.abs(x + half - (eye.x - self._origin[0])) - half
        south = np.abs(z + half - (eye.z - self._origin[1])) - half
        apart = np.maximum([east, south, eye.y - np.maximum(highest, 0)], 0)
        return np.asarray(np.square(apart).sum(0) < reach_m**2)

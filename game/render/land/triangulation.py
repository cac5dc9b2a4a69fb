"""The land without a GPU, where a triangle costs as much as fifty pixels: one mesh, made for
the eye with as few of them as keep its outline, and sorted into parts by the shader they need."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.geometry.mesh import Array
from game.render.land.land_maps import LandMaps
from game.render.land.lod.bintree import Bintree
from game.render.land.lod.frustum import Cone
from game.render.land.lod.height_bounds import SMALLEST_CELLS
from game.render.land.lod.horizon import Horizon
from game.render.tiers import Tier

# The corner of the copy of the world that the eye is in: x, z and 0.
Origin = tuple[float, float, float]

# By their `#define`s in terrain.glsl, the nearest first. Each grain adds a read to a pixel's cost.
KINDS = (
    *("DRY GRAINY CLOSE", "SHORE GRAINY CLOSE", "DRY GRAINY", "SHORE GRAINY"),
    *("DRY", "SHORE", "OPEN"),
)
GRIT_M = 50
# Open water's texels are not blended, and nearer than this that would show.
OPEN_FROM_M = 60
# A triangle that slopes less than this has no cliff.
CLIFF_SLOPE = 0.75
# A vertex slides into place over this share of the distance within which it is needed.
SLIDE_SHARE = 0.15
# Triangles are grouped into squares of at least this share of their distance.
GROUP_SHARE = 0.1
# The horizon is found from the lowest ground in blocks of this size, which double at this distance.
BLOCK_CELLS, BLOCK_REACH_CELLS = 4, 21
NO_FLOOR_M = -1e9


class Purpose(NamedTuple):
    """What a mesh is made for."""

    cone: Cone
    origin: Origin
    water: bool
    wireframe: bool

    def widened(self, angle_rad: float) -> Purpose:
        wider_rad = min(self.cone.half_angle_rad + angle_rad, math.pi / 2)
        return self._replace(cone=self.cone._replace(half_angle_rad=wider_rad))

    def serves(self, other: Purpose) -> bool:
        return self[1:] == other[1:] and self.cone.holds(other.cone)


class Sorted(NamedTuple):
    """The triangles that may be seen, in the order of their kinds and then from near to far."""

    # Rows, as terrain.glsl takes them.
    vertices: Array
    corners: Array
    # A column for each, as `PaddedFrustum.planes` takes them.
    boxes: Array
    kinds: Array
    # Each one's row of `squares`, which are as `PatchTree.inside` gives them.
    groups: Array
    squares: Array


class Triangulator:
    def __init__(self, maps: LandMaps, tier: Tier) -> None:
        self._maps, self._tier = maps, tier
        self._horizon = Horizon(maps.bounds, maps.land.cell_m, BLOCK_CELLS, BLOCK_REACH_CELLS)
        # Made now, while the work may be broken off. Drained land is rare, and is made in one go.
        self._bintrees = {True: self._bintree(water=True)}

    def steps(self, purpose: Purpose, highest_eye: glm.dvec3) -> Iterator[Sorted | None]:
        """There are three, of about the same length, and the last gives the mesh."""
        cone, origin, water, wireframe = purpose
        bounds, shift = self._maps.bounds, (origin[0], 0, origin[1])
        cone = cone._replace(tip=cone.tip - shift)
        if water not in self._bintrees:
            self._bintrees[water] = self._bintree(water)
        heights_m = (min(float(bounds.low[-1]), 0), max(float(bounds.high[-1]), 0))
        vertices, corners = self._bintrees[water].cover(cone, heights_m)
        yield None
        lows, highs = _extents(vertices, corners, cone)
        centres, halves = (lows + highs) / 2, (highs - lows) / 2
        boxes = np.concatenate([centres, halves, np.ones_like(halves[:1])])
        # A wireframe shows what is behind a ridge.
        if not wireframe:
            eye, radii = highest_eye - shift, np.hypot(halves[0], halves[2])
            seen = ~self._horizon.hides(eye, centres[0], centres[2], radii, highs[1])
            corners, boxes = corners.compress(seen, 1), boxes.compress(seen, 1)
        yield None
        tip = np.array(cone.tip, np.float32)[:, None]
        apart = np.maximum(np.abs(boxes[:3] - tip) - boxes[3:6], 0)
        away_m = np.sqrt(np.square(apart).sum(0)) - cone.slack_m
        squares, groups = self._grouped(boxes, away_m)
        kinds = self._kinds(purpose, squares[groups], away_m, vertices[:3].take(corners, 1))
        nearness = np.hypot(*(squares[:, :2] + squares[:, 2:3] / 2 - tip[::2, 0]).T).argsort()
        ranks = kinds * len(squares) + nearness.argsort()[groups]
        order = ranks.astype(np.uint16).argsort(kind="stable")
        yield Sorted(
            vertices.T,
            corners.T.astype(np.uint32).take(order, 0),
            boxes.take(order, 1),
            kinds.take(order),
            groups.take(order),
            squares,
        )

    def _bintree(self, water: bool) -> Bintree:
        land, tier, floor_m = self._maps.land, self._tier, 0 if water else NO_FLOOR_M
        return Bintree(
            land,
            self._maps.split_distances(floor_m, in_slices=water),
            floor_m=floor_m,
            detail=tier.mesh_detail,
            view_cells=tier.view_cells,
        )

    def _grouped(self, boxes: Array, away_m: Array) -> tuple[Array, Array]:
        """The squares of the height bounds that hold the triangles, and the one that each is in."""
        bounds, block_m = self._maps.bounds, SMALLEST_CELLS * self._maps.land.cell_m
        centres, halves = boxes[0:3:2] / block_m, boxes[3:6:2] / block_m - 0.01
        first, last = (np.floor(centres + way * halves).astype(np.int32) for way in (-1, 1))
        # Two places are in the same square if they differ in no higher bit.
        differing = first ^ last
        spread = np.maximum(differing[0] | differing[1], away_m * (GROUP_SHARE / block_m) - 1)
        levels = np.frexp(np.maximum(spread, 0.4))[1].clip(0, len(bounds.starts) - 1)
        columns, rows = first >> levels
        keys = (rows * 4096 + columns) * 16 + levels
        _, chosen, groups = np.unique(keys, return_index=True, return_inverse=True)
        levels, columns, rows = levels[chosen], columns[chosen], rows[chosen]
        index, size_m = bounds.index(levels, columns, rows), block_m * 2.0**levels
        squares = [columns * size_m, rows * size_m, size_m, bounds.low[index], bounds.high[index]]
        return np.stack(squares, 1), groups

    def _kinds(self, purpose: Purpose, squares: Array, away_m: Array, points: Array) -> Array:
        """Places in KINDS. `points` is indexed by axis, corner and triangle."""
        is_wet = (squares[:, 3] <= 0) & purpose.water
        is_flooded = is_wet & (squares[:, 4] <= 0) & (not purpose.wireframe)
        is_open = is_flooded & (away_m > OPEN_FROM_M)
        is_grainy, is_close = away_m < self._tier.grain_m, (away_m < GRIT_M) & ~is_flooded
        if self._tier.cliffs_only:
            is_grainy &= is_close | _is_steep(points)
        return np.where(is_open, len(KINDS) - 1, 4 + is_wet - 2 * is_grainy - 2 * is_close)


def _extents(vertices: Array, corners: Array, cone: Cone) -> tuple[Array, Array]:
    """The lowest and the highest x, y and z of each triangle, however its vertices slide."""
    own, older, needed_within_m = vertices[:3], vertices[3:6], vertices[6]
    away_m = np.hypot(own[0] - cone.tip.x, own[2] - cone.tip.z) + cone.slack_m
    other = np.where(away_m < needed_within_m * (1 - SLIDE_SHARE), own, older)
    lows, highs = np.minimum(own, other), np.maximum(own, other)
    return lows.take(corners, 1).min(1), highs.take(corners, 1).max(1)


def _is_steep(points: Array) -> Array:
    """The sides that meet at an apex are alike, and square to each other, on the map."""
    legs = np.square(points[:, :2] - points[:, 2:])
    return np.asarray(legs[1, 0] + legs[1, 1] > (legs[0, 0] + legs[2, 0]) * CLIFF_SLOPE**2)

"""A railway's line: where it goes, how high it lies, and what carries it."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.geometry.mesh import Mesh, Rgb, rgb
from game.geometry.solids import Box, Capsule, Placement, Solid
from game.geometry.transforms import facing
from game.world.grids import Grid
from game.world.landmarks.landmark import Piece
from game.world.landmarks.settlements import land
from game.world.landmarks.settlements.land import Axes
from game.world.landmarks.settlements.model import quads
from game.world.terrain.ground import Terrain

STEP_M, STEPS, STEPS_PER_PIECE = 30, 72, 24
# At each step it may turn by a few of these.
TURN, TURNS = math.tau / 96, np.array([0, -1, 1, -2, 2])
LOOK_AHEAD = np.array([1, 2.5, 4.5])
STEEPEST, ABOVE_GROUND_M, ABOVE_WATER_M = 0.035, 1.5, 5
HALF_WIDTH_M, GIRDER_M, HIGHEST_BANK_M, FOOTING_M = 4, 2.5, 6, 14
BALLAST, RAIL, GIRDER, PIER = map(rgb, ("#6c645c", "#d0d0d4", "#9c3828", "#b4ac9c"))


def follow_contour(terrain: Terrain, starts: Axes) -> Grid:
    """For each start, a row of turns that keeps to its height, and rather below than above."""
    x, z, heading = (np.reshape(column, (-1, 1, 1)).astype(float) for column in starts)
    level, turns = land.surface(terrain, x, z), []
    for _ in range(STEPS):
        # The chord of an arc is turned half as far as the arc.
        sine, cosine = land.sine_and_cosine(heading + TURN * TURNS[:, None] * (LOOK_AHEAD + 1) / 2)
        ahead_m = LOOK_AHEAD * STEP_M
        above = land.bed(terrain, x + sine * ahead_m, z - cosine * ahead_m) - level
        cost = np.maximum(4 * above, -above).sum(2, dtype=float) + 0.5 * np.abs(TURNS)
        turns.append(TURNS[np.round(cost, 2).argmin(1)])
        heading = heading + TURN * turns[-1][:, None, None]
        sine, cosine = land.sine_and_cosine(heading)
        x, z = x + sine * STEP_M, z - cosine * STEP_M
    return np.stack(turns, 1)


class Lines(NamedTuple):
    """A row of points for each line."""

    x: Grid
    y: Grid
    z: Grid
    # The highest and the lowest ground near each point.
    crest: Grid
    foot: Grid

    @classmethod
    def of(cls, terrain: Terrain, starts: Axes, turns: Grid) -> Lines:
        turns = np.hstack([0 * turns[:, :1], turns])
        headings = starts.heading + TURN * turns.cumsum(1)
        sine, cosine = land.sine_and_cosine(headings)
        x = starts.x + (sine.cumsum(1) - sine[:, :1]) * STEP_M
        z = starts.z - (cosine.cumsum(1) - cosine[:, :1]) * STEP_M
        around = Axes(x[..., None], z[..., None], headings[..., None])
        near = around.to_world(np.tile((-3.0, 3.0), 3), np.repeat((-10.0, 0, 10), 2))
        ground = land.surface(terrain, *near).astype(float)
        crest = ground.max(2)
        y = _graded(np.maximum(crest + ABOVE_GROUND_M, ABOVE_WATER_M))
        return cls(x, y, z, crest, ground.min(2))


def _graded(lowest: Grid) -> Grid:
    """The lowest smooth profile over these heights that a train can climb."""
    climb = np.arange(lowest.shape[1]) * STEP_M * STEEPEST
    onward = np.maximum.accumulate(lowest + climb, axis=1) - climb
    back = np.maximum.accumulate((lowest - climb)[:, ::-1], axis=1)[:, ::-1] + climb
    heights = np.maximum(onward, back)
    for _ in range(3):
        heights[:, 1:-1] = np.maximum(heights[:, 1:-1], (heights[:, :-2] + heights[:, 2:]) / 2)
    return np.asarray(heights)


def track(points: Grid, foot: Grid, earth: Rgb) -> list[Piece]:
    """On an embankment where it is low, and on a viaduct where it is high or over water."""
    way = np.gradient(points, axis=0)
    right = np.stack([-way[:, 2], 0 * foot, way[:, 0]], 1) / STEP_M
    pieces = []
    for first in range(0, STEPS, STEPS_PER_PIECE):
        part = slice(first, first + STEPS_PER_PIECE + 1)
        origin = points[first + STEPS_PER_PIECE // 2]
        drop = points[part, 1] - foot[part]
        is_high = (drop > HIGHEST_BANK_M) | (foot[part] <= 0)
        stretch = Stretch(points[part] - origin, right[part], drop, is_high)
        far = Stretch(*(column[::2] for column in stretch))
        pieces.append(
            Piece(
                Placement(glm.dvec3(*origin.tolist())),
                stretch.mesh(earth, is_near=True),
                stretch.solids(),
                far_mesh=far.mesh(earth, is_near=False),
                detail_within_m=500,
                seen_within_m=2000,
            )
        )
    return pieces


class Stretch(NamedTuple):
    points: Grid
    right: Grid
    drop_m: Grid
    is_high: Grid

    @property
    def is_spanned(self) -> Grid:
        return np.asarray(self.is_high[1:] | self.is_high[:-1])

    def _edge(self, right_m: float, up_m: float) -> Grid:
        return np.asarray(self.points + self.right * right_m + (0, up_m, 0))

    def _band(self, left: tuple[float, float], right: tuple[float, float]) -> Grid:
        """A quad for each step, between two edges of the cross-section."""
        first, second = self._edge(*left), self._edge(*right)
        return np.stack([first[:-1], second[:-1], second[1:], first[1:]], 1)

    def mesh(self, earth: Rgb, is_near: bool) -> Mesh:
        wide, spanned, toe = HALF_WIDTH_M, self.is_spanned, HALF_WIDTH_M + FOOTING_M / 2
        parts = [
            (self._band((-wide, 0), (wide, 0)), BALLAST),
            (self._band((-toe, -FOOTING_M), (-wide, 0))[~spanned], earth),
            (self._band((wide, 0), (toe, -FOOTING_M))[~spanned], earth),
            (self._band((-wide, -GIRDER_M), (-wide, 0))[spanned], GIRDER),
            (self._band((wide, 0), (wide, -GIRDER_M))[spanned], GIRDER),
            (self._piers(), PIER),
        ]
        if is_near:
            parts += [(self._band((x - 0.25, 0.2), (x + 0.25, 0.2)), RAIL) for x in (-1.5, 1.5)]
            parts.append((self._band((wide, -GIRDER_M), (-wide, -GIRDER_M))[spanned], BALLAST))
        colours = np.repeat([colour for _, colour in parts], [len(q) for q, _ in parts], 0)
        return quads(np.concatenate([corners for corners, _ in parts]), colours)

    @property
    def _has_pier(self) -> Grid:
        """The ends of a viaduct have one too, which closes the embankment."""
        return np.asarray(np.append(self.is_spanned, False) | np.append(False, self.is_spanned))

    def _piers(self) -> Grid:
        points, right, drop_m, _ = (column[self._has_pier, None] for column in self)
        back = right[..., ::-1] * (-1, 0, 1)
        ring = (
            right * np.array([[-1], [1], [1], [-1]]) * 3.2
            + back * np.array([[1], [1], [-1], [-1]]) * 1.4
        )
        top = points + ring - (0, 0.5, 0)
        base = points + ring * 1.3 - (drop_m[..., None] + FOOTING_M) * (0, 1, 0)
        following = [1, 2, 3, 0]
        return np.stack([base, base[:, following], top[:, following], top], 2).reshape(-1, 4, 3)

    def solids(self) -> list[Solid]:
        places = [glm.dvec3(*point) for point in self.points.tolist()]
        solids: list[Solid] = []
        for (start, end), is_spanned in zip(
            pairwise(places), self.is_spanned.tolist(), strict=True
        ):
            half_m = (GIRDER_M if is_spanned else FOOTING_M) / 2
            half_size = glm.dvec3(HALF_WIDTH_M + (not is_spanned), half_m, STEP_M / 2)
            solids.append(
                Box((start + end) / 2 - glm.dvec3(0, half_m, 0), half_size, facing(end - start))
            )
        for n in np.flatnonzero(self._has_pier).tolist():
            top, base = (places[n] - glm.dvec3(0, down_m, 0) for down_m in (3, self.drop_m[n] + 3))
            solids.append(Capsule(top, base, 2.6))
        return solids

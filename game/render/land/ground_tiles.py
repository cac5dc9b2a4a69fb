"""Which tiles of the ground cache an eye reads, and which of the world's tiles they hold."""

import numpy as np
from pyglm import glm

from game.geometry.mesh import Array

# A level is a square of this many tiles a side, each of this many texels a side.
TILES, TILE = 32, 32
SIZE = TILES * TILE
# What is worked out for one place of the eye holds until it has moved this many finest texels.
SLACK = 16
# The most of its own texels from the eye that a level is read. The rim is for the slack, and for
# baking tiles a little before they are needed.
REACH = SIZE // 2 - 48
# The grain and the filter read up to this many texels past a patch's edge.
BLEED = 3
# A window lies this many texels ahead of the eye, which is all that its rim has to spare behind.
LEAD = SIZE // 2 - TILE // 2 - REACH - SLACK - BLEED - 1
# As in terrain.glsl: a metre above the ground counts as this much of a metre along it.
HEIGHT_WEIGHT = 0.8
SLOTS = np.arange(TILES)


class TileWindows:
    """A window on the world for each level, around the eye. The last holds the whole world."""

    def __init__(self, levels: int, span_m: float) -> None:
        self._scales = 2.0 ** np.arange(levels)
        self._world_tiles = (TILES * self._scales[::-1, None, None]).astype(np.intp)
        self._span_m = span_m
        self.finest_m = span_m / SIZE / self._scales[-1]
        self._eye = glm.dvec3(np.inf)
        # By level, then x or z, then slot: the world's tile that the slot holds.
        self.held: Array = np.full((levels, 2, TILES), -1)

    def is_around(self, eye: glm.dvec3) -> bool:
        return bool(glm.distance(self._in_world(eye), self._eye) <= SLACK * self.finest_m)

    def centre_on(self, eye: glm.dvec3, forward: glm.dvec3) -> Array:
        """Marks the slots that now hold another tile, by level, row and column."""
        self._eye = eye = self._in_world(eye)
        middles = np.array([[eye.x], [eye.z]]) / (self._scales[:, None, None] * self._tile_m)
        way = np.array([[forward.x], [forward.z]])
        firsts = np.rint(middles + way * (LEAD / TILE)).astype(np.intp) - TILES // 2
        tiles = firsts + (SLOTS - firsts) % TILES
        self._ahead = (tiles + 0.5 - middles) * way
        tiles %= self._world_tiles
        moved, self.held = tiles != self.held, tiles
        return np.asarray(moved[:, 0, None, :] | moved[:, 1, :, None])

    def ahead(self, slots: Array) -> Array:
        """How far each lies ahead of the eye, in its own level's tiles."""
        return np.asarray((self._ahead[:, 0, None, :] + self._ahead[:, 1, :, None]).take(slots))

    def under(self, patches: Array, reach_texels: float) -> Array:
        """Marks the slots that these may read: rows of corner x and z, size, bottom and top."""
        eye = np.array([[self._eye.x], [self._eye.z]]) / self.finest_m
        rows = patches.T / self.finest_m
        starts, ends = rows[:2] - eye, rows[:2] + rows[2] - eye
        # Where there is water, its surface is drawn in place of the bed.
        bottom = rows[3] - self._eye.y / self.finest_m
        top = np.maximum(rows[4], 0) - self._eye.y / self.finest_m
        nearest = np.maximum(
            np.maximum(starts, -ends).max(0), np.maximum(bottom, -top) * HEIGHT_WEIGHT
        )
        farthest = np.maximum(
            np.maximum(ends, -starts).max(0), np.maximum(top, -bottom) * HEIGHT_WEIGHT
        )
        outer = self._scales * reach_texels + SLACK
        inner = self._scales * (reach_texels / 2) - SLACK
        outer[-1], inner[0] = np.inf, 0
        level, patch = np.nonzero((nearest <= outer[:, None]) & (farthest >= inner[:, None]))
        reach, scale = outer[level], self._scales[level]
        first = np.floor(((np.maximum(starts[:, patch], -reach) + eye) / scale - BLEED) / TILE)
        last = np.floor(((np.minimum(ends[:, patch], reach) + eye) / scale + BLEED) / TILE)
        first, counts = first.astype(np.intp), (last - first + 1).astype(np.intp)
        return _covered(len(self._scales), level, first % TILES, np.minimum(counts, TILES))

    @property
    def _tile_m(self) -> float:
        return float(self.finest_m * TILE)

    def _in_world(self, eye: glm.dvec3) -> glm.dvec3:
        return glm.dvec3(eye.x % self._span_m, eye.y, eye.z % self._span_m)


def _covered(levels: int, level: Array, firsts: Array, counts: Array) -> Array:
    """Marks the slots under rectangles that wrap. A row of slots is the bits of one number."""
    spans = ((1 << counts.astype(np.int64)) - 1) << firsts
    columns, rows = spans | spans >> TILES
    marked = np.zeros((levels, TILES), np.int64)
    if len(level):
        # The rectangles come sorted by level.
        starts = np.flatnonzero(np.diff(level, prepend=-1))
        lines = (rows[:, None] >> SLOTS & 1) * columns[:, None]
        marked[level[starts]] = np.bitwise_or.reduceat(lines, starts)
    return np.asarray(marked[..., None] >> SLOTS & 1, bool)


def widened(marks: Array) -> Array:
    """Also marks each marked slot's eight neighbours."""
    before, after = (SLOTS - 1), (SLOTS + 1) % TILES
    marks = marks | marks[:, before] | marks[:, after]
    return np.asarray(marks | marks[..., before] | marks[..., after])

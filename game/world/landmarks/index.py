"""Finds the things that are near a place, in a world that repeats."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

import numpy as np
from pyglm import glm

from game.geometry.solids import Placement
from game.world.grids import Grid
from game.world.landmarks.airway import wrapped
from game.world.landmarks.landmark import Piece

CELL_M, CELLS_KEPT = 400, 256


class SpatialHash[T]:
    """Discs on the map, listed for each square cell when that is first asked about."""

    def __init__(self, things: Sequence[T], discs: Grid, span_m: float) -> None:
        """`discs` has each thing's x, z and radius."""
        self._in_cell = lru_cache(CELLS_KEPT)(partial(_in_cell, things, discs, span_m))

    def around(self, place: glm.dvec3, reach_m: float) -> Sequence[tuple[T, glm.dvec3]]:
        """All that are within reach and a few more, each with the shift to its nearest copy."""
        return self._in_cell(place.x // CELL_M, place.z // CELL_M, math.ceil(reach_m / CELL_M))


def _in_cell[T](
    things: Sequence[T], discs: Grid, span_m: float, column: float, row: float, reach_cells: int
) -> list[tuple[T, glm.dvec3]]:
    offsets = discs[:, :2] - ((column + 0.5) * CELL_M, (row + 0.5) * CELL_M)
    nearest = wrapped(offsets, span_m)
    apart_m = np.hypot(*np.maximum(np.abs(nearest) - CELL_M / 2, 0).T)
    found = np.flatnonzero(apart_m <= discs[:, 2] + reach_cells * CELL_M).tolist()
    shifts = (nearest - offsets)[found].tolist()
    return [(things[n], glm.dvec3(x, 0, z)) for n, (x, z) in zip(found, shifts, strict=True)]


class PieceIndex:
    def __init__(
        self,
        pieces: Sequence[Piece],
        span_m: float,
        margin_m: Callable[[Piece], float] = lambda _piece: 0,
    ) -> None:
        """A piece counts as larger by its margin."""
        sized = [(piece, piece.radius_m + margin_m(piece)) for piece in pieces]
        discs = [
            (*piece.placement.position.xz, radius_m + (piece.motion.range_m if piece.motion else 0))
            for piece, radius_m in sized
        ]
        self._hash = SpatialHash(sized, np.reshape(discs, (-1, 3)), span_m)

    def near(
        self, place: glm.dvec3, reach_m: float, time_s: float
    ) -> Iterator[tuple[Piece, glm.dvec3]]:
        """Each with the shift to its nearest copy."""
        for (piece, radius_m), shift in self._hash.around(place, reach_m):
            away_m = glm.distance(piece.placement.position + shift, place)
            if piece.motion and away_m < radius_m + reach_m + piece.motion.range_m:
                away_m = glm.distance(piece.at(time_s).position + shift, place)
            if away_m < radius_m + reach_m:
                yield piece, shift


def shifted(piece: Piece, shift: glm.dvec3, time_s: float) -> Placement:
    position, attitude = piece.at(time_s)
    return Placement(position + shift, attitude)

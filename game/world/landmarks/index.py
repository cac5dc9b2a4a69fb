"""Finds the pieces that are near a place, in a world that repeats."""

from collections.abc import Iterator, Sequence

import numpy as np
from pyglm import glm

from game.geometry.solids import Placement
from game.world.grids import Grid
from game.world.landmarks.airway import wrapped
from game.world.landmarks.landmark import Piece


class PieceIndex:
    def __init__(self, pieces: Sequence[Piece], span_m: float) -> None:
        self.pieces, self._span_m = list(pieces), span_m
        origins = [piece.placement.position.to_tuple() for piece in pieces]
        self._origins = np.array(origins).reshape(-1, 3)
        self._bounds_m = np.array(
            [p.radius_m + (p.motion.range_m if p.motion else 0) for p in pieces]
        )

    def near(
        self, place: glm.dvec3, reach_m: Grid | float, time_s: float
    ) -> Iterator[tuple[Piece, glm.dvec3]]:
        """Each with the shift to its nearest copy. There may be a reach for each piece."""
        offsets = self._origins - place.to_tuple()
        nearest = offsets.copy()
        nearest[:, ::2] = wrapped(offsets[:, ::2], self._span_m)
        reaches_m = np.broadcast_to(reach_m, len(offsets))
        found = np.linalg.norm(nearest, axis=1) < self._bounds_m + reaches_m
        for index in np.flatnonzero(found).tolist():
            piece, shift = (
                self.pieces[index],
                glm.dvec3(*(nearest[index] - offsets[index]).tolist()),
            )
            apart_m = glm.distance(piece.at(time_s).position + shift, place)
            if apart_m < piece.radius_m + reaches_m[index]:
                yield piece, shift


def shifted(piece: Piece, shift: glm.dvec3, time_s: float) -> Placement:
    position, attitude = piece.at(time_s)
    return Placement(position + shift, attitude)

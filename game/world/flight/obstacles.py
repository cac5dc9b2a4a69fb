"""All that stands in a flight's way besides the land, and what of it is near one plane."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.geometry.solids import Placement, Solid
from game.world.landmarks.index import PieceIndex, SpatialHash, shifted
from game.world.landmarks.landmark import Gap, Landmark, Piece


class NearPiece(NamedTuple):
    piece: Piece
    # To its nearest copy, in a world that repeats.
    shift: glm.dvec3
    solids: Sequence[Solid]

    def at(self, time_s: float) -> Placement:
        return shifted(self.piece, self.shift, time_s)


class Obstacles:
    def __init__(self, landmarks: Sequence[Landmark], span_m: float) -> None:
        pieces = [each for landmark in landmarks for each in landmark.pieces]
        self._solid = PieceIndex([each for each in pieces if each.solids or each.deck], span_m)
        self._decks = PieceIndex([each for each in pieces if each.deck], span_m)
        gaps = [gap for each in landmarks for gap in each.gaps]
        discs = [(*gap.placement.position.xz, gap.half_width_m) for gap in gaps]
        self._gaps = SpatialHash(gaps, np.reshape(discs, (-1, 3)), span_m)

    def near(self, place: glm.dvec3, reach_m: float, time_s: float) -> list[NearPiece]:
        """With only those of their solids that are within reach."""
        found = []
        for piece, shift in self._solid.near(place, reach_m, time_s):
            local = shifted(piece, shift, time_s).to_local(place)
            # A piece that turns brings other solids round.
            solids = [
                solid
                for solid in piece.solids
                if piece.motion or glm.distance(solid.closest(local), local) < reach_m
            ]
            if solids or piece.deck:
                found.append(NearPiece(piece, shift, solids))
        return found

    def has_deck_near(self, place: glm.dvec3, reach_m: float, time_s: float) -> bool:
        return any(self._decks.near(place, reach_m, time_s))

    def gaps_near(self, place: glm.dvec3, reach_m: float) -> Iterator[Gap]:
        """Each is moved to its nearest copy."""
        for gap, shift in self._gaps.around(place, reach_m):
            centre = gap.placement.position + shift
            if glm.distance(centre.xz, place.xz) < gap.half_width_m + reach_m:
                yield gap._replace(placement=gap.placement._replace(position=centre))


def distance_m(nearby: Sequence[NearPiece], place: glm.dvec3, time_s: float) -> float:
    """To the nearest solid."""
    least = math.inf
    for each in nearby:
        local = each.at(time_s).to_local(place)
        for solid in each.solids:
            least = min(least, glm.distance(solid.closest(local), local))
    return least

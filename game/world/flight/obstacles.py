"""All that stands in a flight's way besides the land, and what of it is near one plane."""

import math
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.geometry.solids import Placement, Solid
from game.world.landmarks.index import PieceIndex, SpatialHash, shifted
from game.world.landmarks.landmark import Gap, Landmark, Piece

ROUNDING_M = 0.01


class NearPiece(NamedTuple):
    piece: Piece
    # To its nearest copy, in a world that repeats.
    shift: glm.dvec3
    solids: Sequence[Solid]
    # Where it was looked up from, in its own axes, and its solids by their distance from there.
    seen_from: glm.dvec3
    by_distance: Sequence[tuple[float, Solid]]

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
        # A restart puts each plane where it began before, and is spared the search.
        self._at_start: dict[tuple[float, ...], Sequence[NearPiece]] = {}

    def near(self, place: glm.dvec3, reach_m: float, time_s: float) -> Sequence[NearPiece]:
        """With only those of their solids that are within reach."""
        if time_s:
            return self._search(place, reach_m, time_s)
        if (key := (*place, reach_m)) not in self._at_start:
            self._at_start[key] = tuple(self._search(place, reach_m, time_s))
        return self._at_start[key]

    def _search(self, place: glm.dvec3, reach_m: float, time_s: float) -> list[NearPiece]:
        found = []
        for piece, shift in self._solid.near(place, reach_m, time_s):
            local = shifted(piece, shift, time_s).to_local(place)
            measured = [(glm.distance(each.closest(local), local), each) for each in piece.solids]
            # A piece that turns brings other solids round.
            near = [pair for pair in measured if piece.motion or pair[0] < reach_m]
            if near or piece.deck:
                solids, by_distance = [each for _m, each in near], sorted(near, key=itemgetter(0))
                found.append(NearPiece(piece, shift, solids, local, by_distance))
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
        moved_m = glm.distance(local, each.seen_from) + ROUNDING_M
        for was_m, solid in each.by_distance:
            if was_m - moved_m > least:
                break
            least = min(least, glm.distance(solid.closest(local), local))
    return least

"""The air that landmarks must leave free for a level's route."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from pyglm import glm

from game.geometry.mesh import unit
from game.geometry.solids import Solid
from game.world.course.route import GAP_M, Route
from game.world.grids import Grid
from game.world.landmarks.landmark import Gap, Landmark, Piece

# What a route keeps between itself and any solid, and what it needs in a gap that it threads.
BESIDE_ROUTE_M, IN_A_GAP_M = 55, 32
# More than half the way between a sight line's points, so that nothing slips between them.
BESIDE_SIGHT_LINE_M = 14
FREE_RUN_M, IN_THE_WAY_M = 1900, 22
# A moving piece is tried at this many moments, this far apart.
MOMENTS, MOMENT_S = 120, 7.3


def wrapped(offsets: Grid, span_m: float) -> Grid:
    """The same offsets in the nearest copy of a world that repeats."""
    return np.asarray(offsets - np.floor(offsets / span_m + 0.5) * span_m)


def is_free_flight(route: Route) -> bool:
    return len(route.points) == 2 and not len(route.gates)


def flown_line(route: Route) -> Grid:
    """Points about GAP_M apart. A free flight runs straight on from its start."""
    first, second = route.points[:2]
    if is_free_flight(route):
        return np.asarray(first + unit(second - first) * np.arange(0, FREE_RUN_M, GAP_M)[:, None])
    return route.points if len(route.gates) else _filled_in(route.points)


def _filled_in(corners: Grid) -> Grid:
    legs = [
        np.linspace(start, end, int(np.linalg.norm(end - start) / GAP_M) + 2)
        for start, end in pairwise(corners)
    ]
    return np.concatenate([np.zeros((0, 3)), *legs])


class Airway:
    def __init__(self, route: Route, span_m: float) -> None:
        self._line, self._span_m = flown_line(route), span_m
        self._sight_lines = _filled_in(route.points[route.gates])

    def admits(self, landmark: Landmark, spans_route: bool) -> bool:
        if spans_route and not any(map(self.threads, landmark.gaps)):
            return False
        room_m = IN_A_GAP_M if spans_route else BESIDE_ROUTE_M
        return not any(
            self._touches(piece, self._line, room_m)
            or self._touches(piece, self._sight_lines, BESIDE_SIGHT_LINE_M)
            for piece in landmark.pieces
            if piece.solids
        )

    def is_blocked_by(self, landmark: Landmark) -> bool:
        return any(self._touches(p, self._line, IN_THE_WAY_M) for p in landmark.pieces if p.solids)

    def threads(self, gap: Gap) -> bool:
        offsets = self._offsets(self._line, gap.placement.position)
        axes = np.array(glm.mat3_cast(gap.placement.attitude).to_list())
        across, up, along = np.abs(axes @ offsets.T)
        inside = (across < gap.half_width_m) & (up < gap.half_height_m) & (along < GAP_M * 0.6)
        return bool(inside.any())

    def _offsets(self, points: Grid, origin: glm.dvec3) -> Grid:
        offsets = points - tuple(origin)
        offsets[:, ::2] = wrapped(offsets[:, ::2], self._span_m)
        return np.asarray(offsets)

    def _touches(self, piece: Piece, points: Grid, room_m: float) -> bool:
        return any(
            glm.distance(solid.closest(point), point) < room_m
            for solid, point in self._close_pairs(piece, points, room_m)
        )

    def _close_pairs(
        self, piece: Piece, points: Grid, room_m: float
    ) -> Iterator[tuple[Solid, glm.dvec3]]:
        """Solids and the points that come near them, in the piece's own axes."""
        reach_m = piece.radius_m + room_m + (piece.motion.range_m if piece.motion else 0)
        offsets = self._offsets(points, piece.placement.position)
        offsets = offsets[(offsets * offsets).sum(1) < reach_m * reach_m]
        if not len(offsets):
            return
        placements = [piece.at(n * MOMENT_S) for n in range(MOMENTS if piece.motion else 1)]
        moved = np.array([tuple(p.position - piece.placement.position) for p in placements])
        turns = np.array([glm.mat3_cast(p.attitude).to_list() for p in placements])
        local = ((offsets - moved[:, None]) @ turns.swapaxes(1, 2)).reshape(-1, 3)
        centres = np.array([tuple(solid.centre) for solid in piece.solids])
        bounds_m = np.array([solid.bounding_radius_m + room_m for solid in piece.solids])
        close = np.linalg.norm(local[:, None] - centres, axis=2) < bounds_m
        for point, solid in np.argwhere(close).tolist():
            yield piece.solids[solid], glm.dvec3(*local[point].tolist())

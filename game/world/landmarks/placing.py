"""Chooses the sites of a world's landmarks, clear of each other and of the level's route."""

import math
import zlib
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import force_setattr
from pyglm import glm

from game.i18n import _
from game.world.course.route import Route
from game.world.grids import Grid
from game.world.landmarks.kinds import KINDS
from game.world.landmarks.landmark import Landmark, Piece, Site, Survey
from game.world.recipes import Degrees, GroundRecipe, Place, Table
from game.world.terrain.ground import Terrain

# What a route keeps between itself and any solid, and what it needs in a gap that it threads.
BESIDE_ROUTE_M, IN_A_GAP_M = 55, 16
# A moving piece is tried at this many moments, this far apart.
MOMENTS, MOMENT_S = 120, 7.3
NamedSite = tuple[str, Site]


class LandmarkRecipe(Table, frozen=True):
    kind: str
    at_m: tuple[Place, Place]
    heading_deg: Degrees = 0

    def __post_init__(self) -> None:
        force_setattr(self, "kind", self.kind.lower())
        if self.kind not in KINDS:
            text = _("there is no landmark called {kind}; there are {kinds}")
            raise ValueError(text.format(kind=self.kind, kinds=", ".join(sorted(KINDS))))

    @property
    def site(self) -> NamedSite:
        return self.kind, Site(*self.at_m, math.radians(self.heading_deg))


def build(sites: Sequence[NamedSite], terrain: Terrain, ground: GroundRecipe) -> list[Landmark]:
    return [KINDS[kind].build(site, terrain, ground) for kind, site in sites]


def choose_sites(survey: Survey, seed: int, given: Sequence[Landmark]) -> list[NamedSite]:
    """Around the landmarks that are `given` already."""
    terrain, chosen = survey.terrain, []
    standing = list(given)
    taken = np.reshape(
        [disc for mark in given for disc in (*mark.footprint, *mark.airspace)], (-1, 3)
    )
    for name, kind in KINDS.items():
        # Each kind has its own random numbers, so that a new kind moves none of the others.
        rng = np.random.default_rng([seed, zlib.crc32(name.encode())])
        for site in kind.find(survey._replace(rng=rng, standing=tuple(standing))):
            landmark = kind.build(site, terrain, survey.ground)
            discs = np.array(landmark.footprint).reshape(-1, 3)
            room_m = IN_A_GAP_M if site.spans_route else BESIDE_ROUTE_M
            if _overlap(discs, taken, terrain.span_m):
                continue
            if survey.route and blocks(landmark, survey.route, room_m, terrain.span_m):
                continue
            chosen.append((name, site))
            standing.append(landmark)
            taken = np.vstack([taken, discs, *landmark.airspace])
    return chosen


def wrapped(offsets: Grid, span_m: float) -> Grid:
    """The same offsets in the nearest copy of a world that repeats."""
    return np.asarray((offsets + span_m / 2) % span_m - span_m / 2)


def blocks(landmark: Landmark, route: Route, room_m: float, span_m: float) -> bool:
    return any(
        glm.distance(solid.closest(point), point) < room_m
        for piece in landmark.pieces
        for point in _points_near(piece, route, room_m, span_m)
        for solid in piece.solids
    )


def _points_near(piece: Piece, route: Route, room_m: float, span_m: float) -> Iterator[glm.dvec3]:
    """The route's points that come near it, in its own axes."""
    for moment in range(MOMENTS if piece.motion else 1) if piece.solids else ():
        placement = piece.at(moment * MOMENT_S)
        offsets = route.points - placement.position.to_tuple()
        offsets[:, ::2] = wrapped(offsets[:, ::2], span_m)
        distances = np.linalg.norm(offsets, axis=1) - piece.radius_m - room_m
        if piece.motion and distances.min() > 2 * piece.motion.range_m:
            return
        for offset in offsets[distances < 0].tolist():
            yield glm.conjugate(placement.attitude) * glm.dvec3(*offset)


def _overlap(discs: Grid, taken: Grid, span_m: float) -> bool:
    apart = np.linalg.norm(wrapped(discs[:, None, :2] - taken[:, :2], span_m), axis=2)
    return bool((apart < discs[:, 2:] + taken[:, 2]).any())

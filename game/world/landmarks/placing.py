"""Chooses the sites of a world's landmarks, clear of each other and of the level's route."""

import math
import zlib
from collections.abc import Sequence

import numpy as np
from msgspec.structs import force_setattr

from game.i18n import _
from game.world.course.route import Route
from game.world.grids import Grid
from game.world.landmarks.airway import Airway, wrapped
from game.world.landmarks.kinds import KINDS
from game.world.landmarks.landmark import Landmark, Site, Survey, taken_by
from game.world.recipes import Degrees, GroundRecipe, Place, Table
from game.world.terrain.ground import Terrain

NamedSite = tuple[str, Site]

# On real land. A pilot needs somewhere to land, however wild it is.
ANYWHERE = ("airfield", "carrier")
# Of these, only such a share may stand in a river, as jetties do.
HOMES, MOST_FLOODED = ("village", "farm"), 0.09
SHORE_M, PASTURES_M, CANYON_STRATA = 15, 250, 0.6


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


def choose(
    survey: Survey, seed: int, given: Sequence[Landmark]
) -> tuple[list[NamedSite], list[Landmark]]:
    """Sites around the landmarks that are `given` already, and what is built on them."""
    terrain = survey.terrain
    chosen: list[NamedSite] = []
    airway = survey.route and Airway(survey.route, terrain.span_m)
    standing = list(given)
    taken = taken_by(given)
    for name, kind in KINDS.items():
        # Each kind has its own random numbers, so that a new kind changes none of the others'.
        rng = np.random.default_rng([seed, zlib.crc32(name.encode())])
        for site in kind.find(survey._replace(rng=rng, standing=tuple(standing), chosen=chosen)):
            if survey.is_real and not _belongs(name, site, survey):
                continue
            landmark = kind.build(site, terrain, survey.ground)
            discs = np.reshape(landmark.footprint, (-1, 3))
            if _overlap(discs, taken, terrain.span_m):
                continue
            if terrain.in_lakes(discs[:, 0], discs[:, 1]).any():
                continue
            if name in HOMES and survey.wet_share(discs[:, 0], discs[:, 1]) > MOST_FLOODED:
                continue
            if airway and not airway.admits(landmark, site.spans_route):
                continue
            chosen.append((name, site))
            standing.append(landmark)
            taken = np.vstack([taken, discs, *landmark.airspace])
    return chosen, standing[len(given) :]


def out_of_the_way(
    found: Sequence[Landmark], given: Sequence[Landmark], route: Route, span_m: float
) -> list[Landmark]:
    """Those of the `found` that leave room for the route and for the `given` ones."""
    airway, taken = Airway(route, span_m), taken_by(given)
    return [
        each
        for each in found
        if not _overlap(np.reshape(each.footprint, (-1, 3)), taken, span_m)
        and not airway.is_blocked_by(each)
    ]


def _belongs(kind: str, site: Site, survey: Survey) -> bool:
    """Nobody builds on a glacier or down a canyon, and only deserts and coasts have arches."""
    ground, height_m = survey.ground, survey.terrain.bed(site.x, site.z)
    is_canyon = (
        ground.strata > CANYON_STRATA and height_m < ground.dry_line_m < survey.terrain.top_m
    )
    is_wild = is_canyon or height_m > min(ground.tree_line_m + PASTURES_M, ground.snow_line_m)
    if kind == "turbine" and ground.strata > CANYON_STRATA:
        return False
    if kind == "arch":
        return height_m < SHORE_M or (bool(ground.dry_line_m) and not is_canyon)
    if kind == "bridge" and not site.spans_route:
        return height_m < SHORE_M and not is_wild
    return kind in ANYWHERE or not is_wild


def _overlap(discs: Grid, taken: Grid, span_m: float) -> bool:
    if not len(discs):
        return False
    # Only those near the first disc need to be compared with them all.
    reach_m = (np.abs(discs[:, :2] - discs[0, :2]) + discs[:, 2:]).max()
    from_first = np.abs(wrapped(taken[:, :2] - discs[0, :2], span_m))
    taken = taken[np.maximum(*from_first.T) < reach_m + taken[:, 2]]
    apart = np.linalg.norm(wrapped(discs[:, None, :2] - taken[:, :2], span_m), axis=2)
    return bool((apart < discs[:, 2:] + taken[:, 2]).any())

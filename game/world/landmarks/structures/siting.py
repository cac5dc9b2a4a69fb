"""What all structures share in looking for sites.

Places are whole metres, headings come from a table, and scores use only arithmetic that rounds
alike everywhere, so that a seed gives the same sites on every computer.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from game.world.course.route import GAP_M
from game.world.grids import Grid
from game.world.landmarks.airway import flown_line, is_free_flight, wrapped
from game.world.landmarks.landmark import Site, Survey
from game.world.landmarks.structures.character import character_of
from game.world.terrain.generators import SPAN_M
from game.world.terrain.ground import Terrain

HEADINGS = 128
ANGLES = np.arange(HEADINGS) * (2 * np.pi / HEADINGS)
EAST, SOUTH = np.round(np.sin(ANGLES), 6), np.round(-np.cos(ANGLES), 6)
# A larger world gets more landmarks, up to this many times the usual number.
MOST_PER_WORLD = 1.5
REGION_MARGIN = 0.04
# Sites keep these distances in a world of the usual size, and less in a smaller one.
FROM_OWN_KIND_M, FROM_OTHERS_M = 1900, 800
# This share of the places tried lies in view of a flight's start, this far ahead and aside.
SHARE_AT_START, AHEAD_M, ASIDE_PER_M = 0.04, (1100, 2600), 0.5
# A place in that view goes first. For these kinds it must be among this share of the best.
NEED_GOOD_SITES, GOOD_ENOUGH_AT_START = ("bridge", "arch", "dam"), 0.6
MOST_MISFITS = 8
# On a route: how many points a crossing keeps from a ring, and from a free flight's start.
FROM_GATES, FROM_START = 5, 40
CROSSINGS_APART_M = 1300


class Places(NamedTuple):
    x: Grid
    z: Grid
    # Indices into ANGLES.
    way: Grid

    def only(self, which: Grid) -> Places:
        return Places(self.x[which], self.z[which], self.way[which])

    def site(self, index: int, *numbers: float, spans_route: bool = False) -> Site:
        x, z, heading = float(self.x[index]), float(self.z[index]), float(ANGLES[self.way[index]])
        return Site(x, z, heading, tuple(map(float, numbers)), spans_route)

    def heights(
        self, terrain: Terrain, right_m: Grid | float = 0, ahead_m: Grid | float = 0
    ) -> Grid:
        """A row for each place: the bed's height at these offsets from it."""
        east, south = EAST[self.way, None], SOUTH[self.way, None]
        x = self.x[:, None] + east * ahead_m - south * right_m
        z = self.z[:, None] + south * ahead_m + east * right_m
        return bed_at(terrain, x, z)

    def around(self, terrain: Terrain, radius_m: float) -> Grid:
        """A row for each place: the bed's height at eight points around it."""
        eighths = slice(None, None, HEADINGS // 8)
        return self.heights(terrain, EAST[eighths] * radius_m, SOUTH[eighths] * radius_m)


def bed_at(terrain: Terrain, x: Grid, z: Grid) -> Grid:
    size = len(terrain.heights)
    column, row = (np.rint(m / terrain.cell_m).astype(np.intp) & (size - 1) for m in (x, z))
    return np.asarray(terrain.heights.take(row * size + column))


def _share_of_usual_area(terrain: Terrain) -> float:
    west, north, east, south = terrain.region_m.tolist()
    return float((east - west) * (south - north) / (SPAN_M * SPAN_M))


def scattered(survey: Survey, count: int) -> Places:
    """At random, in the part of the world that is worth visiting."""
    terrain, shares = survey.terrain, survey.rng.random((2, count))
    west, north, east, south = terrain.region_m
    margin = REGION_MARGIN if min(east - west, south - north) < terrain.span_m else 0
    x, z = terrain.within_region(*(margin + shares * (1 - 2 * margin)))
    if survey.route:
        few = int(count * SHARE_AT_START)
        start, (way_x, way_z) = _start(survey.route.points)
        ahead = AHEAD_M[0] + shares[0, :few] * (AHEAD_M[1] - AHEAD_M[0])
        aside = (2 * shares[1, :few] - 1) * ASIDE_PER_M * ahead
        x[:few] = (start[0] + way_x * ahead - way_z * aside) % terrain.span_m
        z[:few] = (start[2] + way_z * ahead + way_x * aside) % terrain.span_m
    places = Places(np.rint(x), np.rint(z), survey.rng.integers(HEADINGS, size=count))
    return places.only((west <= x) & (x <= east) & (north <= z) & (z <= south))


def _start(points: Grid) -> tuple[Grid, Grid]:
    """A route's first point, and its way over the ground."""
    way = (points[1] - points[0])[::2]
    return points[0], way / (math.sqrt((way * way).sum()) or 1)


def _seen_from_start(survey: Survey, places: Places) -> Grid:
    if not survey.route:
        return np.zeros(len(places.x), bool)
    terrain, (start, way) = survey.terrain, _start(survey.route.points)
    x, z = wrapped(np.array([places.x - start[0], places.z - start[2]]), terrain.span_m)
    ahead, aside = x * way[0] + z * way[1], np.abs(x * way[1] - z * way[0])
    seen = (AHEAD_M[0] < ahead) & (ahead < AHEAD_M[1]) & (aside < ahead * ASIDE_PER_M)
    shares = np.arange(1, 21) / 20
    land = bed_at(terrain, start[0] + x[seen, None] * shares, start[2] + z[seen, None] * shares)
    sight = start[1] + (np.maximum(land[:, -1:], 0) + 30 - start[1]) * shares
    seen[seen] = (land < sight).all(1)
    return np.asarray(seen)


def _farther_than(reach_m: float, site: Site, places: Places, span_m: float) -> Grid:
    x, z = wrapped(places.x - site.x, span_m), wrapped(places.z - site.z, span_m)
    return np.asarray(x * x + z * z > reach_m * reach_m)


def spread(
    survey: Survey, kind: str, places: Places, scores: Grid, site_at: Callable[[int], Site]
) -> Iterator[Site]:
    """The best of the places that score above 0, well apart, until the world has enough."""
    terrain, share = survey.terrain, min(_share_of_usual_area(survey.terrain), MOST_PER_WORLD)
    wanted = math.ceil(character_of(survey.ground).counts[kind] * share)
    scale = min(1, 2 * math.sqrt(share))
    order = np.argsort(-scores, kind="stable")[: (scores > 0).sum()]
    is_first = _seen_from_start(survey, places.only(order))
    if kind in NEED_GOOD_SITES:
        is_first[math.ceil(len(order) * GOOD_ENOUGH_AT_START) :] = False
    order = np.append(order[is_first], order[~is_first])
    places, free = places.only(order), np.ones(len(order), bool)
    known = found = misfits = 0
    while misfits < MOST_MISFITS + wanted // 2:
        for name, site in survey.chosen[known:]:
            reach_m = (FROM_OWN_KIND_M if name == kind else FROM_OTHERS_M) * scale
            free &= _farther_than(reach_m, site, places, terrain.span_m)
            known, found = known + 1, found + (name == kind)
        if found >= wanted or not free.any():
            return
        site = site_at(int(order[best := free.argmax()]))
        yield site
        misfits += len(survey.chosen) == known
        free &= _farther_than(150, places.site(int(best)), places, terrain.span_m)


def along_route(survey: Survey) -> tuple[Places, Grid]:
    """Where something may stand across the route, and the route's height there."""
    route = survey.route
    if not route or not (len(route.gates) or is_free_flight(route)):
        return Places(np.zeros(0), np.zeros(0), np.zeros(0, int)), np.zeros(0)
    line = flown_line(route)
    if len(route.gates):
        at = np.arange(route.gates[0], route.gates[-1])
        at = at[np.abs(at[:, None] - route.gates).min(1) >= FROM_GATES]
    else:
        # Not beyond a hill that the line runs into.
        clear = np.logical_and.accumulate(line[:, 1] > bed_at(survey.terrain, *line.T[::2]))
        at = np.arange(FROM_START, clear.sum() - 200 // GAP_M)
    east, _, south = (line[at + 1] - line[at - 1]).T
    way = (east[:, None] * EAST + south[:, None] * SOUTH).argmax(1)
    return Places(np.rint(line[at, 0]), np.rint(line[at, 2]), way), np.rint(line[at, 1])


def across_route(
    survey: Survey, most: int, places: Places, scores: Grid, site_at: Callable[[int], Site]
) -> Iterator[Site]:
    """The best of the places that score above 0, until the route is crossed this often."""
    free, span_m = scores > 0, survey.terrain.span_m
    for _ in range(MOST_MISFITS + most):
        crossings = [site for _, site in survey.chosen if site.spans_route]
        for site in crossings:
            free &= _farther_than(CROSSINGS_APART_M, site, places, span_m)
        if len(crossings) >= most or not free.any():
            return
        best = int(np.where(free, scores, 0).argmax())
        yield site_at(best)
        free &= _farther_than(120, places.site(best), places, span_m)

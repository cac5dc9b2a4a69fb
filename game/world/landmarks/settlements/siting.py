"""Spreads sites over a world, with some of them where a flight is sure to see them."""

from collections.abc import Callable, Iterator

import numpy as np

from game.world.grids import Grid
from game.world.landmarks.landmark import Site, Survey
from game.world.landmarks.settlements import land
from game.world.landmarks.settlements.land import Axes

# A route has a view for every so many of its points.
POINTS_PER_VIEW, MOST_VIEWS = 80, 6
# What is in view lies this far ahead, and at most this share of that to the side.
NEAREST_M, FARTHEST_M, SPREAD = 450, 2600, 0.6
# Something this tall must show above the land between.
SHOWING_M = 12
SHORTLIST, JOSTLES, JOSTLE_M = 40, 10, 70
# A real river's bed is the flattest ground there is.
RIVER_COST = 2


def views(survey: Survey, tries: int) -> Iterator[Axes]:
    """Places that are seen from the start, nearest first. Then the same along the route."""
    if not survey.route:
        return
    points, terrain = survey.route.points, survey.terrain
    for index in range(0, len(points) - 1, POINTS_PER_VIEW)[:MOST_VIEWS]:
        (x, y, z), (east, _, south) = points[index], points[index + 1] - points[index]
        ahead = np.linspace(NEAREST_M, FARTHEST_M, tries)[:, None] / (land.length(east, south) or 1)
        aside, turn = survey.rng.uniform(-1, 1, (2, tries, 1))
        sites = Axes(
            np.round(x + ahead * (east - south * aside * SPREAD)),
            np.round(z + ahead * (south + east * aside * SPREAD)),
            np.round(turn * np.pi, 3),
        )
        shares = np.linspace(0.1, 1, 12)
        ground = land.surface(terrain, x + (sites.x - x) * shares, z + (sites.z - z) * shares)
        sight = y + (ground[:, -1:] + SHOWING_M - y) * shares
        yield sites.taken((ground < sight).all(1) & land.is_real(terrain, sites.x, sites.z)[:, 0])


class Spreader:
    """Picks the cheapest sites that have room, and keeps its picks apart."""

    def __init__(
        self, survey: Survey, cost: Callable[[Axes], Grid], room_m: float, apart_m: float
    ) -> None:
        self._survey, self._cost, self._apart_m = survey, cost, apart_m
        self._taken = np.vstack(
            [land.taken_discs(survey, room_m), land.route_discs(survey, room_m)]
        )
        self._picked = np.zeros((0, 3))

    def __len__(self) -> int:
        return len(self._picked)

    def pick(self, sites: Axes, count: int, dearest: float) -> Iterator[Site]:
        span_m = self._survey.terrain.span_m
        sites = sites.taken(land.gap_to(self._picked, sites.x, sites.z, span_m)[:, 0] > 0)
        best = sites.taken(land.cheapest(self._cost(sites), SHORTLIST + 8 * count))
        # Each of the best is jostled, and settles where it is cheapest.
        sites = land.around(self._survey, best, JOSTLES, JOSTLE_M, turn=0.8)
        cost = np.round(self._cost(sites), 3)
        rows = cost.reshape(-1, JOSTLES).argmin(1) + np.arange(len(best.x)) * JOSTLES
        sites, cost = sites.taken(rows), cost[rows]
        has_room = land.gap_to(self._taken, sites.x, sites.z, span_m)[:, 0] > 0
        cost = np.where(has_room & (cost < dearest), cost, np.inf)
        for _ in range(count):
            for row in land.cheapest(cost, 1).tolist():
                site = sites.site(row)
                self._picked = np.vstack([self._picked, (site.x, site.z, self._apart_m)])
                cost[land.gap_to(self._picked[-1:], sites.x, sites.z, span_m)[:, 0] < 0] = np.inf
                yield site


def building_cost(survey: Survey, sites: Axes, half_width_m: float, half_length_m: float) -> Grid:
    """About the slope of the ground, and more for water, snow and height. 0.1 is good."""
    terrain = survey.terrain
    right = np.repeat((-half_width_m, 0, half_width_m), 5)
    x, z = sites.to_world(right, np.tile(np.linspace(-half_length_m, half_length_m, 5), 3))
    heights = land.bed(terrain, x, z).astype(float).reshape(-1, 3, 5)
    dry, middle = np.maximum(heights, 0), heights[:, 1, 2]
    along = np.abs(np.diff(dry, axis=2)).mean((1, 2)) / (half_length_m / 2)
    across = np.abs(np.diff(dry, axis=1)).mean((1, 2)) / half_width_m
    wet = (heights < 1).mean((1, 2)) + (heights[:, 1] < 1).mean(1)
    high = 0.25 * middle / max(terrain.top_m, 1) + 0.3 * (middle > survey.ground.snow_line_m)
    cost: Grid = along + 0.6 * across + 0.35 * wet + high + RIVER_COST * survey.wet_share(x, z)
    return np.where((middle > 1) & land.is_real(terrain, x, z).all(1), cost, np.inf)


def share_of_world(survey: Survey) -> float:
    """A small heightmap gets fewer of everything."""
    west, north, east, south = survey.terrain.region_m
    return float(np.clip((east - west) * (south - north) / 20_000**2, 0.3, 1.5))

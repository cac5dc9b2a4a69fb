"""A village: houses and a church about a crossroads, and a jetty if it lies by the water."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from pyglm import glm

from game.geometry.mesh import rgb
from game.geometry.solids import Placement
from game.memory import cache_until_collected
from game.world.grids import Grid
from game.world.landmarks.landmark import Lamp, Landmark, Piece, Site, Survey
from game.world.landmarks.settlements import buildings, land, lots, road, siting
from game.world.landmarks.settlements.land import Axes
from game.world.landmarks.settlements.lots import Lot
from game.world.landmarks.settlements.model import LAMPLIGHT, Model, Rect, yawed
from game.world.landmarks.settlements.styles import Style, style_of
from game.world.recipes import GroundRecipe
from game.world.terrain.ground import Terrain

COUNT, TRIES, ROOM_M, APART_M = 11, 4000, 280, 1500
DEAREST, DEAREST_IN_VIEW, SHORE_BONUS = 0.55, 0.7, 0.1
MOST_HOUSES, CHIMNEYS = 19, 3
# The high street runs along z, and the cross street along x.
STEP_M, HIGH_STREET_STEPS, CROSS_STREET_STEPS = 15, 15, 11
# How far the ends of the high street may swing aside to follow the land.
BENDS_M = np.array([25, -25, 50, -50, 75, -75])
STEEPEST_STREET, GREATEST_FALL_M = 0.45, 15
JETTY = Rect(0, -38, 3, 42)
PLANKS, PILES = rgb("#b08c5c"), rgb("#54402c")
# In each quarter of the village: a house's x and z, and whether it faces the high street.
QUARTER = [(23, z, True) for z in (22, 52, 84, 118, 154, 192)]
QUARTER += [(x, 24, False) for x in (60, 94, 130)]
QUARTER += [(62, 66, True), (66, 108, True), (104, 68, False)]
LOTS = np.array(
    [(x * i, z * k, faces) for i in (1, -1) for k in (1, -1) for x, z, faces in QUARTER]
)


def find(survey: Survey) -> Iterator[Site]:
    def cost(sites: Axes) -> Grid:
        beside = land.bed(survey.terrain, *sites.to_world(np.array([-110, -70, 70, 110]), 0))
        return np.asarray(
            siting.building_cost(survey, sites, 40, 150) - SHORE_BONUS * (beside < 0).any(1)
        )

    spreader = siting.Spreader(survey, cost, ROOM_M, APART_M)
    for sites in siting.views(survey, 500):
        yield from spreader.pick(sites, 1, DEAREST_IN_VIEW)
    more = round(COUNT * siting.share_of_world(survey)) - len(spreader)
    yield from spreader.pick(land.anywhere(survey, TRIES), max(more, 1), DEAREST)


def build(site: Site, terrain: Terrain, ground: GroundRecipe) -> Landmark:
    style, axes = style_of(ground), Axes.of(site)
    origin = glm.dvec3(site.x, terrain.surface(site.x, site.z), site.z)
    along = np.arange(-HIGH_STREET_STEPS, HIGH_STREET_STEPS + 1) * float(STEP_M)
    across = np.arange(-CROSS_STREET_STEPS, CROSS_STREET_STEPS + 1) * float(STEP_M)
    swings = (along / along[-1]) ** 2 * BENDS_M[:, None]
    heights = land.bed(terrain, *axes.to_world(swings, along))
    best = land.cheapest((np.abs(heights - origin.y) + 20 * (heights < 0)).mean(1), 1)[0]
    lines = [axes.to_world(swings[best], along), axes.to_world(across, 0)]
    runs = [_passable(land.bed(terrain, *line)) for line in lines]
    streets = [(x[run], z[run]) for (x, z), run in zip(lines, runs, strict=True)]
    built = _lots(site, terrain, style, bend_per_m=BENDS_M[best] / along[-1] ** 2)
    edges = [road.edges_of(x, z, terrain) for x, z in streets]
    paving = road.paved(edges, np.array(tuple(origin)), style.road, seen_within_m=1400)
    lanterns = [edge for street in edges for edge in street[1::5, 0].tolist()]
    return Landmark(
        "village",
        [lots.piece_of(built, origin), paving, *_jetties(site, terrain, *streets[1])],
        [lot.disc for lot in built]
        + [disc for x, z in streets for disc in land.discs_along(x[::3], z[::3], 14)],
        lamps=[Lamp(glm.dvec3(x, y + 7, z), LAMPLIGHT) for x, y, z in lanterns],
        chimneys=lots.chimneys(built, CHIMNEYS),
        road_ends=[glm.dvec3(*street[end].mean(0).tolist()) for street in edges for end in (0, -1)],
    )


def _passable(heights: Grid) -> slice:
    """The part of a street around its middle that is neither flooded nor too steep."""
    middle, is_steep = len(heights) // 2, np.abs(np.diff(heights)) > STEEPEST_STREET * STEP_M
    ends = np.flatnonzero(is_steep | (np.minimum(heights[1:], heights[:-1]) < 0)).tolist()
    first = max((n + 1 for n in ends if n < middle - 1), default=0)
    return slice(first, min((n + 1 for n in ends if n > middle), default=len(heights)))


def _lots(site: Site, terrain: Terrain, style: Style, bend_per_m: float) -> list[Lot]:
    rng = np.random.default_rng([int(abs(site.x)), int(abs(site.z))])
    shift, twist, luck = rng.uniform(-1, 1, (3, len(LOTS)))
    right, back, faces_high_street = LOTS.T.astype(float)
    headings = np.where(faces_high_street, np.sign(right) * math.pi / 2, (back < 0) * math.pi)
    headings += site.heading - 2 * bend_per_m * back + 0.12 * twist
    x, z = Axes.of(site).to_world(right + bend_per_m * back * back + 2 * shift, back)
    ground = lots.ground_around(terrain, x, z, 10)
    fall_m = np.ptp(np.maximum(ground, 0), axis=1)
    is_flooded = ground.max(1) < (-8 if style.is_on_stilts else 0.3)
    cost = land.length(right, back) + 55 * luck + 6 * fall_m
    cost += 1000 * (is_flooded | (fall_m > GREATEST_FALL_M))
    # The church takes the two lots of the high street that are best, next to the crossroads.
    corners = np.arange(4) * len(QUARTER)
    first = corners[land.cheapest(cost[corners] + cost[corners + 1], 1)[0]]
    x[first], z[first] = x[first] * 0.4 + x[first + 1] * 0.6, z[first] * 0.4 + z[first + 1] * 0.6
    headings[first] += np.sign(right[first] * back[first]) * math.pi / 2
    cost[first : first + 3] = np.inf
    # Where a level puts it on a cliff or in a lake, it still has a few houses.
    houses = land.cheapest(cost, int(np.clip((cost < 1000).sum(), 6, MOST_HOUSES)))
    variants = rng.integers(len(buildings.HOUSES), size=len(houses)).tolist()
    models = [buildings.church(style), *(buildings.house(style, n) for n in variants)]
    rows = np.append(first, houses)
    return lots.stand(models, x[rows], z[rows], headings[rows], terrain, style)


def _jetties(site: Site, terrain: Terrain, x: Grid, z: Grid) -> Iterator[Piece]:
    """One where the cross street runs down to open water."""
    for end, side in ((0, -1), (-1, 1)):
        at = Placement(glm.dvec3(x[end], 0, z[end]), yawed(site.heading + side * math.pi / 2))
        soundings = (at.to_world(glm.dvec3(0, 0, -out_m)) for out_m in (20, 50, 80, 110))
        if terrain.bed(x[end], z[end]) < 8 and all(terrain.is_water(p.x, p.z) for p in soundings):
            yield replace(_jetty(), placement=at)
            return


@cache_until_collected
def _jetty() -> Piece:
    model, head = Model(), Rect(0, JETTY.z - JETTY.half_length_m - 3, 12, 3)
    for area in (JETTY, head):
        model.solid_block(area, 1.4, 2.4, PILES, PLANKS)
    for z in range(-12, -85, -23):
        for x in (-3, 3):
            model.spun(x, z, [(0.6, -4, PILES), (0.5, 3.8, PILES)], 3)
    return Piece(Placement(glm.dvec3()), model.mesh(), model.solids, seen_within_m=1100)

"""Roads that join villages and farms by the easiest way over the land."""

import math
from collections.abc import Iterator

import numpy as np
from pyglm import glm

from game.geometry.mesh import Mesh, Rgb
from game.geometry.solids import Placement
from game.world.grids import Grid
from game.world.landmarks.landmark import Disc, Landmark, Piece, Site, Survey
from game.world.landmarks.settlements import land
from game.world.landmarks.settlements.land import Axes
from game.world.landmarks.settlements.model import quads
from game.world.landmarks.settlements.styles import style_of
from game.world.recipes import GroundRecipe
from game.world.terrain.ground import Terrain

COUNT, TRIES, SHORTEST_M, LONGEST_M, GIVEN_LENGTH_M = 14, 30, 200, 3600, 1000
HALF_WIDTH_M, LIFT_M, VERGE_M = 4.5, 0.5, 13
# A way is sought on a lattice: stations along the straight line, and lanes to each side of it.
STATION_M, LANE_M, LANES, SWERVES = 40, 20, 30, (0, -1, 1, -2, 2)
STEEPEST, DEAREST, SHORE_TOLL, SMOOTHING_PASSES = 0.45, 6, 3, 10
# It is drawn in steps of a third of a station, and in pieces of this many steps.
STEPS_PER_STATION, STEPS_PER_PIECE, FAR_STRIDE = 3, 96, 4


def find(survey: Survey) -> Iterator[Site]:
    ends = [(n, end) for n, mark in enumerate(survey.standing) for end in mark.road_ends]
    pairs = sorted(
        (round(apart_m), first, second)
        for second, (town, there) in enumerate(ends)
        for first, (other, here) in enumerate(ends[:second])
        if town != other and SHORTEST_M < (apart_m := glm.distance(here.xz, there.xz)) < LONGEST_M
    )
    taken, tries = land.taken_discs(survey), 0
    used: set[int] = set()
    linked: set[tuple[int, int]] = set()
    for _, first, second in pairs:
        (town, here), (other, there) = ends[first], ends[second]
        if {first, second} & used or (town, other) in linked:
            continue
        if (tries := tries + 1) > TRIES or len(linked) == COUNT:
            return
        if site := _easiest_way(here, there, survey.terrain, taken):
            used |= {first, second}
            linked.add((town, other))
            taken = np.vstack([taken, *_footprint(*_line(site))])
            yield site


def _easiest_way(here: glm.dvec3, there: glm.dvec3, terrain: Terrain, taken: Grid) -> Site | None:
    """By dynamic programming. Its numbers are its length, and then its lane at each station."""
    length_m = round(glm.distance(here.xz, there.xz), 1)
    site = Site(here.x, here.z, round(math.atan2(there.x - here.x, here.z - there.z), 4))
    stations = round(length_m / STATION_M) + 1
    ahead = np.linspace(0, length_m, stations)[:, None]
    x, z = Axes.of(site).to_world(np.arange(-LANES, LANES + 1) * float(LANE_M), -ahead)
    heights: Grid = land.bed(terrain, x, z).astype(float)
    tilt = np.abs(np.gradient(heights, LANE_M, axis=1))
    toll = np.where((heights < 0.5) | ~land.is_real(terrain, x, z), np.inf, 6 * tilt * tilt)
    # Smoothing cuts corners, so it keeps back from the water where it can.
    toll[:, 1:-1] += SHORE_TOLL * (np.minimum(heights[:, :-2], heights[:, 2:]) < 0)
    _close_taken(toll, site, length_m, taken, terrain.span_m)
    toll[[0, -1], LANES] = 0
    lanes, swerves = np.arange(2 * LANES + 1), np.array(SWERVES)[:, None]
    sources = np.clip(lanes - swerves, 0, 2 * LANES)
    run = land.length(np.array(1.0), swerves * (LANE_M / STATION_M))
    before: Grid = heights[:-1, sources]
    climb: Grid = heights[1:, None] - before
    grade = np.abs(climb) / (run * STATION_M)
    steps = np.where(grade > STEEPEST, np.inf, run * (1 + 90 * grade * grade + toll[1:, None]))
    total, choices = np.where(lanes == LANES, 0, np.inf), []
    for step in np.round(steps, 3):
        options = total[sources] + step
        choices.append(options.argmin(0))
        total = options.min(0)
    if total[LANES] > DEAREST * stations:
        return None
    way = [LANES]
    for choice in reversed(choices):
        way.append(sources.item(choice[way[-1]], way[-1]))
    site = site._replace(numbers=(length_m, *(float(lane - LANES) for lane in reversed(way))))
    return site if land.bed(terrain, *_line(site)).min() > 0 else None


def _close_taken(toll: Grid, site: Site, length_m: float, taken: Grid, span_m: float) -> None:
    """Makes the lattice impassable where something stands, except right at the road's ends."""
    east, south = ((taken[:, :2] - site[:2] + span_m / 2) % span_m - span_m / 2).T
    sine, cosine = land.sine_and_cosine(site.heading)
    station_m, reach_m = length_m / (len(toll) - 1), taken[:, 2] + VERGE_M + 8
    ahead, right = east * sine - south * cosine, east * cosine + south * sine + LANES * LANE_M
    bounds = [(ahead - reach_m) / station_m, (ahead + reach_m) / station_m]
    bounds += [(right - reach_m) / LANE_M, (right + reach_m) / LANE_M]
    limits = np.repeat(toll.shape, 2)[:, None]
    top, bottom, left, end = boxes = np.clip(np.ceil(bounds), 0, limits).astype(int)
    open_ends = toll[[1, -2]]
    for first, last, low, high in boxes.T[(top < bottom) & (left < end)].tolist():
        toll[first:last, low:high] = np.inf
    toll[[1, -2]] = open_ends


def _line(site: Site) -> tuple[Grid, Grid]:
    length_m, *lanes = site.numbers or (GIVEN_LENGTH_M, *[0] * (GIVEN_LENGTH_M // STATION_M + 1))
    steps = (len(lanes) - 1) * STEPS_PER_STATION + 1
    right = np.interp(np.linspace(0, len(lanes) - 1, steps), np.arange(len(lanes)), lanes) * LANE_M
    for _ in range(SMOOTHING_PASSES):
        right[1:-1] = (right[:-2] + right[1:-1] + right[2:]) / 3
    return Axes.of(site).to_world(right, -np.linspace(0, length_m, steps))


def _footprint(x: Grid, z: Grid) -> list[Disc]:
    """Its ends belong to the places that it joins."""
    between = slice(2 * STEPS_PER_STATION, -2 * STEPS_PER_STATION, STEPS_PER_STATION)
    return land.discs_along(x[between], z[between], VERGE_M)


def build(site: Site, terrain: Terrain, ground: GroundRecipe) -> Landmark:
    (x, z), colour, pieces = _line(site), style_of(ground).road, []
    edges = edges_of(x, z, terrain)
    for first in range(0, len(x) - 1, STEPS_PER_PIECE):
        part = edges[first : first + STEPS_PER_PIECE + 1]
        pieces.append(paved([part], part[len(part) // 2, 0], colour, seen_within_m=2000))
    return Landmark("road", pieces, _footprint(x, z))


def edges_of(x: Grid, z: Grid, terrain: Terrain) -> Grid:
    """For each point of a line, the left and the right edge of a road that lies on the land."""
    east, south = (np.diff(np.concatenate([v[:1], v, v[-1:]])) for v in (x, z))
    east, south = east[1:] + east[:-1], south[1:] + south[:-1]
    sides = np.array([-HALF_WIDTH_M, HALF_WIDTH_M]) / land.length(east, south)[:, None]
    x, z = x[:, None] - south[:, None] * sides, z[:, None] + east[:, None] * sides
    return np.stack([x, land.surface(terrain, x, z) + LIFT_M, z], 2)


def paved(roads: list[Grid], origin: Grid, colour: Rgb, seen_within_m: float) -> Piece:
    """One piece from the edges of some roads."""

    def mesh(stride: int) -> Mesh:
        kept = [np.concatenate([edges[:-1:stride], edges[-1:]]) - origin for edges in roads]
        return quads(np.concatenate([np.hstack([k[:-1], k[1:, ::-1]]) for k in kept]), colour)

    return Piece(
        Placement(glm.dvec3(*origin.tolist())),
        mesh(1),
        far_mesh=mesh(FAR_STRIDE),
        detail_within_m=350,
        seen_within_m=seen_within_m,
        is_decal=True,
    )

"""A train that shuttles between two stations, on a line along a shore or a contour."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from pyglm import glm

from game.geometry.mesh import rgb
from game.geometry.solids import Placement
from game.geometry.transforms import UP, facing, heading_of
from game.memory import cache_until_collected
from game.world.grids import Grid
from game.world.landmarks.landmark import Landmark, Motion, Piece, Site, Survey
from game.world.landmarks.settlements import buildings, land, lots, railway
from game.world.landmarks.settlements.land import Axes
from game.world.landmarks.settlements.lots import Lot
from game.world.landmarks.settlements.model import GLASS, LAMPLIGHT, LIT_PANE_M, WHITE, Model, Rect
from game.world.landmarks.settlements.railway import STEP_M, STEPS, Lines
from game.world.landmarks.settlements.styles import style_of
from game.world.recipes import GroundRecipe
from game.world.terrain.ground import Terrain

COUNT, TRIES, TRACED, APART_M = 2, 3000, 130, 3000
# A line that needs more than this mean height of bank and viaduct is not built.
DEAREST_M, ROOM_M, BESIDE_ROUTE_M = 45, 50, 110
CARS, CAR_M, TOP_SPEED_MPS = 4, 27, 30
RED, CREAM, ROOF, UNDERFRAME = map(rgb, ("#d42a20", "#f4e8c8", "#c8ccd0", "#26262a"))


def find(survey: Survey) -> Iterator[Site]:
    terrain, starts = survey.terrain, _starts(survey)
    turns = railway.follow_contour(terrain, starts)
    lines = Lines.of(terrain, starts, turns)
    fill = lines.y - lines.crest
    # Stations want to be on dry ground, and a line that curls up goes nowhere.
    ends = (fill + 10 * (lines.foot <= 0))[:, [0, -1]].sum(1)
    reach = land.length(lines.x[:, -1] - lines.x[:, 0], lines.z[:, -1] - lines.z[:, 0])
    cost = fill.mean(1) + 0.5 * ends + 25 * (lines.foot <= 0).mean(1)
    is_fit = (reach > 0.55 * STEPS * STEP_M) & land.is_real(terrain, lines.x, lines.z).all(1)
    cost[~is_fit | (cost > DEAREST_M)] = np.inf
    route = land.route_discs(survey, BESIDE_ROUTE_M)
    if len(route):
        middle = STEPS // 2
        cost += land.gap_to(route, lines.x[:, middle], lines.z[:, middle], terrain.span_m) / 500
    taken, found = np.vstack([route, land.taken_discs(survey, ROOM_M)]), 0
    for row in land.cheapest(cost, 30).tolist():
        x, z = lines.x[row, ::2], lines.z[row, ::2]
        if found < COUNT and land.gap_to(taken, x, z, terrain.span_m).min() > 0:
            taken, found = np.vstack([taken, (x.mean(), z.mean(), APART_M)]), found + 1
            yield starts.site(row, *turns[row].astype(float).tolist())


def _starts(survey: Survey) -> Axes:
    """Low, dry places, each facing along its contour."""
    sites = land.anywhere(survey, TRIES)
    right, back = np.array([0, -40, 40, 0, 0]), np.array([0, 0, 0, -120, -60])
    heights = land.bed(survey.terrain, *sites.to_world(right, back)).astype(float)
    here = heights[:, 0]
    climb: Grid = heights[:, 3:] - here[:, None]
    cost = np.abs(climb).sum(1) + here / 12
    return sites.taken(land.cheapest(np.where(here > 0.5, cost, np.inf), TRACED))


def build(site: Site, terrain: Terrain, ground: GroundRecipe) -> Landmark:
    start = Axes(*(np.array([[value]]) for value in site[:3]))
    turns = np.array([site.numbers]) if site.numbers else railway.follow_contour(terrain, start)
    x, y, z, _, foot = (column[0] for column in Lines.of(terrain, start, turns))
    points = np.stack([x, y, z], 1)
    places = [glm.dvec3(*point) for point in points.tolist()]
    house = buildings.house(style_of(ground), 0)
    stations = [
        Lot(house, end + glm.normalize(end - before) * 11, heading_of(end - before))
        for end, before in ((places[0], places[1]), (places[-1], places[-2]))
    ]
    halls = [replace(lots.piece_of([s], s.position), seen_within_m=1500) for s in stations]
    track = railway.track(points, foot, rgb(ground.rock))
    cars = [_car(n, places, points) for n in range(CARS)]
    footprint = land.discs_along(x, z, 14) + [station.disc for station in stations]
    return Landmark("train", [*cars, *track, *halls], footprint)


def _car(number: int, places: list[glm.dvec3], points: Grid) -> Piece:
    """The first and the last are engines that face outward."""
    swing = STEPS / 2 - CARS * CAR_M / STEP_M / 2 - 0.3
    middle = STEPS / 2 + ((CARS - 1) / 2 - number) * CAR_M / STEP_M
    rate, sign = TOP_SPEED_MPS / (swing * STEP_M), -1 if number == CARS - 1 else 1
    at = partial(_car_at, places, middle, swing, rate, sign)
    centre = points[STEPS // 2]
    motion = Motion(at, float(np.linalg.norm(points - centre, axis=1).max()))
    placement = Placement(glm.dvec3(*centre.tolist()))
    return replace(_carriage(number in (0, CARS - 1)), placement=placement, motion=motion)


def _car_at(
    places: list[glm.dvec3], middle: float, swing: float, rate: float, sign: int, time_s: float
) -> Placement:
    # A quadratic B-spline rounds the line's corners off.
    step = middle + swing * math.sin(rate * time_s)
    corner = min(max(round(step), 1), STEPS - 1)
    share, here = step - corner + 0.5, places[corner]
    before, after = here - places[corner - 1], places[corner + 1] - here
    position = here + (after * (share * share) - before * ((1 - share) * (1 - share))) / 2
    return Placement(position, facing(glm.mix(before, after, share) * sign, UP))


@cache_until_collected
def _carriage(is_engine: bool) -> Piece:
    model, lights = Model(), Model()
    body = Rect(0, 0, 2.5, CAR_M / 2 - 0.5)
    # An engine's nose slopes back.
    waist = Rect(0, 0.5 * is_engine, 2.5, body.half_length_m - 0.5 * is_engine)
    eaves = Rect(0, 1.6 * is_engine, 2.5, body.half_length_m - 1.6 * is_engine)
    model.block(body.grown(-0.6), 0, 1.2, UNDERFRAME)
    model.loft(body.ring(1.1), waist.ring(3.2), RED)
    model.loft(waist.ring(3.2), eaves.ring(5.4), RED if is_engine else CREAM)
    model.loft(eaves.ring(5.4), eaves.grown(-1).ring(6.2), ROOF, ROOF)
    model.solids.append(body.box(0, 6))
    for side in (1, 3):
        for target, colour, proud_m in ((model, GLASS, 0.15), (lights, LAMPLIGHT, LIT_PANE_M)):
            target.panes(
                eaves,
                side,
                (0.2, 0.5, 0.8),
                heights=(3.5, 5),
                width_m=5.4,
                colour=colour,
                proud_m=proud_m,
            )
    if is_engine:
        low, high = 0.9 - body.half_length_m, 2.6 - body.half_length_m
        model.face([(2, 3.5, low), (-2, 3.5, low), (-2, 5.2, high), (2, 5.2, high)], GLASS)
        lights.panes(body, 2, (0.25, 0.75), heights=(1.5, 2.7), width_m=1.2, colour=WHITE)
    return Piece(
        Placement(glm.dvec3()),
        model.mesh(),
        model.solids,
        seen_within_m=1700,
        night_mesh=lights.mesh(glow=1),
    )

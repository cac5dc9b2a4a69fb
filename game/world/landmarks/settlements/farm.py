"""A farm: a house, barns and a silo along a lane, and in open country a windmill."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
from pyglm import glm

from game.geometry.solids import Placement
from game.geometry.transforms import FORWARD, turn
from game.world.landmarks.landmark import Lamp, Landmark, Motion, Piece, Site, Survey
from game.world.landmarks.settlements import buildings, land, lots, road, siting
from game.world.landmarks.settlements.land import Axes
from game.world.landmarks.settlements.lots import Lot
from game.world.landmarks.settlements.model import LAMPLIGHT
from game.world.landmarks.settlements.styles import DOWNLAND, VOLCANIC, style_of
from game.world.recipes import GroundRecipe
from game.world.terrain.ground import Terrain

COUNT, COUNT_AMONG_FIELDS, TRIES_EACH, FROM_VILLAGE_M = 7, 12, 150, 1100
ROOM_M, APART_M, DEAREST = 190, 900, 0.45
LANE_M = 80
SAILS_RAD_PER_S = 0.7


def find(survey: Survey) -> Iterator[Site]:
    villages = [m.pieces[0].placement.position for m in survey.standing if m.kind == "village"]
    x, _, z = np.reshape([tuple(place) for place in villages], (-1, 3)).T
    sites = land.around(survey, Axes(x, z, 0 * x), TRIES_EACH, FROM_VILLAGE_M)
    spreader = siting.Spreader(
        survey, lambda axes: siting.building_cost(survey, axes, 30, 50), ROOM_M, APART_M
    )
    count = COUNT_AMONG_FIELDS if survey.ground.fields else COUNT
    yield from spreader.pick(sites, round(count * siting.share_of_world(survey)), DEAREST)


def build(site: Site, terrain: Terrain, ground: GroundRecipe) -> Landmark:
    style, axes, luck = style_of(ground), Axes.of(site), int(site.x + site.z)
    has_mill = style in (DOWNLAND, VOLCANIC) and luck % 3 > 0
    tall = buildings.house(style, 1) if style.is_on_stilts else buildings.silo(style)
    # Each with its x, its z, and the quarter turns that bring its door to the lane.
    yard = [
        (buildings.house(style, luck % 2 * 2), -24, 18, -1),
        (buildings.barn(style), 34, 18, 1),
        (tall, 22, -14, 1),
        (buildings.house(style, 3), -22, -16, 0),
        (buildings.windmill(style), -40, -62, 0) if has_mill else (tall, 42, -16, 1),
    ]
    right, back, quarters = np.array([row[1:] for row in yard], float).T
    headings = site.heading + quarters * math.pi / 2
    built = lots.stand(
        [row[0] for row in yard], *axes.to_world(right, back), headings, terrain, style
    )
    origin = glm.dvec3(site.x, terrain.surface(site.x, site.z), site.z)
    x, z = axes.to_world(0, np.linspace(-LANE_M, LANE_M, 13))
    lane = road.edges_of(x, z, terrain)
    paving = road.paved([lane], np.array(tuple(origin)), style.road, seen_within_m=1200)
    return Landmark(
        "farm",
        [lots.piece_of(built, origin), paving, *([_sails(built[-1])] if has_mill else [])],
        [lot.disc for lot in built] + land.discs_along(x[::3], z[::3], 18),
        lamps=[Lamp(origin + glm.dvec3(0, 8, 0), LAMPLIGHT)],
        chimneys=lots.chimneys(built, 1),
        road_ends=[glm.dvec3(*lane[end].mean(0).tolist()) for end in (0, -1)],
    )


def _sails(mill: Lot) -> Piece:
    hub, facing = mill.placement.to_world(glm.dvec3(*buildings.MILL_HUB)), mill.placement.attitude
    motion = Motion(partial(_sails_at, hub, facing))
    return Piece(motion.at(0), *buildings.mill_sails(), motion, seen_within_m=2500)


def _sails_at(hub: glm.dvec3, facing: glm.dquat, time_s: float) -> Placement:
    return Placement(hub, facing * turn(time_s * SAILS_RAD_PER_S, FORWARD))

"""Picks a gap ahead that can be flown through safely, and lays a route through it."""

import numpy as np
from pyglm import glm

from game.geometry.transforms import FORWARD, UP
from game.world.course import route
from game.world.course.route import GAP_M, Route
from game.world.flight import obstacles
from game.world.flight.flyer import Flyer
from game.world.flight.world import FlightWorld
from game.world.landmarks.landmark import Gap

NEAREST_M, FARTHEST_M = 700, 1600
# The cosines of the widest angles to the gap, and between that line and the way through it.
AHEAD, SQUARE_ON = 0.85, 0.8
STEEPEST = 0.16
# Beyond the gap it climbs away at this slope, and must then be above all that lies near.
RUN_OUT_M, RUN_OUT_SLOPE, LOOK_ON_M = 700, 0.14, 600
ROOM_M = 18


def route_through_a_gap(world: FlightWorld, flyer: Flyer) -> Route | None:
    here, way = flyer.plane.position, glm.normalize(flyer.plane.ground_velocity)
    for gap in world.obstacles.gaps_near(here, FARTHEST_M):
        if _is_inviting(gap, here, way):
            centre = gap.placement.position
            onward = glm.normalize((centre - here) * glm.dvec3(1, 0, 1))
            end = centre + (onward + UP * RUN_OUT_SLOPE) * RUN_OUT_M
            points = [*_line(here, centre), *_line(centre, end)]
            is_open = world.terrain.highest_along(end, onward, LOOK_ON_M) < end.y + 2 * ROOM_M
            if is_open and all(_has_room(world, point) for point in points):
                return route.through(points)
    return None


def _is_inviting(gap: Gap, here: glm.dvec3, way: glm.dvec3) -> bool:
    offset = gap.placement.position - here
    sight = glm.normalize(offset)
    return (
        glm.length(offset) > NEAREST_M
        and min(gap.half_width_m, gap.half_height_m) > ROOM_M
        and glm.dot(sight, way) > AHEAD
        and abs(glm.dot(sight, gap.placement.attitude * FORWARD)) > SQUARE_ON
        and abs(sight.y) < STEEPEST
    )


def _line(start: glm.dvec3, end: glm.dvec3) -> list[glm.dvec3]:
    count = round(glm.distance(start, end) / GAP_M)
    return [glm.mix(start, end, share) for share in (np.arange(count) / count).tolist()]


def _has_room(world: FlightWorld, point: glm.dvec3) -> bool:
    if world.terrain.distance_m(point, 2 * ROOM_M) < ROOM_M:
        return False
    nearby = world.obstacles.near(point, 3 * ROOM_M, world.time_s)
    # What moves will be elsewhere by then.
    has_movers = any(each.piece.motion for each in nearby)
    return not has_movers and obstacles.distance_m(nearby, point, world.time_s) > ROOM_M

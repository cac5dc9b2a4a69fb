"""Finds the route that a level's mode needs on its land."""

import math
from collections.abc import Sequence

from pyglm import glm

from game.geometry.transforms import UP, direction, heading_of
from game.scenes.level import Level
from game.world import sights, viewpoint
from game.world.course import deck, route
from game.world.course.airstrip import GLIDE_SLOPE, Airstrip
from game.world.course.route import Route
from game.world.landmarks.landmark import Landmark
from game.world.sky import daylight
from game.world.terrain.ground import Terrain

# The same for every aircraft, as the route is.
APPROACH_MPS, REACHES_DECK_S = 100, 36


def departure(level: Level, strip: Airstrip | None, own: Sequence[Landmark]) -> Airstrip | None:
    """An airstrip is left the way that planes come in, as that way is open."""
    if level.starts_on == "carrier":
        return deck.strip_of(deck.first_carrier(own), 0)
    return strip.reversed if strip and level.starts_on else None


def plan(
    level: Level,
    terrain: Terrain,
    strip: Airstrip | None,
    own: Sequence[Landmark] = (),
    is_real: bool = False,
) -> Route:
    """`own` are the landmarks that the level places. A real place has a sight to start before."""
    if level.lands_on == "carrier":
        return _approach(level, terrain, deck.strip_of(deck.first_carrier(own), REACHES_DECK_S))
    if strip and level.mode == "landing" and not level.is_led_in:
        return _approach(level, terrain, strip)
    if level.variant == "tour":
        return route.through_rings(level.course.sights, level.course, terrain)
    if level.mode != "free":
        arrival = strip if level.lands_on else None
        return route.plan(level.course, terrain, departure(level, strip, own), arrival)
    start = level.start
    if start.at_m is None and is_real and not start.states("heading_deg"):
        sun_way = glm.dvec3(*daylight.sky(level.sky).sun)
        ground, heading = sights.best_start(terrain, heading_of(sun_way))
    elif start.at_m is None:
        wanted = math.radians(start.heading_deg) if start.states("heading_deg") else None
        sun = math.radians(level.sky.sun_heading_deg)
        ground, heading = viewpoint.best_start(terrain, sun, wanted)
    else:
        x, z = start.at_m
        ground, heading = glm.dvec3(x, terrain.surface(x, z), z), math.radians(start.heading_deg)
    place = ground + UP * start.height_m
    place += UP * viewpoint.lift_m(terrain, place, heading, start.speed_mps)
    return route.through([place, place + direction(heading) * route.GAP_M])


def _approach(level: Level, terrain: Terrain, strip: Airstrip) -> Route:
    """Steeper than usual where the land has no open way in."""
    points = strip.way_in(level.course.offset_m)
    sunk = points[0] - UP * (APPROACH_MPS * viewpoint.LEVEL_S * GLIDE_SLOPE)
    lift_m = viewpoint.lift_m(terrain, sunk, strip.heading, APPROACH_MPS)
    steeper = lift_m / (points[0].y - strip.threshold.y)
    return route.through([each + UP * (each.y - strip.threshold.y) * steeper for each in points])

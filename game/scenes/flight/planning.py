"""Finds the route that a level's mode needs on its land."""

import math

from pyglm import glm

from game.geometry.transforms import UP, direction
from game.scenes.level import Level
from game.world import viewpoint
from game.world.course import route
from game.world.course.airstrip import Airstrip
from game.world.course.route import Route
from game.world.terrain.ground import Terrain


def plan(level: Level, terrain: Terrain, strip: Airstrip | None) -> Route:
    if strip:
        return route.through(strip.way_in(level.course.offset_m))
    if level.mode != "free":
        return route.plan(level.course, terrain)
    start = level.start
    if start.at_m is None:
        wanted = math.radians(start.heading_deg) if start.states("heading_deg") else None
        sun = math.radians(level.sky.sun_heading_deg)
        ground, heading = viewpoint.best_start(terrain, sun, wanted)
    else:
        x, z = start.at_m
        ground, heading = glm.dvec3(x, terrain.surface(x, z), z), math.radians(start.heading_deg)
    place = ground + UP * start.height_m
    return route.through([place, place + direction(heading) * route.GAP_M])

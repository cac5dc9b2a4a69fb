"""A rival's line: the route, moved a little to the inside of its bends and down."""

from typing import NamedTuple

import numpy as np

from game.world.course import planner
from game.world.course.route import GAP_M, Route, smoothed
from game.world.flight.world import FlightWorld
from game.world.pilots.follower import Technique

# Bends are straightened over about this many of the route's points.
STRAIGHTENED = 10


class Plan(NamedTuple):
    technique: Technique
    # It aims up to these shares of a ring's radius to the inside of the centre, and below it.
    inside: float = 0.5
    below: float = 0.45
    clearance_m: float = 9


def racing_line(route: Route, world: FlightWorld, plan: Plan) -> Route:
    points, radius_m = route.points, world.rings[0].radius_m if world.rings else 0
    shortcut = (smoothed(points, STRAIGHTENED) - points) * (1, 0, 1)
    length_m = np.linalg.norm(shortcut, axis=1, keepdims=True)
    shortcut *= radius_m * plan.inside / np.hypot(length_m, radius_m / 2 + 1)
    x, y, z = (points + shortcut).T
    shortcut[world.terrain.ceiling(x, z) + plan.clearance_m > y] = 0
    line = points + smoothed(shortcut, 3)
    floor = np.minimum(world.terrain.ceiling(line[:, 0], line[:, 2]) + plan.clearance_m, y)
    lowest = np.minimum(planner.flyable_heights(floor, GAP_M, "valley"), y)
    line[:, 1] = np.maximum(lowest, y - radius_m * plan.below) if world.rings else lowest
    return Route(line, route.gates)

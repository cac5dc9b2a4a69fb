"""The ace's line: a stiff band, pulled tight through the rings and down onto the land."""

from typing import NamedTuple

import numpy as np

from game.geometry.mesh import unit
from game.world.course.route import Route, smoothed
from game.world.flight.world import FlightWorld
from game.world.grids import Grid
from game.world.landmarks.settlements import land
from game.world.terrain.trees import TALLEST_M

ITERATIONS = 500
# The land is probed this far apart to each side of the route.
PROBE_M = 12
# The band cannot move at once from where the plane is: this much for each point farther on.
FANS_OUT_M = 4
# In the search for low ground, a change of lane costs as much as this height at one point.
CHANGE_COST_M, LANES_SMOOTHED, SLACK_M = 6, 6, 8


class Style(NamedTuple):
    # How far from the centre of a ring or a target it may pass, to the side and up or down, as
    # shares of its radius.
    gate_side: float = 0.8
    gate_height: float = 0.6
    # How far it may leave the route, and how near it may come to the land and the trees.
    widest_m: float = 180
    clearance_m: float = 9
    # Against a stiffness of 1: how hard it is pulled tight, and down.
    tension: float = 0.01
    weight: float = 0.012
    # It makes for water and valley floors, where it can fly lowest.
    seeks_low_ground: bool = False


def best_line(route: Route, world: FlightWorld, style: Style, first: int) -> Grid:
    """A point for each of the route's. Up to its `first` point, it is the route."""
    radii_m = np.array(
        [ring.radius_m for ring in world.rings]
        or [unit.hit_radius_m for unit in world.units[: len(route.gates)]]
    )
    points, gates = route.points, route.gates[: len(radii_m)]
    ways = unit(np.gradient(points[:, ::2], axis=0) + 1e-9)
    right = np.stack([-ways[:, 1], ways[:, 0]], 1)
    freedom_m = (np.arange(len(points)) - first).clip(0) * FANS_OUT_M

    room_m = [
        np.minimum(_room_m(points, side, world, style), freedom_m) for side in (-right, right)
    ]
    for each in room_m:
        each[gates] = np.minimum(each[gates], style.gate_side * radii_m)
    least_m, most_m = -room_m[0], room_m[1]
    if style.seeks_low_ground:
        lowest_way_m = _lowest_way_m(points, right, least_m, most_m, world)
        least_m, most_m = lowest_way_m - SLACK_M, lowest_way_m + SLACK_M
    aside_m = _relaxed(points[:, ::2], right, least_m, most_m, style.tension, weight=0)
    level = points[:, ::2] + right * aside_m[:, None]

    lowest_m = np.clip(_floor_m(level, right, world, style) - points[:, 1], -freedom_m, 0)
    highest_m = freedom_m.copy()
    lowest_m[gates] = np.maximum(lowest_m[gates], -style.gate_height * radii_m)
    highest_m[gates] = np.minimum(highest_m[gates], style.gate_height * radii_m)
    up = np.ones((len(points), 1))
    rise_m = _relaxed(points[:, 1:2], up, lowest_m, highest_m, style.tension, style.weight)
    return np.stack([level[:, 0], points[:, 1] + rise_m, level[:, 1]], 1)


def _room_m(points: Grid, side: Grid, world: FlightWorld, style: Style) -> Grid:
    """How far to this side the air is free at the route's height."""
    away_m = np.arange(0, style.widest_m + 1, PROBE_M)
    x, z = (points[:, ::2, None] + side[..., None] * away_m).transpose(1, 0, 2)
    is_free = world.terrain.ceiling(x, z) < points[:, 1:2]
    return np.asarray((is_free.cumprod(1).sum(1) - 1).clip(0) * float(PROBE_M))


def _floor_m(level: Grid, right: Grid, world: FlightWorld, style: Style) -> Grid:
    """The least height at which both wings clear the land and the trees."""
    across = right[..., None] * np.array([-PROBE_M, 0, PROBE_M])
    x, z = (level[..., None] + across).transpose(1, 0, 2)
    return np.asarray(_tops_m(world, x, z).max(1) + style.clearance_m)


def _lowest_way_m(points: Grid, right: Grid, least: Grid, most: Grid, world: FlightWorld) -> Grid:
    """How far to the right of each point it lies, by dynamic programming over lanes."""
    lanes_m = np.arange(least.min() // PROBE_M, most.max() // PROBE_M + 1) * PROBE_M
    x, z = (points[:, ::2, None] + right[..., None] * lanes_m).transpose(1, 0, 2)
    allowed_m: Grid = lanes_m.clip(least[:, None], most[:, None])
    beyond_m = (lanes_m - allowed_m) ** 2
    costs = _tops_m(world, x, z) + beyond_m
    changes = CHANGE_COST_M * ((lanes_m - lanes_m[:, None]) / PROBE_M) ** 2
    for index in range(len(costs) - 2, -1, -1):
        costs[index] += (costs[index + 1] + changes).min(1)
    lanes = [costs[0].argmin()]
    for row in costs[1:]:
        lanes.append((row + changes[lanes[-1]]).argmin())
    return smoothed(lanes_m[lanes, None], LANES_SMOOTHED)[:, 0]


def _tops_m(world: FlightWorld, x: Grid, z: Grid) -> Grid:
    tops_m = land.surface(world.terrain, x, z)
    if world.forest:
        tops_m = tops_m + (world.forest.is_wooded(x, z) & (tops_m > 0)) * TALLEST_M / 2
    return tops_m


def _relaxed(
    places: Grid, ways: Grid, least: Grid, most: Grid, tension: float, weight: float
) -> Grid:
    """How far each place moves along its way, within its bounds, to the band's least energy.

    By projected gradient descent with momentum (Beck and Teboulle's FISTA).
    """
    moves = ahead = np.zeros(len(places))
    for iteration in range(ITERATIONS):
        band = places + ways * ahead[:, None]
        links = band[1:] - band[:-1]
        bends, pulls = links[1:] - links[:-1], links * tension
        pulls[1:] += bends
        pulls[:-1] -= bends
        slope = np.zeros_like(band)
        slope[1:] += pulls
        slope[:-1] -= pulls
        downhill = ((slope * ways).sum(1) + weight) / (16 + 4 * tension)
        before, moves = moves, np.minimum(np.maximum(ahead - downhill, least), most)
        ahead = moves + (moves - before) * (iteration / (iteration + 3))
    return moves

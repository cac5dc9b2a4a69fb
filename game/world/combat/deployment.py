"""Finds room for a mission's units on any land: sites, roads, sea lanes and airways."""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, cast
from weakref import WeakKeyDictionary

import numpy as np
from pyglm import glm

from game.errors import PlayerError
from game.geometry.mesh import unit
from game.geometry.transforms import UP, direction, heading_of
from game.i18n import _
from game.world.combat.recipe import Group
from game.world.course import planner, route
from game.world.course.route import GAP_M, Route
from game.world.flight.airship import HALF_LENGTH_M, Airship
from game.world.flight.units import FOES, FRIENDS, TYPES, Unit, UnitKind
from game.world.flight.world import FlightWorld
from game.world.terrain.ground import Terrain
from game.world.terrain.trees import Forest

# A unit's centre is this far above what it stands on.
CENTRE_M = 4
# Sites are tried on a spiral, whose points lie evenly over a disc.
SPIRAL_POINTS = 6000
# A metre of unevenness costs as much as straying this far.
UNEVEN_COST = 25
# Trees would hide a unit, so a thick wood counts as this many metres of unevenness.
WOODS_COST = 30
APART_M, DRAUGHT_M = 75, 1.5
COLUMN_GAP = {"ship": 170, "truck": 45, "tank": 45}
# A driver tries these turns at each stride, and looks this many strides down each.
TURNS, LOOK_AHEAD = (0, -0.12, 0.12, -0.3, 0.3, -0.6, 0.6, -1.2, 1.2, 2.4), (1, 2, 4, 7)
GOAL_PULL = 14
BARRED = 1e6
AIRSHIP_CLEARANCE_M, AIRSHIP_GAP_M = 150, 220
# An airway's bends are eased over this many of the course's points.
EASED = 24
RUN_HEADINGS = 72
# Places and routes are slow to find, and a restart wants them again. Most depend on the landmarks,
# and are kept with the terrain. Roads are kept with the forest, which outlasts an edit too.
_found: WeakKeyDictionary[Forest | Terrain, dict[Hashable, Any]] = WeakKeyDictionary()


def course_of(group: Group, course: Route, terrain: Terrain) -> Route:
    """One with a spot of its own has a straight and level course from the ground there."""
    if not group.at_m:
        return course
    (x, z), way = group.at_m, direction(math.radians(group.heading_deg))
    start = glm.dvec3(x, terrain.surface(x, z), z)
    return route.through([start + way * (n * GAP_M) for n in range(int(group.travel_m / GAP_M))])


def _once[T](owner: Forest | Terrain | None, key: Hashable, find: Callable[[], T]) -> T:
    known = _found.setdefault(owner, {}) if owner else {}
    if key not in known:
        known[key] = find()
    return cast(T, known[key])


def place_on(course: Route, share: float, aside_m: float = 0) -> tuple[glm.dvec3, glm.dvec3]:
    """The place, and the course's level way there."""
    index = round(share * (len(course.places) - 1))
    way = direction(heading_of(course.ways[index]))
    return course.places[index] + glm.cross(way, UP) * aside_m, way


def clearest_run(course: Route, terrain: Terrain, length_m: float) -> tuple[glm.dvec3, glm.dvec3]:
    """The lowest straight line that begins on the course: its start, on top of all along it."""
    key = course.points.tobytes(), length_m
    return _once(terrain, key, partial(_clearest_run, course, terrain, length_m))


def _clearest_run(course: Route, terrain: Terrain, length_m: float) -> tuple[glm.dvec3, glm.dvec3]:
    headings = np.arange(RUN_HEADINGS)[:, None] * (math.tau / RUN_HEADINGS)
    along_m, starts = np.arange(0, length_m, 2 * terrain.cell_m), course.points[::4, None, None]
    x, z = starts[..., 0] + np.sin(headings) * along_m, starts[..., 2] - np.cos(headings) * along_m
    tops_m = terrain.ceiling(x, z).max(-1)
    start, heading = np.unravel_index(tops_m.argmin(), tops_m.shape)
    place = glm.dvec3(x[start, heading, 0], tops_m[start, heading], z[start, heading, 0])
    return place, direction(float(headings[heading, 0]))


def airway(course: Route, terrain: Terrain, group: Group, aside_m: float, room_m: float) -> Route:
    """A gentler line above the course, from the group's start to its end."""
    key = course.points.tobytes(), group, aside_m, room_m
    return _once(terrain, key, partial(_airway, course, terrain, group, aside_m, room_m))


def _airway(course: Route, terrain: Terrain, group: Group, aside_m: float, room_m: float) -> Route:
    first, last = (round(s * (len(course.places) - 1)) for s in (group.start, group.end))
    points = route.smoothed(course.points, EASED)[
        np.linspace(first, last, max(abs(last - first), 3) + 1).astype(int)
    ]
    right = np.cross(unit(np.gradient(points, axis=0) * (1, 0, 1) + 1e-9), tuple(UP))
    points = points + right * (group.aside_m + aside_m)
    x, y, z = points.T
    around = [(0, 0), (room_m, 0), (-room_m, 0), (0, room_m), (0, -room_m)]
    floor = np.max([terrain.ceiling(x + east, z + south) for east, south in around], 0) + room_m
    # Half the usual gap gives half the usual slope, which a heavy plane can climb.
    points[:, 1] = planner.flyable_heights(
        np.maximum(floor, y + group.height_m), GAP_M / 2, "valley"
    )
    return Route(points, np.zeros(0, int))


def deploy(group: Group, course: Route, world: FlightWorld) -> list[Unit]:
    """Of a group that is not of planes. It keeps clear of the world's other units."""
    team, units, terrain = FOES if group.is_foe else FRIENDS, world.units.copy(), world.terrain
    assert group.kind in TYPES
    kind, course = group.kind, course_of(group, course, terrain)
    wanted, way = place_on(course, group.start, group.aside_m)

    def site() -> glm.dvec3:
        """The first of a group stands on its own spot, if it can."""
        is_chosen = group.at_m and len(units) == len(world.units)
        if is_chosen and _standing_cost(kind, wanted, world) < BARRED:
            return _on_ground(wanted, terrain)
        key = kind, tuple(wanted), *(tuple(unit.position) for unit in units)
        return glm.dvec3(_once(terrain, key, partial(_site, kind, wanted, world, units)))

    if kind == "airship":
        for n in range(group.count):
            line = airway(course, terrain, group, n * AIRSHIP_GAP_M, AIRSHIP_CLEARANCE_M)
            ship = Airship(line, min(HALF_LENGTH_M / GAP_M, len(line.points) / 2), team)
            units += [ship, *ship.parts]
    elif TYPES[kind].speed_mps:
        gap, goal = COLUMN_GAP[kind] / GAP_M, place_on(course, group.end, group.aside_m)[0]
        strides = abs(group.end - group.start) * len(course.places) + gap * group.count + 2
        ends = site(), goal
        find = partial(_road, *ends, int(strides), kind, world)
        road = _once(world.forest, (*map(tuple, ends), int(strides), kind), find)
        units += [Unit(kind, road, n * gap, team) for n in range(group.count)]
    else:
        for _number in range(group.count):
            spot, ahead = site(), way if group.at_m else -way
            units.append(Unit(kind, route.through([spot, spot + ahead]), 0, team))
    return units[len(world.units) :]


def _standing_cost(kind: UnitKind, place: glm.dvec3, world: FlightWorld) -> float:
    terrain, reach_m, x, z = world.terrain, TYPES[kind].radius_m, place.x, place.z
    beds = [terrain.bed(x + a * reach_m, z + b * reach_m) for a in (-1, 1) for b in (-1, 1)]
    if kind == "ship":
        return BARRED * (max(beds) > -DRAUGHT_M)
    woods = world.forest.density_at(x, z) if world.forest else 0
    return BARRED * (min(beds) < 0) + (max(beds) - min(beds)) + woods * WOODS_COST


def _on_ground(place: glm.dvec3, terrain: Terrain) -> glm.dvec3:
    return glm.dvec3(place.x, terrain.surface(place.x, place.z) + CENTRE_M, place.z)


def _site(
    kind: UnitKind, wanted: glm.dvec3, world: FlightWorld, placed: Sequence[Unit]
) -> glm.dvec3:
    """The flattest place near the wanted one, with no landmark or other unit on it."""
    best, least, terrain = None, BARRED, world.terrain
    for n in range(SPIRAL_POINTS):
        offset = direction(n * math.pi * (3 - math.sqrt(5))) * (22 * math.sqrt(n) + n / 2)
        if (cost := glm.length(offset)) > least:
            break
        place = _on_ground(wanted + offset, terrain)
        cost += _standing_cost(kind, place, world) * UNEVEN_COST
        if cost < least and all(glm.distance(place, u.position) > APART_M for u in placed):
            cost += max(terrain.highest_along(place, UP, 1) - place.y, 0) * UNEVEN_COST / 4
            best, least = (place, cost) if cost < least else (best, least)
    if best is None:
        lacking = _("open water") if kind == "ship" else _("dry land")
        text = _("this mission's {kind} needs {ground} near its place on the course")
        raise PlayerError(text.format(kind=kind, ground=lacking))
    return best


def _road(
    start: glm.dvec3, goal: glm.dvec3, strides: int, kind: UnitKind, world: FlightWorld
) -> Route:
    """Toward the goal as far as the ground allows, by the best-looking turn at each stride."""
    places, heading = [start], heading_of(goal - start)

    def cost(turn: float) -> float:
        here, way = places[-1], direction(heading + turn)
        astray = abs(math.remainder(heading + turn - heading_of(goal - here), math.tau))
        ahead = (_standing_cost(kind, here + way * (n * GAP_M), world) / n for n in LOOK_AHEAD)
        return sum(ahead) + (astray + abs(turn) * 2) * GOAL_PULL

    for _stride in range(strides):
        heading += min(TURNS, key=cost)
        places.append(_on_ground(places[-1] + direction(heading) * GAP_M, world.terrain))
    return route.through(places)

"""What can be picked up in a level, where the flight has put it."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from pyglm import glm

from game.geometry.transforms import heading_of
from game.scenes.flight.flight import Flight
from game.scenes.flight.modes.combat import Combat
from game.scenes.flight.venue import Venue
from game.scenes.level import Level
from game.world.combat.recipe import AIRCRAFT, Group, GroupKind
from game.world.course.recipe import Rings

Family = Literal["start", "ring", "landmark", "enemy"]
FLYING: tuple[GroupKind, ...] = (*AIRCRAFT, "airship")


class Thing(NamedTuple):
    family: Family
    # Its place in the level's list of these.
    number: int
    kind: str
    place: glm.dvec3
    heading_deg: float
    # Above the ground, as the level says it. What stands on the ground has none.
    height_m: float | None = None
    # A ring's radius, or how many a group has.
    size: float | None = None

    @property
    def key(self) -> tuple[Family, int]:
        return self.family, self.number


def degrees_of(way: glm.dvec3) -> int:
    return round(math.degrees(heading_of(way))) % 360


def written_rings(level: Level) -> Rings:
    if level.mode == "free":
        return level.course.sights
    return () if level.lands_on == "carrier" else level.course.rings


def ring_kind(level: Level) -> str:
    """What a ring is in this mode. A waypoint only shapes the course."""
    return {"targets": "balloon", "skim": "waypoint", "combat": "waypoint"}.get(level.mode, "ring")


def things_of(venue: Venue, flight: Flight) -> list[Thing]:
    return [_start(venue, flight), *_rings(venue, flight), *_landmarks(venue), *_enemies(flight)]


def _start(venue: Venue, flight: Flight) -> Thing:
    level, flyer = venue.level, flight.world.flyers[0]
    height_m = venue.terrain.clearance(flyer.position)
    if level.variant == "free" and level.start.at_m:
        height_m = level.start.height_m
    elif level.variant != "free" and level.course.start_m:
        height_m = level.course.start_m[2]
    return Thing("start", 0, "start", flyer.position, degrees_of(flyer.nose), round(height_m))


def _rings(venue: Venue, flight: Flight) -> Iterator[Thing]:
    """Those that are written, or else those that the game has found."""
    level, route = venue.level, venue.route
    # A take-off adds a ring before them.
    gates, written = route.gates.tolist()[bool(level.starts_on) :], written_rings(level)
    if written:
        gates = gates[: len(written)]
    elif level.mode not in ("race", "targets") or (level.lands_on and level.course.start_m):
        gates = []
    elif level.lands_on:
        gates = gates[:-1]
    radii_m = {tuple(ring.centre): ring.radius_m for ring in flight.world.rings}
    for number, gate in enumerate(gates):
        place, own = route.places[gate], written[number] if written else ()
        heading_deg = own[4] if own[4:] else degrees_of(route.ways[gate])
        height_m = own[2] if own else round(venue.terrain.clearance(place))
        radius_m = radii_m.get(tuple(place))
        yield Thing("ring", number, ring_kind(level), place, heading_deg, height_m, radius_m)


def _landmarks(venue: Venue) -> Iterator[Thing]:
    """An airstrip that the game has found comes after those of the level."""
    level, strip = venue.level, venue.airstrip
    for number, each in enumerate(level.landmark):
        place = glm.dvec3(each.at_m[0], venue.terrain.surface(*each.at_m), each.at_m[1])
        if each.kind == "airfield":
            place = venue.landmarks[number].pieces[0].placement.position
        yield Thing("landmark", number, each.kind, place, each.heading_deg)
    if strip and level.finds_airstrip:
        middle, heading_deg = strip.place(0, 0, strip.length_m / 2), math.degrees(strip.heading)
        yield Thing("landmark", len(level.landmark), "airfield", middle, round(heading_deg))


def _enemies(flight: Flight) -> Iterator[Thing]:
    """Each group, where its first member is."""
    if not isinstance(flight.mode, Combat):
        return
    posts, units = flight.mode.mission.posts, flight.world.units
    planes = {id(post.group): flyer for flyer, post in posts.items() if post.slot == 0}
    for number, group in enumerate(flight.mode.venue.level.unit):
        if flyer := planes.get(id(group)):
            yield _enemy(number, group, flyer.position, flyer.nose)
        else:
            # The units stand in the order of their groups.
            members = [n for n, unit in enumerate(units) if unit.kind == group.kind][: group.count]
            yield _enemy(number, group, units[members[0]].position, units[members[0]].way)
            units = units[members[-1] + 1 :]


def _enemy(number: int, group: Group, place: glm.dvec3, way: glm.dvec3) -> Thing:
    if group.at_m and group.kind in FLYING:
        # A formation flies about its spot.
        place = glm.dvec3(group.at_m[0], place.y, group.at_m[1])
    heading_deg = group.heading_deg if group.at_m else degrees_of(way)
    height_m = group.height_m if group.kind in FLYING else None
    return Thing("enemy", number, group.kind, place, heading_deg, height_m, group.count)

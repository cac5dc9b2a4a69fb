"""Tries each plane against what is near it, and makes the hits happen."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pyglm import glm

from game.geometry.solids import Capsule
from game.world.flight import contacts, gear, impacts
from game.world.flight.air import CALM
from game.world.flight.contacts import Contact
from game.world.flight.events import Event
from game.world.flight.flyer import Flyer
from game.world.plane.outline import THICKNESS_M
from game.world.terrain.trees import TALLEST_M

if TYPE_CHECKING:
    from game.world.flight.world import FlightWorld


def collide(world: FlightWorld, flyer: Flyer) -> None:
    """With the land and all that stands on it or floats over it."""
    is_aloft = world.terrain.is_far_below(flyer.plane.position, flyer.radius_m + TALLEST_M)
    if is_aloft and not (flyer.nearby or flyer.near_units):
        return
    for contact in _contacts(world, flyer):
        if flyer.wreck is None:
            struck = impacts.strike(flyer, contact, world.time_s)
            world.happen(gear.explained(struck, flyer, world.terrain))


def _contacts(world: FlightWorld, flyer: Flyer) -> Iterator[Contact]:
    place, found = flyer.pose.position, [contacts.with_structures(flyer, world.time_s)]
    if not flyer.plane.on_wheels:
        found.append(contacts.with_land(flyer, world.terrain))
    if world.forest and flyer.height_m < TALLEST_M + flyer.radius_m:
        crowns = world.forest.crowns_near(place, flyer.radius_m)
        found += [contacts.with_body(flyer, "tree", crown, CALM) for crown in crowns]
    for unit in flyer.near_units:
        solid = unit.solid
        is_near = unit.is_alive and glm.distance(solid.closest(place), place) < flyer.radius_m
        what = unit.kind if unit.is_practice else "structure"
        if is_near and (contact := contacts.with_body(flyer, what, solid, unit.velocity)):
            found.append(contact)
            if unit.is_practice:
                world.happen(Event("kill", place, flyer.index, what=what, subject=unit.index))
    return filter(None, found)


def collide_flyers(world: FlightWorld) -> None:
    for first in world.flyers:
        for second in first.near_flyers:
            if first.index < second.index and (
                glm.distance(first.pose.position, second.pose.position)
                <= first.radius_m + second.radius_m
            ):
                _collide_pair(world, first, second)


def _collide_pair(world: FlightWorld, first: Flyer, second: Flyer) -> None:
    velocity, rods = second.plane.ground_velocity, second.outline.rods(second.pose)
    found = (contacts.with_body(first, "plane", Capsule(*r, THICKNESS_M), velocity) for r in rods)
    if first.wreck is second.wreck is None and (contact := next(filter(None, found), None)):
        back = contact._replace(normal=-contact.normal, velocity=first.plane.ground_velocity)
        world.happen(impacts.strike(first, contact, world.time_s))
        world.happen(impacts.strike(second, back, world.time_s))

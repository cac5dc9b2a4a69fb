"""Where a shot must go to meet something that moves, and how far off that the nose is."""

import math
from collections.abc import Iterable

from pyglm import glm

from game.geometry.transforms import clamp
from game.world.flight.flyer import Flyer, Target

# Against what fights back, the cannon swivels this much farther than its own figure.
HELP_RAD = math.radians(1.5)


def lead_point(origin: glm.dvec3, speed_mps: float, target: Target) -> glm.dvec3:
    """Where the target will be when a shot gets there, if it goes on turning as it does."""
    place, velocity, turning = target.position, target.velocity, target.acceleration
    # The positive root of |offset + velocity·t| = speed·t.
    offset = place - origin
    away, faster = glm.dot(offset, velocity), max(speed_mps**2 - glm.length2(velocity), 1)
    flight_s = (away + math.sqrt(away * away + faster * glm.length2(offset))) / faster
    return place + (velocity + turning * (min(flight_s, 1) / 2)) * flight_s


def cannon_point(flyer: Flyer, target: Target) -> glm.dvec3:
    return lead_point(flyer.position, flyer.aircraft.cannon.shell_mps, target)


def angle_off(flyer: Flyer, place: glm.dvec3) -> float:
    """From the nose."""
    offset = place - flyer.position
    return math.acos(clamp(glm.dot(offset, flyer.nose) / (glm.length(offset) or 1), -1, 1))


def in_range[T: Target](flyer: Flyer, targets: Iterable[T]) -> list[T]:
    here, range_m = flyer.position, flyer.aircraft.cannon.range_m
    return [each for each in targets if 1 < glm.distance(each.position, here) < range_m]


def off_aim(flyer: Flyer, target: Target) -> float:
    """The angle from the nose to the rim of where the target will be."""
    place = cannon_point(flyer, target)
    return angle_off(flyer, place) - target.hit_radius_m / glm.distance(place, flyer.position)


def in_sight[T: Target](flyer: Flyer, targets: Iterable[T]) -> T | None:
    """The nearest one that the cannon can swivel to."""
    swivel, here = math.radians(flyer.aircraft.cannon.swivel_deg), flyer.position
    aimed = (
        each
        for each in in_range(flyer, targets)
        if off_aim(flyer, each) < swivel + HELP_RAD * (not each.is_practice)
    )
    return min(aimed, key=lambda each: glm.distance(each.position, here), default=None)

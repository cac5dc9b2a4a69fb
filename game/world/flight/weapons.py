"""The cannon: what it is aimed at, and its shells."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from pyglm import glm

from game.geometry.transforms import FORWARD, clamp
from game.world.controls import STEP_S
from game.world.flight.flyer import Flyer
from game.world.flight.units import Unit


def in_range(flyer: Flyer, units: Iterable[Unit]) -> list[Unit]:
    here, range_m = flyer.plane.position, flyer.aircraft.cannon.range_m
    return [unit for unit in units if 1 < glm.distance(unit.position, here) < range_m]


def off_aim(flyer: Flyer, unit: Unit) -> float:
    """The angle from the nose to the unit's rim."""
    offset = unit.position - flyer.plane.position
    distance = glm.length(offset)
    along = glm.dot(offset, flyer.plane.attitude * FORWARD) / distance
    return math.acos(clamp(along, -1, 1)) - unit.RADIUS_M / distance


def locked_unit(flyer: Flyer, units: Iterable[Unit]) -> Unit | None:
    """The nearest one that the cannon can swivel to."""
    swivel, here = math.radians(flyer.aircraft.cannon.swivel_deg), flyer.plane.position
    aimed = (unit for unit in in_range(flyer, units) if off_aim(flyer, unit) < swivel)
    return min(aimed, key=lambda unit: glm.distance(unit.position, here), default=None)


@dataclass(slots=True, eq=False)
class Shell:
    shooter: Flyer
    position: glm.dvec3
    velocity: glm.dvec3
    range_left_m: float
    # Aim assist: it curves onto what was locked when it was fired.
    target: Unit | None

    @classmethod
    def fired(cls, shooter: Flyer, target: Unit | None) -> "Shell":
        plane, cannon = shooter.plane, shooter.aircraft.cannon
        way = target.position - plane.position if target else plane.attitude * FORWARD
        velocity = glm.normalize(way) * cannon.shell_mps
        return cls(shooter, plane.position, velocity, cannon.range_m, target)

    def step(self) -> None:
        speed = glm.length(self.velocity)
        if self.target and self.target.health > 0:
            self.velocity = glm.normalize(self.target.position - self.position) * speed
        else:
            self.range_left_m -= speed * STEP_S
        self.position = self.position + self.velocity * STEP_S

"""Shells, missiles, rockets and bombs, and how each moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pyglm import glm

from game.geometry.transforms import UP
from game.world.controls import STEP_S
from game.world.flight.events import Ordnance, Weapon
from game.world.flight.flyer import Target
from game.world.plane.dynamics import GRAVITY


@dataclass(slots=True, eq=False, kw_only=True)
class Shell:
    weapon: Weapon
    # The index of the flyer that fired it, or NOBODY.
    shooter: int
    position: glm.dvec3
    velocity: glm.dvec3
    damage: float
    range_left_m: float
    # All that it could reach, found once, so that a step costs the same among many planes.
    in_reach: Sequence[Target]
    homes_on: Target | None = None

    def step(self) -> None:
        speed = glm.length(self.velocity)
        if self.homes_on and self.homes_on.is_alive:
            self.velocity = glm.normalize(self.homes_on.position - self.position) * speed
        else:
            self.range_left_m -= speed * STEP_S
        self.position = self.position + self.velocity * STEP_S


class Motor(NamedTuple):
    top_mps: float
    thrust_mps2: float
    turn_g: float
    # The fuel runs out, and then it bursts.
    life_s: float
    damage: float
    # Its fuse goes off this near a foe, and its blast harms all within the second distance.
    fuse_m: float
    blast_m: float


MOTORS: dict[Ordnance, Motor] = {
    "missile": Motor(
        top_mps=360, thrust_mps2=190, turn_g=19, life_s=8, damage=12, fuse_m=6, blast_m=12
    ),
    "rocket": Motor(
        top_mps=520, thrust_mps2=900, turn_g=0, life_s=3.2, damage=7, fuse_m=0, blast_m=28
    ),
    "bomb": Motor(top_mps=0, thrust_mps2=0, turn_g=0, life_s=30, damage=6, fuse_m=0, blast_m=60),
}
# Proportional navigation: it turns this many times as fast as the line to its target does.
NAVIGATION_GAIN = 4
# Its seeker sees this far off its nose, as a cosine.
SEEKER_CONE = 0.35
FALL = UP * (-GRAVITY * STEP_S)


class Missile:
    """Or a rocket or a bomb, which have no target."""

    def __init__(
        self, weapon: Ordnance, number: int, shooter: int, position: glm.dvec3, velocity: glm.dvec3
    ) -> None:
        self.weapon, self.motor, self.number, self.shooter = weapon, MOTORS[weapon], number, shooter
        self.before = self.position = position
        self.velocity, self.steps = velocity, 0
        self.target: Target | None = None
        self.in_reach: Sequence[Target] = ()

    @property
    def age_s(self) -> float:
        return self.steps * STEP_S

    def step(self) -> None:
        motor, speed = self.motor, glm.length(self.velocity)
        if motor.thrust_mps2:
            way = glm.normalize(self.velocity + self._steering(speed) * STEP_S)
            self.velocity = way * min(speed + motor.thrust_mps2 * STEP_S, motor.top_mps)
        else:
            self.velocity = self.velocity + FALL
        self.move_to(self.position + self.velocity * STEP_S)

    def move_to(self, position: glm.dvec3) -> None:
        self.before, self.position, self.steps = self.position, position, self.steps + 1

    def _steering(self, speed: float) -> glm.dvec3:
        if not (target := self.target):
            return glm.dvec3()
        offset, way = target.position - self.position, self.velocity / speed
        distance_m = glm.length(offset) or 1
        if not target.is_alive or glm.dot(offset, way) < SEEKER_CONE * distance_m:
            self.target = None
            return glm.dvec3()
        sight_rate = glm.cross(offset, target.velocity - self.velocity) / distance_m**2
        pull = glm.cross(sight_rate, way) * (NAVIGATION_GAIN * self.motor.top_mps)
        return pull * min(1, self.motor.turn_g * GRAVITY / (glm.length(pull) or 1))

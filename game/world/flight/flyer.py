"""One plane in the world, with its boost, gear, cannon and health. Any pilot may fly it."""

import math
from collections.abc import Sequence
from typing import Final

from pyglm import glm

from game.geometry.solids import Capsule
from game.geometry.transforms import FORWARD, UP, approach, clamp
from game.world.controls import STEP_S, Controls
from game.world.flight.obstacles import NearPiece
from game.world.flight.stores import Stores
from game.world.flight.units import Unit
from game.world.landmarks.landmark import Gap
from game.world.plane.aircraft import Aircraft
from game.world.plane.dynamics import GRAVITY, Plane
from game.world.plane.outline import Outline
from game.world.plane.pose import Pose
from game.world.plane.steering import steer

BOOST_LASTS_S = 5.0
# Boost comes back slowly anywhere, and quickly below LOW_M.
REFILL_HIGH_S, REFILL_LOW_S, LOW_M = 45.0, 4.5, 70.0
# An empty tank must refill this far before it lights again, or the flame would stutter.
RELIGHT = 0.2
FULL_HEALTH, MENDS_PER_S, MENDS_AFTER_S = 12, 0.25, 6
# Shots hit within this share of the plane's radius.
HIT_SHARE = 0.8
SURFACE_RESPONSE = approach(12, STEP_S)
# How far the control surfaces are seen to move.
ELEVATOR_IN_A_TURN, AILERON_PER_ROLL_RATE, AILERON_PER_STICK = 0.4, 0.4, 0.25


class Flyer:
    kind: Final = "plane"
    is_practice = False

    def __init__(self, index: int, aircraft: Aircraft, team: int) -> None:
        self.index, self.aircraft, self.team = index, aircraft, team
        self.outline = Outline.of(aircraft)
        self.radius_m = self.outline.radius_m
        self.hit_radius_m = self.radius_m * HIT_SHARE
        self.rings_passed = self.rings_missed = 0
        # Their numbers, where they count in any order.
        self.rings_taken: set[int] = set()
        # When it passed or missed the latest one.
        self.ring_at_s = 0.0
        # For the HUD, marked with N_ if it is to be translated.
        self.name = ""

    @property
    def position(self) -> glm.dvec3:
        return self.plane.position

    @property
    def velocity(self) -> glm.dvec3:
        return self.plane.ground_velocity

    @property
    def acceleration(self) -> glm.dvec3:
        """From lift and weight, as an onlooker would judge it."""
        return (self.plane.attitude * UP * self.plane.load_g - UP) * GRAVITY

    @property
    def nose(self) -> glm.dvec3:
        return self.plane.attitude * FORWARD

    @property
    def is_alive(self) -> bool:
        return self.wreck is None

    is_exposed = is_alive

    @property
    def is_held_back(self) -> bool:
        return self.wrecked_at_s == -math.inf

    @property
    def health_share(self) -> float:
        return max(self.health, 0) / FULL_HEALTH

    @property
    def body(self) -> Capsule:
        """What stops shots."""
        return Capsule(self.plane.position, self.plane.position, self.hit_radius_m)

    def aim_at(self, target: Target | None, is_chosen: bool = False) -> None:
        self.target, self.is_target_chosen = target, is_chosen
        # At 1 a missile can be fired.
        self.lock = 0.0

    def launch(self, position: glm.dvec3, velocity: glm.dvec3, height_m: float) -> None:
        self.plane = Plane(self.aircraft.flight, position, velocity)
        self.height_m = height_m
        self.health = float(FULL_HEALTH)
        self.boost_left, self.boosting = 1.0, False
        # Of fuel, in seconds at full throttle. It is counted only where fuel is short.
        self.burnt_s = 0.0
        self.grazed_at_s, self.unharmed_s = -math.inf, math.inf
        self.stores = Stores(self.aircraft.arms)
        self.ready_at_s: dict[str, float] = {}
        self.aim_at(None)
        # What is around it, and how far off the nearest structure is.
        self.nearby: Sequence[NearPiece] = ()
        self.gaps: Sequence[Gap] = ()
        self.near_units: Sequence[Unit] = ()
        self.near_flyers: Sequence[Flyer] = ()
        self.structure_m = math.inf
        self.wreck: glm.dvec3 | None = None
        self.wrecked_at_s = 0.0
        # The poses at the last step and at the one before it.
        self.before = self.pose = Pose(position, self.plane.attitude, self.plane.spool)

    def use_boost(self, wanted: bool) -> None:
        self.boosting = wanted and self.boost_left > (0 if self.boosting else RELIGHT)
        if self.boosting:
            self.boost_left = max(0.0, self.boost_left - STEP_S / BOOST_LASTS_S)
        else:
            low = clamp(1.3 - self.height_m / LOW_M, 0, 1)
            refill = 1 / REFILL_HIGH_S + low / REFILL_LOW_S
            self.boost_left = min(1.0, self.boost_left + STEP_S * refill)

    def fly(self, controls: Controls, wind_mps: glm.dvec3) -> None:
        self.unharmed_s += STEP_S
        if self.unharmed_s > MENDS_AFTER_S:
            self.health = min(FULL_HEALTH, self.health + MENDS_PER_S * STEP_S)
        self.plane.enter_wind(wind_mps)
        steer(self.plane, controls, self.boosting)

    def update_pose(self, controls: Controls) -> None:
        plane, before = self.plane, self.pose
        pulled = controls.pitch + abs(controls.roll) * ELEVATOR_IN_A_TURN
        elevator = before.elevator + (pulled - before.elevator) * SURFACE_RESPONSE
        aileron = plane.roll_rate * AILERON_PER_ROLL_RATE + controls.roll * AILERON_PER_STICK
        self.before, self.pose = (
            before,
            Pose(
                plane.position,
                plane.attitude,
                plane.spool,
                plane.afterburner,
                elevator,
                clamp(aileron, -1, 1),
                before.rudder + (controls.yaw - before.rudder) * SURFACE_RESPONSE,
            ),
        )

    def take_pose(self, pose: Pose) -> None:
        """From a recording, in place of flying."""
        plane = self.plane
        plane.velocity = (pose.position - self.pose.position) / STEP_S - plane.wind_mps
        plane.position, plane.attitude = pose.position, pose.attitude
        self.before, self.pose = self.pose, pose


Target = Flyer | Unit

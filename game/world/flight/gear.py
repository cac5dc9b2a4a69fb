"""A plane on its wheels: the touchdown, and the roll to a stop."""

import math

from pyglm import glm

from game.geometry.transforms import approach, direction, facing, heading_of
from game.world.controls import STEP_S, Controls
from game.world.flight.events import LandingFault
from game.world.plane.aircraft import Gear
from game.world.plane.dynamics import Plane

ROLLING_FRICTION_MPS2 = 3.5
STEERING_RAD_PER_S = 0.12
NOSE_SETTLES = approach(4, STEP_S)
STOPPED_BELOW_MPS = 0.01


def touchdown_fault(plane: Plane, gear: Gear) -> LandingFault | None:
    if abs(plane.bank) > math.radians(gear.max_bank_deg):
        return "wingtip"
    return "hard" if -plane.ground_velocity.y > gear.max_sink_mps else None


def roll(plane: Plane, gear: Gear, controls: Controls, ground_m: float) -> None:
    """One step on level ground."""
    # The tyres hold it against the wind.
    plane.enter_wind(glm.dvec3())
    if speed := glm.length(plane.velocity.xz):
        way = direction(heading_of(plane.velocity) + controls.roll * STEERING_RAD_PER_S * STEP_S)
        slowing = (ROLLING_FRICTION_MPS2 + gear.braking_mps2 * controls.brake) * STEP_S
        plane.velocity = way * max(0.0, speed - slowing)
        plane.attitude = glm.slerp(plane.attitude, facing(way), NOSE_SETTLES)
    x, _, z = plane.position + plane.velocity * STEP_S
    plane.position = glm.dvec3(x, ground_m + gear.height_m, z)
    plane.throttle = plane.roll_rate = 0
    plane.run_engine(False)

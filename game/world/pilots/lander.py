"""Flying an approach: onto the centre line, down the glide slope, a flare, and the brakes."""

import math
from typing import NamedTuple

from game.geometry.transforms import clamp, heading_of
from game.world.controls import Controls
from game.world.course.airstrip import Airstrip
from game.world.flight.flyer import Flyer
from game.world.plane.dynamics import GRAVITY, Plane
from game.world.plane.steering import hardest_turn, stick_for_climb

# Times the stalling speed.
APPROACH_SPEED = 1.8
# The lift coefficient at that speed, squared.
APPROACH_LIFT_SQUARED = 0.3
THROTTLE_PER_MPS = 0.03
# It means to be back on the centre line, and on the slope, in these times.
LINE_UP_S, SLOPE_S = 3.5, 2.5
WIDEST_INTERCEPT_RAD, STEEPEST_DIVE, STEEPEST_CLIMB = 0.5, -0.25, 0.15
HEADING_RESPONSE, CLIMB_RESPONSE = 1.1, 2.5
# In the flare the sink falls with the height, down to the touchdown's.
FLARE_BEFORE_AIM_M, SINK_PER_M = 200, 0.6
# Coming from a race, it brakes while it is above this many approach speeds.
BRAKES_ABOVE = 1.3
ROLLOUT_PER_RAD, ROLLOUT_PER_M = 20, 0.1


class Touch(NamedTuple):
    # A pilot who reacts late must use a lower gain, or the corrections would overshoot.
    gain: float = 1
    touchdown_mps: float = 0.7


# As an airliner's autopilot does, it puts the wheels down firmly, and does not float.
FIRM = Touch(touchdown_mps=1.8)


def approach_speed_mps(plane: Plane) -> float:
    return plane.stall_speed_mps * APPROACH_SPEED


def approach_throttle(plane: Plane, strip: Airstrip) -> float:
    """What holds that speed on the glide slope."""
    figures, speed = plane.figures, approach_speed_mps(plane)
    drag = plane.air * speed * speed * (figures.drag + figures.induced_drag * APPROACH_LIFT_SQUARED)
    return clamp((drag - GRAVITY * strip.slope) * figures.mass_kg / max(figures.thrust_n, 1), 0, 1)


def controls(flyer: Flyer, strip: Airstrip, touch: Touch) -> Controls:
    plane, gain = flyer.plane, touch.gain
    (right_m, up_m, along_m), speed = strip.local(plane.position), plane.speed_mps
    off = math.remainder(heading_of(plane.ground_velocity) - strip.heading, math.tau)
    if plane.on_wheels:
        steering = (-off * ROLLOUT_PER_RAD - right_m * ROLLOUT_PER_M) * gain
        return Controls(roll=clamp(steering, -1, 1), throttle=0, brake=True)
    intercept = -right_m / (speed * LINE_UP_S) * gain
    intercept = clamp(intercept, -WIDEST_INTERCEPT_RAD, WIDEST_INTERCEPT_RAD)
    roll = (intercept - off) * speed * HEADING_RESPONSE * gain / hardest_turn(plane)

    above_m = up_m - strip.slope_m(along_m)
    climb = clamp(-strip.slope - above_m / (speed * SLOPE_S) * gain, STEEPEST_DIVE, STEEPEST_CLIMB)
    wheels_m = max(up_m - flyer.aircraft.gear.height_m, 0)
    flare = -(touch.touchdown_mps + wheels_m * SINK_PER_M) / speed
    climb = max(climb, flare) if along_m < strip.aim_m - FLARE_BEFORE_AIM_M else flare
    throttle = (
        approach_throttle(plane, strip) + (approach_speed_mps(plane) - speed) * THROTTLE_PER_MPS
    )
    return Controls(
        pitch=stick_for_climb(plane, climb, CLIMB_RESPONSE * gain),
        roll=clamp(roll, -1, 1),
        throttle=clamp(throttle, 0, 1),
        brake=speed > approach_speed_mps(plane) * BRAKES_ABOVE,
    )

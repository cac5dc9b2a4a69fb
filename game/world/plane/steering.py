"""From the stick to an angle of attack and a rate of roll."""

import math

from game.geometry.transforms import UP, clamp
from game.world.controls import STEP_S, Controls
from game.world.plane.dynamics import GRAVITY, Plane

CLIMB_RATE = math.radians(36)
STEEPEST = math.radians(72)
# With the stick let go, the path flattens by this share of its angle each second.
LEVELLING = 0.3
BANK_RESPONSE = 5.5
# A full push takes the throttle from end to end in 1.2 s.
LEVER_STEP = STEP_S / 1.2
# While the wings are still rolling, holding height counts this much more than turning.
HEIGHT_WEIGHT = 30


def steer(plane: Plane, controls: Controls, boost: bool = False) -> None:
    """Fly one step as the controls ask."""
    if controls.throttle is not None:
        plane.throttle = controls.throttle
    elif controls.throttle_push:
        plane.throttle = clamp(plane.throttle + controls.throttle_push * LEVER_STEP, 0, 1)
    speed = max(plane.speed_mps, 1)
    lift, roll_rate = (_aerobatic if controls.aerobatic else _assisted)(plane, controls, speed)
    most = plane.figures.max_g * GRAVITY
    attack = clamp(lift, -0.6 * most, most) / (plane.air * speed * speed * plane.lift_slope)
    # Only a pilot who keeps pulling at low speed can take the wing past its stall.
    slow = speed < 1.25 * plane.stall_speed_mps
    limit = plane.stall_angle * (0.97 + 0.45 * max(controls.pitch, 0) * slow)
    plane.fly(clamp(attack, -0.7 * limit, limit), roll_rate, boost, controls.brake)


def climb_angle(plane: Plane) -> float:
    velocity = plane.velocity
    return math.atan2(velocity.y, math.hypot(velocity.x, velocity.z))


def stick_for_climb(plane: Plane, wanted: float, response: float = 1.8) -> float:
    """The pitch that brings the path to this angle."""
    climb = climb_angle(plane)
    return clamp(((wanted - climb) * response + LEVELLING * climb) / CLIMB_RATE, -1, 1)


def hardest_turn(plane: Plane) -> float:
    """The sideways acceleration at full stick, less when the wing is too slow to give it."""
    spare_g = (plane.speed_mps / plane.stall_speed_mps) ** 2 * 0.9
    banked = math.tan(math.radians(plane.figures.max_bank_deg))
    return GRAVITY * min(banked, math.sqrt(max(spare_g * spare_g - 1, 0.15)))


def _assisted(plane: Plane, controls: Controls, speed: float) -> tuple[float, float]:
    """The stick asks for a turn and a climb, and the wings bank to point the lift that way."""
    climb, bank = climb_angle(plane), plane.bank
    rate = controls.pitch * CLIMB_RATE - (1 - abs(controls.pitch)) * LEVELLING * climb
    rate = clamp(rate, (-STEEPEST - climb) * 2, (STEEPEST - climb) * 2)
    upward = speed * rate + GRAVITY * math.cos(climb)
    sideways = controls.roll * hardest_turn(plane) * math.cos(climb)
    wanted = math.atan2(sideways, max(upward, GRAVITY - 0.55 * abs(sideways)))
    fastest = math.radians(plane.figures.roll_rate_dps)
    roll_rate = clamp(math.remainder(wanted - bank, math.tau) * BANK_RESPONSE, -fastest, fastest)
    sine, cosine = math.sin(bank), math.cos(bank)
    lift = (sideways * sine + HEIGHT_WEIGHT * upward * cosine) / (
        sine * sine + HEIGHT_WEIGHT * cosine * cosine
    )
    return lift, roll_rate


def _aerobatic(plane: Plane, controls: Controls, speed: float) -> tuple[float, float]:
    trim = GRAVITY * (plane.attitude * UP).y
    lift = trim + controls.pitch * speed * CLIMB_RATE * 1.3
    return lift, controls.roll * math.radians(plane.figures.roll_rate_dps)

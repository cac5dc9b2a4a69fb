"""From the stick to what the wings, the tail and the rudder are asked for.

By default the stick asks for a turn and a climb, and the plane banks and levels by itself. A stick
that is held right back goes on into a loop. With true roll it moves the plane directly.
"""

import math

from game.geometry.transforms import RIGHT, UP, clamp
from game.world.controls import STEP_S, Controls
from game.world.plane.dynamics import GRAVITY, Plane

STEEPEST = math.radians(72)
# With the stick let go, the path flattens by this share of its angle each second.
LEVELLING, LEVELLING_WITH_GEAR_DOWN = 0.55, 0.25
# Below this many stalling speeds the nose sinks by itself, by this angle for each one lacking.
TRIM_SPEED, DIVE_WHEN_SLOW = 1.7, 0.35
# Per second. The wings answer a small input gently, so that a tap does not throw them over.
GENTLE_BANK_RESPONSE, EXTRA_BANK_RESPONSE = 2.4, 3.6
# While the wings are still rolling, holding height counts this much more than turning.
HEIGHT_WEIGHT = 30
# A dive may unload the wings by this share of a turn's pull before they roll past upright.
UNLOADING = 0.55
# The rudder's sideways push, and the angle at which it holds the nose to the path.
RUDDER_G, RUDDER_SLIP = 1.0, math.radians(4)
# A turn may use this share of the lift that the wing has at its stall.
USABLE_LIFT = 0.9
MOST_NEGATIVE_G, MOST_NEGATIVE_ATTACK = 0.6, 0.7
# Only a pilot who keeps pulling below this many stalling speeds can take the wing past its stall.
STALLS_BELOW, SAFE_ATTACK, FORCED_ATTACK = 1.25, 0.97, 0.45
# A loop begins with the stick this far back on a path this steep, and lasts while it is held.
LOOP_STICK, LOOP_FROM, LOOP_HELD = 0.9, math.radians(50), 0.5
BARREL_G, FASTEST_BARREL, BARREL_ENDS_EARLY = 2.5, math.radians(290), 0.5
# With true roll, the lift that holds the height in a bank, at most.
BANKED_G = 4
# A full push takes the throttle from end to end in 1.2 s.
LEVER_STEP = STEP_S / 1.2


def move_throttle(plane: Plane, controls: Controls) -> None:
    if controls.throttle is not None:
        plane.throttle = controls.throttle
    elif controls.throttle_push:
        plane.throttle = clamp(plane.throttle + controls.throttle_push * LEVER_STEP, 0, 1)


def steer(plane: Plane, controls: Controls, boost: bool = False) -> None:
    """Fly one step as the controls ask."""
    move_throttle(plane, controls)
    speed, push = max(plane.speed_mps, 1), 0.0
    if controls.barrel or plane.is_looping or controls.pitch > LOOP_STICK:
        _choose_manoeuvre(plane, controls)
    if plane.barrel_left:
        lift, roll_rate = _barrel_roll(plane)
    elif controls.aerobatic or plane.is_looping:
        lift, roll_rate = _direct(plane, controls, speed)
    else:
        lift, roll_rate, push = _assisted(plane, controls, speed)
    most = _most_g(plane) * GRAVITY
    lift = clamp(lift, -MOST_NEGATIVE_G * most, most)
    attack = lift / (plane.air * speed * speed * plane.lift_slope * plane.flap_lift)
    is_slow = speed < STALLS_BELOW * plane.stall_speed_mps
    limit = plane.stall_angle * (SAFE_ATTACK + FORCED_ATTACK * max(controls.pitch, 0) * is_slow)
    rudder = RUDDER_G * GRAVITY * min(1, (speed / (2 * plane.stall_speed_mps)) ** 2)
    plane.fly(
        attack=clamp(attack, -MOST_NEGATIVE_ATTACK * limit, limit),
        roll_rate=roll_rate,
        sideways_mps2=clamp(push, -rudder, rudder) + controls.yaw * rudder,
        wanted_slip=controls.yaw * RUDDER_SLIP,
        boost=boost,
        brake=controls.brake,
    )


def climb_angle(plane: Plane) -> float:
    velocity = plane.velocity
    return math.atan2(velocity.y, math.hypot(velocity.x, velocity.z))


def stick_for_climb(plane: Plane, wanted: float, response: float = 1.8) -> float:
    """The pitch that brings the path to this angle."""
    climb = climb_angle(plane)
    rate = (wanted - climb) * response - _levelling(plane, climb)
    return clamp(rate / plane.fastest_pitch, -1, 1)


def hardest_turn(plane: Plane) -> float:
    """The sideways acceleration at full stick, less when the wing is too slow to give it."""
    wing_g = (plane.speed_mps / plane.stall_speed_mps) ** 2 * USABLE_LIFT * plane.flap_lift
    load_g = min(wing_g, _most_g(plane))
    banked = plane.steepest_bank_tangent * plane.flap_lift
    return GRAVITY * min(banked, math.sqrt(max(load_g * load_g - 1, 0.15)))


def _most_g(plane: Plane) -> float:
    return plane.figures.max_g * math.sqrt(plane.flap_lift)


def _levelling(plane: Plane, climb: float) -> float:
    lacking = max(0, TRIM_SPEED - plane.speed_mps / plane.stall_speed_mps)
    rate = LEVELLING_WITH_GEAR_DOWN if plane.gear_down else LEVELLING
    return -rate * (climb + lacking * DIVE_WHEN_SLOW)


def _choose_manoeuvre(plane: Plane, controls: Controls) -> None:
    if controls.barrel and not plane.barrel_left:
        # With no side chosen it goes on as it was rolling or leaning, or else to the right.
        leaning = plane.roll_rate if abs(plane.roll_rate) > 1 else plane.bank
        way = -1 if (controls.roll or leaning) < -0.05 else 1
        plane.barrel_left = way * (math.tau - BARREL_ENDS_EARLY) - plane.bank
    if plane.is_looping:
        is_round = (plane.attitude * UP).y > math.cos(LOOP_FROM / 2)
        plane.is_looping = controls.pitch > LOOP_HELD and not is_round
    elif controls.pitch > LOOP_STICK and abs(controls.roll) < 0.3:
        plane.is_looping = climb_angle(plane) > LOOP_FROM


def _assisted(plane: Plane, controls: Controls, speed: float) -> tuple[float, float, float]:
    """The lift, the rate of roll, and a push from the rudder."""
    climb, bank = climb_angle(plane), plane.bank
    rate = controls.pitch * plane.fastest_pitch
    rate += (1 - abs(controls.pitch)) * _levelling(plane, climb)
    rate = clamp(rate, (-STEEPEST - climb) * 2, (STEEPEST - climb) * 2)
    level = math.cos(climb)
    upward, sideways = speed * rate + GRAVITY * level, controls.roll * hardest_turn(plane) * level
    # The wings bank to point the lift the way that it is wanted.
    wanted = math.atan2(sideways, max(upward, GRAVITY - UNLOADING * abs(sideways)))
    urgency = min(1, max(abs(controls.roll), abs(bank) / (math.pi / 2)))
    response = GENTLE_BANK_RESPONSE + EXTRA_BANK_RESPONSE * urgency
    fastest = plane.fastest_roll
    roll_rate = clamp(math.remainder(wanted - bank, math.tau) * response, -fastest, fastest)
    sine, cosine = math.sin(bank), math.cos(bank)
    lift = (sideways * sine + HEIGHT_WEIGHT * upward * cosine) / (
        sine * sine + HEIGHT_WEIGHT * cosine * cosine
    )
    # Until they have, the rudder makes up what it can, so the nose answers at once.
    return lift, roll_rate, sideways * cosine - upward * sine


def _direct(plane: Plane, controls: Controls, speed: float) -> tuple[float, float]:
    upright, tilt = (plane.attitude * UP).y, abs((plane.attitude * RIGHT).y)
    # The plane is trimmed to hold its height, and so a bank turns it. A roll does not.
    holding = min(1 / max(upright, 1e-3), BANKED_G) if upright > 0 else BANKED_G * (1 + 2 * upright)
    turning = max(holding - upright, 0) * tilt * tilt * (1 - abs(controls.roll))
    pulled = controls.pitch * speed * plane.fastest_pitch * 1.3
    lift = GRAVITY * (upright + turning) + pulled
    return lift, controls.roll * plane.fastest_roll


def _barrel_roll(plane: Plane) -> tuple[float, float]:
    left = plane.barrel_left - plane.roll_rate * STEP_S
    plane.barrel_left = left if left * plane.barrel_left > 0 else 0
    # More pull upright than inverted, so that on the whole it carries its weight.
    lift = GRAVITY * (BARREL_G + 2 * (plane.attitude * UP).y)
    rate = min(plane.fastest_roll, FASTEST_BARREL)
    return lift, math.copysign(rate, left)

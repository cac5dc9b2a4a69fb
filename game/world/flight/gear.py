"""A plane's wheels: what they stand on, the touchdown, rolling, and the take-off."""

import math
from typing import NamedTuple

from pyglm import glm

from game.geometry.transforms import FORWARD, UP, approach, clamp, direction, facing, heading_of
from game.world.controls import STEP_S, Controls
from game.world.flight.events import Event, Ground, LandingFault
from game.world.flight.flyer import Flyer
from game.world.flight.obstacles import Obstacles
from game.world.plane.outline import THICKNESS_M
from game.world.plane.steering import move_throttle
from game.world.terrain.ground import Terrain

# The gear lowers itself below this many stalling speeds, near the ground or a runway.
LOWERED_BELOW, LOWERED_UNDER_M, RUNWAY_WITHIN_M = 2.4, 220, 2500
# It stays up in a steeper bank, and with more throttle unless the brake is out.
LOWERED_BANK_DEG, LOWERED_THROTTLE = 25, 0.7
# Ground effect: this near the ground, the air slows a descent toward this share of the most that
# the gear can take.
CUSHION_M, CUSHION_MPS2, CUSHIONED_SINK = 12, 8, 0.3
# A touchdown that would fail is warned of this long before.
WARNED_S = 3.5
# The cosines of the steepest slopes to land on, and to roll onto at more than a walk.
LANDABLE, ROLLABLE, WALKING_MPS = 0.94, 0.87, 8
# With the throttle shut, spoilers add to the tyres' own drag.
ROLLING_MPS2, SPOILERS_MPS2 = 0.4, 3.1
ARRESTING_MPS2, CATAPULT_MPS2, OPEN_THROTTLE = 38, 42, 0.5
# Radians a second when fast, and the tightest circle when taxiing.
STEERING_RAD_PER_S, TAXI_RAD_PER_S, TAXI_RADIUS_M, TAXI_BELOW_MPS = 0.12, 0.7, 9, 30
NOSE_SETTLES = approach(4, STEP_S)
STOPPED_BELOW_MPS = 0.01
# In stalling speeds: with the stick back, and by itself.
ROTATES_AT, LIFTS_AT, LIFT_OFF_MPS = 1.3, 1.75, 4
# Ground that falls away by this much in a step leaves the plane in the air.
LEDGE_M = 0.8
# A deck carries a plane whose wheels are at most this far below it.
DECK_THICKNESS_M = 1.5


class Support(NamedTuple):
    """What is under a plane's wheels."""

    what: Ground
    height_m: float
    normal: glm.dvec3 = UP
    velocity: glm.dvec3 = glm.dvec3()
    turn_rad_per_s: float = 0


def support_under(flyer: Flyer, terrain: Terrain, time_s: float) -> Support:
    place = flyer.plane.position
    for near in flyer.nearby:
        if deck := near.piece.deck:
            now, before = near.at(time_s), near.at(time_s - STEP_S)
            local = now.to_local(place)
            is_over = abs(local.x) <= deck.half_width_m and abs(local.z) <= deck.half_length_m
            if is_over and local.y > flyer.aircraft.gear.height_m - DECK_THICKNESS_M:
                turn = heading_of(now.attitude * FORWARD) - heading_of(before.attitude * FORWARD)
                return Support(
                    "carrier" if deck.has_catapult else "runway",
                    now.position.y,
                    velocity=(place - before.to_world(local)) / STEP_S,
                    turn_rad_per_s=math.remainder(turn, math.tau) / STEP_S,
                )
    what: Ground = "water" if terrain.is_water(place.x, place.z) else "ground"
    return Support(what, terrain.surface(place.x, place.z), terrain.normal(place.x, place.z))


def platform_under(flyer: Flyer, time_s: float) -> float | None:
    """The height of the airfield or the ship that it is over, also beside the runway."""
    for near in flyer.nearby:
        if near.piece.deck:
            now = near.at(time_s)
            x, y, z = now.to_local(flyer.plane.position)
            probe = glm.dvec3(x, 0, z), glm.dvec3(x, -DECK_THICKNESS_M, z)
            if y > 0 and any(solid.met_by(*probe, 0) is not None for solid in near.solids):
                return now.position.y
    return None


def shown_height_m(flyer: Flyer, time_s: float) -> float:
    """Above whatever is below, and from the wheels when they are out."""
    plane, platform_m = flyer.plane, platform_under(flyer, time_s)
    if plane.on_wheels:
        return 0
    height_m = flyer.height_m if platform_m is None else plane.position.y - platform_m
    return height_m - flyer.aircraft.gear.height_m * plane.gear_down


def is_wanted(flyer: Flyer, terrain: Terrain, obstacles: Obstacles, time_s: float) -> bool:
    """Whether the gear should be down. It drops only for what looks like an approach."""
    plane, place = flyer.plane, flyer.plane.position
    if plane.on_wheels or plane.speed_mps >= LOWERED_BELOW * plane.stall_speed_mps:
        return plane.on_wheels
    is_low = flyer.height_m < LOWERED_UNDER_M
    if not plane.gear_down:
        is_powered = plane.figures.thrust_n and plane.throttle > LOWERED_THROTTLE
        if abs(plane.bank) > math.radians(LOWERED_BANK_DEG) or (is_powered and plane.flaps < 0.5):
            return False
        is_low = is_low and not terrain.is_water(place.x, place.z)
    return is_low or obstacles.has_deck_near(place, RUNWAY_WITHIN_M, time_s)


def cushion(flyer: Flyer, support: Support) -> None:
    """One step of ground effect, which flares for a pilot who only lets the plane settle."""
    plane, gear = flyer.plane, flyer.aircraft.gear
    if plane.position.y - support.height_m < gear.height_m + CUSHION_M and can_land_on(support):
        excess_mps = sink_mps(flyer, support) - gear.max_sink_mps * CUSHIONED_SINK
        plane.velocity = plane.velocity + UP * clamp(excess_mps, 0, CUSHION_MPS2 * STEP_S)


def reaches(flyer: Flyer, support: Support) -> bool:
    """Whether the wheels are down to the ground, or the nose or the tail is, nose high or low."""
    plane, outline = flyer.plane, flyer.outline
    ends = (glm.dot(plane.attitude * end, -support.normal) for end in (outline.nose, outline.tail))
    below_m = max(flyer.aircraft.gear.height_m, max(ends) + THICKNESS_M)
    return plane.position.y - support.height_m <= below_m


def fault_ahead(flyer: Flyer, terrain: Terrain, time_s: float) -> LandingFault | None:
    """What would go wrong with a touchdown that is near."""
    plane = flyer.plane
    if plane.on_wheels or not plane.gear_down:
        return None
    support, gear = support_under(flyer, terrain, time_s), flyer.aircraft.gear
    sinking_mps = sink_mps(flyer, support)
    if plane.position.y - support.height_m > sinking_mps * WARNED_S or support.what == "water":
        return None
    if not can_land_on(support):
        return "steep"
    return "hard" if sinking_mps > gear.max_sink_mps else touchdown_fault(flyer, support)


def explained(event: Event | None, flyer: Flyer, terrain: Terrain) -> Event | None:
    """Adds the reason to a crash into the ground that may have been meant as a landing."""
    if not event or event.kind != "crash" or event.what != "ground":
        return event
    plane = flyer.plane
    if terrain.normal(event.place.x, event.place.z).y < LANDABLE:
        return event._replace(fault="steep" if plane.gear_down else None)
    return event._replace(fault="wingtip" if plane.gear_down else "gear up")


def can_land_on(support: Support) -> bool:
    return support.what != "water" and support.normal.y >= LANDABLE


def can_roll_on(flyer: Flyer, support: Support) -> bool:
    is_smooth = support.normal.y >= ROLLABLE or flyer.plane.speed_mps < WALKING_MPS
    return support.what != "water" and is_smooth


def sink_mps(flyer: Flyer, support: Support) -> float:
    return glm.dot(support.velocity - flyer.plane.ground_velocity, support.normal)


def touchdown_fault(flyer: Flyer, support: Support) -> LandingFault | None:
    gear = flyer.aircraft.gear
    if abs(flyer.plane.bank) > math.radians(gear.max_bank_deg):
        return "wingtip"
    return "hard" if sink_mps(flyer, support) > gear.max_sink_mps else None


def wants_off(flyer: Flyer) -> bool:
    return flyer.plane.throttle > OPEN_THROTTLE or flyer.boosting


def roll(flyer: Flyer, controls: Controls, support: Support) -> None:
    """One step. The tyres grip, so the plane's velocity is now over its support, not the air."""
    plane = flyer.plane
    plane.enter_wind(support.velocity)
    move_throttle(plane, controls)
    speed = glm.length(plane.velocity.xz)
    push = plane.run_engine(flyer.boosting) - plane.air * speed * speed * plane.figures.drag
    if wants_off(flyer):
        push += CATAPULT_MPS2 * (support.what == "carrier") - ROLLING_MPS2
    else:
        # An idling engine moves it only once the throttle is cracked open.
        spoilers = SPOILERS_MPS2 * (plane.throttle == 0)
        arresting = ARRESTING_MPS2 * (support.what == "carrier" and speed > WALKING_MPS)
        push = push * (plane.throttle > 0) - ROLLING_MPS2 - spoilers - arresting
    push -= flyer.aircraft.gear.braking_mps2 * controls.brake
    taxiing = min(speed / TAXI_RADIUS_M, TAXI_RAD_PER_S) * max(0, 1 - speed / TAXI_BELOW_MPS)
    steering = max(taxiing, min(STEERING_RAD_PER_S, speed / TAXI_RADIUS_M))
    turn = clamp(controls.roll + controls.yaw, -1, 1) * steering + support.turn_rad_per_s
    heading = heading_of(plane.velocity if speed > WALKING_MPS else plane.attitude * FORWARD)
    way = direction(heading + turn * STEP_S)
    plane.velocity = way * max(0.0, speed + push * STEP_S)
    along_ground = way - support.normal * glm.dot(way, support.normal)
    settle = NOSE_SETTLES if speed > WALKING_MPS else 1
    plane.attitude = glm.slerp(plane.attitude, facing(along_ground, support.normal), settle)
    plane.position = plane.position + plane.ground_velocity * STEP_S
    plane.roll_rate, plane.load_g = 0, 1


def has_flying_speed(flyer: Flyer, controls: Controls, wind_mps: glm.dvec3) -> bool:
    plane = flyer.plane
    airspeed = glm.dot(plane.ground_velocity - wind_mps, plane.attitude * FORWARD)
    needed = ROTATES_AT if controls.pitch > 0.2 else LIFTS_AT
    return wants_off(flyer) and airspeed > needed * plane.stall_speed_mps

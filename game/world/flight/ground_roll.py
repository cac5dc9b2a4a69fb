"""A plane on its wheels: the touchdown, the roll, and the take-off or stop that ends it."""

from typing import TYPE_CHECKING

from pyglm import glm

from game.geometry.transforms import UP
from game.world.controls import Controls
from game.world.flight import gear
from game.world.flight.events import Event
from game.world.flight.flyer import Flyer

if TYPE_CHECKING:
    from game.world.flight.world import FlightWorld


def touch_down(world: FlightWorld, flyer: Flyer) -> None:
    plane, support = flyer.plane, gear.support_under(flyer, world.terrain, world.time_s)
    if world.eases_touchdown:
        # Where a soft touchdown scores, the flare is left to the pilot.
        gear.cushion(flyer, support)
    sink_mps = gear.sink_mps(flyer, support)
    if not (gear.reaches(flyer, support) and sink_mps > 0 and gear.can_land_on(support)):
        return
    event = Event("touchdown", plane.position, flyer.index, plane.ground_velocity, support.what)
    if fault := gear.touchdown_fault(flyer, support):
        world.happen(event._replace(kind="crash", what="ground", fault=fault))
    else:
        plane.throttle = 0
        wheels_m = support.height_m + flyer.aircraft.gear.height_m
        plane.position = glm.dvec3(plane.position.x, wheels_m, plane.position.z)
        world.happen(event._replace(amount=sink_mps))


def roll(world: FlightWorld, flyer: Flyer, controls: Controls, wind_mps: glm.dvec3) -> None:
    plane, was_moving = flyer.plane, flyer.plane.speed_mps >= gear.STOPPED_BELOW_MPS
    gear.roll(flyer, controls, gear.support_under(flyer, world.terrain, world.time_s))
    support = gear.support_under(flyer, world.terrain, world.time_s)
    drop_m = plane.position.y - flyer.aircraft.gear.height_m - support.height_m
    event = Event("takeoff", plane.position, flyer.index, plane.ground_velocity, support.what)
    if drop_m > gear.LEDGE_M or gear.has_flying_speed(flyer, controls, wind_mps):
        rise_mps = gear.LIFT_OFF_MPS - glm.dot(plane.velocity, support.normal)
        plane.velocity = plane.velocity + UP * (rise_mps * gear.wants_off(flyer))
        world.happen(event)
    elif not gear.can_roll_on(flyer, support) or drop_m < -gear.LEDGE_M:
        world.happen(event._replace(kind="crash", fault="overrun"))
    else:
        plane.position = plane.position - UP * drop_m
        if was_moving and plane.speed_mps < gear.STOPPED_BELOW_MPS:
            world.happen(event._replace(kind="stop"))

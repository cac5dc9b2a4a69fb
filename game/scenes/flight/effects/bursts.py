"""The particles that each event of a flight gives off."""

from pyglm import glm

from game.geometry.transforms import UP
from game.scenes.flight.effects import emitters
from game.scenes.flight.look.battle import blasts
from game.scenes.flight.look.battle.sides import side_of
from game.world.flight.events import NOBODY, Event
from game.world.flight.units import FOES, Unit
from game.world.flight.world import FlightWorld
from game.world.particles import Burst

LEVEL = glm.dvec3(1, 0, 1)
# Clear of the nose, so that a tracer does not fill the cockpit's view.
MUZZLE_M = 26
# Under the nose, as seen from it.
GUN_PORT = glm.dvec3(0.5, -0.7, 0)
# For replays whose shots do not say their range.
USUAL_RANGE_M = 750
# The size of a fireball for each weapon, and the radius of a unit whose fireball has size 1.
BLAST_SIZES = {"missile": 0.8, "rocket": 1.0, "bomb": 2.0}
USUAL_RADIUS_M = 8


def bursts_of(event: Event, world: FlightWorld) -> list[Burst]:
    """A crash is left to its wreck."""
    place, velocity = event.place, event.velocity
    match event.kind:
        case "graze" if event.what == "water":
            return [Burst(emitters.WATER_GRAZE, place, velocity * LEVEL * 0.6)]
        case "graze":
            return [
                Burst(
                    emitters.LEAVES if event.what == "tree" else emitters.SCRAPE,
                    place,
                    velocity * 0.75,
                )
            ]
        case "touchdown":
            return [Burst(emitters.TYRE_SMOKE, place - UP, velocity * 0.7)]
        case "shot":
            return _firing(event, world)
        case "burst":
            return _landing(event)
        case "hit":
            return [Burst(emitters.SPARKS, place, velocity, 1 if event.what == "plane" else 2)]
        case "kill" if event.what != "plane" and (victim := world.victim_of(event)):
            size = (victim.hit_radius_m / USUAL_RADIUS_M) ** 0.8
            if victim.is_practice:
                return [Burst(emitters.BLAST, place)]
            return [Burst(blasts.FIREBALL, place + UP * (4 * size), velocity, size, size**0.5)]
        case "ring" | "find":
            return [Burst(emitters.SPARKLE, place, velocity)]
    return []


def impact(place: glm.dvec3, velocity: glm.dvec3, is_wet: bool, size: float) -> Burst:
    """Of a plane on the land or the water."""
    return Burst(
        emitters.SPLASH if is_wet else emitters.EXPLOSION,
        place + UP * 2,
        velocity * LEVEL * 0.04,
        size,
    )


def spray(position: glm.dvec3, velocity: glm.dvec3) -> Burst:
    """Thrown up by a plane that is just above the water."""
    return Burst(emitters.SPRAY, position * LEVEL + velocity * 0.02, velocity * LEVEL * 0.7)


def firer_of(shot: Event, world: FlightWorld) -> Unit | None:
    """A unit's shot does not name it, but starts from it."""
    armed = (unit for unit in world.units if unit.type.battery)
    return min(armed, key=lambda unit: glm.distance2(unit.position, shot.place), default=None)


def _firing(shot: Event, world: FlightWorld) -> list[Burst]:
    if shot.weapon not in (None, "shell", "flak"):
        return [Burst(blasts.LAUNCH_SMOKE, shot.place)] if shot.flyer == NOBODY else []
    speed_mps = glm.length(shot.velocity)
    way = shot.velocity / speed_mps
    if shot.flyer == NOBODY:
        team = unit.team if (unit := firer_of(shot, world)) else FOES
        muzzle = shot.place + UP * 3 + way * (MUZZLE_M / 2)
        flash = Burst(blasts.GUN_BLAST, muzzle, size=1 if shot.weapon == "flak" else 0.5)
    else:
        flyer = world.flyers[shot.flyer]
        team, port = flyer.team, flyer.pose.attitude * GUN_PORT
        muzzle = shot.place + way * flyer.radius_m + port
        flash = Burst(blasts.MUZZLE_FLASH, muzzle, flyer.velocity)
    flight_s = max((shot.amount or USUAL_RANGE_M) - MUZZLE_M, 1) / speed_mps
    start, tracer = shot.place + way * MUZZLE_M, blasts.tracer(side_of(team).tracer)
    return [flash, Burst(tracer, start, shot.velocity, lasts=flight_s)]


def _landing(burst: Event) -> list[Burst]:
    """Where a shell or a missile ends."""
    place, size = burst.place, BLAST_SIZES.get(burst.weapon or "")
    if size is None:
        if burst.what in ("ground", "water"):
            return [Burst(blasts.DUST if burst.what == "ground" else blasts.SPOUT, place)]
        return [Burst(blasts.FLAK if burst.weapon == "flak" else emitters.SPARKS, place)]
    if burst.what == "water":
        return [Burst(emitters.SPLASH, place, size=size * 0.8)]
    fireball = Burst(blasts.FIREBALL, place + UP * (3 * size), size=size, lasts=size**0.5)
    return [Burst(blasts.DIRT, place, size=size), fireball] if burst.what else [fireball]

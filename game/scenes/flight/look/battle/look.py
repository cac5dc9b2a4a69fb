"""All that a fight adds to the stage. It follows the world's lists and events, as replays must."""

from collections.abc import Hashable, Sequence

from pyglm import glm

from game.geometry.mesh import Rgb
from game.geometry.transforms import UP
from game.scenes.flight.effects.bursts import firer_of
from game.scenes.flight.look.battle.airship_look import AirshipLook
from game.scenes.flight.look.battle.ordnance_look import OrdnanceLook
from game.scenes.flight.look.battle.ribbons import Head, Ribbons, RibbonStyle
from game.scenes.flight.look.battle.sides import side_of
from game.scenes.flight.look.battle.unit_look import STEPS_PER_PUFF, PartLook, UnitLook, look_of
from game.scenes.flight.look.beacons import draw_beacon
from game.scenes.flight.look.draw_list import DrawList, Emit
from game.scenes.flight.look.fleet_look import SMOKES_BELOW
from game.world.controls import STEP_S, STEPS_PER_BEAT
from game.world.flight.airship import Airship
from game.world.flight.events import NOBODY, Event
from game.world.flight.flyer import Flyer
from game.world.flight.recording import Recording
from game.world.flight.world import FlightWorld
from game.world.landscape import Scenery
from game.world.particles import Rgba

BEATS_PER_POINT = 2
CONTRAIL = RibbonStyle(
    steps_per_point=BEATS_PER_POINT * STEPS_PER_BEAT,
    life_s=3.6,
    ages=(0, 0.06, 0.45, 1),
    half_widths_m=(0.3, 0.8, 1.4, 2),
    opacities=(0, 1, 0.65, 0),
    wander_mps=0.3,
    least_rad=0.0024,
)
# A plane with a contrail of the style's own width has this radius.
USUAL_RADIUS_M = 8
BLACK_SMOKE: Rgba = (0.05, 0.05, 0.05, 0.8)
BLACK_SMOKE_WIDTH = 2.2
# A unit's beacon is smaller than a plane's, and on the ground it stands above the trees.
UNIT_BEACON_SIZE, UNIT_BEACON_LIFT_M = 0.7, 10


class BattleLook:
    def __init__(self, world: FlightWorld, scenery: Scenery, emit: Emit) -> None:
        self._world, self._light = world, scenery.sky.cloud_lit
        self._ordnance = OrdnanceLook(world, self._light)
        self._contrails = Ribbons(CONTRAIL)
        self._units: dict[int, UnitLook] = {
            unit.index: (AirshipLook if isinstance(unit, Airship) else look_of(unit))(
                unit, world.terrain, scenery, emit
            )
            for unit in world.units
            if not unit.is_practice
        }
        self._in_turn = list(self._units.values())

    def take_ruins_of(self, other: BattleLook) -> None:
        for index, look in self._units.items():
            if not look.unit.is_alive:
                look.destroy(other._units[index].destroyed_at_s)

    def relight(self, light: Rgb) -> None:
        self._light = self._ordnance.light = light

    def follow(self, events: Sequence[Event]) -> None:
        """After each step."""
        world = self._world
        self._ordnance.follow(events)
        for event in events:
            if event.kind == "kill" and event.what != "plane" and event.subject in self._units:
                self._units[event.subject].destroy(world.time_s)
            elif event.kind == "shot" and event.flyer == NOBODY and (gun := firer_of(event, world)):
                self._units[gun.index].aim(event.velocity)
        for look in self._in_turn[world.steps % STEPS_PER_PUFF :: STEPS_PER_PUFF]:
            look.smoke(world.time_s)
        if world.is_on_beat and world.beat % BEATS_PER_POINT == 0:
            # Each launch makes a new `plane`, and so a new trail.
            heads: dict[Hashable, Head] = {
                flyer.plane: self._contrail_of(flyer) for flyer in world.flyers if flyer.is_alive
            }
            self._contrails.extend(heads, world.time_s)

    def recall(self, recording: Recording) -> None:
        """The kills of the steps that a replay has skipped."""
        for step, event in recording.events:
            if step > self._world.steps:
                return
            if event.kind == "kill" and event.what != "plane" and event.subject in self._units:
                look = self._units[event.subject]
                look.destroy(step * STEP_S)
                if isinstance(look, AirshipLook):
                    look.recall_landing(recording.units[event.subject], self._world.time_s)

    def draw(self, drawn: DrawList, viewer: Flyer) -> None:
        for look in self._in_turn:
            look.draw(drawn)
            if (unit := look.unit).is_exposed:
                lamp = unit.position + UP * (UNIT_BEACON_LIFT_M * (not isinstance(look, PartLook)))
                draw_beacon(drawn, lamp, side_of(unit.team).beacon, UNIT_BEACON_SIZE)
        places: dict[Hashable, glm.dvec3] = {}
        for flyer in self._world.flyers:
            if flyer.wreck is None and flyer is not viewer:
                place = glm.mix(flyer.before.position, flyer.pose.position, drawn.alpha)
                places[flyer.plane] = place
                lamp = place + UP * (flyer.radius_m / 4)
                draw_beacon(drawn, lamp, side_of(flyer.team).beacon)
        # The viewer's own would run through the eye.
        drawn.lines.append(self._contrails.lines(places, drawn, hidden=viewer.plane))
        self._ordnance.draw(drawn)

    def _contrail_of(self, flyer: Flyer) -> Head:
        width, is_hurt = flyer.radius_m / USUAL_RADIUS_M, flyer.health_share < SMOKES_BELOW
        red, green, blue, opacity = BLACK_SMOKE if is_hurt else side_of(flyer.team).contrail
        lit = (red * self._light[0], green * self._light[1], blue * self._light[2], opacity)
        return Head(flyer.position, width * BLACK_SMOKE_WIDTH if is_hurt else width, lit)

"""Everything that moves in a flight, and the order in which its rules are applied.

It takes one `Controls` for each flyer and gives events. It knows no score, camera or text.
"""

import math
from collections.abc import Sequence

from pyglm import glm

from game.world.controls import STEP_S, STEPS_PER_BEAT, Controls
from game.world.course.airstrip import Airstrip
from game.world.flight import (
    collisions,
    damage,
    gear,
    ground_roll,
    obstacles,
    rings,
    slipstream,
    stunts,
)
from game.world.flight.air import Air, WeatherRecipe
from game.world.flight.defences import Battery
from game.world.flight.engine_limits import EngineLimits
from game.world.flight.events import Event
from game.world.flight.flyer import Flyer, Target
from game.world.flight.obstacles import Obstacles
from game.world.flight.projectiles import MOTORS, Missile, Shell
from game.world.flight.rings import Ring
from game.world.flight.stunts import StuntWatch
from game.world.flight.units import Unit
from game.world.flight.weapons import Weapons
from game.world.plane.aircraft import Aircraft
from game.world.terrain.ground import Terrain
from game.world.terrain.trees import Forest

# What is near a plane is looked up this often, and this far beyond where it can get to meanwhile.
STEPS_PER_SURVEY, SURVEY_REACH_M = 24, 85
FIND_WITHIN_M = 22
# Players are the first flyers, and nobody scores the stunts of the rest.
MOST_PLAYERS = 2
# How far another plane can get between two surveys.
ONCOMING_M = 80


class FlightWorld:
    def __init__(self, terrain: Terrain) -> None:
        self.terrain, self.air = terrain, Air(WeatherRecipe(), terrain, seed=0)
        self.flyers: list[Flyer] = []
        self.projectiles: list[Shell] = []
        # With rockets and bombs, by their numbers.
        self.missiles: dict[int, Missile] = {}
        self.missiles_fired = 0
        self.batteries: list[Battery] = []
        # Otherwise planes have only their cannon.
        self.is_armed = False
        # A unit stays in the list when it is destroyed, so that events can name it by its index.
        self.units: list[Unit] = []
        self.airships: list[Unit] = []
        self.obstacles = Obstacles([], terrain.span_m)
        self.forest: Forest | None = None
        self.rings: list[Ring] = []
        self.any_order = False
        self.limits: EngineLimits | None = None
        # The hidden things that are still to be found, by their numbers.
        self.secrets: dict[int, glm.dvec3] = {}
        # The one that a landing is aimed at.
        self.airstrip: Airstrip | None = None
        self.eases_touchdown = True
        self.steps, self.time_s = 0, 0.0
        self._events: list[Event] = []
        self._weapons = Weapons(self)
        self._watches: dict[int, StuntWatch] = {}

    @property
    def beat(self) -> int:
        return self.steps // STEPS_PER_BEAT

    @property
    def is_on_beat(self) -> bool:
        return self.steps % STEPS_PER_BEAT == 0

    @property
    def live_units(self) -> list[Unit]:
        return [unit for unit in self.units if unit.health > 0]

    @property
    def targets(self) -> list[Target]:
        return [*self.flyers, *self.units]

    def foes_of(self, flyer: Flyer) -> list[Target]:
        """Those that can be harmed."""
        return [t for t in self.targets if t.team != flyer.team and t.is_exposed]

    def missiles_after(self, flyer: Flyer) -> list[Missile]:
        return [missile for missile in self.missiles.values() if missile.target is flyer]

    def victim_of(self, event: Event) -> Target | None:
        """Of a hit or a kill."""
        among: Sequence[Target] = self.flyers if event.what == "plane" else self.units
        return among[event.subject] if event.subject < len(among) else None

    def add_unit(self, unit: Unit) -> None:
        unit.index = len(self.units)
        self.units.append(unit)
        self.airships += [unit] * (unit.kind == "airship")

    def hold_back(self, flyer: Flyer) -> None:
        """Out of the world, with no crash, until it is launched."""
        flyer.wreck, flyer.wrecked_at_s = flyer.position, -math.inf

    def add_flyer(
        self, aircraft: Aircraft, position: glm.dvec3, velocity: glm.dvec3, team: int = 0
    ) -> Flyer:
        self.flyers.append(flyer := Flyer(len(self.flyers), aircraft, team))
        self.place(flyer, position, velocity)
        return flyer

    def park(self, flyer: Flyer, position: glm.dvec3, way: glm.dvec3) -> None:
        """At rest on its wheels, with the throttle shut."""
        self.place(flyer, position, way)
        plane = flyer.plane
        plane.on_wheels = plane.gear_down = True
        plane.throttle = plane.spool = 0
        plane.velocity = glm.dvec3()
        plane.wind_mps = gear.support_under(flyer, self.terrain, self.time_s).velocity

    def relaunch(self, flyer: Flyer, position: glm.dvec3, velocity: glm.dvec3) -> None:
        self.happen(Event("launch", position, flyer.index, velocity))

    def step(self, controls: Sequence[Controls]) -> list[Event]:
        self.advance_clock()
        for flyer, asked in zip(self.flyers, controls, strict=True):
            if flyer.wreck is None:
                self._move(flyer, asked)
        collisions.collide_flyers(self)
        self.interact(controls)
        return self.take_events()

    def advance_clock(self) -> None:
        self.steps += 1
        self.time_s = self.steps * STEP_S

    def interact(self, controls: Sequence[Controls]) -> None:
        """All that follows from where the flyers now are: rings, units and gunfire."""
        flying = [flyer for flyer in self.flyers if flyer.wreck is None]
        for unit in self.units:
            nearest_m = math.inf
            for flyer in flying if unit.is_practice else ():
                nearest_m = min(nearest_m, glm.distance(unit.position, flyer.position))
            unit.step(nearest_m, self.terrain, self.time_s)
        self._weapons.step()
        for flyer in flying:
            if self.any_order:
                self.happen(*rings.reached(flyer, self.rings))
            elif self.rings:
                self.happen(*rings.passed(flyer, self.rings, self.time_s))
            if flyer.wreck is None:
                self._weapons.obey(flyer, controls[flyer.index])

    def happen(self, *events: Event | None) -> None:
        """Makes each event's lasting change. A replay calls this too, in place of the rules."""
        for event in filter(None, events):
            self._events.append(event)
            flyer = self.flyers[event.flyer]
            match event.kind:
                case "launch":
                    self.place(flyer, event.place, event.velocity)
                case "crash":
                    flyer.wreck, flyer.wrecked_at_s = event.place, self.time_s
                case "touchdown" | "takeoff":
                    flyer.plane.on_wheels = event.kind == "touchdown"
                case "ring" if self.any_order:
                    flyer.rings_taken.add(event.subject)
                    flyer.rings_passed = len(flyer.rings_taken)
                case "ring" | "miss":
                    flyer.rings_passed, flyer.ring_at_s = event.subject + 1, self.time_s
                    flyer.rings_missed += event.kind == "miss"
                case "find":
                    self.secrets.pop(event.subject, None)
                case "hit" | "kill" if victim := self.victim_of(event):
                    victim.health = victim.health - event.amount if event.kind == "hit" else 0
                    if isinstance(victim, Flyer):
                        victim.unharmed_s = 0
                case "shot" if event.weapon in MOTORS:
                    self.missiles_fired += 1
                    self.missiles[event.subject] = Missile(
                        event.weapon, event.subject, event.flyer, event.place, event.velocity
                    )
                case "burst" if event.weapon in MOTORS:
                    self.missiles.pop(event.subject, None)

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def sense(self, flyer: Flyer) -> None:
        """After a flyer has moved: what is around it."""
        place = flyer.plane.position
        flyer.height_m = self.terrain.clearance(place)
        if self.steps % STEPS_PER_SURVEY == 0:
            self._survey(flyer)
        flyer.structure_m = obstacles.distance_m(flyer.nearby, place, self.time_s)

    def place(self, flyer: Flyer, position: glm.dvec3, velocity: glm.dvec3) -> None:
        """Afresh, and with no event. `velocity` is through the air."""
        flyer.launch(position, velocity, self.terrain.clearance(position))
        flyer.plane.wind_mps = self.air.wind_at(position, self.time_s)
        self._watches[flyer.index] = StuntWatch(flyer)
        self._survey(flyer)
        for other in flyer.near_flyers:
            # Before the first step nothing has moved, and the search for structures is slow.
            self._survey(other, structures=self.steps > 0)

    def _survey(self, flyer: Flyer, structures: bool = True) -> None:
        plane, place = flyer.plane, flyer.plane.position
        reach_m = SURVEY_REACH_M + plane.speed_mps * STEPS_PER_SURVEY * STEP_S
        if structures:
            flyer.nearby = self.obstacles.near(place, reach_m, self.time_s)
            flyer.gaps = list(self.obstacles.gaps_near(place, reach_m))
        flyer.near_units = [
            unit
            for unit in self.units
            if glm.distance(unit.position, place) < reach_m + damage.LONGEST_M
        ]
        flyer.near_flyers = [
            other
            for other in self.flyers
            if other is not flyer and glm.distance(other.position, place) < reach_m + ONCOMING_M
        ]
        plane.gear_down = gear.is_wanted(flyer, self.terrain, self.obstacles, self.time_s)
        plane.gear_down |= self.airstrip is not None and flyer.rings_passed == len(self.rings)

    def _move(self, flyer: Flyer, controls: Controls) -> None:
        plane = flyer.plane
        wind_mps = self.air.wind_at(plane.position, self.time_s)
        if self.limits:
            controls = self.limits.apply(flyer, controls)
        flyer.use_boost(controls.boost)
        if self.rings and len(self.flyers) > 1:
            plane.drag_share = 1 - slipstream.DRAG_SAVED * slipstream.strength(flyer)
        if plane.on_wheels:
            ground_roll.roll(self, flyer, controls, wind_mps)
        else:
            flyer.fly(controls, wind_mps)
            if plane.gear_down:
                ground_roll.touch_down(self, flyer)
        flyer.update_pose(controls)
        self.sense(flyer)
        collisions.collide(self, flyer)
        is_looked_at = self.steps % stunts.STEPS_PER_LOOK == 0 and flyer.index < MOST_PLAYERS
        if is_looked_at and flyer.wreck is None:
            self.happen(*self._watches[flyer.index].look(self.time_s), *self._finds(flyer))

    def _finds(self, flyer: Flyer) -> list[Event]:
        place = flyer.pose.position
        return [
            Event("find", place, flyer.index, flyer.plane.ground_velocity, subject=number)
            for number, secret in self.secrets.items()
            if abs(secret.y - place.y) < FIND_WITHIN_M
            and glm.distance(self.terrain.nearest_copy(secret, place), place) < FIND_WITHIN_M
        ]

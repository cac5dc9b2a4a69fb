"""Everything that moves in a flight, and the order in which its rules are applied.

It takes one `Controls` for each flyer and gives events. It knows no score, camera or text.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from pyglm import glm

from game.geometry.solids import Capsule
from game.geometry.transforms import UP
from game.world.controls import STEP_S, Controls
from game.world.course.airstrip import Airstrip
from game.world.flight import contacts, gear, gunnery, impacts, obstacles, rings, stunts, weapons
from game.world.flight.air import CALM, Air, WeatherRecipe
from game.world.flight.contacts import Contact
from game.world.flight.events import Event
from game.world.flight.flyer import Flyer
from game.world.flight.obstacles import Obstacles
from game.world.flight.rings import Ring
from game.world.flight.stunts import StuntWatch
from game.world.flight.units import Unit
from game.world.flight.weapons import Shell
from game.world.plane.aircraft import Aircraft
from game.world.plane.outline import THICKNESS_M
from game.world.terrain.ground import Terrain
from game.world.terrain.trees import TALLEST_M, Forest

# What is near a plane is looked up this often, and this far beyond where it can get to meanwhile.
STEPS_PER_SURVEY, SURVEY_REACH_M = 24, 85
FIND_WITHIN_M = 22


class FlightWorld:
    def __init__(self, terrain: Terrain) -> None:
        self.terrain, self.air = terrain, Air(WeatherRecipe(), terrain, seed=0)
        self.flyers: list[Flyer] = []
        self.projectiles: list[Shell] = []
        # A unit stays in the list when it is destroyed, so that events can name it by its index.
        self.units: list[Unit] = []
        self.obstacles = Obstacles([], terrain.span_m)
        self.forest: Forest | None = None
        self.rings: list[Ring] = []
        # The hidden things that are still to be found, by their numbers.
        self.secrets: dict[int, glm.dvec3] = {}
        # The one that a landing is aimed at.
        self.airstrip: Airstrip | None = None
        self.steps, self.time_s = 0, 0.0
        self._events: list[Event] = []
        self._watches: dict[int, StuntWatch] = {}

    @property
    def live_units(self) -> list[Unit]:
        return [unit for unit in self.units if unit.health > 0]

    def add_flyer(
        self, aircraft: Aircraft, position: glm.dvec3, velocity: glm.dvec3, team: int = 0
    ) -> Flyer:
        self.flyers.append(flyer := Flyer(len(self.flyers), aircraft, team))
        self._launch(flyer, position, velocity)
        return flyer

    def park(self, flyer: Flyer, position: glm.dvec3, way: glm.dvec3) -> None:
        """At rest on its wheels, with the throttle shut."""
        self._launch(flyer, position, way)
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
        self._collide_flyers()
        self.interact(controls)
        return self.take_events()

    def advance_clock(self) -> None:
        self.steps += 1
        self.time_s = self.steps * STEP_S

    def interact(self, controls: Sequence[Controls]) -> None:
        """All that follows from where the flyers now are: rings, units and gunfire."""
        flying = [flyer for flyer in self.flyers if flyer.wreck is None]
        for unit in self.live_units if flying else ():
            nearest_m = min(glm.distance(unit.position, each.plane.position) for each in flying)
            unit.step(nearest_m, self.terrain, self.time_s)
        for shell in self.projectiles.copy():
            self._move_shell(shell)
        for flyer in flying:
            self.happen(*rings.passed(flyer, self.rings))
            if controls[flyer.index].fire and self.time_s >= flyer.reloaded_at_s:
                self._fire(flyer)

    def happen(self, *events: Event | None) -> None:
        """Makes each event's lasting change. A replay calls this too, in place of the rules."""
        for event in filter(None, events):
            self._events.append(event)
            flyer = self.flyers[event.flyer]
            match event.kind:
                case "launch":
                    self._launch(flyer, event.place, event.velocity)
                case "crash":
                    flyer.wreck, flyer.wrecked_at_s = event.place, self.time_s
                case "touchdown" | "takeoff":
                    flyer.plane.on_wheels = event.kind == "touchdown"
                case "ring" | "miss":
                    flyer.rings_passed = event.subject + 1
                case "find":
                    self.secrets.pop(event.subject, None)
                case "kill" if event.what != "plane" and event.subject < len(self.units):
                    self.units[event.subject].health = 0

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def sense(self, flyer: Flyer) -> None:
        """After a flyer has moved: what is around it."""
        place = flyer.plane.position
        flyer.height_m = self.terrain.clearance(place)
        if self.steps % STEPS_PER_SURVEY == flyer.index % STEPS_PER_SURVEY:
            self._survey(flyer)
        flyer.structure_m = obstacles.distance_m(flyer.nearby, place, self.time_s)

    def _launch(self, flyer: Flyer, position: glm.dvec3, velocity: glm.dvec3) -> None:
        """`velocity` is through the air."""
        flyer.launch(position, velocity, self.terrain.clearance(position))
        flyer.plane.wind_mps = self.air.wind_at(position, self.time_s)
        self._watches[flyer.index] = StuntWatch(flyer)
        self._survey(flyer)

    def _survey(self, flyer: Flyer) -> None:
        plane, place = flyer.plane, flyer.plane.position
        reach_m = SURVEY_REACH_M + plane.speed_mps * STEPS_PER_SURVEY * STEP_S
        flyer.nearby = self.obstacles.near(place, reach_m, self.time_s)
        flyer.gaps = list(self.obstacles.gaps_near(place, reach_m))
        is_slow = plane.speed_mps < gear.LOWERED_BELOW * plane.stall_speed_mps
        plane.gear_down = plane.on_wheels or (
            is_slow
            and (
                flyer.height_m < gear.LOWERED_UNDER_M
                or self.obstacles.has_deck_near(place, gear.RUNWAY_WITHIN_M, self.time_s)
            )
        )
        plane.gear_down |= self.airstrip is not None

    def _move(self, flyer: Flyer, controls: Controls) -> None:
        plane = flyer.plane
        wind_mps = self.air.wind_at(plane.position, self.time_s)
        flyer.use_boost(controls.boost)
        if plane.on_wheels:
            self._roll(flyer, controls, wind_mps)
        else:
            flyer.fly(controls, wind_mps)
            if plane.gear_down:
                self._touch_down(flyer)
        flyer.update_pose(controls)
        self.sense(flyer)
        for contact in self._contacts(flyer):
            if flyer.wreck is None:
                self.happen(impacts.strike(flyer, contact, self.time_s))
        if flyer.wreck is None and self.steps % stunts.STEPS_PER_LOOK == 0:
            self.happen(*self._watches[flyer.index].look(self.time_s), *self._finds(flyer))

    def _touch_down(self, flyer: Flyer) -> None:
        plane, support = flyer.plane, gear.support_under(flyer, self.terrain, self.time_s)
        reaches = plane.position.y - support.height_m <= flyer.aircraft.gear.height_m
        sink_mps = gear.sink_mps(flyer, support)
        if not (reaches and sink_mps > 0 and gear.can_land_on(support)):
            return
        event = Event("touchdown", plane.position, flyer.index, plane.ground_velocity, support.what)
        if fault := gear.touchdown_fault(flyer, support):
            self.happen(event._replace(kind="crash", what="ground", fault=fault))
        else:
            plane.throttle = 0
            self.happen(event._replace(amount=sink_mps))

    def _roll(self, flyer: Flyer, controls: Controls, wind_mps: glm.dvec3) -> None:
        plane, was_moving = flyer.plane, flyer.plane.speed_mps >= gear.STOPPED_BELOW_MPS
        gear.roll(flyer, controls, gear.support_under(flyer, self.terrain, self.time_s))
        support = gear.support_under(flyer, self.terrain, self.time_s)
        drop_m = plane.position.y - flyer.aircraft.gear.height_m - support.height_m
        event = Event("takeoff", plane.position, flyer.index, plane.ground_velocity, support.what)
        if drop_m > gear.LEDGE_M or gear.has_flying_speed(flyer, controls, wind_mps):
            rise_mps = gear.LIFT_OFF_MPS - glm.dot(plane.velocity, support.normal)
            plane.velocity = plane.velocity + UP * (rise_mps * gear.wants_off(flyer))
            self.happen(event)
        elif not gear.can_roll_on(flyer, support) or drop_m < -gear.LEDGE_M:
            self.happen(event._replace(kind="crash", fault="overrun"))
        else:
            plane.position = plane.position - UP * drop_m
            if was_moving and plane.speed_mps < gear.STOPPED_BELOW_MPS:
                self.happen(event._replace(kind="stop"))

    def _contacts(self, flyer: Flyer) -> Iterator[Contact]:
        place, found = flyer.pose.position, [contacts.with_structures(flyer, self.time_s)]
        if not flyer.plane.on_wheels:
            found.append(contacts.with_land(flyer, self.terrain))
        if self.forest and flyer.height_m < TALLEST_M + flyer.radius_m:
            crowns = self.forest.crowns_near(place, flyer.radius_m)
            found += [contacts.with_body(flyer, "tree", crown, CALM) for crown in crowns]
        for index, unit in enumerate(self.units):
            is_near = glm.distance(unit.position, place) < unit.RADIUS_M + flyer.radius_m
            if is_near and unit.health > 0:
                body = Capsule(unit.position, unit.position, unit.RADIUS_M)
                if contact := contacts.with_body(flyer, unit.KIND, body, CALM):
                    found.append(contact)
                    self.happen(
                        Event("kill", unit.position, flyer.index, what=unit.KIND, subject=index)
                    )
        return filter(None, found)

    def _collide_flyers(self) -> None:
        for first, second in combinations(self.flyers, 2):
            apart_m = glm.distance(first.pose.position, second.pose.position)
            if apart_m > first.radius_m + second.radius_m:
                continue
            velocity, rods = second.plane.ground_velocity, second.outline.rods(second.pose)
            found = (
                contacts.with_body(first, "plane", Capsule(*r, THICKNESS_M), velocity) for r in rods
            )
            if first.wreck is second.wreck is None and (contact := next(filter(None, found), None)):
                back = contact._replace(
                    normal=-contact.normal, velocity=first.plane.ground_velocity
                )
                self.happen(impacts.strike(first, contact, self.time_s))
                self.happen(impacts.strike(second, back, self.time_s))

    def _finds(self, flyer: Flyer) -> list[Event]:
        place = flyer.pose.position
        return [
            Event("find", place, flyer.index, flyer.plane.ground_velocity, subject=number)
            for number, secret in self.secrets.items()
            if abs(secret.y - place.y) < FIND_WITHIN_M
            and glm.distance(self.terrain.nearest_copy(secret, place), place) < FIND_WITHIN_M
        ]

    def _fire(self, flyer: Flyer) -> None:
        flyer.reloaded_at_s = self.time_s + 1 / flyer.aircraft.cannon.rounds_per_s - STEP_S / 2
        shell = Shell.fired(flyer, weapons.locked_unit(flyer, self.live_units))
        self.projectiles.append(shell)
        self.happen(Event("shot", shell.position, flyer.index, shell.velocity))

    def _move_shell(self, shell: Shell) -> None:
        start = shell.position
        shell.step()
        self.happen(*(hits := gunnery.hits(shell, start, self.units, self.flyers)))
        is_stopped = self.terrain.first_hit(start, shell.position) is not None
        if hits or is_stopped or shell.range_left_m <= 0:
            self.projectiles.remove(shell)

"""Everything that moves in a flight, and the rules by which it moves.

It takes one `Controls` for each flyer and gives events. It knows no score, camera or text.
"""

from collections.abc import Iterator, Sequence

from pyglm import glm

from game.geometry.solids import Capsule, passes_within
from game.world.controls import STEP_S, Controls
from game.world.course.airstrip import Airstrip
from game.world.flight import gear, rings, weapons
from game.world.flight.air import Air
from game.world.flight.events import Event, LandingFault, Struck
from game.world.flight.flyer import Flyer
from game.world.flight.rings import Ring
from game.world.flight.units import Unit
from game.world.flight.weapons import Shell
from game.world.plane.aircraft import Aircraft
from game.world.terrain.ground import Terrain

# From a plane's centre to its belly. Wingtips may brush the grass, as in any arcade game.
BELLY_M = 1.0
# Shells hit a plane within this distance of its centre.
PLANE_RADIUS_M = 5
GEAR_DOWN_WITHIN_M = 4000


class FlightWorld:
    def __init__(self, terrain: Terrain) -> None:
        self.terrain, self.air = terrain, Air()
        self.flyers: list[Flyer] = []
        self.projectiles: list[Shell] = []
        # A unit stays in the list when it is destroyed, so that events can name it by its index.
        self.units: list[Unit] = []
        self.obstacles: list[Capsule] = []
        self.rings: list[Ring] = []
        self.airstrip: Airstrip | None = None
        self.steps, self.time_s = 0, 0.0
        self._events: list[Event] = []

    @property
    def live_units(self) -> list[Unit]:
        return [unit for unit in self.units if unit.health > 0]

    def add_flyer(
        self, aircraft: Aircraft, position: glm.dvec3, velocity: glm.dvec3, team: int = 0
    ) -> Flyer:
        self.flyers.append(flyer := Flyer(len(self.flyers), aircraft, team))
        flyer.launch(position, velocity, self.terrain.clearance(position))
        return flyer

    def relaunch(self, flyer: Flyer, position: glm.dvec3, velocity: glm.dvec3) -> None:
        self.happen(Event("launch", position, flyer.index, velocity))

    def step(self, controls: Sequence[Controls]) -> list[Event]:
        self.advance_clock()
        for flyer, asked in zip(self.flyers, controls, strict=True):
            if flyer.wreck is None:
                self._move(flyer, asked)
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
            for event in rings.passed(flyer, self.rings):
                self.happen(event)
            if controls[flyer.index].fire and self.time_s >= flyer.reloaded_at_s:
                self._fire(flyer)

    def happen(self, event: Event) -> None:
        """Makes an event's lasting change. A replay calls this too, in place of the rules."""
        self._events.append(event)
        flyer = self.flyers[event.flyer]
        match event.kind:
            case "launch":
                flyer.launch(event.place, event.velocity, self.terrain.clearance(event.place))
            case "crash":
                flyer.wreck, flyer.wrecked_at_s = event.place, self.time_s
            case "touchdown":
                flyer.plane.on_wheels = True
            case "ring" | "miss":
                flyer.rings_passed = event.subject + 1
            case "kill" if event.what != "plane" and event.subject < len(self.units):
                self.units[event.subject].health = 0

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def sense_ground(self, flyer: Flyer) -> None:
        """After a flyer has moved: its height, and its gear, which lowers itself near a runway."""
        place, strip = flyer.plane.position, self.airstrip
        flyer.height_m = self.terrain.clearance(place)
        if strip:
            flyer.gear_down = glm.distance(place, strip.threshold) < GEAR_DOWN_WITHIN_M

    def _move(self, flyer: Flyer, controls: Controls) -> None:
        plane, strip = flyer.plane, self.airstrip
        was_moving = plane.speed_mps >= gear.STOPPED_BELOW_MPS
        if strip and plane.on_wheels:
            gear.roll(plane, flyer.aircraft.gear, controls, strip.threshold.y)
        else:
            flyer.fly(controls, self.air.wind_at(plane.position, self.time_s))
        flyer.update_pose(controls)
        self.sense_ground(flyer)
        if strip and plane.on_wheels:
            if not strip.is_under(plane.position):
                self._crash(flyer, plane.position, "ground", "overrun")
            elif was_moving and plane.speed_mps < gear.STOPPED_BELOW_MPS:
                self.happen(Event("stop", plane.position, flyer.index))
        elif strip and self._wheels_reach(flyer, strip):
            self._touch_down(flyer)
        elif struck := self._first_solid(flyer.before.position, plane.position, BELLY_M):
            self._crash(flyer, *struck)

    def _wheels_reach(self, flyer: Flyer, strip: Airstrip) -> bool:
        place = flyer.plane.position
        return place.y - strip.threshold.y <= flyer.aircraft.gear.height_m and strip.is_under(place)

    def _touch_down(self, flyer: Flyer) -> None:
        place, velocity = flyer.plane.position, flyer.plane.ground_velocity
        if fault := gear.touchdown_fault(flyer.plane, flyer.aircraft.gear):
            self._crash(flyer, place, "ground", fault)
        else:
            self.happen(Event("touchdown", place, flyer.index, velocity, amount=-velocity.y))

    def _first_solid(
        self, start: glm.dvec3, end: glm.dvec3, margin_m: float
    ) -> tuple[glm.dvec3, Struck] | None:
        for obstacle in self.obstacles:
            if (place := obstacle.met_by(start, end, margin_m)) is not None:
                return place, "structure"
        if (share := self.terrain.first_hit(start, end, margin_m)) is None:
            return None
        place = glm.mix(start, end, share)
        return place, "water" if self.terrain.is_water(place.x, place.z) else "ground"

    def _crash(
        self, flyer: Flyer, place: glm.dvec3, what: Struck, fault: LandingFault | None = None
    ) -> None:
        self.happen(Event("crash", place, flyer.index, flyer.plane.ground_velocity, what, fault))

    def _fire(self, flyer: Flyer) -> None:
        flyer.reloaded_at_s = self.time_s + 1 / flyer.aircraft.cannon.rounds_per_s - STEP_S / 2
        shell = Shell.fired(flyer, weapons.locked_unit(flyer, self.live_units))
        self.projectiles.append(shell)
        self.happen(Event("shot", shell.position, flyer.index, shell.velocity))

    def _move_shell(self, shell: Shell) -> None:
        start = shell.position
        shell.step()
        victim = next(self._victims(shell, start), None)
        if victim:
            self._damage(victim, shell.shooter)
        if victim or shell.range_left_m <= 0 or self._first_solid(start, shell.position, 0):
            self.projectiles.remove(shell)

    def _victims(self, shell: Shell, start: glm.dvec3) -> Iterator[Unit | Flyer]:
        for unit in self.live_units:
            if passes_within(start, shell.position, unit.position, unit.RADIUS_M):
                yield unit
        for flyer in self.flyers:
            is_foe = flyer.team != shell.shooter.team and flyer.wreck is None
            if is_foe and passes_within(start, shell.position, flyer.pose.position, PLANE_RADIUS_M):
                yield flyer

    def _damage(self, victim: Unit | Flyer, shooter: Flyer) -> None:
        victim.health -= shooter.aircraft.cannon.damage
        if isinstance(victim, Unit):
            index = self.units.index(victim)
            hit = Event("hit", victim.position, shooter.index, what=victim.KIND, subject=index)
        else:
            hit = Event(
                "hit", victim.pose.position, shooter.index, what="plane", subject=victim.index
            )
        self.happen(hit)
        if victim.health <= 0:
            self.happen(hit._replace(kind="kill"))
            if isinstance(victim, Flyer):
                self._crash(victim, hit.place, "shell")

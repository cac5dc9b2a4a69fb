"""Through the rings, against the clock and any rivals."""

import math
from collections.abc import Mapping, Sequence

from pyglm import glm

from game.geometry.mesh import rgb
from game.geometry.transforms import UP, direction
from game.i18n import N_, NC_, _
from game.scenes.flight import planning
from game.scenes.flight.modes import race_rules
from game.scenes.flight.modes.mode import (
    PARKED_FROM_END_M,
    RELAUNCH_AFTER_S,
    START_GAP_M,
    Entrant,
    Mode,
    start_speed_mps,
)
from game.scenes.flight.player.names import name_of
from game.scenes.flight.venue import Venue
from game.scenes.level import Level
from game.scenes.readouts import Marker, Racer, Readouts
from game.scenes.scene import PLAYER_PAINTS
from game.scenes.scoring import Scoring, clock
from game.world.course.route import GAP_M
from game.world.flight import rings, slipstream
from game.world.flight.engine_limits import EngineLimits
from game.world.flight.events import Event
from game.world.flight.flyer import Flyer
from game.world.flight.standings import MISS_COSTS_S, Standing, Standings
from game.world.flight.world import FlightWorld
from game.world.pilots.pilot import Pilot
from game.world.pilots.rival import Rival, character_of
from game.world.pilots.run_out import RunOut
from game.world.plane.aircraft import Aircraft

# The rivals start ahead of the players, in a staggered grid that leaves the middle free.
GRID_FROM_M, GRID_STEP_M, GRID_SIDE_M, GRID_ABOVE_M = 45, 36, 11, 4
# A plane is put back only when no other is this near the place.
RELAUNCH_ROOM_M = 110
PLAYER_PAINT = "#ffffff"


class Race(Mode):
    NAME, TASK = N_("Race"), "race"
    SCORING = Scoring(clock, lower_wins=True, shares=(0.98, 1, 1.2, 1.75), decimals=2)
    SHOWN = ("score", "burnt_s")

    def __init__(self, venue: Venue, world: FlightWorld, flyer: Flyer) -> None:
        super().__init__(venue, world, flyer)
        self._standings, self._players = Standings(world), venue.level.players
        self._crashes, self.burnt_s = 0, 0.0

    @classmethod
    def line_up(cls, level: Level) -> Sequence[Entrant]:
        return [Entrant(paint=character_of(number).paint) for number in range(level.rivals)]

    @classmethod
    def set_up(cls, venue: Venue, aircraft: Sequence[Aircraft]) -> FlightWorld:
        route, players = venue.route, venue.level.players
        world, rivals = super().set_up(venue, aircraft[:players]), aircraft[players:]
        for number, each in enumerate(rivals):
            along = (GRID_FROM_M + GRID_STEP_M * (len(rivals) - 1 - number)) / GAP_M
            centre, way = route.place_at(along), route.ways[min(int(along), len(route.ways) - 1)]
            place = centre + glm.cross(way, UP) * (GRID_SIDE_M if number % 2 else -GRID_SIDE_M)
            lacking_m = venue.terrain.clearance(centre) - venue.terrain.clearance(place)
            place += UP * max(GRID_ABOVE_M, lacking_m)
            flyer = world.add_flyer(each, place, way * start_speed_mps(venue, each))
            flyer.name = character_of(number).name
        course = venue.level.course
        world.rings = rings.along(route, course, venue.terrain)
        world.airstrip = venue.airstrip if venue.level.lands_on else None
        if course.ceiling_m or course.fuel_s is not None:
            fuel_s = math.inf if course.fuel_s is None else course.fuel_s
            world.limits = EngineLimits(course.ceiling_m or math.inf, fuel_s)
        if runway := planning.departure(venue.level, venue.airstrip, venue.landmarks):
            for flyer in world.flyers:
                along_m = PARKED_FROM_END_M + flyer.index * START_GAP_M
                place = runway.place(0, flyer.aircraft.gear.height_m, along_m)
                world.park(flyer, place, direction(runway.heading))
        return world

    @property
    def place(self) -> int:
        """From 1."""
        return [each.flyer for each in self._order()].index(self.flyer) + 1

    @property
    def elapsed_s(self) -> float:
        return self.score

    @property
    def crash_ends_try(self) -> bool:
        return super().crash_ends_try and self.flyer.index < self._players

    def relaunch_when_due(self) -> None:
        """At its last ring, when the air there is free."""
        world, flyer, route = self.world, self.flyer, self.venue.route
        is_due = flyer.wreck is not None and world.time_s > flyer.wrecked_at_s + RELAUNCH_AFTER_S
        if not is_due or self.crash_ends_try:
            return
        at = route.gates[flyer.rings_passed - 1] if flyer.rings_passed else 0
        place, flying = route.places[at], (each for each in world.flyers if each.is_alive)
        if all(glm.distance(each.position, place) > RELAUNCH_ROOM_M for each in flying):
            self._crashes += 1
            speed_mps = start_speed_mps(self.venue, flyer.aircraft)
            world.relaunch(flyer, place, route.ways[at] * speed_mps)

    def computer_pilot(self) -> Pilot:
        if self.outcome != "running":
            return RunOut(self.briefing())
        character = character_of(self.flyer.index - self._players)
        return Rival(self.briefing(), character, self.venue.level.difficulty, self._crashes)

    def judge(self, events: Sequence[Event]) -> list[Event]:
        self.relaunch_when_due()
        passed = [event for event in events if event.kind in ("ring", "miss")]
        self.score = round(self.clock_s + self.flyer.rings_missed * MISS_COSTS_S, 2)
        self.splits += [self.score] * len(passed)
        self.burnt_s = self.flyer.burnt_s
        self.outcome = race_rules.outcome(self, events)
        return [event._replace(kind="split", amount=self.score) for event in passed[-1:]]

    def describe(self, readouts: Readouts) -> None:
        passed, missed, rings = self.flyer.rings_passed, self.flyer.rings_missed, self.world.rings
        readouts.tallies = [
            (_("Time"), clock(self.score)),
            (_("Rings"), f"{passed - missed} / {len(rings)}"),
            *([(_(NC_("rings", "Missed")), f"{missed}")] if missed else []),
        ]
        race_rules.describe(self, self.burnt_s, readouts)
        if len(self.world.flyers) > 1:
            self._describe_field(readouts)

    def mark(self, readouts: Readouts) -> None:
        passed = self.flyer.rings_passed
        for ring in self.world.rings[passed : passed + 1]:
            centre = ring.at(self.world.time_s - readouts.lag_s).centre
            metres = round(glm.distance(centre, self.flyer.pose.position), -1)
            label = _("{metres:.0f} m").format(metres=metres)
            readouts.markers = [Marker(centre, label, ring.radius_m * 1.4, is_goal=True)]
        if len(self.world.flyers) > 1:
            readouts.racers = [
                racer._replace(place=flyer.position - flyer.velocity * readouts.lag_s)
                if flyer.is_alive and flyer is not self.flyer
                else racer
                for flyer, racer in self._field
            ]

    def details(self) -> list[tuple[str, str]]:
        cost, missed = _("{count}  (+{seconds} s)"), self.flyer.rings_missed
        rows = [(_("Rings missed"), cost.format(count=missed, seconds=missed * MISS_COSTS_S))]
        order = self._order()
        if self._players > 1:
            # Each has a column of the results, and the field need not stand in both.
            return [(_(NC_("rank", "Place")), f"{self.place} / {len(order)}"), *rows]
        for place, each in enumerate(order if len(order) > 1 else (), 1):
            behind = _("about +{seconds:.1f} s").format(seconds=each.time_s - order[0].time_s)
            on_course = behind if place > 1 else _("still flying")
            time = clock(round(each.time_s, 2)) if each.has_finished else on_course
            rows.append((f"{place}. {name_of(each.flyer, self._players)}", time))
        return rows

    def report(self) -> Mapping[str, object]:
        return {"place": self.place}

    def _order(self) -> list[Standing]:
        """A player who has crashed out comes last."""
        out = self.flyer if self.crash_ends_try and self.flyer.wreck is not None else None
        order = self._standings.now()
        return sorted(order, key=lambda each: each.flyer is out and not each.has_finished)

    def _describe_field(self, readouts: Readouts) -> None:
        order = self._order()
        place, own = next((n, s) for n, s in enumerate(order, 1) if s.flyer is self.flyer)
        readouts.tallies = [*readouts.tallies, (_(NC_("rank", "Place")), f"{place} / {len(order)}")]
        self._field = [(each.flyer, self._racer(each, own)) for each in order]
        readouts.slipstream = slipstream.strength(self.flyer)

    def _racer(self, standing: Standing, own: Standing) -> Racer:
        flyer, number = standing.flyer, standing.flyer.index - self._players
        own_paint = PLAYER_PAINTS[flyer.index % 2] if self._players > 1 else PLAYER_PAINT
        return Racer(
            name=name_of(flyer, self._players),
            paint=rgb(character_of(number).paint if number >= 0 else own_paint),
            gap_s=None if standing is own else standing.time_s - own.time_s,
            place=None,
        )

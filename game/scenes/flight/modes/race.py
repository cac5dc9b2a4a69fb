"""Through the rings, against the clock."""

from collections.abc import Sequence

from pyglm import glm

from game.i18n import N_, _
from game.scenes.flight.modes.mode import Mode
from game.scenes.flight.venue import Venue
from game.scenes.readouts import Marker, Readouts
from game.scenes.scoring import Scoring, clock
from game.world.flight.events import Event
from game.world.flight.rings import Ring
from game.world.flight.world import FlightWorld
from game.world.plane.aircraft import Aircraft

MISS_COSTS_S = 4


class Race(Mode):
    NAME, TASK = N_("Race"), "race"
    SCORING = Scoring(clock, lower_wins=True, shares=(1.04, 1.2, 1.75), decimals=2)
    missed = 0

    @classmethod
    def set_up(cls, venue: Venue, aircraft: Sequence[Aircraft]) -> FlightWorld:
        world, route = super().set_up(venue, aircraft), venue.route
        radius_m = venue.level.course.ring_radius_m
        world.rings = [Ring(route.places[at], route.ways[at], radius_m) for at in route.gates]
        return world

    def judge(self, events: Sequence[Event]) -> list[Event]:
        passed = [event for event in events if event.kind in ("ring", "miss")]
        self.missed += sum(event.kind == "miss" for event in passed)
        self.score = round(self.clock_s + self.missed * MISS_COSTS_S, 2)
        self.splits += [self.score] * len(passed)
        if len(self.splits) == len(self.world.rings):
            self.outcome = "finished"
        return [event._replace(kind="split", amount=self.score) for event in passed[-1:]]

    def describe(self, readouts: Readouts) -> None:
        passed, rings = self.flyer.rings_passed, self.world.rings
        readouts.tallies = [
            (_("Time"), clock(self.score)),
            (_("Rings"), f"{passed} / {len(rings)}"),
        ]
        for ring in rings[passed : passed + 1]:
            metres = round(glm.distance(ring.centre, self.flyer.pose.position), -1)
            label = _("{metres:.0f} m").format(metres=metres)
            readouts.markers = [Marker(ring.centre, label, ring.radius_m * 1.4, is_goal=True)]

    def details(self) -> list[tuple[str, str]]:
        cost = _("{count}  (+{seconds} s)")
        return [
            (_("Rings missed"), cost.format(count=self.missed, seconds=self.missed * MISS_COSTS_S))
        ]

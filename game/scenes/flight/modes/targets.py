"""Shoot down the balloons and the drones before the time runs out."""

from collections.abc import Sequence

from pyglm import glm

from game.geometry.transforms import FORWARD
from game.i18n import N_, NC_, _
from game.scenes.breakdown import Source
from game.scenes.flight.modes.mode import Mode
from game.scenes.flight.venue import Venue
from game.scenes.readouts import Marker, Readouts
from game.scenes.scoring import Scoring, points
from game.world.flight import aiming
from game.world.flight.events import Event
from game.world.flight.units import Balloon, Drone, Unit
from game.world.flight.world import FlightWorld
from game.world.plane.aircraft import Aircraft

POINTS: dict[object, int] = {"balloon": 100, "drone": 300}
POINTS_PER_SPARE_S = 25
# The drones wait along this share of the route, from this many points past the first balloon.
DRONES_SPREAD, FIRST_DRONE = 0.75, 14
MARKED = 3
# For marking, a target behind the plane counts as this much farther away.
TURNING_BACK_M = 1500
SIGHT_M = 500


class Targets(Mode):
    NAME, TASK = N_("Targets"), "shoot"
    SCORING = Scoring(points, lower_wins=False, shares=(1.07, 1, 0.8, 0.25))
    _shots = _hits = _kills = _bonus = 0

    @classmethod
    def set_up(cls, venue: Venue, aircraft: Sequence[Aircraft]) -> FlightWorld:
        world, route = super().set_up(venue, aircraft), venue.route
        gates, drones = route.gates.tolist(), venue.level.course.drones
        for gate in gates:
            world.add_unit(Balloon(route, gate))
        for number in range(drones):
            along = (gates[-1] - gates[0]) * DRONES_SPREAD * number / drones
            world.add_unit(Drone(route, gates[0] + FIRST_DRONE + along))
        return world

    def judge(self, events: Sequence[Event]) -> list[Event]:
        added = []
        for event in events:
            self._shots += event.kind == "shot"
            self._hits += event.kind == "hit"
            # What was flown into is gone too, but pays nothing.
            if event.kind == "kill" and event.what in POINTS and self._was_hit(events, event):
                self._kills, self.score = self._kills + 1, self.score + POINTS[event.what]
                added.append(event._replace(kind="bounty", amount=POINTS[event.what]))
        self.relaunch_when_due()
        spare_s = self.course.time_limit_s - self.clock_s
        if not self.world.live_units or spare_s <= 0:
            self._bonus = round(max(spare_s, 0) * POINTS_PER_SPARE_S)
            self.outcome, self.score = "finished", self.score + self._bonus
        return added

    @property
    def has_cleared_all(self) -> bool:
        return self._kills == len(self.world.units)

    @staticmethod
    def _was_hit(events: Sequence[Event], kill: Event) -> bool:
        return any(each.kind == "hit" and each.subject == kill.subject for each in events)

    def describe(self, readouts: Readouts) -> None:
        readouts.tallies = [
            (_("Time left"), self.time_left()),
            (_("Score"), points(self.score)),
            (_("Targets left"), f"{len(self.world.live_units)}"),
        ]

    def mark(self, readouts: Readouts) -> None:
        here, nose = self.flyer.pose.position, self.flyer.pose.attitude * FORWARD
        units = self.world.live_units

        def effort(unit: Unit) -> float:
            offset = unit.position - here
            return glm.length(offset) + (glm.dot(offset, nose) < 0) * TURNING_BACK_M

        readouts.markers = [
            Marker(
                unit.position,
                _("Drone") if unit.kind == "drone" else "",
                unit.hit_radius_m * 1.3,
                is_goal=not rank,
            )
            for rank, unit in enumerate(sorted(units, key=effort)[:MARKED])
        ]
        readouts.sight = (here + nose * SIGHT_M, aiming.in_sight(self.flyer, units) is not None)

    def details(self) -> list[tuple[str, str]]:
        return [
            (_(NC_("count", "Shot down")), f"{self._kills} / {len(self.world.units)}"),
            (_("Accuracy"), f"{self._hits / max(self._shots, 1):.0%}"),
        ]

    def sources(self) -> list[Source]:
        left = sum(POINTS[unit.kind] for unit in self.world.units) - (self.score - self._bonus)
        return [
            Source(_("Targets"), self.score - self._bonus),
            Source(_("Time bonus"), self._bonus),
            Source(_("Not shot down"), -left),
        ]

"""A free flight with sights to visit in any order, before the time is up. Daring scores too."""

from collections.abc import Sequence

from pyglm import glm

from game.i18n import N_, _
from game.scenes.breakdown import Source
from game.scenes.flight.modes.daring import Daring
from game.scenes.flight.venue import Venue
from game.scenes.readouts import Marker, Readouts
from game.scenes.scoring import Scoring, points
from game.world.flight import rings
from game.world.flight.events import Event
from game.world.flight.world import FlightWorld
from game.world.plane.aircraft import Aircraft

SIGHT_POINTS, POINTS_PER_SPARE_S = 1000, 100


class Tour(Daring):
    NAME, TASK, REACH_M = N_("Tour"), "race", 30
    SCORING = Scoring(points, lower_wins=False, shares=(1.1, 1, 0.75, 0.3))
    CRASH_ENDS_TRY = False
    _bonus = 0

    @classmethod
    def set_up(cls, venue: Venue, aircraft: Sequence[Aircraft]) -> FlightWorld:
        world = super().set_up(venue, aircraft)
        world.rings = rings.along(venue.route, venue.level.course, venue.terrain)
        world.any_order = True
        return world

    def judge(self, events: Sequence[Event]) -> list[Event]:
        self.relaunch_when_due()
        taken, spare_s = len(self.flyer.rings_taken), self.course.time_limit_s - self.clock_s
        if taken == len(self.world.rings) or spare_s <= 0:
            self.outcome, self._bonus = "finished", round(max(spare_s, 0) * POINTS_PER_SPARE_S)
        added = super().judge(events)
        self.score += taken * SIGHT_POINTS + self._bonus
        return added

    def describe(self, readouts: Readouts) -> None:
        readouts.tallies = [
            (_("Time left"), self.time_left()),
            (_("Score"), points(self.score)),
            self._sights(),
        ]
        here, taken = self.flyer.pose.position, self.flyer.rings_taken
        left = [ring for number, ring in enumerate(self.world.rings) if number not in taken]
        left.sort(key=lambda ring: glm.distance(ring.centre, here))
        readouts.markers = [
            Marker(
                ring.centre,
                _("{km:.1f} km").format(km=glm.distance(ring.centre, here) / 1000),
                ring.radius_m * 1.4,
                is_goal=not rank,
            )
            for rank, ring in enumerate(left)
        ]
        super().describe(readouts)

    def details(self) -> list[tuple[str, str]]:
        return [self._sights(), *super().details()]

    def sources(self) -> list[Source]:
        sights = Source(_("Sights"), len(self.flyer.rings_taken) * SIGHT_POINTS)
        return [sights, Source(_("Time bonus"), self._bonus), *super().sources()]

    def _sights(self) -> tuple[str, str]:
        return _("Sights"), f"{len(self.flyer.rings_taken)} / {len(self.world.rings)}"

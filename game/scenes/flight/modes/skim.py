"""The closer and faster, the more points, until the time is up."""

from collections.abc import Sequence

from pyglm import glm

from game.geometry.transforms import clamp
from game.i18n import N_, _
from game.scenes.flight.modes.daring import Daring
from game.scenes.readouts import Marker, Readouts
from game.scenes.scoring import Scoring, points
from game.world.course.route import GAP_M
from game.world.flight.events import Event
from game.world.pilots.pilot import Briefing

MARKER_AHEAD_M = 450


class Skim(Daring):
    NAME, TASK, REACH_M = N_("Skim"), "skim", 80
    SCORING = Scoring(points, lower_wins=False, shares=(1.55, 1.25, 0.7, 0.15))
    CRASH_ENDS_TRY = False
    # Here the first points show a player how near is near enough.
    COMBO_SHOWN_FROM = 1

    def briefing(self) -> Briefing:
        return super().briefing()._replace(time_limit_s=self.course.time_limit_s - self.clock_s)

    def judge(self, events: Sequence[Event]) -> list[Event]:
        if self.clock_s >= self.course.time_limit_s:
            self.outcome = "finished"
        added = super().judge(events)
        self.relaunch_when_due()
        return added

    def describe(self, readouts: Readouts) -> None:
        readouts.tallies = [(_("Time left"), self.time_left()), (_("Banked"), points(self.score))]
        readouts.status = _("GET WITHIN {metres} m OF THE LAND").format(metres=self.REACH_M)
        super().describe(readouts)

    def mark(self, readouts: Readouts) -> None:
        if (place := self._way_on()) is not None:
            readouts.markers = [Marker(place, _("This way"), is_goal=True)]

    def _way_on(self) -> glm.dvec3 | None:
        """Ahead on the route, which keeps to low land. It slides along as the plane does."""
        route, here = self.venue.route, self.flyer.pose.position
        at = route.nearest(here)
        beyond_m = clamp(glm.dot(here - route.places[at], route.ways[at]), -GAP_M, GAP_M)
        ahead = at + (beyond_m + MARKER_AHEAD_M) / GAP_M
        return route.place_at(ahead) if ahead < len(route.places) else None

"""The closer and faster, the more points, until the time is up."""

from collections.abc import Sequence

from pyglm import glm

from game.geometry.transforms import UP, direction, heading_of
from game.i18n import N_, _
from game.scenes.flight.modes.daring import Daring
from game.scenes.flight.modes.mode import RELAUNCH_AFTER_S, start_speed_mps
from game.scenes.readouts import Readouts
from game.scenes.scoring import Scoring, points
from game.world.flight.events import Event
from game.world.pilots.pilot import Briefing

# A new plane starts this far above all that lies within this distance ahead.
RELAUNCH_HEIGHT_M, CLEAR_RUN_M = 50, 700


class Skim(Daring):
    NAME, TASK, REACH_M = N_("Skim"), "skim", 80
    SCORING = Scoring(points, lower_wins=False, shares=(0.95, 0.5, 0.08))
    CRASH_ENDS_TRY = False

    def briefing(self) -> Briefing:
        return super().briefing()._replace(time_limit_s=self.course.time_limit_s - self.clock_s)

    def judge(self, events: Sequence[Event]) -> list[Event]:
        flyer = self.flyer
        if self.clock_s >= self.course.time_limit_s:
            self.outcome = "finished"
        added = super().judge(events)
        if flyer.wreck is not None and self.clock_s - flyer.wrecked_at_s > RELAUNCH_AFTER_S:
            self._relaunch(flyer.wreck)
        return added

    def describe(self, readouts: Readouts) -> None:
        readouts.tallies = [(_("Time left"), self.time_left()), (_("Banked"), points(self.score))]
        readouts.status = _("GET WITHIN {metres} m OF THE LAND").format(metres=self.REACH_M)
        super().describe(readouts)

    def _relaunch(self, wreck: glm.dvec3) -> None:
        way = direction(heading_of(self.flyer.plane.velocity))
        height_m = self.world.terrain.highest_along(wreck, way, CLEAR_RUN_M) + RELAUNCH_HEIGHT_M
        velocity = way * start_speed_mps(self.venue, self.flyer.aircraft)
        self.world.relaunch(self.flyer, wreck + UP * (height_m - wreck.y), velocity)

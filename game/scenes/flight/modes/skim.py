"""The lower and faster, the more points. They gather in a combo, which a crash loses."""

from collections.abc import Sequence

from pyglm import glm

from game.geometry.transforms import UP, direction, heading_of
from game.i18n import N_, _
from game.scenes.flight.modes.mode import RELAUNCH_AFTER_S, Mode
from game.scenes.readouts import Readouts
from game.scenes.scoring import Scoring, points
from game.world.controls import STEP_S
from game.world.flight.events import Event, ScoreKind

CEILING_M = 80
# Points a second at ground level and this speed. They grow with the square of the speed.
RATE, AT_MPS = 100, 140
MULTIPLY_EVERY_S, HIGHEST_MULTIPLIER = 4, 5
BANKS_AFTER_S = 1.5
# A new plane starts this far above all that lies within this distance ahead.
RELAUNCH_HEIGHT_M, CLEAR_RUN_M = 60, 700


class Skim(Mode):
    NAME, TASK = N_("Skim"), "skim"
    SCORING = Scoring(points, lower_wins=False, shares=(0.95, 0.5, 0.08))
    CRASH_ENDS_TRY = False
    SHOWN = ("score", "combo", "multiplier")
    combo = _low_s = _high_s = _best_combo = _lost = 0.0
    multiplier = 1.0

    def judge(self, events: Sequence[Event]) -> list[Event]:
        flyer, added = self.flyer, []
        if any(event.kind == "crash" for event in events):
            self._lost += self.combo
            added.append(self._end_combo("lose"))
        if flyer.wreck is None and flyer.height_m < CEILING_M:
            added += self._gather()
        else:
            self._high_s += STEP_S
        if self.clock_s >= self.course.time_limit_s:
            self.outcome = "finished"
        if self.combo and (self._high_s > BANKS_AFTER_S or self.outcome == "finished"):
            self.score += round(self.combo)
            self._best_combo = max(self._best_combo, self.combo)
            added.append(self._end_combo("bank"))
        if flyer.wreck is not None and self.clock_s - flyer.wrecked_at_s > RELAUNCH_AFTER_S:
            self._relaunch(flyer.wreck)
        return added

    def describe(self, readouts: Readouts) -> None:
        readouts.tallies = [(_("Time left"), self.time_left()), (_("Banked"), points(self.score))]
        if self.combo:
            status = _("COMBO  {points}  ×{multiplier:.0f}")
            readouts.status = status.format(points=points(self.combo), multiplier=self.multiplier)
        else:
            readouts.status = _("GET BELOW {metres} m").format(metres=CEILING_M)

    def details(self) -> list[tuple[str, str]]:
        return [
            (_("Best combo"), points(self._best_combo)),
            (_("Lost in crashes"), points(self._lost)),
        ]

    def _gather(self) -> list[Event]:
        flyer, before = self.flyer, self.multiplier
        self._low_s, self._high_s = self._low_s + STEP_S, 0
        self.multiplier = min(1 + int(self._low_s / MULTIPLY_EVERY_S), HIGHEST_MULTIPLIER)
        worth = (1 - flyer.height_m / CEILING_M) * flyer.plane.speed_mps / AT_MPS
        self.combo += worth * worth * RATE * self.multiplier * STEP_S
        if self.multiplier == before:
            return []
        return [Event("multiplier", flyer.pose.position, flyer.index, amount=self.multiplier)]

    def _end_combo(self, how: ScoreKind) -> Event:
        ended = Event(how, self.flyer.pose.position, self.flyer.index, amount=self.combo)
        self.combo, self._low_s, self.multiplier = 0, 0, 1
        return ended

    def _relaunch(self, wreck: glm.dvec3) -> None:
        way, terrain = direction(heading_of(self.flyer.plane.velocity)), self.world.terrain
        ahead = (wreck + way * metres for metres in range(0, CLEAR_RUN_M, 20))
        rise = max(terrain.surface(each.x, each.z) for each in ahead) + RELAUNCH_HEIGHT_M - wreck.y
        self.world.relaunch(self.flyer, wreck + UP * rise, way * self.venue.level.start.speed_mps)

"""The 3-2-1 before a start, through which the world stands still."""

from game.i18n import _
from game.scenes.readouts import Count
from game.scenes.scene import Cue
from game.world.controls import STEP_S

BEATS = 3
# Of the first start, of one after being put back on the course, and of a retry or a rewind.
FIRST_BEAT_S, BACK_BEAT_S, QUICK_BEAT_S = 1.0, 0.5, 0.3
GO_SHOWN_S = 0.6


class Countdown:
    def __init__(self, beat_s: float) -> None:
        self._beat = round(beat_s / STEP_S)
        # Past the start it counts on below zero.
        self._steps_left = BEATS * self._beat

    @property
    def holds(self) -> bool:
        return self._steps_left > 0

    @property
    def is_over(self) -> bool:
        return -self._steps_left * STEP_S >= GO_SHOWN_S

    def skip(self) -> None:
        self._steps_left = min(self._steps_left, 0)

    def step(self) -> list[Cue]:
        left, self._steps_left = self._steps_left, self._steps_left - 1
        return [Cue("count" if left else "go")] if left >= 0 and left % self._beat == 0 else []

    def shown(self) -> Count:
        if not self.holds:
            return Count(_("GO!"), -self._steps_left * STEP_S / GO_SHOWN_S, is_go=True)
        whole, part = divmod(self._steps_left - 1, self._beat)
        return Count(f"{whole + 1}", 1 - part / self._beat)

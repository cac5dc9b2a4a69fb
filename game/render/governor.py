"""Automatic quality: the best picture that the machine can keep up with."""

import statistics

from game.render.tiers import HIGH, LOW, MEDIUM, Tier

# A tier and a render scale, from the best down.
LADDER: tuple[tuple[Tier, float], ...] = ((HIGH, 1), (MEDIUM, 1), (LOW, 1), (LOW, 0.7), (LOW, 0.5))
SOFTWARE_RATE = 30
JUDGED_OVER_S, FEWEST_FRAMES = 1.5, 5
TOLERANCE = 1.15
# A step down must save this share of the time, or the cause lies elsewhere and it is undone.
WORTHWHILE = 0.07


class Governor:
    """It only ever settles, so the picture cannot flip back and forth."""

    def __init__(self, software: bool, display_rate: float) -> None:
        self._first_rung = 1 if software else 0
        self._budget_s = TOLERANCE / (SOFTWARE_RATE if software else display_rate)
        self.start_over()

    def start_over(self) -> None:
        self._rung, self._settled = self._first_rung, False
        self._times_s: list[float] = []
        self._slow_verdicts = 0
        self._before_s = float("inf")

    @property
    def choice(self) -> tuple[Tier, float]:
        return LADDER[self._rung]

    def note(self, frame_s: float) -> None:
        if self._settled:
            return
        self._times_s.append(frame_s)
        if len(self._times_s) < FEWEST_FRAMES or sum(self._times_s) < JUDGED_OVER_S:
            return
        typical_s, self._times_s = statistics.median(self._times_s), []
        self._slow_verdicts = self._slow_verdicts + 1 if typical_s > self._budget_s else 0
        if not self._slow_verdicts:
            self._before_s = float("inf")
        elif typical_s > self._before_s * (1 - WORTHWHILE):
            self._rung, self._settled = self._rung - 1, True
        elif self._slow_verdicts > 1 and self._rung + 1 < len(LADDER):
            self._rung, self._before_s = self._rung + 1, typical_s
        else:
            self._before_s = float("inf")

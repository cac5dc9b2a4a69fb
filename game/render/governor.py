"""Automatic quality: the best picture that the machine draws 60 times a second."""

from statistics import median

from game.render.tiers import HIGH, LOW, MEDIUM, ULTRA, Tier

# A tier and a render scale, from the best down.
LADDER: tuple[tuple[Tier, float], ...] = (
    (ULTRA, 1),
    (HIGH, 1),
    (MEDIUM, 1),
    (LOW, 1),
    (LOW, 0.7),
    (LOW, 0.5),
)
GPU_RUNG, SOFTWARE_RUNG = 1, 2
# Ultra is tried when work takes less than this share of a frame, this many times in a row.
ROOMY_SHARE, ROOMY_TIMES = 0.25, 3
WANTED_RATE = 60
# Without a GPU, scaling the picture up costs much of what it saves, so it is a last resort.
SOFTWARE_RATE_BEFORE_SCALING = 30
JUDGED_OVER_S, FEWEST_FRAMES = 1.0, 4
# Work must leave this share of a frame free, and frames may come this share late.
MARGIN = 0.05
# A lower rung must save this share of the time to be worth its looks.
WORTHWHILE = 0.1


class Governor:
    """Lowers the quality until frames fit the budget. With time to spare, it tries ultra once.

    If no rung fits, the cause lies elsewhere. It then goes back to the best rung that is about
    as fast as any, and stays there, so that the picture cannot flip back and forth.
    """

    def __init__(self, software: bool, display_rate: float) -> None:
        self._software, self._rate = software, min(display_rate, WANTED_RATE)
        self.start_over()

    def start_over(self) -> None:
        self._rung, self._settled = SOFTWARE_RUNG if self._software else GPU_RUNG, False
        self._may_rise, self._roomy_times = not self._software, 0
        self._frames: list[tuple[float, float]] = []
        # The work on each rung that was too slow, since frames last fitted.
        self._too_slow_s: dict[int, float] = {}

    @property
    def choice(self) -> tuple[Tier, float]:
        return LADDER[self._rung]

    def note(self, work_s: float, interval_s: float) -> None:
        """A frame took this much work, and came this long after the one before.

        With vsync, the interval rounds any work up to whole refreshes. Some drivers wait for the
        display inside the work. So a frame is slow only when both say so.
        """
        if self._settled:
            return
        self._frames.append((work_s, interval_s))
        works, intervals = zip(*self._frames, strict=True)
        if len(works) >= FEWEST_FRAMES and sum(intervals) >= JUDGED_OVER_S:
            self._frames = []
            self._judge(median(works), median(intervals))

    def _judge(self, work_s: float, interval_s: float) -> None:
        slow = self._too_slow_s
        scaling_is_next = self._software and self.choice[0] is LOW
        budget_s = 1 / (SOFTWARE_RATE_BEFORE_SCALING if scaling_is_next else self._rate)
        on_time = interval_s < budget_s * (1 + MARGIN)
        is_roomy = on_time and work_s < budget_s * ROOMY_SHARE
        self._roomy_times = self._roomy_times + 1 if is_roomy else 0
        if self._may_rise and self._roomy_times >= ROOMY_TIMES:
            self._rung, self._may_rise = self._rung - 1, False
        if work_s < budget_s * (1 - MARGIN) or on_time:
            slow.clear()
            return
        # One slow second may be another program's doing.
        confirmed = bool(slow)
        slow[self._rung] = work_s
        self._may_rise &= not confirmed
        if confirmed and self._rung + 1 < len(LADDER):
            self._rung += 1
        elif confirmed:
            good_enough_s = min(slow.values()) / (1 - WORTHWHILE)
            self._rung = min(rung for rung, took_s in slow.items() if took_s <= good_enough_s)
            self._settled = True

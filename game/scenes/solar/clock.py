"""The simulated time, and how fast it runs."""

from datetime import datetime

from game import dates
from game.geometry.transforms import clamp
from game.i18n import N_, _
from game.world.controls import STEP_S
from game.world.space import ephemeris
from game.world.space.ephemeris import DAY_S

# Simulated seconds for each real one.
SPEEDS: dict[float, str] = {
    1: N_("Real time"),
    60: N_("1 minute/s"),
    600: N_("10 minutes/s"),
    3600: N_("1 hour/s"),
    21_600: N_("6 hours/s"),
    DAY_S: N_("1 day/s"),
    7 * DAY_S: N_("1 week/s"),
    30 * DAY_S: N_("1 month/s"),
    365 * DAY_S: N_("1 year/s"),
}
# For the speeds between those.
UNITS = (
    (DAY_S, N_("{:.3g} days/s")),
    (3600, N_("{:.3g} hours/s")),
    (60, N_("{:.3g} minutes/s")),
    (1, N_("{:.3g} seconds/s")),
)
FIRST_DAY, LAST_DAY = map(ephemeris.days_of, (dates.EARLIEST, dates.LATEST))


class Clock:
    def __init__(self, start: datetime, speed: float, until: datetime | None = None) -> None:
        """It stops by itself at `until`, once."""
        self.days = ephemeris.days_of(start)
        self.speed, self.backward, self.stopped = abs(speed) or 1, speed < 0, not speed
        self.until = ephemeris.days_of(until) if until else None

    @property
    def moment(self) -> datetime:
        return ephemeris.moment_of(self.days)

    @property
    def rate(self) -> float:
        return 0 if self.stopped else -self.speed if self.backward else self.speed

    def step(self) -> None:
        days = clamp(self.days + self.rate * STEP_S / DAY_S, FIRST_DAY, LAST_DAY)
        if self.until is not None and (days - self.until) * (self.days - self.until) <= 0:
            days, self.until, self.stopped = self.until, None, True
        self.days = days

    def skip(self, days: float) -> None:
        self.days, self.until = clamp(self.days + days, FIRST_DAY, LAST_DAY), None

    def shift(self, way: int) -> None:
        """To the next speed up or down. A stopped clock first starts again."""
        if not self.stopped:
            beyond = [speed for speed in SPEEDS if (speed - self.speed) * way > 0]
            self.speed = min(beyond, key=lambda speed: speed * way, default=self.speed)
        self.stopped = False

    def shown_speed(self) -> str:
        if self.stopped:
            return _("Stopped")
        if self.speed in SPEEDS:
            return _(SPEEDS[self.speed])
        seconds, text = next((unit for unit in UNITS if self.speed >= unit[0]), UNITS[-1])
        return _(text).format(self.speed / seconds)

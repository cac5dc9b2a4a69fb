"""The path that a body has taken across the stars."""

import math
from datetime import UTC, datetime

from pyglm import glm

from game.world.space import ephemeris
from game.world.space.bodies import BY_NAME
from game.world.space.observer import Observer, Sky

POINTS_PER_ORBIT, MOST_POINTS = 120, 400
# From the ground, the Moon sways by a degree each day.
GROUND_MOON_STEP_DAYS = 1 / 12
# A trail with shorter steps than this would be crowded by the months' names.
DATED_FROM_DAYS = 0.5
MOST_MONTHS = 14


class Trail:
    """Its points come from the ephemeris, so they are the same at any speed and frame rate."""

    def __init__(self, name: str, observer: Observer, since_days: float) -> None:
        self._name, self._observer, self._since_days = name, observer, since_days
        ends = (BY_NAME[name], BY_NAME[observer.body])
        self._needed = {"Sun", *(each for body in ends for each in (body.name, body.planet))}
        self._step_days = min(body.year_days for body in ends if body.parent) / POINTS_PER_ORBIT
        if observer.location and name == "Moon":
            self._step_days = GROUND_MOON_STEP_DAYS
        self._known: dict[float, glm.dvec3] = {}

    def ways(self, days: float) -> list[glm.dvec3]:
        """Its directions, from the oldest to the last one before this time."""
        steps = int((days - self._since_days) / self._step_days)
        step_days, count = math.copysign(self._step_days, steps), abs(steps) + 1
        indices = range(max(count - MOST_POINTS, 0), count)
        return [self._way(self._since_days + index * step_days) for index in indices]

    def months(self, days: float) -> list[tuple[datetime, glm.dvec3]]:
        """Where it was as each of the latest months began."""
        if self._step_days < DATED_FROM_DAYS:
            return []
        now, way, marks = ephemeris.moment_of(days), 1 if days > self._since_days else -1, []
        span_days = min(abs(days - self._since_days), MOST_POINTS * self._step_days)
        for back in range(MOST_MONTHS):
            year, month = divmod(now.year * 12 + now.month - 1 + (way < 0) - way * back, 12)
            first = datetime(year, month + 1, 1, tzinfo=UTC)
            if abs(days - ephemeris.days_of(first)) <= span_days:
                marks.append((first, self._way(ephemeris.days_of(first))))
        return marks

    def _way(self, days: float) -> glm.dvec3:
        if days not in self._known:
            if len(self._known) > 2 * MOST_POINTS:
                self._known = dict(list(self._known.items())[-MOST_POINTS - MOST_MONTHS :])
            sky = Sky(self._observer, ephemeris.states_at(days, self._needed))
            self._known[days] = glm.normalize(sky.offsets[self._name])
        return self._known[days]

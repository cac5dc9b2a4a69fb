"""Keeps what was looked up around an eye, for as long as the eye stays near."""

import math
from collections import deque
from collections.abc import Callable

from pyglm import glm

# Two players, and a replay's cameras, each have an eye.
MOST_EYES = 4
# A look-up is made this share of the slack ahead of the eye, so it holds nearly twice as long.
LEAD = 0.9


def ahead_of(eye: glm.dvec3, last: glm.dvec3, slack_m: float) -> glm.dvec3:
    """Where to make the next look-up, if the eye has moved on from the `last` one."""
    moved_m = glm.distance(eye, last)
    is_moving = slack_m < moved_m < math.inf
    return eye + (eye - last) * (LEAD * slack_m / moved_m) if is_moving else glm.dvec3(eye)


class EyeCache[T]:
    def __init__(self, slack_m: float) -> None:
        self._slack_m = slack_m
        self._known: deque[tuple[glm.dvec3, object, T]] = deque(maxlen=MOST_EYES)

    def around(
        self, eye: glm.dvec3, find: Callable[..., T], *more: object, moment: object = None
    ) -> T:
        """`find(place, *more)` for a place within the slack of the eye, at the same `moment`."""
        for place, its_moment, found in self._known:
            if glm.distance(eye, place) <= self._slack_m and its_moment == moment:
                return found
        last = min(self._known, key=lambda known: glm.distance(eye, known[0]), default=(eye,))[0]
        place = ahead_of(eye, last, self._slack_m)
        self._known.appendleft((place, moment, found := find(place, *more)))
        return found

"""Keeps what was looked up around an eye, for as long as the eye stays near."""

from collections import deque
from typing import Generic, TypeVar

from pyglm import glm

T = TypeVar("T")
# Two players, and a replay's cameras, each have an eye.
MOST_EYES = 4


class EyeCache(Generic[T]):
    def __init__(self, slack_m: float) -> None:
        self._slack_m = slack_m
        self._known: deque[tuple[glm.dvec3, object, T]] = deque(maxlen=MOST_EYES)

    def get(self, eye: glm.dvec3, moment: object = None) -> T | None:
        """What was kept within the slack of this eye, and for the same `moment`."""
        for place, its_moment, found in self._known:
            if its_moment == moment and glm.distance(eye, place) <= self._slack_m:
                return found
        return None

    def keep(self, eye: glm.dvec3, found: T, moment: object = None) -> T:
        self._known.appendleft((glm.dvec3(eye), moment, found))
        return found

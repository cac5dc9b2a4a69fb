"""Trails of one kind, as lines. They share one array, so that many cost little more than one."""

from collections import deque
from collections.abc import Hashable, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.frame import NO_LINES
from game.geometry.mesh import Array
from game.scenes.flight.look.draw_list import DrawList
from game.world.controls import STEP_S
from game.world.particles import Rgba

# A trail begins with two points at its head. The first is clear, like its last, which hides the
# stretch that joins one trail to the next.
HEAD = 2
PHASES = 6
FADES_OVER_M = 5000
# What was worked out for an eye holds while it is this near, and until the trails are extended.
SLACK_M, MOST_EYES = 50, 2


class RibbonStyle(NamedTuple):
    steps_per_point: int
    life_s: float
    # At these shares of its life, it has these half widths and opacities.
    ages: tuple[float, ...]
    half_widths_m: tuple[float, ...]
    opacities: tuple[float, ...]
    # Each point drifts about this fast its own way, so that the trail grows ragged.
    wander_mps: float
    # However far it is, it is at least this wide to each side.
    least_rad: float


class Head(NamedTuple):
    place: glm.dvec3
    # It multiplies the style's.
    width: float
    colour: Rgba


class Ribbons:
    def __init__(self, style: RibbonStyle) -> None:
        self._style, self._rng = style, np.random.default_rng(0)
        self._period_s = style.steps_per_point * STEP_S
        self._length = round(style.life_s / self._period_s)
        self._points = np.zeros((0, HEAD + self._length, NO_LINES.shape[1]))
        self._drifts = np.zeros((self._length, 3))
        # For each trail in turn, how many points it has been given since its source went.
        self._idle: dict[Hashable, int] = {}
        self._extended_at_s = 0.0
        self._seen: deque[tuple[glm.dvec3, Hashable, Array, Array]] = deque(maxlen=MOST_EYES)
        self._profiles = _profiles(style, self._length)

    def extend(self, heads: Mapping[Hashable, Head], time_s: float) -> None:
        """Every `steps_per_point` steps. A trail that is given no head fades where it lies."""
        self._extended_at_s = time_s
        self._seen.clear()
        if new := [key for key in heads if key not in self._idle]:
            begun = np.zeros((len(new), *self._points.shape[1:]))
            begun[..., :3] = [[tuple(heads[key].place)] for key in new]
            self._points = np.concatenate([self._points, begun])
            self._idle |= dict.fromkeys(new, 0)
        if not self._idle:
            return
        self._points[:, HEAD:, :3] += self._drifts
        self._points[:, HEAD + 1 :] = self._points[:, HEAD:-1]
        self._drifts[1:] = self._drifts[:-1]
        self._drifts[0] = self._rng.normal(0, self._style.wander_mps * self._period_s, 3)
        for points, key in zip(self._points, self._idle, strict=True):
            if head := heads.get(key):
                points[: HEAD + 1] = (*head.place, head.width, *head.colour)
            else:
                points[: HEAD + 1] = (*points[0, :3], 0, 0, 0, 0, 0)
                self._idle[key] += 1
        if max(self._idle.values()) > self._length:
            self._points = self._points[[idle <= self._length for idle in self._idle.values()]]
            self._idle = {key: idle for key, idle in self._idle.items() if idle <= self._length}

    def lines(
        self, places: Mapping[Hashable, glm.dvec3], drawn: DrawList, hidden: Hashable = None
    ) -> Array:
        """`places` says where the heads have got to since they were given."""
        if not self._idle:
            return NO_LINES
        seen, least_widths_m = self._as_seen(drawn.sight.eye, hidden)
        phase = round((drawn.world_time_s - self._extended_at_s) / self._period_s * PHASES)
        trails = seen * self._profiles[min(max(phase, 0), PHASES)]
        np.maximum(trails[..., 3], least_widths_m, out=trails[..., 3])
        for slot, key in enumerate(self._idle):
            if key is not hidden and (place := places.get(key)) is not None:
                trails[slot, :HEAD, :3] = self._points[slot, 0, :3] = tuple(place)
        if whiteout := drawn.frame.fog.whiteout:
            trails[..., 4:] *= 1 - whiteout
        return np.asarray(trails.reshape(-1, NO_LINES.shape[1]))

    def _as_seen(self, eye: glm.dvec3, hidden: Hashable) -> tuple[Array, Array]:
        """The points, faded by distance as lines get no fog, and their least widths."""
        for seen_from, without, points, least_widths_m in self._seen:
            if without is hidden and glm.distance(seen_from, eye) < SLACK_M:
                return points, least_widths_m
        points = self._points.copy()
        if hidden in self._idle:
            trail = points[list(self._idle).index(hidden)]
            trail[:] = (*trail[-1, :3], 0, 0, 0, 0, 0)
        away_m = np.linalg.norm(points[..., :3] - tuple(eye), axis=2)
        points[..., 4:] *= np.exp(-away_m / FADES_OVER_M)[..., None]
        self._seen.append((eye, hidden, points, least_widths_m := away_m * self._style.least_rad))
        return points, least_widths_m


@cache
def _profiles(style: RibbonStyle, length: int) -> list[Array]:
    """What each point is multiplied by, at each phase of the way to the next `extend`."""
    profiles = []
    for phase in range(PHASES + 1):
        ages = np.append([0] * HEAD, np.arange(length) + phase / PHASES) / (length - 1)
        profile = np.ones((HEAD + length, NO_LINES.shape[1]))
        profile[:, 3] = np.interp(ages, style.ages, style.half_widths_m)
        profile[:, 4:] = np.interp(ages, style.ages, style.opacities)[:, None]
        profile[[0, -1], 3:] = 0
        profiles.append(profile)
    return profiles

"""Particles as one array. Each knows only how it was born, and its place follows from the time."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from pyglm import glm

from game.frame import NO_SPRITES, Shape
from game.geometry.mesh import Array, Rgb, unit

Rgba = tuple[float, float, float, float]
STILL = glm.dvec3()

ORIGIN, VELOCITY, FIRST, LAST = slice(0, 3), slice(3, 6), slice(6, 11), slice(11, 16)
# After the drag come the fall, the streak and the shape.
BIRTH, LIFE, DRAG = range(16, 19)


@dataclass(frozen=True, kw_only=True)
class Emitter:
    """One burst of like particles. Colours are premultiplied, so alpha 0 adds light."""

    count: int
    shape: Shape
    life_s: float
    radius_m: tuple[float, float]
    colours: tuple[Rgba, Rgba]
    speed_mps: float = 0
    rise_mps: float = 0
    drag_per_s: float = 1
    fall_mps2: float = 0
    delay_s: float = 0
    streak_s: float = 0


CLEAR: Rgba = (0, 0, 0, 0)


class Particles:
    def __init__(self, light: Rgb = (1, 1, 1)) -> None:
        """`light` tints the smoke and spray, which do not shine by themselves."""
        self._light = (1, *light, 1)
        self._rng = np.random.default_rng(0)
        self._rows = np.zeros((0, 22))
        self._last_death_s = 0.0

    def emit(
        self, burst: Iterable[Emitter], origin: glm.dvec3, time_s: float, carried: glm.dvec3 = STILL
    ) -> None:
        alive = self._rows[self._rows[:, BIRTH] + self._rows[:, LIFE] > time_s]
        born = [self._born(emitter, origin, time_s, carried) for emitter in burst]
        self._rows = np.concatenate([alive, *born])
        self._last_death_s = float((self._rows[:, BIRTH] + self._rows[:, LIFE]).max())

    def sprites(self, time_s: float) -> Array:
        if time_s >= self._last_death_s:
            return NO_SPRITES
        age = time_s - self._rows[:, BIRTH]
        showing = (age >= 0) & (age < self._rows[:, LIFE])
        rows, age = self._rows[showing], age[showing, None]
        life, drag, fall, streak, shape = rows[:, LIFE:].T[:, :, None]
        kept = np.exp(-drag * age)
        down = fall * age * (0, -1, 0)
        places = rows[:, ORIGIN] + rows[:, VELOCITY] * ((1 - kept) / drag) + down * (age / 2)
        look = rows[:, FIRST] + (rows[:, LAST] - rows[:, FIRST]) * (age / life)
        stretch = (rows[:, VELOCITY] * kept + down) * streak
        return np.concatenate([places, look[:, :1], stretch, shape, look[:, 1:]], 1)

    def _born(
        self, emitter: Emitter, origin: glm.dvec3, time_s: float, carried: glm.dvec3
    ) -> Array:
        rows = np.empty((emitter.count, 22))
        vigour, span, lift, wait = self._rng.uniform(0.4, 1, (4, emitter.count))
        ways = unit(self._rng.normal(size=(emitter.count, 3)))
        rows[:, ORIGIN] = origin.to_tuple()
        rows[:, VELOCITY] = ways * (vigour * emitter.speed_mps)[:, None] + carried.to_tuple()
        rows[:, VELOCITY][:, 1] += lift * emitter.rise_mps
        tint = self._light if emitter.shape in (Shape.SMOKE, Shape.SPRAY) else 1
        for end, radius, colour in zip(
            (FIRST, LAST), emitter.radius_m, emitter.colours, strict=True
        ):
            rows[:, end] = np.multiply((radius, *colour), tint)
        rows[:, BIRTH] = time_s + (wait - 0.4) / 0.6 * emitter.delay_s
        rows[:, LIFE] = span * emitter.life_s
        rows[:, DRAG:] = emitter.drag_per_s, emitter.fall_mps2, emitter.streak_s, emitter.shape
        return rows

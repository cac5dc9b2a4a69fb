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


@dataclass(frozen=True)
class Puffs:
    """A handful of like particles. Colours are premultiplied, so alpha 0 adds light."""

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
EXPLOSION = (
    Puffs(22, Shape.SMOKE, 6, (5, 17), ((0.11, 0.1, 0.1, 0.9), CLEAR), 6, 12, 0.5, -1.2, 3.2),
    Puffs(18, Shape.FIRE, 1.2, (5, 12), ((1, 0.62, 0.2, 0.75), (0.12, 0, 0, 0.05)), 38, 14, 3, -6),
    Puffs(14, Shape.FIRE, 1, (4, 2), ((1, 0.5, 0.12, 0.4), CLEAR), 5, 7, delay_s=4),
    Puffs(40, Shape.GLOW, 2.4, (0.7, 0.3), ((1, 0.8, 0.4, 0), CLEAR), 55, 22, 0.7, 16, 0, 0.07),
    Puffs(1, Shape.GLOW, 0.35, (45, 30), ((1, 0.85, 0.6, 0), CLEAR)),
)
SPLASH = (
    Puffs(24, Shape.SPRAY, 2.6, (3, 10), ((0.95, 0.97, 1, 0.95), CLEAR), 9, 24, 0.5, 14, 0.25),
    Puffs(14, Shape.SMOKE, 3.4, (4, 12), ((0.7, 0.74, 0.76, 0.7), CLEAR), 20, 2, 1.4),
    Puffs(36, Shape.GLOW, 2.4, (0.5, 0.3), ((0.9, 0.95, 1, 0.8), CLEAR), 22, 22, 0.3, 18, 0, 0.05),
)
SPRAY = (Puffs(2, Shape.SPRAY, 0.9, (1, 5), ((0.7, 0.73, 0.75, 0.7), CLEAR), 7, 9, 1.5, 9),)


class Particles:
    def __init__(self, light: Rgb = (1, 1, 1)) -> None:
        """`light` tints the smoke and spray, which do not shine by themselves."""
        self._light = (1, *light, 1)
        self._rng = np.random.default_rng(0)
        self._rows = np.zeros((0, 22))
        self._last_death_s = 0.0

    def emit(
        self, burst: Iterable[Puffs], origin: glm.dvec3, time_s: float, carried: glm.dvec3 = STILL
    ) -> None:
        alive = self._rows[self._rows[:, BIRTH] + self._rows[:, LIFE] > time_s]
        born = [self._born(puffs, origin, time_s, carried) for puffs in burst]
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

    def _born(self, puffs: Puffs, origin: glm.dvec3, time_s: float, carried: glm.dvec3) -> Array:
        rows = np.empty((puffs.count, 22))
        vigour, span, lift, wait = self._rng.uniform(0.4, 1, (4, puffs.count))
        ways = unit(self._rng.normal(size=(puffs.count, 3)))
        rows[:, ORIGIN] = origin.to_tuple()
        rows[:, VELOCITY] = ways * (vigour * puffs.speed_mps)[:, None] + carried.to_tuple()
        rows[:, VELOCITY][:, 1] += lift * puffs.rise_mps
        tint = self._light if puffs.shape in (Shape.SMOKE, Shape.SPRAY) else 1
        for end, radius, colour in zip((FIRST, LAST), puffs.radius_m, puffs.colours, strict=True):
            rows[:, end] = np.multiply((radius, *colour), tint)
        rows[:, BIRTH] = time_s + (wait - 0.4) / 0.6 * puffs.delay_s
        rows[:, LIFE] = span * puffs.life_s
        rows[:, DRAG:] = puffs.drag_per_s, puffs.fall_mps2, puffs.streak_s, puffs.shape
        return rows

"""Particles as one array. Each knows only how it was born, and its place follows from the time."""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.frame import NO_SPRITES, Shape
from game.geometry.mesh import Array, Rgb, unit
from game.geometry.sight import Sight

Rgba = tuple[float, float, float, float]
STILL = glm.dvec3()
CLEAR: Rgba = (0, 0, 0, 0)

# A particle is a column. A look is a radius and a colour: the first one, and its change in a life.
ORIGIN, VELOCITY, FIRST, CHANGE = slice(0, 3), slice(3, 6), slice(6, 11), slice(11, 16)
BIRTH, LIFE, DRAG, FALL, STREAK, SHAPE, LEAST_RAD, RANK = range(16, 24)
FIELDS = 24
LENGTHS = [*range(6), FIRST.start, CHANGE.start]
# A kind of burst is made this many times over, and then they are used in turn.
VARIANTS = 12
MOST_PARTICLES, MOST_WAITING, SWEEP_EVERY_S = 3000, 1500, 0.25
# The sum of (radius / distance)² at which sprites have covered a usual view about twice.
MOST_COVER = 1.2
# The shader fades out what is larger than this, as a radius over a distance.
LARGEST_RAD = 0.6
# How softly a sprite fades as it is thinned out.
THINNING_FADE = 0.25


@dataclass(frozen=True, kw_only=True, eq=False)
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
    scatter_m: float = 0
    # The shortest life, as a share of `life_s`.
    least_life: float = 0.4
    # However far it is, its radius spans this angle.
    least_rad: float = 0


class Burst(NamedTuple):
    emitters: tuple[Emitter, ...]
    place: glm.dvec3
    # The velocity that all its particles share.
    carried: glm.dvec3 = STILL
    # These multiply its lengths and speeds, and its particles' lives.
    size: float = 1
    lasts: float = 1


class Particles:
    def __init__(self, light: Rgb = (1, 1, 1)) -> None:
        """`light` tints the smoke and spray, which do not shine by themselves."""
        self.light = light
        self._rng = np.random.default_rng(0)
        self._variants: dict[tuple[Emitter, ...], deque[Array]] = {}
        self._waiting: deque[tuple[Burst, float]] = deque(maxlen=MOST_WAITING)
        self._columns = np.zeros((FIELDS, 0))
        self._swept_at_s = 0.0

    def emit(self, burst: Burst, time_s: float) -> None:
        """It only waits here. All of a frame's bursts are born at once, when they are drawn."""
        self._waiting.append((burst, time_s))

    def sprites(self, time_s: float, sight: Sight | None = None) -> Array:
        """With a `sight`, only those in it, and no more than a software renderer can blend."""
        if self._waiting:
            self._bear()
        if not self._columns.size:
            return NO_SPRITES
        if time_s > self._swept_at_s + SWEEP_EVERY_S:
            self._sweep(time_s)
        columns = self._columns
        age = time_s - columns[BIRTH]
        kept, fallen = np.exp(-columns[DRAG] * age), columns[FALL] * age
        sprites = np.empty((NO_SPRITES.shape[1], len(age)))
        sprites[:3] = columns[ORIGIN] + columns[VELOCITY] * ((1 - kept) / columns[DRAG])
        sprites[1] -= fallen * age / 2
        sprites[4:7] = columns[VELOCITY] * (kept * columns[STREAK])
        sprites[5] -= fallen * columns[STREAK]
        # The shape's row holds the radius for a moment.
        sprites[7:] = columns[FIRST] + columns[CHANGE] * (age / columns[LIFE])
        sprites[3], sprites[7] = sprites[7], columns[SHAPE]
        showing = (age >= 0) & (age < columns[LIFE])
        if sight:
            away_m, is_seen = sight.of_many(sprites[:3], sprites[3])
            sprites[3] = np.maximum(sprites[3], away_m * columns[LEAST_RAD])
            showing &= is_seen
            _thin_out(sprites, showing, away_m, columns[RANK])
        return np.asarray(sprites.T[showing])

    def _bear(self) -> None:
        bursts = [self._variant(burst.emitters) for burst, _time_s in self._waiting]
        rows = [(*b.place, *b.carried, b.size, b.lasts, time_s) for b, time_s in self._waiting]
        self._waiting.clear()
        born = np.concatenate(bursts, 1)
        given = np.array(rows).T.repeat([burst.shape[1] for burst in bursts], 1)
        born[LENGTHS] *= given[6]
        born[:6] += given[:6]
        born[LIFE] *= given[7]
        born[BIRTH] += given[8]
        self._columns = np.concatenate([self._columns, born], 1)

    def _sweep(self, time_s: float) -> None:
        is_alive = self._columns[BIRTH] + self._columns[LIFE] > time_s
        self._columns = self._columns.compress(is_alive, 1)[:, -MOST_PARTICLES:]
        self._swept_at_s = time_s

    def _variant(self, emitters: tuple[Emitter, ...]) -> Array:
        variants = self._variants.get(emitters)
        if variants is None:
            made = np.concatenate([self._made(emitter) for emitter in emitters], 2)
            variants = self._variants[emitters] = deque(made.swapaxes(0, 1))
        variants.rotate()
        return variants[0]

    def _made(self, emitter: Emitter) -> Array:
        """Each variant's particles, born at the origin and at time 0."""
        shape = (VARIANTS, emitter.count)
        made = np.empty((FIELDS, *shape))
        vigour, lift = self._rng.uniform(0.4, 1, (2, *shape))
        span, wait, made[RANK] = self._rng.random((3, *shape))
        ways = np.moveaxis(unit(self._rng.normal(size=(*shape, 3))), 2, 0)
        made[ORIGIN] = ways * (vigour * emitter.scatter_m)
        made[VELOCITY] = ways * (vigour * emitter.speed_mps)
        made[VELOCITY][1] += lift * emitter.rise_mps
        tint = (1, *self.light, 1) if emitter.shape in (Shape.SMOKE, Shape.SPRAY) else 1
        first, last = np.column_stack([emitter.radius_m, emitter.colours])[..., None, None]
        tints = np.reshape(tint, (-1, 1, 1))
        made[FIRST], made[CHANGE] = first * tints, (last - first) * tints
        made[BIRTH] = wait * emitter.delay_s
        made[LIFE] = (1 - span * (1 - emitter.least_life)) * emitter.life_s
        made[DRAG], made[FALL], made[STREAK] = (
            emitter.drag_per_s,
            emitter.fall_mps2,
            emitter.streak_s,
        )
        made[SHAPE], made[LEAST_RAD] = emitter.shape, emitter.least_rad
        return made


def _thin_out(sprites: Array, showing: Array, away_m: Array, ranks: Array) -> None:
    """Drops some of the largest, by their ranks so that the same ones stay from frame to frame."""
    covers = np.minimum(sprites[3] / away_m, LARGEST_RAD) ** 2 * showing
    if covers.sum() <= MOST_COVER:
        return
    # Each may cost as much as this on average, which spends just what there is.
    rising = np.sort(covers)
    spared = (MOST_COVER - (rising.cumsum() - rising)) / np.arange(len(rising), 0, -1)
    allowance = spared[np.argmax(spared < rising)]
    chances = allowance / np.maximum(covers, allowance)
    strengths = np.minimum((chances - ranks) / (THINNING_FADE * (1.001 - chances)), 1)
    sprites[8:] *= strengths
    showing &= strengths > 0

"""A storm's lightning. Each strike follows from the seed and the time, so replays agree."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.geometry.mesh import Array

# There is one strike in each such stretch of time, and in each such square of the land.
STRIKE_EVERY_S, SQUARE_M = 4.0, 7000
STRIKE_S, SOUND_MPS = 0.9, 340
# A strike is a few strokes down one channel. Each dies away in about this time.
STROKE_S, MOST_STROKES = 0.07, 3
# With reduced motion a strike is one slow swell, of this strength.
CALM_FLASH = 0.22
# The others stay inside the cloud.
SHARE_TO_GROUND = 0.75
TRUNK_SPLITS, BRANCHES, JAG = 6, 7, 0.13


class Strike(NamedTuple):
    seed: tuple[int, int]
    time_s: float
    # Its place within each square.
    x: float
    z: float
    # When each stroke comes, after the first.
    strokes_s: tuple[float, ...]
    reaches_ground: bool

    def flash(self, time_s: float, calm: bool) -> float:
        """How bright it is, 0..1."""
        age_s = time_s - self.time_s
        if not 0 <= age_s < STRIKE_S:
            return 0
        if calm:
            return CALM_FLASH * math.sin(math.pi * age_s / STRIKE_S) ** 2
        strokes = sum(
            math.exp((at_s - age_s) / STROKE_S) for at_s in self.strokes_s if at_s <= age_s
        )
        return min(1, strokes + 0.16 * (1 - age_s / STRIKE_S))

    def nearest_to(self, place: glm.dvec3) -> tuple[float, float]:
        """Its x and z."""
        return (
            self.x + round((place.x - self.x) / SQUARE_M) * SQUARE_M,
            self.z + round((place.z - self.z) / SQUARE_M) * SQUARE_M,
        )


def strike_at(seed: int, time_s: float) -> Strike:
    """The strike of the stretch that this time lies in. It may be yet to come."""
    return _strike(seed, int(max(time_s, 0) / STRIKE_EVERY_S))


@lru_cache(8)
def _strike(seed: int, number: int) -> Strike:
    rng = np.random.default_rng((seed, number))
    when, x, z, kind = rng.random(4).tolist()
    gaps_s = rng.uniform(0.1, 0.24, rng.integers(1, MOST_STROKES))
    return Strike(
        (seed, number),
        time_s=number * STRIKE_EVERY_S + when * (STRIKE_EVERY_S - STRIKE_S),
        x=x * SQUARE_M,
        z=z * SQUARE_M,
        strokes_s=(0, *gaps_s.cumsum().tolist()),
        reaches_ground=kind < SHARE_TO_GROUND,
    )


def _jagged(rng: np.random.Generator, start: Array, end: Array, splits: int) -> Array:
    """By midpoint displacement."""
    points = np.array([start, end])
    for _ in range(splits):
        lengths = np.linalg.norm(np.diff(points, axis=0), axis=1, keepdims=True)
        middles = (points[1:] + points[:-1]) / 2
        middles += rng.normal(0, JAG, middles.shape) * lengths * (1, 0.4, 1)
        points = np.insert(points, np.arange(1, len(points)), middles, 0)
    return points


@lru_cache(2)
def bolt(strike: Strike) -> list[tuple[Array, float]]:
    """Paths from the top down, each with its strength. The trunk falls from y = 1 to the origin."""
    rng = np.random.default_rng((*strike.seed, 1))
    top = np.array([rng.normal(0, 0.2), 1, rng.normal(0, 0.2)])
    paths = [(_jagged(rng, top, np.zeros(3), TRUNK_SPLITS), 1.0)]
    for _ in range(BRANCHES):
        parent, strength = paths[rng.integers(len(paths)) * (rng.random() < 0.5)]
        fork = parent[rng.integers(2, len(parent) * 2 // 3)]
        reach = np.array([rng.normal(0, 0.55), -rng.uniform(0.45, 0.8), rng.normal(0, 0.55)])
        end = fork + reach * fork[1] * strength**0.5 * 0.7
        paths.append((_jagged(rng, fork, end, TRUNK_SPLITS - 2), strength * 0.5))
    return paths

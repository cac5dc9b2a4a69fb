"""Building blocks for the engines' loops and the flight's effects."""

from collections.abc import Sequence

import numpy as np

from game.audio.synth import RATE
from game.geometry.mesh import Array


def clock(seconds: float) -> Array:
    """The time of each sample."""
    return np.arange(round(seconds * RATE)) / RATE


def tone(hertz: float | Array, seconds: float) -> Array:
    """Its frequency may change from sample to sample."""
    steps = np.broadcast_to(hertz, round(seconds * RATE)) / RATE
    return np.asarray(np.sin(2 * np.pi * (steps.cumsum() - steps)))


def chord(partials: Sequence[tuple[float, float]], seconds: float) -> Array:
    """Each partial is a frequency and a strength."""
    return np.asarray(sum(tone(hertz, seconds) * strength for hertz, strength in partials))


def contour(values: Sequence[float], at: Sequence[float], seconds: float) -> Array:
    """Straight lines through these values, which lie `at` shares of the length."""
    return np.asarray(np.interp(np.linspace(0, 1, round(seconds * RATE)), at, values))


def stored(wave: Array, peak: float) -> Array:
    """Half precision takes half the memory, and its error lies 66 dB below the sound."""
    return np.asarray(wave * (peak / np.abs(wave).max()), np.float16)

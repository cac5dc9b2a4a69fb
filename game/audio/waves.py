"""Building blocks for the loops and the effects."""

from collections.abc import Sequence

import numpy as np

from game.geometry.mesh import Array

# Little of any sound lies above 8 kHz.
RATE = 24_000
ATTACK_S, RELEASE_S = 0.003, 0.02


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


def noise(seconds: float, low_hz: float, high_hz: float) -> Array:
    """Made from its spectrum, so that its end runs into its start with no seam."""
    count = round(seconds * RATE)
    hertz = np.fft.rfftfreq(count, 1 / RATE) + 1
    strength = 1 / np.sqrt((1 + (low_hz / hertz) ** 4) * (1 + (hertz / high_hz) ** 4))
    phases = np.random.default_rng(count).uniform(0, 2 * np.pi, len(hertz))
    wave = np.fft.irfft(strength * np.exp(1j * phases), count)
    return np.asarray(wave / np.abs(wave).max(), np.float32)


def strike(decay_s: float, seconds: float, at_s: float = 0) -> Array:
    """An envelope that rises at once and dies away. It ends at zero, or it would click."""
    since = clock(seconds) - at_s
    edges = np.minimum(since / ATTACK_S, (since[-1] - since) / RELEASE_S).clip(0, 1)
    return np.asarray(edges * np.exp(-since.clip(0) / decay_s))


def falling(from_hz: float, to_hz: float, within_s: float, seconds: float) -> Array:
    return tone(to_hz + (from_hz - to_hz) * np.exp(-clock(seconds) / within_s), seconds)


def thump(hertz: float, seconds: float) -> Array:
    """A tone that falls as it dies."""
    return np.asarray(falling(hertz, 0, seconds, seconds) * strike(seconds / 4, seconds))


def stored(wave: Array, peak: float) -> Array:
    """Half precision takes half the memory, and its error lies 66 dB below the sound."""
    return np.asarray(wave * (peak / np.abs(wave).max()), np.float16)

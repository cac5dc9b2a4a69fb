"""The sounds by which the game itself speaks: menus, chimes, rewards and the steady tones."""

from collections.abc import Sequence

import numpy as np

from game.audio.waves import chord, clock, contour, stored, strike, tone
from game.geometry.mesh import Array

# Notes are semitones above this, the A below middle C.
A_HZ = 220


def effects() -> dict[str, Array]:
    return {
        "move": stored(_chimes((19,), gap_s=0, ring_s=0.09), peak=0.12),
        "accept": stored(_chimes((19, 26), gap_s=0.05, ring_s=0.25), peak=0.2),
        # A streak transposes these two, so they keep to A and E, which fit on each of its steps.
        "ring": stored(_chimes((24, 31), gap_s=0.06, ring_s=0.6), peak=0.35),
        "trick": stored(_chimes((19, 24, 31), gap_s=0.04, ring_s=0.25), peak=0.28),
        "miss": stored(_chimes((1, -5), gap_s=0.11, ring_s=0.4), peak=0.4),
        "finish": stored(_chimes((15, 19, 22, 27, 31), gap_s=0.1, ring_s=1.4), peak=0.4),
        "found": stored(_chimes((22, 26, 29, 33, 38), gap_s=0.085, ring_s=1), peak=0.38),
        "goal": stored(_chimes((24, 28, 31, 36), gap_s=0.07, ring_s=0.7), peak=0.35),
        "unlock": stored(_chimes((17, 24, 29, 33, 36, 41), gap_s=0.1, ring_s=1.2), peak=0.4),
        "count": stored(_pip(660, seconds=0.2), peak=0.25),
        "go": stored(_pip(1320, seconds=0.6), peak=0.25),
        "rewind": stored(_rewind(seconds=0.7), peak=0.3),
    }


def loops() -> dict[str, Array]:
    """Whole numbers of cycles fit each. They differ in rhythm as well as in pitch."""
    reed = [(440 * harmonic, 1 / harmonic) for harmonic in range(1, 8)]
    growl = tone(1320, 0.5) * (1 + 0.5 * tone(24, 0.5))
    chirps = sum(strike(0.03, 0.5, at_s) for at_s in (0, 0.08, 0.16))
    return {
        "stall": stored(chord(reed, 0.5) * (1 + 0.25 * tone(6, 0.5)), peak=0.2),
        "locked": stored(growl, peak=0.08),
        "tracked": stored(chord(((1960, 1), (980, 0.6)), 0.5) * chirps, peak=0.24),
    }


def _chimes(notes: Sequence[float], gap_s: float, ring_s: float) -> Array:
    seconds = ring_s + gap_s * len(notes)
    total = np.zeros_like(times := clock(seconds))
    for index, note in enumerate(notes):
        hertz, at_s = A_HZ * 2 ** (note / 12), index * gap_s
        overtone = 0.35 * tone(2 * hertz, seconds) * np.exp(-7 * (times - at_s).clip(0))
        total += (tone(hertz, seconds) + overtone) * strike(ring_s / 4, seconds, at_s)
    return total


def _pip(hertz: float, seconds: float) -> Array:
    gate = contour((0, 1, 0.8, 0), at=(0, 0.02, 0.6, 1), seconds=seconds)
    return np.asarray(chord(((hertz, 1), (hertz / 2, 0.4), (2 * hertz, 0.2)), seconds) * gate)


def _rewind(seconds: float) -> Array:
    """A tape that spins up backwards."""
    hertz = contour((250, 1500), at=(0, 1), seconds=seconds) * (1 + 0.2 * tone(17, seconds))
    return np.asarray(tone(hertz, seconds) * contour((0, 1, 0), at=(0, 0.9, 1), seconds=seconds))

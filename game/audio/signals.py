"""The sounds by which the game itself speaks: the start, goals and rewards."""

import numpy as np

from game.audio.flight_effects import _chimes as chimes
from game.audio.waves import chord, contour, stored, tone
from game.geometry.mesh import Array


def effects() -> dict[str, Array]:
    return {
        "count": stored(_pip(660, seconds=0.2), peak=0.25),
        "go": stored(_pip(1320, seconds=0.6), peak=0.28),
        "goal": stored(chimes((880, 1109, 1319, 1760), gap_s=0.07, seconds=0.8), peak=0.35),
        "unlock": stored(chimes((523, 784, 1047, 1319, 1568), gap_s=0.1, seconds=1.4), peak=0.4),
        "rewind": stored(_rewind(seconds=0.7), peak=0.3),
    }


def _pip(hertz: float, seconds: float) -> Array:
    gate = contour((0, 1, 0.8, 0), at=(0, 0.02, 0.6, 1), seconds=seconds)
    return np.asarray(chord(((hertz, 1), (hertz / 2, 0.4), (2 * hertz, 0.2)), seconds) * gate)


def _rewind(seconds: float) -> Array:
    """A tape that spins up backwards."""
    hertz = contour((250, 1500), at=(0, 1), seconds=seconds) * (1 + 0.2 * tone(17, seconds))
    return np.asarray(tone(hertz, seconds) * contour((0, 1, 0), at=(0, 0.9, 1), seconds=seconds))

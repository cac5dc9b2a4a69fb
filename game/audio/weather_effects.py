"""The sounds of wind, rain and thunder."""

import numpy as np

from game.audio.waves import clock, contour, noise, stored
from game.geometry.mesh import Array

LOOP_S = 3


def loops() -> dict[str, Array]:
    gusts = 1 + 0.6 * noise(LOOP_S, 0.5, 3)
    buffets = 1 + 1.6 * noise(LOOP_S, 5, 18)
    return {
        "wind": stored(noise(LOOP_S, 450, 1500) * gusts, peak=0.27),
        # What goes by close throws the plane's noise back, in gusts.
        "ground": stored(
            (noise(LOOP_S, 110, 800) + 0.3 * noise(LOOP_S, 1500, 4000)) * buffets, peak=0.38
        ),
        "rain": stored(_rain(), peak=0.2),
    }


def _rain() -> Array:
    """A hiss, with the patter of single drops on the canopy."""
    drops = np.maximum(noise(LOOP_S, 40, 260), 0) ** 3
    patter = noise(LOOP_S, 900, 3200) * drops / drops.std()
    return np.asarray(np.tanh(noise(LOOP_S, 2200, 7000) + 0.5 * patter))


def effects() -> dict[str, Array]:
    return {
        "thunder": stored(_roll(seconds=4.5, attack=0.12), peak=0.8),
        "thunderclap": stored(_clap(seconds=4), peak=0.95),
    }


def _roll(seconds: float, attack: float) -> Array:
    """The sound of each bend arrives in its own time, and the air takes the highs."""
    swells = 0.25 + np.abs(noise(seconds, 1.5, 7))
    fade = contour((0, 1, 0.6, 0), at=(0, attack, 0.45, 1), seconds=seconds) ** 2
    roll = (noise(seconds, 30, 130) + 0.35 * noise(seconds, 130, 420)) * swells * fade
    return np.asarray(np.tanh(2 * roll / np.abs(roll).max()))


def _clap(seconds: float) -> Array:
    times = clock(seconds)
    tearing = noise(seconds, 300, 3800) * (0.3 + np.abs(noise(seconds, 20, 90)))
    crack = tearing / np.abs(tearing).max() * np.exp(-times / 0.3) * np.minimum(times / 0.004, 1)
    return np.asarray(_roll(seconds, attack=0.02) + 1.5 * crack)

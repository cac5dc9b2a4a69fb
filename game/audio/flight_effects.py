"""The one-off sounds of daring flying."""

from collections.abc import Sequence

import numpy as np

from game.audio.synth import noise
from game.audio.waves import chord, clock, contour, stored, tone
from game.geometry.mesh import Array


def effects() -> dict[str, Array]:
    return {
        "scrape": stored(_scrape(seconds=0.55), peak=0.55),
        "leaves": stored(_leaves(seconds=0.6), peak=0.45),
        "whoosh": stored(_whoosh(seconds=0.6), peak=0.5),
        "trick": stored(_chimes((1319, 1976), gap_s=0.045, seconds=0.22), peak=0.25),
        "found": stored(_chimes((784, 988, 1175, 1480, 1976), gap_s=0.085, seconds=1.2), peak=0.38),
        "portal": stored(_portal(seconds=1.4), peak=0.45),
        "catapult": stored(_catapult(seconds=1.6), peak=0.65),
    }


def _swell(peak_at: float, seconds: float) -> Array:
    """From nothing to 1 at this share of the length, and back to nothing."""
    return contour((0, 1, 0), at=(0, peak_at, 1), seconds=seconds) ** 2


def _scrape(seconds: float) -> Array:
    """Grit that catches and lets go, and a panel ringing at pitches that make no chord."""
    judder = 0.35 + np.abs(noise(seconds, 25, 110))
    sag = contour((1, 0.86), at=(0, 1), seconds=seconds)
    ringing = sum(tone(hertz * sag, seconds) for hertz in (1130, 1790, 2710, 3320))
    grit = noise(seconds, 900, 4200) + 0.7 * noise(seconds, 90, 380)
    return np.asarray((grit + 0.11 * ringing) * judder * np.sqrt(_swell(0.02, seconds)))


def _leaves(seconds: float) -> Array:
    rustle = noise(seconds, 1700, 4800) * (0.3 + np.abs(noise(seconds, 15, 60)))
    twigs = noise(seconds, 500, 1800) * np.abs(noise(seconds, 20, 140)) ** 4
    return np.asarray((rustle + 2 * twigs + 0.3 * noise(seconds, 110, 320)) * _swell(0.1, seconds))


def _whoosh(seconds: float) -> Array:
    """High as it comes and low as it goes, which is the Doppler effect."""
    bands = ((1500, 3200, 0.22), (650, 1400, 0.32), (160, 520, 0.45))
    return np.asarray(
        sum(noise(seconds, low, high) * _swell(at, seconds) ** 2 for low, high, at in bands)
    )


def _chimes(notes_hz: Sequence[float], gap_s: float, seconds: float) -> Array:
    total = np.zeros_like(times := clock(seconds))
    for index, hertz in enumerate(notes_hz):
        start = index * gap_s / seconds
        strike = contour((0, 1, 0), at=(start, start + 0.004 / seconds, 1), seconds=seconds)
        decay = np.exp(-2.5 * (times / seconds - start))
        total += chord(((hertz, 1), (2 * hertz, 0.22)), seconds) * strike * decay
    return total


def _portal(seconds: float) -> Array:
    """A shimmering chord that climbs two octaves in a rush of air."""
    climb = 2 ** contour((0, 2, 2.1), at=(0, 0.55, 1), seconds=seconds)
    shimmer = sum(tone(hertz * climb, seconds) for hertz in (165, 167, 247, 330, 333, 495))
    return np.asarray((0.2 * shimmer + noise(seconds, 500, 2600)) * _swell(0.4, seconds))


def _catapult(seconds: float) -> Array:
    """The latch lets go, steam drives the shuttle ever faster, and it slams into its stop."""

    def thud(at: float) -> Array:
        envelope = contour((0, 1, 0), at=(at, at + 0.004, at + 0.2), seconds=seconds) ** 3
        return np.asarray((tone(62, seconds) + noise(seconds, 120, 900)) * envelope)

    rattle = tone(contour((35, 210), at=(0, 0.78), seconds=seconds), seconds) ** 3
    run = (noise(seconds, 900, 4000) + 0.4 * rattle) * np.sqrt(_swell(0.72, seconds))
    return np.asarray(0.7 * thud(at=0) + 0.5 * run + thud(at=0.78))

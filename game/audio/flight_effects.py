"""The one-off sounds of flying: what a plane meets, and what it just misses."""

import numpy as np

from game.audio.waves import clock, contour, noise, stored, strike, thump, tone
from game.geometry.mesh import Array


def effects() -> dict[str, Array]:
    return {
        "crash": stored(_crash(seconds=2.4), peak=0.85),
        "splash": stored(_splash(seconds=1.8), peak=0.6),
        "touchdown": stored(_knock(90, (1500, 2000), rings_s=0.1, seconds=0.4), peak=0.45),
        "bounce": stored(_knock(260, (600, 3000), rings_s=0.008, seconds=0.22), peak=0.7),
        "shatter": stored(_shatter(seconds=0.6), peak=0.45),
        "scrape": stored(_scrape(seconds=0.55), peak=0.55),
        "leaves": stored(_leaves(seconds=0.6), peak=0.45),
        "whoosh": stored(_whoosh(seconds=0.6), peak=0.5),
        "portal": stored(_portal(seconds=1.4), peak=0.45),
        "catapult": stored(_catapult(seconds=1.6), peak=0.65),
    }


def _swell(peak_at: float, seconds: float) -> Array:
    """From nothing to 1 at this share of the length, and back to nothing."""
    return contour((0, 1, 0), at=(0, peak_at, 1), seconds=seconds) ** 2


def _crash(seconds: float) -> Array:
    return np.asarray(noise(seconds, 30, 500) * strike(0.55, seconds) + 0.6 * thump(70, seconds))


def _splash(seconds: float) -> Array:
    spray = noise(seconds, 350, 4500) * np.minimum(clock(seconds) / 0.04, 1)
    return np.asarray(spray * strike(0.4, seconds) + 0.4 * thump(90, seconds))


def _knock(hertz: float, band_hz: tuple[float, float], rings_s: float, seconds: float) -> Array:
    return np.asarray(thump(hertz, seconds) + noise(seconds, *band_hz) * strike(rings_s, seconds))


def _shatter(seconds: float) -> Array:
    """A crack, and shards that ring as they land."""
    shards = ((3100, 0), (4650, 0.05), (3820, 0.13), (5400, 0.2), (4200, 0.31))
    ringing = sum(tone(hertz, seconds) * strike(0.05, seconds, at_s) for hertz, at_s in shards)
    return np.asarray(noise(seconds, 2000, 7000) * strike(0.06, seconds) + 0.4 * ringing)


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

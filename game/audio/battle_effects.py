"""The one-off sounds of a fight: weapons, blasts, and the cockpit's tones."""

from collections.abc import Sequence

import numpy as np

from game.audio.waves import chord, contour, falling, noise, stored, strike, thump, tone
from game.geometry.mesh import Array


def effects() -> dict[str, Array]:
    return {
        "cannon": stored(_cannon(seconds=0.14), peak=0.35),
        "pop": stored(_pop(seconds=0.6), peak=0.55),
        "wreck": stored(_wreck(seconds=2.2), peak=0.85),
        "missile": stored(_missile(seconds=1.7), peak=0.6),
        "rocket": stored(_rocket(seconds=0.7), peak=0.45),
        "bomb": stored(_bomb(seconds=1.5), peak=0.35),
        "flare": stored(_flare(seconds=0.7), peak=0.35),
        "explosion": stored(_explosion(seconds=2.0), peak=0.8),
        "flak": stored(_flak(seconds=0.7), peak=0.6),
        "struck": stored(_struck(seconds=0.35), peak=0.6),
        "hit": stored(_hit(seconds=0.1), peak=0.3),
        "foe cannon": stored(_foe_cannon(seconds=0.16), peak=0.35),
        "seeking": stored(_beeps((880,), each_s=0.08), peak=0.13),
        "lock": stored(_beeps((1320, 1320, 1760), each_s=0.09), peak=0.22),
        "warning": stored(_beeps((990, 700), each_s=0.11, harshness=0.4), peak=0.3),
        "pull up": stored(_beeps((440, 554, 740), each_s=0.1, harshness=0.5), peak=0.28),
    }


def _cannon(seconds: float) -> Array:
    return np.asarray(noise(seconds, 200, 2600) * strike(0.03, seconds) + 0.7 * thump(150, seconds))


def _pop(seconds: float) -> Array:
    return np.asarray(noise(seconds, 90, 1300) * strike(0.11, seconds) + 0.6 * thump(120, seconds))


def _wreck(seconds: float) -> Array:
    """A dead weight meets the ground, its fuel catches, and its pieces bounce."""
    thud = (noise(seconds, 35, 260) + falling(95, 38, 0.08, seconds)) * strike(0.2, seconds)
    fire = noise(seconds, 90, 900) * contour((0, 1, 0), at=(0.03, 0.14, 1), seconds=seconds) ** 3
    metal = chord(((233, 0.4), (389, 0.35), (611, 0.3), (947, 0.2)), seconds)
    bounces = ((0, 1), (0.42, 0.5), (0.71, 0.35), (0.93, 0.2), (1.2, 0.12))
    clangs = sum(strength * strike(0.07, seconds, at_s) for at_s, strength in bounces)
    return np.asarray(thud + 0.9 * fire + (0.5 * metal + noise(seconds, 600, 3000)) * clangs)


def _missile(seconds: float) -> Array:
    """The rail's clunk, and a motor whose roar grows duller as it leaves."""
    bands = ((1800, 4600, 0.22), (600, 1900, 0.42), (110, 600, 0.6))
    roar = sum(noise(seconds, low, high) * strike(dies, seconds) for low, high, dies in bands)
    lights = contour((0, 1), at=(0.01, 0.07), seconds=seconds)
    return np.asarray(roar * lights + 0.7 * falling(190, 60, 0.04, seconds) * strike(0.07, seconds))


def _rocket(seconds: float) -> Array:
    hiss = noise(seconds, 1100, 4400) * strike(0.1, seconds)
    rush = noise(seconds, 250, 1200) * strike(0.2, seconds)
    return np.asarray(hiss + rush + 0.4 * falling(420, 110, 0.05, seconds) * strike(0.05, seconds))


def _bomb(seconds: float) -> Array:
    """The shackle opens, and a whistle sinks away."""
    clunk = (tone(95, seconds) + noise(seconds, 200, 1500)) * strike(0.04, seconds)
    swell = contour((0, 1, 0), at=(0.05, 0.3, 1), seconds=seconds)
    return np.asarray(clunk + 0.25 * falling(1900, 700, 1.2, seconds) * swell)


def _flare(seconds: float) -> Array:
    """Three cartridges pop, and then fizz."""
    pop = tone(310, seconds) + noise(seconds, 400, 2200)
    pops = sum(pop * strike(0.022, seconds, at_s) for at_s in (0, 0.08, 0.16))
    return np.asarray(pops + 0.5 * noise(seconds, 2600, 4800) * strike(0.25, seconds))


def _explosion(seconds: float) -> Array:
    """A crack, a boom, and the rattle of what it throws."""
    crack = noise(seconds, 500, 3800) * strike(0.05, seconds)
    boom = 1.5 * noise(seconds, 40, 420) + 0.5 * falling(130, 42, 0.12, seconds)
    rattle = noise(seconds, 700, 2600) * np.roll(noise(seconds, 12, 60), 7000).clip(0) ** 2
    return np.asarray(crack + boom * strike(0.42, seconds) + rattle * strike(0.55, seconds))


def _flak(seconds: float) -> Array:
    """A short, hollow bark, and its echo."""
    bark = 1.4 * noise(seconds, 110, 750) + 0.6 * falling(210, 85, 0.03, seconds)
    return np.asarray(bark * (strike(0.07, seconds) + 0.22 * strike(0.12, seconds, at_s=0.19)))


def _struck(seconds: float) -> Array:
    """A shell through one's own plane: a thud, and torn metal ringing."""
    ringing = chord(((410, 0.4), (677, 0.35), (1130, 0.25), (1810, 0.18)), seconds)
    thud = falling(170, 70, 0.03, seconds) + noise(seconds, 300, 4000)
    return np.asarray(thud * strike(0.045, seconds) + 0.7 * ringing * strike(0.09, seconds))


def _hit(seconds: float) -> Array:
    """High and dry, so that it is heard through one's own cannon."""
    tick = chord(((2350, 1), (3520, 0.5)), seconds) + noise(seconds, 2000, 4600)
    return np.asarray(tick * strike(0.022, seconds))


def _foe_cannon(seconds: float) -> Array:
    """Thinner and raspier than one's own."""
    rasp = noise(seconds, 550, 2100) * (1 + 0.8 * tone(95, seconds))
    return np.asarray((rasp + 0.5 * falling(420, 210, 0.02, seconds)) * strike(0.04, seconds))


def _beeps(notes_hz: Sequence[float], each_s: float, harshness: float = 0.1) -> Array:
    gate = contour((0, 1, 1, 0, 0), at=(0, 0.06, 0.72, 0.85, 1), seconds=each_s)
    partials = (((hertz, 1), (3 * hertz, harshness)) for hertz in notes_hz)
    return np.concatenate([chord(each, each_s) * gate for each in partials])

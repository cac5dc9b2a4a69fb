"""Each kind of aircraft's own sound. Whole numbers of cycles fit each loop, so none has a seam."""

from typing import NamedTuple

import numpy as np

from game.audio.waves import chord, clock, contour, noise, stored, tone
from game.geometry.mesh import Array

LOOP_S = 2
FIRINGS_PER_S = 84
# One beep and its silence. Played faster, it is both higher and more frequent.
BEEP_S, BEEP_HZ = 0.5, 560


class EngineVoice(NamedTuple):
    """How an aircraft plays the loops."""

    loop: str | None
    idle_pitch: float = 0.55
    # What full power and full boost each add to the pitch.
    power_pitch: float = 0.75
    boost_pitch: float = 0.15
    # The loudness of the afterburner's rumble.
    rumble: float = 1


VOICES: dict[str, EngineVoice] = {
    "jet": EngineVoice("engine"),
    "light-jet": EngineVoice("whistle", idle_pitch=0.6, power_pitch=0.55, rumble=0.6),
    "delta": EngineVoice("roar", idle_pitch=0.65, power_pitch=0.5, boost_pitch=0.2, rumble=1.15),
    "turbofan": EngineVoice("fan", idle_pitch=0.5, power_pitch=0.55, boost_pitch=0.12, rumble=0.7),
    "piston": EngineVoice("piston", idle_pitch=0.3, power_pitch=0.9, boost_pitch=0.2, rumble=0.15),
    "radial": EngineVoice("radials", idle_pitch=0.4, power_pitch=0.7, boost_pitch=0.1, rumble=0.15),
    "howler": EngineVoice("howl", idle_pitch=0.6, power_pitch=0.55, boost_pitch=0.2),
    "rasp": EngineVoice("rasp", idle_pitch=0.6, power_pitch=0.5),
    "glider": EngineVoice(None),
    "motor": EngineVoice("motor", idle_pitch=1, power_pitch=0),
}


def loops() -> dict[str, Array]:
    return {
        "engine": stored(_jet(), peak=0.3),
        "boost": stored(noise(3, 35, 240) * (1 + 0.25 * tone(23, 3)), peak=0.45),
        "radials": stored(_radials(), peak=0.36),
        "howl": stored(_howl(), peak=0.3),
        "rasp": stored(_rasp(), peak=0.38),
        "motor": stored(noise(1, 700, 3400) + chord(((1150, 0.14), (1163, 0.1)), 1), peak=0.36),
        "whistle": stored(_whistle(), peak=0.31),
        "roar": stored(_roar(), peak=0.38),
        "fan": stored(_fan(), peak=0.33),
        "piston": stored(_piston(), peak=0.36),
        "variometer": stored(_beep(), peak=0.11),
    }


def _jet() -> Array:
    whine = ((62, 0.3), (124, 0.22), (187, 0.12), (930, 0.05), (1395, 0.03))
    return noise(LOOP_S, 70, 620) + chord(whine, LOOP_S)


def _howl() -> Array:
    """An intake that sounds like an organ pipe."""
    pipe = chord(((392, 0.22), (395, 0.14), (786, 0.1), (1178, 0.04)), LOOP_S)
    return np.asarray(noise(LOOP_S, 370, 430) + 0.5 * noise(LOOP_S, 60, 1400) + pipe)


def _rasp() -> Array:
    """A rough-burning jet, whose roar comes in pulses."""
    pulses = (1 + tone(47, LOOP_S)) ** 2 / 2
    return np.asarray(
        noise(LOOP_S, 180, 2400) * (0.4 + pulses) + chord(((94, 0.2), (141, 0.2)), LOOP_S)
    )


def _radials() -> Array:
    """Two big propellers, which throb as they go in and out of step."""
    blades = [(hertz * n, 0.3 / n) for hertz in (68, 69.5) for n in range(1, 9)]
    return np.asarray(chord(blades, LOOP_S) + noise(LOOP_S, 90, 500) * (1 + 0.5 * tone(34, LOOP_S)))


def _whistle() -> Array:
    """Two small turbines, not quite in step."""
    partials = ((140, 0.16), (143, 0.1), (1840, 0.07), (1846, 0.05), (2760, 0.025))
    return noise(LOOP_S, 220, 1150) + chord(partials, LOOP_S)


def _roar() -> Array:
    """One big turbojet, whose exhaust crackles."""
    crackle = noise(LOOP_S, 700, 2600) * np.maximum(np.roll(noise(LOOP_S, 12, 70), 9000), 0) ** 2
    rumble = noise(LOOP_S, 38, 330) + chord(((46, 0.2), (92, 0.1)), LOOP_S)
    return np.asarray(rumble + 1.6 * crackle)


def _fan() -> Array:
    """The whine of two big fans, which beat slowly against each other, over their growl."""
    whine = ((1180, 0.2), (1183, 0.12), (2360, 0.07), (2366, 0.04), (590, 0.06))
    growl = [(59 * harmonic, 0.2 / harmonic) for harmonic in range(1, 9)]
    return np.asarray(0.9 * noise(LOOP_S, 45, 300) + chord([*whine, *growl], LOOP_S))


def _piston() -> Array:
    """Each cylinder barks in turn, and no two alike. The propeller's blades buzz over them."""
    firings = clock(LOOP_S) * FIRINGS_PER_S
    since = firings % 1
    strength = np.array([1, 0.7, 0.9, 0.62, 0.95, 0.75])[firings.astype(int) % 6]
    bark = strength * np.sin(np.pi * np.sqrt(since)) ** 2 * np.exp(-3 * since)
    buzz = chord([(1.5 * FIRINGS_PER_S * n, 0.11 / n**0.8) for n in range(1, 13)], LOOP_S)
    return np.asarray(bark - bark.mean() + 1.1 * bark * noise(LOOP_S, 250, 1800) + buzz)


def _beep() -> Array:
    gate = contour((0, 1, 1, 0, 0), at=(0, 0.03, 0.45, 0.5, 1), seconds=BEEP_S)
    return np.asarray((tone(BEEP_HZ, BEEP_S) + 0.15 * tone(3 * BEEP_HZ, BEEP_S)) * gate)

"""Makes every sound from sines and shaped noise."""

from collections.abc import Sequence

import numpy as np

from game.geometry.mesh import Array

# The highest sound is under 5 kHz.
RATE = 24_000
LOOP_S = 2
BAR_S = 4
# Semitones from the A below middle C: A minor, F, C and G, each with a ninth.
CHORDS = ((0, 7, 14, 15), (-4, 3, 10, 12), (3, 10, 17, 19), (-2, 5, 12, 14))


def _times(seconds: float) -> Array:
    return np.arange(round(seconds * RATE), dtype=np.float32) / RATE


def _sine(hertz: float, times: Array) -> Array:
    return np.asarray(np.sin(np.float32(2 * np.pi * hertz) * times))


def _level(wave: Array, peak: float) -> Array:
    wave *= peak / max(wave.max(), -wave.min())
    return wave.astype(np.float32, copy=False)


def noise(seconds: float, low_hz: float, high_hz: float) -> Array:
    """Made from its spectrum, so that its end runs into its start with no seam."""
    count = round(seconds * RATE)
    hertz = np.fft.rfftfreq(count, 1 / RATE) + 1
    strength = 1 / np.sqrt((1 + (low_hz / hertz) ** 4) * (1 + (hertz / high_hz) ** 4))
    phases = np.random.default_rng(count).uniform(0, 2 * np.pi, len(hertz))
    return _level(np.fft.irfft(strength * np.exp(1j * phases), count), 1)


def _struck(wave: Array, decay_s: float, attack_s: float = 0.004) -> Array:
    """It starts and ends at nothing, or it would click."""
    times = _times(len(wave) / RATE)
    edges = np.minimum(np.minimum(times / attack_s, times[::-1] / 0.03), 1)
    return np.asarray(wave * np.exp(-times / decay_s) * edges)


def _bell(semitones: float, seconds: float, attack_s: float = 0.004) -> Array:
    hertz, times = 220 * 2 ** (semitones / 12), _times(seconds)
    overtone = _sine(hertz * 2, times) * np.exp(-times * 7) * 0.35
    return _struck(_sine(hertz, times) + overtone, seconds / 4, attack_s)


def _tune(notes: Sequence[float], gap_s: float, ring_s: float) -> Array:
    gap = round(gap_s * RATE)
    total = np.zeros(gap * len(notes) + round(ring_s * RATE), np.float32)
    for index, note in enumerate(notes):
        bell = _bell(note, ring_s)
        total[index * gap :][: len(bell)] += bell
    return total


def _thump(hertz: float, seconds: float) -> Array:
    """A tone that falls as it dies."""
    return _struck(_sine(hertz * seconds, 1 - np.exp(-_times(seconds) / seconds)), seconds / 4)


def effects() -> dict[str, Array]:
    sounds = {
        "move": (_bell(19, 0.09), 0.12),
        "accept": (_tune((19, 26), 0.05, 0.25), 0.2),
        "ring": (_tune((24, 31), 0.06, 0.6), 0.35),
        "miss": (_tune((1, -5), 0.11, 0.4), 0.4),
        "finish": (_tune((15, 19, 22, 27, 31), 0.1, 1.4), 0.4),
        "cannon": (_struck(noise(0.14, 200, 2600), 0.03) + _thump(150, 0.14) * 0.7, 0.35),
        "pop": (_struck(noise(0.6, 90, 1300), 0.11) + _thump(120, 0.6) * 0.6, 0.55),
        "crash": (_struck(noise(2.4, 30, 500), 0.55) + _thump(70, 2.4) * 0.6, 0.85),
        "splash": (_struck(noise(1.8, 350, 4500), 0.4, 0.04) + _thump(90, 1.8) * 0.4, 0.6),
        "touchdown": (_struck(noise(0.4, 1500, 2000), 0.1) + _thump(90, 0.4), 0.45),
        "bounce": (_thump(260, 0.22) + _struck(noise(0.22, 600, 3000), 0.012) * 0.5, 0.7),
    }
    return {name: _level(wave, peak) for name, (wave, peak) in sounds.items()}


def loops() -> dict[str, Array]:
    times = _times(LOOP_S)
    # Whole numbers of hertz fit the loop exactly.
    partials = ((62, 0.3), (124, 0.22), (187, 0.12), (930, 0.05), (1395, 0.03))
    whine = sum(_sine(hertz, times) * strength for hertz, strength in partials)
    return {
        "engine": _level(noise(LOOP_S, 70, 620) + whine, 0.3),
        "wind": _level(noise(LOOP_S * 2, 450, 1500), 0.22),
        "boost": _level(
            noise(LOOP_S + 1, 35, 240) * (1 + 0.25 * _sine(23, _times(LOOP_S + 1))), 0.45
        ),
        "music": _level(_music(), 0.2).astype(np.float16),
    }


def _music() -> Array:
    """Slow chords under a broken melody, which differs the second time round."""
    rng, bar = np.random.default_rng(7), BAR_S * RATE
    total = np.zeros(bar * (2 * len(CHORDS) + 2), np.float32)
    for index, chord in enumerate(CHORDS * 2):
        for note in (chord[0] - 12, *chord[1:]):
            total[index * bar :][: 2 * bar] += _bell(note, 2 * BAR_S, 1.4)
        for beat in np.flatnonzero(rng.random(8) < 0.6):
            bell = _bell(chord[rng.integers(len(chord))] + 12, 2) * 0.45
            total[index * bar + beat * bar // 8 :][: len(bell)] += bell
    # What rings on past the end is heard over the start.
    total[: 2 * bar] += total[-2 * bar :]
    return total[: -2 * bar]

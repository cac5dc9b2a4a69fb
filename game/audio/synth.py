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


def _normalised(wave: Array, peak: float) -> Array:
    wave *= peak / max(wave.max(), -wave.min())
    return wave.astype(np.float32, copy=False)


def noise(seconds: float, low_hz: float, high_hz: float) -> Array:
    """Made from its spectrum, so that its end runs into its start with no seam."""
    count = round(seconds * RATE)
    hertz = np.fft.rfftfreq(count, 1 / RATE) + 1
    strength = 1 / np.sqrt((1 + (low_hz / hertz) ** 4) * (1 + (hertz / high_hz) ** 4))
    phases = np.random.default_rng(count).uniform(0, 2 * np.pi, len(hertz))
    return _normalised(np.fft.irfft(strength * np.exp(1j * phases), count), peak=1)


def _enveloped(wave: Array, decay_s: float, attack_s: float = 0.004) -> Array:
    """A quick attack and an exponential decay. It ends at zero, or it would click."""
    times = _times(len(wave) / RATE)
    edges = np.minimum(np.minimum(times / attack_s, times[::-1] / 0.03), 1)
    return np.asarray(wave * np.exp(-times / decay_s) * edges)


def _bell(semitones: float, seconds: float, attack_s: float = 0.004) -> Array:
    hertz, times = 220 * 2 ** (semitones / 12), _times(seconds)
    overtone = _sine(hertz * 2, times) * np.exp(-times * 7) * 0.35
    return _enveloped(_sine(hertz, times) + overtone, decay_s=seconds / 4, attack_s=attack_s)


def _arpeggio(notes: Sequence[float], gap_s: float, ring_s: float) -> Array:
    gap = round(gap_s * RATE)
    total = np.zeros(gap * len(notes) + round(ring_s * RATE), np.float32)
    for index, note in enumerate(notes):
        bell = _bell(note, seconds=ring_s)
        total[index * gap :][: len(bell)] += bell
    return total


def _thump(hertz: float, seconds: float) -> Array:
    """A tone that falls as it dies."""
    return _enveloped(
        _sine(hertz * seconds, 1 - np.exp(-_times(seconds) / seconds)), decay_s=seconds / 4
    )


def effects() -> dict[str, Array]:
    # Each is a wave, and its peak loudness.
    sounds = {
        "move": (_bell(19, seconds=0.09), 0.12),
        "accept": (_arpeggio((19, 26), gap_s=0.05, ring_s=0.25), 0.2),
        "ring": (_arpeggio((24, 31), gap_s=0.06, ring_s=0.6), 0.35),
        "miss": (_arpeggio((1, -5), gap_s=0.11, ring_s=0.4), 0.4),
        "finish": (_arpeggio((15, 19, 22, 27, 31), gap_s=0.1, ring_s=1.4), 0.4),
        "cannon": (
            _enveloped(noise(0.14, low_hz=200, high_hz=2600), decay_s=0.03)
            + _thump(hertz=150, seconds=0.14) * 0.7,
            0.35,
        ),
        "pop": (
            _enveloped(noise(0.6, low_hz=90, high_hz=1300), decay_s=0.11)
            + _thump(hertz=120, seconds=0.6) * 0.6,
            0.55,
        ),
        "crash": (
            _enveloped(noise(2.4, low_hz=30, high_hz=500), decay_s=0.55)
            + _thump(hertz=70, seconds=2.4) * 0.6,
            0.85,
        ),
        "splash": (
            _enveloped(noise(1.8, low_hz=350, high_hz=4500), decay_s=0.4, attack_s=0.04)
            + _thump(hertz=90, seconds=1.8) * 0.4,
            0.6,
        ),
        "touchdown": (
            _enveloped(noise(0.4, low_hz=1500, high_hz=2000), decay_s=0.1)
            + _thump(hertz=90, seconds=0.4),
            0.45,
        ),
        "bounce": (
            _thump(hertz=260, seconds=0.22)
            + _enveloped(noise(0.22, low_hz=600, high_hz=3000), decay_s=0.012) * 0.5,
            0.7,
        ),
    }
    return {name: _normalised(wave, peak=peak) for name, (wave, peak) in sounds.items()}


def loops() -> dict[str, Array]:
    times = _times(LOOP_S)
    # Whole numbers of hertz fit the loop exactly.
    # Each partial is a frequency and a strength.
    partials = ((62, 0.3), (124, 0.22), (187, 0.12), (930, 0.05), (1395, 0.03))
    whine = sum(_sine(hertz, times) * strength for hertz, strength in partials)
    return {
        "engine": _normalised(noise(LOOP_S, low_hz=70, high_hz=620) + whine, peak=0.3),
        "wind": _normalised(noise(LOOP_S * 2, low_hz=450, high_hz=1500), peak=0.22),
        "boost": _normalised(
            noise(LOOP_S + 1, low_hz=35, high_hz=240) * (1 + 0.25 * _sine(23, _times(LOOP_S + 1))),
            peak=0.45,
        ),
        "music": _normalised(_music(), peak=0.2).astype(np.float16),
    }


def _music() -> Array:
    """Slow chords under a broken melody, which differs the second time round."""
    rng, bar = np.random.default_rng(7), BAR_S * RATE
    total = np.zeros(bar * (2 * len(CHORDS) + 2), np.float32)
    for index, chord in enumerate(CHORDS * 2):
        for note in (chord[0] - 12, *chord[1:]):
            total[index * bar :][: 2 * bar] += _bell(note, seconds=2 * BAR_S, attack_s=1.4)
        for beat in np.flatnonzero(rng.random(8) < 0.6):
            bell = _bell(chord[rng.integers(len(chord))] + 12, seconds=2) * 0.45
            total[index * bar + beat * bar // 8 :][: len(bell)] += bell
    # What rings on past the end is heard over the start.
    total[: 2 * bar] += total[-2 * bar :]
    return total[: -2 * bar]

"""The synthesiser: each instrument makes one note at a time, in mono."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.audio import waves
from game.audio.waves import RATE
from game.geometry.mesh import Array

# One cycle of a wave has this many samples. It is a power of two, so that a mask wraps it.
CYCLE = 4096
HIGHEST_HZ = 8000
VIBRATO_HZ, VIBRATO_AFTER_S = 5.2, 0.35
# A note that has died away for this many of its decay times is over.
DECAYS = 5

SAW = tuple(1 / harmonic for harmonic in range(1, 41))
HOLLOW = tuple((1 if harmonic % 2 else 0.12) / harmonic for harmonic in range(1, 31))
# A string that is struck or plucked at a seventh of its length.
STRING = tuple(abs(math.sin(n * math.pi / 7)) / n**1.35 for n in range(1, 25))


class Wave(NamedTuple):
    """A wavetable under a low-pass filter that closes as the note goes on."""

    harmonics: Sequence[float]
    # The filter's cutoff, at the start and later, and the time that it takes to close.
    cutoff_hz: tuple[float, float]
    closes_s: float = 0.3
    attack_s: float = 0.004
    decay_s: float = math.inf
    release_s: float = 0.12
    # Two fainter players are this far sharp and flat.
    detune_cents: float = 0
    vibrato_cents: float = 0

    def play(self, hertz: float, held_s: float) -> Array:
        times, envelope = _envelope(held_s, self.attack_s, self.decay_s, self.release_s)
        cycles = times * np.float32(hertz)
        if self.vibrato_cents:
            depth = hertz * _ratio(self.vibrato_cents) / (2 * math.pi * VIBRATO_HZ)
            cycles += _sine(VIBRATO_HZ, times) * np.minimum(times / VIBRATO_AFTER_S, 1) * depth
        table = _table(self, hertz)
        both = table[(cycles * CYCLE).astype(np.int32) & (CYCLE - 1)]
        if detune := _ratio(self.detune_cents):
            for ratio, phase in ((1 + detune, 0.37), (1 - 0.8 * detune, 0.71)):
                steps = ((cycles * ratio + phase) * CYCLE).astype(np.int32)
                both += 0.55 * table[steps & (CYCLE - 1)]
        return np.asarray((both.real + both.imag * np.exp(times / -self.closes_s)) * envelope)


class Mallet(NamedTuple):
    """A bar or a bell, which rings on however short its note is."""

    # Each is a ratio to the note's frequency, a strength, and a decay time.
    partials: Sequence[tuple[float, float, float]]

    def play(self, hertz: float, held_s: float) -> Array:
        longest_s = DECAYS * self.partials[0][2]
        times, envelope = _envelope(longest_s, attack_s=0.002, decay_s=math.inf, release_s=0.05)
        total = np.zeros_like(times)
        for ratio, strength, decay_s in self.partials:
            if hertz * ratio < HIGHEST_HZ:
                total += _sine(hertz * ratio, times) * np.exp(times / -decay_s) * strength
        return np.asarray(total * envelope)


class Drum(NamedTuple):
    # The skin's note falls to its own from this many times as high.
    skin: float = 0
    bend: float = 2
    skin_decay_s: float = 0.1
    # Snares, a cymbal, or the slap of the stick.
    rattle: float = 1
    rattle_hz: tuple[float, float] = (1000, 5000)
    rattle_decay_s: float = 0.02

    def play(self, hertz: float, held_s: float) -> Array:
        seconds = DECAYS * max(self.skin_decay_s * bool(self.skin), self.rattle_decay_s) + 0.03
        skin = waves.falling(hertz * self.bend, hertz, 0.025, seconds) * self.skin
        rattle = waves.noise(seconds, *self.rattle_hz) * self.rattle
        skin *= waves.strike(self.skin_decay_s, seconds)
        return np.asarray(skin + rattle * waves.strike(self.rattle_decay_s, seconds), np.float32)


INSTRUMENTS: dict[str, Wave | Mallet | Drum] = {
    "piano": Wave(
        STRING, cutoff_hz=(3800, 700), closes_s=0.35, decay_s=1.1, release_s=0.3, detune_cents=1.5
    ),
    "harp": Wave(STRING, cutoff_hz=(2600, 450), closes_s=0.12, decay_s=0.5, release_s=0.7),
    "guitar": Wave(STRING, cutoff_hz=(5500, 900), closes_s=0.16, decay_s=0.55, release_s=0.45),
    "tines": Wave(
        (1, 0.3, 0.1, 0.2, 0, 0, 0.12), cutoff_hz=(5000, 600), closes_s=0.15, decay_s=0.9
    ),
    "clav": Wave(HOLLOW, cutoff_hz=(5000, 700), closes_s=0.06, decay_s=0.25, release_s=0.04),
    "pluck": Wave(
        SAW, cutoff_hz=(4500, 500), closes_s=0.07, decay_s=0.2, release_s=0.1, detune_cents=7
    ),
    "flute": Wave((1, 0.28, 0.12, 0.04), cutoff_hz=(5000, 2500), attack_s=0.05, vibrato_cents=13),
    "clarinet": Wave(HOLLOW, cutoff_hz=(2400, 1700), attack_s=0.035, vibrato_cents=5),
    "oboe": Wave(
        (0.6, 1, 0.8, 0.3, 0.25, 0.1), cutoff_hz=(3200, 2400), attack_s=0.03, vibrato_cents=10
    ),
    "violins": Wave(
        SAW, cutoff_hz=(3000, 2600), attack_s=0.07, release_s=0.25, detune_cents=8, vibrato_cents=12
    ),
    "strings": Wave(SAW, cutoff_hz=(1500, 1700), attack_s=0.3, release_s=0.5, detune_cents=10),
    "spiccato": Wave(
        SAW,
        cutoff_hz=(2800, 900),
        closes_s=0.08,
        attack_s=0.01,
        decay_s=0.14,
        release_s=0.06,
        detune_cents=9,
    ),
    "horn": Wave(SAW, cutoff_hz=(1300, 850), attack_s=0.05, release_s=0.2, detune_cents=4),
    "trumpet": Wave(
        SAW, cutoff_hz=(3800, 2100), closes_s=0.2, attack_s=0.025, detune_cents=4, vibrato_cents=8
    ),
    "choir": Wave(
        (1, 0.7, 0.45, 0.1, 0.04, 0.08, 0.05),
        cutoff_hz=(2500, 2500),
        attack_s=0.35,
        release_s=0.6,
        detune_cents=12,
        vibrato_cents=9,
    ),
    "organ": Wave(
        (1, 0.7, 0.55, 0.3, 0, 0.2, 0, 0.15),
        cutoff_hz=(5000, 3000),
        closes_s=0.05,
        attack_s=0.008,
        release_s=0.05,
        vibrato_cents=7,
    ),
    "glass": Wave(
        (1, 0.15, 0.2, 0, 0.05),
        cutoff_hz=(900, 2500),
        closes_s=2,
        attack_s=0.9,
        release_s=1.1,
        detune_cents=7,
    ),
    "saw lead": Wave(
        SAW, cutoff_hz=(5000, 2600), closes_s=0.2, attack_s=0.008, detune_cents=9, vibrato_cents=12
    ),
    "square lead": Wave(
        HOLLOW, cutoff_hz=(5000, 2800), closes_s=0.15, attack_s=0.006, vibrato_cents=16
    ),
    "bass": Wave(
        STRING, cutoff_hz=(1100, 350), closes_s=0.15, attack_s=0.008, decay_s=1.2, release_s=0.08
    ),
    "synth bass": Wave(SAW, cutoff_hz=(1900, 330), closes_s=0.07, decay_s=0.6, release_s=0.04),
    "bowed bass": Wave(SAW, cutoff_hz=(600, 480), attack_s=0.08, release_s=0.3),
    "marimba": Mallet(((1, 1, 0.22), (4, 0.35, 0.05), (10, 0.1, 0.015))),
    "vibes": Mallet(((1, 1, 0.55), (4, 0.2, 0.16), (10, 0.04, 0.04))),
    "celesta": Mallet(((1, 1, 0.4), (2, 0.3, 0.2), (3, 0.12, 0.1), (5.4, 0.08, 0.03))),
    "timpani": Mallet(((1, 1, 0.35), (1.5, 0.5, 0.25), (2, 0.35, 0.18), (2.45, 0.2, 0.05))),
    "kick": Drum(skin=1, bend=3.2, skin_decay_s=0.08, rattle=0.3, rattle_decay_s=0.008),
    "tom": Drum(
        skin=1, bend=1.6, skin_decay_s=0.16, rattle=0.9, rattle_hz=(150, 1400), rattle_decay_s=0.04
    ),
    "snare": Drum(
        skin=0.4,
        bend=1.4,
        skin_decay_s=0.04,
        rattle=1.6,
        rattle_hz=(900, 6000),
        rattle_decay_s=0.06,
    ),
    "hat": Drum(rattle_hz=(6000, 9500), rattle_decay_s=0.02),
    "shaker": Drum(rattle_hz=(3800, 7500), rattle_decay_s=0.035),
    "cymbal": Drum(rattle_hz=(3000, 9000), rattle_decay_s=0.45),
}
# Short notes come again and again, and are kept. Long ones are few, and would take the memory.
KEPT_NOTES, KEPT_BELOW_S = 48, 0.45


def note(instrument: str, pitch: int, held_s: float) -> Array:
    held_s = round(held_s, 3) if isinstance(INSTRUMENTS[instrument], Wave) else 0
    make: Callable[[str, int, float], Array] = _kept if held_s < KEPT_BELOW_S else _made
    return make(instrument, pitch, held_s)


def _made(instrument: str, pitch: int, held_s: float) -> Array:
    return INSTRUMENTS[instrument].play(440 * 2 ** ((pitch - 69) / 12), held_s)


_kept = lru_cache(KEPT_NOTES)(_made)


def _ratio(cents: float) -> float:
    """The share by which a frequency changes."""
    return float(2 ** (cents / 1200) - 1)


def _sine(hertz: float, times: Array) -> Array:
    return np.asarray(np.sin(times * np.float32(2 * math.pi * hertz)))


def _envelope(
    held_s: float, attack_s: float, decay_s: float, release_s: float
) -> tuple[Array, Array]:
    """With the time of each sample. It starts and ends at zero."""
    seconds = min(held_s, DECAYS * decay_s) + release_s
    times = np.arange(round(seconds * RATE), dtype=np.float32) / RATE
    envelope = np.minimum(times / attack_s, 1) * np.minimum(times[::-1] / release_s, 1) ** 2
    return times, envelope if decay_s == math.inf else envelope * np.exp(times / -decay_s)


def _table(wave: Wave, hertz: float) -> Array:
    """The real part is a cycle with the filter closed, and the imaginary what opening it adds."""
    harmonics = np.array(wave.harmonics[: int(HIGHEST_HZ / hertz)])
    numbers = np.arange(1, len(harmonics) + 1)
    # Phases that differ spread the cycle's energy out, for lower peaks at the same loudness.
    spectrum = harmonics * np.exp(0.9j * numbers**2) * CYCLE / 2 / np.linalg.norm(harmonics)
    opened, closed = (
        np.fft.irfft(np.append(0, spectrum / np.hypot(1, (numbers * hertz / cutoff) ** 2)), CYCLE)
        for cutoff in np.maximum(wave.cutoff_hz, (2 * hertz, 1.5 * hertz))
    )
    return np.asarray(closed + 1j * (opened - closed), np.complex64)

"""Plays one bar of a score into stereo samples, with all that rings on after it."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.audio.acoustics import stereo
from game.audio.music import instruments
from game.audio.music.score import Score
from game.audio.waves import RATE
from game.geometry.mesh import Array

# The hall answers after the first time, and has died away by 60 dB after the second.
PRE_DELAY_S, REVERB_S = 0.02, 1.6
# The hall is convolved in pieces, as one long transform would take megabytes.
FFT_SIZE = 2**16
# Notes off the beat are played this much softer.
OFF_BEAT = 0.8


class Bar(NamedTuple):
    samples: Array
    # The next bar begins after so many of them.
    length: int


def play(
    score: Score, number: int, intensity: float, rest: Callable[[], None] = lambda: None
) -> Bar:
    """The bars are numbered on through every repeat of the piece. It may `rest` between steps."""
    turn, index = divmod(number, len(score.bars))
    placed = []
    for note in score.notes(*score.bars[index], intensity):
        part = score.parts[note.part]
        instrument = part.instruments[turn % len(part.instruments)]
        wave = instruments.note(instrument, note.pitch, note.length * score.bar_s)
        is_on_beat = round(note.start * score.beats_per_bar, 6) % 1 == 0
        gain = part.level * note.strength * (1 if is_on_beat else OFF_BEAT)
        placed.append((round(note.start * score.bar_s * RATE), wave, gain, part))
        rest()
    end = max((start + len(wave) for start, wave, _gain, _part in placed), default=0)
    mix, send = np.zeros(end + round(REVERB_S * RATE), np.complex64), np.zeros(end, np.float32)
    for start, wave, gain, part in placed:
        mix[start : start + len(wave)] += wave * (gain * stereo(part.pan))
        send[start : start + len(wave)] += wave * (gain * part.reverb)
        rest()
    _add_reverb(mix, send, rest)
    return Bar(mix, round(score.bar_s * RATE))


def _add_reverb(mix: Array, send: Array, rest: Callable[[], None]) -> None:
    """Convolution by overlap and add."""
    step = FFT_SIZE - round(REVERB_S * RATE)
    for start in range(0, len(send), step):
        spectrum = np.fft.fft(send[start : start + step].astype(np.complex64), FFT_SIZE)
        rest()
        spectrum *= _hall()
        part = mix[start : start + FFT_SIZE]
        part += np.fft.ifft(spectrum, out=spectrum)[: len(part)]
        rest()


@lru_cache(1)
def _hall() -> Array:
    """The spectrum of its echo: other noise in each ear, whose highs die first."""
    times = np.arange(round(REVERB_S * RATE)) / RATE
    left, right = np.random.default_rng(0).normal(size=(2, len(times)))
    hertz = np.abs(np.fft.fftfreq(len(times), 1 / RATE)) + 1
    white = np.fft.fft(left + 1j * right) / np.hypot(1, (180 / hertz) ** 2)
    echo = sum(
        np.fft.ifft(white / np.hypot(1, (hertz / top_hz) ** 2)) * 1000 ** (-times / lasts_s)
        for top_hz, lasts_s in ((1800, REVERB_S), (6000, REVERB_S / 3))
    )
    spectrum = np.fft.fft(echo * np.clip(times / PRE_DELAY_S - 1, 0, 1), FFT_SIZE)
    # It gives the middle of the range back as loud as it gets it.
    middle = spectrum[FFT_SIZE * 300 // RATE : FFT_SIZE * 1500 // RATE]
    return np.asarray(spectrum * np.sqrt(2 / np.mean(np.abs(middle) ** 2)), np.complex64)

"""The mixer's signal processing, a block at a time.

A stereo sample is a complex number: left is the real part, and right the imaginary. One operation
then serves both channels, and panning is one multiplication.
"""

import math

import numpy as np

from game.audio.acoustics import Heard, stereo
from game.audio.waves import RATE
from game.geometry.mesh import Array

# numpy lets go of the GIL for more than 500 elements, and a busy game is slow to hand it back.
MAX_BLOCK = 476
# Every change of loudness or pitch glides over about this time, so nothing clicks.
GLIDE_S = 0.04
# A difference in gain or pitch that is too small to hear.
INAUDIBLE = 1e-4
DULL_HZ = 400
CEILING, LOOK_AHEAD, RELEASE_S = 0.89, 24, 0.15

_STEPS = np.arange(1.0, MAX_BLOCK + 1)
_GLIDE_CURVE = np.exp(-_STEPS / (GLIDE_S * RATE))
_GLIDE_AREA = _GLIDE_CURVE.cumsum()
_DULL_CURVE = np.exp(-_STEPS * 2 * math.pi * DULL_HZ / RATE)
_DULL_WEIGHTS = (1 - _DULL_CURVE[0]) / _DULL_CURVE
_RELEASE_CURVE = np.exp(-_STEPS / (RELEASE_S * RATE))


class Glide:
    """A value that follows its target through a one-pole low-pass filter."""

    def __init__(self, value: complex = 0) -> None:
        self.value = value

    def towards(self, target: complex, count: int) -> Array | complex:
        """Once it has arrived it is a plain number, which is cheaper to mix with."""
        gap = self._advance(target, count)
        return target + gap * _GLIDE_CURVE[:count] if gap else target

    def summed_towards(self, target: float, count: int) -> Array:
        """The running sum, which turns a pitch into positions."""
        gap, steady = self._advance(target, count), target * _STEPS[:count]
        return steady + gap * _GLIDE_AREA[:count] if gap else steady

    def _advance(self, target: complex, count: int) -> complex:
        gap = self.value - target if abs(self.value - target) > INAUDIBLE else 0
        self.value = target + gap * _GLIDE_CURVE.item(count - 1)
        return gap


class Buses:
    """A block of the mix. All that is dull goes through one filter together."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.clear, self.dull = np.zeros(count, complex), np.zeros(count, complex)


class Sampler:
    """Plays mono or stereo samples at any pitch, by linear interpolation, and from any side."""

    def __init__(self, samples: Array, *, start: float = 0, is_loop: bool = True) -> None:
        self._samples, self._position, self._is_loop = samples, start % len(samples), is_loop
        self._clear, self._dull, self._pitch = Glide(), Glide(), Glide()
        self._is_new = True

    @property
    def is_silent(self) -> bool:
        return not (self._clear.value or self._dull.value)

    @property
    def left_s(self) -> float:
        return (len(self._samples) - 1 - self._position) / RATE

    def add_to(self, buses: Buses, gain: float, pitch: float = 1, heard: Heard = Heard()) -> None:  # noqa: B008
        gain *= heard.gain
        if gain < INAUDIBLE and self.is_silent:
            self._is_new = True
            return
        gains, pitch = stereo(heard.pan) * gain, pitch * heard.doppler
        dull = gains * heard.dullness
        if self._is_new:
            self._is_new, self._pitch.value = False, pitch
            if not self._is_loop:
                # It has an attack of its own, which a glide would blunt.
                self._clear.value, self._dull.value = gains - dull, dull
        wave = self._resampled(pitch, buses.count)
        buses.clear += wave * self._clear.towards(gains - dull, buses.count)
        if dull or self._dull.value:
            buses.dull += wave * self._dull.towards(dull, buses.count)

    def _resampled(self, pitch: float, count: int) -> Array:
        samples, length = self._samples, len(self._samples)
        positions = self._position + self._pitch.summed_towards(pitch, count)
        self._position = end = positions.item(-1)
        whole = positions.astype(np.intp)
        if end < length - 1:
            before, after = samples[whole], samples[1:][whole]
        elif self._is_loop:
            before, after = samples[whole % length], samples[(whole + 1) % length]
            self._position %= length
        else:
            before, after = (samples[np.minimum(whole + n, length - 1)] for n in (0, 1))
        return np.asarray(before + (after - before) * (positions - whole))


class LowPass:
    """One pole. Its recurrence is solved by a running sum, as numpy has no recursive filter."""

    def __init__(self) -> None:
        self._last = 0j

    def __call__(self, block: Array) -> Array:
        count = len(block)
        filtered = ((block * _DULL_WEIGHTS[:count]).cumsum() + self._last) * _DULL_CURVE[:count]
        self._last = filtered.item(-1)
        return np.asarray(filtered)


class Limiter:
    """Turns both channels down just ahead of a peak, and slowly up again."""

    def __init__(self) -> None:
        self._waiting, self._cuts = np.zeros(LOOK_AHEAD, complex), np.zeros(LOOK_AHEAD)

    def __call__(self, block: Array) -> Array:
        count, joined = len(block), np.concatenate((self._waiting, block))
        delayed, self._waiting = joined[:count], joined[count:]
        peaks, last_cut = np.maximum(np.abs(block.real), np.abs(block.imag)), self._cuts.item(-1)
        if last_cut < INAUDIBLE and peaks.max() <= CEILING:
            return delayed
        needed, release = 1 - CEILING / np.maximum(peaks, CEILING), _RELEASE_CURVE[:count]
        held = np.maximum(np.maximum.accumulate(needed / release), last_cut) * release
        cuts = np.concatenate((self._cuts, held))
        self._cuts, sums = cuts[count:], cuts.cumsum()
        # A moving average reaches the full cut just as the peak comes out of the delay.
        return np.asarray(delayed * (1 - (sums[LOOK_AHEAD:] - sums[:count]) / LOOK_AHEAD))

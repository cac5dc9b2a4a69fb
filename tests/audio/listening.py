"""Measures of sound. Stereo is complex here too, with left as the real part."""

from concurrent.futures import Future
from functools import cache

import numpy as np

from game.audio import mixer
from game.audio.loops import Loops
from game.audio.music.conductor import Conductor
from game.audio.voices import Voices
from game.audio.waves import RATE

effects, loops = cache(mixer.effects), cache(mixer.loops)


def at_once(job):
    future = Future()
    future.set_result(job())
    return future


def new_mixer(effects_=None, loop=None):
    """One plain wave in place of every loop leaves a click no noise to hide behind."""
    made = mixer.Mixer(Conductor(at_once))
    waves = loops() if loop is None else dict.fromkeys(loops(), loop)
    made._players = Loops(waves), Voices(effects_ or effects())
    made._volume.value = 1
    return made


def heard(made, seconds, scape, volume=1, music=0):
    made.hear(scape, volume, music)
    return made.render(round(seconds * RATE)) @ (1, 1j) / mixer.FULL_SCALE


def settled(scape, seconds=1, **waves):
    return heard(new_mixer(**waves), seconds + 0.5, scape)[RATE // 2 :]


def sine(hertz, seconds=1):
    return 0.2 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * RATE)) / RATE)


def spectrum(sound):
    """The power of both channels, and its frequencies."""
    power = np.abs(np.fft.fft(sound) / len(sound)) ** 2
    return power, np.abs(np.fft.fftfreq(len(sound), 1 / RATE))


def strongest_hz(sound):
    power, hertz = spectrum(sound * np.hanning(len(sound)))
    return hertz[power.argmax()]


def loudness_db(sound):
    """Weighted much as LUFS are: without the lowest notes, and with 4 dB more of the highs."""
    power, hertz = spectrum(sound)
    weight = (hertz**2 / (hertz**2 + 38**2)) ** 2 * (1 + 1.5 * hertz**2 / (hertz**2 + 1600**2))
    return 10 * np.log10((power * weight).sum() + 1e-15)


def bands_db(sound, per_octave=1):
    power, hertz = spectrum(sound)
    edges = 45 * 2 ** (np.arange(7 * per_octave + 1) / per_octave)
    return 10 * np.log10(np.histogram(hertz, edges, weights=power)[0] + 1e-15)


def right_over_left_db(sound):
    return 20 * np.log10(sound.imag.std() / sound.real.std())


def peak(sound):
    return max(np.abs(sound.real).max(), np.abs(sound.imag).max())

"""Mixes the loops and the effects into one endless stream. It knows no sound device."""

from collections import deque

import numpy as np

from game.audio import synth
from game.geometry.mesh import Array
from game.scenes.readouts import Hum

# Every change of loudness or pitch glides over about this time, so nothing clicks.
GLIDE_S = 0.04
MOST_VOICES = 12
BRIEF_S = 0.36


def _cut_short(voice: Array, count: int) -> Array:
    """Faded out within this many samples, unless it is as brief as a menu's sounds."""
    if len(voice) <= max(count, BRIEF_S * synth.RATE):
        return voice
    return np.asarray(voice[:count] * np.linspace(1, 0, count))


class Mixer:
    def __init__(self) -> None:
        self._effects: dict[str, Array] = {}
        self._loops: dict[str, Array] = {}
        self._wanted: tuple[Hum | None, float, float] = (None, 0, 0)
        self._values: dict[str, float] = {}
        self._voices: list[Array] = []
        # The game's thread adds to this, and the sound thread takes from it.
        self._asked: deque[tuple[str, float]] = deque(maxlen=MOST_VOICES)

    def prepare(self) -> None:
        self._effects, self._loops = synth.effects(), synth.loops()

    def hear(self, hum: Hum | None, volume: float, music: float) -> None:
        """With no hum all falls silent, but for the sounds of a menu."""
        self._wanted = (hum, volume, music)

    def play(self, name: str, strength: float = 1) -> None:
        self._asked.append((name, strength))

    def render(self, count: int) -> Array:
        hum, volume, music = self._wanted
        engine, wind, boost = hum or Hum()
        self._glide = np.exp(-np.arange(1, count + 1) / (GLIDE_S * synth.RATE))
        mix = np.zeros(count)
        for name, gain, pitch in (
            (
                "engine",
                min(1, engine * 5) * (0.45 + 0.55 * engine),
                0.55 + 0.75 * engine + 0.15 * boost,
            ),
            ("wind", min(wind, 1.2) ** 2, 0.6 + 0.7 * min(wind, 1.5)),
            ("boost", boost, 1),
            ("music", music * (hum is not None), 1),
        ):
            if name in self._loops and max(gain, self._values.get(name, 0)) > 1e-5:
                mix += self._looped(name, self._glided(f"{name} pitch", pitch)) * self._glided(
                    name, gain
                )
        if hum is None:
            self._voices = [_cut_short(voice, count) for voice in self._voices]
        while self._asked:
            name, strength = self._asked.popleft()
            if name in self._effects and len(self._voices) < MOST_VOICES:
                self._voices.append(self._effects[name] * strength)
        for voice in self._voices:
            mix[: len(voice)] += voice[:count]
        self._voices = [voice[count:] for voice in self._voices if len(voice) > count]
        return np.asarray(np.tanh(mix * self._glided("volume", volume)) * 32767, np.int16)

    def _glided(self, name: str, wanted: float) -> Array:
        values = wanted + (self._values.get(name, 0) - wanted) * self._glide
        self._values[name] = values[-1]
        return np.asarray(values)

    def _looped(self, name: str, pitch: Array) -> Array:
        loop = self._loops[name]
        places = self._values.get(f"{name} place", 0) + pitch.cumsum()
        self._values[f"{name} place"] = places[-1] % len(loop)
        whole = places.astype(np.intp)
        before, after = loop[whole % len(loop)], loop[(whole + 1) % len(loop)]
        return np.asarray(before + (after - before) * (places - whole))

"""Mixes the loops, the effects and the music into one endless stream. It knows no sound device."""

from collections import deque

import numpy as np

from game.audio import battle_effects, engines, flight_effects, signals, weather_effects
from game.audio.dsp import MAX_BLOCK, Buses, Glide, Limiter, LowPass
from game.audio.loops import Loops
from game.audio.music.conductor import Conductor
from game.audio.voices import MAX_WAITING, Voices
from game.geometry.mesh import Array
from game.scenes.scene import Cue
from game.scenes.soundscape import Soundscape

FULL_SCALE = 32767


def effects() -> dict[str, Array]:
    made = signals.effects() | flight_effects.effects()
    return made | battle_effects.effects() | weather_effects.effects()


def loops() -> dict[str, Array]:
    return engines.loops() | weather_effects.loops() | signals.loops()


class Mixer:
    """The game's thread calls `hear` and `play`, and the sound thread `render`."""

    def __init__(self, conductor: Conductor | None = None) -> None:
        self._conductor = conductor or Conductor()
        self._players: tuple[Loops, Voices] | None = None
        self._targets: tuple[Soundscape | None, float, float] = (None, 0, 0)
        self._volume, self._low_pass, self._limiter = Glide(), LowPass(), Limiter()
        # A cue is sent before the soundscape that it belongs to, and waits for it.
        self._sent: list[Cue] = []
        self._due: deque[Cue] = deque(maxlen=MAX_WAITING)

    def prepare(self) -> None:
        self._players = Loops(loops()), Voices(effects())

    def hear(self, scape: Soundscape | None, volume: float, music: float) -> None:
        """With no soundscape all falls silent, but for the sounds of a menu."""
        self._targets = (scape, volume, music)
        if self._sent:
            self._due.extend(self._sent)
            self._sent.clear()

    def play(self, cue: Cue) -> None:
        if self._players:
            (self._sent if cue.origin else self._due).append(cue)

    def render(self, count: int) -> Array:
        """Rows of left and right, in 16 bits."""
        frames = np.empty((count, 2), np.int16)
        for start in range(0, count, MAX_BLOCK):
            block = self._render_block(min(MAX_BLOCK, count - start)) * FULL_SCALE
            frames[start : start + MAX_BLOCK, 0] = block.real
            frames[start : start + MAX_BLOCK, 1] = block.imag
        return frames

    def _render_block(self, count: int) -> Array:
        cues = [self._due.popleft() for _ in range(len(self._due))]
        (scape, volume, music), buses = self._targets, Buses(count)
        if self._players:
            loops, voices = self._players
            for cue in cues:
                voices.add(cue, scape, self._conductor.tonic)
            loops.add_to(buses, scape)
            voices.add_to(buses, scape)
            self._conductor.add_to(buses.clear, scape and scape.music, music if scape else 0)
        mix = buses.clear + self._low_pass(buses.dull)
        return self._limiter(mix * self._volume.towards(volume, count))

"""Mixes the loops and the effects into one endless stream. It knows no sound device."""

from collections import deque

import numpy as np

from game.audio import battle_effects, engines, flight_effects, signals, synth, weather_effects
from game.geometry.mesh import Array
from game.geometry.transforms import clamp
from game.scenes.readouts import EngineSound

# Every change of loudness or pitch glides over about this time, so nothing clicks.
GLIDE_S = 0.04
# A difference in gain or pitch that is too small to hear.
INAUDIBLE = 1e-5
MAX_VOICES = 12
# On a pause, effects with more than this left to play fade out. A menu's sounds are shorter.
MENU_SOUND_S = 0.36
FADE_OUT_S = 0.04
# numpy lets go of the GIL for more than 500 elements, and a busy game is slow to hand it back.
MAX_BLOCK = 480
# The variometer is silent below the first climb, and beeps no faster above the second.
BEEPS_FROM_MPS, BEEPS_TO_MPS = 0.2, 8
BEEP_PITCH_PER_MPS = 0.22

_GLIDE_CURVE = np.exp(-np.arange(1, MAX_BLOCK + 1) / (GLIDE_S * synth.RATE))
_FADE_OUT_CURVE = np.linspace(1, 0, round(FADE_OUT_S * synth.RATE))


def _faded_out(voice: Array) -> Array:
    if len(voice) <= MENU_SOUND_S * synth.RATE:
        return voice
    return np.asarray(voice[: len(_FADE_OUT_CURVE)] * _FADE_OUT_CURVE)


class Glide:
    """A value that follows its target through a one-pole low-pass filter."""

    def __init__(self) -> None:
        self.value = 0.0

    def towards(self, target: float, count: int) -> Array:
        values = target + (self.value - target) * _GLIDE_CURVE[:count]
        self.value = float(values[-1])
        return np.asarray(values)


class Loop:
    """A sound that repeats, resampled to any pitch by linear interpolation."""

    def __init__(self, samples: Array) -> None:
        self._samples = samples
        self._position = 0.0
        self._gain, self._pitch = Glide(), Glide()

    def add_to(self, mix: Array, *, gain: float, pitch: float = 1) -> None:
        if max(gain, self._gain.value) < INAUDIBLE:
            return
        samples, count = self._samples, len(mix)
        positions = self._position + self._pitch.towards(pitch, count).cumsum()
        self._position = float(positions[-1]) % len(samples)
        whole = positions.astype(np.intp)
        before, after = samples[whole % len(samples)], samples[(whole + 1) % len(samples)]
        mix += (before + (after - before) * (positions - whole)) * self._gain.towards(gain, count)


class Mixer:
    def __init__(self) -> None:
        self._effects: dict[str, Array] = {}
        self._loops: dict[str, Loop] = {}
        self._targets: tuple[EngineSound | None, float, float] = (None, 0, 0)
        self._volume = Glide()
        self._voices: list[Array] = []
        # The game's thread adds to this, and the sound thread takes from it.
        self._new_voices: deque[Array] = deque(maxlen=MAX_VOICES)

    def prepare(self) -> None:
        self._effects = synth.effects() | flight_effects.effects() | battle_effects.effects()
        self._effects |= weather_effects.effects() | signals.effects()
        loops = synth.loops() | engines.loops() | weather_effects.loops()
        self._loops = {name: Loop(samples) for name, samples in loops.items()}

    def hear(self, engine_sound: EngineSound | None, volume: float, music: float) -> None:
        """With no engine sound all falls silent, but for the sounds of a menu."""
        self._targets = (engine_sound, volume, music)

    def play(self, name: str, strength: float = 1) -> None:
        if name in self._effects:
            self._new_voices.append(self._effects[name] * strength)

    def render(self, count: int) -> Array:
        sizes = (min(MAX_BLOCK, count - start) for start in range(0, count, MAX_BLOCK))
        return np.concatenate([self._render_block(size) for size in sizes])

    def _render_block(self, count: int) -> Array:
        engine_sound, volume, music = self._targets
        mix = np.zeros(count)
        if self._loops:
            self._add_loops(
                mix, engine_sound or EngineSound(), music=0 if engine_sound is None else music
            )
        if engine_sound is None:
            self._voices = [_faded_out(voice) for voice in self._voices]
        self._add_voices(mix)
        # tanh is a soft clipper: many sounds at once are squeezed, and never overflow.
        return np.asarray(np.tanh(mix * self._volume.towards(volume, count)) * 32767, np.int16)

    def _add_loops(self, mix: Array, engine_sound: EngineSound, *, music: float) -> None:
        self._add_engine(mix, engine_sound)
        voice = engines.VOICES[engine_sound.voice]
        wind = engine_sound.wind * voice.wind
        self._loops["wind"].add_to(mix, gain=min(wind, 1.2) ** 2, pitch=0.6 + 0.7 * min(wind, 1.5))
        self._loops["boost"].add_to(mix, gain=engine_sound.boost * voice.rumble)
        self._loops["rain"].add_to(mix, gain=engine_sound.rain)
        climb_mps = clamp(engine_sound.climb_mps, 0, BEEPS_TO_MPS)
        self._loops["variometer"].add_to(
            mix,
            gain=voice.has_variometer and climb_mps > BEEPS_FROM_MPS,
            pitch=1 + BEEP_PITCH_PER_MPS * climb_mps,
        )
        self._loops["music"].add_to(mix, gain=music)

    def _add_engine(self, mix: Array, sound: EngineSound) -> None:
        power = sound.engine
        gain = min(1, power * 5) * (0.45 + 0.55 * power)
        # Every engine is played, so that the last aircraft's fades out.
        for name, voice in engines.VOICES.items():
            if voice.loop:
                pitch = (
                    voice.idle_pitch + voice.power_pitch * power + voice.boost_pitch * sound.boost
                )
                self._loops[voice.loop].add_to(mix, gain=gain * (name == sound.voice), pitch=pitch)

    def _add_voices(self, mix: Array) -> None:
        while self._new_voices:
            voice = self._new_voices.popleft()
            if len(self._voices) == MAX_VOICES:
                # A warning must not be lost among blasts, so the faintest gives way.
                self._voices.sort(key=lambda each: np.abs(each[:MAX_BLOCK]).max())
                del self._voices[0]
            self._voices.append(voice)
        count = len(mix)
        for voice in self._voices:
            mix[: len(voice)] += voice[:count]
        self._voices = [voice[count:] for voice in self._voices if len(voice) > count]

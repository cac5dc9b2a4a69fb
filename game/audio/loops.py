"""Plays what goes on all the time: the engines, the air and the cockpit's tones."""

from collections.abc import Mapping
from typing import get_args

from game.audio import acoustics
from game.audio.acoustics import Heard
from game.audio.dsp import Buses, Sampler
from game.audio.engines import VOICES
from game.geometry.mesh import Array
from game.geometry.transforms import clamp
from game.scenes.soundscape import EngineSound, Soundscape, Tone

# The variometer is silent below the first climb, and beeps no faster above the second.
BEEPS_FROM_MPS, BEEPS_TO_MPS = 0.2, 8
BEEP_PITCH_PER_MPS = 0.22
# Two engines of a kind start this many samples apart, or they would sound as one.
STAGGER = 7919
TONES: tuple[Tone, ...] = get_args(Tone)

# A loop's name, and whose it is.
Key = tuple[str, object]
# A gain, a pitch, and how it is heard.
Setting = tuple[float, float, Heard]


class Loops:
    def __init__(self, samples: Mapping[str, Array]) -> None:
        self._samples = samples
        self._playing: dict[Key, tuple[Sampler, Setting]] = {}
        self._scape: Soundscape | None = None
        self._started = 0

    def add_to(self, buses: Buses, scape: Soundscape | None) -> None:
        if scape is not self._scape:
            self._scape = scape
            self._set(_settings(scape) if scape else {})
        for sampler, setting in self._playing.values():
            sampler.add_to(buses, *setting)

    def _set(self, settings: Mapping[Key, Setting]) -> None:
        before = self._playing
        # What is no longer wanted fades out where it was.
        self._playing = {
            key: (sampler, (0, pitch, heard))
            for key, (sampler, (_gain, pitch, heard)) in before.items()
            if not sampler.is_silent
        }
        for key, setting in settings.items():
            if setting[0]:
                self._playing[key] = before[key][0] if key in before else self._new(key), setting

    def _new(self, key: Key) -> Sampler:
        name = key[0]
        self._started += 1
        return Sampler(self._samples[name], start=0 if name in TONES else self._started * STAGGER)


def _settings(scape: Soundscape) -> dict[Key, Setting]:
    air, centre, climb_mps = scape.air, Heard(), clamp(scape.climb_mps, 0, BEEPS_TO_MPS)
    gain, pitch = min(air.wind, 1.2) ** 2, 0.6 + 0.7 * min(air.wind, 1.5)
    settings: dict[Key, Setting] = {
        # Other noise in each ear makes the wind wide, where the same noise would be a point.
        ("wind", "left"): (gain * 0.7, pitch, Heard(pan=-1)),
        ("wind", "right"): (gain * 0.7, pitch * 1.03, Heard(pan=1)),
        ("ground", None): (air.ground, 0.6 + 0.6 * air.ground, Heard(pan=air.ground_pan)),
        ("rain", None): (air.rain, 1, centre),
        ("variometer", None): (
            climb_mps > BEEPS_FROM_MPS,
            1 + BEEP_PITCH_PER_MPS * climb_mps,
            centre,
        ),
    }
    for tone, pan in scape.tones:
        settings[tone, pan] = 1, 1, Heard(pan=pan)
    for engine in scape.engines:
        origin = engine.origin
        heard = acoustics.heard(origin, scape.ears) if origin and scape.ears else centre
        settings |= _engine_settings(engine, heard)
    return settings


def _engine_settings(engine: EngineSound, heard: Heard) -> dict[Key, Setting]:
    voice, power = VOICES[engine.voice], engine.power
    if not voice.loop:
        return {}
    gain = min(1, power * 5) * (0.45 + 0.55 * power)
    pitch = voice.idle_pitch + voice.power_pitch * power + voice.boost_pitch * engine.boost
    return {
        (voice.loop, engine.number): (gain, pitch * engine.pitch, heard),
        ("boost", (engine.voice, engine.number)): (round(engine.boost * voice.rumble, 2), 1, heard),
    }

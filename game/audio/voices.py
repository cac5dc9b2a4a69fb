"""The one-off sounds that are playing, or are still on their way to the ear."""

import math
from collections import deque
from collections.abc import Mapping

from game.audio import acoustics
from game.audio.acoustics import Heard
from game.audio.dsp import Buses, Sampler
from game.geometry.mesh import Array
from game.scenes.scene import Cue
from game.scenes.soundscape import Soundscape

MAX_VOICES, MAX_WAITING = 12, 64
# On a pause, effects with more than this left to play fade out. A menu's sounds are shorter.
MENU_SOUND_S = 0.36
FAINTEST, LONGEST_DELAY_S = 0.1, 12
# A sound is dropped if it comes this soon after its like, unless it is this many times as loud.
APART_S = {
    "foe cannon": 0.07, "struck": 0.06, "hit": 0.06, "pop": 0.1, "flak": 0.2, "rocket": 0.2,
    "explosion": 0.35, "flare": 0.4, "missile": 0.5, "bomb": 0.8,
}  # fmt: skip
AS_LOUD = 1.5
# A streak climbs the pentatonic scale, and from its top goes round the upper octave again.
STREAK_SEMITONES, REPEATED_STEPS = (0, 2, 4, 7, 9, 12, 14, 16, 19), 5
# The chimes are made on A, which is this many semitones above C.
CHIME_NOTE = 9


def streak_pitch(streak: int, tonic: int) -> float:
    """`tonic` is that of the major key which has the music's notes, in semitones above C."""
    step, top = streak - 1, len(STREAK_SEMITONES)
    if step >= top:
        step = top - REPEATED_STEPS + (step - top) % REPEATED_STEPS
    return float(2 ** ((STREAK_SEMITONES[step] - (CHIME_NOTE - tonic) % 12) / 12))


class Voice:
    def __init__(self, cue: Cue, samples: Array, pitch: float, time_s: float) -> None:
        self.cue, self._pitch, self._made_at_s = cue, pitch, time_s
        self.sampler = Sampler(samples, is_loop=False)
        self.heard, self.strength = Heard(pan=cue.pan), cue.strength

    @property
    def loudness(self) -> float:
        return self.strength * self.heard.gain

    def age_s(self, scape: Soundscape) -> float:
        return scape.time_s - self._made_at_s

    def locate(self, scape: Soundscape) -> None:
        if (origin := self.cue.origin) and scape.ears:
            place = origin.place + origin.velocity * self.age_s(scape)
            self.heard = acoustics.heard(origin._replace(place=place), scape.ears)

    def add_to(self, buses: Buses) -> bool:
        """Gives whether there is more to come."""
        self.sampler.add_to(buses, self.strength, self._pitch, self.heard)
        return self.sampler.left_s > 0 and not self.sampler.is_silent


class Voices:
    def __init__(self, effects: Mapping[str, Array]) -> None:
        self._effects = effects
        self.playing: list[Voice] = []
        self._waiting: deque[Voice] = deque(maxlen=MAX_WAITING)
        self._located_in: Soundscape | None = None
        # Of each sound, the time and the loudness at which it last began.
        self._began: dict[str, tuple[float, float]] = {}

    def add(self, cue: Cue, scape: Soundscape | None, tonic: int) -> None:
        if cue.sound not in self._effects:
            return
        scape, pitch = scape or Soundscape(), streak_pitch(cue.streak, tonic) if cue.streak else 1
        voice = Voice(cue, self._effects[cue.sound], pitch, scape.time_s)
        voice.locate(scape)
        if not voice.heard.delay_s:
            self._begin(voice, scape.time_s)
        elif voice.loudness >= FAINTEST:
            self._waiting.append(voice)

    def add_to(self, buses: Buses, scape: Soundscape | None) -> None:
        if scape is None:
            for voice in self.playing:
                voice.strength *= voice.sampler.left_s <= MENU_SOUND_S
        elif scape is not self._located_in:
            self._located_in = scape
            for voice in self.playing:
                voice.locate(scape)
            self._begin_those_that_arrive(scape)
        self.playing = [voice for voice in self.playing if voice.add_to(buses)]

    def _begin_those_that_arrive(self, scape: Soundscape) -> None:
        for _ in range(len(self._waiting)):
            voice = self._waiting.popleft()
            voice.locate(scape)
            if not (scape.ears and 0 <= voice.age_s(scape) < LONGEST_DELAY_S):
                continue
            if voice.age_s(scape) < voice.heard.delay_s:
                self._waiting.append(voice)
            else:
                self._begin(voice, scape.time_s)

    def _begin(self, voice: Voice, time_s: float) -> None:
        cue = voice.cue
        last_s, last_loudness = self._began.get(cue.sound, (-math.inf, 0))
        is_soon = 0 <= time_s - last_s < APART_S.get(cue.sound, 0)
        is_close = cue.origin and not voice.heard.delay_s
        if is_soon and not is_close and voice.loudness < last_loudness * AS_LOUD:
            return
        self._began[cue.sound] = time_s, voice.loudness
        sounding = [each for each in self.playing if each.strength]
        if len(sounding) >= MAX_VOICES:
            # A warning must not be lost among blasts, so the one with least left to give fades out.
            min(sounding, key=lambda each: each.loudness * each.sampler.left_s).strength = 0
        if len(self.playing) < 2 * MAX_VOICES or not cue.origin:
            self.playing.append(voice)

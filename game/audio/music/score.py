"""Reads a piece from resources/music, and says which notes each of its bars holds.

A section gives its `chords`, and a line for each part that plays in it. `|` ends a bar, and the
words of a bar share its time equally. A line that is shorter than its section repeats.

    F#5         a note. Middle C is C4
    1 3 5 7 8   the root, third, fifth, seventh and octave of the chord; 9, 10 and 12 lie above
    *           the whole chord
    x o         a drum, struck hard or softly
    - .         the last note goes on; a rest
"""

import tomllib
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import msgspec

from game import paths
from game.world.recipes import Table

LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
ACCIDENTALS = {"#": 1, "b": -1}
# The step of a major scale on which each mode begins, in semitones.
MODES = {"major": 0, "dorian": 2, "lydian": 5, "mixolydian": 7, "minor": 9}
# The semitones above the root.
CHORDS = {
    "": (0, 4, 7), "m": (0, 3, 7), "sus2": (0, 2, 7), "sus4": (0, 5, 7),
    "7": (0, 4, 7, 10), "m7": (0, 3, 7, 10), "maj7": (0, 4, 7, 11),
}  # fmt: skip
SOFT_STROKE = 0.5


class Part(Table, frozen=True):
    # They take turns, each for one time through the piece.
    instruments: tuple[str, ...]
    level: float
    pan: float = 0
    reverb: float = 0.3
    # Chords are played from this note upwards. A drum is tuned to it.
    lowest: str = "C3"
    # The part plays from the first intensity, and below the second.
    enters: float = 0
    leaves: float = 2
    # It plays that part's line, so many octaves higher, where it has none of its own.
    doubles: str = ""
    octaves: int = 0


class Note(NamedTuple):
    part: str
    # As in MIDI: middle C is 60.
    pitch: int
    # In bars, from the start of its own.
    start: float
    length: float
    strength: float = 1


class Score(Table, frozen=True, kw_only=True):
    title: str
    # A tonic and one of the MODES, and the notes from outside it that the piece uses.
    key: str
    borrowed: tuple[str, ...] = ()
    beats_per_minute: float
    beats_per_bar: int
    # The order of the sections. After the last it begins again, unless it is a sting.
    form: tuple[str, ...]
    parts: dict[str, Part]
    # Lines that several sections use, by the names that those give in their place.
    figures: dict[str, str] = {}
    sections: dict[str, dict[str, str]]

    @property
    def bar_s(self) -> float:
        return 60 * self.beats_per_bar / self.beats_per_minute

    @property
    def major_tonic(self) -> int:
        """Of the major key that has the same notes, in semitones above C."""
        tonic, mode = self.key.split()
        return (split_note(tonic)[0] - MODES[mode]) % 12

    @property
    def bars(self) -> list[tuple[str, int]]:
        """Each as its section, and its number there."""
        lengths = {name: len(_bars(lines["chords"])) for name, lines in self.sections.items()}
        return [(name, bar) for name in self.form for bar in range(lengths[name])]

    def chord_at(self, section: str, bar: int, start: float) -> list[int]:
        """Its notes in semitones above C, from the root up."""
        names = _bars(self.sections[section]["chords"])[bar]
        root, kind = split_note(names[int(start * len(names) + 1e-9)])
        return [root + interval for interval in CHORDS[kind]]

    def notes(self, section: str, bar: int, intensity: float) -> Iterator[Note]:
        """Those that begin in this bar."""
        lines = self.sections[section]
        for name, part in self.parts.items():
            line = lines.get(name) or lines.get(part.doubles)
            if not line or not part.enters <= intensity < part.leaves:
                continue
            bars = _bars(self.figures.get(line, line))
            for word, start, length in _timed(bars, bar % len(bars)):
                strength = SOFT_STROKE if word == "o" else 1
                for pitch in _pitches(word, self.chord_at(section, bar, start), part):
                    yield Note(name, pitch + 12 * part.octaves, start, length, strength)


@cache
def read(piece: str) -> Score:
    text = (paths.RESOURCES / "music" / f"{piece}.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), Score)


def split_note(word: str) -> tuple[int, str]:
    """The semitones above C that its start names, and the rest of it."""
    shift = ACCIDENTALS.get(word[1:2], 0)
    return LETTERS[word[0]] + shift, word[1 + abs(shift) :]


def _pitch(word: str) -> int:
    semitones, octave = split_note(word)
    return semitones + 12 * (int(octave) + 1)


def _pitches(word: str, chord: list[int], part: Part) -> list[int]:
    lowest = _pitch(part.lowest)
    if word in ("x", "o"):
        return [lowest]
    if word == "*":
        # Kept within one octave, each voice moves to a near note of the next chord. A seventh
        # chord leaves its root to the bass, as the two would grate side by side.
        return [lowest + (note - lowest) % 12 for note in chord[-3:]]
    if not word.isdigit():
        return [_pitch(word)]
    root, third, fifth, seventh, *_rest = (*chord, chord[0] + 12)
    steps = {"1": root, "3": third, "5": fifth, "7": seventh}
    steps |= {"8": root + 12, "9": root + 14, "10": third + 12, "12": fifth + 12}
    return [lowest + (root - lowest) % 12 + steps[word] - root]


def _bars(line: str) -> list[list[str]]:
    return [bar.split() for bar in line.split("|") if bar.strip()]


def _timed(bars: list[list[str]], bar: int) -> Iterator[tuple[str, float, float]]:
    """Each word that sounds, with its start and its length. It may be tied over one bar line."""
    words = [(word, 1 / len(each)) for each in bars[bar : bar + 2] for word in each]
    for index, word in enumerate(bars[bar]):
        if word not in ("-", "."):
            end = next((n for n in range(index + 1, len(words)) if words[n][0] != "-"), None)
            yield word, index / len(bars[bar]), sum(share for _word, share in words[index:end])

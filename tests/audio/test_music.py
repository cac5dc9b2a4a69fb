from concurrent.futures import Future
from functools import cache
from itertools import groupby, pairwise
from typing import get_args

import numpy as np
import pytest

from game.audio.music import band, conductor, instruments, score
from game.audio.music.conductor import Conductor
from game.audio.music.score import Note, Part, Score
from game.audio.waves import RATE
from game.scenes.scene import Cue
from game.scenes.soundscape import STINGS, EngineSound, Music, Piece, Soundscape
from tests.audio.listening import (
    at_once,
    heard,
    loudness_db,
    new_mixer,
    peak,
    right_over_left_db,
    settled,
    strongest_hz,
)

PIECES = [piece for piece in get_args(Piece) if piece not in STINGS]
BLOCK = RATE // 100


@cache
def notes_of(piece, intensity=1):
    """Each with its chord."""
    written = score.read(piece)
    return [
        (note, written.chord_at(*bar, note.start))
        for bar in dict.fromkeys(written.bars)
        for note in written.notes(*bar, intensity)
    ]


def in_key(written):
    return {(written.major_tonic + step) % 12 for step in (0, 2, 4, 5, 7, 9, 11)}


def test_the_notation():
    written = Score(
        title="Test",
        key="A minor",
        beats_per_minute=120,
        beats_per_bar=4,
        form=("only",),
        parts={"tune": Part(("flute",), 1), "bass": Part(("bass",), 1, lowest="E2", enters=0.5)},
        figures={"walk": "1 3 * ."},
        sections={"only": {"chords": "Am Dm | E", "tune": "C4 - . Bb4 | - F#5", "bass": "walk"}},
    )
    assert list(written.notes("only", 0, 0)) == [
        Note("tune", 60, 0, 0.5),
        Note("tune", 70, 0.75, 0.75),
    ]
    pitches = [[note.pitch for note in written.notes("only", bar, 1)] for bar in (0, 1)]
    assert pitches == [[60, 70, 45, 48, 50, 41, 45], [78, 40, 44, 40, 44, 47]]


def test_each_piece_has_its_own_key_tempo_and_band_and_lasts_two_minutes_in_many_sections():
    scores = [score.read(piece) for piece in PIECES]
    for trait in ("key", "beats_per_minute"):
        assert len({getattr(each, trait) for each in scores}) == len(scores) >= 5
    assert len({each.parts["tune"].instruments[0] for each in scores}) == len(scores)
    for each in scores:
        assert len(each.bars) * each.bar_s >= 120 and len(set(each.form)) >= 5
    used = {name for each in scores for part in each.parts.values() for name in part.instruments}
    assert used == set(instruments.INSTRUMENTS)


@pytest.mark.parametrize("piece", get_args(Piece))
def test_the_notes_are_in_the_key_and_the_tune_leans_on_its_chords(piece):
    written = score.read(piece)
    allowed = in_key(written) | {score.split_note(name)[0] % 12 for name in written.borrowed}
    strong = []
    for note, chord in notes_of(piece):
        instrument = instruments.INSTRUMENTS[written.parts[note.part].instruments[0]]
        assert isinstance(instrument, instruments.Drum) or note.pitch % 12 in allowed, note
        is_in_chord = note.pitch % 12 in [each % 12 for each in chord]
        if note.part == "tune" and (note.start == 0 or note.length >= 0.5):
            strong.append(is_in_chord)
    assert np.mean(strong) > 0.93
    for lines in written.sections.values():
        assert set(lines) <= {"chords", *written.parts}
        length = lines["chords"].count("|") + 1
        for line in lines.values():
            bars = [bar.split() for bar in written.figures.get(line, line).split("|")]
            assert length % len(bars) == 0, line
            # A word too many or too few would put a whole bar out of time.
            assert {len(bar) for bar in bars} <= {1, 2, 3, 4, 6, 8, 12, 16}, line


@pytest.mark.parametrize("piece", [piece for piece in PIECES if piece != "menu"])
def test_parts_come_in_as_the_intensity_rises(piece):
    few, more, most = ({note.part for note, _ in notes_of(piece, each)} for each in (0, 0.5, 1))
    assert 0 < len(few) < len(more) < len(most)


def test_each_instrument_is_in_tune_and_starts_and_ends_at_nothing():
    for name, instrument in instruments.INSTRUMENTS.items():
        wave = instruments.note(name, 69, held_s=1)
        assert max(abs(wave[0]), abs(wave[-1])) < 1e-3 < 0.2 < np.abs(wave).max(), name
        if not isinstance(instrument, instruments.Drum):
            cents = 1200 * np.log2(strongest_hz(np.pad(wave, (RATE, RATE))) / 440)
            assert abs((cents + 600) % 1200 - 600) < 15, name


@pytest.mark.parametrize("piece", get_args(Piece))
def test_a_piece_is_about_as_loud_as_an_engine_with_no_offset_and_no_step_at_a_bar(piece):
    written = score.read(piece)
    bars = [band.play(written, number, 1) for number in (4, 5, 6)]
    sound = np.zeros(12 * RATE, complex)
    for number, bar in enumerate(bars):
        assert max(abs(bar.samples[0]), abs(bar.samples[-1])) < 1e-3
        sound[number * bar.length :][: len(bar.samples)] += bar.samples[
            : len(sound) - number * bar.length
        ]
    sound = sound[: 3 * bar.length] * conductor.LEVEL * 0.5
    engine_db = loudness_db(settled(Soundscape(engines=[EngineSound(power=1)])))
    assert abs(loudness_db(sound) - engine_db) < 3
    assert peak(sound) < 0.6 and abs(sound.mean()) < 0.001
    assert abs(right_over_left_db(sound)) < 3 and np.corrcoef(sound.real, sound.imag)[0, 1] < 0.98


class Rehearsal:
    """A conductor whose bars are each a slow swell, so that any click is its own."""

    def __init__(self, monkeypatch, submit=at_once):
        self.conductor, self.played, self.blocks = Conductor(submit), [], []
        self.starts, self._take = [], None
        monkeypatch.setattr(band, "play", self._swell)

    def _swell(self, written, number, intensity, rest):
        self.played.append((written.title, number, intensity))
        length = round(written.bar_s * RATE)
        return band.Bar(np.hanning(2 * length).astype(complex) / 2, length)

    def run(self, seconds, music, gain=1):
        for _ in range(round(seconds * 100)):
            self.blocks.append(np.zeros(BLOCK, complex))
            self.conductor.add_to(self.blocks[-1], music, gain)
            if (take := self.conductor.take) is not self._take:
                self._take = take
                self.starts.append((take.piece, len(self.blocks) * BLOCK - take.position))

    @property
    def pieces(self):
        return [(piece, len(list(bars))) for piece, bars in groupby(p for p, _at in self.starts)]


def test_a_change_of_piece_lands_on_the_bar_line_with_no_click(monkeypatch):
    rehearsal = Rehearsal(monkeypatch)
    for piece in ("race", "combat", "race"):
        rehearsal.run(3.7, Music(piece))
    assert [piece for piece, _bars in rehearsal.pieces] == ["race", "combat", "race"]
    for (piece, at), (_next, next_at) in pairwise(rehearsal.starts):
        assert next_at - at == round(score.read(piece).bar_s * RATE)
    assert np.abs(np.diff(np.concatenate(rehearsal.blocks))).max() < 1e-3
    # It comes back at its next section.
    assert [number for title, number, _ in rehearsal.played if title == "Split Seconds"][:4] == [
        0,
        1,
        2,
        4,
    ]


def test_a_moment_of_intensity_lifts_the_next_bar_and_dies_down_slowly(monkeypatch):
    rehearsal = Rehearsal(monkeypatch)
    for seconds, intensity in ((0.3, 0.3), (0.05, 1), (14, 0.3)):
        rehearsal.run(seconds, Music("race", intensity))
    intensities = [intensity for _title, _number, intensity in rehearsal.played]
    assert intensities[:4] == pytest.approx([0.3, 1, 0.88, 0.76]) and intensities[-1] == 0.3


@pytest.mark.parametrize(
    ("then", "pieces"),
    [
        ("win", [("win", 2)]),
        ("menu", [("win", 2), ("menu", 1)]),
        ("race", [("win", 1), ("race", 3)]),
    ],
)
def test_a_sting_cuts_in_plays_once_and_gives_way_only_to_a_new_try(monkeypatch, then, pieces):
    rehearsal = Rehearsal(monkeypatch)
    for seconds, piece in ((0.5, "race"), (0.5, "win"), (5, then)):
        rehearsal.run(seconds, Music(piece))
    assert rehearsal.pieces == [("race", 1), *pieces]
    assert rehearsal.starts[1][1] == RATE // 2
    assert np.abs(np.diff(np.concatenate(rehearsal.blocks))).max() < 1e-3


def test_the_sound_thread_never_waits_for_a_bar_and_silent_music_makes_none(monkeypatch):
    jobs = []
    rehearsal = Rehearsal(monkeypatch, lambda job: jobs.append((job, Future())) or jobs[-1][1])
    rehearsal.run(1, Music("race"), gain=0)
    assert not jobs
    rehearsal.run(1, Music("race"))
    ((job, future),) = jobs
    future.set_result(job())
    rehearsal.run(0.1, None)
    assert rehearsal.starts == [("race", 2 * RATE)]


@pytest.mark.parametrize("piece", ["race", "night"])
def test_the_chimes_of_a_streak_rise_in_the_key_of_the_music(piece):
    mixer, notes = new_mixer({"ring": instruments.note("marimba", 69, 0)}), []
    heard(mixer, 0.1, Soundscape(Music(piece)), music=1e-3)
    for streak in range(1, 13):
        mixer.play(Cue("ring", streak=streak))
        notes.append(69 + 12 * np.log2(strongest_hz(heard(mixer, 0.8, Soundscape())) / 440))
    assert notes == pytest.approx(np.round(notes), abs=0.1)
    assert (np.diff(notes[:9]) > 1).all() and max(notes[9:]) < notes[8]
    assert {round(note + fifth) % 12 for note in notes for fifth in (0, 7)} <= in_key(
        score.read(piece)
    )

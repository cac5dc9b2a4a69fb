"""Chooses each bar of the music just before it is due, and joins the bars up."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np

from game.audio.dsp import MAX_BLOCK, Glide
from game.audio.music import band, score
from game.audio.waves import RATE
from game.geometry.mesh import Array
from game.scenes.soundscape import MENU_MUSIC, STINGS, Music, Piece

# With the music's setting at a half, it is about as loud as an engine.
LEVEL = 1.6
# A bar is ordered this long before it is due.
LEAD_S = 0.6
# It is made in spells of work with rests between them, so that no one frame pays for it all.
WORK_S, REST_S = 0.0015, 0.015
# The intensity rises at once, but falls by only this much in a bar, so parts leave one by one.
FALL_PER_BAR = 0.12
# Once another piece has begun, the last one's notes die away with this time constant.
FADE_S = 0.15

_FADE_CURVE = np.exp(-np.arange(MAX_BLOCK + 1) / (FADE_S * RATE))


@dataclass
class Take:
    """A bar that has been played into samples."""

    piece: Piece
    bar: band.Bar
    tonic: int
    is_last: bool
    # The next sample. It is negative until the bar begins.
    position: int = 0
    fade: float = 1


class Conductor:
    """The sound thread calls it. The bars are made on a thread of their own."""

    def __init__(self, submit: Callable[[Callable[[], Take]], Future[Take]] | None = None) -> None:
        self._submit = submit or ThreadPoolExecutor(1, "music").submit
        self._rest_s, self._rested_at_s = 0 if submit else REST_S, 0.0
        self._gain = Glide()
        self._wanted, self._peak, self._intensity = MENU_MUSIC, 0.0, 0.0
        self._ordered: Future[Take] | None = None
        self._ordered_piece: Piece | None = None
        # The latest bar to begin, all that still sound, and the samples until the next is due.
        self.take: Take | None = None
        self._sounding: list[Take] = []
        self._due_in = 0
        # The number of each piece's next bar. Only the music's thread uses it.
        self._numbers: dict[Piece, int] = {}

    @property
    def tonic(self) -> int:
        """Of the major key that has the music's notes, in semitones above C."""
        return self.take.tonic if self.take else 0

    def add_to(self, mix: Array, music: Music | None, gain: float) -> None:
        """With no gain it stands still, and costs nothing."""
        self._wanted = music or self._wanted
        if not (gain or self._gain.value):
            return
        count = len(mix)
        self._peak = max(self._peak, self._wanted.intensity)
        self._order_when_due()
        self._begin_when_due(count)
        gains = self._gain.towards(gain * LEVEL, count)
        total = mix * 0
        for take in self._sounding:
            samples = take.bar.samples[max(take.position, 0) : take.position + count]
            if take.fade < 1 or (self.take and take.piece != self.take.piece):
                samples = samples * (take.fade * _FADE_CURVE[: len(samples)])
                take.fade *= _FADE_CURVE.item(count)
            total[max(-take.position, 0) :][: len(samples)] += samples
            take.position += count
        mix += total * gains
        self._sounding = [take for take in self._sounding if take.position < len(take.bar.samples)]
        self._due_in = max(self._due_in - count, 0)

    def _order_when_due(self) -> None:
        piece, take = self._wanted.piece, self.take
        if piece in STINGS and self._ordered_piece != piece:
            # It belongs to its moment, and does not wait for the bar line.
            self._due_in, self._ordered = 0, None
        if self._ordered or self._due_in > LEAD_S * RATE:
            return
        if take and take.piece in STINGS and take.piece == self._ordered_piece:
            if take.is_last and piece == take.piece:
                return
            # The menu's music waits for a sting to end, but a new try does not.
            piece = take.piece if not take.is_last and piece == MENU_MUSIC.piece else piece
        is_new = piece != self._ordered_piece
        fallen = 0 if is_new else self._intensity - FALL_PER_BAR
        self._intensity = self._wanted.intensity if is_new else max(self._peak, fallen)
        self._peak, self._ordered_piece = 0, piece
        self._ordered = self._submit(partial(self._play, piece, is_new, self._intensity))

    def _begin_when_due(self, count: int) -> None:
        # A bar that is late begins late, while the last one rings on.
        if self._due_in < count and self._ordered and self._ordered.done():
            self.take, self._ordered = self._ordered.result(), None
            self.take.position = -self._due_in
            self._due_in += self.take.bar.length
            self._sounding.append(self.take)

    def _play(self, piece: Piece, is_new: bool, intensity: float) -> Take:
        written, number = score.read(piece), self._numbers.get(piece, 0)
        bars = written.bars
        if is_new and piece in STINGS:
            number = 0
        # A piece that comes back goes on from its next section, so short flights hear all of it.
        while is_new and bars[number % len(bars)][1]:
            number += 1
        self._numbers[piece] = number + 1
        is_last = piece in STINGS and number + 1 == len(bars)
        bar = band.play(written, number, intensity, self._rest_when_due)
        return Take(piece, bar, written.major_tonic, is_last)

    def _rest_when_due(self) -> None:
        if time.thread_time() > self._rested_at_s + WORK_S:
            time.sleep(self._rest_s)
            self._rested_at_s = time.thread_time()

"""When the director cuts, and to what. It knows all that is to come."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Literal, NamedTuple

from game.scenes.flight.watching.marks import Mark, MarkKind

Filler = Literal["low chase", "fly-by", "wing", "leading", "crane"]
FILLERS: tuple[Filler, ...] = ("leading", "low chase", "fly-by", "wing", "crane", "fly-by")
USUAL_SHOT_S, SHORTEST_SHOT_S = 3.6, 1.4


class Cover(NamedTuple):
    """How long a moment is shown before and after it, and how far it keeps from any other."""

    before_s: float
    after_s: float
    apart_s: float = 0


COVERS: dict[MarkKind, Cover] = {
    # A wreck is shown until the next plane comes.
    "crash": Cover(before_s=1.6, after_s=math.inf),
    "kill": Cover(before_s=2.8, after_s=1.7),
    "gap": Cover(before_s=1.8, after_s=0.6),
    "landing": Cover(before_s=2.2, after_s=2),
    "ring": Cover(before_s=1, after_s=0.85, apart_s=5.5),
}


class Cut(NamedTuple):
    start_s: float
    end_s: float
    of: Mark | Filler


def cuts_of(marks: Sequence[Mark], start_s: float, end_s: float) -> list[Cut]:
    """For one plane, from its launch until the next. They follow each other with no gap."""
    cuts, fillers, now_s = [], cycle(FILLERS), start_s
    for moment in _moments(marks, start_s, end_s):
        if moment.start_s - now_s >= SHORTEST_SHOT_S:
            cuts += _filled(now_s, moment.start_s, fillers)
            now_s = moment.start_s
        cuts.append(moment._replace(start_s=now_s))
        now_s = moment.end_s
    if cuts and end_s - now_s < SHORTEST_SHOT_S:
        return [*cuts[:-1], cuts[-1]._replace(end_s=end_s)]
    return cuts + _filled(now_s, end_s, fillers)


def _moments(marks: Sequence[Mark], start_s: float, end_s: float) -> list[Cut]:
    """The more remarkable of two that overlap is kept whole, and the other trimmed or dropped."""
    kept: list[Cut] = []
    for mark in sorted((m for m in marks if m.kind in COVERS), key=lambda mark: mark.rank):
        at_s, (before_s, after_s, apart_s) = mark.time_s, COVERS[mark.kind]
        earlier = (cut.end_s + apart_s for cut in kept if cut.start_s <= at_s)
        later = (cut.start_s - apart_s for cut in kept if cut.start_s > at_s)
        first_s, last_s = (
            max(start_s, at_s - before_s, *earlier),
            min(end_s, at_s + after_s, *later),
        )
        if first_s <= at_s <= last_s and (last_s - first_s >= SHORTEST_SHOT_S or not kept):
            kept.append(Cut(first_s, last_s, mark))
    return sorted(kept, key=lambda cut: cut.start_s)


def _filled(start_s: float, end_s: float, fillers: Iterator[Filler]) -> list[Cut]:
    count = max(1, round((end_s - start_s) / USUAL_SHOT_S))
    each_s = (end_s - start_s) / count
    starts_s = (start_s + index * each_s for index in range(count))
    return [Cut(at_s, at_s + each_s, next(fillers)) for at_s in starts_s]

"""The moments of a replay that its timeline shows."""

from typing import Literal, NamedTuple, get_args

from game.i18n import N_
from game.world.controls import STEP_S
from game.world.flight.events import Event
from game.world.flight.recording import Recording
from game.world.landmarks.landmark import GapKind

# The most remarkable comes first.
MarkKind = Literal["crash", "kill", "gap", "landing", "portal", "stunt", "loss", "miss", "ring"]
MARK_NAMES: dict[MarkKind, str] = {
    "crash": N_("Crash"),
    "kill": N_("Kill"),
    "gap": N_("Through a gap"),
    "landing": N_("Touchdown"),
    "portal": N_("Portal"),
    "stunt": N_("Stunt"),
    "loss": N_("A plane goes down"),
    "miss": N_("Missed ring"),
    "ring": N_("Ring"),
}
OWN_MARKS: dict[str, MarkKind] = {
    "crash": "crash",
    "kill": "kill",
    "touchdown": "landing",
    "portal": "portal",
    "stunt": "stunt",
    "miss": "miss",
    "ring": "ring",
}


class Mark(NamedTuple):
    time_s: float
    kind: MarkKind
    event: Event

    @property
    def rank(self) -> int:
        return get_args(MarkKind).index(self.kind)


def marks_of(recording: Recording, players: int) -> list[Mark]:
    marks, downed = [], set()
    for step, event in recording.events:
        if 0 <= event.flyer < players and (kind := OWN_MARKS.get(event.kind)):
            is_gap = kind == "stunt" and event.what in get_args(GapKind)
            marks.append(Mark(step * STEP_S, "gap" if is_gap else kind, event))
            if kind == "kill" and event.what == "plane":
                downed.add((step, event.subject))
        elif event.kind == "crash" and (step, event.flyer) not in downed:
            marks.append(Mark(step * STEP_S, "loss", event))
    return marks

"""A run as a file: what it was flown under, its result, and its recording."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct

from game.i18n import _
from game.scenes.goals import GoalStatus
from game.scenes.kinds import scoring_of
from game.scenes.scene import Outcome, Result
from game.scenes.scoring import Medal, Score
from game.storage.carried_land import CarriedLand
from game.storage.conditions import Conditions
from game.storage.replays.recordings import StoredRecording

VERSION = 2


class Replay(Struct, frozen=True, kw_only=True):
    version: int = VERSION
    conditions: Conditions
    outcome: Outcome
    time_s: Score
    score: Score
    medal: Medal | None
    crashes: Annotated[int, Meta(ge=0)]
    splits: tuple[Score, ...]
    rewinds: Annotated[int, Meta(ge=0)] = 0
    # The other keys that `simulate` reports.
    extras: dict[str, Any]
    # The keys of the side goals that it met.
    goals_met: tuple[str, ...] = ()
    # The aircraft of the flyers after the first.
    other_aircraft: tuple[str, ...] = ()
    # A bounce has a score, but nothing to play back.
    recording: StoredRecording | None
    land: CarriedLand | None = None

    def __post_init__(self) -> None:
        level = self.conditions.level
        if self.recording and not (level.scene == "flight" and scoring_of(level)):
            raise ValueError(_("the level in this replay is not of a kind that has replays"))
        if self.land and self.land.lacks_gates_for(level):
            raise ValueError(_("the course in this replay has no rings or targets"))
        if self.recording and len(self.recording.flyers) != len(self.aircraft):
            raise ValueError(_("it does not name an aircraft for each flyer"))
        if self.recording and len(self.recording.flyers) < level.players:
            raise ValueError(_("it does not hold a flight for each player"))

    @classmethod
    def of(
        cls,
        conditions: Conditions,
        result: Result,
        land: CarriedLand | None = None,
        other_aircraft: Sequence[str] = (),
    ) -> Replay:
        return cls(
            conditions=conditions,
            outcome=result.outcome,
            time_s=result.time_s,
            score=result.score,
            medal=result.medal,
            crashes=result.crashes,
            splits=tuple(result.splits),
            rewinds=result.rewinds,
            goals_met=result.goals_met,
            extras=dict(result.extras) if result.recording else {},
            other_aircraft=tuple(other_aircraft),
            recording=StoredRecording.of(result.recording) if result.recording else None,
            land=land,
        )

    @property
    def aircraft(self) -> tuple[str, ...]:
        return self.conditions.aircraft, *self.other_aircraft

    @property
    def is_only_watched(self) -> bool:
        """A fight, or a run of two players, makes no ghost to race."""
        level = self.conditions.level
        return bool(self.recording) and (level.players > 1 or level.mode == "combat")

    def result(self) -> Result:
        return Result(
            self.outcome,
            self.time_s,
            self.score,
            medal=self.medal,
            crashes=self.crashes,
            extras=self.extras,
            recording=self.recording.unpacked() if self.recording else None,
            splits=self.splits,
            rewinds=self.rewinds,
            goals=[
                GoalStatus(goal.key, goal.text, "met" if goal.key in self.goals_met else "lost")
                for goal in self.conditions.level.side_goals
            ],
        )

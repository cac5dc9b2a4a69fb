"""The last half minute of a flight, second by second, and the way back through it."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from game.scenes.flight.flight import LiveFlight
from game.scenes.flight.guide.snapshot import UNCHANGING, Snapshot
from game.world.controls import STEP_S
from game.world.flight.recording import Recorder, RecorderMark

STEPS_PER_CHECKPOINT, CHECKPOINTS = round(1 / STEP_S), 30
# Far enough to steer clear of what went wrong.
FIRST_JUMP_S = 3
# The recorder only grows.
LEFT_OUT = (*UNCHANGING, Recorder)


class Checkpoint(NamedTuple):
    time_s: float
    snapshot: Snapshot
    recorded: RecorderMark


class History:
    def __init__(self, flight: LiveFlight, others: Sequence[object]) -> None:
        """`others` go back with the flight."""
        assert flight.recorder
        self._flight, self._recorder, self._roots = flight, flight.recorder, (flight, *others)
        self._checkpoints: deque[Checkpoint] = deque(maxlen=CHECKPOINTS)
        self._keep()

    @property
    def reach_s(self) -> float:
        """How far back it can go."""
        return self._flight.world.time_s - self._checkpoints[0].time_s

    def follow(self) -> None:
        """After each step. No checkpoint holds the player's wreck, or a run that is over."""
        flight = self._flight
        is_due = flight.world.steps % STEPS_PER_CHECKPOINT == 0
        if is_due and flight.mode.flyer.is_alive and flight.outcome == "running":
            self._keep()

    def go_back(self, seconds: float) -> None:
        """At least this far if it can, counted from the crash where there was one."""
        flyer, checkpoints = self._flight.mode.flyer, self._checkpoints
        now_s = self._flight.world.time_s if flyer.is_alive else flyer.wrecked_at_s
        now_s = min(now_s, self._flight.mode.clock_s)
        while len(checkpoints) > 1 and checkpoints[-1].time_s > now_s - seconds + STEP_S / 2:
            checkpoints.pop()
        checkpoints[-1].snapshot.restore()
        self._recorder.cut_back(checkpoints[-1].recorded)

    def _keep(self) -> None:
        snapshot = Snapshot(self._roots, LEFT_OUT)
        self._checkpoints.append(
            Checkpoint(self._flight.world.time_s, snapshot, self._recorder.mark())
        )

"""One try at a level: the world, each flyer's pilot and score, and the recording."""

from collections.abc import Sequence
from itertools import chain, repeat

from game.scenes.flight.guide.snapshot import UNCHANGING, Snapshot
from game.scenes.flight.modes import MODES
from game.scenes.flight.modes.mode import Mode
from game.scenes.flight.scores.goal_watch import GoalWatch
from game.scenes.flight.seat import Seat
from game.scenes.flight.venue import Venue
from game.scenes.scene import Outcome
from game.world.controls import HANDS_OFF, Controls
from game.world.flight.events import Event
from game.world.flight.recording import Playback, Recorder, Recording
from game.world.flight.reenactment import reenact
from game.world.plane.aircraft import Aircraft

# Once one of two players has finished, the other has this long.
LAST_CALL_S = 20
# In a recording, this comes before the names of the second player's scores.
SECOND = "second "


class Flight:
    """The first flyers are the players, and the very first is the one whose run it is."""

    def __init__(
        self, venue: Venue, aircraft: Sequence[Aircraft], kind: type[Mode] | None = None
    ) -> None:
        """In the level's own mode, unless another `kind` is given."""
        kind = kind or MODES[venue.level.variant]
        self.world = kind.set_up(venue, aircraft)
        self.modes = kind.for_each_flyer(venue, self.world)
        self.mode = self.modes[0]
        self.player_modes = self.modes[: venue.level.players]


class LiveFlight(Flight):
    def __init__(
        self,
        venue: Venue,
        aircraft: Sequence[Aircraft],
        seats: Sequence[Seat],
        kind: type[Mode] | None = None,
    ) -> None:
        super().__init__(venue, aircraft, kind)
        self._seats = seats
        for seat, mode in zip(seats, self.modes, strict=True):
            seat.begin(mode)
        goals = () if kind else venue.level.side_goals
        self.goal_watch = GoalWatch(self.mode, goals) if goals else None
        self.recorder: Recorder | None = None
        # Free flight has no end, so it is recorded only on request.
        if self.mode.SCORING:
            self.record()

    def record(self) -> None:
        """Before the first step."""
        self.recorder = Recorder(self.world, self._shown())

    @property
    def outcome(self) -> Outcome:
        """It runs while any player's try does, and is finished if any of them is."""
        first, last = self.mode.outcome, self.player_modes[-1].outcome
        return first if first in (last, "running") or last == "failed" else last

    @property
    def last_call_s(self) -> float | None:
        """The time left to a player whose rival has finished."""
        done = [mode.clock_s for mode in self.player_modes if mode.outcome == "finished"]
        return max(0, LAST_CALL_S - (self.world.time_s - done[0])) if len(done) == 1 else None

    def wait(self) -> None:
        """In place of a step. Five rivals' lines, planned at once, would stall the start."""
        for seat in self._seats:
            if seat.get_ready():
                return

    def step(self, *hands: Controls) -> list[Event]:
        """With each player's controls."""
        was_running = self.outcome == "running"
        controls = [
            seat.controls(held) if flyer.wreck is None else HANDS_OFF
            for seat, flyer, held in zip(
                self._seats, self.world.flyers, chain(hands, repeat(HANDS_OFF)), strict=False
            )
        ]
        events = self.world.step(controls)
        for seat, mode in zip(self._seats, self.modes, strict=True):
            before = mode.outcome
            events += mode.follow(events)
            if mode.outcome != before or mode.flyer.wreck is not None:
                seat.brief_anew()
        events += self.world.take_events()
        if self.goal_watch:
            events += self.goal_watch.follow(events)
        if len(self.player_modes) > 1 and self.last_call_s == 0:
            for mode in self.player_modes:
                mode.outcome = "failed" if mode.outcome == "running" else mode.outcome
        if self.recorder and was_running:
            self.recorder.note(events, self._shown(), last=self.outcome != "running")
        if self.world.is_armed and self.world.is_on_beat:
            # Or the pilots' thinking could fall into a frame of its own.
            for seat in self._seats:
                seat.think_ahead()
        return events

    def _shown(self) -> dict[str, float]:
        shown = self.mode.shown
        for mode in self.player_modes[1:]:
            shown |= {SECOND + name: value for name, value in mode.shown.items()}
        return shown


class ReplayedFlight(Flight):
    def __init__(self, venue: Venue, aircraft: Sequence[Aircraft], recording: Recording) -> None:
        super().__init__(venue, aircraft)
        if recording.scores is None and not recording.is_reenacted:
            recording = reenact(recording, Flight(venue, aircraft).world)
        self._scores, self.playback = recording.scores, Playback(recording, self.world)
        self._start = Snapshot([self.world, self.modes, self.playback], UNCHANGING)

    def start_over(self) -> None:
        """Far quicker than setting a large fight up again."""
        self._start.restore()

    @property
    def outcome(self) -> Outcome:
        return "finished" if self.playback.is_over else "running"

    @property
    def knows_score(self) -> bool:
        return self._scores is not None

    def step(self, *hands: Controls) -> list[Event]:
        if self.playback.is_over:
            self.playback.hold()
            return []
        events = self.playback.step()
        self._show_scores()
        return events

    def skip_to(self, steps: int) -> None:
        if steps:
            self.playback.skip_to(steps)
            self._show_scores()

    def _show_scores(self) -> None:
        scores = self.playback.scores()
        self.mode.show(scores)
        for mode in self.player_modes[1:]:
            mode.show({name: scores.get(SECOND + name, 0) for name in mode.SHOWN})

"""One try at a level: the world, each flyer's pilot and score, and the recording."""

from collections.abc import Sequence

from game.scenes.flight.modes import MODES
from game.scenes.flight.seat import Seat
from game.scenes.flight.venue import Venue
from game.scenes.scene import Outcome
from game.world.controls import HANDS_OFF, Controls
from game.world.flight.events import Event
from game.world.flight.recording import Playback, Recorder, Recording
from game.world.flight.reenactment import reenact
from game.world.plane.aircraft import Aircraft


class Flight:
    """The first flyer is the one whose run it is."""

    def __init__(self, venue: Venue, aircraft: Sequence[Aircraft]) -> None:
        kind = MODES[venue.level.mode]
        self.world = kind.set_up(venue, aircraft)
        self.modes = kind.for_each_flyer(venue, self.world)
        self.mode = self.modes[0]


class LiveFlight(Flight):
    def __init__(self, venue: Venue, aircraft: Sequence[Aircraft], seats: Sequence[Seat]) -> None:
        super().__init__(venue, aircraft)
        self._seats = seats
        for seat, mode in zip(seats, self.modes, strict=True):
            seat.begin(mode)
        # Free flight has no end, so it is not recorded.
        self.recorder = Recorder(self.world, self.mode.shown) if self.mode.SCORING else None

    @property
    def outcome(self) -> Outcome:
        return self.mode.outcome

    def step(self, hands: Controls) -> list[Event]:
        was_running = self.mode.outcome == "running"
        controls = [
            seat.controls(hands) if flyer.wreck is None else HANDS_OFF
            for seat, flyer in zip(self._seats, self.world.flyers, strict=True)
        ]
        events = self.world.step(controls)
        for seat, mode in zip(self._seats, self.modes, strict=True):
            before = mode.outcome
            events += mode.follow(events)
            if mode.outcome != before or mode.flyer.wreck is not None:
                seat.brief_anew()
        events += self.world.take_events()
        if self.recorder and was_running:
            self.recorder.note(events, self.mode.shown, last=self.mode.outcome != "running")
        return events


class ReplayedFlight(Flight):
    def __init__(self, venue: Venue, aircraft: Sequence[Aircraft], recording: Recording) -> None:
        super().__init__(venue, aircraft)
        if recording.scores is None:
            recording = reenact(recording, Flight(venue, aircraft).world)
        self._scores, self._playback = recording.scores, Playback(recording, self.world)

    @property
    def outcome(self) -> Outcome:
        return "finished" if self._playback.is_over else "running"

    @property
    def knows_score(self) -> bool:
        return self._scores is not None

    def step(self, hands: Controls) -> list[Event]:
        if self._playback.is_over:
            self._playback.hold()
            return []
        events = self._playback.step()
        self.mode.show(self._playback.scores())
        return events

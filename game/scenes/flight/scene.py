"""Flying, in any mode. It joins a flight to its stage and its players, and takes the keys."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cached_property, partial
from typing import ClassVar

from game.frame import Frame
from game.i18n import N_, _
from game.scenes.flight import switches
from game.scenes.flight.bindings import BINDINGS, GUIDED, for_flight
from game.scenes.flight.flight import LiveFlight, ReplayedFlight
from game.scenes.flight.guide.guide import Guide
from game.scenes.flight.guide.tutor import Practice
from game.scenes.flight.look.stage import Stage
from game.scenes.flight.modes import MODES
from game.scenes.flight.modes.mode import RELAUNCH_AFTER_S
from game.scenes.flight.player import player_view
from game.scenes.flight.player.cameras import CHASE_OFFSET, Cameras
from game.scenes.flight.player.chart import Chart
from game.scenes.flight.player.player import Player
from game.scenes.flight.scores import reports
from game.scenes.flight.scores.explorer import Explorer
from game.scenes.flight.scores.log import FlightLog
from game.scenes.flight.scores.par import LONGEST_TRY_S
from game.scenes.flight.scores.tally import Tally
from game.scenes.flight.seat import COMPUTER, Seat
from game.scenes.flight.sky.sky_rows import hour_row, weather_row
from game.scenes.flight.sound.hearing import Hearing
from game.scenes.flight.venue import Venue
from game.scenes.flight.workshop import Workshop
from game.scenes.free_camera import FreeCamera
from game.scenes.goals import GoalStatus
from game.scenes.readouts import Banner, Readouts
from game.scenes.rows import Row
from game.scenes.scene import Binding, Cue, Outcome, PilotChoice, Result, Scene, SidePanel
from game.scenes.scoring import Medal
from game.scenes.soundscape import Soundscape
from game.world.controls import STEP_S, Controls
from game.world.plane.airframe import PlaneModel
from game.world.plane.imported_model import TURNS


class FlightScene(Scene):
    BINDINGS = BINDINGS
    OTHER_CONTROLS: ClassVar[tuple[tuple[str, str], ...]] = (("0–9", N_("Throttle")),)
    PILOTED = HAS_PHOTO_MODE = True

    def __init__(self, venue: Venue, models: Sequence[PlaneModel]) -> None:
        """The players fly the first planes, and the computer any others."""
        super().__init__()
        self.venue, self.terrain, self.stage = venue, venue.terrain, Stage(venue, models)
        self.scoring = MODES[venue.level.variant].SCORING
        self.usual_length_s = LONGEST_TRY_S if self.scoring else self.usual_length_s
        self._aircraft = [model.aircraft for model in models]
        self.seats = [Seat() for _model in models]
        self.is_fight = venue.level.mode == "combat"
        for seat in self.seats[self.player_count :]:
            seat.hand_over(COMPUTER)
        self.players = [
            Player(seat, Cameras(self.terrain, model), self.comfort)
            for seat, model in zip(self.seats[: self.player_count], models, strict=False)
        ]
        self.player = self.players[0]
        if not self.scoring and self.player_count == 1:
            self.player.explorer = Explorer(venue)
        self.workshop: Workshop | None = None
        self.guide: Guide | None = None
        self.photo_camera: FreeCamera | None = None
        self._clock_before_photo = self.stage.clock
        self.fog_plot_until_s = 0.0
        self.log = FlightLog()
        self.tallies = self._new_tallies()
        self.actions = {
            "autopilot": partial(switches.toggle_autopilot, self, self.player),
            "camera": partial(switches.cycle_camera, self, self.player),
            "restart": self.restart,
            "hop": partial(switches.hop, self),
            "water": partial(switches.toggle_water, self),
            "fog": partial(switches.cycle_fog, self),
            "wireframe": self.stage.toggle_wireframe,
        }
        self.restart()

    @cached_property
    def chart(self) -> Chart:
        venue = self.venue
        chart = Chart(venue.terrain, venue.level.ground, venue.route, not self.scoring)
        if venue.level.variant == "tour" or (self.is_fight and venue.level.mission.goal != "sneak"):
            # The course only places the units or the sights, and is not meant to be followed.
            chart.route = []
        return chart

    @property
    def outcome(self) -> Outcome:
        return self.flight.outcome

    @property
    def has_result(self) -> bool:
        return self.outcome == "finished" or (self.is_fight and self.outcome == "failed")

    @property
    def bindings(self) -> Sequence[Binding]:
        # Only a model of the player's own can be turned.
        idle = [turn for turn in TURNS if self.is_fight and turn not in self.actions]
        idle += [each for each in (*GUIDED, "edit") if each not in self.actions]
        return [b for b in for_flight(self.player_count, self.is_fight) if b.action not in idle]

    def ending(self, player: int) -> Banner | None:
        if self.is_fight and self.has_result:
            self.players[player].mode.describe(readouts := Readouts())
            return readouts.banner or super().ending(player)
        return super().ending(player)

    def open_workshop(self, workshop: Workshop) -> None:
        self.workshop = workshop
        self.actions["ring"] = lambda: self.cues.append(workshop.drop_ring(self.player.flyer.pose))
        self.actions["lift ring"] = lambda: self.cues.append(workshop.lift_ring())
        self.actions["save race"] = lambda: self.cues.append(workshop.save_race())

    def sky_rows(self) -> list[Row]:
        hour = hour_row(self.stage, is_fine=bool(self.photo_camera))
        if not self.scoring:
            return [hour, weather_row(self.stage)]
        # The weather brings wind, which would bear on the score.
        return [hour] if self.photo_camera else []

    def side_panels(self) -> list[SidePanel]:
        fog = self.stage.fog_control.panel(partial(self.player.view, 1))
        return [] if self.scoring else [fog]

    def carry_on_from(self, older: Scene) -> None:
        assert isinstance(older, FlightScene)
        switches.carry_on(self, older)

    def begin_photo(self) -> FreeCamera:
        start, pose = self.player.view(1), self.player.flyer.pose
        if self.player.cameras.kind == "cockpit" and self.player.flyer.wreck is None:
            start.eye = pose.place(CHASE_OFFSET)
        self._clock_before_photo = copy(self.stage.clock)
        self.photo_camera = FreeCamera(start, pose.position, self.terrain)
        return self.photo_camera

    def end_photo(self) -> None:
        self.photo_camera = None
        # A night's mission is not to be flown by day.
        if self.scoring:
            self.stage.clock = self._clock_before_photo

    def recall(self, done: set[str], keep: Callable[[str], None]) -> None:
        if explorer := self.player.explorer:
            explorer.done, explorer.keep = done, keep
            explorer.begin(self.flight.world)

    def succeed(self, older: Scene) -> None:
        if self.workshop and isinstance(older, FlightScene) and older.workshop:
            self.workshop.rings = older.workshop.rings

    def attend(self, teaches: bool, counts_down: bool) -> None:
        self.guide = Guide(self, teaches, counts_down)
        if self.guide.wants_practice and not self.replaying:
            self.restart()

    @property
    def can_rewind(self) -> bool:
        return bool(self.guide and self.guide.can_rewind)

    def guide_rows(self) -> list[Row]:
        return self.guide.rows() if self.guide else []

    def show_rewound(self) -> None:
        self.stage.show_rewound()
        self._begin_players()
        self.player.cameras.settle(self.player.flyer.pose, self.comfort)

    def medal(self, outcome: Outcome, score: float) -> Medal | None:
        medal = super().medal(outcome, score)
        return "gold" if medal == "ace" and self.rewinds else medal

    @property
    def rewinds(self) -> int:
        if self._watched:
            return self._watched.rewinds
        return self.guide.rewinds if self.guide else 0

    def hand_over(self, pilot: PilotChoice) -> None:
        for player in self.players:
            player.seat.hand_over(pilot)

    def restart(self) -> None:
        # Free flight has no end, so its crashes add up from one plane to the next.
        self.tallies = self._new_tallies() if self.scoring else self.tallies
        if self.guide and self.guide.wants_practice:
            self._begin(LiveFlight(self.venue, self._aircraft[:1], self.seats[:1], Practice), None)
        else:
            self._begin(LiveFlight(self.venue, self._aircraft, self.seats), None)

    def watch(self, run: Result, from_step: int = 0) -> None:
        assert run.recording
        flight = self.flight
        if isinstance(flight, ReplayedFlight) and flight.playback.recording is run.recording:
            flight.start_over()
        else:
            flight = ReplayedFlight(self.venue, self._aircraft, run.recording)
        flight.skip_to(from_step)
        self._begin(flight, run)

    @property
    def is_waiting(self) -> bool:
        """For a world to be made. Until then, a step only looks whether it is there."""
        return False

    def step(self, controls: Controls) -> None:
        self._step([controls])
        flight, seat, flyer = self.flight, self.player.seat, self.player.flyer
        if seat.is_unattended and flyer.wreck is not None and not self.replaying:
            # There is nobody to press the key.
            has_ended = flight.mode.crash_ends_try and not self.has_result
            if has_ended and flight.world.time_s - flyer.wrecked_at_s > RELAUNCH_AFTER_S:
                self.restart()

    def frame(self, alpha: float) -> Frame:
        return player_view.frame_for(self, self.player, alpha)

    def readouts(self) -> Readouts:
        readouts, flight = player_view.readouts_for(self, self.player), self.flight
        if isinstance(flight, ReplayedFlight) and not flight.knows_score:
            assert self.scoring
            readouts.tallies = [(_("Result"), self.scoring.shown(self.result().score))]
            readouts.status = ""
        if self.time_s < self.fog_plot_until_s and (plot := self.stage.fog_control.plot()):
            readouts.plots = [plot]
        if self.guide:
            self.guide.describe(readouts, 0)
        return readouts

    def track(self, readouts: Readouts, player: int) -> bool:
        return self.players[player].track(readouts)

    def soundscape(self) -> Soundscape:
        sting = self.has_result and not self.replaying
        return self.hearing.soundscape(self.stage, self.outcome if sting else "running")

    def goals(self) -> Sequence[GoalStatus]:
        watch = self.flight.goal_watch if isinstance(self.flight, LiveFlight) else None
        return watch.statuses() if watch else ()

    def result(self) -> Result:
        return self._watched or reports.result_of(self)

    def tell(self, cues: Mapping[Player, Sequence[Cue]]) -> None:
        self.cues += cues[self.player]

    def _new_tallies(self) -> list[Tally]:
        return [Tally(player, self.player_count) for player in range(self.player_count)]

    def _step(self, hands: Sequence[Controls]) -> None:
        if self.guide and not (hands := self.guide.before_step(hands)):
            # The water and the clouds move on.
            self.stage.time_s += STEP_S
            if isinstance(self.flight, LiveFlight):
                self.flight.wait()
            return
        self.time_s += STEP_S
        for player, held in zip(self.players, hands, strict=True):
            if player.seat.is_engaged and (held.pitch or held.roll or held.yaw):
                switches.toggle_autopilot(self, player)
        was_running = self.flight.outcome == "running"
        events = self.flight.step(*hands)
        for tally in self.tallies if events and was_running else ():
            tally.follow(events)
        if was_running and not (self.replaying or self.player.seat.is_engaged):
            self.log.follow(self.player.flyer, events)
        self.stage.follow(events)
        self.cues += self.hearing.follow(events, self.stage)
        self.cues += self.stage.weather.step(
            self.player.flyer.pose.position, self.flight.world.time_s
        )
        self.tell({p: p.follow(events, held) for p, held in zip(self.players, hands, strict=True)})
        if self.guide:
            self.guide.follow(events, hands)

    def _begin(self, flight: LiveFlight | ReplayedFlight, watched: Result | None) -> None:
        self.flight, self._watched, self.replaying = flight, watched, watched is not None
        self.stage.show(flight.world)
        self._begin_players()
        if self.guide:
            self.guide.begin()

    def _begin_players(self) -> None:
        self.hearing = Hearing(self.flight.player_modes, is_live=not self.replaying)
        for player, mode in zip(self.players, self.flight.modes, strict=False):
            player.begin(mode, self.stage.wrecks, self.replaying)

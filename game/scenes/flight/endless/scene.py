"""An endless flight: it moves from world to world, and from one try to the next, with no wait."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pyglm import glm

from game.errors import PlayerError
from game.frame import Frame
from game.i18n import _
from game.scenes.flight.endless import portal_look
from game.scenes.flight.endless.journey import Journey, Leg, Worlds
from game.scenes.flight.flight import LiveFlight, ReplayedFlight
from game.scenes.flight.look.occlusion import Hills
from game.scenes.flight.modes.endless import Endless
from game.scenes.flight.scene import FlightScene
from game.scenes.flight.venue import Venue
from game.scenes.level import Level
from game.scenes.readouts import Banner, Readouts
from game.scenes.scene import Cue, Outcome, Result
from game.scenes.scoring import points
from game.world.controls import Controls
from game.world.flight.events import Event
from game.world.flight.track import STEPS_PER_SAMPLE
from game.world.plane.airframe import PlaneModel

# The flash rises over the last metres before the portal, and fades over this time beyond it.
FLASH_FROM_M, FLASH_S = 70, 0.55
GENTLE_FLASH = 0.4
NAME_SHOWN_S = 2.2
HURRY_BELOW_S = 3
# The last world is let go of before the next is begun, and the flash has the machine to itself.
MAKES_NEXT_AFTER_S = 0.6


class Start(NamedTuple):
    """A try, or the replay of a run, that begins as soon as its first world is there."""

    first: Level
    watched: Result | None = None
    # A replay may begin part of the way through, in a later world.
    from_step: int = 0
    later: Level | None = None

    @property
    def world(self) -> Level:
        return self.later or self.first


class ReplayedJourney(ReplayedFlight):
    def step(self, *hands: Controls) -> list[Event]:
        events = super().step(*hands)
        if any(event.kind == "portal" for event in events):
            assert isinstance(self.mode, Endless)
            self.mode.move_on()
        return events

    def skip_to(self, steps: int) -> None:
        """Its venue must be the world that was being flown by then."""
        recording = self.playback.recording
        if (portals := recording.steps_of("portal", until=steps)) and recording.scores:
            assert isinstance(self.mode, Endless)
            super().skip_to(portals[-1])
            beyond = recording.scores.sample(math.ceil(portals[-1] / STEPS_PER_SAMPLE))
            self.mode.worlds = len(portals)
            self.mode.enter(self.mode.venue, beyond.get("flown_m", 0))
        super().skip_to(steps)


class EndlessScene(FlightScene):
    def __init__(
        self, worlds: Worlds, first: Level, venue: Venue, models: Sequence[PlaneModel]
    ) -> None:
        self._worlds, self._first = worlds, first
        self._journey: Journey | None = None
        self._awaited: Start | None = None
        self._course: portal_look.CourseLook | None = None
        super().__init__(venue, models)

    @property
    def journey(self) -> Journey:
        # Its first leg needs the stage, which is there only in the midst of `__init__`.
        if not self._journey:
            self._journey = Journey(self._worlds, Leg.of(self._first, self.venue, self.stage))
        return self._journey

    @property
    def mode(self) -> Endless:
        assert isinstance(self.flight.mode, Endless)
        return self.flight.mode

    @property
    def outcome(self) -> Outcome:
        return "running" if self._awaited else super().outcome

    def restart(self) -> None:
        is_first_try = not self._journey
        self._await(Start(self._first if is_first_try else self._first_of_next_try()))

    def watch(self, run: Result, from_step: int = 0) -> None:
        # Only the last try can be watched, or the replay that the level was loaded from.
        assert run.recording
        world = self._first
        for _step in run.recording.steps_of("portal", until=from_step):
            world = self._worlds.after(world)
        self._await(Start(self._first, run, from_step, world))

    @property
    def is_waiting(self) -> bool:
        return self._awaited is not None

    def step(self, controls: Controls) -> None:
        if self._awaited:
            self._start_if_ready(self._awaited)
            return
        mode, journey = self.mode, self.journey
        left_s, score = mode.left_s, mode.score
        super().step(controls)
        if self.venue is not mode.venue:
            self._show(journey.here)
            self.stage.show(self.flight.world)
            self.player.wrecks = self.stage.wrecks
            for seat in self.seats:
                seat.brief_anew()
        if self.outcome != "running":
            journey.prepare(self._first_of_next_try())
        elif mode.clock_s > mode.entered_at_s + MAKES_NEXT_AFTER_S:
            is_last = mode.worlds == mode.course.worlds
            journey.prepare(self._first_of_next_try() if is_last else journey.beyond)
        if math.ceil(mode.left_s) < math.ceil(left_s) <= HURRY_BELOW_S + 1:
            self.cues.append(Cue("count"))
        if self._is_ranked and self.scores_to_beat and score <= self.scores_to_beat[0] < mode.score:
            self.say(_("New best!"), "finish")

    def frame(self, alpha: float) -> Frame:
        # While a start is awaited the flight stands still, and there is nothing to blend.
        frame, mode = super().frame(1 if self._awaited else alpha), self.mode
        self._course_look().add_to(frame, mode.flyer.pose.position)
        if opacity := self._flash():
            frame.items.append(portal_look.flash(frame.view, opacity))
        frame.upcoming = self.journey.upcoming()
        return frame

    def readouts(self) -> Readouts:
        readouts, mode = super().readouts(), self.mode
        higher = [score for score in self.scores_to_beat if score >= mode.score]
        if higher and self._is_ranked and mode.outcome == "running":
            label = _("To beat: no. {place}").format(place=len(higher))
            readouts.tallies = [*readouts.tallies, (label, points(higher[-1]))]
        if not readouts.instruments:
            return readouts
        if not mode.left_s:
            readouts.banner = Banner(_("Out of time"), _("{restart} flies again"))
            readouts.status, readouts.markers = "", ()
        elif mode.left_s < HURRY_BELOW_S:
            readouts.instruments = readouts.instruments._replace(warning=_("HURRY"))
        elif mode.clock_s < mode.entered_at_s + NAME_SHOWN_S:
            text = _("WORLD {number}  ·  {name}")
            readouts.status = text.format(number=mode.worlds, name=_(mode.venue.level.title))
        if self.scores_to_beat:
            # The tips are for a player's first run.
            readouts.tip = ""
        return readouts

    def result(self) -> Result:
        result, mode = super().result(), self.mode
        if self.replaying:
            return result
        extras = {**result.extras, "seed": mode.seed, "worlds": mode.worlds, "gates": mode.gates}
        # No one map holds the worlds of a run.
        return replace(result, extras=extras, map=None)

    @property
    def _is_ranked(self) -> bool:
        return not (self.replaying or self.player.seat.is_assisted)

    def _first_of_next_try(self) -> Level:
        journey = self.journey
        if not self._first.new_seed:
            return self._first
        # The world beyond the portal is made already, so the next try begins there. One that
        # comes hard on the heels of the last may have to make do with the same world.
        fresh, same = (
            self._worlds.first(level.terrain.seed) for level in (journey.beyond, journey.here.level)
        )
        is_early = fresh == journey.beyond and not journey.is_ready(fresh)
        return same if is_early and journey.is_ready(same) else fresh

    def _await(self, start: Start) -> None:
        self._awaited = start
        self.journey.prepare(start.world)
        self._start_if_ready(start)

    def _start_if_ready(self, start: Start) -> None:
        journey = self.journey
        if not journey.is_ready(start.world):
            journey.hurry()
            return
        self._awaited = None
        try:
            journey.go_to(start.world)
        except PlayerError as error:
            # The level's heightmap may be gone.
            self.say(str(error))
            return
        self._first = start.first
        self._show(journey.here)
        if start.watched and (recording := start.watched.recording):
            flight = ReplayedJourney(self.venue, self._aircraft, recording)
            flight.skip_to(start.from_step)
            self._begin(flight, start.watched)
        else:
            super().restart()

    def _begin(self, flight: LiveFlight | ReplayedFlight, watched: Result | None) -> None:
        super()._begin(flight, watched)
        self.mode.onward = self.journey.go_on

    def _show(self, leg: Leg) -> None:
        leg.stage.models, leg.stage.wireframe = self.stage.models, self.stage.wireframe
        self.venue, self.terrain = leg.venue, leg.venue.terrain
        self.stage, self.chart = leg.stage, leg.chart
        self.actions["wireframe"] = leg.stage.toggle_wireframe
        self.player.cameras.enter(self.terrain)

    def _course_look(self) -> portal_look.CourseLook:
        if not self._course or self._course.gauntlet is not self.mode.gauntlet:
            window = portal_look.window_onto(self.journey.beyond)
            hills = Hills(self.terrain, self.venue.scenery)
            self._course = portal_look.CourseLook(self.mode.gauntlet, window, hills)
        return self._course

    def _flash(self) -> float:
        mode, portal = self.mode, self.mode.gauntlet.portal
        if self.outcome != "running":
            return 0
        offset = mode.flyer.pose.position - portal.centre
        ahead_m = glm.dot(offset, portal.way)
        is_lined_up = glm.length(offset - portal.way * ahead_m) < portal.radius_m
        rising = is_lined_up * (1 - abs(ahead_m) / FLASH_FROM_M)
        fading = (mode.worlds > 1) * (1 - (mode.clock_s - mode.entered_at_s) / FLASH_S)
        return max(rising, fading, 0) ** 2 * (GENTLE_FLASH if self.comfort.reduced_motion else 1)

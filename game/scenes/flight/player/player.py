"""One player's view of a flight: the camera, the HUD and its warnings."""

import math
from collections.abc import Callable, Sequence

from pyglm import glm

from game.frame import View
from game.geometry.transforms import FORWARD, UP, direction, heading_of
from game.i18n import N_, _
from game.scenes.flight.effects.wreckage import FallingPlane, Wrecks
from game.scenes.flight.look.ghost import Ghost
from game.scenes.flight.modes.mode import Mode
from game.scenes.flight.player.avionics import Avionics, practice_blips
from game.scenes.flight.player.cameras import Cameras
from game.scenes.flight.player.chart import Chart
from game.scenes.flight.player.commentary import Commentary
from game.scenes.flight.player.ground_warning import GroundWarning
from game.scenes.flight.player.missile_news import MissileNews
from game.scenes.flight.scores.explorer import Explorer
from game.scenes.flight.seat import Seat
from game.scenes.readouts import Instruments, Marker, Readouts
from game.scenes.scene import Comfort, Cue
from game.world.controls import STEP_S, Controls
from game.world.flight import gear
from game.world.flight.events import Event
from game.world.flight.flyer import FULL_HEALTH

TIP_SHOWN_S = 6.5
LANDING_WARNINGS: dict[object, str] = {
    "hard": N_("SINKING FAST: PULL UP"),
    "wingtip": N_("LEVEL THE WINGS"),
    "steep": N_("TOO STEEP TO LAND"),
}


class Player:
    def __init__(self, seat: Seat, cameras: Cameras, comfort: Comfort) -> None:
        self.seat, self.cameras, self._comfort = seat, cameras, comfort
        self.ghost: Ghost | None = None
        # In a replay it may take the place of the cameras. It is given the time of the view.
        self.director: Callable[[float], View] | None = None
        self.explorer: Explorer | None = None
        # Of the latest view.
        self._alpha = 1.0

    def begin(self, mode: Mode, wrecks: Wrecks, replaying: bool) -> None:
        """For each try."""
        self.mode, self.flyer = mode, mode.flyer
        self.wrecks, self._replaying = wrecks, replaying
        self._falling: FallingPlane | None = None
        # The markers of the latest read-outs, less those on what moves. None once they are stale.
        self._still_markers: Sequence[Marker] | None = None
        self._described_step = 0
        self._commentary = Commentary(mode)
        self._avionics = Avionics(mode, self._comfort) if mode.world.is_armed else None
        self._ground_warning = GroundWarning(mode.world, mode.flyer)
        self._missile_news = MissileNews(mode.world, mode.flyer)
        if self.explorer:
            self.explorer.begin(mode.world)
        self.cameras.cut_to(self.flyer.pose)

    def follow(self, events: Sequence[Event], hands: Controls) -> list[Cue]:
        """After each step."""
        flyer = self.flyer
        if flyer.wreck is None:
            aerobatic = flyer.plane.is_looping or (hands.aerobatic and not self.seat.is_engaged)
            held = flyer.target.position if hands.padlock and flyer.target else None
            self.cameras.take_stance(flyer, self.mode.world.time_s)
            self.cameras.follow(flyer.pose, aerobatic, self._comfort, held)
        self.cameras.looks_back = hands.look_back
        has_control = not (
            self._replaying or self.seat.is_engaged or self.mode.outcome == "finished"
        )
        cues = self._ground_warning.follow(is_wanted=has_control)
        if self._avionics:
            cues += self._avionics.follow(events)
            for news in self._missile_news.follow(events, hands.missile and has_control):
                self._commentary.pop_up(news)
        if not events:
            return cues
        own = {event.kind for event in events if event.flyer == flyer.index}
        if own:
            self._still_markers = None
        if "launch" in own:
            self.cameras.cut_to(flyer.pose)
        if "crash" in own:
            self._falling = self.wrecks.falling_from(flyer.pose.position)
        rival = self.ghost.splits if self.ghost else ()
        cues += self._commentary.follow(events, self.mode.world.time_s, rival)
        if self.explorer and not self.seat.is_engaged:
            flown = [each for each in events if each.flyer == flyer.index]
            for cue in self.explorer.follow(flown):
                self._commentary.pop_up(cue.text)
                cues.append(Cue(cue.sound))
        return cues

    def recall(self, events: Sequence[Event], falling: FallingPlane | None) -> None:
        """The events of a crash that a replay has skipped."""
        self._commentary.follow(events, self.flyer.wrecked_at_s, ())
        self._falling = falling

    def view(self, alpha: float) -> View:
        flyer, self._alpha = self.flyer, alpha
        if self.director:
            return self.director(self.mode.world.time_s - (1 - alpha) * STEP_S)
        if flyer.wreck is None:
            return self.cameras.view(flyer.before.toward(flyer.pose, alpha), alpha, self._comfort)
        since_s = self.mode.world.time_s - (1 - alpha) * STEP_S - flyer.wrecked_at_s
        fallen = glm.dvec3()
        if falling := self._falling:
            lag_s = (1 - alpha) * STEP_S * (falling in self.wrecks.falling)
            fallen = falling.position - falling.velocity * lag_s - flyer.wreck
        return self.cameras.wreck_view(flyer.wreck, fallen, since_s, self._comfort)

    def readouts(self, chart: Chart) -> Readouts:
        flyer, plane, mode, replaying = self.flyer, self.flyer.plane, self.mode, self._replaying
        readouts = Readouts(lag_s=(1 - self._alpha) * STEP_S, beat=mode.world.beat)
        mode.describe(readouts)
        if self.explorer:
            self.explorer.describe(readouts, flyer)
        self._still_markers, self._described_step = readouts.markers, mode.world.steps
        mode.mark(readouts)
        if flyer.wreck is not None:
            banner = self._commentary.crash_banner
            again = _("{restart} flies again") if mode.crash_ends_try else ""
            detail = " · ".join(filter(None, (banner.detail, again)))
            banner = banner._replace(detail=detail)
            return Readouts(banner=banner, tallies=readouts.tallies, racers=readouts.racers)
        heading = self._heading()
        readouts.heading_deg = math.degrees(heading) % 360
        way, wind = direction(heading), mode.world.air.wind_at(plane.position, mode.world.time_s)
        readouts.popups = self._commentary.popups(mode.world.time_s)
        readouts.instruments = Instruments(
            speed_mps=plane.speed_mps,
            height_m=gear.shown_height_m(flyer, mode.world.time_s),
            throttle=flyer.pose.spool if plane.figures.thrust_n else None,
            boost=flyer.boost_left if plane.figures.boost_thrust_n else None,
            warning="" if replaying else self._warning(),
            health=flyer.health / FULL_HEALTH,
            wind_mps=(glm.dot(wind, way), glm.dot(wind, glm.cross(way, UP))),
            lift_mps=wind.y,
            gear_down=plane.gear_down,
        )
        if navigator := mode.venue.navigator:
            x, y, z = plane.position
            readouts.instruments = readouts.instruments._replace(
                altitude_m=navigator.altitude_m(y), location=navigator.locate(x, z)
            )
        self._describe_others(readouts, replaying)
        if not readouts.fight:
            readouts.map = chart.map(plane.position, heading, readouts.markers)
        readouts.status = self._commentary.news(mode.world.time_s) or readouts.status
        readouts.badge = _("REPLAY") if replaying else self._badge()
        if flyer.plane.on_wheels and not (readouts.status or readouts.banner or readouts.badge):
            readouts.status = self._take_off_prompt() if plane.speed_mps < 1 else ""
        if not readouts.badge:
            tips = mode.venue.level.tips
            readouts.tip = _("".join(tips[int(mode.clock_s / TIP_SHOWN_S) :][:1]))
        return readouts

    def track(self, readouts: Readouts) -> bool:
        """Words and figures last for a beat, unless the flight stands still or has news."""
        world = self.mode.world
        is_running = world.steps > self._described_step and world.beat == readouts.beat
        is_guided = readouts.banner or readouts.advice or readouts.count
        if is_guided or not is_running or self._still_markers is None:
            return False
        self._described_step, readouts.lag_s = world.steps, (1 - self._alpha) * STEP_S
        readouts.heading_deg = math.degrees(self._heading()) % 360
        readouts.markers = self._still_markers
        self.mode.mark(readouts)
        self._describe_others(readouts, self._replaying)
        return True

    def _heading(self) -> float:
        return heading_of(self.flyer.plane.attitude * FORWARD)

    def _describe_others(self, readouts: Readouts, replaying: bool) -> None:
        mode, flyer = self.mode, self.flyer
        if self._avionics:
            pose = flyer.before.toward(flyer.pose, self._alpha)
            self._avionics.describe(readouts, pose, advises=not replaying)
        elif mode.world.units:
            readouts.blips = practice_blips(mode, readouts.lag_s)
        if self.ghost and mode.SCORING and not replaying:
            time_s = mode.world.time_s - readouts.lag_s
            here = glm.mix(flyer.before.position, flyer.pose.position, self._alpha)
            is_race = mode.venue.level.mode == "race"
            readouts.ghost = self.ghost.tag(time_s, here, is_race=is_race)

    def _warning(self) -> str:
        world = self.mode.world
        if self.flyer.plane.stalled:
            return _("STALL")
        fault = gear.fault_ahead(self.flyer, world.terrain, world.time_s)
        if fault:
            return _(LANDING_WARNINGS[fault])
        return _("PULL UP") if self._ground_warning.is_on else ""

    def _take_off_prompt(self) -> str:
        figures = self.flyer.plane.figures
        if not figures.thrust_n:
            return _("HOLD {boost} TO TAKE OFF") if figures.boost_thrust_n else ""
        return _("{faster} OPENS THE THROTTLE")

    def _badge(self) -> str:
        if self.mode.SCORING and self.seat.is_assisted and self.mode.venue.level.players == 1:
            if self.seat.is_engaged:
                return _("AUTOPILOT · no best or medal")
            return _("ASSISTED · no best or medal · {restart} starts afresh")
        return _("AUTOPILOT") if self.seat.is_engaged else ""

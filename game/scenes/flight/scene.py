"""Flying, in any mode: the plane, the autopilot, crashes, restarts, ghosts and replays."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from pyglm import glm

from game.frame import Frame, Material
from game.geometry.transforms import FORWARD, UP, clamp, heading_of
from game.scenes.flight.cameras import Cameras
from game.scenes.flight.chart import Chart
from game.scenes.flight.flyer import Flyer
from game.scenes.flight.modes.free import Free, Venue
from game.scenes.flight.modes.landing import Landing
from game.scenes.flight.modes.race import Race
from game.scenes.flight.modes.skim import Skim
from game.scenes.flight.modes.targets import Targets
from game.scenes.flight.workshop import Workshop
from game.scenes.readouts import Banner, Hum, Instruments, Map, Readouts
from game.scenes.scene import Binding, Event, Outcome, Result, Scene
from game.world import particles
from game.world.controls import STEP_S, Controls
from game.world.plane import track
from game.world.plane.track import STEPS_PER_POSE, Track

MODES: dict[str, type[Free]] = {
    "free": Free,
    "race": Race,
    "skim": Skim,
    "landing": Landing,
    "targets": Targets,
}
# The autopilot has nobody to press the key for it.
FLIES_AGAIN_AFTER_S = 2.0
GHOST = Material(emission=(0.1, 0.35, 0.6))
TIP_SHOWN_S = 6.5


class FlightScene(Scene):
    BINDINGS = (
        Binding("up", ("UP",), "Climb", "Steer"),
        Binding("down", ("DOWN",), "Dive", "Steer"),
        Binding("left", ("LEFT",), "Turn left", "Steer"),
        Binding("right", ("RIGHT",), "Turn right", "Steer"),
        Binding("boost", ("LSHIFT", "RSHIFT"), "Boost", "Boost"),
        Binding("fire", ("SPACE",), "Fire at targets"),
        Binding("brake", ("B",), "Brake"),
        Binding("autopilot", ("A",), "Autopilot", "Autopilot"),
        Binding("camera", ("C",), "Camera"),
        Binding("restart", ("R",), "Restart"),
        Binding("water", ("L",), "Drain the water"),
        Binding("fog", ("F",), "Fog mode"),
        Binding("wireframe", ("W",), "Wireframe"),
        Binding("ring", ("K",), "Drop a ring"),
        Binding("save race", ("J",), "Make a race here"),
        Binding("turn", ("T",), "Turn your model"),
        Binding("tip", ("Y",), "Tip your model"),
    )
    OTHER_CONTROLS = (("0–9", "Throttle"),)
    PILOTED = True

    def __init__(self, venue: Venue) -> None:
        super().__init__()
        self.venue, self.stage, self.terrain = venue, venue.stage, venue.stage.terrain
        self.scoring = MODES[venue.level.mode].SCORING
        self.usual_length_s = 900 if self.scoring else 60
        self.cameras = Cameras(self.terrain, glm.dvec3(self.stage.aircraft.cockpit))
        self.crashes = 0
        self._ghost: Track | None = None
        self._ghost_splits: Sequence[float] = ()
        self._watching: Track | None = None
        self._workshop: Workshop | None = None
        self.actions = {
            "autopilot": self._toggle_autopilot,
            "camera": lambda: self.say(f"Camera: {self.cameras.cycle()}"),
            "restart": self.restart,
            "water": self._toggle_water,
            "fog": lambda: self.say(f"Fog: {self.stage.cycle_fog()}"),
            "wireframe": self.stage.toggle_wireframe,
        }
        self.restart()

    @cached_property
    def chart(self) -> Chart:
        points = self.venue.route.points
        return Chart(self.stage.scenery.land, self.venue.level.ground, points, not self.scoring)

    @property
    def outcome(self) -> Outcome:
        if self._watching:
            return "finished" if self._steps * STEP_S > self._watching.length_s else "running"
        return self.mode.outcome

    def open_workshop(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self.actions["ring"] = lambda: self.events.append(workshop.drop_ring(self.flyer.pose))
        self.actions["save race"] = lambda: self.events.append(workshop.save_race())

    def race(self, ghost: Track | None, splits: Sequence[float]) -> None:
        self._ghost, self._ghost_splits = ghost, splits
        self.mode.rival_splits = list(splits)

    def watch(self, flown: Track) -> None:
        self.restart()
        self._watching, self.replaying = flown, True

    def restart(self) -> None:
        self.mode = MODES[self.venue.level.mode](self.venue, self.events)
        self.mode.rival_splits = list(self._ghost_splits)
        self._steps, self._watching = 0, None
        self._assisted = self.replaying = False
        self.stage.clear()
        self._take_off(self.mode.new_flyer())
        self._flown = [track.row(self.flyer.pose, False)]

    def step(self, controls: Controls) -> None:
        self.time_s = self.stage.time_s = self.time_s + STEP_S
        self._steps += 1
        if self._watching:
            controls = Controls(fire=self._watching.fires_at(self._steps * STEP_S))
            self.flyer.follow(self._watching.pose_at(self._steps * STEP_S))
        elif self.wreck is None:
            controls = self._piloted(controls)
            if (impact := self.mode.move(self.flyer, controls)) is not None:
                self._crash(impact)
        elif self.time_s - self._wrecked_at_s > FLIES_AGAIN_AFTER_S:
            self._fly_again_unasked(self.wreck)
        flyer, mode = self.flyer, self.mode
        if self.wreck is None:
            self.cameras.follow(flyer.pose, controls.aerobatic, self.comfort)
            if self._steps % STEPS_PER_POSE == 0:
                self.stage.leave_wake(flyer.pose, flyer.plane)
        if mode.outcome == "running":
            mode.clock_s += STEP_S
            mode.judge(flyer if self.wreck is None else None, controls.fire)
            if self.scoring and (self._steps % STEPS_PER_POSE == 0 or mode.outcome != "running"):
                # The finish falls between two poses, so the last one is carried on to its time.
                ahead = flyer.plane.velocity * (-self._steps % STEPS_PER_POSE * STEP_S)
                pose = flyer.pose._replace(position=flyer.pose.position + ahead)
                self._flown.append(track.row(pose, controls.fire))

    def frame(self, alpha: float) -> Frame:
        behind_s = (1 - alpha) * STEP_S
        time_s, pose = self.time_s - behind_s, None
        if self.wreck is None:
            pose = self.flyer.before.toward(self.flyer.pose, alpha)
            view = self.cameras.view(pose, alpha, self.comfort)
        else:
            view = self.cameras.wreck_view(self.wreck, time_s - self._wrecked_at_s, self.comfort)
        frame = self.stage.frame(view, time_s, pose, not self.comfort.reduced_motion)
        self.mode.decorate(frame)
        frame.items += self._workshop.items() if self._workshop else []
        ghost_s = self._steps * STEP_S - behind_s
        if self._ghost and not self._watching and ghost_s < self._ghost.length_s:
            ghost = self._ghost.pose_at(ghost_s)
            # It fades as it comes near, so that it never blocks the view.
            opacity = clamp(glm.distance(ghost.position, view.eye) / 30 - 0.8, 0, 0.6)
            if opacity:
                frame.items += self.stage.plane_items(ghost, replace(GHOST, opacity=opacity))
        return frame

    def readouts(self) -> Readouts:
        flyer, plane, mode = self.flyer, self.flyer.plane, self.mode
        readouts = Readouts()
        mode.describe(readouts, flyer)
        if self.wreck is not None:
            wet = self.terrain.is_water(self.wreck.x, self.wreck.z)
            again = "{restart} flies again" if mode.FATAL else ""
            detail = " · ".join(filter(None, (mode.cause, again)))
            return Readouts(
                banner=Banner("Splash!" if wet else "Crashed", detail), tallies=readouts.tallies
            )
        heading = heading_of(plane.attitude * FORWARD)
        readouts.instruments = Instruments(
            plane.speed_mps,
            flyer.height_m,
            math.degrees(heading) % 360,
            flyer.pose.levers.x,
            flyer.boost_left,
            "STALL" if plane.stalled and not self._watching else "",
        )
        goals = [self.chart.spot(marker.place) for marker in readouts.markers]
        readouts.map = Map(
            self.chart.pixels, self._route_on_chart, self.chart.spot(plane.position), heading, goals
        )
        if self._watching or self.autopilot:
            readouts.badge = "REPLAY" if self._watching else "AUTOPILOT"
        else:
            tips = self.venue.level.tips
            readouts.tip = "".join(tips[int(mode.clock_s / TIP_SHOWN_S) :][:1])
        return readouts

    def hum(self) -> Hum:
        if self.wreck is not None:
            return Hum()
        spool, boost, _, _ = self.flyer.pose.levers
        return Hum(0.15 + 0.85 * spool, self.flyer.plane.speed_mps / 220, boost)

    def result(self) -> Result:
        mode, flown = self.mode, Track(np.array(self._flown))
        path = [self.chart.spot(glm.dvec3(*place)) for place in flown.rows[::5, :3].tolist()]
        return Result(
            mode.outcome,
            mode.clock_s if self.scoring else self.time_s,
            mode.score,
            self.crashes,
            details=mode.details(),
            unaided=not self._assisted,
            track=flown if self.scoring else None,
            splits=mode.splits,
            map=Map(self.chart.pixels, self._route_on_chart, path[-1], 0, [], path),
        )

    @cached_property
    def _route_on_chart(self) -> list[tuple[float, float]]:
        places = self.venue.route.places if self.scoring else []
        return [self.chart.spot(place) for place in places[::4] + places[-1:]]

    def _piloted(self, controls: Controls) -> Controls:
        if self.autopilot and (controls.pitch or controls.roll):
            self._toggle_autopilot()
        if self.mode.outcome == "finished":
            return self.mode.autopilot(self.flyer.plane)
        self._assisted |= self.autopilot
        return self.mode.autopilot(self.flyer.plane) if self.autopilot else controls

    def _take_off(self, flyer: Flyer) -> None:
        self.flyer = flyer
        self.wreck: glm.dvec3 | None = None
        self._wrecked_at_s = 0.0
        self.cameras.cut_to(flyer.pose)
        self.stage.start_trails(flyer.pose)

    def _fly_again_unasked(self, wreck: glm.dvec3) -> None:
        if not self.mode.FATAL:
            self._take_off(self.mode.safe_flyer(wreck, heading_of(self.flyer.plane.velocity)))
            self.mode.engage_autopilot(self.flyer.plane)
        elif self.autopilot and self.mode.outcome != "finished":
            self.restart()

    def _crash(self, place: glm.dvec3) -> None:
        self.wreck, self._wrecked_at_s = place, self.time_s
        self.crashes += self.mode.outcome == "running"
        self.mode.crashed()
        wet = self.terrain.is_water(place.x, place.z)
        carried = self.flyer.plane.velocity * glm.dvec3(0.04, 0, 0.04)
        self.stage.burst(particles.SPLASH if wet else particles.EXPLOSION, place + UP * 2, carried)
        self.events.append(Event("splash" if wet else "crash"))

    def _toggle_autopilot(self) -> None:
        self.autopilot = not self.autopilot
        self.mode.engage_autopilot(self.flyer.plane)
        self.say("Autopilot: on" if self.autopilot else "Autopilot: off. You have control")

    def _toggle_water(self) -> None:
        if self.scoring:
            self.say("Water: it drains only in free flight")
        elif not self.terrain.water and self.flyer.plane.position.y < 5 and self.wreck is None:
            self.say("Water: climb above the waterline first")
        else:
            self.terrain.water = not self.terrain.water
            self.say("Water: back" if self.terrain.water else "Water: drained")

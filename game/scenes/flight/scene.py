"""Flying: the plane, the autopilot, crashes and restarts."""

import math

from pyglm import glm

from game.frame import Frame
from game.geometry.transforms import UP, direction, heading_of
from game.scenes.flight.cameras import Cameras
from game.scenes.flight.flyer import Flyer
from game.scenes.flight.stage import Stage
from game.scenes.level import Level
from game.scenes.readouts import Banner, Instruments, Readouts
from game.scenes.scene import Binding, Event, Result, Scene
from game.world import particles, viewpoint
from game.world.controls import STEP_S, Controls
from game.world.plane.autopilot import Autopilot

STEPS_PER_TRAIL_POINT = 6
# The autopilot has nobody to press the key for it.
AUTOPILOT_RESTARTS_AFTER_S = 3


class FlightScene(Scene):
    BINDINGS = (
        Binding("up", ("UP",), "Climb", "Steer"),
        Binding("down", ("DOWN",), "Dive", "Steer"),
        Binding("left", ("LEFT",), "Turn left", "Steer"),
        Binding("right", ("RIGHT",), "Turn right", "Steer"),
        Binding("boost", ("LSHIFT", "RSHIFT"), "Boost", "Boost"),
        Binding("brake", ("B",), "Brake"),
        Binding("autopilot", ("A",), "Autopilot", "Autopilot"),
        Binding("camera", ("C",), "Camera"),
        Binding("restart", ("R",), "Restart"),
        Binding("water", ("L",), "Drain the water"),
        Binding("fog", ("F",), "Fog mode"),
        Binding("wireframe", ("W",), "Wireframe"),
    )
    OTHER_CONTROLS = (("0–9", "Throttle"),)
    PILOTED = True

    def __init__(self, level: Level, stage: Stage) -> None:
        super().__init__()
        self.level, self.stage, self.terrain = level, stage, stage.terrain
        self.cameras = Cameras(self.terrain, glm.dvec3(stage.aircraft.cockpit))
        self.crashes = 0
        self.actions = {
            "autopilot": self._toggle_autopilot,
            "camera": lambda: self.say(f"Camera: {self.cameras.cycle()}"),
            "restart": self.restart,
            "water": self._toggle_water,
            "fog": lambda: self.say(f"Fog: {stage.cycle_fog()}"),
            "wireframe": self._toggle_wireframe,
        }
        self._start = self._starting_place()
        self.restart()

    def restart(self) -> None:
        position, heading = self._start
        velocity = direction(heading) * self.level.start.speed_mps
        self.flyer = Flyer(self.stage.aircraft.flight, self.terrain, position, velocity)
        self.wreck: glm.dvec3 | None = None
        self._wrecked_at_s = 0.0
        self._steps = 0
        self._roamer = Autopilot(self.terrain, self.level.terrain.seed)
        self.cameras.cut_to(self.flyer.pose)
        self.stage.clear()
        self.stage.trails.record(self.flyer.pose, 1)

    def step(self, controls: Controls) -> None:
        self.time_s += STEP_S
        if self.wreck is not None:
            if self.autopilot and self.time_s - self._wrecked_at_s > AUTOPILOT_RESTARTS_AFTER_S:
                self.restart()
            return
        flyer = self.flyer
        if self.autopilot and (controls.pitch or controls.roll):
            self._toggle_autopilot()
        if self.autopilot:
            controls = self._roamer.controls(flyer.plane)
        flyer.fly(controls)
        self.cameras.follow(flyer.pose, controls.aerobatic, self.comfort)
        self._steps += 1
        if self._steps % STEPS_PER_TRAIL_POINT == 0:
            self.stage.trails.record(flyer.pose, flyer.plane.load_g)
            self.stage.spray(flyer.plane.position, flyer.plane.velocity, self.time_s)
        if (impact := flyer.impact()) is not None:
            self._crash(impact)

    def frame(self, alpha: float) -> Frame:
        time_s = self.time_s - (1 - alpha) * STEP_S
        if self.wreck is not None:
            view = self.cameras.wreck_view(self.wreck, time_s - self._wrecked_at_s, self.comfort)
            return self.stage.frame(view, time_s, None, False)
        pose = self.flyer.before.toward(self.flyer.pose, alpha)
        view = self.cameras.view(pose, alpha, self.comfort)
        return self.stage.frame(view, time_s, pose, not self.comfort.reduced_motion)

    def readouts(self) -> Readouts:
        if self.wreck is not None:
            wet = self.terrain.is_water(self.wreck.x, self.wreck.z)
            return Readouts(banner=Banner("Splash!" if wet else "Crashed", "{restart} flies again"))
        flyer, plane = self.flyer, self.flyer.plane
        instruments = Instruments(
            plane.speed_mps,
            flyer.height_m,
            math.degrees(heading_of(plane.velocity)) % 360,
            plane.spool,
            flyer.boost_left,
            "STALL" if plane.stalled else "",
        )
        return Readouts(instruments, status="AUTOPILOT" if self.autopilot else "")

    def result(self) -> Result:
        return Result(time_s=self.time_s, crashes=self.crashes)

    def _starting_place(self) -> tuple[glm.dvec3, float]:
        start = self.level.start
        if start.at_m is None:
            sun_heading = math.radians(self.level.sky.sun_heading_deg)
            ground, heading = viewpoint.best_start(self.terrain, sun_heading)
        else:
            x, z = start.at_m
            ground = glm.dvec3(x, self.terrain.surface(x, z), z)
            heading = math.radians(start.heading_deg)
        return ground + UP * start.height_m, heading

    def _crash(self, place: glm.dvec3) -> None:
        self.wreck, self._wrecked_at_s = place, self.time_s
        self.crashes += 1
        wet = self.terrain.is_water(place.x, place.z)
        carried = self.flyer.plane.velocity * glm.dvec3(0.04, 0, 0.04)
        burst = particles.SPLASH if wet else particles.EXPLOSION
        self.stage.particles.emit(burst, place + UP * 2, self.time_s, carried)
        self.events.append(Event("splash" if wet else "crash"))

    def _toggle_autopilot(self) -> None:
        self.autopilot = not self.autopilot
        self._roamer = Autopilot(self.terrain, self.level.terrain.seed)
        self.say("Autopilot on" if self.autopilot else "You have control")

    def _toggle_water(self) -> None:
        if not self.terrain.water and self.flyer.plane.position.y < 5 and self.wreck is None:
            self.say("Climb above the waterline first")
            return
        self.terrain.water = not self.terrain.water
        self.say("Water back" if self.terrain.water else "Water drained")

    def _toggle_wireframe(self) -> None:
        self.stage.wireframe = not self.stage.wireframe

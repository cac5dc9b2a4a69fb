"""How a flight looks: the world's things and effects, in its light and weather, from any view."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

import numpy as np

from game.frame import NO_LINES, FogMode, Frame, Light, RenderStyle, View
from game.geometry.mesh import scaled
from game.scenes.flight import bursts
from game.scenes.flight.air_look import AirLook
from game.scenes.flight.bursts import Burst
from game.scenes.flight.course_look import CourseLook
from game.scenes.flight.landmark_look import LandmarkLook
from game.scenes.flight.plane_look import PlaneLook
from game.scenes.flight.venue import Venue
from game.scenes.flight.wreckage import Wreckage
from game.world import weather
from game.world.controls import STEP_S
from game.world.flight.events import Event
from game.world.flight.flyer import FULL_HEALTH, Flyer
from game.world.flight.world import FlightWorld
from game.world.particles import Particles
from game.world.plane.airframe import PlaneModel

SPRAY_BELOW_M = 16
STEPS_PER_WAKE, STEPS_PER_SMOKE = 6, 18
SMOKES_BELOW, SMOULDERS_S, MOST_WRECKS = 0.6, 12, 4
# The share of the sun's light on the land that falls on the planes.
SUNLIGHT_ON_PLANES = 0.62


class Stage:
    def __init__(self, venue: Venue, models: Sequence[PlaneModel]) -> None:
        """There is a model for each flyer."""
        self._level, self._terrain, self.scenery = venue.level, venue.terrain, venue.scenery
        self.models = list(models)
        self.fog = weather.fog(self._level, self._level.fog.mode, self._terrain.top_m)
        self.wireframe = False
        # It runs on through restarts, so that the water and the clouds do not jump.
        self.time_s = 0.0
        sky = self.scenery.sky
        # The sky and the ground light the planes as two broad lamps.
        self._fill = (
            Light((0, 1, 0, 0), scaled(sky.skylight, 0.6), scaled(sky.skylight, 0.5)),
            Light((0, -1, 0, 0), scaled(sky.groundlight, 0.5), (0, 0, 0)),
        )
        self._ambient = scaled(sky.skylight, 0.55 + sky.night)
        lamps_lit = self._level.sky.time in ("night", "dawn")
        self._landmarks = LandmarkLook(venue.landmarks, self._terrain, self.scenery, lamps_lit)
        self._air = AirLook(venue.air, venue.landmarks, self._terrain, sky.cloud_lit)

    def show(self, world: FlightWorld) -> None:
        self._world, self._course = world, CourseLook(world)
        self._particles = Particles(self.scenery.sky.cloud_lit)
        self._planes = [self._new_look(flyer) for flyer in world.flyers]
        self._wrecks: deque[tuple[Wreckage, float]] = deque(maxlen=MOST_WRECKS)

    def refit(self, flyer: Flyer, model: PlaneModel) -> None:
        self.models[flyer.index] = model
        self._planes[flyer.index] = self._new_look(flyer)

    def toggle_wireframe(self) -> None:
        self.wireframe = not self.wireframe

    def cycle_fog(self) -> FogMode:
        modes: tuple[FogMode, ...] = get_args(FogMode)
        mode = modes[(modes.index(self.fog.mode) + 1) % len(modes)]
        self.fog = weather.fog(self._level, mode, self._terrain.top_m)
        return mode

    def follow(self, events: Sequence[Event]) -> None:
        """After each step."""
        self.time_s += STEP_S
        for event in events:
            if event.kind == "launch":
                self._planes[event.flyer] = self._new_look(self._world.flyers[event.flyer])
            elif burst := bursts.burst_of(event):
                self._emit(burst)
            if event.kind == "crash":
                model, pose = self.models[event.flyer], self._world.flyers[event.flyer].pose
                self._wrecks.append(
                    (Wreckage(model, pose, event.velocity, self._terrain), self.time_s)
                )
        for wreck, since_s in self._wrecks:
            wreck.step()
            if self._world.steps % STEPS_PER_SMOKE == 0 and self.time_s < since_s + SMOULDERS_S:
                self._smoulder(wreck)
        if self._world.steps % STEPS_PER_WAKE == 0:
            for flyer in self._world.flyers:
                if flyer.wreck is None:
                    self._leave_wake(flyer)

    def frame(
        self, view: View, alpha: float, viewer: Flyer, streaks: bool, dial_units: str = ""
    ) -> Frame:
        """With `dial_units`, the view is from the viewer's cockpit."""
        scenery, sky, eye = self.scenery, self.scenery.sky, view.eye
        time_s = self.time_s - (1 - alpha) * STEP_S
        items, sprites, lines = [], [self._particles.sprites(time_s)], [NO_LINES]
        for flyer, look in zip(self._world.flyers, self._planes, strict=True):
            if flyer.wreck is None:
                pose = flyer.before.toward(flyer.pose, alpha)
                if dial_units and flyer is viewer:
                    items += look.items_from_cockpit(flyer, pose, time_s, view, dial_units)
                else:
                    items += look.items(flyer, pose, time_s)
                sprites.append(look.sprites(pose, time_s, streaks and flyer is viewer))
                lines.append(look.trails.lines(pose))
        items += [item for wreck, _since_s in self._wrecks for item in wreck.items()]
        sunlight = scaled(sky.sunlight, SUNLIGHT_ON_PLANES * scenery.sunshine(viewer.pose.position))
        whiteout = weather.whiteout(scenery.land.clouds, eye.x, eye.y, eye.z, self._terrain.span_m)
        frame = Frame(
            view,
            time_s,
            items,
            lights=(Light((*sky.sun, 0), sunlight, sunlight), *self._fill),
            ambient=self._ambient,
            fog=replace(self.fog, whiteout=whiteout) if whiteout else self.fog,
            sky=sky,
            land=scenery.land,
            water=self._terrain.water,
            glare=scenery.sunshine(eye) * (1 - whiteout),
            sprites=np.concatenate(sprites),
            lines=np.concatenate(lines),
            stars=weather.stars() if sky.night else None,
            style=RenderStyle("wireframe" if self.wireframe else "auto"),
        )
        self._course.add_to(frame, viewer.rings_passed)
        for scenery_look in (self._landmarks, self._air):
            scenery_look.add_to(frame, self._world.time_s - (1 - alpha) * STEP_S)
        return frame

    def _new_look(self, flyer: Flyer) -> PlaneLook:
        return PlaneLook(self.models[flyer.index], self.scenery.sky, flyer.pose)

    def _emit(self, burst: Burst) -> None:
        self._particles.emit(burst.emitters, burst.place, self.time_s, burst.carried)

    def _smoulder(self, wreck: Wreckage) -> None:
        for fragment in wreck.fragments:
            if fragment.position.y > 0 or not self._terrain.is_water(*fragment.position.xz):
                self._emit(Burst(bursts.SMOKE, fragment.position))

    def _leave_wake(self, flyer: Flyer) -> None:
        plane, place = flyer.plane, flyer.plane.position
        self._planes[flyer.index].record(flyer.pose, plane.load_g)
        if flyer.health < SMOKES_BELOW * FULL_HEALTH:
            self._emit(Burst(bursts.SMOKE, place, plane.ground_velocity * 0.6))
        if place.y < SPRAY_BELOW_M and self._terrain.is_water(place.x, place.z):
            self._emit(bursts.spray(place, plane.ground_velocity))

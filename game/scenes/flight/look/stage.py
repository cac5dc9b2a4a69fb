"""How a flight looks: the world's things and effects, in its light and weather, from any view."""

import weakref
from collections.abc import Sequence
from functools import lru_cache, partial

from game.frame import Frame, Light, RenderStyle, Sky, View
from game.geometry.mesh import scaled
from game.scenes.flight.effects import bursts
from game.scenes.flight.effects.firelight import Firelight
from game.scenes.flight.effects.wreckage import Wrecks
from game.scenes.flight.look.battle.look import BattleLook
from game.scenes.flight.look.course_look import CourseLook
from game.scenes.flight.look.draw_list import DrawList
from game.scenes.flight.look.fleet_look import FleetLook
from game.scenes.flight.look.landmark_look import LandmarkLook
from game.scenes.flight.look.secret_look import SecretLook
from game.scenes.flight.sky.air_look import AirLook
from game.scenes.flight.sky.clock import Clock
from game.scenes.flight.sky.fog_control import FogControl
from game.scenes.flight.sky.weather_look import WeatherLook
from game.scenes.flight.venue import Venue
from game.world.controls import STEP_S
from game.world.flight.events import Event
from game.world.flight.flyer import Flyer
from game.world.flight.recording import Recording
from game.world.flight.world import FlightWorld
from game.world.particles import Burst, Particles
from game.world.plane.airframe import PlaneModel
from game.world.sky import daylight

# The share of the sun's light on the land that falls on the planes.
SUNLIGHT_ON_PLANES = 0.62
FILLED, WIREFRAME = RenderStyle(), RenderStyle("wireframe")


class Stage:
    def __init__(self, venue: Venue, models: Sequence[PlaneModel]) -> None:
        """There is a model for each flyer."""
        self._level, self._terrain, self.scenery = venue.level, venue.terrain, venue.scenery
        self._venue, self.models = venue, list(models)
        self.fog_control = FogControl(self._level, self._terrain)
        self.wireframe = False
        self._drawn_beat = -1
        # It runs on through restarts, so that the water and the clouds do not jump.
        self.time_s = 0.0
        self.clock, self._sky = Clock(self._level.sky), self.scenery.sky
        self.weather = WeatherLook(venue)
        self._landmarks = LandmarkLook(venue.landmarks, self._terrain, self.scenery)
        self._air = AirLook(venue.air, venue.landmarks, self._terrain, self._sky.cloud_lit)

    def show(self, world: FlightWorld) -> None:
        self._world, self._course = world, CourseLook(world)
        self._secrets = SecretLook(world, self._venue.secrets)
        self.weather.restart()
        if self._level.variant != "free":
            self.clock.reset()
        self._particles, self._firelight = Particles(), Firelight()
        # A cycle would hold an endless run's land long after its portal.
        emit = partial(Stage._emit, weakref.proxy(self))
        self._fleet = FleetLook(world, self.models, self._sky, emit)
        self.wrecks = Wrecks(self._terrain, emit)
        self._battle = BattleLook(world, self.scenery, emit) if world.is_armed else None
        self.wrecks.expect(self.models if world.is_armed else ())
        self._relight(self._sky)

    def wind_to(self, time_s: float) -> None:
        """For a replay: the hour, clouds and water as they are this long after its start."""
        self.weather.drift_for(time_s - self.time_s)
        self.time_s = time_s
        self.clock.reset()
        self.clock.run(time_s)

    def recall(self, recording: Recording) -> None:
        """For a replay that is shown from part of the way through: what became of its units."""
        if self._battle:
            self._battle.recall(recording)

    def show_rewound(self) -> None:
        """The same world, earlier. Smoke and fallen planes are gone, but ruins stay."""
        battle = self._battle
        self.show(self._world)
        self.clock.run(self._world.time_s)
        if battle and self._battle:
            self._battle.take_ruins_of(battle)

    def refit(self, flyer: Flyer, model: PlaneModel) -> None:
        self.models[flyer.index] = model
        self._fleet.renew(flyer, model)

    def toggle_wireframe(self) -> None:
        self.wireframe = not self.wireframe

    def follow(self, events: Sequence[Event]) -> None:
        """After each step."""
        self.time_s += STEP_S
        self.clock.run(STEP_S)
        world = self._world
        for event in events:
            if event.kind == "launch":
                self._fleet.renew(world.flyers[event.flyer], self.models[event.flyer])
            elif event.kind == "crash":
                self.wrecks.add(self.models[event.flyer], world.flyers[event.flyer].pose, event)
            else:
                for burst in bursts.bursts_of(event, world):
                    self._emit(burst)
        self.wrecks.step()
        self._fleet.step()
        if self._battle:
            self._battle.follow(events)

    def frame(
        self, view: View, alpha: float, viewer: Flyer, streaks: bool, dial_units: str = ""
    ) -> Frame:
        """With `dial_units`, the view is from the viewer's cockpit."""
        scenery, eye, lag_s = self.scenery, view.eye, (1 - alpha) * STEP_S
        clear = self.clock.sky
        is_on_beat, self._drawn_beat = self._drawn_beat != self._world.beat, self._world.beat
        scenery.shadows.follow(clear.sun, not clear.casts_shadows, is_on_beat)
        fog, time_s = self.fog_control.fog, self._world.time_s - lag_s
        outlook = self.weather.outlook(clear, fog, eye, viewer, time_s, lag_s, calm=not streaks)
        outlook = self.fog_control.applied_to(outlook)
        sky = outlook.sky
        if sky is not self._sky:
            self._relight(sky)
        frame = Frame(
            view,
            self.time_s - lag_s,
            lights=_lights(sky, scenery.sunshine(viewer.pose.position)),
            ambient=scaled(sky.skylight, 0.55 + sky.night),
            fog=outlook.fog,
            sky=sky,
            land=scenery.land,
            shadows=scenery.shadows.map,
            weather=outlook.weather,
            water=self._terrain.water,
            glare=scenery.sunshine(eye) * outlook.sunshine,
            stars=daylight.stars() if sky.night and sky.overcast < 1 else None,
            style=WIREFRAME if self.wireframe else FILLED,
        )
        drawn = DrawList(frame, alpha, self._world.time_s)
        drawn.sprites.append(self._particles.sprites(frame.time_s, drawn.sight))
        drawn.lines += outlook.lines
        frame.lamps += outlook.lamps
        self._fleet.draw(drawn, viewer, streaks, dial_units)
        self.wrecks.draw(drawn)
        self._course.draw(drawn, viewer)
        if self._world.secrets:
            self._secrets.draw(drawn)
        if self._battle:
            self._battle.draw(drawn, viewer)
        frame.lamps += self._firelight.lamps(frame.time_s)
        self._landmarks.add_to(drawn)
        self._air.add_to(drawn)
        drawn.finish()
        return frame

    def _relight(self, sky: Sky) -> None:
        self._sky = sky
        # Smoke and vapour are as bright as a cloud.
        self._particles.light = self._air.light = sky.cloud_lit
        self._fleet.relight(sky)
        if self._battle:
            self._battle.relight(sky.cloud_lit)

    def _emit(self, burst: Burst) -> None:
        self._particles.emit(burst, self.time_s)
        self._firelight.note(burst, self.time_s)


@lru_cache(4)
def _lights(sky: Sky, sunshine: float) -> tuple[Light, ...]:
    """The sun, and the sky and the ground as two broad lamps."""
    sunlight = scaled(sky.sunlight, SUNLIGHT_ON_PLANES * sunshine)
    return (
        Light((*sky.sun, 0), sunlight, sunlight),
        Light((0, 1, 0, 0), scaled(sky.skylight, 0.6), scaled(sky.skylight, 0.5)),
        Light((0, -1, 0, 0), scaled(sky.groundlight, 0.5), (0, 0, 0)),
    )

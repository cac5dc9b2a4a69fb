"""How the weather looks and sounds: clouds that drift, the overcast, rain, snow and lightning."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.frame import DECK_DEPTH_M, Fog, Lamp, Sky, Weather
from game.geometry.mesh import Array, scaled
from game.geometry.transforms import UP, clamp
from game.scenes.flight.venue import Venue
from game.scenes.scene import Cue
from game.scenes.soundscape import Origin
from game.world.controls import STEP_S
from game.world.flight.flyer import Flyer
from game.world.sky import climate, lightning
from game.world.sky.climate import CLIMATES, WeatherKind
from game.world.sky.clouds import CloudField
from game.world.sky.lightning import Strike
from game.world.sky.weather import visibility_m

# The deck lies this far above the other clouds' bases, and clears the summits by this much.
DECK_ABOVE_BASES_M, DECK_ABOVE_SUMMITS_M = 350, 200
# The eye is lost in the deck when it is this far inside.
DECK_FRINGE_M = 70
# Clouds feel a stronger wind than the land does, even on a calm day.
WIND_ALOFT_MPS = 4
RAIN_FALLS_MPS, SNOW_FALLS_MPS = 9, 1.5
# An eye that seems to move faster than this has been cut to another place.
FASTEST_EYE_MPS = 700
# A flash and its thunder have half their strength at this distance. Thunder cracks within it.
HALF_STRENGTH_M = 2200
LAMP_STRENGTH, LAMP_REACH_M = 2.2, 9000
BOLT_HALF_WIDTH_M, BOLT_HALO = 3.2, 7


class Outlook(NamedTuple):
    """The weather as one eye sees it."""

    sky: Sky
    fog: Fog
    weather: Weather
    # The share of the sun that the clouds let through.
    sunshine: float
    lines: list[Array]

    @property
    def lamps(self) -> list[Lamp]:
        if not (lightning := self.weather.lightning * self.sky.overcast):
            return []
        colour = scaled(climate.FLASH_COLOUR, lightning * LAMP_STRENGTH)
        return [Lamp(self.weather.lightning_at, colour, LAMP_REACH_M)]


class Eye(NamedTuple):
    place: glm.dvec3
    time_s: float
    velocity: glm.dvec3


class WeatherLook:
    def __init__(self, venue: Venue) -> None:
        self._level, self._terrain, self._air = venue.level, venue.terrain, venue.air
        self._field = CloudField(venue.scenery.land.clouds)
        self._deck_m = max(
            self._level.sky.cloud_base_m + DECK_ABOVE_BASES_M,
            self._terrain.top_m + DECK_ABOVE_SUMMITS_M,
        )
        self._drift_m, self._fallen_m, self._fall_mps = glm.dvec3(), glm.dvec3(), glm.dvec3()
        self._eyes: dict[int, Eye] = {}
        self.change(self._level.weather.kind)
        self.restart()

    def change(self, kind: WeatherKind) -> None:
        self.kind, self.climate = kind, CLIMATES[kind]
        self._air.change_weather(kind)
        self._drift_mps = self._air.downwind * (self._air.recipe.wind_mps + WIND_ALOFT_MPS)

    def restart(self) -> None:
        self._latest: Strike | None = None
        # Where each strike was whose thunder is on its way, and when.
        self._unheard: list[tuple[glm.dvec3, float]] = []

    def step(self, listener: glm.dvec3, time_s: float) -> list[Cue]:
        """Gives the thunder that reaches the listener."""
        self._drift_m += self._drift_mps * STEP_S
        if self.climate.rain or self.climate.snow:
            falls_mps = SNOW_FALLS_MPS if self.climate.snow else RAIN_FALLS_MPS
            self._fall_mps = self._air.level_wind_at(listener, time_s) - UP * falls_mps
            self._fallen_m += self._fall_mps * STEP_S
        return self._thunder(listener, time_s) if self.climate.has_lightning else []

    def drift_for(self, seconds: float) -> None:
        self._drift_m += self._drift_mps * seconds

    def cover(self, height_m: float) -> float:
        """The share of the deck's depth that lies above this height."""
        if self.kind == "clear":
            return 0
        return clamp((self._deck_m + DECK_DEPTH_M - height_m) / DECK_DEPTH_M, 0, 1)

    def rain_at(self, place: glm.dvec3) -> float:
        return self.climate.rain * self.cover(place.y)

    def outlook(
        self,
        sky: Sky,
        fog: Fog,
        eye: glm.dvec3,
        viewer: Flyer,
        time_s: float,
        lag_s: float,
        calm: bool,
    ) -> Outlook:
        """From the clear sky and fog, at a time that is `lag_s` before the latest step."""
        drift_m = self._drift_m - self._drift_mps * lag_s
        whiteout, hidden = self._field.veils(eye - drift_m, sky.sun)
        weather, own = Weather(drift_m), self.climate
        if self.kind == "clear":
            fog = replace(fog, whiteout=whiteout) if whiteout else fog
            return Outlook(sky, fog, weather, 1 - max(hidden, whiteout), [])
        cover = self.cover(eye.y)
        whiteout = max(whiteout, min(min(cover, 1 - cover) * DECK_DEPTH_M / DECK_FRINGE_M, 1))
        sky = climate.overcast_sky(sky, own, cover)
        fog = climate.overcast_fog(fog, visibility_m(fog), own, cover)
        weather.deck_m, weather.rain, weather.snow = (
            self._deck_m,
            own.rain * cover,
            own.snow * cover,
        )
        weather.snow_cover = own.snow
        weather.fallen_m = self._fallen_m - self._fall_mps * lag_s
        weather.fall_mps = self._fall_mps - self._eye_velocity(eye, viewer, time_s)
        flash, lines = self._strike(weather, eye, time_s, calm) if own.has_lightning else (0, [])
        return Outlook(
            climate.flashed(sky, flash * cover) if flash else sky,
            replace(fog, whiteout=whiteout, flash=flash * cover),
            weather,
            (1 - max(hidden, whiteout)) * (1 - cover),
            lines,
        )

    def _eye_velocity(self, eye: glm.dvec3, viewer: Flyer, time_s: float) -> glm.dvec3:
        """Not every camera moves with its plane."""
        velocity = viewer.plane.ground_velocity if viewer.wreck is None else glm.dvec3()
        if last := self._eyes.get(viewer.index):
            since_s = time_s - last.time_s
            if not since_s:
                velocity = last.velocity
            elif glm.distance(eye, last.place) < FASTEST_EYE_MPS * since_s and since_s < 1:
                velocity = (eye - last.place) / since_s
        self._eyes[viewer.index] = Eye(glm.dvec3(eye), time_s, glm.dvec3(velocity))
        return velocity

    def _strike(
        self, weather: Weather, eye: glm.dvec3, time_s: float, calm: bool
    ) -> tuple[float, list[Array]]:
        """Adds any lightning to the weather. Gives the flash at the eye, and the bolt's lines."""
        strike = lightning.strike_at(self._level.terrain.seed, time_s)
        if not (brightness := strike.flash(time_s, calm)):
            return 0, []
        x, z = strike.nearest_to(eye)
        weather.lightning, weather.lightning_at = brightness, glm.dvec3(x, self._deck_m, z)
        flash = brightness * _strength(math.hypot(x - eye.x, z - eye.z))
        if not strike.reaches_ground or eye.y > self._deck_m:
            return flash, []
        foot = glm.dvec3(x, self._terrain.surface(x, z), z)
        return flash, _bolt_lines(strike, foot, self._deck_m, min(brightness * 3, 1))

    def _thunder(self, listener: glm.dvec3, time_s: float) -> list[Cue]:
        strike = lightning.strike_at(self._level.terrain.seed, time_s)
        if strike != self._latest and time_s >= strike.time_s:
            x, z = strike.nearest_to(listener)
            height_m = min(listener.y, self._deck_m) if strike.reaches_ground else self._deck_m
            self._latest = strike
            self._unheard.append((glm.dvec3(x, height_m, z), strike.time_s))
        for place, struck_s in self._unheard:
            distance_m = glm.distance(place, listener)
            if distance_m <= (time_s - struck_s) * lightning.SOUND_MPS:
                self._unheard.remove((place, struck_s))
                sound = "thunderclap" if distance_m < HALF_STRENGTH_M else "thunder"
                strength = _strength(distance_m) ** 0.5
                return [Cue(sound, strength=strength, origin=Origin(place, math.inf))]
        return []


def _strength(distance_m: float) -> float:
    return 1 / (1 + (distance_m / HALF_STRENGTH_M) ** 2)


def _bolt_lines(strike: Strike, foot: glm.dvec3, top_m: float, brightness: float) -> list[Array]:
    lines = []
    for number, (path, strength) in enumerate(lightning.bolt(strike)):
        core = np.zeros((len(path), 8))
        core[:, :3] = path * (top_m - foot.y) + tuple(foot)
        core[:, 3] = BOLT_HALF_WIDTH_M * strength**0.7
        # A branch dies away, and the trunk comes softly out of the cloud.
        along = np.linspace(0, 1, len(path))[:, None]
        shows = (1 - along) ** 0.5 if number else np.minimum(along * 9, 1)
        core[:, 4:7] = shows * (1.6, 1.6, 1.9) * brightness
        # Its ends are doubled, and clear, so that nothing joins it to the next line.
        core = core[[0, *range(len(core)), -1]]
        core[[0, -1], 3:] = 0
        lines.append(core)
        if not number:
            lines.append(core * (1, 1, 1, BOLT_HALO, 0.07, 0.08, 0.13, 0))
    return lines

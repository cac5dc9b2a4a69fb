"""The sun, the Moon and the sky's light at any hour.

It is always the March equinox and a full Moon, so the Moon stands opposite the sun and takes over
as the light when that sets. The colours come from tables that artwork/sky.py makes.
"""

import math
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game import paths
from game.frame import Dome, Sky
from game.geometry.mesh import Array, Rgb
from game.geometry.transforms import UP, clamp, direction, heading_of, xyz
from game.world.recipes import SkyRecipe, TimeOfDay
from game.world.sky import dome

TABLES = paths.RESOURCES / "textures" / "daylight.npz"
# At 47° N the sun stands 12°, 43° and 18° high at the first three, and the Moon 27° at the last.
HOURS: dict[TimeOfDay, float] = {"dawn": 7.183, "noon": 12, "golden": 16.204, "night": 20.782}
# Shadows need a direction, so the sun never stands quite overhead.
LEAST_LATITUDE_DEG = 12
# No light comes from lower than this.
LOWEST_LIGHT_DEG = 1.0
# The Moon takes over when the sun is this far down, and has left even the clouds.
MOONLIT_AT_DEG = 3.0
# Night has fallen, and the Moon is at its brightest, when the sun is this far down.
NIGHT_AT_DEG = 11.0
# Moonlight is sunlight, but the eye sees it blue and nearly without colour.
MOONLIGHT, MOONLIT_SKYLIGHT = np.array([0.24, 0.33, 0.55]), np.array([0.045, 0.066, 0.135])
MOONLIT_SKY, MOONLIT_CONTRAST = np.array([0.012, 0.03, 0.105]), 1.35
# Morning air is rosier than the evening's. It tells less as the sun climbs to this height.
MORNING_TINT, TINTED_BELOW_DEG = np.array([1.08, 0.92, 1.08]), 35
# What the ground throws back, of the sunlight and of the skylight.
GROUND_BOUNCE = np.array([0.085, 0.09, 0.075]), 0.12
# Clouds stand high, so they see the sun this much higher than the land does.
CLOUDS_SEE_DEG = 2.0
# When the sun has left them, the glow in the west lights them. Rows of its elevations, and shares.
AFTERGLOW, AFTERGLOW_SHARES = np.array([1.25, 0.36, 0.16]), ((-10, -6, -3, 0), (0, 0.35, 1, 0))
# Beside their violet shade, a low sun's orange looks like mud. Rows as above, of a tint's power.
ROSE, ROSINESS = np.array([1.45, 0.92, 1.5]), ((-5, -1, 3, 10), (0, 1, 0.8, 0))
# The share of the skylight that their shaded sides show.
SKYLIGHT_ON_CLOUDS = ((-11, -3, 4, 14), (0.15, 0.22, 0.3, 0.55))
# And the share of the sunlight, which is more when a low sun gets under them.
SUNLIGHT_THROUGH_CLOUDS = ((-8, -2, 5, 16), (0.02, 0.08, 0.09, 0.03))
# The share of the moonlight that clouds show, and the part of nightfall in which it takes over.
MOONLIGHT_ON_CLOUDS, MOON_TAKES_CLOUDS = 0.5, (0.45, 0.9)
LAMPS_LIT_BELOW_DEG = 14
# Places in the dome's table: a row, and columns.
HORIZON, GLOW = np.s_[3, 24:], np.s_[6, :6]
ZENITH, HAZE = np.s_[26, 16:], np.s_[17, 16:]


class Daylight(NamedTuple):
    """In linear light."""

    dome: Array
    sunlight: Array
    skylight: Array


def start_hour(recipe: SkyRecipe) -> float:
    return HOURS[recipe.time] if isinstance(recipe.time, str) else recipe.time


def sky(recipe: SkyRecipe, hour: float | None = None) -> Sky:
    """The clear sky at this hour, or else at the level's own."""
    start, turn = start_hour(recipe), 0.0
    latitude = math.radians(max(abs(recipe.latitude_deg), LEAST_LATITUDE_DEG))
    latitude = math.copysign(latitude, recipe.latitude_deg)
    if isinstance(recipe.time, str) or recipe.states("sun_heading_deg"):
        true_heading = heading_of(_light_of(_sun_at(start, latitude)))
        turn = true_heading - math.radians(recipe.sun_heading_deg)
    return _sky((start if hour is None else hour) % 24, turn, latitude)


def lamps_are_lit(sky: Sky | None) -> bool:
    return bool(sky and sky.dome and sky.dome.sun[1] < math.sin(math.radians(LAMPS_LIT_BELOW_DEG)))


@cache
def stars() -> Array:
    """Rows of a direction and a brightness, with x to the sun and z to the celestial pole."""
    hours, declinations_deg, magnitudes = np.load(paths.RESOURCES / "space" / "stars.npy").T
    around, up = np.radians(hours * 15), np.radians(declinations_deg)
    level = np.cos(up)
    brightness = 2.6 * 0.63**magnitudes
    return np.column_stack([level * np.cos(around), level * np.sin(around), np.sin(up), brightness])


def _sun_at(hour: float, latitude: float) -> glm.dvec3:
    angle = math.radians((hour - 12) * 15)
    high = math.cos(angle)
    return glm.dvec3(-math.sin(angle), high * math.cos(latitude), high * math.sin(latitude))


def _is_moonlit(sun: glm.dvec3) -> bool:
    return math.degrees(math.asin(sun.y)) < -MOONLIT_AT_DEG


def _light_of(sun: glm.dvec3) -> glm.dvec3:
    light = -sun if _is_moonlit(sun) else sun
    return direction(heading_of(light), max(math.asin(light.y), math.radians(LOWEST_LIGHT_DEG)))


@lru_cache(4)
def _sky(hour: float, turn: float, latitude: float) -> Sky:
    """The whole sky is turned about the zenith by `turn` radians, to the left."""
    turned = glm.angleAxis(turn, UP)
    sun, pole = turned * _sun_at(hour, latitude), turned * direction(0, latitude)
    elevation_deg = math.degrees(math.asin(sun.y))
    night = clamp((-elevation_deg - MOONLIT_AT_DEG) / (NIGHT_AT_DEG - MOONLIT_AT_DEG), 0, 1)
    morning = clamp(math.sin(math.radians(hour * 15)) * 2, 0, 1)
    rosiness = morning * clamp(1.5 - 1.5 * elevation_deg / TINTED_BELOW_DEG, 0, 1)
    tint = MORNING_TINT**rosiness
    table, sunlight, skylight = (light * tint for light in _daylight(elevation_deg))
    on_clouds = _daylight(elevation_deg + CLOUDS_SEE_DEG).sunlight * tint
    on_clouds = on_clouds + AFTERGLOW * np.interp(elevation_deg, *AFTERGLOW_SHARES)
    if _is_moonlit(sun):
        moonlit = _daylight(max(-elevation_deg, NIGHT_AT_DEG)).dome.mean(-1, keepdims=True)
        table = table[:, ::-1] + moonlit**MOONLIT_CONTRAST * MOONLIT_SKY * night
        sunlight, skylight = MOONLIGHT * night, skylight + MOONLIT_SKYLIGHT * night
        on_clouds = on_clouds + sunlight * (MOONLIGHT_ON_CLOUDS * night)
    soaked = np.interp(elevation_deg, *SUNLIGHT_THROUGH_CLOUDS)
    from_sky = np.interp(elevation_deg, *SKYLIGHT_ON_CLOUDS)
    shade = table[HAZE].mean(0) * 0.35 + skylight * from_sky + on_clouds * soaked
    rose = ROSE ** np.interp(elevation_deg, *ROSINESS)
    lit = (shade * 0.7 + on_clouds * (0.7 + 8 * max(sun.y, 0) ** 4)) * rose
    glow = table[GLOW].mean(0) * 0.2 * min(on_clouds[0], 1) + sunlight * (0.8 - 0.55 * night)
    return Sky(
        sun=xyz(_light_of(sun)),
        sunlight=_rgb(sunlight),
        skylight=_rgb(skylight),
        groundlight=_rgb(sunlight * GROUND_BOUNCE[0] * (1 - night) + skylight * GROUND_BOUNCE[1]),
        zenith=_shown(table[ZENITH].mean(0)),
        horizon=_shown(table[HORIZON].mean(0)),
        glow=_shown(np.maximum(glow, shade * 0.8)),
        haze=_shown(table[HAZE].mean(0) * 0.75 + skylight * 0.12),
        cloud_lit=_shown(np.maximum(lit, shade)),
        cloud_shade=_shown(shade),
        night=night,
        dome=Dome(dome.to_display(table), xyz(sun), xyz(pole)),
        cloudlight=_rgb(on_clouds),
        cloud_sun=xyz(_cloud_sun(sun, night)),
    )


def _cloud_sun(sun: glm.dvec3, night: float) -> glm.dvec3:
    """It goes over from the afterglow to the Moon by way of the zenith, so no cloud flips."""
    moonlit = glm.smoothstep(*MOON_TAKES_CLOUDS, night)
    return glm.normalize(sun * (1 - 2 * moonlit) + UP * (2 * moonlit * (1 - moonlit)))


@cache
def _tables() -> tuple[Array, Daylight]:
    with np.load(TABLES) as file:
        lights = (file[name].astype(np.float32) for name in ("domes", "sunlights", "skylights"))
        return file["elevations_deg"], Daylight(*lights)


def _daylight(elevation_deg: float) -> Daylight:
    elevations_deg, tables = _tables()
    place = float(np.interp(elevation_deg, elevations_deg, np.arange(len(elevations_deg))))
    row = min(int(place), len(elevations_deg) - 2)
    return Daylight(*(each[row] + (each[row + 1] - each[row]) * (place - row) for each in tables))


def _rgb(light: Array) -> Rgb:
    red, green, blue = light.tolist()
    return red, green, blue


def _shown(light: Array) -> Rgb:
    return _rgb(dome.to_display(light))

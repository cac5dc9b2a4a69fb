"""The tables of the sky and the sunlight: the atmosphere's model, graded as a film would be."""

import math

import numpy as np
from PIL import Image

from game import paths
from game.artwork import atmosphere
from game.geometry.mesh import Array
from game.world.grids import smoothstep
from game.world.sky import dome
from game.world.sky.daylight import TABLES
from game.world.space import ephemeris
from game.world.space.bodies import MILKY_WAY_DEG

SUN_ELEVATIONS_DEG = np.array([*range(-16, -8, 2), *range(-8, 8), 8, 10, 12, 15, 18, 24, 32, 45.0])
LUMA = np.array([0.25, 0.6, 0.15])
# The eye adapts, so brightness follows these curves. Each row is the sun's elevation in degrees,
# then the brightness of the whole sky, of the sunlight, and of the skylight on the ground.
EXPOSURE = np.array(
    [
        (-16, 0.0, 0.0, 0.0),
        (-12, 0.012, 0.0, 0.025),
        (-8, 0.05, 0.0, 0.09),
        (-4, 0.14, 0.0, 0.23),
        (-1, 0.245, 0.0, 0.345),
        (0, 0.27, 0.7, 0.38),
        (2, 0.3, 1.45, 0.43),
        (6, 0.34, 1.9, 0.48),
        (12, 0.37, 2.0, 0.48),
        (18, 0.39, 2.15, 0.43),
        (45, 0.48, 1.7, 0.37),
    ]
)
# Powers: under 1 it flattens the sky's range of brightness, and over 1 it deepens a colour.
SKY_CONTRAST = 0.82
SKYLIGHT_SATURATION = 0.7
# A low sun is red enough as it is. Rows of elevations, and of powers.
SKY_SATURATION = ((-4, 0, 6, 18, 45), (1.3, 1.6, 1.7, 1.7, 1.7))
SUN_SATURATION = ((0, 4, 12, 18, 45), (1.0, 1.45, 2.15, 2.6, 1.1))
# The brightest parts of the sky take on this much of the sunlight's colour.
GILDING = ((0, 6, 12, 18, 32), (0.22, 0.52, 0.85, 0.95, 0))
# So does the low sky all round, by this share at the horizon, and less at this rate above it.
LOW_GILDING, LOW_GILDING_FALLOFF = 0.8, 3.0
# A low sun leaves the horizon mustard, which this turns to peach.
ROSE, ROSINESS = np.array([1.08, 0.9, 1.25]), ((-2, 2, 8, 24), (0, 1.7, 1.1, 0))
# A high sun leaves it the colour of putty, which this turns to pale blue.
BLUE, BLUENESS, BLUE_FALLOFF = np.array([0.78, 0.96, 1.4]), ((20, 36), (0, 1)), 9.0
# The glow in the west warms the shadows. Rows of elevations, and of powers.
GLOW, GLOW_ON_LAND = np.array([1.3, 0.96, 0.8]), ((-6, -1, 4, 14), (0, 1, 1, 0))
# About a low sun red would run out first and leave lemon, so all colours are dimmed alike there.
SHOULDER = ((5, 12, 24), (0.24, 0.12, 0))
SUNLIT_AT_KM = 1.5
MOON_PIXELS, SKY_MAP_ROWS = 128, 256


def write_tables() -> None:
    ways, domes, sunlights, skylights = dome.ways(), [], [], []
    for elevation_deg in SUN_ELEVATIONS_DEG:
        sky, sun, ambient = (np.interp(elevation_deg, EXPOSURE[:, 0], e) for e in EXPOSURE.T[1:])
        elevation = math.radians(elevation_deg)
        toward = np.array([math.cos(elevation), math.sin(elevation), 0])
        radiance = atmosphere.sky_view(ways, toward)
        direct = atmosphere.sunlight(np.array(SUNLIT_AT_KM), np.array(max(toward[1], 0)))
        sun_hue = _hue(direct, np.interp(elevation_deg, *SUN_SATURATION))
        luma = (radiance @ LUMA)[..., None]
        bright = smoothstep(0.7, 4.5, luma / (_mean(radiance) @ LUMA))
        bright += (1 - bright) * LOW_GILDING * np.exp(-LOW_GILDING_FALLOFF * ways[..., 1:2])
        graded = _hue(radiance, np.interp(elevation_deg, *SKY_SATURATION)) * luma**SKY_CONTRAST
        graded *= sun_hue ** (bright * np.interp(elevation_deg, *GILDING))
        graded *= ROSE ** (bright * np.interp(elevation_deg, *ROSINESS))
        low = np.exp(-BLUE_FALLOFF * ways[..., 1:2])
        graded *= BLUE ** (low * np.interp(elevation_deg, *BLUENESS))
        graded *= sky / (_mean(graded) @ LUMA)
        domes.append(graded / np.hypot(1, graded[..., :1] * np.interp(elevation_deg, *SHOULDER)))
        sunlights.append(sun_hue * sun)
        sky_hue = _hue(_mean(radiance * ways[..., 1:2]), SKYLIGHT_SATURATION)
        skylights.append(sky_hue * ambient * GLOW ** np.interp(elevation_deg, *GLOW_ON_LAND))
    np.savez_compressed(
        TABLES,
        elevations_deg=SUN_ELEVATIONS_DEG,
        domes=np.array(domes, np.float16),
        sunlights=np.array(sunlights),
        skylights=np.array(skylights),
    )


def paint_moon() -> Array:
    """Its near side, from the solar system's map."""
    with Image.open(paths.RESOURCES / "space" / "moon.webp") as image:
        globe = np.asarray(image.convert("RGBA").reduce(4)) / 255
    across = (np.arange(MOON_PIXELS) + 0.5) / MOON_PIXELS * 2 - 1
    east, north = np.meshgrid(across, across)
    depth_squared: Array = 1 - east**2 - north**2
    longitude = np.arctan2(east, np.sqrt(np.maximum(depth_squared, 0)))
    rows = (0.5 - np.arcsin(north) / math.pi) * globe.shape[0]
    face = globe[rows.astype(int), ((0.5 + longitude / math.tau) * globe.shape[1]).astype(int)]
    face[..., :3] /= np.percentile(face[..., :3], 95)
    return np.asarray(face)


def paint_milky_way() -> Array:
    """The solar system's picture of it, by right ascension and declination."""
    with Image.open(paths.RESOURCES / "space" / "milky-way.webp") as image:
        band = np.asarray(image.convert("RGBA")) / 255
    hours, degrees = np.meshgrid(
        (np.arange(2 * SKY_MAP_ROWS) + 0.5) * 12 / SKY_MAP_ROWS,
        (np.arange(SKY_MAP_ROWS) + 0.5) * 180 / SKY_MAP_ROWS - 90,
    )
    ways = ephemeris.star_directions(hours.ravel(), degrees.ravel())
    centre, north, west = np.array(ephemeris.galactic_axes().to_list()) @ ways.T
    latitudes_deg = np.degrees(np.arcsin(north))
    rows = (0.5 - latitudes_deg / (2 * MILKY_WAY_DEG)).clip(0, 1) * (band.shape[0] - 1)
    columns = (0.5 + np.arctan2(west, centre) / math.tau) * (band.shape[1] - 1)
    return np.asarray(band[rows.astype(int), columns.astype(int)].reshape(*hours.shape, 4))


def _hue(light: Array, saturation: float) -> Array:
    """The colour at a brightness of 1."""
    deepened = (light / light.max(-1, keepdims=True)) ** saturation
    return np.asarray(deepened / (deepened @ LUMA)[..., None])


def _mean(table: Array) -> Array:
    """Over the hemisphere. The rows crowd at the horizon, so those count for less."""
    return np.asarray(np.average(table.mean(1), 0, np.linspace(0, 1, len(table))))

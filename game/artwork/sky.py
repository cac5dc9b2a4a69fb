"""The tables of the sky and the sunlight: the atmosphere's model, graded as a film would be."""

import math

import numpy as np
from PIL import Image

from game import paths
from game.artwork import atmosphere
from game.geometry.mesh import Array
from game.world import dome
from game.world.daylight import TABLES
from game.world.grids import smoothstep

SUN_ELEVATIONS_DEG = np.array([*range(-16, -8, 2), *range(-8, 8), 8, 10, 12, 15, 18, 24, 32, 45.0])
LUMA = np.array([0.25, 0.6, 0.15])
# The eye adapts, so brightness follows these curves. Each row is the sun's elevation in degrees,
# then the brightness of the whole sky, of the sunlight, and of the skylight on the ground.
EXPOSURE = np.array(
    [
        (-16, 0.0, 0.0, 0.0),
        (-12, 0.012, 0.0, 0.025),
        (-8, 0.05, 0.0, 0.09),
        (-4, 0.14, 0.0, 0.22),
        (-1, 0.24, 0.0, 0.33),
        (0, 0.27, 0.55, 0.36),
        (2, 0.32, 1.15, 0.41),
        (6, 0.39, 1.7, 0.46),
        (12, 0.46, 1.95, 0.48),
        (18, 0.5, 2.15, 0.44),
        (45, 0.52, 1.7, 0.37),
    ]
)
# Powers: under 1 it flattens the sky's range of brightness, and over 1 it deepens a colour.
SKY_CONTRAST = 0.82
SKYLIGHT_SATURATION = 0.7
# A low sun is red enough as it is. Rows of elevations, and of powers.
SKY_SATURATION = ((-4, 0, 6, 18, 45), (1.2, 1.35, 1.45, 1.6, 1.7))
SUN_SATURATION = ((0, 4, 12, 18, 45), (0.9, 1.15, 1.6, 2.0, 0.9))
# The brightest parts of the sky take on this much of the sunlight's colour.
GILDING = ((0, 6, 12, 18, 45), (0.1, 0.45, 0.8, 0.85, 0))
SUNLIT_AT_KM = 1.5
MOON_PIXELS = 128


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
        bright = smoothstep(0.7, 3.5, luma / (_mean(radiance) @ LUMA))
        graded = _hue(radiance, np.interp(elevation_deg, *SKY_SATURATION)) * luma**SKY_CONTRAST
        graded *= sun_hue ** (bright * np.interp(elevation_deg, *GILDING))
        domes.append(graded * sky / (_mean(graded) @ LUMA))
        sunlights.append(sun_hue * sun)
        skylights.append(_hue(_mean(radiance * ways[..., 1:2]), SKYLIGHT_SATURATION) * ambient)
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
    longitude = np.arctan2(east, np.sqrt(np.maximum(1 - east**2 - north**2, 0)))
    rows = (0.5 - np.arcsin(north) / math.pi) * globe.shape[0]
    face = globe[rows.astype(int), ((0.5 + longitude / math.tau) * globe.shape[1]).astype(int)]
    face[..., :3] /= np.percentile(face[..., :3], 95)
    return np.asarray(face)


def _hue(light: Array, saturation: float) -> Array:
    """The colour at a brightness of 1."""
    deepened = (light / light.max(-1, keepdims=True)) ** saturation
    return np.asarray(deepened / (deepened @ LUMA)[..., None])


def _mean(table: Array) -> Array:
    """Over the hemisphere. The rows crowd at the horizon, so those count for less."""
    return np.asarray(np.average(table.mean(1), 0, np.linspace(0, 1, len(table))))

"""Paints the bodies that have no free map, and the clouds, the rings and the Milky Way.

Noise is read on the sphere itself, so no seam or pole shows.
"""

from collections.abc import Callable, Sequence

import numpy as np
from noise import pnoise3

from game.geometry.mesh import Array, rgb, unit
from game.world.grids import smoothstep
from game.world.space.bodies import MILKY_WAY_DEG, RINGS_FROM, RINGS_TO

WIDTH, HEIGHT = 1024, 512
LONGITUDE, LATITUDE = np.meshgrid(
    (np.arange(WIDTH) + 0.5) / WIDTH * 360 - 180, 90 - (np.arange(HEIGHT) + 0.5) / HEIGHT * 180
)


def unit_vector(latitude: Array | float, longitude: Array | float) -> Array:
    up, around = np.radians(latitude), np.radians(longitude)
    return np.stack([np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)], -1)


SPHERE = unit_vector(LATITUDE, LONGITUDE)


def sphere_noise(waves: float, seed: int, points: Array = SPHERE, gain: float = 0.55) -> Array:
    """About -1..1."""
    places = (points * waves + 40 + seed * 7.31).reshape(-1, 3).tolist()
    return np.reshape([pnoise3(x, y, z, 6, gain) for x, y, z in places], points.shape[:2]) * 2.6


def colour_ramp(values: Array, stops: Sequence[float], colours: str) -> Array:
    inks = np.array([rgb(code) for code in colours.split()])
    return np.stack([np.interp(values, stops, channel) for channel in inks.T], -1)


def painted_over(picture: Array, colour: str, share: Array) -> Array:
    return np.asarray(picture + (rgb(colour) - picture) * share.clip(0, 1)[..., None])


def patches(spots: Sequence[tuple[float, float, float]], ragged: Array | float = 0) -> Array:
    """Each spot is a latitude, a longitude and a radius in degrees."""
    nearest = np.min(
        [
            np.degrees(np.arccos((SPHERE @ unit_vector(*spot[:2])).clip(-1, 1))) / spot[2]
            for spot in spots
        ],
        0,
    )
    return smoothstep(1.2, 0.75, nearest + ragged)


def cratered(picture: Array, count: int, seed: int, bright: float = 0.25) -> Array:
    rng, light = np.random.default_rng(seed), np.ones((HEIGHT, WIDTH))
    for centre in unit(rng.normal(size=(count, 3))):
        radius = 0.008 + 0.09 * rng.random() ** 7
        rows = np.abs(LATITUDE[:, 0] - np.degrees(np.arcsin(centre[2]))) < np.degrees(radius * 4)
        offset = (SPHERE[rows] - centre) / radius
        out = np.linalg.norm(offset, axis=-1)
        rim = np.exp(-(((out - 0.95) / 0.22) ** 2))
        light[rows] += rim * (0.1 - offset[..., 2] * 0.14) - smoothstep(0.9, 0.5, out) * 0.11
        light[rows] += np.exp(-out * out * 0.45) * bright * (rng.random() < 0.2)
    return np.asarray(picture * light[..., None])


def mercury() -> Array:
    ground = colour_ramp(sphere_noise(waves=2.5, seed=1), (-1, 1), "#605a55 #aaa094")
    caloris_basin = patches([(31, 170, 18)])
    ground = painted_over(ground, "#b5a488", caloris_basin * 0.6)
    return cratered(ground, count=1500, seed=1, bright=0.4)


def venus() -> Array:
    swept = unit_vector(LATITUDE, LONGITUDE + np.abs(LATITUDE) * 1.6) * (1, 1, 3)
    return colour_ramp(
        sphere_noise(waves=1.5, seed=2, points=swept), (-1, 0, 1), "#c39c5c #e6cc94 #f8eed0"
    )


def pluto() -> Array:
    rough = sphere_noise(waves=4, seed=13)
    ground = colour_ramp(
        LATITUDE + rough * 35, (-60, -10, 25, 70), "#9c8470 #a87a54 #c8a884 #d8ccb0"
    )
    dark = patches([(-10, x, 17) for x in (95, 120, 142, -110, -60, 0, 50)], rough * 0.7)
    heart = patches([(22, 172, 20), (16, -156, 17), (-2, -178, 16), (-16, -178, 8)], rough * 0.25)
    ground = cratered(painted_over(ground, "#45241a", dark * 0.9), count=200, seed=13)
    return painted_over(ground, "#f6ecda", heart)


def io() -> Array:
    rng, rough = np.random.default_rng(14), sphere_noise(waves=4, seed=14)
    ground = colour_ramp(
        rough - np.abs(LATITUDE) / 90, (-1.4, -0.6, 0, 0.7), "#8c6a3c #d09c44 #e8d464 #f6f2c8"
    )
    vents = [(rng.uniform(-60, 60), rng.uniform(-180, 180), rng.uniform(1, 3)) for _ in range(60)]
    plumes = patches([(lat, lon, size * 3.5) for lat, lon, size in vents[:14]], rough * 0.6)
    ground = painted_over(ground, "#d2602a", plumes * 0.7)
    return painted_over(ground, "#2c2018", patches(vents, sphere_noise(waves=20, seed=15)))


def europa() -> Array:
    ground = colour_ramp(sphere_noise(waves=3, seed=16), (-1, 0, 1), "#b8946c #e2d8c4 #f0f0ec")
    for seed in range(5):
        field = sphere_noise(waves=1 + seed * 0.7, seed=17 + seed, gain=0.22)
        # A line is at least a texel wide, or it would break into dots.
        away_texels = np.abs(field) / (np.hypot(*np.gradient(field)) + 1e-6)
        crack = smoothstep(1.5, 0.3, away_texels)
        ground = painted_over(ground, "#8e5432", crack * (0.75 - seed * 0.11))
    return ground


def callisto() -> Array:
    ground = colour_ramp(sphere_noise(waves=5, seed=24), (-1, 1), "#3c342c #6c6050")
    valhalla_basin = patches([(15, -56, 9)])
    ground = painted_over(ground, "#a89c88", valhalla_basin * 0.7)
    return cratered(ground, count=2200, seed=24, bright=1.3)


def clouds() -> Array:
    swirls = np.stack([sphere_noise(waves=2.4, seed=25 + axis, gain=0.3) for axis in range(3)], -1)
    swirled = SPHERE * (1, 1, 1.7) + swirls * 0.13
    # Cloudy at the equator and in the westerlies, and clear over the deserts between.
    belts = np.interp(np.abs(LATITUDE), (0, 10, 24, 50, 90), (0.12, 0, -0.3, 0.16, 0))
    moisture = sphere_noise(waves=3.4, seed=28, points=swirled, gain=0.68) + belts
    return np.stack([smoothstep(0.05, 0.75, moisture) * 0.95] * 3, -1)


def plasma() -> Array:
    """The Sun. Red is its heat, and green and blue say how far to swirl that."""
    swirls = np.stack([sphere_noise(waves=7, seed=37 + axis) for axis in range(3)], -1)
    granules = sphere_noise(waves=13, seed=29, points=SPHERE + swirls * 0.05, gain=0.8)
    heat = 0.62 + granules * 0.42 + sphere_noise(waves=3, seed=30) * 0.16
    sunspots = [(14, 30, 2), (17, 36, 1.2), (-12, -80, 1.8), (-18, 150, 1.6)]
    heat -= patches(sunspots, sphere_noise(waves=25, seed=31) * 0.6)
    flow = (0.5 + sphere_noise(waves=5, seed=seed) * 0.4 for seed in (32, 33))
    return np.stack([heat, *flow], -1)


def milky_way() -> Array:
    """A band about the galaxy's plane, with its centre in the middle."""
    latitude = LATITUDE * MILKY_WAY_DEG / 90
    points, central = unit_vector(latitude, LONGITUDE), np.exp(-((LONGITUDE / 50) ** 2))
    glow = np.exp(-((latitude / (6.5 + 4.5 * central**3)) ** 2)) * (0.4 + 0.6 * central)
    dust_lane_deg = sphere_noise(waves=4, seed=34, points=points) * 4
    dust = np.exp(-(((latitude - dust_lane_deg) / 2.4) ** 2)) * (0.35 + 0.5 * central)
    star_clouds = 1 + sphere_noise(waves=9, seed=35, points=points, gain=0.75) * 0.6
    light = glow * star_clouds * (1 - dust) * smoothstep(MILKY_WAY_DEG, 15, np.abs(latitude))
    return np.asarray(colour_ramp(central, (0, 1), "#8098d0 #d8c0a8") * light[..., None] * 0.36)


def rings() -> Array:
    """From the C ring out, with the Cassini and Encke gaps."""
    radii = np.linspace(RINGS_FROM, RINGS_TO, WIDTH)
    # Rows of a radius, in Saturn's radii, and of the share of light that is stopped there.
    c_ring = ((1.24, 0), (1.25, 0.15), (1.52, 0.32))
    b_ring = ((1.54, 0.75), (1.7, 0.96), (1.94, 0.94))
    cassini = ((1.952, 0.08), (2.02, 0.12))
    a_ring = ((2.03, 0.72), (2.208, 0.6), (2.214, 0.1), (2.22, 0.55), (2.26, 0.5), (2.27, 0))
    edges, covers = np.transpose([*c_ring, *b_ring, *cassini, *a_ring])
    cover = np.interp(radii, edges, covers)
    grooves = sphere_noise(
        waves=22, seed=36, points=np.stack([radii, 0 * radii, 0 * radii], -1)[None], gain=0.75
    )[0]
    ice = colour_ramp(
        radii, (1.24, 1.55, 1.8, 2.05, 2.27), "#8c8070 #c8b08c #ecd8b0 #c4b49c #b8ac9c"
    )
    return np.hstack([ice * (1 + grooves * 0.2)[:, None], cover[:, None]])[None]


PAINTERS: tuple[Callable[[], Array], ...] = (
    *(mercury, venus, pluto, io, europa, callisto),
    *(clouds, plasma, milky_way, rings),
)

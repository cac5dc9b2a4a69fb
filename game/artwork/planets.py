"""Maps of the planets and moons. Noise is read on the sphere itself, so no seam or pole shows."""

from collections.abc import Callable, Sequence

import numpy as np
from noise import pnoise3

from game.geometry.mesh import Array, rgb, unit
from game.world.grids import smoothstep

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


def banded(stops: Sequence[float], colours: str, turbulence: float, seed: int) -> Array:
    swirl = sphere_noise(waves=7, seed=seed, points=SPHERE * (1, 1, 2.2))
    streaks = sphere_noise(
        waves=2, seed=seed + 1, points=SPHERE * (1, 1, 16) + swirl[..., None] * turbulence * 0.09
    )
    picture = colour_ramp(LATITUDE + swirl * turbulence, stops, colours)
    return np.asarray(picture * (1 + streaks * 0.03 * (1 + turbulence))[..., None])


def oval(latitude: float, longitude: float, tall: float) -> Array:
    return smoothstep(
        1.1, 0.8, np.hypot((LATITUDE - latitude) / tall, (LONGITUDE - longitude) / tall / 1.9)
    )


def mercury() -> Array:
    ground = colour_ramp(sphere_noise(waves=2.5, seed=1), (-1, 1), "#605a55 #aaa094")
    return cratered(
        painted_over(ground, "#b5a488", patches([(31, 170, 18)]) * 0.6),
        count=1500,
        seed=1,
        bright=0.4,
    )


def venus() -> Array:
    swept = unit_vector(LATITUDE, LONGITUDE + np.abs(LATITUDE) * 1.6) * (1, 1, 3)
    return colour_ramp(
        sphere_noise(waves=1.5, seed=2, points=swept), (-1, 0, 1), "#c39c5c #e6cc94 #f8eed0"
    )


def moon() -> Array:
    seas = [(33, -16, 17), (28, 17, 11), (8, 31, 12), (17, 59, 8), (-8, 51, 10), (-15, 35, 6)]
    seas += [(20, -55, 20), (0, -42, 15), (-21, -17, 11), (-24, -39, 6), (56, 0, 6), (27, 148, 4)]
    rough = sphere_noise(waves=6, seed=3)
    ground = painted_over(
        colour_ramp(rough, (-1, 1), "#96938e #bdb9b2"), "#55565c", patches(seas, rough * 0.5) * 0.9
    )
    return cratered(
        painted_over(ground, "#f0eee8", patches([(-43, -11, 3.5), (10, -20, 2.5)], rough) * 0.7),
        count=1000,
        seed=3,
    )


def mars() -> Array:
    rough = sphere_noise(waves=4, seed=4)
    dark = [(9, 70, 13), (-8, 88, 14), (-8, 20, 12), (-5, 0, 8), (47, -25, 15), (-24, -40, 18)]
    dark += [(-20, 115, 15), (-24, 148, 16), (-31, -155, 15), (-12, 48, 11)]
    ground = painted_over(
        colour_ramp(rough, (-1, 1), "#a5532c #d9935c"), "#52392e", patches(dark, rough * 0.9) * 0.75
    )
    canyon = smoothstep(2.2, 0.5, np.abs(LATITUDE + 17 + LONGITUDE * 0.11 + rough * 2))
    ground = painted_over(
        ground, "#4a2c20", canyon * smoothstep(34, 24, np.abs(LONGITUDE + 68)) * 0.7
    )
    ice = smoothstep(72, 77, np.abs(LATITUDE) + rough * 8)
    return painted_over(cratered(ground, count=220, seed=4, bright=0.08), "#f6f0ea", ice)


def jupiter() -> Array:
    stops = (-90, -48, -38, -31, -24, -19, -8, -5, 5, 8, 17, 20, 25, 29, 36, 46, 90)
    colours = (
        "#75705f #9c8d76 #d9ccb4 #b39474 #eadfc8 #b67a50 #aa7352 #eee2c8 #e6cfa4 #9e6442 "
        "#b0754c #f0e6d0 #bc9068 #e2d4b8 #b09a7c #a09078 #6e6a60"
    )
    picture = painted_over(
        banded(stops, colours, turbulence=2.6, seed=5),
        "#f2e6d0",
        oval(latitude=-21, longitude=40, tall=7.2),
    )
    picture = painted_over(
        picture,
        "#c4603a",
        oval(latitude=-21.5, longitude=40, tall=5.6) * (0.9 + sphere_noise(waves=16, seed=6) * 0.2),
    )
    return painted_over(
        picture,
        "#f6f0e4",
        sum(oval(latitude=-40, longitude=x, tall=1.6) for x in (-120, -70, -20, 75, 120))
        * np.array(0.8),
    )


def saturn() -> Array:
    stops = (-90, -60, -40, -22, -10, 0, 10, 20, 34, 50, 72, 90)
    colours = "#85806a #b8a57c #dcc794 #c9ac78 #e8d5a2 #f2e2b4 "
    colours += "#e8d2a0 #c8a874 #dcc592 #bca97e #9c9878 #6f7f80"
    return banded(stops, colours, turbulence=0.6, seed=7)


def uranus() -> Array:
    return banded(
        (-90, -20, 30, 55, 90), "#94cbd6 #9cd4de #a8dde2 #c6ecea #d2f2ee", turbulence=0.1, seed=9
    )


def neptune() -> Array:
    picture = banded(
        (-90, -60, -40, 0, 40, 90),
        "#4a78d8 #3458bc #4c7fe4 #4274dc #4f86e8 #3a62c4",
        turbulence=0.8,
        seed=11,
    )
    wisps = smoothstep(
        0.5, 0.9, sphere_noise(waves=2, seed=12, points=SPHERE * (1, 1, 10))
    ) * smoothstep(55, 35, np.abs(LATITUDE))
    return painted_over(
        painted_over(picture, "#22388c", oval(latitude=-20, longitude=20, tall=8) * 0.85),
        "#eaf2ff",
        wisps * 0.8,
    )


def pluto() -> Array:
    rough = sphere_noise(waves=4, seed=13)
    ground = colour_ramp(
        LATITUDE + rough * 35, (-60, -10, 25, 70), "#9c8470 #a87a54 #c8a884 #d8ccb0"
    )
    dark = patches([(-10, x, 17) for x in (95, 120, 142, -110, -60, 0, 50)], rough * 0.7)
    heart = patches([(22, 172, 20), (16, -156, 17), (-2, -178, 16), (-16, -178, 8)], rough * 0.25)
    return painted_over(
        cratered(painted_over(ground, "#45241a", dark * 0.9), count=200, seed=13), "#f6ecda", heart
    )


def io() -> Array:
    rng, rough = np.random.default_rng(14), sphere_noise(waves=4, seed=14)
    ground = colour_ramp(
        rough - np.abs(LATITUDE) / 90, (-1.4, -0.6, 0, 0.7), "#8c6a3c #d09c44 #e8d464 #f6f2c8"
    )
    vents = [(rng.uniform(-60, 60), rng.uniform(-180, 180), rng.uniform(1, 3)) for _ in range(60)]
    plumes = patches([(lat, lon, size * 3.5) for lat, lon, size in vents[:14]], rough * 0.6)
    return painted_over(
        painted_over(ground, "#d2602a", plumes * 0.7),
        "#2c2018",
        patches(vents, sphere_noise(waves=20, seed=15)),
    )


def europa() -> Array:
    ground = colour_ramp(sphere_noise(waves=3, seed=16), (-1, 0, 1), "#b8946c #e2d8c4 #f0f0ec")
    for seed in range(5):
        crack = smoothstep(
            0.035, 0.005, np.abs(sphere_noise(waves=1 + seed * 0.7, seed=17 + seed, gain=0.22))
        )
        ground = painted_over(ground, "#8e5432", crack * (0.75 - seed * 0.09))
    return ground


def ganymede() -> Array:
    ground = colour_ramp(
        sphere_noise(waves=2, seed=23), (-1, -0.08, 0.06, 1), "#574c42 #6e6254 #a09888 #bcb8ae"
    )
    return cratered(
        painted_over(ground, "#cfd0d2", smoothstep(45, 85, np.abs(LATITUDE)) * 0.6),
        count=450,
        seed=23,
        bright=0.6,
    )


def callisto() -> Array:
    ground = painted_over(
        colour_ramp(sphere_noise(waves=5, seed=24), (-1, 1), "#3c342c #6c6050"),
        "#a89c88",
        patches([(15, -56, 9)]) * 0.7,
    )
    return cratered(ground, count=2200, seed=24, bright=1.3)


def clouds() -> Array:
    swirled = (
        SPHERE * (1, 1, 1.7)
        + np.stack([sphere_noise(waves=2.4, seed=25 + axis, gain=0.3) for axis in range(3)], -1)
        * 0.13
    )
    # Cloudy at the equator and in the westerlies, and clear painted_over the deserts between.
    belts = np.interp(np.abs(LATITUDE), (0, 10, 24, 50, 90), (0.12, 0, -0.3, 0.16, 0))
    return np.stack(
        [
            smoothstep(
                0.05, 0.75, sphere_noise(waves=3.4, seed=28, points=swirled, gain=0.68) + belts
            )
            * 0.95
        ]
        * 3,
        -1,
    )


def plasma() -> Array:
    heat = (
        0.62
        + sphere_noise(waves=13, seed=29, gain=0.8) * 0.42
        + sphere_noise(waves=3, seed=30) * 0.16
    )
    heat -= patches(
        [(14, 30, 2), (17, 36, 1.2), (-12, -80, 1.8), (-18, 150, 1.6)],
        sphere_noise(waves=25, seed=31) * 0.6,
    )
    return np.stack(
        [
            heat,
            0.5 + sphere_noise(waves=5, seed=32) * 0.4,
            0.5 + sphere_noise(waves=5, seed=33) * 0.4,
        ],
        -1,
    )


def milky_way() -> Array:
    """From 22 degrees north of the galaxy's plane to 22 south, with its centre in the middle."""
    latitude = LATITUDE * 22 / 90
    points, central = unit_vector(latitude, LONGITUDE), np.exp(-((LONGITUDE / 50) ** 2))
    glow = np.exp(-((latitude / (6.5 + 4.5 * central**3)) ** 2)) * (0.4 + 0.6 * central)
    dust = np.exp(
        -(((latitude - sphere_noise(waves=4, seed=34, points=points) * 4) / 2.4) ** 2)
    ) * (0.35 + 0.5 * central)
    light = (
        glow
        * (1 + sphere_noise(waves=9, seed=35, points=points, gain=0.75) * 0.6)
        * (1 - dust)
        * smoothstep(22, 15, np.abs(latitude))
    )
    return np.asarray(colour_ramp(central, (0, 1), "#8098d0 #d8c0a8") * light[..., None] * 0.36)


def rings() -> Array:
    """From the C ring out, with the Cassini and Encke gaps."""
    radii = np.linspace(1.24, 2.27, WIDTH)
    edges = (1.24, 1.25, 1.52, 1.54, 1.7, 1.94, 1.952, 2.02, 2.03, 2.208, 2.214, 2.22, 2.26, 2.27)
    cover = np.interp(
        radii, edges, (0, 0.15, 0.32, 0.75, 0.96, 0.94, 0.08, 0.12, 0.72, 0.6, 0.1, 0.55, 0.5, 0)
    )
    grooves = sphere_noise(
        waves=22, seed=36, points=np.stack([radii, 0 * radii, 0 * radii], -1)[None], gain=0.75
    )[0]
    ice = colour_ramp(
        radii, (1.24, 1.55, 1.8, 2.05, 2.27), "#8c8070 #c8b08c #ecd8b0 #c4b49c #b8ac9c"
    )
    return np.hstack([ice * (1 + grooves * 0.2)[:, None], cover[:, None]])[None]


PAINTERS: tuple[Callable[[], Array], ...] = (
    *(mercury, venus, moon, mars, jupiter, saturn, uranus, neptune, pluto),
    *(io, europa, ganymede, callisto, clouds, plasma, milky_way, rings),
)

"""The sky at each time of day, its clouds, and the fog."""

import math
from dataclasses import replace
from functools import cache

import numpy as np

from game.frame import Fog, FogMode, Sky
from game.geometry.mesh import Array, rgb, unit
from game.geometry.transforms import clamp, direction
from game.world import grids
from game.world.recipes import SkyRecipe, TimeOfDay, WorldRecipe

CLOUD_PICTURES = 8
CLOUDS_WHEN_OVERCAST = 200
SHADE_CELLS = 256
STARS = 1500
# At the visibility distance this much of a thing still shows through exponential fog.
SEEN_AT_LIMIT = 0.02
SUN_ELEVATION_DEG: dict[TimeOfDay, float] = {"dawn": 12, "noon": 43, "golden": 18, "night": 27}

SKIES: dict[TimeOfDay, Sky] = {
    "dawn": Sky(
        sun=(0, 1, 0),
        sunlight=(2.9, 1.55, 0.95),
        skylight=(0.42, 0.48, 0.74),
        groundlight=(0.20, 0.15, 0.18),
        zenith=rgb("#2f4f96"),
        horizon=rgb("#dcb9c4"),
        glow=rgb("#ffc58c"),
        haze=rgb("#7d85b8"),
        cloud_lit=rgb("#ffdcc2"),
        cloud_shade=rgb("#817aa5"),
    ),
    "noon": Sky(
        sun=(0, 1, 0),
        sunlight=(1.85, 1.70, 1.42),
        skylight=(0.25, 0.36, 0.60),
        groundlight=(0.20, 0.21, 0.16),
        zenith=rgb("#1d5cc0"),
        horizon=rgb("#bfdaf0"),
        glow=rgb("#f4f4ec"),
        haze=rgb("#6c9fdc"),
        cloud_lit=rgb("#fffefa"),
        cloud_shade=rgb("#96abca"),
    ),
    "golden": Sky(
        sun=(0, 1, 0),
        sunlight=(3.1, 2.05, 1.05),
        skylight=(0.36, 0.43, 0.64),
        groundlight=(0.27, 0.19, 0.12),
        zenith=rgb("#28599f"),
        horizon=rgb("#d8cfc6"),
        glow=rgb("#ffd28a"),
        haze=rgb("#8496bd"),
        cloud_lit=rgb("#ffecc8"),
        cloud_shade=rgb("#8f8da6"),
    ),
    "night": Sky(
        sun=(0, 1, 0),
        sunlight=(0.24, 0.33, 0.55),
        skylight=(0.04, 0.06, 0.13),
        groundlight=(0.010, 0.012, 0.02),
        zenith=rgb("#040818"),
        horizon=rgb("#1b2a4c"),
        glow=rgb("#3a5080"),
        haze=rgb("#111d3d"),
        cloud_lit=rgb("#5d6f99"),
        cloud_shade=rgb("#161f3a"),
        night=1,
    ),
}


def sky(recipe: SkyRecipe) -> Sky:
    elevation = math.radians(SUN_ELEVATION_DEG[recipe.time])
    sun = direction(math.radians(recipe.sun_heading_deg), elevation)
    return replace(SKIES[recipe.time], sun=(sun.x, sun.y, sun.z))


def fog(recipe: WorldRecipe, mode: FogMode, top_m: float) -> Fog:
    """The density is chosen so that every mode hides things at the same distance."""
    optical_depth = -math.log(SEEN_AT_LIMIT)
    reach = {"linear": 1, "exp": optical_depth, "exp2": math.sqrt(optical_depth)}[mode]
    return Fog(
        mode,
        density_per_m=reach / recipe.fog.visibility_m,
        mist=recipe.sky.mist,
        mist_height_m=max(40, top_m * 0.11),
    )


def clouds(recipe: SkyRecipe, seed: int, span_m: float) -> Array:
    """Scattered over a jittered grid, so that they neither pile up nor line up."""
    rng = np.random.default_rng(seed)
    side = math.ceil(math.sqrt(CLOUDS_WHEN_OVERCAST))
    count = round(CLOUDS_WHEN_OVERCAST * recipe.clouds)
    rows, columns = np.divmod(np.argsort(rng.random(side * side))[:count], side)
    across, down, size, lift, picture = rng.random((5, count))
    half_width = 330 + 620 * size * size
    height = recipe.cloud_base_m + half_width * 0.3 + lift * 160
    x, z = (columns + across * 0.8) / side * span_m, (rows + down * 0.8) / side * span_m
    columns_out = [x, height, z, half_width, np.floor(picture * CLOUD_PICTURES), np.ones_like(x)]
    return np.stack(columns_out, 1).astype(np.float32)


def cloud_shade(clouds: Array, sun: tuple[float, float, float], span_m: float) -> Array:
    """A map of how much sunlight the clouds take from the ground."""
    metres = np.arange(SHADE_CELLS, dtype=np.float32) * (span_m / SHADE_CELLS)
    shade = np.zeros((SHADE_CELLS, SHADE_CELLS), np.float32)
    for x, y, z, half_width, *_ in clouds:
        east, south = (
            ((metres - centre + y * toward / sun[1] + span_m / 2) % span_m - span_m / 2) ** 2
            for centre, toward in ((x, sun[0]), (z, sun[2]))
        )
        shade += np.maximum(1 - (east + south[:, None]) / (half_width * 0.85) ** 2, 0)
    return grids.smoothstep(0, 0.7, shade) * np.float32(0.62)


def whiteout(clouds: Array, x: float, y: float, z: float, span_m: float) -> float:
    """How deep inside a cloud this place is, 0..1."""
    offsets = (clouds[:, :3] - (x, y, z) + span_m / 2) % span_m - span_m / 2
    nearest = (np.square(offsets) @ (1, 6, 1) / np.square(clouds[:, 3])).min(initial=1)
    return clamp(1.8 - 2.6 * math.sqrt(nearest), 0, 1)


@cache
def stars() -> Array:
    rng = np.random.default_rng(6)
    directions = unit(rng.normal(size=(STARS, 3)))
    directions[:, 1] = np.abs(directions[:, 1])
    # They sink into the haze near the horizon.
    brightness = (0.16 + rng.random(STARS) ** 7) * np.minimum(directions[:, 1] * 7, 1)
    return np.column_stack([directions, brightness])

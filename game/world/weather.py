"""The sky at each time of day, and the fog."""

import math
from dataclasses import replace
from functools import cache

import numpy as np

from game.frame import Fog, FogMode, Sky
from game.geometry.mesh import Array, rgb, unit
from game.geometry.transforms import direction
from game.world.recipes import SkyRecipe, TimeOfDay, WorldRecipe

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


@cache
def stars() -> Array:
    rng = np.random.default_rng(6)
    directions = unit(rng.normal(size=(STARS, 3)))
    directions[:, 1] = np.abs(directions[:, 1])
    # They sink into the haze near the horizon.
    brightness = (0.16 + rng.random(STARS) ** 7) * np.minimum(directions[:, 1] * 7, 1)
    return np.column_stack([directions, brightness])

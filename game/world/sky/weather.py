"""The fog."""

import math
from dataclasses import replace
from functools import lru_cache

from game.frame import Fog, FogMode, Sky
from game.geometry.mesh import rgb, scaled
from game.world.recipes import FogRecipe

# At the visibility distance this much of a thing still shows through exponential fog.
SEEN_AT_LIMIT = 0.02
OPTICAL_DEPTH = -math.log(SEEN_AT_LIMIT)
# The density times the visibility, so that every mode hides things at the same distance.
REACH: dict[FogMode, float] = {"linear": 1, "exp": OPTICAL_DEPTH, "exp2": math.sqrt(OPTICAL_DEPTH)}
# With a density of 0 the land's edge would no longer melt into the sky.
CLEAR_AIR = Fog("exp", density_per_m=1e-9)
# A coloured fog veils the sky as a layer this deep would.
LAYER_M = 300
# Under clouds this bright, a fog shows its full colour.
FULL_DAYLIGHT = 0.9


def fog(recipe: FogRecipe, mist: float, top_m: float) -> Fog:
    if recipe.mode == "off":
        return CLEAR_AIR
    per_km = recipe.density_per_km
    return Fog(
        recipe.mode,
        density_per_m=per_km / 1000 if per_km else REACH[recipe.mode] / recipe.visibility_m,
        mist=mist,
        mist_height_m=max(40, top_m * 0.11),
        start_share=recipe.start_share,
    )


def visibility_m(fog: Fog) -> float:
    return REACH[fog.mode] / fog.density_per_m


def share_seen(fog: Fog, distance_m: float) -> float:
    """As `fog_factor` in fog.glsl."""
    depth = fog.density_per_m * distance_m
    if fog.mode == "linear":
        return min(max((1 - depth) / (1 - fog.start_share), 0), 1)
    return math.exp(-depth if fog.mode == "exp" else -depth * depth)


@lru_cache(4)
def veiled(sky: Sky, colour: str, visibility_m: float) -> Sky:
    """Far things fade into the sky, so it is the sky that takes a fog's colour."""
    lit = scaled(rgb(colour), min(max(sky.cloud_lit) / FULL_DAYLIGHT, 1))
    return replace(sky, haze=lit, horizon=lit, veil=OPTICAL_DEPTH * LAYER_M / visibility_m)

"""The fog."""

import math

from game.frame import Fog, FogMode
from game.world.recipes import WorldRecipe

# At the visibility distance this much of a thing still shows through exponential fog.
SEEN_AT_LIMIT = 0.02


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

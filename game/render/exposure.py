"""How far the eye has adapted to the light of the hour."""

from functools import lru_cache

from game.frame import Sky

# With this much light on level ground the exposure is 1. A clear noon has somewhat less.
FULL_LIGHT = 2.4
# The eye makes up for only part of the dark, so that dusk still looks like dusk.
ADAPTATION, MOST_EXPOSURE = 0.2, 1.8
# Slopes that face a low sun catch about this share of it.
LEAST_SUN_SHARE = 0.3


@lru_cache(2)
def exposure(sky: Sky | None) -> float:
    if sky is None:
        return 1
    light = sky.sunlight[1] * max(sky.sun[1], LEAST_SUN_SHARE) + sky.skylight[1]
    return min(float((FULL_LIGHT / max(light, 1e-6)) ** ADAPTATION), MOST_EXPOSURE)

"""How a sound's place and motion change what an ear hears of it."""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

from pyglm import glm

from game.geometry.transforms import clamp
from game.scenes.soundscape import Ear, Origin
from game.world.sky.lightning import SOUND_MPS

# As far as a chase camera is from its plane, a sound is whole, and comes at once.
NEAR_M = 35
# Nothing is in one ear alone, and what is very close is in both.
WIDEST_PAN, BOTH_EARS_WITHIN_M = 0.8, 6
# The air takes half of the highs over this distance, and the head this share of those from behind.
HALF_DULL_AT_M, DULL_BEHIND = 450, 0.3
# The formula goes to infinity at the speed of sound, which planes and missiles reach.
LEAST_CLOSING_MPS, LOWEST_DOPPLER, HIGHEST_DOPPLER = 60, 0.5, 2.2


class Heard(NamedTuple):
    gain: float = 1
    # -1 is left, and 1 right.
    pan: float = 0
    # The share that goes through the mixer's low-pass filter.
    dullness: float = 0
    doppler: float = 1
    delay_s: float = 0


def stereo(pan: float) -> complex:
    """The gains of left and right, at constant power. In the centre both are 1."""
    return cmath.rect(math.sqrt(2), (pan + 1) * math.pi / 4)


def heard(origin: Origin, ears: Sequence[Ear]) -> Heard:
    """By the nearest ear."""
    place = origin.place
    ear = ears[0] if len(ears) == 1 else min(ears, key=lambda e: glm.distance(e.place, place))
    offset = place - ear.place
    away_m = glm.length(offset)
    right, _up, back = glm.conjugate(ear.rotation) * offset / (away_m + BOTH_EARS_WITHIN_M)
    pan = ear.pan + right * (WIDEST_PAN - abs(ear.pan))
    if origin.half_at_m == math.inf:
        return Heard(pan=pan)
    beyond_m, way = max(away_m - NEAR_M, 0), offset / (away_m or 1)
    brightness = HALF_DULL_AT_M / (HALF_DULL_AT_M + beyond_m) * (1 - DULL_BEHIND * max(back, 0))
    at_ear = max(SOUND_MPS + glm.dot(ear.velocity, way), LEAST_CLOSING_MPS)
    at_origin = max(SOUND_MPS + glm.dot(origin.velocity, way), LEAST_CLOSING_MPS)
    return Heard(
        gain=origin.half_at_m / (origin.half_at_m + beyond_m),
        pan=pan,
        dullness=1 - brightness,
        doppler=clamp(at_ear / at_origin, LOWEST_DOPPLER, HIGHEST_DOPPLER),
        delay_s=beyond_m / SOUND_MPS,
    )

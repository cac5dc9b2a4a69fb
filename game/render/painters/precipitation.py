"""Paints rain and snow."""

from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.frame import Frame
from game.render.opengl.buffers import Geometry
from game.render.opengl.programs import use_program
from game.render.tiers import Tier

MOST_DROPS = 5000
SOFTWARE_DROPS = {"low": 450, "medium": 1400}


class Fall(NamedTuple):
    box_m: float
    radius_m: float
    opacity: float
    # A streak is the path of a drop in this time.
    shutter_s: float
    flutter_m: float = 0


RAIN = Fall(box_m=46, radius_m=0.008, opacity=0.85, shutter_s=1 / 45)
SNOW = Fall(box_m=52, radius_m=0.026, opacity=1, shutter_s=1 / 260, flutter_m=0.35)


class PrecipitationPainter:
    def __init__(self, tier: Tier) -> None:
        self._count = SOFTWARE_DROPS.get(tier.name, MOST_DROPS)
        # Fewer drops are drawn larger, to look as heavy.
        self._size = (MOST_DROPS / self._count) ** 0.25
        drops = np.random.default_rng(3).random((self._count, 4))
        self._drops = Geometry((4,), per_instance=True).holding(drops)

    def draw(self, frame: Frame) -> None:
        weather = frame.weather
        if not (amount := weather.rain or weather.snow):
            return
        fall = RAIN if weather.rain else SNOW
        program = use_program("precipitation")
        program.set("box", *glm.fract((weather.fallen_m - frame.view.eye) / fall.box_m), fall.box_m)
        program.set("streak", *(weather.fall_mps * fall.shutter_s), fall.radius_m * self._size)
        # A long, thin triangle is dear without a GPU, and one is enough for a streak.
        tapers = fall is RAIN and self._count < MOST_DROPS
        program.set("style", fall.opacity, fall.flutter_m, tapers)
        self._drops.draw_strip(3 if tapers else 4, round(self._count * amount))

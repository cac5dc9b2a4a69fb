"""The landmarks' lamps at night: points of light, and the pools that they cast on the ground."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.frame import Lamp, Shape
from game.geometry.eye_cache import EyeCache
from game.geometry.mesh import Array, scaled
from game.scenes.flight.look.draw_list import DrawList
from game.world.landmarks.airway import wrapped
from game.world.landmarks.landmark import Landmark

SEEN_WITHIN_M = 6000
# Those in reach are looked up again when the eye has moved this far.
SLACK_M = 60
FLASH_S = 0.35
# A lamp lights the ground this far around it, when the eye is within the second distance.
REACH_M, LIGHTS_WITHIN_M, STRENGTH = 26, 450, 4
# Its light comes from this far above it.
LIFT = glm.dvec3(0, 2, 0)


class NearLamps(NamedTuple):
    sprites: Array
    periods_s: Array
    # Those that may light the ground, at their full strength, each with its period.
    pools: list[tuple[Lamp, float]]


class LampLook:
    def __init__(self, landmarks: Sequence[Landmark], span_m: float) -> None:
        lamps = [lamp for landmark in landmarks for lamp in landmark.lamps]
        # A steady lamp is one whose flashes follow each other without a gap.
        self._periods_s = np.array([lamp.flash_every_s or FLASH_S for lamp in lamps])
        self._sprites = np.array(
            [(*lamp.position, -lamp.pixels, 0, 0, 0, Shape.STAR, *lamp.colour, 0) for lamp in lamps]
        )
        self._span_m, self._near = span_m, EyeCache[NearLamps](SLACK_M)

    def add_to(self, drawn: DrawList) -> None:
        if not len(self._sprites):
            return
        eye, time_s = drawn.sight.eye, drawn.world_time_s
        sprites, periods_s, pools = self._near.around(eye, self._around)
        _, is_seen = drawn.sight.of_many(sprites[:, :3].T, np.zeros(1))
        drawn.sprites.insert(0, sprites.compress(is_seen & (time_s % periods_s < FLASH_S), 0))
        for lamp, period_s in pools:
            # It fades in as the eye comes near.
            share = 3 * (1 - glm.distance(lamp.place - LIFT, eye) / LIGHTS_WITHIN_M)
            if share > 0 and time_s % period_s < FLASH_S:
                drawn.frame.lamps.append(
                    lamp if share >= 1 else Lamp(lamp.place, scaled(lamp.colour, share), REACH_M)
                )

    def _around(self, eye: glm.dvec3) -> NearLamps:
        sprites = self._sprites.copy()
        offsets = wrapped(sprites[:, 0:3:2] - tuple(eye.xz), self._span_m)
        sprites[:, 0:3:2] = offsets + tuple(eye.xz)
        away_m = np.linalg.norm(offsets, axis=1)
        is_seen, is_close = away_m < SEEN_WITHIN_M, away_m < LIGHTS_WITHIN_M + SLACK_M
        places, colours = sprites[is_close, :3], sprites[is_close, 8:11] ** 2 * STRENGTH
        rows = np.column_stack([places, colours, self._periods_s[is_close]]).tolist()
        pools = [
            (Lamp(glm.dvec3(x, y, z) + LIFT, (red, green, blue), REACH_M), period_s)
            for x, y, z, red, green, blue, period_s in rows
        ]
        return NearLamps(sprites[is_seen], self._periods_s[is_seen], pools)

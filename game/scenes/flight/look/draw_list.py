"""Gathers what the parts of the stage add to one frame."""

import struct
from collections.abc import Callable
from itertools import starmap

import numpy as np
from pyglm import glm

from game.frame import NO_LINES, NO_SPRITES, Frame, Shape
from game.geometry.mesh import Array
from game.geometry.sight import Sight
from game.world.controls import STEP_S, STEPS_PER_BEAT
from game.world.particles import STILL, Burst, Rgba

SPRITE = struct.Struct(f"{NO_SPRITES.shape[1]}d")
Emit = Callable[[Burst], None]


class DrawList:
    def __init__(self, frame: Frame, alpha: float, world_time_s: float) -> None:
        """The frame lies the share `alpha` of the way from the step before to the latest one."""
        self.frame, self.items, self.alpha = frame, frame.items, alpha
        self.lag_s = (1 - alpha) * STEP_S
        self.world_time_s = world_time_s - self.lag_s
        self.beat = round(world_time_s / STEP_S) // STEPS_PER_BEAT
        self.sight = Sight(frame.view.eye, frame.view.rotation, frame.view.fov_deg)
        self.sprites: list[Array] = [frame.sprites]
        self.lines: list[Array] = [frame.lines]
        # Single sprites, which lie over all the others.
        self.lights: list[tuple[float, ...]] = []

    def add_light(
        self, shape: Shape, place: glm.dvec3, radius_m: float, rgba: Rgba, reach: glm.dvec3 = STILL
    ) -> None:
        """One sprite, stretched by `reach` each way."""
        self.lights.append((*place, radius_m, *reach, shape, *rgba))

    def finish(self) -> None:
        frame, lights = self.frame, starmap(SPRITE.pack, self.lights)
        frame.sprites = _joined(self.sprites, NO_SPRITES.shape[1], *lights)
        frame.lines = _joined(self.lines, NO_LINES.shape[1])


def _joined(parts: list[Array], width: int, *more: bytes) -> Array:
    """For a few short arrays, `np.concatenate` takes longer to set up than this does in all."""
    rows = [part.astype(float, copy=False).tobytes() for part in parts if len(part)]
    data = bytearray().join([*rows, *more])
    return np.ndarray((len(data) // (8 * width), width), float, data)

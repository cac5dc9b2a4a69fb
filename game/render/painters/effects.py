"""Paints sprites and lines."""

import numpy as np
from pyglm import glm

from game.frame import Frame
from game.geometry.mesh import Array
from game.render.opengl import textures
from game.render.opengl.buffers import Geometry
from game.render.opengl.programs import use_program
from game.render.tiers import Tier

# A point of a line is two vertices of eight floats.
POINT_BYTES = 2 * 8 * 4


def _from_eye(rows: Array, eye: glm.dvec3) -> Array:
    # With a row for each, as numpy takes far longer to set up a broadcast.
    offsets = eye.to_bytes().ljust(8 * rows.shape[1], b"\0") * len(rows)
    return np.asarray(rows - np.ndarray(rows.shape, float, offsets), np.float32)


class EffectPainter:
    def __init__(self, tier: Tier) -> None:
        self._defines = (tier.define,) if tier.volumetric_clouds else ()
        self._sprites = Geometry((4, 4, 4), per_instance=True)
        # The attributes run on into the rows that follow, so a vertex sees its neighbours.
        self._lines = Geometry((4,) * 9, row_width=8)
        self._sprite_count = self._point_count = 0
        self._sheet = textures.artwork("sprites")
        self._sampler = textures.POINT if tier.name == "low" else textures.CLAMPED

    def upload(self, frame: Frame) -> None:
        """Once for a frame. In a mirror, the shaders move the places to the mirrored eye."""
        eye = frame.view.eye
        self._sprite_count, self._point_count = len(frame.sprites), len(frame.lines)
        if self._sprite_count:
            self._sprites.rows.fill(_from_eye(frame.sprites, eye).tobytes())
        if self._point_count > 1:
            both_edges = _from_eye(frame.lines, eye).repeat(2, 0).tobytes()
            # Each end is its own neighbour.
            first, last = both_edges[:POINT_BYTES], both_edges[-POINT_BYTES:]
            self._lines.rows.fill(first + both_edges + last)

    def draw(self, level_m: float = 0, side: int = 0) -> None:
        """With a `side` of 1 or -1, only what is above or below this height over the eye."""
        # Both programs are asked for even with nothing to draw, so neither is compiled mid-scene.
        shader = use_program("lines", *self._defines)
        if self._point_count > 1:
            shader.set("layer", level_m, side)
            self._lines.draw_strip(2 * self._point_count)
        shader = use_program("sprites", *self._defines)
        if self._sprite_count:
            self._sheet.bind("sprites", self._sampler)
            shader.set("layer", level_m, side)
            self._sprites.draw_strip(4, self._sprite_count)

"""Paints sprites and lines."""

import numpy as np
from pyglm import glm

from game.geometry.mesh import Array
from game.render import textures
from game.render.buffers import Geometry, floats
from game.render.programs import program, use_program

# A point of a line is two vertices of eight floats.
POINT_BYTES = 2 * 8 * 4


def _from_eye(rows: Array, eye: glm.dvec3) -> Array:
    moved = rows.astype(np.float32)
    moved[:, :3] = rows[:, :3] - eye.to_tuple()
    return moved


class EffectPainter:
    def __init__(self) -> None:
        self._sprites = Geometry((4, 4, 4), per_instance=True)
        # The attributes run on into the rows that follow, so a vertex sees its neighbours.
        self._lines = Geometry((4,) * 9, row_width=8)
        self._sheet = textures.artwork("sprites")
        # Any scene may bring these in at any moment, which is no time to compile them.
        program("sprites")
        program("lines")

    def draw_sprites(self, sprites: Array, eye: glm.dvec3) -> None:
        if len(sprites):
            self._sheet.bind("sprites")
            use_program("sprites")
            self._sprites.rows.fill(floats(_from_eye(sprites, eye)))
            self._sprites.draw_strip(4, len(sprites))

    def draw_lines(self, lines: Array, eye: glm.dvec3) -> None:
        if len(lines) > 1:
            use_program("lines")
            both_edges = floats(_from_eye(lines, eye).repeat(2, 0))
            # Each end is its own neighbour.
            first, last = both_edges[:POINT_BYTES], both_edges[-POINT_BYTES:]
            self._lines.rows.fill(first + both_edges + last)
            self._lines.draw_strip(2 * len(lines))

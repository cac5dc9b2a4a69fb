"""Paints sprites and lines."""

import numpy as np
from pyglm import glm

from game.geometry.mesh import Array
from game.render import textures
from game.render.buffers import Geometry, floats
from game.render.programs import program


def _from_eye(rows: Array, eye: glm.dvec3) -> Array:
    moved = rows.astype(np.float32)
    moved[:, :3] = rows[:, :3] - eye.to_tuple()
    return moved


class EffectPainter:
    def __init__(self) -> None:
        self._sprites = Geometry((4, 4, 4), per_instance=True)
        # The attributes run on into the rows that follow, so a vertex sees its neighbours.
        self._lines = Geometry((4,) * 9, row_width=8)
        self._sprite_program, self._line_program = program("sprites"), program("lines")
        textures.artwork("sprites")

    def draw_sprites(self, sprites: Array, eye: glm.dvec3) -> None:
        if len(sprites):
            self._sprite_program.use()
            self._sprites.rows.fill(floats(_from_eye(sprites, eye)))
            self._sprites.draw_strip(4, len(sprites))

    def draw_lines(self, lines: Array, eye: glm.dvec3) -> None:
        if len(lines) > 1:
            self._line_program.use()
            both_edges = floats(_from_eye(lines, eye).repeat(2, 0))
            self._lines.rows.fill(both_edges[:64] + both_edges + both_edges[-64:])
            self._lines.draw_strip(2 * len(lines))

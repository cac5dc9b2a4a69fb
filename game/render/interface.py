"""Paints the interface's canvas over the picture."""

import numpy as np
from pyglet import gl

from game.render.buffers import Geometry
from game.render.programs import program
from game.render.textures import Surface, Texture
from game.ui.canvas import QUAD, Canvas


class InterfacePainter:
    def __init__(self) -> None:
        self._atlas_size = 0
        self._quads = Geometry((4, 4, 4, 2), per_instance=True)

    def draw(self, canvas: Canvas, surface: Surface) -> None:
        if self._atlas_size != canvas.atlas.size:
            self._atlas_size = size = canvas.atlas.size
            self._atlas = Texture((size, size), np.zeros((size, size, 4), np.uint8))
            self._atlas.bind("atlas")
        for x, y, image in canvas.atlas.pending:
            self._atlas.patch(x, y, image.size, image.tobytes())
        canvas.atlas.pending.clear()
        quads = b"".join(canvas.quads)
        surface.use()
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        program("canvas").use().set("window_size", *surface.size)
        self._quads.rows.fill(quads)
        self._quads.draw_strip(4, len(quads) // QUAD.size)

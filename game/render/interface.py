"""Paints the interface's canvas over the picture."""

import numpy as np

from game.render import gl_state
from game.render.buffers import Geometry
from game.render.framebuffers import Framebuffer
from game.render.gl_state import Rectangle
from game.render.programs import use_program
from game.render.textures import Texture
from game.ui.canvas import QUAD, Canvas


class InterfacePainter:
    def __init__(self) -> None:
        self._atlas_size = 0
        self._quads = Geometry((4, 4, 4, 2), per_instance=True)

    def draw(self, canvas: Canvas, output: Framebuffer) -> None:
        if self._atlas_size != canvas.atlas.size:
            self._atlas_size = size = canvas.atlas.size
            self._atlas = Texture((size, size), np.zeros((size, size, 4), np.uint8))
        for x, y, image in canvas.atlas.pending:
            self._atlas.write(x, y, image.size, image.tobytes())
        canvas.atlas.pending.clear()
        self._atlas.bind("atlas")
        if canvas.halves:
            for half, area in zip(canvas.halves, output.area.halves(), strict=True):
                self._draw_quads(half, output, area)
        self._draw_quads(canvas, output, output.area)

    def _draw_quads(self, canvas: Canvas, output: Framebuffer, area: Rectangle) -> None:
        quads = b"".join(canvas.quads)
        self._quads.rows.fill(quads)
        with output.bound(area), gl_state.blending(True):
            use_program("canvas").set("window_size", area.width, area.height)
            self._quads.draw_strip(4, len(quads) // QUAD.size)

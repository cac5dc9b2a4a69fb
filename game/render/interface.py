"""Paints the interface's canvas over the picture."""

import numpy as np

from game.geometry.mesh import Array
from game.render import gl_state
from game.render.buffers import Geometry
from game.render.framebuffers import Framebuffer
from game.render.gl_state import Rectangle
from game.render.programs import use_program
from game.render.textures import Texture
from game.ui.canvas import QUAD, Canvas

# A plain box of this area is drawn by itself, without the atlas, which halves its cost with no GPU.
PANEL_PIXELS = 30_000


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
        quads = np.frombuffer(b"".join(canvas.quads), np.float32).reshape(-1, QUAD.size // 4)
        half_width, half_height, left, _, right = quads[:, 2:7].T
        is_panel = (left == right) & (4 * half_width * half_height > PANEL_PIXELS)
        first = 0
        with output.bound(area), gl_state.blending(True):
            for panel in np.flatnonzero(is_panel).tolist():
                self._draw_run(quads[first:panel], area)
                self._draw_run(quads[panel : panel + 1], area, "PLAIN")
                first = panel + 1
            self._draw_run(quads[first:], area)

    def _draw_run(self, quads: Array, area: Rectangle, *defines: str) -> None:
        if len(quads):
            self._quads.rows.fill(quads.tobytes())
            use_program("canvas", *defines).set("window_size", area.width, area.height)
            self._quads.draw_strip(4, len(quads))

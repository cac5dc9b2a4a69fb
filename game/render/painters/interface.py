"""Paints the interface's canvas over the picture."""

from itertools import compress, count, repeat
from operator import lt, mul

import numpy as np

from game.render.opengl import gl_state
from game.render.opengl.buffers import Geometry
from game.render.opengl.framebuffers import Framebuffer
from game.render.opengl.gl_state import Rectangle
from game.render.opengl.programs import use_program
from game.render.opengl.textures import Texture
from game.ui.drawing.canvas import QUAD, Canvas

# A plain box of this area is drawn by itself, without the atlas, which halves its cost with no GPU.
PANEL_PIXELS = 30_000


class InterfacePainter:
    def __init__(self) -> None:
        self._atlas_size = 0
        self._quads = Geometry((4, 4, 4, 2), per_instance=True)

    def upload(self, canvas: Canvas) -> None:
        """What is new in its atlas. A software driver first finishes all that has been drawn."""
        if self._atlas_size != canvas.atlas.size:
            self._atlas_size = size = canvas.atlas.size
            self._atlas = Texture((size, size), np.zeros((size, size, 4), np.uint8))
        for x, y, image in canvas.atlas.pending:
            self._atlas.write(x, y, image.size, image.tobytes())
        canvas.atlas.pending.clear()

    def draw(self, canvas: Canvas, output: Framebuffer, has_gpu: bool = False) -> None:
        self.upload(canvas)
        self._atlas.bind("atlas")
        if canvas.halves:
            for half, area in zip(canvas.halves, output.area.halves(), strict=True):
                self._draw_quads(half, output, area, has_gpu)
        self._draw_quads(canvas, output, output.area, has_gpu)

    def _draw_quads(
        self, canvas: Canvas, output: Framebuffer, area: Rectangle, has_gpu: bool
    ) -> None:
        quads, first = b"".join(canvas.quads), 0
        with output.bound(area), gl_state.blending(True):
            for panel in () if has_gpu else _panels_in(quads):
                self._draw_run(quads[first:panel], area)
                self._draw_run(quads[panel : panel + QUAD.size], area, "PLAIN")
                first = panel + QUAD.size
            self._draw_run(quads[first:], area)

    def _draw_run(self, quads: bytes, area: Rectangle, *defines: str) -> None:
        if quads:
            self._quads.rows.fill(quads)
            use_program("canvas", *defines).set("window_size", area.width, area.height)
            self._quads.draw_strip(4, len(quads) // QUAD.size)


def _panels_in(quads: bytes) -> list[int]:
    """The first byte of each. Mostly there is none, which numpy would take far longer to say."""
    floats, stride = memoryview(quads).cast("f"), QUAD.size // 4
    quarter_areas = map(mul, floats[2::stride], floats[3::stride])
    large = compress(count(), map(lt, repeat(PANEL_PIXELS / 4), quarter_areas))
    # A plain box has no tile: its left and right edges in the atlas are the same.
    return [n * QUAD.size for n in large if floats[n * stride + 4] == floats[n * stride + 6]]

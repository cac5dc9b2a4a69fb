"""Paints the interface's canvas over the picture."""

from collections.abc import Iterator
from itertools import compress, count, groupby, repeat
from operator import lt, mul

import numpy as np

from game.render.opengl import gl_state
from game.render.opengl.buffers import Geometry
from game.render.opengl.framebuffers import Framebuffer
from game.render.opengl.gl_state import Rectangle
from game.render.opengl.programs import use_program
from game.render.opengl.textures import CLAMPED, POINT, Sampler, Texture
from game.ui.drawing.canvas import QUAD, Canvas, is_oblique

# A plain box of this area is drawn by itself, without the atlas, which halves its cost with no GPU.
PANEL_PIXELS = 30_000
# A picture of less than this area is never stretched so far that it would show.
STRETCHED_FROM_PIXELS = 2000
FLOATS, ANGLE = QUAD.size // 4, 12


class InterfacePainter:
    def __init__(self) -> None:
        self._atlas_size, self._has_filtered = 0, False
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
        if canvas.halves:
            for half, area in zip(canvas.halves, output.area.halves(), strict=True):
                self._draw_quads(half, output, area, has_gpu)
        self._draw_quads(canvas, output, output.area, has_gpu)

    def _draw_quads(
        self, canvas: Canvas, output: Framebuffer, area: Rectangle, has_gpu: bool
    ) -> None:
        quads, first = b"".join(canvas.quads), 0
        with output.bound(area), gl_state.blending(True):
            if has_gpu:
                self._draw_run(quads, area, CLAMPED)
                return
            if not self._has_filtered:
                # A software driver compiles a shader for each sampler, and must not in mid-flight.
                self._draw_run(bytes(QUAD.size), area, CLAMPED)
                self._has_filtered = True
            for start, end, sampler in _special_runs(quads, self._atlas_size):
                self._draw_run(quads[first : start * QUAD.size], area, POINT)
                first = end * QUAD.size
                self._draw_run(quads[start * QUAD.size : first], area, sampler)
            self._draw_run(quads[first:], area, POINT)

    def _draw_run(self, quads: bytes, area: Rectangle, sampler: Sampler | None) -> None:
        if quads:
            if sampler:
                self._atlas.bind("atlas", sampler)
            self._quads.rows.fill(quads)
            shader = use_program("canvas", *() if sampler else ("PLAIN",))
            shader.set("window_size", area.width, area.height)
            self._quads.draw_strip(4, len(quads) // QUAD.size)


def _special_runs(quads: bytes, atlas_size: int) -> Iterator[tuple[int, int, Sampler | None]]:
    """Most quads have a texel for each pixel, and need no filter. This gives the others, in order.

    Each run is its first quad, its end, and a filter, or None for a panel.
    """
    # Only a few quads are large or turned, which numpy would take far longer to say.
    floats, special = memoryview(quads).cast("f"), dict[int, Sampler | None]()
    quarter_areas = map(mul, floats[2::FLOATS], floats[3::FLOATS], strict=True)
    large = compress(count(), map(lt, repeat(STRETCHED_FROM_PIXELS / 4), quarter_areas))
    for number in sorted({*large, *compress(count(), floats[ANGLE::FLOATS])}):
        row = floats[number * FLOATS : (number + 1) * FLOATS]
        half_width, half_height, left, top, right, bottom = row[2:8]
        texels = round((right - left) * atlas_size), round((bottom - top) * atlas_size)
        if left == right:
            if 4 * half_width * half_height > PANEL_PIXELS:
                special[number] = None
        elif is_oblique(row[ANGLE]) or texels != (2 * half_width, 2 * half_height):
            special[number] = CLAMPED
    for sampler, run in groupby(special, special.get):
        numbers = list(run)
        if sampler:
            # With those between them, since a draw costs more than their filtering.
            yield numbers[0], numbers[-1] + 1, sampler
        else:
            yield from ((number, number + 1, None) for number in numbers)

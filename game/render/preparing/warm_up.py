"""Has the driver compile its shaders a few in each tick, so that the window goes on answering."""

from functools import partial

from pyglet import gl

from game.frame import Frame
from game.render.opengl import programs
from game.render.opengl.framebuffers import Framebuffer
from game.render.preparing.time_slices import TimeSlices
from game.render.renderer import Renderer
from game.render.view_state import ViewState

# No new job is begun after this time. Shaders that the driver has cached take about two slices.
SLICE_S = 0.08


class WarmUp:
    def __init__(self, stand_in: Frame) -> None:
        self.stand_in = stand_in
        self._slices = TimeSlices()

    def advance(self, renderer: Renderer, output: Framebuffer, view: ViewState) -> bool:
        """Gives whether it is done."""
        is_done = self._slices.run(partial(renderer.warm_up, self.stand_in, output, view), SLICE_S)
        if self._slices.is_held_up:
            # Linked again, from Mesa's cache, they take far less memory.
            programs.release()
        if is_done and gl.gl_info.have_extension("GL_ARB_ES2_compatibility"):
            gl.glReleaseShaderCompiler()
        return is_done

"""Gets the next land ready, a piece in each frame, while the last one goes on being drawn."""

from functools import partial

from game.frame import Frame
from game.render.opengl.framebuffers import Framebuffer
from game.render.preparing.time_slices import TimeSlices
from game.render.renderer import Renderer
from game.render.view_state import ViewState


class LandChange:
    def __init__(self, upcoming: Frame, view: ViewState) -> None:
        self.upcoming, self.view = upcoming, view
        self._slices = TimeSlices()
        # The governor may bring another renderer meanwhile.
        self._ready_for: Renderer | None = None

    def advance(self, renderer: Renderer, output: Framebuffer) -> None:
        """It fills the renderer's uniform blocks, so draw afterwards."""
        work = partial(renderer.prepare_land, self.upcoming, output, self.view)
        # With no time, there is one job in each frame. The driver does much of a job later, so a
        # clock could not tell how many fit.
        if self._ready_for is not renderer and self._slices.run(work, seconds=0):
            self._ready_for = renderer

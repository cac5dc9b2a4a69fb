"""Gets the next tier ready a little in each frame, while the last one goes on drawing."""

import time
from functools import partial

from game.frame import Frame
from game.render.opengl.framebuffers import Framebuffer
from game.render.preparing.time_slices import TimeSlices
from game.render.renderer import Renderer
from game.render.view_state import ViewState

# A frame may grow by this share of its length. With a fixed time instead, a machine that is far
# too slow for its tier would need many of its long frames to get away from it.
SLICE_SHARE = 0.2


class TierChange:
    def __init__(self, renderer: Renderer, view: ViewState) -> None:
        self.renderer, self.view = renderer, view
        self._slices = TimeSlices()
        self._stopped_at: float | None = None

    def advance(self, frame: Frame, output: Framebuffer) -> bool:
        """Gives whether the renderer is ready. It may write on `output`, so draw afterwards."""
        frame_s = time.perf_counter() - self._stopped_at if self._stopped_at else 0
        work = partial(self.renderer.prepare, frame, output, self.view)
        is_ready = self._slices.run(work, frame_s * SLICE_SHARE)
        self._stopped_at = time.perf_counter()
        return is_ready

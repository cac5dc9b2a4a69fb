"""Shows each finished picture, and lets a late one overlap the start of the next frame."""

import time
from collections.abc import Callable

from pyglet import gl
from pyglet.window import BaseWindow

from game.render.opengl.fences import Fence

# A software driver's threads all meet between two batches, and one often waits for this thread's
# core. A short sleep then lets it through, or the rest of the processor would stand idle.
HANDOVER_S = 0.00005


class SwapChain:
    """The driver never holds more than one picture, so the controls are not felt late."""

    def __init__(self, window: BaseWindow) -> None:
        self._window = window
        self._is_pending = False
        self._halfway, self._end = Fence(), Fence()
        self._has_halfway = self._is_late = False
        self.on_flip: Callable[[], None] = lambda: None

    def mark_halfway(self) -> None:
        """If the picture is late, the next frame is begun once the driver has come this far."""
        self._halfway.place()
        self._halfway.wait(HANDOVER_S)
        self._has_halfway = True

    def submit(self, next_frame_at: float | None) -> bool:
        """Waits for what has been drawn, and gives whether it is to be shown at once.

        With no `next_frame_at`, no frame is sure to follow, so it waits to the end.
        """
        has_halfway, self._has_halfway, self._is_pending = self._has_halfway, False, True
        if next_frame_at is None or not has_halfway:
            gl.glFinish()
            return True
        self._end.place()
        self._end.wait(HANDOVER_S)
        self._halfway.wait()
        spare_s = next_frame_at - time.perf_counter()
        is_finished = self._end.wait(max(spare_s, HANDOVER_S))
        # Among late pictures, one that was shown at once would leave a long gap after it.
        self._is_late = not is_finished or (self._is_late and spare_s < 0)
        return not self._is_late

    def flip(self) -> None:
        """Shows the submitted picture, if there is one. It is due before any other is drawn."""
        if self._is_pending:
            self._is_pending = False
            self._window.flip()
            self.on_flip()

"""Keeps the window answering when a frame needs shaders that no warm-up has foreseen.

The studio's lights, shadings and switches make too many variants to compile them all beforehand,
and the pause menu can bring any weather and any hour.
"""

import math
from collections.abc import Callable
from functools import partial

from game.frame import Frame
from game.render.preparing.time_slices import TimeSlices

# Once a frame has taken this long, it begins no more compiling.
SLICE_S = 0.08


class CatchUp:
    def __init__(self) -> None:
        self.forget()

    def forget(self, last_whole: Frame | None = None) -> None:
        """For a frame that is drawn without it."""
        self._slices: TimeSlices | None = None
        self._last_whole = last_whole
        self.is_behind = False

    def draw(self, frame: Frame, draw: Callable[[Frame | None], None]) -> None:
        """Until all its shaders are ready, the last whole frame is drawn in its place, or none."""
        self._slices = self._slices or TimeSlices()
        # Going back and forth between two frames could have the ground baked anew each time.
        seconds = math.inf if frame.land else SLICE_S
        self.is_behind = not self._slices.run(partial(draw, frame), seconds)
        if self.is_behind:
            draw(self._last_whole)
        else:
            self._last_whole = frame

"""The F3 read-out: the frame rate, and where the camera is."""

import time
from collections import deque

from game.frame import View
from game.geometry.transforms import FORWARD
from game.ui import theme
from game.ui.canvas import Canvas


class Figures:
    def __init__(self) -> None:
        self._drawn_at: deque[float] = deque([time.perf_counter()], 30)

    def draw(self, canvas: Canvas, view: View, tier: str, triangles: int) -> None:
        self._drawn_at.append(time.perf_counter())
        frame_s = max(self._drawn_at[-1] - self._drawn_at[0], 1e-6) / (len(self._drawn_at) - 1)
        target = view.target or view.eye + view.rotation * FORWARD
        lines = (
            f"{1 / frame_s:.0f} frames/s · {frame_s * 1000:.1f} ms",
            f"{tier} · {triangles:,} triangles",
            "eye {:.5g}  {:.5g}  {:.5g}".format(*view.eye),
            "target {:.5g}  {:.5g}  {:.5g}".format(*target),
        )
        top = canvas.height * 0.5
        canvas.rect(theme.MARGIN - 8, top, 270, 90, theme.PANEL)
        for row, line in enumerate(lines):
            canvas.text(line, theme.MARGIN, top + 21 + row * 19, 15, style=theme.BODY)

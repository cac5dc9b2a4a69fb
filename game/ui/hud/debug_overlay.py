"""The F3 read-out: the frame rate, and where the camera is."""

import time
from collections import deque

from game.frame import View
from game.geometry.transforms import FORWARD
from game.i18n import _, ngettext
from game.ui import theme
from game.ui.drawing.canvas import Canvas


class DebugOverlay:
    def __init__(self) -> None:
        self._drawn_at: deque[float] = deque([time.perf_counter()], 30)

    def draw(self, canvas: Canvas, view: View, quality: str, triangles: int) -> None:
        self._drawn_at.append(time.perf_counter())
        frame_s = max(self._drawn_at[-1] - self._drawn_at[0], 1e-6) / (len(self._drawn_at) - 1)
        target = view.target or view.eye + view.rotation * FORWARD
        lines = (
            _("{rate:.0f} frames/s · {ms:.1f} ms").format(rate=1 / frame_s, ms=frame_s * 1000),
            ngettext(
                "{quality} · {count:,} triangle", "{quality} · {count:,} triangles", triangles
            ).format(quality=quality, count=triangles),
            _("eye {0:.5g}  {1:.5g}  {2:.5g}").format(*view.eye),
            _("target {0:.5g}  {1:.5g}  {2:.5g}").format(*target),
        )
        top = canvas.height * 0.5
        canvas.rect(theme.MARGIN - 8, top, 270, 90, theme.PANEL)
        for row, line in enumerate(lines):
            canvas.text(line, theme.MARGIN, top + 21 + row * 19, 15, typeface=theme.BODY)

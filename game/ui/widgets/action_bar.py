"""A menu whose rows stand side by side, each with the key or button that presses it at once."""

from collections.abc import Callable, Mapping, Sequence

from game.i18n import _
from game.scenes.rows import Row
from game.ui import theme
from game.ui.drawing.canvas import Canvas
from game.ui.widgets import key_help, tiles
from game.ui.widgets.board import Box
from game.ui.widgets.menu import Menu

GAP, LEAST_PAD, SIZE, SMALL_SIZE = 6, 7, 18, 14
TURNED = {"left": "up", "right": "down"}


class ActionBar(Menu):
    def __init__(self, rows: Sequence[Row], caps: Callable[[], Mapping[str, str]]) -> None:
        """`caps` gives the keys by the rows' labels."""
        super().__init__(rows)
        self._caps = caps
        self._boxes: list[Box] = []

    def command(self, name: str) -> bool:
        return super().command(TURNED.get(name, name))

    def hover(self, x: float, y: float) -> bool:
        under = [index for index, box in enumerate(self._boxes) if box.contains((x, y))]
        self.focus = under[0] if under else self.focus
        return bool(under)

    def draw(self, canvas: Canvas, x: float, y: float, width: float, height: float) -> None:
        caps = [self._caps().get(row.label, "") for row in self.rows]
        leads = [key_help.cap_width(canvas, cap) + GAP if cap else 0 for cap in caps]
        named = [_(": ").join(filter(None, (_(row.label), row.value()))) for row in self.rows]
        bare = [_(row.label) for row in self.rows]
        for labels, size in ((named, SIZE), (bare, SIZE), (bare, SMALL_SIZE)):
            widths = [lead + canvas.measure(s, size) for lead, s in zip(leads, labels, strict=True)]
            pad = (width - sum(widths) - GAP * (len(widths) - 1)) / (2 * len(widths))
            if pad >= LEAST_PAD:
                break
        self._boxes, baseline = [], y + height / 2 + 5
        for index, label in enumerate(labels):
            self._boxes.append(box := Box(x, y, widths[index] + 2 * pad, height))
            is_focused = index == self.focus
            canvas.rect(*box, theme.faded(theme.ACCENT, 0.7) if is_focused else theme.FAINT)
            if is_focused:
                tiles.outline(canvas, box.inset(2), theme.WHITE, thickness=2)
            if caps[index]:
                key_help.draw_cap(canvas, caps[index], x + pad, baseline, theme.WHITE)
            canvas.text(label, x + pad + leads[index], baseline + 1, size)
            x = box.right + GAP

"""A column of rows that scrolls, worked by keys, gamepad or mouse. Every screen uses this one."""

import math
from collections.abc import Sequence

from game.geometry.transforms import clamp
from game.i18n import _
from game.scenes.rows import Row
from game.ui import theme
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas

PAD = 16
# The share of a row's width at which its control begins.
CONTROL_FROM = 0.5
SLIDER_VALUE_WIDTH = 52


class Menu:
    def __init__(self, rows: Sequence[Row], pinned: int = 0, row_height: float = 40) -> None:
        """The last `pinned` rows stay in view at the bottom."""
        self._pinned, self._row_height = pinned, row_height
        self.focus = self._first = 0
        self._scrolled = 0.0
        self._follow_focus = True
        self._places: dict[int, float] = {}
        self._box = (0.0, 0.0, 0.0, 0.0)
        self.show(rows)

    def show(self, rows: Sequence[Row]) -> None:
        self.rows = rows
        self.focus = min(self.focus, len(rows) - 1)
        self._places = {index: top for index, top in self._places.items() if index < len(rows)}
        if self.focused.is_heading:
            self._move(1)

    @property
    def focused(self) -> Row:
        return self.rows[self.focus]

    @property
    def full_height(self) -> float:
        return len(self.rows) * self._row_height

    def command(self, name: str) -> bool:
        """Gives whether it meant anything."""
        row = self.focused
        if name in ("up", "down"):
            self._move(1 if name == "down" else -1)
        elif name in ("left", "right") and row.adjust:
            row.adjust(1 if name == "right" else -1)
        elif name == "accept" and row.press:
            row.press()
        else:
            return False
        return True

    def contains(self, x: float, y: float) -> bool:
        left, top, width, height = self._box
        return left <= x < left + width and top <= y < top + height

    def hover(self, x: float, y: float) -> bool:
        """Focus the row under the pointer, and give whether there is one."""
        for index, top in self._places.items():
            inside = self.contains(x, y) and top <= y < top + self._row_height
            if inside and not self.rows[index].is_heading:
                self.focus = index
                return True
        return False

    def click(self, x: float, y: float) -> bool:
        if not self.hover(x, y):
            return False
        row, start = self.focused, self._box[0] + self._box[2] * CONTROL_FROM
        if row.slide and x > start - PAD:
            self.drag(x)
        elif row.adjust and not row.slide and start - PAD < x < start + 2 * PAD:
            row.adjust(-1)
        elif row.press:
            row.press()
        return True

    def drag(self, x: float) -> None:
        if self.focused.slide:
            start, length = self._track()
            self.focused.slide(clamp((x - start) / length, 0, 1))

    def scroll(self, notches: float) -> None:
        """A trackpad sends small parts of a notch, which add up to rows."""
        self._scrolled, rows = math.modf(round(self._scrolled + notches, 6))
        if rows:
            self._first -= int(rows)
            self._follow_focus = False

    def draw(self, canvas: Canvas, x: float, y: float, width: float, height: float) -> None:
        self._box, step = (x, y, width, height), self._row_height
        loose = len(self.rows) - self._pinned
        shown = max(1, min(loose, int(height / step + 1e-6) - self._pinned))
        if self._follow_focus and self.focus < loose:
            self._first = int(clamp(self._first, self.focus + 2 - shown, self.focus - 1))
        self._first = first = int(clamp(self._first, 0, loose - shown))
        self._places = {first + row: y + row * step for row in range(shown)}
        pinned_top = y + height - self._pinned * step
        self._places |= {loose + row: pinned_top + row * step for row in range(self._pinned)}
        if self._pinned:
            canvas.rect(x + PAD, pinned_top - 1, width - 2 * PAD, 1, theme.FAINT)
        if shown < loose:
            per_row = shown * step / loose
            canvas.rect(x + width - 3, y, 3, shown * step, theme.FAINT)
            canvas.rect(x + width - 3, y + first * per_row, 3, shown * per_row, theme.MUTED)
        for index, top in self._places.items():
            self._draw_row(canvas, self.rows[index], top, index == self.focus)

    def _move(self, way: int) -> None:
        self._follow_focus = True
        for _row in self.rows:
            self.focus = (self.focus + way) % len(self.rows)
            if not self.focused.is_heading:
                return

    def _track(self) -> tuple[float, float]:
        x, _y, width, _height = self._box
        return x + width * CONTROL_FROM, width * (1 - CONTROL_FROM) - PAD - SLIDER_VALUE_WIDTH

    def _draw_row(self, canvas: Canvas, row: Row, top: float, focused: bool) -> None:
        (x, _y, width, _height), height = self._box, self._row_height
        size = min(19, height * 0.54)
        middle, left, right = top + height / 2, x + PAD, x + width - PAD
        baseline = middle + size * 0.34
        if row.is_heading:
            canvas.text(
                _(row.label).upper(), left, baseline + 4, 14, theme.ACCENT, room=right - left
            )
            return
        if focused:
            canvas.rect(x, top + 1, width - 4, height - 2, theme.faded(theme.ACCENT, 0.8), 0.15)
            canvas.rect(x, top + 1, 4, height - 2, theme.WHITE)
        start, tone = x + width * CONTROL_FROM, theme.WHITE if focused else theme.MUTED
        if row.share:
            start, length = self._track()
            canvas.rect(start, middle - 2, length, 4, theme.FAINT)
            canvas.rect(start, middle - 2, length * row.share(), 4, tone)
            canvas.icon("dot", start + length * row.share(), middle, 17, theme.WHITE)
            canvas.text(row.value(), right, baseline, size - 2, tone, align=RIGHT)
        elif row.adjust:
            canvas.icon("chevron", start + 6, middle, 15, tone, -math.pi / 2)
            canvas.icon("chevron", right - 6, middle, 15, tone, math.pi / 2)
            between, room = (start + right) / 2, right - start - 28
            value = row.value()
            value_size = size - (1 if canvas.measure(value, size - 1) <= room else 3)
            canvas.text(value, between, baseline, value_size, tone, align=CENTRE, room=room)
        else:
            start = right - canvas.text(row.value(), right, baseline, size - 3, tone, align=RIGHT)
        canvas.text(_(row.label), left, baseline, size, room=start - left - 6)

"""A replay's timeline, with its marks and the clip's span, and the buttons beneath it."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import batched
from typing import NamedTuple

from game.geometry.transforms import clamp
from game.i18n import _
from game.scenes.flight.watching.marks import MARK_NAMES, Mark, MarkKind
from game.scenes.readouts import Spot
from game.scenes.scoring import clock
from game.ui import theme
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.hud.corner_hud import CORNER_WIDTH
from game.ui.theme import Colour
from game.ui.widgets import key_help
from game.ui.widgets.board import Box

# Told apart by their shapes as well as their colours.
MARK_LOOKS: dict[MarkKind, tuple[str, float, Colour]] = {
    "crash": ("pointer", 13, theme.ALERT),
    "kill": ("star", 17, theme.OBJECTIVE),
    "gap": ("dome", 12, theme.GOOD),
    "landing": ("runway", 15, theme.GOOD),
    "portal": ("diamond", 16, theme.COOL),
    "stunt": ("diamond", 10, theme.GOOD),
    "loss": ("pointer", 8, theme.MUTED),
    "miss": ("triangle", 10, theme.WARNING),
    "ring": ("dot", 9, theme.COOL),
}
# With this much room it stands between the instruments, and otherwise over them.
WIDTH_BETWEEN = 760
PAD, EDGE, TIME_WIDTH, TRACK_HEIGHT, BUTTON_LINE, BUTTON_GAP, TYPE = 12, 6, 62, 42, 29, 13, 15
# The pointer takes a mark or an end of the clip from this far off.
GRABS_WITHIN = 7
NOWHERE = Box(0, 0, 0, 0)


class Control(NamedTuple):
    """One or two keys or gamepad buttons, each with its action. The label does the last one's."""

    caps: Sequence[tuple[str, str]]
    label: str


class Timeline:
    """It remembers where things were drawn, so that it can say what a click lands on."""

    def __init__(self, length_s: float, marks: Sequence[Mark]) -> None:
        self._length_s, self._marks = max(length_s, 1e-6), marks
        self.panel = self.track = self._line = NOWHERE
        self._actions: list[tuple[Box, str]] = []
        self._spaced: Callable[[Box], list[tuple[float, Mark]]] = lru_cache(1)(self._space_marks)

    def action_at(self, spot: Spot) -> str | None:
        return next((action for area, action in self._actions if area.contains(spot)), None)

    def time_at(self, x: float) -> float:
        return clamp((x - self._line.x) / max(self._line.width, 1), 0, 1) * self._length_s

    def is_at(self, x: float, time_s: float) -> bool:
        return abs(x - self._x_of(time_s)) < GRABS_WITHIN

    def mark_at(self, spot: Spot) -> Mark | None:
        """The marks stand above the line."""
        near = (mark for x, mark in self._spaced(self._line) if abs(x - spot[0]) < GRABS_WITHIN)
        return next(near, None) if spot[1] < self._line.y - 4 else None

    def draw_folded(self, canvas: Canvas, time_s: float) -> None:
        """Only how far the replay has got."""
        self.panel, self.track, self._actions = NOWHERE, NOWHERE, []
        canvas.rect(0, canvas.height - 3, canvas.width, 3, theme.SHADE)
        canvas.rect(0, canvas.height - 3, canvas.width * time_s / self._length_s, 3, theme.ACCENT)

    def draw(
        self,
        canvas: Canvas,
        time_s: float,
        clip_s: tuple[float, float] | None,
        buttons: Sequence[Control],
        pointer: Spot | None = None,
    ) -> None:
        between = canvas.width - 2 * CORNER_WIDTH
        is_between = between >= WIDTH_BETWEEN and not canvas.halves
        width = between if is_between else canvas.width - 2 * EDGE
        lines = _in_lines(canvas, buttons, width - 2 * PAD)
        height = TRACK_HEIGHT + len(lines) * BUTTON_LINE + 4
        left, top = (canvas.width - width) / 2, canvas.height - height - EDGE
        self.panel, inset = Box(left, top, width, height), PAD + TIME_WIDTH
        self.track = Box(left + inset - PAD, top, width - 2 * (inset - PAD), TRACK_HEIGHT)
        self._line = Box(left + inset, top + 26, width - 2 * inset, 5)
        canvas.rect(*self.panel, theme.PANEL)
        self._draw_track(canvas, time_s, clip_s)
        self._actions = []
        for number, line in enumerate(lines):
            self._draw_buttons(canvas, line, top + TRACK_HEIGHT + number * BUTTON_LINE)
        if pointer and self.track.contains(pointer):
            self._draw_hint(canvas, pointer)

    def _x_of(self, time_s: float) -> float:
        return self._line.x + self._line.width * time_s / self._length_s

    def _space_marks(self, line: Box) -> list[tuple[float, Mark]]:
        """Of those that would hide each other, only the more remarkable."""
        slots: dict[int, Mark] = {}
        for mark in sorted(self._marks, key=lambda mark: mark.rank):
            slots.setdefault(int(self._x_of(mark.time_s) / GRABS_WITHIN), mark)
        return [(self._x_of(mark.time_s), mark) for mark in slots.values()]

    def _draw_track(
        self, canvas: Canvas, time_s: float, clip_s: tuple[float, float] | None
    ) -> None:
        line, panel, now_x = self._line, self.panel, self._x_of(time_s)
        middle = line.y + line.height / 2
        canvas.text(clock(time_s)[:-1], panel.x + PAD, middle + 5, TYPE + 1)
        right, length = panel.right - PAD, clock(self._length_s)[:-1]
        canvas.text(length, right, middle + 5, TYPE + 1, theme.MUTED, align=RIGHT)
        canvas.rect(*line, theme.FAINT)
        canvas.rect(*line._replace(width=now_x - line.x), theme.ACCENT)
        if clip_s:
            first, last = map(self._x_of, clip_s)
            canvas.rect(first, middle - 8, last - first, 16, theme.faded(theme.COOL, 0.35))
            for x in (first, last):
                canvas.rect(x - 1.5, middle - 10, 3, 20, theme.COOL)
        for x, mark in reversed(self._spaced(line)):
            shape, size, colour = MARK_LOOKS[mark.kind]
            canvas.icon(shape, x, line.y - 13, size, colour)
        canvas.icon("dot", now_x, middle, 19, theme.WHITE)

    def _draw_buttons(self, canvas: Canvas, buttons: Sequence[Control], top: float) -> None:
        spare = self.panel.width - 2 * PAD - sum(_width_of(canvas, each) for each in buttons)
        x, baseline = self.panel.x + PAD + spare / 2 + BUTTON_GAP / 2, top + 19
        for button in buttons:
            for cap, action in button.caps:
                width = key_help.draw_cap(canvas, cap, x, baseline) + 3
                self._actions.append((Box(x, top, width, BUTTON_LINE), action))
                x += width
            width = canvas.text(button.label, x + 2, baseline, TYPE) + BUTTON_GAP
            self._actions.append((Box(x, top, width, BUTTON_LINE), action))
            x += width

    def _draw_hint(self, canvas: Canvas, pointer: Spot) -> None:
        mark = self.mark_at(pointer)
        words = clock(mark.time_s if mark else self.time_at(pointer[0]))[:-1]
        words = f"{_(MARK_NAMES[mark.kind])} · {words}" if mark else words
        half = canvas.measure(words, TYPE) / 2 + 8
        x, top = round(clamp(pointer[0], half, canvas.width - half)), self.panel.y - 26
        canvas.rect(x - half, top, 2 * half, 23, theme.PANEL)
        canvas.text(words, x, top + 17, TYPE, align=CENTRE)


def _width_of(canvas: Canvas, button: Control) -> float:
    caps = sum(key_help.cap_width(canvas, cap) + 3 for cap, _action in button.caps)
    return caps + canvas.measure(button.label, TYPE) + BUTTON_GAP


def _in_lines(canvas: Canvas, buttons: Sequence[Control], room: float) -> list[Sequence[Control]]:
    count = int(sum(_width_of(canvas, each) for each in buttons) // room) + 1
    each = max(-(-len(buttons) // count), 1)
    return list(batched(buttons, each, strict=False))

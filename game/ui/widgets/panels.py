"""Pieces that several screens share: dialogs, notices and the progress bar."""

import math
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from game.i18n import columns
from game.ui import theme
from game.ui.drawing.canvas import RIGHT, Canvas
from game.ui.widgets import tiles
from game.ui.widgets.board import Box
from game.ui.widgets.menu import PAD, Menu

TITLE_HEIGHT, TITLE_PICTURE, TABLE_ROW = 72, 300, 26
PROGRESS_WIDTH = 520
MOST_NOTICES, NOTE_LEADING = 3, 1.3
# A Chinese character counts as two letters.
NOTICE_S, SECONDS_PER_LETTER = 1.3, 0.05

ROOM_FOR_NOTICE = 90


def dim(canvas: Canvas) -> None:
    canvas.rect(0, 0, canvas.width, canvas.height, theme.faded(theme.SHADE, 0.7))


def dialog(canvas: Canvas, title: str, width: float, height: float) -> tuple[float, float, float]:
    """A titled panel in the middle. Gives the left, the top and the height of the room in it."""
    height = min(height + TITLE_HEIGHT, canvas.height - 20)
    x, y = (canvas.width - width) / 2, (canvas.height - height) / 2
    canvas.rect(x, y, width, height, theme.PANEL)
    canvas.rect(x, y, width, 4, theme.ACCENT)
    # Notices go beneath it, if there is room.
    if y > ROOM_FOR_NOTICE:
        canvas.claimed.append((y, y + height + 6))
    canvas.text(title.upper(), x + PAD, y + 52, 36, typeface=theme.DISPLAY, room=width - 2 * PAD)
    return x, y + TITLE_HEIGHT, height - TITLE_HEIGHT


def menu_dialog(
    canvas: Canvas,
    title: str,
    menu: Menu,
    width: float,
    footer: str,
    picture: Path | None = None,
    above: float = 0,
) -> Box:
    """Gives the room that is left free `above` the menu."""
    dim(canvas)
    x, y, height = dialog(canvas, title, width, menu.full_height + above + 46)
    if picture:
        # Beside the title, so that the rows stay where they are with or without it.
        box = Box(x + width - TITLE_PICTURE, y - TITLE_HEIGHT + 4, TITLE_PICTURE, TITLE_HEIGHT - 8)
        tiles.draw_picture(canvas, picture, box)
    menu.draw(canvas, x, y + above, width, height - above - 46)
    room = width - 2 * PAD
    canvas.text(footer, x + PAD, y + height - 17, 15, theme.MUTED, theme.BODY, room=room)
    return Box(x + PAD, y - 6, room, above)


def progress(
    canvas: Canvas, title: str, share: float, picture: Path | None, notes: Sequence[str] = ()
) -> float:
    """Gives the panel's bottom."""
    tall = 260 if picture else 0
    lines = [line for text in notes for line in canvas.wrapped(text, 14, PROGRESS_WIDTH - 2 * PAD)]
    x, y, height = dialog(canvas, title, PROGRESS_WIDTH, 36 + tall + 20 * len(lines))
    bottom = y + height
    if picture:
        tiles.draw_picture(canvas, picture, Box(x, y, PROGRESS_WIDTH, tall - 12))
    y += tall
    tiles.draw_bar(canvas, Box(x + PAD, y + 4, PROGRESS_WIDTH - 2 * PAD, 8), share)
    for row, line in enumerate(lines):
        canvas.text(line, x + PAD, y + 36 + 20 * row, 14, theme.MUTED, theme.BODY)
    return bottom


def _note_lines(canvas: Canvas, text: str, size: float, room: float) -> list[str]:
    return canvas.wrapped(text, size, min(room, 820))[:6]


def _note_height(lines: int, size: float) -> float:
    return lines * size * NOTE_LEADING + 12


def note(
    canvas: Canvas, text: str, y: float, size: float, room: float, above: bool = False
) -> float:
    """A centred box of text, below y or `above` it. Gives its height."""
    lines, step = _note_lines(canvas, text, size, room), size * NOTE_LEADING
    width = max((canvas.measure(line, size, theme.BODY) for line in lines), default=0) + 28
    x, height = (canvas.width - width) / 2, _note_height(len(lines), size)
    y -= height * above
    canvas.rect(x, y, width, height, theme.PANEL)
    canvas.rect(x, y, 3, height, theme.ACCENT)
    for row, line in enumerate(lines):
        canvas.text(line, x + 15, y + (row + 1) * step, size, typeface=theme.BODY)
    return height


def table(
    canvas: Canvas,
    rows: Sequence[tuple[str, str]],
    left: float,
    right: float,
    y: float,
    room: float = math.inf,
) -> None:
    """The rows close up to fit the `room` below `y`, and the type shrinks to fit the width."""
    step = min(TABLE_ROW, room / max(len(rows), 1))
    size = min(17, round(step * 0.85))
    widest = max((canvas.measure(f"{label}  {value}", size) for label, value in rows), default=1)
    size = max(min(size, int(size * (right - left) / widest)), theme.SMALLEST_TYPE_PX)
    for index, (label, value) in enumerate(rows):
        canvas.text(label, left, y + index * step, size, theme.MUTED, theme.BODY)
        canvas.text(value, right, y + index * step, size, align=RIGHT)


class Notice(NamedTuple):
    text: str
    topic: str
    until: float


class Notices:
    """Short messages that go away by themselves. Any thread may add one."""

    def __init__(self) -> None:
        self._showing: list[Notice] = []

    def add(self, text: str, topic: str = "") -> None:
        """It takes the place of an earlier one on the same topic, or else of the same words."""
        until = time.monotonic() + NOTICE_S + columns(text) * SECONDS_PER_LETTER
        notice = Notice(text, topic or text, until)
        others = [other for other in self._showing if other.topic != notice.topic]
        self._showing = [*others, notice][-MOST_NOTICES:]

    def current(self) -> list[str]:
        now = time.monotonic()
        return [notice.text for notice in self._showing if notice.until > now]

    def draw(self, canvas: Canvas) -> None:
        if not (self._showing and (texts := self.current())):
            return
        y = 132.0
        claimed = sorted(strip for part in (canvas, *canvas.halves) for strip in part.claimed)
        for text in texts:
            height = _note_height(len(_note_lines(canvas, text, 18, canvas.width - 80)), 18)
            for top, bottom in claimed:
                y = bottom if y < bottom and top < y + height else y
            y += note(canvas, text, y, 18, canvas.width - 80) + 6

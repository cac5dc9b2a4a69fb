"""The card that teaches and advises, with keys drawn as keys, and the count before a start."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

from game.scenes.readouts import Advice, Count
from game.ui import theme
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.drawing.line_breaks import may_break

TONES = {"plain": theme.COOL, "good": theme.GOOD, "alert": theme.WARNING}
WIDEST, BESIDE, PAD, HEAD = 600, 185, 16, 30
NARROWEST = 350
TOP, LOW_SHARE, SIZE, LINE, CAP_PAD = 98, 0.62, 21, 31, 8
# Of a card of two lines.
BOTTOM = TOP + HEAD + 2 * LINE + 14
COUNT_SIZE, COUNT_SHARE = 84, 0.85
# A key, a word with its space, or one letter of a script that has no spaces.
PIECE = re.compile(r"\{([\w ]+)\}|[^\s{⺀-￿]+\s*|\s+|.")


class Piece(NamedTuple):
    text: str
    width: float
    is_key: bool


def draw_advice(canvas: Canvas, advice: Advice, keys: Mapping[str, str]) -> None:
    width = min(WIDEST, max(canvas.width - 2 * BESIDE, NARROWEST))
    lines = _lines(canvas, advice.text, keys, SIZE, width - 2 * PAD)
    height, tone = HEAD + len(lines) * LINE + 14, TONES[advice.tone]
    x, y = (canvas.width - width) / 2, canvas.height * LOW_SHARE if advice.is_low else TOP
    canvas.rect(x, y, width, height, theme.PANEL)
    canvas.rect(x, y + height - 4, width, 4, theme.FAINT)
    canvas.rect(x, y + height - 4, round(width * min(advice.share, 1)), 4, tone)
    small = theme.legible(13, canvas.scale)
    used = canvas.text(advice.title, x + PAD, y + 21, small, tone, room=width - 2 * PAD)
    aside = "".join(p.text for p in _pieces(canvas, advice.aside, keys, small))
    if canvas.measure(aside, small) < width - 3 * PAD - used:
        canvas.text(aside, x + width - PAD, y + 21, small, theme.MUTED, align=RIGHT)
    colour = theme.GOOD if advice.tone == "good" else theme.WHITE
    for row, line in enumerate(lines):
        left = round((canvas.width - sum(piece.width for piece in line)) / 2)
        _draw_line(canvas, line, left, y + HEAD + row * LINE + SIZE + 1, colour)
    canvas.claimed.append((y, y + height + 4))


def draw_count(canvas: Canvas, count: Count, is_crowded: bool) -> None:
    """Below the plane, where it hides neither the way ahead nor the strip of keys."""
    # In a few steps, as the canvas keeps each look of a text that it has laid out.
    opacity = min(1, math.ceil((1 - count.age) * 8) / 4)
    colour = theme.faded(theme.GOOD if count.is_go else theme.WHITE, opacity)
    y = canvas.height - theme.MARGIN * 1.5 if is_crowded else canvas.height * COUNT_SHARE
    canvas.text(count.text, canvas.width / 2, y, COUNT_SIZE, colour, theme.DISPLAY, CENTRE)
    canvas.claim(y, COUNT_SIZE)


def _draw_line(canvas: Canvas, line: list[Piece], x: float, y: float, colour: theme.Colour) -> None:
    for text, width, is_key in line:
        if is_key:
            canvas.rect(x + 1, y - SIZE, width - 2, LINE - 3, theme.ACCENT)
            canvas.rect(x + 3, y - SIZE + 2, width - 6, LINE - 8, theme.INK)
        canvas.text(text, x + CAP_PAD * is_key, y, SIZE, colour)
        x += width


def _pieces(canvas: Canvas, text: str, keys: Mapping[str, str], size: float) -> list[Piece]:
    pieces = []
    for match in PIECE.finditer(text):
        words, is_key = keys.get(match[1], match[0]), match[1] in keys
        pieces.append(Piece(words, canvas.measure(words, size) + 2 * CAP_PAD * is_key, is_key))
    return pieces


def _lines(
    canvas: Canvas, text: str, keys: Mapping[str, str], size: float, room: float
) -> list[list[Piece]]:
    """They are made about equally long."""
    pieces = _pieces(canvas, text, keys, size)
    total = sum(piece.width for piece in pieces)
    wanted = total / max(1, math.ceil(total / room))
    lines: list[list[Piece]] = [[]]
    used, before = 0.0, ""
    for piece in pieces:
        # A key stands apart like a Chinese character.
        words = "键" if piece.is_key else piece.text
        can_start, before = may_break(before, words), before + words
        if can_start and (used + piece.width > room or used > wanted):
            lines.append([])
            used = 0
        lines[-1].append(piece)
        used += piece.width
    return lines

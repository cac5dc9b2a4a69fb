"""How the menu's buttons look: picture tiles, tabs, rows with an icon, and rows of stars."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from game.ui import theme
from game.ui.drawing.canvas import CENTRE, LEFT, RIGHT, Canvas
from game.ui.theme import Colour
from game.ui.widgets.board import Box

GAP, CAPTION_HEIGHT, WIDEST_TILE = 10, 44, 330
PICTURE_ASPECT, FLATTEST_ASPECT = 16 / 9, 2.6
SOLID: Colour = (0.075, 0.115, 0.2, 0.96)
NO_PICTURE: Colour = (0.12, 0.22, 0.38, 1)
NO_STAR: Colour = (1, 1, 1, 0.22)
STAR = theme.MEDALS["gold"]


class Tile(NamedTuple):
    """Its words are translated."""

    title: str
    picture: Path | None = None
    # In place of a picture.
    icon: str = "peaks"
    note: str = ""
    # The colour of each star, won or not.
    stars: Sequence[Colour] = ()
    ribbon: str = ""
    # The stars that open it, if it is locked.
    needs: int = 0


def grid(room: Box, count: int) -> list[Box]:
    """For this many tiles, as large as they fit."""

    def picture_with(columns: int) -> tuple[float, float]:
        cell = room.cells(columns, -(-count // columns), GAP)[0]
        height = max(cell.height - CAPTION_HEIGHT, 1)
        width = min(cell.width, height * FLATTEST_ASPECT, WIDEST_TILE)
        return width, min(height, width / PICTURE_ASPECT)

    # Of two grids whose pictures are as large, the one with fewer rows reads better.
    columns = max(range(1, count + 1), key=lambda n: (round(math.prod(picture_with(n))), n))
    rows, (width, height) = -(-count // columns), picture_with(columns)
    height += CAPTION_HEIGHT
    used = Box(room.x, room.y, columns * (width + GAP) - GAP, rows * (height + GAP) - GAP)
    return used.cells(columns, rows, GAP)[:count]


def draw_picture(canvas: Canvas, path: Path, box: Box) -> None:
    def load() -> Image.Image:
        with Image.open(path) as image:
            return image.convert("RGB")

    canvas.picture(path, load, box)


def outline(canvas: Canvas, box: Box, colour: Colour, thickness: float = 3) -> None:
    outer = box.inset(-thickness)
    for y in (outer.y, box.bottom):
        canvas.rect(outer.x, y, outer.width, thickness, colour)
    for x in (outer.x, box.right):
        canvas.rect(x, box.y, thickness, box.height, colour)


def fitted(canvas: Canvas, words: str, size: int, room: float, face: str = theme.STRONG) -> int:
    """The size of type, a little smaller if that lets the words fit."""
    sizes = range(size, round(size * 0.7) - 1, -1)
    return next((each for each in sizes if canvas.measure(words, each, face) <= room), sizes[-1])


def draw_fitted(
    canvas: Canvas,
    words: str,
    x: float,
    y: float,
    size: int,
    colour: Colour = theme.WHITE,
    typeface: str = theme.STRONG,
    align: float = LEFT,
    *,
    room: float,
) -> float:
    """Like `Canvas.text`, but the type shrinks a little before the words are cut short."""
    size = fitted(canvas, words, size, room, typeface)
    return canvas.text(words, x, y, size, colour, typeface, align, room)


def draw_stars(canvas: Canvas, stars: Sequence[Colour], x: float, y: float, size: float) -> None:
    for index, colour in enumerate(stars):
        canvas.icon("star", x + (index + 0.5) * size * 0.92, y, size, colour)


def draw_count(canvas: Canvas, icon: str, words: str, x: float, y: float, size: float) -> None:
    """A star or a lock, and a figure after it. `y` is the baseline."""
    colour = STAR if icon == "star" else theme.MUTED
    canvas.icon(icon, x + size / 2, y - size * 0.34, size * 1.1, colour)
    canvas.text(words, x + size * 1.25, y, size)


def draw_lock(canvas: Canvas, box: Box, needs: int) -> None:
    """Over a picture."""
    canvas.rect(*box, theme.faded(theme.INK, 0.68))
    x, y, size = box.x + box.width / 2, box.y + box.height / 2, 18 if box.height > 70 else 14
    canvas.icon("lock", x, y - size * 0.7, size * 1.7, theme.WHITE)
    width = size * 1.25 + canvas.measure(str(needs), size)
    draw_count(canvas, "star", str(needs), x - width / 2, y + size * 1.3, size)


def draw_tile(tile: Tile, canvas: Canvas, box: Box, focused: bool) -> None:
    caption, picture = box.cut_bottom(CAPTION_HEIGHT)
    if tile.picture:
        draw_picture(canvas, tile.picture, picture)
    else:
        canvas.rect(*picture, NO_PICTURE)
        middle = (picture.x + picture.width / 2, picture.y + picture.height / 2)
        canvas.icon(tile.icon, *middle, min(picture.height * 0.6, 72), theme.MUTED)
    if tile.needs:
        draw_lock(canvas, picture, tile.needs)
    canvas.rect(*caption, SOLID)
    if focused:
        canvas.rect(*caption, theme.faded(theme.ACCENT, 0.55), 0.3)
        outline(canvas, box, theme.ACCENT)
    left, room = caption.x + 7, caption.width - 14
    tone = theme.MUTED if tile.needs else theme.WHITE
    draw_fitted(canvas, tile.title, left, caption.y + 19, 17, tone, room=room)
    star_size = 16 if room > 110 else 13
    draw_stars(canvas, tile.stars, left - 1, caption.y + 32, star_size)
    if canvas.measure(tile.note, 13, theme.BODY) < room - len(tile.stars) * star_size:
        x, align = (left + room, RIGHT) if tile.stars else (left, LEFT)
        canvas.text(tile.note, x, caption.y + 37, 13, theme.MUTED, theme.BODY, align)
    if tile.ribbon:
        words = tile.ribbon.upper()
        canvas.rect(box.x, box.y + 6, canvas.measure(words, 13) + 14, 20, theme.ACCENT)
        canvas.text(words, box.x + 7, box.y + 21, 13)


def draw_chip(words: str, canvas: Canvas, box: Box, focused: bool) -> None:
    canvas.rect(*box, theme.ACCENT if focused else SOLID)
    x, y = box.x + box.width / 2, box.y + box.height / 2 + 5
    canvas.text(words, x, y, 14, align=CENTRE, room=box.width - 6)


class Line(NamedTuple):
    """A row of a side bar. Its words are translated."""

    label: str
    icon: str = ""
    value: str = ""
    is_chosen: bool = False
    # The stars that open it, if it is locked.
    needs: int = 0


def draw_line(line: Line, canvas: Canvas, box: Box, focused: bool) -> None:
    if focused or line.is_chosen:
        colour = theme.faded(theme.ACCENT, 0.85) if focused else theme.FAINT
        canvas.rect(box.x, box.y + 1, box.width, box.height - 2, colour, 0.2)
        canvas.rect(box.x, box.y + 1, 4, box.height - 2, theme.WHITE if focused else theme.ACCENT)
    size, middle = min(19, round(box.height * 0.54)), box.y + box.height / 2
    baseline, left, right = middle + size * 0.34, box.x + 50, box.right - 12
    icon = "lock" if line.needs else line.icon
    if icon:
        tone = theme.WHITE if focused else theme.ACCENT if line.is_chosen else theme.MUTED
        canvas.icon(icon, box.x + 28, middle, size + 3, tone)
    room = right - left - canvas.text(line.label, left, baseline, size, room=right - left) - 8
    if line.needs:
        draw_count(canvas, "star", str(line.needs), right - 44, baseline, 15)
    elif line.value and room > 24:
        canvas.text(line.value, right, baseline, 14, theme.MUTED, theme.BODY, RIGHT, room)


def draw_bar(canvas: Canvas, box: Box, share: float, colour: Colour = theme.ACCENT) -> None:
    canvas.rect(*box, theme.FAINT)
    canvas.rect(box.x, box.y, box.width * min(share, 1), box.height, colour)


def draw_panel(canvas: Canvas, box: Box, colour: Colour = theme.PANEL) -> None:
    canvas.rect(*box, colour)
    canvas.rect(box.x, box.y, box.width, 3, theme.ACCENT)


def draw_words(
    canvas: Canvas, words: str, box: Box, size: int, colour: Colour = theme.MUTED
) -> float:
    """A paragraph, in smaller type or cut short if it must be. Gives the height that it took."""
    for each in range(size, 12, -1):
        lines, most = canvas.wrapped(words, each, box.width), int(box.height / (each * 1.3))
        if len(lines) <= most:
            break
    else:
        lines = [*lines[: max(most - 1, 0)], " ".join(lines[max(most - 1, 0) :])][:most]
    for index, line in enumerate(lines):
        y = box.y + each * (1 + index * 1.3)
        canvas.text(line, box.x, y, each, colour, theme.BODY, room=box.width + 1)
    return len(lines) * each * 1.3


def draw_goal(canvas: Canvas, words: str, is_met: bool, x: float, y: float, room: float) -> None:
    """`y` is the baseline."""
    canvas.icon("star", x + 8, y - 5, 18, theme.GOOD if is_met else NO_STAR)
    room -= 46 if is_met else 24
    width = draw_fitted(canvas, words, x + 24, y, 16, typeface=theme.BODY, room=room)
    if is_met:
        canvas.icon("check", x + 38 + width, y - 5, 16, theme.GOOD)

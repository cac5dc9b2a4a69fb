"""Where the parts of the world map's screen lie, and how its field, rows and card look."""

from typing import NamedTuple

from game.i18n import _
from game.states.board_state import HINTS_HEIGHT
from game.states.menus.world_map.choices import Choice, Choices
from game.storage.places import coordinates, fetching
from game.ui import theme
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.widgets import tiles
from game.ui.widgets.board import Box

ROW_HEIGHT, NARROW_BELOW, GAP = 44, 1000, 10
BACKGROUND = (0.035, 0.06, 0.115, 1)
# Of a long link, more than can be seen.
SHOWN_LETTERS = 60


class Layout(NamedTuple):
    title: Box
    field: Box
    rows: Box
    map: Box
    card: Box
    words: Box
    modes: Box
    credit: Box
    hints: Box

    @classmethod
    def of(cls, screen: Box) -> Layout:
        is_narrow = screen.width < NARROW_BELOW
        hints, inner = screen.inset(14).cut_bottom(HINTS_HEIGHT - 8)
        side, main = inner.cut_left(220 if is_narrow else 280, 14)
        title, side = side.cut_top(44)
        field, rows = side.cut_top(38, GAP)
        credit, main = main.cut_bottom(20)
        card, chart = main.cut_bottom(112 if is_narrow else 82)
        if is_narrow:
            modes, words = card.inset(GAP).cut_bottom(34, 4)
        else:
            modes, words = card.inset(12).cut_right(card.width * 0.52, GAP)
            modes = modes.inset(7)
        hints = hints._replace(y=hints.y + 12)
        return cls(title, field, rows, chart, card, words, modes, credit, hints)


def draw_frame(canvas: Canvas, layout: Layout) -> None:
    canvas.rect(0, 0, canvas.width, canvas.height, BACKGROUND)
    box, title = layout.title.cut_left(40)[1], _("World map").upper()
    tiles.draw_fitted(canvas, title, box.x, box.y + 28, 32, typeface=theme.DISPLAY, room=box.width)
    box, credit = layout.credit, _(fetching.CREDIT)
    tiles.draw_fitted(
        canvas,
        credit,
        box.right,
        box.bottom - 5,
        13,
        theme.MUTED,
        theme.BODY,
        RIGHT,
        room=box.width,
    )


def draw_field(canvas: Canvas, box: Box, text: str, is_active: bool) -> None:
    canvas.rect(*box, tiles.SOLID)
    tiles.outline(canvas, box.inset(1), theme.ACCENT if is_active else theme.FAINT, 1)
    x, y, room, end = box.x + GAP, box.y + 25, box.width - 50, text[-SHOWN_LETTERS:]
    while canvas.measure(end, 17) > room:
        end = end[1:]
    width = canvas.text(end, x, y, 17)
    if not text:
        hint, room = _("Name, coordinates or map link"), box.width - 2 * GAP
        tiles.draw_fitted(
            canvas, hint, x + 4, y, 16, theme.faded(theme.MUTED, 0.8), theme.BODY, room=room
        )
    if is_active:
        canvas.rect(x + width + 1, box.y + 9, 2, 21, theme.ACCENT)


def draw_row(choice: Choice, is_chosen: bool, canvas: Canvas, box: Box, is_hovered: bool) -> None:
    if is_chosen or is_hovered:
        colour = theme.faded(theme.ACCENT, 0.85) if is_chosen else theme.FAINT
        canvas.rect(box.x, box.y + 1, box.width, box.height - 2, colour, 0.25)
    x, room = box.x + GAP, box.width - 2 * GAP - 20 * choice.is_flown
    tiles.draw_fitted(canvas, choice.title, x, box.y + 19, 17, room=room)
    tone = theme.WHITE if is_chosen else theme.MUTED
    canvas.text(choice.note, x, box.y + 36, 13, tone, theme.BODY, room=room)
    if choice.is_flown:
        canvas.icon("check", box.right - 16, box.y + box.height / 2, 17, theme.GOOD)


def draw_list_extras(canvas: Canvas, box: Box, choices: Choices) -> None:
    """Why it is empty, or how far down it is."""
    count = len(choices.rows)
    if not count:
        tiles.draw_words(canvas, choices.fault, box.inset(6), 16, theme.WARNING)
    elif count > choices.room:
        top, height = box.y + box.height * choices.top / count, box.height * choices.room / count
        canvas.rect(box.right + 3, box.y, 3, box.height, theme.FAINT)
        canvas.rect(box.right + 3, top, 3, height, theme.MUTED)


def draw_card(canvas: Canvas, layout: Layout, choice: Choice | None, fault: str) -> None:
    tiles.draw_panel(canvas, layout.card, tiles.SOLID)
    if not choice:
        return
    box, title = layout.words, choice.title.upper()
    if fault:
        tiles.draw_words(canvas, fault, box, 18, theme.WARNING)
        return
    tiles.draw_fitted(canvas, title, box.x, box.y + 24, 26, typeface=theme.DISPLAY, room=box.width)
    where = coordinates.shown(choice.location)
    state = _("Works offline") if choice.is_flown else _("Needs the internet once")
    line = f"{choice.note if where == choice.title else where} · {state}"
    tiles.draw_fitted(canvas, line, box.x, box.y + 47, 15, theme.COOL, theme.BODY, room=box.width)


def draw_button(label: str, is_chosen: bool, canvas: Canvas, box: Box, is_focused: bool) -> None:
    canvas.rect(*box, theme.ACCENT if is_chosen else tiles.NO_PICTURE)
    if is_focused:
        tiles.outline(canvas, box, theme.WHITE, 2)
    size = tiles.fitted(canvas, label, 17 if len(label) > 1 else 24, box.width - 8)
    x, y = box.x + box.width / 2, box.y + box.height / 2 + size / 3
    canvas.text(label, x, y, size, align=CENTRE, room=box.width - 4)

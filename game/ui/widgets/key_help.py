"""Key caps: the strip of the few that matter most, and the table of them all."""

from collections.abc import Sequence

from game.i18n import _
from game.ui import theme
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.hud.corner_hud import CORNER_WIDTH
from game.ui.hud.hud import is_crowded, is_narrow
from game.ui.widgets import panels
from game.ui.widgets.menu import PAD

# Each row is a cap, or one for each player, and then the label.
Keys = Sequence[tuple[str, ...]]
STRIP_LINE, STRIP_GAP = 26, 16
# With too little room between the instruments, it stands this far higher, above them.
STRIP_ABOVE = 150
TABLE_WIDTH, COLUMN_WIDTH, CAPS_WIDTH, SECOND_CAP_AT = 690, 340, 112, 58


def strip(canvas: Canvas, keys: Keys, has_instruments: bool) -> None:
    """The keys side by side, centred, on as many lines as they need."""
    between = canvas.width - 2 * CORNER_WIDTH
    is_above = has_instruments and is_crowded(canvas)
    room = between if has_instruments and not is_above else canvas.width - 2 * PAD
    size = theme.legible(15, canvas.scale)
    widths = [
        cap_width(canvas, cap) + 6 + canvas.measure(text, size) + STRIP_GAP for cap, text in keys
    ]
    # The lines are made about equally long.
    count = -(-len(keys) // int(sum(widths) // room + 1))
    firsts = range(0, len(keys), count)
    bottom = canvas.height - STRIP_ABOVE * is_above
    if is_narrow(canvas):
        # A tip is at the very bottom there.
        bottom = min([bottom, *(top for top, end in canvas.claimed if end > canvas.height - 40)])
    y = bottom - 14 - (len(firsts) - 1) * STRIP_LINE
    for first in firsts:
        x = (canvas.width - sum(widths[first : first + count]) + STRIP_GAP) / 2
        for cap, label in keys[first : first + count]:
            x += draw_cap(canvas, cap, x, y) + 6
            x += canvas.text(label, x, y, size) + STRIP_GAP
        y += STRIP_LINE


def line(canvas: Canvas, keys: Keys, x: float, y: float, room: float) -> None:
    """From the left, for as many as fit."""
    size, right = theme.legible(15, canvas.scale), x + room
    for cap, label in keys:
        if x + cap_width(canvas, cap) + 6 + canvas.measure(label, size) <= right:
            x += draw_cap(canvas, cap, x, y) + 6
            x += canvas.text(label, x, y, size) + STRIP_GAP


def table(canvas: Canvas, keys: Keys) -> None:
    rows, is_for_two = (len(keys) + 1) // 2, any(len(row) > 2 for row in keys)
    step = min(32, (canvas.height - 110) / rows)
    title = _("Controls: player 1 and player 2") if is_for_two else _("Controls")
    left, top, _height = panels.dialog(canvas, title, TABLE_WIDTH, rows * step + 12)
    for index, (*caps, label) in enumerate(keys):
        x, y = left + PAD + index // rows * COLUMN_WIDTH, top + 16 + index % rows * step
        indent = 0.0
        for cap, colour in zip(caps, theme.PLAYERS, strict=False):
            tone = theme.MUTED if is_for_two and len(caps) == 1 else colour
            indent = max(indent + draw_cap(canvas, cap, x + indent, y, tone) + 10, SECOND_CAP_AT)
        indent = max(indent, CAPS_WIDTH + is_for_two * 44)
        canvas.text(label, x + indent, y, 17, typeface=theme.BODY, room=COLUMN_WIDTH - 15 - indent)


def cap_width(canvas: Canvas, cap: str) -> float:
    return max(24, canvas.measure(cap, theme.legible(14, canvas.scale)) + 14)


def draw_cap(
    canvas: Canvas, cap: str, x: float, y: float, colour: theme.Colour = theme.ACCENT
) -> float:
    width = cap_width(canvas, cap)
    canvas.rect(x, y - 17, width, 23, theme.SHADE)
    canvas.rect(x, y + 5, width, 2, colour)
    canvas.text(cap, x + width / 2, y, theme.legible(14, canvas.scale), align=CENTRE)
    return width

"""A product of matrices, written out as on a blackboard."""

from functools import partial

from game.geometry.transforms import clamp
from game.scenes.readouts import MatrixChain, ShownMatrix
from game.ui import theme
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.hud import markers
from game.ui.hud.cards import ABOVE_KEYS, LEFT

CELL, ROW, HEAD, PAD, SIGN, SIZE = 38, 22, 32, 12, 22, 15
WIDTH, HEIGHT = 4 * CELL + 8, HEAD + 4 * ROW + 14
# The first three columns are where the axes go, and have their colours.
COLUMN_TONES = ((1, 0.55, 0.5, 1), theme.GOOD, (0.55, 0.72, 1, 1), theme.WHITE)


def figure(value: float) -> str:
    """At most five characters, up to a thousand."""
    if abs(value) >= 1000:
        return f"{value:.0e}".replace("+0", "").replace("+", "")
    places = 2 if abs(value) < 10 else 1 if abs(value) < 100 else 0
    return f"{round(value, places):zg}".replace("-", "−")


def draw_chain(canvas: Canvas, chain: MatrixChain, room: float) -> list[markers.ShownMarker]:
    total = len(chain.factors)
    count = min(total, max(1, int((room - 2 * PAD) // (WIDTH + SIGN)) - 1))
    first = int(clamp(chain.focus - count // 2, 0, total - count))
    top, x = canvas.height - ABOVE_KEYS - HEIGHT, float(LEFT + PAD)
    width = WIDTH + count * (WIDTH + SIGN) + 2 * PAD + SIGN * (count < total)
    canvas.rect(LEFT, top, width, HEIGHT, theme.PANEL)
    buttons, middle = _draw_matrix(canvas, chain.product, x, top), top + HEAD + 2 * ROW + 6
    x, sign = x + WIDTH, "=" if first + count == total else "= …"
    for factor in reversed(chain.factors[first : first + count]):
        gap = SIGN * 1.6 if len(sign) > 1 else SIGN
        canvas.text(sign, x + gap / 2, middle, 18, align=CENTRE)
        buttons += _draw_matrix(canvas, factor, x + gap, top)
        x, sign = x + gap + WIDTH, "×"
    if first:
        canvas.text("…", x + 2, middle, 18)
    return buttons


def _draw_matrix(
    canvas: Canvas, matrix: ShownMatrix, left: float, top: float
) -> list[markers.ShownMarker]:
    tone, below = theme.ACCENT if matrix.is_chosen else theme.MUTED, top + HEAD
    canvas.text(matrix.title, left + WIDTH / 2, top + 22, SIZE, tone, align=CENTRE, room=WIDTH + 16)
    for side, tick in ((left, left), (left + WIDTH - 2, left + WIDTH - 7)):
        canvas.rect(side, below, 2, 4 * ROW, tone)
        canvas.rect(tick, below, 7, 2, tone)
        canvas.rect(tick, below + 4 * ROW - 2, 7, 2, tone)
    if 0 < matrix.applied < 1:
        canvas.rect(left, below + 4 * ROW + 5, WIDTH * matrix.applied, 4, theme.COOL)
    buttons = []
    for row, values in enumerate(matrix.rows):
        for column, value in enumerate(values):
            x, y = left + 4 + (column + 0.5) * CELL, below + (row + 0.5) * ROW
            if (row, column) == matrix.entry:
                canvas.rect(x - CELL / 2, y - ROW / 2, CELL, ROW, theme.faded(theme.ACCENT, 0.5))
            words = figure(value)
            strength = (0.6 if words == "0" else 1) * (1 if matrix.applied else 0.65)
            colour = theme.faded(COLUMN_TONES[column], strength)
            canvas.text(words, x, y + 5, SIZE, colour, align=CENTRE)
            if matrix.press:
                press = partial(matrix.press, row, column)
                buttons.append(markers.button(press, (x, y), CELL / 2 - 4))
    return buttons

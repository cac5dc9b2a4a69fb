"""The card of figures and the live plot, which stand in the bottom left corner."""

from itertools import pairwise

from game.scenes.readouts import Card, Plot
from game.ui import theme
from game.ui.canvas import RIGHT, Canvas

LEFT, WIDTH, PAD, ROW, ABOVE_KEYS = 12, 272, 14, 23, 50
PLOT_HEIGHT = 120


def _panel(canvas: Canvas, height: float) -> float:
    top = canvas.height - ABOVE_KEYS - height
    canvas.rect(LEFT, top, WIDTH, height, theme.PANEL)
    canvas.rect(LEFT, top, WIDTH, 3, theme.ACCENT)
    return top


def draw_card(canvas: Canvas, card: Card) -> None:
    top, room = _panel(canvas, 50 + len(card.rows) * ROW), WIDTH - 2 * PAD
    canvas.text(card.title.upper(), LEFT + PAD, top + 33, 24, style=theme.DISPLAY, room=room)
    for index, cells in enumerate(card.rows):
        y, labelled = top + 58 + index * ROW, len(cells) == 2
        if labelled:
            canvas.text(cells[0], LEFT + PAD, y, 15, theme.MUTED, theme.BODY)
        for column in range(labelled, len(cells)):
            canvas.text(
                cells[column], LEFT + PAD + room * (column + 1) / len(cells), y, 15, align=RIGHT
            )


def draw_plot(canvas: Canvas, plot: Plot) -> None:
    bottom, x = _panel(canvas, PLOT_HEIGHT) + PLOT_HEIGHT - 10, float(LEFT + PAD)
    step = (WIDTH - 2 * PAD) / plot.length
    # The curves differ in weight as well as in colour.
    for (name, values), tone, weight in zip(
        plot.curves.items(), (theme.COOL, theme.ACCENT), (1.3, 3), strict=False
    ):
        spots = [
            (LEFT + PAD + n * step, bottom - value * (PLOT_HEIGHT - 44))
            for n, value in enumerate(values)
        ]
        for start, end in pairwise(spots):
            canvas.line(start, end, weight, tone)
        canvas.rect(x, bottom - PLOT_HEIGHT + 27, 12, weight, tone)
        x += 130
        canvas.text(name, x - 114, bottom - PLOT_HEIGHT + 33, 14, room=112)

"""The card of figures and the live plot."""

from itertools import pairwise

from game.scenes.readouts import Card, Plot
from game.ui import theme
from game.ui.canvas import RIGHT, Canvas

LEFT, WIDTH, PAD, ROW, ABOVE_KEYS = 12, 272, 14, 23, 50
PLOT_HEIGHT, LOW_WINDOW, BESIDE_CONTROLS = 120, 640, 310


def _panel(canvas: Canvas, left: float, top: float, height: float) -> None:
    canvas.rect(left, top, WIDTH, height, theme.PANEL)
    canvas.rect(left, top, WIDTH, 3, theme.ACCENT)


def draw_card(canvas: Canvas, card: Card) -> None:
    height, room = 50 + len(card.rows) * ROW, WIDTH - 2 * PAD
    top = canvas.height - ABOVE_KEYS - height
    _panel(canvas, LEFT, top, height)
    canvas.text(card.title.upper(), LEFT + PAD, top + 33, 24, typeface=theme.DISPLAY, room=room)
    for index, cells in enumerate(card.rows):
        y, labelled = top + 58 + index * ROW, len(cells) == 2
        if labelled:
            canvas.text(cells[0], LEFT + PAD, y, 15, theme.MUTED, theme.BODY)
        for column in range(labelled, len(cells)):
            canvas.text(
                cells[column], LEFT + PAD + room * (column + 1) / len(cells), y, 15, align=RIGHT
            )


def draw_plot(canvas: Canvas, plot: Plot) -> None:
    left, top = float(LEFT), canvas.height - ABOVE_KEYS - PLOT_HEIGHT
    # In a low window the corner would hide the bars, and the air at the top is free.
    if canvas.height < LOW_WINDOW:
        left, top = canvas.width - BESIDE_CONTROLS - WIDTH, LEFT
    _panel(canvas, left, top, PLOT_HEIGHT)
    bottom, x = top + PLOT_HEIGHT - 10, left + PAD
    step = (WIDTH - 2 * PAD) / plot.length
    # The curves differ in weight as well as in colour.
    for (name, values), tone, weight in zip(
        plot.curves.items(), (theme.COOL, theme.ACCENT), (1.3, 3), strict=False
    ):
        spots = [
            (left + PAD + n * step, bottom - value * (PLOT_HEIGHT - 44))
            for n, value in enumerate(values)
        ]
        for start, end in pairwise(spots):
            canvas.line(start, end, weight, tone)
        canvas.rect(x, bottom - PLOT_HEIGHT + 27, 12, weight, tone)
        x += 130
        canvas.text(name, x - 114, bottom - PLOT_HEIGHT + 33, 14, room=112)

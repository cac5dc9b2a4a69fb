"""The card of figures."""

from game.scenes.readouts import Card
from game.ui import theme
from game.ui.drawing.canvas import RIGHT, Canvas
from game.ui.widgets import tiles
from game.ui.widgets.board import Box

LEFT, WIDTH, PAD, ROW, ABOVE_KEYS = 12, 272, 14, 23, 50


def draw_card(canvas: Canvas, card: Card) -> None:
    height, room = 50 + len(card.rows) * ROW, WIDTH - 2 * PAD
    top = canvas.height - ABOVE_KEYS - height
    tiles.draw_panel(canvas, Box(LEFT, top, WIDTH, height))
    canvas.text(card.title.upper(), LEFT + PAD, top + 33, 24, typeface=theme.DISPLAY, room=room)
    for index, cells in enumerate(card.rows):
        y, labelled = top + 58 + index * ROW, len(cells) == 2
        if labelled:
            canvas.text(cells[0], LEFT + PAD, y, 15, theme.MUTED, theme.BODY)
        for column in range(labelled, len(cells)):
            canvas.text(
                cells[column], LEFT + PAD + room * (column + 1) / len(cells), y, 15, align=RIGHT
            )

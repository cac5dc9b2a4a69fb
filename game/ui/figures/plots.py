"""Plots of curves, each with its scales and a legend."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from game import i18n
from game.geometry.transforms import clamp
from game.i18n import _
from game.scenes.readouts import Plot
from game.ui import theme
from game.ui.drawing.canvas import RIGHT, Canvas
from game.ui.widgets.board import Box

WIDTH, HEIGHTS, HEIGHT_SHARE = 440, (92, 124), 0.175
GAP, PAD, ABOVE_KEYS = 12, 10, 38
TITLE_HEIGHT, SCALE_WIDTH, SCALE_HEIGHT, SMALL = 30, 26, 17, 13
LEGEND_ROW, SWATCH = 19, 18
TONES = (theme.WHITE, theme.COOL, theme.ACCENT)
# The curves differ in weight as well as in colour.
WEIGHTS, BOLD_WEIGHT = (1.6, 1.9, 1.1), 3.4
# In flight it stands at the left, below the tallies.
IN_FLIGHT = Box(GAP, 190, 390, HEIGHTS[1])


def draw_plots(canvas: Canvas, plots: Sequence[Plot], has_instruments: bool) -> None:
    """Side by side along the bottom, unless the instruments are there."""
    width = min(WIDTH, (canvas.width - GAP) / len(plots) - GAP)
    height = clamp(canvas.height * HEIGHT_SHARE, *HEIGHTS)
    left = (canvas.width - len(plots) * (width + GAP) + GAP) / 2
    for index, plot in enumerate(plots):
        box = Box(left + index * (width + GAP), canvas.height - ABOVE_KEYS - height, width, height)
        if has_instruments:
            box = IN_FLIGHT._replace(y=IN_FLIGHT.y + index * (IN_FLIGHT.height + GAP))
        moment = (plot, box, i18n.installed())
        canvas.hold(f"plot {index}", moment, partial(draw_plot, canvas, plot, box))


def draw_plot(canvas: Canvas, plot: Plot, box: Box) -> None:
    canvas.rect(*box, theme.PANEL)
    canvas.text(_(plot.title), box.x + PAD, box.y + 19, 14, room=box.width - 2 * PAD)
    names = max(canvas.measure(_(curve.name), 14) for curve in plot.curves)
    # Room for the widest reading, so that the chart does not move as they change.
    readings = canvas.measure(" 000.0", 14) if any(curve.reading for curve in plot.curves) else 0
    legend = box.right - PAD - min(SWATCH + names + readings + 1, box.width / 2)
    left, right = box.x + PAD + SCALE_WIDTH, legend - PAD
    top, bottom = box.y + TITLE_HEIGHT, box.y + box.height - SCALE_HEIGHT
    for y in (top, (top + bottom) / 2, bottom):
        canvas.rect(left, y, right - left, 1, theme.FAINT)
    scales = ((plot.top, left - 5, top + 6), (0, left - 5, bottom + 4))
    for figure, x, y in (*scales, (plot.span, right, bottom + SMALL + 1)):
        canvas.text(f"{figure:g}", x, y, SMALL, theme.MUTED, theme.BODY, RIGHT)
    across, up = (right - left) / (plot.length - 1), (bottom - top) / plot.top
    for row, (curve, tone, usual) in enumerate(zip(plot.curves, TONES, WEIGHTS, strict=False)):
        weight, y = BOLD_WEIGHT if curve.is_bold else usual, top + 10 + row * LEGEND_ROW
        spots = ((left + n * across, bottom - value * up) for n, value in enumerate(curve.values))
        for start, end in pairwise(spots):
            canvas.line(start, end, weight, tone)
        canvas.rect(legend, y - 5 - weight / 2, SWATCH - 5, weight, tone)
        room = box.right - PAD - legend - SWATCH - readings
        ink = theme.WHITE if curve.is_bold else theme.MUTED
        canvas.text(_(curve.name), legend + SWATCH, y, 14, ink, room=room)
        canvas.text(curve.reading, box.right - PAD, y, 14, align=RIGHT)

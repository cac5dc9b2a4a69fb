"""The minimap, and the same map larger on the results screen."""

from itertools import pairwise

from PIL import Image, ImageDraw

from game.scenes.readouts import Map
from game.ui import theme
from game.ui.drawing.canvas import Canvas

DRAWN_AT = 512
WINNING, LOSING = "#5cf27c", "#ff4638"


def draw_map(canvas: Canvas, chart: Map, x: float, y: float, size: float) -> None:
    def paint() -> Image.Image:
        image = Image.fromarray(chart.pixels).resize((DRAWN_AT, DRAWN_AT), Image.Resampling.BICUBIC)
        pen, unit = ImageDraw.Draw(image), DRAWN_AT / size
        breaks = pairwise([0, *(leap + 1 for leap in chart.leaps), len(chart.flown)])
        for line, ink, width in (
            (chart.route, "#0b1220", 4.5),
            (chart.route, "white", 2.2),
            *((chart.flown[first:end], "#ff701f", 2.2) for first, end in breaks),
        ):
            if line:
                spots = [(u * DRAWN_AT, v * DRAWN_AT) for u, v in line]
                pen.line(spots, ink, round(width * unit), "curve")
        for number, is_losing in enumerate(chart.is_losing[:-1]):
            if number not in chart.leaps:
                ends = [(u * DRAWN_AT, v * DRAWN_AT) for u, v in chart.flown[number : number + 2]]
                pen.line(ends, LOSING if is_losing else WINNING, round(3.6 * unit))
        pen.rectangle((0, 0, DRAWN_AT - 1, DRAWN_AT - 1), outline="#0b1220", width=round(2 * unit))
        return image

    key = (chart.pixels[::32, ::32].tobytes(), *chart.route, *chart.flown, *chart.is_losing)
    canvas.picture(key, paint, (x, y, size, size))
    for symbol, (u, v) in chart.sites:
        canvas.icon("dot", x + u * size, y + v * size, 23, theme.PANEL)
        canvas.icon(symbol, x + u * size, y + v * size, 13, theme.COOL)
    for u, v in chart.goals:
        canvas.icon("diamond", x + u * size, y + v * size, 11, theme.ACCENT)
    u, v = chart.place
    shape = "dot" if chart.flown else "arrow"
    canvas.icon(shape, x + u * size, y + v * size, 16, theme.WHITE, chart.heading)

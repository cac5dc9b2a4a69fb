"""The four corners of the HUD: the tallies, the map or the radar, the speed and the height."""

from collections.abc import Sequence

from game.i18n import _
from game.scenes.readouts import Fight, NextMedal, Readouts
from game.scenes.scoring import MEDAL_NAMES
from game.ui import theme
from game.ui.drawing.canvas import Canvas
from game.ui.figures import charts
from game.ui.hud import combat_hud, gauges, race_hud, radar
from game.ui.hud.markers import Box
from game.ui.theme import MARGIN

MAP_SIZE, CORNER_WIDTH = 116, 236
STORES_Y, TALLY_ROW, TALLIES_WIDTH = radar.SIZE + 38, 45, 160
# Of those at the bottom, and of the two more lines that a real place has.
GAUGES_HEIGHT, PLACE_HEIGHT = 134, 42


def draw_corners(canvas: Canvas, readouts: Readouts, units: str) -> None:
    if readouts.instruments:
        gauges.draw_instruments(canvas, readouts.instruments, units)
        gauges.draw_health_and_slipstream(canvas, readouts, readouts.instruments.health)
    if readouts.map:
        charts.draw_map(canvas, readouts.map, canvas.width - MAP_SIZE - 18, 18, MAP_SIZE)
    if fight := readouts.fight:
        right, half = canvas.width - 14, radar.SIZE / 2
        radar.draw_radar(canvas, fight, readouts.blips, right - half, 14 + half)
        combat_hud.draw_stores(canvas, fight.stores, right - 8, STORES_Y)
    if readouts.racers:
        race_hud.draw_standings(
            canvas, readouts.racers, canvas.width - race_hud.WIDTH - 18, MAP_SIZE + 28
        )
    below_y = _tallies(canvas, readouts.tallies, readouts.shades_tallies)
    if readouts.medal:
        _next_medal(canvas, readouts.medal, below_y)


def taken_in_a_fight(canvas: Canvas, readouts: Readouts, fight: Fight) -> list[Box]:
    """The room that the corners take, clockwise from the top left."""
    width, bottom = canvas.width, canvas.height
    tallies_end = MARGIN + 20 + TALLY_ROW * (len(readouts.tallies) + bool(readouts.medal) / 2)
    is_real = bool(readouts.instruments and readouts.instruments.location)
    return [
        Box(0, TALLIES_WIDTH, 0, tallies_end),
        Box(width, radar.SIZE + 14, 0, STORES_Y + combat_hud.STORE_ROW * len(fight.stores) - 12),
        Box(width, CORNER_WIDTH, bottom - GAUGES_HEIGHT - PLACE_HEIGHT * is_real, bottom),
        Box(0, CORNER_WIDTH, bottom - GAUGES_HEIGHT, bottom),
    ]


def _tallies(canvas: Canvas, tallies: Sequence[tuple[str, str]], are_shaded: bool) -> float:
    """Gives the baseline of a line below them."""
    y = MARGIN + 8.0
    for index, (label, value) in enumerate(tallies):
        size = 24 if index else 36
        if are_shaded:
            label_width = canvas.measure(label.upper(), gauges.small(canvas))
            width = max(label_width, canvas.measure(value, size, theme.DISPLAY))
            canvas.rect(MARGIN - 8, y - 15, width + 18, size + 21, theme.SHADE)
        canvas.text(label.upper(), MARGIN, y, gauges.small(canvas))
        canvas.text(value, MARGIN, y + size * 0.9, size, typeface=theme.DISPLAY)
        y += size + 21
    return y


def _next_medal(canvas: Canvas, coming: NextMedal, y: float) -> None:
    tone, words = theme.MEDALS[coming.medal], f"{_(MEDAL_NAMES[coming.medal])}  {coming.figure}"
    canvas.rect(MARGIN, y - 11, canvas.measure(words, 16) + 34, 24, theme.SHADE)
    canvas.icon("check" if coming.is_reached else "star", MARGIN + 13, y + 1, 18, tone)
    canvas.text(words, MARGIN + 26, y + 7, 16, tone)

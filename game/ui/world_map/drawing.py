"""Draws a map with its grid, its scale, its named places and the pin."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.i18n import _
from game.ui import theme
from game.ui.drawing.canvas import Canvas
from game.ui.theme import Colour
from game.ui.widgets.board import Box
from game.ui.world_map.painting import WorldPainter
from game.ui.world_map.view import MapView
from game.world.globe import EQUATOR_M, Location

DEGREE_KM = math.radians(EQUATOR_M) / 1000
GRID: Colour = (1, 1, 1, 0.09)
GRID_STEPS_DEG, CLOSEST_LINES = (1, 2, 5, 10, 30), 70
BAR_KM, SHORTEST_BAR = (50, 100, 200, 500, 1000, 2000, 5000), 50
# Further out than this scale, names would hide the land.
NAMES_FROM, NAME_SIZE = 6, 14


class Marker(NamedTuple):
    location: Location
    name: str
    colour: Colour


def draw_map(canvas: Canvas, painter: WorldPainter, view: MapView) -> None:
    box, bounds = view.box, view.bounds
    canvas.live_picture("world map", bounds, partial(painter.paint, bounds), box)
    west, north, east, south = bounds
    step = next((n for n in GRID_STEPS_DEG if n * view.scale > CLOSEST_LINES), GRID_STEPS_DEG[-1])
    for longitude in range(math.ceil(west / step) * step, math.ceil(east), step):
        canvas.rect(box.x + (longitude - west) * view.scale_east, box.y, 1, box.height, GRID)
    for latitude in range(math.floor(south / step + 1) * step, math.ceil(north), step):
        canvas.rect(box.x, box.y + (north - latitude) * view.scale, box.width, 1, GRID)
    km = next((km for km in BAR_KM if km / DEGREE_KM * view.scale > SHORTEST_BAR), BAR_KM[-1])
    canvas.rect(box.x + 12, box.bottom - 12, km / DEGREE_KM * view.scale, 3, theme.ACCENT)
    canvas.text(_("{km:,} km").format(km=km), box.x + 12, box.bottom - 18, 13)


def draw_markers(
    canvas: Canvas, view: MapView, markers: Sequence[Marker], pointed_at: Location | None
) -> None:
    """Where names would overlap, the earlier one is shown."""
    inner = view.box.inset(5)
    spots = [(marker, view.spot_of(marker.location)) for marker in markers]
    spots = [(marker, spot) for marker, spot in spots if inner.contains(spot)]
    for marker, spot in reversed(spots):
        size = 15 if marker.location == pointed_at else 8 if view.scale < NAMES_FROM else 11
        canvas.icon("edged ball", *spot, size, marker.colour)
    taken = [Box(x - 4, y - 4, 8, 8) for _marker, (x, y) in spots]

    def is_free(box: Box) -> bool:
        is_inside = inner.contains(box[:2]) and inner.contains((box.right, box.bottom))
        return is_inside and not any(box.overlaps(b, 0) and box.overlaps(b, 1) for b in taken)

    for marker, (x, y) in sorted(spots, key=lambda each: each[0].location != pointed_at):
        is_pointed_at = marker.location == pointed_at
        if view.scale >= NAMES_FROM or is_pointed_at:
            width = canvas.measure(marker.name, NAME_SIZE)
            corners = ((x + 10, y - 7), (x - 10 - width, y - 7), (x - width / 2, y + 8))
            boxes = [Box(*corner, width, NAME_SIZE) for corner in corners]
            nearer_middle = boxes[x > view.middle[0]] if is_pointed_at else None
            if box := next(filter(is_free, boxes), nearer_middle):
                canvas.text(marker.name, box.x, box.bottom - 2, NAME_SIZE)
                taken.append(box)


def draw_pin(canvas: Canvas, view: MapView, location: Location, width_km: float) -> None:
    """On a square as large as the land that would be flown."""
    x, y = view.spot_of(location)
    side = width_km / DEGREE_KM * view.scale
    if view.box.inset(side / 2).contains((x, y)):
        canvas.rect(x - side / 2, y - side / 2, side, side, theme.faded(theme.ACCENT, 0.45))
    if view.box.contains((x, y)):
        canvas.icon("pin", x, y - 18, 42, theme.INK)
        canvas.icon("pin", x, y - 18, 36, theme.ACCENT)

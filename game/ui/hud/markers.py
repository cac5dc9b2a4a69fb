"""Labels on places in the scene, what a click on them means, and arrows to goals out of sight."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pyglm import glm

from game.frame import View
from game.scenes.readouts import Marker, Spot
from game.ui import theme
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.hud.lens import EDGE, Lens

SMALLEST_CLICK_RADIUS = 11
LABEL_HEIGHT, CHEVRON_HEIGHT, GAP, SIGHT_SIZE = 19, 17, 11, 56


class Box(NamedTuple):
    centre: float
    half_width: float
    top: float
    bottom: float

    def meets(self, other: Box) -> bool:
        apart = abs(self.centre - other.centre) - self.half_width - other.half_width
        return apart < 0 and self.top < other.bottom and other.top < self.bottom


class ShownMarker(NamedTuple):
    marker: Marker
    spot: Spot
    radius: float
    depth: float
    # The label's centre and half width.
    label: tuple[float, float, float] | None = None


def button(press: Callable[[], object], spot: Spot, half_width: float) -> ShownMarker:
    """Makes a line of text that is drawn about this spot take clicks."""
    return ShownMarker(Marker(glm.dvec3(), "", press=press), spot, 0, 0, (*spot, half_width))


def _on_canvas(canvas: Canvas, x: float, y: float) -> Spot:
    return (1 + x) * canvas.width / 2, (1 - y) * canvas.height / 2


def draw_markers(
    canvas: Canvas, markers: Sequence[Marker], view: View, taken: Sequence[Box]
) -> list[ShownMarker]:
    """An earlier marker's label wins where two would overlap, and what is `taken` wins over all."""
    aspect, seen = canvas.width / canvas.height, []
    for marker in (each for each in markers if not each.is_only_on_map):
        x, y, depth = view.project(marker.place, aspect)
        if depth > 0 and (max(abs(x), abs(y)) < EDGE or not marker.is_goal):
            radius = marker.radius_m / view.half_height(depth, aspect) * canvas.height / 2
            seen.append(ShownMarker(marker, _on_canvas(canvas, x, y), radius, depth))
        elif marker.is_goal:
            spot, angle = Lens(canvas, view).arrow_to(marker.place)
            canvas.icon("arrow", *spot, 54, theme.ACCENT, angle)
    solids = [
        shown for shown in seen if shown.marker.is_solid and shown.radius > SMALLEST_CLICK_RADIUS
    ]
    drawn: list[ShownMarker] = []
    for shown in seen:
        if not any(
            s.depth < shown.depth and math.dist(s.spot, shown.spot) < s.radius - shown.radius
            for s in solids
        ):
            drawn.append(_labelled(canvas, shown, drawn, taken))
    return drawn


def marker_at(shown: Sequence[ShownMarker], spot: Spot) -> Marker | None:
    for each in shown:
        if (
            each.label
            and abs(spot[0] - each.label[0]) < each.label[2] + 4
            and abs(spot[1] - each.label[1]) < LABEL_HEIGHT * 0.6
        ):
            return each.marker
    under = [s for s in shown if math.dist(s.spot, spot) < max(s.radius, SMALLEST_CLICK_RADIUS)]
    return min(under, key=lambda each: each.depth).marker if under else None


def draw_sight(canvas: Canvas, place: glm.dvec3, locked: bool, view: View) -> None:
    x, y, depth = view.project(place, canvas.width / canvas.height)
    if depth > 0:
        spot = _on_canvas(canvas, x, y)
        canvas.icon("edged sight", *spot, SIGHT_SIZE, theme.ALERT if locked else theme.WHITE)
        # Once it would hit, the middle is left to what it is laid on.
        if not locked:
            canvas.icon("dot", *spot, 5, theme.WHITE)


def _labelled(
    canvas: Canvas, shown: ShownMarker, earlier: Sequence[ShownMarker], taken: Sequence[Box]
) -> ShownMarker:
    """The label stands above its marker, or below it, or just under a read-out in its way.

    A solid thing has no chevron to point it out, so its label keeps beside it.
    """
    marker, (x, middle) = shown.marker, shown.spot
    half = canvas.measure(marker.label, 15) / 2
    rise = 0 if marker.is_solid else CHEVRON_HEIGHT
    above, below = middle - shown.radius - GAP, middle + shown.radius + GAP
    between = [
        (box.bottom + LABEL_HEIGHT + rise, -1)
        for box in taken
        if above < box.bottom + LABEL_HEIGHT + rise and not marker.is_solid
    ]

    def meets_label(y: float) -> bool:
        labels = (other.label for other in earlier if other.label)
        return any(abs(x - u) < half + w and abs(y - v) < LABEL_HEIGHT for u, v, w in labels)

    for tip, way in ((above, -1), (below, 1), *between):
        y = tip + way * rise
        box = Box(x, half + 8, min(tip, y) - LABEL_HEIGHT / 2, max(tip, y) + LABEL_HEIGHT / 2)
        # A name that can be clicked gives way instead, or the planets' would cover the Sun.
        is_crowded = marker.is_solid and not marker.press and meets_label(y)
        if not (is_crowded or any(box.meets(other) for other in taken)):
            break
    else:
        return shown
    if not (0 < x < canvas.width and 0 < tip < canvas.height):
        return shown
    if not marker.is_solid:
        tone = theme.ACCENT if marker.is_goal else theme.WHITE
        canvas.icon("chevron", x, tip, 20 if marker.is_goal else 13, tone, math.pi * (way < 0))
    if not marker.label or meets_label(y):
        return shown
    canvas.text(marker.label, round(x), round(y) + 5, 15, align=CENTRE)
    return shown._replace(label=(x, y, half))

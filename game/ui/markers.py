"""Labels on places in the scene, and an arrow toward one that is out of sight."""

import math

from pyglm import glm

from game.frame import View
from game.scenes.readouts import Marker
from game.ui import theme
from game.ui.canvas import CENTRE, Canvas

# The arrow circles at this share of the way to the window's edge.
ARROW_AT = 0.62


def _on_canvas(canvas: Canvas, x: float, y: float) -> tuple[float, float]:
    return (1 + x) * canvas.width / 2, (1 - y) * canvas.height / 2


def draw_marker(canvas: Canvas, marker: Marker, view: View) -> None:
    aspect = canvas.width / canvas.height
    x, y, depth = view.project(marker.place, aspect)
    if depth > 0 and max(abs(x), abs(y)) < 0.97:
        radius = marker.radius_m / (depth * view.tangents(aspect)[1]) * canvas.height / 2
        left, top = _on_canvas(canvas, x, y)
        top -= min(radius, canvas.height) + 10
        tone = theme.ACCENT if marker.is_goal else theme.WHITE
        canvas.icon("chevron", left, top, 20 if marker.is_goal else 13, tone, math.pi)
        canvas.text(marker.label, round(left), round(top) - 12, 15, align=CENTRE)
    elif marker.is_goal:
        # What lies behind is reached by turning, not by diving.
        angle = math.atan2(x * aspect, y if depth > 0 else 0)
        spot = _on_canvas(canvas, math.sin(angle) * ARROW_AT, math.cos(angle) * ARROW_AT)
        canvas.icon("arrow", *spot, 54, theme.ACCENT, angle)


def draw_sight(canvas: Canvas, place: glm.dvec3, locked: bool, view: View) -> None:
    x, y, depth = view.project(place, canvas.width / canvas.height)
    if depth > 0:
        spot = _on_canvas(canvas, x, y)
        canvas.icon("circle", *spot, 54, theme.ALERT if locked else theme.WHITE)
        canvas.icon("diamond" if locked else "dot", *spot, 18 if locked else 7, theme.WHITE)

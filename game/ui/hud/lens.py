"""Where places in the scene fall on a canvas. It is made once for many places."""

import math

from pyglm import glm

from game.frame import View
from game.scenes.readouts import Spot
from game.ui.drawing.canvas import Canvas

# An arrow to what is out of sight circles at this share of the way to the window's edge.
ARROW_AT = 0.62
# What lies beyond this share of it counts as out of sight.
EDGE = 0.97


class Lens:
    def __init__(self, canvas: Canvas, view: View) -> None:
        self._view, self._to_eye = view, glm.conjugate(view.rotation)
        self._centre_x, self._centre_y = canvas.width / 2, canvas.height / 2
        self._focal = self._centre_y / view.tangents(canvas.width / canvas.height)[1]

    def show(self, place: glm.dvec3) -> tuple[float, float, float] | None:
        """The spot, and the units that a metre takes up there. None if it is out of sight."""
        local = self._to_eye * (place - self._view.eye)
        if local.z >= 0:
            return None
        per_m = self._focal / (self._view.orthographic_m or -local.z)
        right, up = local.x * per_m, local.y * per_m
        if abs(right) > self._centre_x * EDGE or abs(up) > self._centre_y * EDGE:
            return None
        return self._centre_x + right, self._centre_y - up, per_m

    def arrow_to(self, place: glm.dvec3, share: float = ARROW_AT) -> tuple[Spot, float]:
        """The arrow's spot and angle."""
        local = self._to_eye * (place - self._view.eye)
        # What lies behind is reached by turning, not by diving.
        angle = math.atan2(local.x, local.y if local.z < 0 else 0)
        across, down = math.sin(angle) * share, -math.cos(angle) * share
        return ((1 + across) * self._centre_x, (1 + down) * self._centre_y), angle

"""Looks round the sky from one spot, follows a body across it, and zooms like a telescope."""

import math

from pyglm import glm

from game.frame import View
from game.geometry.transforms import FORWARD, clamp, direction, facing, heading_of
from game.scenes.orbit import GLIDE, STEEPEST, ZOOM_PER_NOTCH
from game.scenes.solar.recipe import NARROWEST_DEG, WIDEST_DEG
from game.world.controls import STEP_S
from game.world.space.observer import Observer, Sky

USUAL_DEG = 70
# A close-up is this many of the body's diameters tall.
CLOSE_UP_DIAMETERS = 2.2
SLEW_S = 1.0
# A drag of this many units turns the view by its own height.
UNITS_PER_VIEW = 720


def way_of(look_deg: tuple[float, float], on_ground: bool = False) -> glm.dvec3:
    """Azimuth counts clockwise from north, and ecliptic longitude the other way from x."""
    around, up = look_deg
    return direction(math.radians(around if on_ground else 90 - around), math.radians(up))


def look_deg_of(way: glm.dvec3, on_ground: bool = False) -> tuple[float, float]:
    heading = math.degrees(heading_of(way))
    up = math.degrees(math.asin(clamp(glm.normalize(way).y, -1, 1)))
    return (heading if on_ground else 90 - heading) % 360, up


class SkyCamera:
    """Its directions are in the observer's own axes, so on the ground the horizon stays level."""

    def __init__(self, observer: Observer, target: str, way: glm.dvec3, fov_deg: float) -> None:
        """It follows the `target`, or with none it looks this `way`."""
        self.observer, self.target, self.fov_deg = observer, target, fov_deg
        self._way, self._shown_fov_deg = way, fov_deg
        self._slewed_from, self._slew_s = facing(way), SLEW_S

    def way(self, sky: Sky) -> glm.dvec3:
        if not self.target:
            return self._way
        return glm.normalize(glm.transpose(sky.axes) * sky.offsets[self.target])

    def look_at(self, name: str, sky: Sky) -> None:
        was_close = self._is_close(sky)
        self._slewed_from, self._slew_s, self.target = self._rotation(sky), 0, name
        if was_close:
            self.fov_deg = self._close_up_deg(sky)

    def toggle_close_up(self, sky: Sky) -> None:
        is_wide = self.target and not self._is_close(sky)
        self.fov_deg = self._close_up_deg(sky) if is_wide else USUAL_DEG

    def drag(self, right: float, down: float, sky: Sky) -> None:
        """The sky goes with the pointer."""
        way = self._rotation(sky) * FORWARD
        per_unit = math.radians(self._shown_fov_deg) / UNITS_PER_VIEW
        elevation = clamp(math.asin(clamp(way.y, -1, 1)) + down * per_unit, -STEEPEST, STEEPEST)
        heading = heading_of(way) - right * per_unit / max(math.cos(elevation), 0.3)
        self._way, self.target, self._slew_s = direction(heading, elevation), "", SLEW_S

    def zoom(self, notches: float) -> None:
        narrower = math.exp(clamp(-1.5 * notches * ZOOM_PER_NOTCH, -20, 20))
        self.fov_deg = clamp(self.fov_deg * narrower, NARROWEST_DEG, WIDEST_DEG)

    def step(self) -> None:
        self._slew_s += STEP_S
        self._shown_fov_deg *= (self.fov_deg / self._shown_fov_deg) ** (GLIDE / 2)

    def view(self, sky: Sky) -> View:
        return View(glm.dvec3(), glm.dquat(sky.axes) * self._rotation(sky), self._shown_fov_deg)

    def _rotation(self, sky: Sky) -> glm.dquat:
        wanted = facing(self.way(sky))
        if self._slew_s >= SLEW_S:
            return wanted
        return glm.slerp(self._slewed_from, wanted, glm.smoothstep(0, 1, self._slew_s / SLEW_S))

    def _close_up_deg(self, sky: Sky) -> float:
        diameter_deg = math.degrees(2 * math.asin(sky.size(self.target)))
        return clamp(diameter_deg * CLOSE_UP_DIAMETERS, NARROWEST_DEG, WIDEST_DEG)

    def _is_close(self, sky: Sky) -> bool:
        return bool(self.target) and self.fov_deg < 3 * self._close_up_deg(sky) < 3 * USUAL_DEG

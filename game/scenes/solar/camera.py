"""Follows a body, flies from one to the next, or roams freely."""

import math

from pyglm import glm

from game.frame import View
from game.geometry.transforms import RIGHT, UP, clamp, direction, facing, turn
from game.scenes.orbit import Orbit
from game.scenes.solar.scale import Layout
from game.world.controls import STEP_S, Controls
from game.world.space.bodies import BY_NAME

FOV_DEG = 42
TRIP_S = 2.6
CLEARANCE = 1.12
OVERVIEW = ""
FARTHEST = 60_000
# Free flight covers this share of the way to the nearest surface each second.
PACE = 1.1
LOOK_PER_UNIT = 0.0022
NOTCHES_PER_S = 9


def _eased(share: float) -> float:
    share = clamp(share, 0, 1)
    return share * share * (3 - 2 * share)


def _overview() -> Orbit:
    return Orbit(direction(2.6, 0.45), 2.9, (0.15, 40))


def _sunny_side(name: str, layout: Layout, radii: float) -> glm.dvec3:
    """The way to look at a body from: beside the Sun, or higher if a neighbour is in the way."""
    centre, radius = layout.places[name], layout.radii[name]
    sunward = glm.normalize(-centre)
    sides = [turn(aside, UP) * sunward + UP * up for up in (0.25, 1, 3) for aside in (0.75, -0.75)]
    # Of those with room to spare, this is the first.
    return max(
        sides,
        key=lambda side: min(
            layout.gap(centre + side * (radii * radius / glm.length(side))), 2 * radius
        ),
    )


class SpaceCamera:
    """All is counted from the followed body, in its size, so that time and scale carry it along."""

    def __init__(self, layout: Layout) -> None:
        self.followed, self.free = OVERVIEW, False
        self._orbit = _overview()
        self._trip_s = TRIP_S
        self._left_at, self._left_facing = glm.dvec3(), glm.dquat()
        self.view(layout)

    def fly_to(self, name: str, layout: Layout, side: glm.dvec3 | None = None) -> None:
        self._leave(name, layout)
        self.free, self._trip_s = False, 0
        if name == OVERVIEW:
            self._orbit = _overview()
            return
        radii = {"Saturn": 6.0, "Sun": 5.0}.get(name, 3.7)
        if side is None and name != "Sun":
            side = _sunny_side(name, layout, radii)
        if name == "Saturn" and side is not None:
            # From the side of the rings that the Sun shines on.
            pole = layout.placed[name].axes * UP
            side = side + pole * (
                math.copysign(0.38, glm.dot(pole, -layout.places[name])) - glm.dot(side, pole)
            )
        self._orbit = Orbit(self._left_at if side is None else side, radii, (CLEARANCE + 0.1, 1e6))

    def drag(self, right: float, down: float) -> None:
        if self.free:
            swung = turn(-right * LOOK_PER_UNIT, UP) * self._left_facing
            tipped = swung * turn(-down * LOOK_PER_UNIT, RIGHT)
            self._left_facing = tipped if (tipped * UP).y > 0.05 else swung
        else:
            self._orbit.drag(right, down)

    def zoom(self, notches: float, layout: Layout) -> None:
        if self.free:
            self._move(glm.dvec3(0, 0, -0.15 * notches), layout)
        else:
            self._orbit.zoom(notches)

    def step(self, controls: Controls, layout: Layout) -> None:
        self._trip_s += STEP_S
        self._orbit.step()
        if controls.boost != controls.brake:
            self.zoom((controls.boost - controls.brake) * NOTCHES_PER_S * STEP_S, layout)
        if controls.pitch or controls.roll:
            if not self.free:
                self._leave(self.followed, layout)
                self.free = True
            self._move(glm.dvec3(controls.roll, 0, -controls.pitch) * (PACE * STEP_S), layout)

    def view(self, layout: Layout) -> View:
        offset, rotation = self._left_at, self._left_facing
        if not self.free:
            offset = self._orbit.offset
            if self._trip_s < TRIP_S:
                # By ratios, so that a trip of a million radii takes no longer than one of ten.
                share, start, end = _eased(self._trip_s / TRIP_S), self._left_at, offset
                way = glm.slerp(facing(start), facing(end), share * share) * glm.dvec3(0, 0, -1)
                offset = way * (glm.length(start) ** (1 - share) * glm.length(end) ** share)
        centre = layout.places[self.followed]
        offset = offset * min(self._size(layout), FARTHEST / glm.length(offset))
        eye = layout.outside(centre + offset, CLEARANCE)
        if not self.free:
            # From where the eye really is, since a passing planet may have pushed it aside.
            rotation = glm.slerp(
                rotation, facing(centre - eye), _eased(self._trip_s / TRIP_S * 2.5)
            )
        near = max(layout.gap(eye) * 0.05, 1e-6)
        self._view = View(eye, rotation, FOV_DEG, near, target=None if self.free else centre)
        return self._view

    def _size(self, layout: Layout) -> float:
        return layout.radii.get(self.followed) or layout.orbit(BY_NAME["Saturn"])

    def _leave(self, name: str, layout: Layout) -> None:
        view = self.view(layout)
        self.followed = name
        self._left_at = (view.eye - layout.places[name]) / self._size(layout)
        self._left_facing = view.rotation

    def _move(self, local: glm.dvec3, layout: Layout) -> None:
        eye = self.view(layout).eye
        eye = layout.outside(eye + self._left_facing * local * layout.gap(eye) * 1.5, CLEARANCE)
        self._left_at = (eye - layout.places[self.followed]) / self._size(layout)

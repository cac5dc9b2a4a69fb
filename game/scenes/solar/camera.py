"""Follows a body, flies from one to the next, or roams freely."""

import math

from pyglm import glm

from game.frame import View
from game.geometry.transforms import RIGHT, UP, direction, facing, turn
from game.scenes.orbit import Orbit
from game.scenes.solar.scale import ScaledSystem
from game.world.controls import STEP_S, Controls

FOV_DEG = 42
TRIP_S = 2.6
CLEARANCE, CLOSEST, USUAL_RADII = 1.12, 1.22, 3.7
OVERVIEW = ""
# The whole system's radius at the readable scale and at the true, and how many of those hold it.
SYSTEM_RADIUS, SYSTEM_RADIUS_KM, OVERVIEW_RADII = 148, 6.4e9, 2.9
FARTHEST = 60_000
# Free flight covers this share of the way to the nearest surface each second.
FREE_SPEED = 1.1
LOOK_PER_UNIT = 0.0022


def _orbit_of(
    name: str, system: ScaledSystem, side: glm.dvec3 | None, radii: float | None
) -> Orbit:
    """What is not given is chosen: a well-lit side, from which all of it is in view."""
    if name == OVERVIEW:
        side = direction(heading=2.6, elevation=0.45) if side is None else side
        return Orbit(side, radii or OVERVIEW_RADII, limits=(0.002, 40))
    radii = max(radii or {"Saturn": 6.0, "Sun": 5.0}.get(name, USUAL_RADII), CLOSEST)
    if side is None:
        side = direction(heading=2.6, elevation=0.2)
        if name != "Sun":
            side = _sunny_side(name, system, max(radii, USUAL_RADII))
        if name == "Saturn":
            # From the side of the rings that the Sun shines on.
            pole = system.states[name].axes * UP
            lit = math.copysign(0.38, glm.dot(pole, -system.places[name]))
            side += pole * (lit - glm.dot(side, pole))
    return Orbit(side, radii, (CLOSEST, 1e6))


def _sunny_side(name: str, system: ScaledSystem, radii: float) -> glm.dvec3:
    """The way to look at a body from: beside the Sun, or higher if a neighbour is in the way."""
    centre, radius = system.places[name], system.radii[name]
    sunward = glm.normalize(-centre)
    sides = [turn(aside, UP) * sunward + UP * up for up in (0.25, 1, 3) for aside in (0.75, -0.75)]
    # The clearance is capped, so the first side with enough of it wins.
    return max(
        sides,
        key=lambda side: min(
            system.distance_to_surface(centre + side * (radii * radius / glm.length(side))),
            2 * radius,
        ),
    )


class SpaceCamera:
    """Its offset is in radii of the followed body, so it keeps up as time and scale change."""

    def __init__(
        self,
        system: ScaledSystem,
        followed: str = OVERVIEW,
        side: glm.dvec3 | None = None,
        radii: float | None = None,
        free_eye: glm.dvec3 | None = None,
    ) -> None:
        """It looks from this `side` of the body. With a `free_eye` it stands there instead."""
        self.followed, self.free = followed, free_eye is not None
        self._orbit = _orbit_of(followed, system, side, radii)
        self._trip_s = TRIP_S
        # Where the latest trip began. Free flight moves these themselves.
        self._start_offset = glm.dvec3() if free_eye is None else free_eye
        self._start_rotation = facing(-self._orbit.offset)

    def offset_radii(self, system: ScaledSystem) -> glm.dvec3:
        return (self.view(system).eye - system.places[self.followed]) / self._size(system)

    def fly_to(self, name: str, system: ScaledSystem, side: glm.dvec3 | None = None) -> None:
        self._leave(name, system)
        self.free, self._trip_s = False, 0
        side = self._start_offset if side is None and name == "Sun" else side
        self._orbit = _orbit_of(name, system, side, None)

    def face_the_day(self, system: ScaledSystem) -> None:
        """After a jump in time, which leaves the sunlight coming from anywhere."""
        if not self.free and self.followed not in (OVERVIEW, "Sun"):
            radii, self._trip_s = glm.length(self._orbit.offset), TRIP_S
            self._orbit = _orbit_of(self.followed, system, None, radii)

    def drag(self, right: float, down: float) -> None:
        if self.free:
            swung = turn(-right * LOOK_PER_UNIT, UP) * self._start_rotation
            tipped = swung * turn(-down * LOOK_PER_UNIT, RIGHT)
            self._start_rotation = tipped if (tipped * UP).y > 0.05 else swung
        else:
            # Near a surface it slows, so that the ground moves about as fast as the pointer.
            height = glm.length(self._orbit.offset) - 1
            share = 1 if self.followed == OVERVIEW else min(height / (USUAL_RADII - 1), 1)
            self._orbit.drag(right * share, down * share)

    def zoom(self, notches: float, system: ScaledSystem) -> None:
        if self.free:
            self._move(glm.dvec3(0, 0, -0.15 * notches), system)
        else:
            self._orbit.zoom(notches)

    def step(self, controls: Controls, system: ScaledSystem) -> None:
        self._trip_s += STEP_S
        self._orbit.step()
        if controls.pitch or controls.roll:
            if not self.free:
                self._leave(self.followed, system)
                self.free = True
            self._move(glm.dvec3(controls.roll, 0, -controls.pitch) * (FREE_SPEED * STEP_S), system)

    def view(self, system: ScaledSystem) -> View:
        offset, rotation = self._start_offset, self._start_rotation
        if not self.free:
            offset = self._orbit.offset
            if self._trip_s < TRIP_S:
                # By ratios, so that a trip of a million radii takes no longer than one of ten.
                share, start, end = (
                    glm.smoothstep(0, 1, self._trip_s / TRIP_S),
                    self._start_offset,
                    offset,
                )
                way = glm.slerp(facing(start), facing(end), share * share) * glm.dvec3(0, 0, -1)
                offset = way * (glm.length(start) ** (1 - share) * glm.length(end) ** share)
        centre = system.places[self.followed]
        offset = offset * min(self._size(system), FARTHEST / glm.length(offset))
        eye = system.pushed_outside(centre + offset, CLEARANCE)
        if not self.free:
            # From where the eye really is, since a passing planet may have pushed it aside.
            rotation = glm.slerp(
                rotation, facing(centre - eye), glm.smoothstep(0, 1, self._trip_s / TRIP_S * 2.5)
            )
        near = max(system.distance_to_surface(eye) * 0.05, 1e-6)
        return View(eye, rotation, FOV_DEG, near_m=near, target=None if self.free else centre)

    def _size(self, system: ScaledSystem) -> float:
        return system.radii.get(self.followed) or system.blend(SYSTEM_RADIUS, SYSTEM_RADIUS_KM)

    def _leave(self, name: str, system: ScaledSystem) -> None:
        view = self.view(system)
        self.followed = name
        self._start_offset = (view.eye - system.places[name]) / self._size(system)
        self._start_rotation = view.rotation

    def _move(self, local: glm.dvec3, system: ScaledSystem) -> None:
        eye = self.view(system).eye
        eye = system.pushed_outside(
            eye + self._start_rotation * local * system.distance_to_surface(eye) * 1.5, CLEARANCE
        )
        self._start_offset = (eye - system.places[self.followed]) / self._size(system)

"""Shapes that can be hit. After Ericson, Real-Time Collision Detection, chapter 5."""

from typing import NamedTuple

from pyglm import glm

from game.geometry.transforms import clamp


def closest_share(point: glm.dvec3, start: glm.dvec3, end: glm.dvec3) -> float:
    """How far along a segment, 0..1, it comes nearest to this point."""
    path = end - start
    return clamp(glm.dot(point - start, path) / (glm.length2(path) or 1), 0, 1)


class Placement(NamedTuple):
    """Where a rigid thing is, and which way it is turned."""

    position: glm.dvec3
    attitude: glm.dquat = glm.dquat()

    def to_world(self, local: glm.dvec3) -> glm.dvec3:
        return self.position + self.attitude * local

    def to_local(self, point: glm.dvec3) -> glm.dvec3:
        return glm.conjugate(self.attitude) * (point - self.position)


class Capsule(NamedTuple):
    """All that lies within a radius of a segment."""

    start: glm.dvec3
    end: glm.dvec3
    radius_m: float

    @property
    def centre(self) -> glm.dvec3:
        return (self.start + self.end) / 2

    @property
    def bounding_radius_m(self) -> float:
        return glm.distance(self.start, self.end) / 2 + self.radius_m

    def closest(self, point: glm.dvec3) -> glm.dvec3:
        """The nearest place in or on it."""
        on_axis = glm.mix(self.start, self.end, closest_share(point, self.start, self.end))
        return glm.mix(on_axis, point, min(1, self.radius_m / (glm.distance(on_axis, point) or 1)))

    def met_by(self, start: glm.dvec3, end: glm.dvec3, margin_m: float = 0) -> glm.dvec3 | None:
        """A place on a segment that is within the margin of it, if there is one."""
        axis, path, apart = self.end - self.start, end - start, start - self.start
        across = glm.cross(path, axis)
        # First where the two endless lines come nearest, then each end is kept on its segment.
        share = glm.dot(glm.cross(axis, apart), across) / (glm.length2(across) or 1)
        on_path = glm.mix(start, end, clamp(share, 0, 1))
        on_axis = glm.mix(self.start, self.end, closest_share(on_path, self.start, self.end))
        on_path = glm.mix(start, end, closest_share(on_axis, start, end))
        return on_path if glm.distance(on_path, on_axis) <= self.radius_m + margin_m else None


class Box(NamedTuple):
    centre: glm.dvec3
    half_size: glm.dvec3
    attitude: glm.dquat = glm.dquat()

    @property
    def bounding_radius_m(self) -> float:
        return glm.length(self.half_size)

    def closest(self, point: glm.dvec3) -> glm.dvec3:
        """The nearest place in or on it."""
        local = glm.conjugate(self.attitude) * (point - self.centre)
        return self.centre + self.attitude * glm.clamp(local, -self.half_size, self.half_size)

    def met_by(self, start: glm.dvec3, end: glm.dvec3, margin_m: float = 0) -> glm.dvec3 | None:
        """Where a segment first comes within the margin of it, by the slab test."""
        to_local = glm.conjugate(self.attitude)
        origin, path = to_local * (start - self.centre), to_local * (end - start)
        enters, leaves = 0.0, 1.0
        for at, step, half in zip(origin, path, self.half_size + margin_m, strict=True):
            if step:
                first, second = (-half - at) / step, (half - at) / step
                enters, leaves = max(enters, min(first, second)), min(leaves, max(first, second))
            elif abs(at) > half:
                return None
        return glm.mix(start, end, enters) if enters <= leaves else None


Solid = Capsule | Box


def moved(solid: Solid, to: Placement) -> Solid:
    if isinstance(solid, Box):
        return Box(to.to_world(solid.centre), solid.half_size, to.attitude * solid.attitude)
    return Capsule(to.to_world(solid.start), to.to_world(solid.end), solid.radius_m)


def enlarged(solid: Solid, scale: float) -> Solid:
    if isinstance(solid, Box):
        return Box(solid.centre * scale, solid.half_size * scale, solid.attitude)
    return Capsule(solid.start * scale, solid.end * scale, solid.radius_m * scale)

"""Swept tests: the whole path of a step is tried, so nothing is tunnelled through at any speed.

After Ericson, Real-Time Collision Detection, section 5.1.
"""

from typing import NamedTuple

from pyglm import glm

from game.geometry.transforms import clamp


def closest_share(point: glm.dvec3, start: glm.dvec3, end: glm.dvec3) -> float:
    """How far along a segment, 0..1, it comes nearest to this point."""
    path = end - start
    return clamp(glm.dot(point - start, path) / (glm.length2(path) or 1), 0, 1)


def passes_within(start: glm.dvec3, end: glm.dvec3, centre: glm.dvec3, radius_m: float) -> bool:
    nearest = glm.mix(start, end, closest_share(centre, start, end))
    return glm.distance(nearest, centre) <= radius_m


class Capsule(NamedTuple):
    """An obstacle: all that lies within a radius of a segment."""

    start: glm.dvec3
    end: glm.dvec3
    radius_m: float

    def met_by(self, start: glm.dvec3, end: glm.dvec3, margin_m: float = 0) -> glm.dvec3 | None:
        """The place where a path comes nearest to it, if that is within the margin."""
        axis, path, apart = self.end - self.start, end - start, start - self.start
        reach_m = self.radius_m + margin_m
        if glm.length(apart) > glm.length(axis) + glm.length(path) + reach_m:
            return None
        across = glm.cross(path, axis)
        # First where the two endless lines come nearest, then each end is kept on its segment.
        share = glm.dot(glm.cross(axis, apart), across) / (glm.length2(across) or 1)
        on_path = glm.mix(start, end, clamp(share, 0, 1))
        on_axis = glm.mix(self.start, self.end, closest_share(on_path, self.start, self.end))
        on_path = glm.mix(start, end, closest_share(on_axis, start, end))
        return on_path if glm.distance(on_path, on_axis) <= reach_m else None

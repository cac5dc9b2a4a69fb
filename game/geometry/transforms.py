"""Directions, poses and easing."""

import math

from pyglm import glm

RIGHT, UP, FORWARD = glm.dvec3(1, 0, 0), glm.dvec3(0, 1, 0), glm.dvec3(0, 0, -1)


def clamp(value: float, low: float, high: float) -> float:
    """Unlike glm.clamp, it leaves an int an int."""
    return low if value < low else high if value > high else value


def xyz(vector: glm.dvec3) -> tuple[float, float, float]:
    """PyGLM's own `to_tuple` leaks its numbers at every call, so the game never uses it."""
    return vector.x, vector.y, vector.z


def approach(rate_per_s: float, seconds: float) -> float:
    """The share of a gap that closes in this time, whatever the length of the step."""
    return 1 - math.exp(-rate_per_s * seconds)


def direction(heading: float, elevation: float = 0) -> glm.dvec3:
    """Headings are in radians, clockwise from north."""
    level = math.cos(elevation)
    return glm.dvec3(math.sin(heading) * level, math.sin(elevation), -math.cos(heading) * level)


def heading_of(vector: glm.dvec3) -> float:
    return math.atan2(vector.x, -vector.z)


def angle_between(one: glm.dvec3, other: glm.dvec3) -> float:
    """It stays exact for tiny angles, which an arc cosine does not."""
    return math.atan2(glm.length(glm.cross(one, other)), glm.dot(one, other))


def facing(forward: glm.dvec3, up: glm.dvec3 = UP) -> glm.dquat:
    """Like glm.quatLookAt, which fails when `forward` lies along `up`."""
    back = -glm.normalize(forward)
    right = glm.cross(up, back)
    right = glm.normalize(right) if glm.length2(right) > 1e-12 else RIGHT
    return glm.dquat(glm.dmat3(*right, *glm.cross(back, right), *back))


def turn(angle: float, axis: glm.dvec3) -> glm.dquat:
    return glm.angleAxis(angle, axis)


def pose(position: glm.dvec3, attitude: glm.dquat) -> glm.dmat4:
    return glm.translate(position) * glm.mat4_cast(attitude)

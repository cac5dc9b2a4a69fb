"""Where a thing is at a moment, and the matrix that puts it there."""

import math

from pyglm import glm

from game.geometry.transforms import FORWARD, RIGHT, UP
from game.scenes.studio.recipe import Lamp, Motion, Thing


def on_path(motion: Motion, share: float) -> glm.dvec3:
    """The offset from the thing's own place, this share of the way round."""
    angle = share * math.tau
    if motion.path == "circle":
        return glm.dvec3(math.cos(angle), 0, math.sin(angle)) * motion.radius
    if motion.path == "eight":
        return glm.dvec3(math.sin(angle), 0, math.sin(2 * angle) / 2) * motion.radius
    if motion.path == "spline":
        # A Catmull-Rom spline: a cubic from b to c, with its tangents from a and d.
        index, t = divmod(share * len(motion.points), 1)
        a, b, c, d = (
            glm.dvec3(motion.points[(int(index) + k) % len(motion.points)]) for k in (-1, 0, 1, 2)
        )
        cubic = (c - a) + ((a * 2 - b * 5 + c * 4 - d) + ((b - c) * 3 + d - a) * t) * t
        return (b + cubic * (t / 2)) * motion.radius
    return glm.dvec3()


def place(thing: Thing | Lamp, time_s: float) -> glm.dvec3:
    return glm.dvec3(thing.at) + on_path(thing.motion, time_s / thing.motion.period_s % 1)


def matrix(thing: Thing, time_s: float) -> glm.dmat4:
    """Read from the right: scale and mirror, shear, turn about x, y, z and the axis, then move."""
    signs = glm.dvec3(*(-1 if mirrored else 1 for mirrored in thing.mirror))
    shear = glm.dmat4(1)
    # Indexed by column, then row.
    shear[1, 0], shear[2, 0], shear[2, 1] = thing.shear
    result = shear * glm.scale(glm.dvec3(thing.stretch) * signs * thing.size)
    turntable = 360 * time_s / thing.motion.period_s * (thing.motion.path == "turntable")
    axes = (RIGHT, UP, -FORWARD, glm.dvec3(thing.axis), UP)
    for axis, degrees in zip(axes, (*thing.turn_deg, thing.axis_deg, turntable), strict=True):
        if degrees and glm.length(axis) > 1e-9:
            result = glm.rotate(math.radians(degrees), axis) * result
    return glm.translate(place(thing, time_s)) * result

"""Where a thing is at a moment, and the matrix that puts it there."""

import math

from pyglm import glm

from game.geometry.projective import LEAST_W, projected
from game.geometry.transforms import UP
from game.scenes.studio import stack
from game.scenes.studio.recipe import Lamp, Motion, Thing

LAMP_RADIUS, LARGEST_RADIUS = 0.45, 20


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


def home(thing: Thing | Lamp, shown: float = math.inf) -> glm.dvec3:
    """Where it is without its motion, once this many of its steps have acted."""
    if isinstance(thing, Lamp):
        return glm.dvec3(*thing.at)
    return projected(stack.product(stack.steps_of(thing), shown), glm.dvec3())


def place(thing: Thing | Lamp, time_s: float, shown: float = math.inf) -> glm.dvec3:
    return home(thing, shown) + on_path(thing.motion, time_s / thing.motion.period_s % 1)


def motion_matrix(thing: Thing, time_s: float, shown: float = math.inf) -> glm.dmat4:
    """It acts after the whole stack. A turntable turns the object about its own place."""
    share = time_s / thing.motion.period_s % 1
    if thing.motion.path != "turntable":
        return glm.translate(on_path(thing.motion, share))
    pivot = home(thing, shown)
    return glm.translate(pivot) * glm.rotate(share * math.tau, UP) * glm.translate(-pivot)


def matrix(thing: Thing, time_s: float, shown: float = math.inf) -> glm.dmat4:
    return motion_matrix(thing, time_s, shown) * stack.product(stack.steps_of(thing), shown)


def radius(thing: Thing | Lamp, shown: float = math.inf) -> float:
    """Roughly, about its place."""
    if isinstance(thing, Lamp):
        return LAMP_RADIUS
    product = stack.product(stack.steps_of(thing), shown)
    longest = max(map(glm.length, glm.dmat3(product))) / max(product[3, 3], LEAST_W)
    return min(LARGEST_RADIUS, longest * 1.15)

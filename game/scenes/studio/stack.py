"""An object's transforms as a stack of steps, and their matrices."""

import math
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace
from pyglm import glm

from game.geometry.transforms import clamp
from game.scenes.studio.recipe import POSE_DEFAULTS, Step, Thing

Steps = tuple[Step, ...]
IDENTITY = glm.dmat4(1)
AXES = ((1, 0, 0), (0, 1, 0), (0, 0, 1))


@lru_cache(256)
def steps_of(thing: Thing) -> Steps:
    """Without `steps`: scale, mirror, shear, turn about x, y, z and the axis, and then move."""
    if thing.steps is not None:
        return thing.steps
    x, y, z = (round(thing.size * each, 9) for each in thing.stretch)
    turns = zip((*thing.turn_deg, thing.axis_deg), (*AXES, thing.axis), strict=True)
    steps = (
        Step(scale=(x, y, z)),
        Step(mirror=thing.mirror),
        Step(shear=thing.shear),
        *(Step(rotate_deg=degrees, axis=axis) for degrees, axis in turns),
    )
    return (*(step for step in steps if matrix_of(step) != IDENTITY), Step(move=thing.at))


def with_steps(thing: Thing, steps: Sequence[Step]) -> Thing:
    return replace(thing, steps=tuple(steps), **POSE_DEFAULTS)


def matrix_of(step: Step, share: float = 1) -> glm.dmat4:
    """Part of a rotation is a smaller angle. Any other step is blended with the identity."""
    whole = glm.dmat4(1)
    if step.rotate_deg is not None:
        axis = glm.dvec3(*step.axis)
        has_axis = glm.length(axis) > 1e-9
        return glm.rotate(math.radians(step.rotate_deg * share), axis) if has_axis else whole
    if step.move:
        whole = glm.translate(glm.dvec3(*step.move))
    elif step.scale:
        whole = glm.scale(glm.dvec3(*step.scale))
    elif step.mirror:
        whole = glm.scale(glm.dvec3(*(-1 if mirrored else 1 for mirrored in step.mirror)))
    elif step.shear:
        # Indexed by column, then row.
        whole[1, 0], whole[2, 0], whole[2, 1] = step.shear
    elif step.matrix:
        whole = glm.transpose(glm.dmat4(*(entry for row in step.matrix for entry in row)))
    columns = (glm.mix(IDENTITY[column], whole[column], share) for column in range(4))
    return glm.dmat4(*(entry for column in columns for entry in column))


def applied(index: int, shown: float) -> float:
    """The share of a step that has acted. It eases in and out, so that steps stand apart."""
    return glm.smoothstep(0, 1, clamp(shown - index, 0, 1))


@lru_cache(256)
def product(steps: Steps, shown: float = math.inf) -> glm.dmat4:
    """Of the first `shown` steps. Each multiplies from the left."""
    result = IDENTITY
    for index, step in enumerate(steps):
        if index < shown:
            result = matrix_of(step, applied(index, shown)) * result
    return result


def rows_of(matrix: glm.dmat4) -> list[list[float]]:
    return [list(row) for row in glm.transpose(matrix)]

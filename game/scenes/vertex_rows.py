"""Helpers for the rows of sprites and lines that `game.frame` describes."""

import numpy as np
from numpy.typing import ArrayLike
from pyglm import glm

from game.frame import Shape
from game.geometry.mesh import Array, Rgb

# A line's row times this keeps its place, and has no width or colour.
POSITION_ONLY = (1,) * 3 + (0,) * 5


def light_sprite(place: glm.dvec3, radius: float, shape: Shape, colour: Rgb) -> tuple[float, ...]:
    """With no alpha, it adds its colour to the picture and hides nothing."""
    stretch, alpha = (0, 0, 0), 0
    return (*place, radius, *stretch, shape, *colour, alpha)


def line_rows(points: Array, half_width: ArrayLike, rgba: ArrayLike) -> Array:
    """Rows that can follow any other line's: clear copies of its ends hide the joining stretch."""
    rows = np.empty((len(points) + 2, 8))
    rows[1:-1, :3], rows[1:-1, 3], rows[1:-1, 4:] = points, half_width, rgba
    rows[0], rows[-1] = rows[1] * POSITION_ONLY, rows[-2] * POSITION_ONLY
    return rows

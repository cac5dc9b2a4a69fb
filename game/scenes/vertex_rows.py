"""Helpers for the rows of sprites and lines that `game.frame` describes."""

from pyglm import glm

from game.frame import Shape
from game.geometry.mesh import Rgb

# A line's row times this keeps its place, and has no width or colour.
POSITION_ONLY = (1,) * 3 + (0,) * 5


def light_sprite(place: glm.dvec3, radius: float, shape: Shape, colour: Rgb) -> tuple[float, ...]:
    """With no alpha, it adds its colour to the picture and hides nothing."""
    stretch, alpha = (0, 0, 0), 0
    return (*place, radius, *stretch, shape, *colour, alpha)

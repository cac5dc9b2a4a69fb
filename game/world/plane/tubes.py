"""Round bars, for struts, wires and canopy frames."""

import math

import numpy as np
from numpy.typing import ArrayLike

from game.geometry import shapes
from game.geometry.mesh import Mesh, joined, unit


def tube(through: ArrayLike, radius_m: float, sides: int) -> Mesh:
    """One smooth, open bar along a path that bends gently."""
    path = np.asarray(through, float)
    ways = unit(np.gradient(path, axis=0))
    # The axis that the path never runs along, so that the bar does not twist.
    aside = np.eye(3)[np.abs(ways).max(0).argmin()]
    across = unit(np.cross(ways, aside))
    angle = np.linspace(0, math.tau, sides + 1)[:, None]
    outward = across[:, None] * np.cos(angle) + np.cross(across, ways)[:, None] * np.sin(angle)
    return shapes.sheet(path[:, None] + outward * radius_m, outward)


def rod(start: ArrayLike, end: ArrayLike, radius_m: float, sides: int) -> Mesh:
    """A straight bar with closed ends."""
    bar = tube(np.array([start, end]), radius_m, sides)
    first, last = bar.points.reshape(2, sides + 1, 3)[:, :sides]
    fan = [(0, corner, corner + 1) for corner in range(1, sides - 1)]
    return joined([bar, Mesh.of(first, fan), Mesh.of(last[::-1], fan)])

"""The golden star that marks a secret."""

import math
from functools import cache

import numpy as np

from game.geometry.mesh import Mesh, rgb

POINTS, RADIUS_M, WAIST, THICKNESS_M = 5, 11, 0.45, 3.2


@cache
def secret_star() -> Mesh:
    """Each facet has vertices of its own, so that it flashes as the star turns."""
    angles = np.arange(2 * POINTS + 1) * math.pi / POINTS
    reach = np.where(np.arange(len(angles)) % 2, WAIST, 1) * RADIUS_M
    rim = np.column_stack([np.sin(angles) * reach, np.cos(angles) * reach, 0 * angles])
    front, back = (np.tile((0, 0, side * THICKNESS_M), (2 * POINTS, 1)) for side in (1, -1))
    facets = np.concatenate(
        [np.stack([front, rim[1:], rim[:-1]], 1), np.stack([back, rim[:-1], rim[1:]], 1)]
    )
    points = facets.reshape(-1, 3)
    return Mesh.of(points, np.arange(len(points))).painted(rgb("#ffc81e"), gloss=2.5, glow=0.55)

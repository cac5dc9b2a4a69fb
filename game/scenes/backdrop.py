"""The dark room that the bouncing ball and the studio stand in."""

from functools import cache

import numpy as np

from game.frame import Fog, Sky
from game.geometry import shapes
from game.geometry.mesh import Mesh, rgb

DUSK = rgb("#0d1424")
SKY = Sky((0, 1, 0), DUSK, DUSK, DUSK, DUSK, DUSK, DUSK, DUSK, DUSK, DUSK)
FOG = Fog("exp2", 0.02)


@cache
def floor(rings: int, sides: int) -> Mesh:
    """A disc of radius 1, with vertices enough to be lit at them."""
    return shapes.lathe([(radius, 0) for radius in np.linspace(0, 1, rings) ** 1.25], sides)

"""The dark room that the bouncing ball and the studio stand in."""

from functools import cache

import numpy as np
from pyglm import glm

from game.frame import BLACK, Fog, Item, Material, Sky
from game.geometry import shapes
from game.geometry.mesh import Mesh, rgb
from game.world.grids import smoothstep

DUSK = rgb("#0d1424")
SKY = Sky((0, 1, 0), DUSK, DUSK, DUSK, DUSK, DUSK, DUSK, DUSK, DUSK, DUSK)
FOG = Fog("exp2", 0.02)


@cache
def floor(rings: int, sides: int) -> Mesh:
    """A disc of radius 1 that fades out at its rim, with vertices enough to be lit at them."""
    disc = shapes.lathe([(radius, 0) for radius in np.linspace(0, 1, rings) ** 1.25], sides)
    rim = smoothstep(0.55, 1, np.linalg.norm(disc.points, axis=1))
    return disc.painted(1 - rim[:, None] * (1 - np.array(DUSK)), 1 - rim, rim**12 * 0.8)


def shadow(place: glm.dvec3, size: glm.dvec3, darkness: float) -> Item:
    dark = Material(BLACK, BLACK, BLACK, opacity=darkness)
    return Item(_spot(), glm.scale(glm.translate(place), size), dark)


@cache
def _spot() -> Mesh:
    return shapes.lathe([(0, 0), (1, 0)], 20).painted(0, 0)

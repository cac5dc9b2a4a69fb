"""The dark room that the bouncing ball and the studio stand in."""

from functools import cache

import numpy as np
from pyglm import glm

from game.frame import BLACK, Fog, Item, Material, Sky
from game.geometry import shapes
from game.geometry.mesh import Mesh, rgb
from game.world.grids import smoothstep

DUSK = rgb("#0d1424")
SKY = Sky(
    sun=(0, 1, 0),
    sunlight=DUSK,
    skylight=DUSK,
    groundlight=DUSK,
    zenith=DUSK,
    horizon=DUSK,
    glow=DUSK,
    haze=DUSK,
    cloud_lit=DUSK,
    cloud_shade=DUSK,
)
FOG = Fog("exp2", density_per_m=0.02)


@cache
def floor(rings: int, sides: int) -> Mesh:
    """A disc of radius 1 that fades out at its rim, with vertices enough to be lit at them."""
    disc = shapes.lathe([(radius, 0) for radius in np.linspace(0, 1, rings) ** 1.25], sides)
    rim = smoothstep(0.55, 1, np.linalg.norm(disc.points, axis=1))
    return disc.painted(1 - rim[:, None] * (1 - np.array(DUSK)), gloss=1 - rim, glow=rim**12 * 0.8)


def shadow(place: glm.dvec3, size: glm.dvec3, darkness: float) -> Item:
    dark = Material(ambient=BLACK, diffuse=BLACK, specular=BLACK, opacity=darkness)
    return Item(_spot(), glm.scale(glm.translate(place), size), dark)


@cache
def _spot() -> Mesh:
    return shapes.lathe([(0, 0), (1, 0)], 20).painted(0, gloss=0)

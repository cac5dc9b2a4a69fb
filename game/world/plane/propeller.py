"""A propeller's meshes: its blades, and the disc that they blur into. Both turn about z."""

import math

import numpy as np
from pyglm import glm

from game.geometry import shapes
from game.geometry.mesh import Mesh, joined, rgb
from game.geometry.transforms import FORWARD, RIGHT
from game.world.plane.aircraft import Propeller

BLADE_COLOUR = (0.16, 0.16, 0.18)
# Along a blade: the share of the radius, half its width as such a share, and its twist in radians.
BLADE = ((0.1, 0.035, 1.0), (0.45, 0.095, 0.6), (0.86, 0.075, 0.35), (1, 0.035, 0.3))
TIPS_FROM = BLADE[-2][0]
DISC_SIDES = 28


def blades(propeller: Propeller) -> Mesh:
    out, half_width, twist = np.array(BLADE).T[:, :, None]
    across = half_width * (-1, 1)
    points = np.stack([across * np.cos(twist), out + 0 * across, across * np.sin(twist)], -1)
    points *= propeller.radius_m
    blade = joined(
        shapes.sheet(stretch[:, ::face]).painted(colour)
        for stretch, colour in ((points[:-1], BLADE_COLOUR), (points[-2:], rgb(propeller.tips)))
        for face in (1, -1)
    )
    angles = np.arange(propeller.blades) * math.tau / propeller.blades
    return joined(blade.transformed(glm.rotate(angle, FORWARD)) for angle in angles)


def disc(propeller: Propeller) -> Mesh:
    def band(inner: float, outer: float) -> Mesh:
        return shapes.lathe(np.array([(inner, 0), (outer, 0)]) * propeller.radius_m, DISC_SIDES)

    # It glows a little, as it is seen from both sides but lit on one.
    bands = [
        band(BLADE[0][0], TIPS_FROM).painted(BLADE_COLOUR, gloss=0, glow=0.5),
        band(TIPS_FROM, 1).painted(rgb(propeller.tips), gloss=0, glow=0.5),
    ]
    return joined(bands).transformed(glm.rotate(math.pi / 2, RIGHT))

"""The things that stand about in a course."""

import math
from functools import cache

from pyglm import glm

from game.geometry import shapes
from game.geometry.mesh import Mesh, joined, rgb
from game.geometry.transforms import RIGHT, UP

ORANGE, WHITE = rgb("#ff6a14"), rgb("#f4f4f0")
SOOT, LIME = rgb("#0c0e16"), rgb("#8dff4a")


@cache
def ring(is_next: bool) -> Mesh:
    """It faces along z. The next one is thicker and has pointers, so colour alone tells nothing."""
    hoop = shapes.torus(0.075 if is_next else 0.04, 24, 4)
    hoop = hoop.transformed(glm.rotate(math.pi / 2, RIGHT))
    if not is_next:
        return hoop.painted(rgb("#bfe6ff"), 0.5, 0.55)
    pointer = shapes.cone(4).placed((0, -1.25, 0), (0.13, 0.13, 0.04)).painted(WHITE, 0, 0.8)
    pointers = (
        pointer.transformed(glm.rotate(k * math.pi / 2, glm.dvec3(0, 0, 1))) for k in range(4)
    )
    return joined([hoop.painted(ORANGE, 0.5, 0.85), *pointers])


@cache
def balloon() -> Mesh:
    outline = [(0, 1), (0.5, 0.88), (0.88, 0.5), (0.97, 0.05), (0.75, -0.5), (0.22, -1.1)]
    envelope = shapes.gored(
        shapes.lathe(outline, 12), 12, (rgb("#e8281e"), rgb("#ffd84a")), 0.4, 0.3
    )
    basket = shapes.box().placed((0, -1.4, 0), (0.13, 0.11, 0.13)).painted(rgb("#6b4a2a"))
    return joined([envelope, basket])


@cache
def drone() -> Mesh:
    """Black and glowing lime: one or the other stands out on any rock, forest or sky."""
    body = shapes.sphere(8).placed((0, 0, 0), (0.34, 0.3, 0.75)).painted(SOOT)
    lamp = shapes.sphere(6).placed((0, 0, 0.62), (0.22,) * 3).painted(WHITE, 0, 1)
    hoop = shapes.torus(0.16, 12, 4).transformed(glm.rotate(math.pi / 2, RIGHT))
    blade = shapes.box().placed((0.6, 0, 0.15), (0.5, 0.07, 0.24)).painted(SOOT)
    tip = shapes.box().placed((1.12, 0, 0.15), (0.14, 0.11, 0.34)).painted(LIME, 0, 0.9)
    swept = joined([blade, tip]).transformed(glm.rotate(-0.3, UP))
    blades = [swept.transformed(glm.rotate(tilt, glm.dvec3(0, 0, 1))) for tilt in (0.55, -0.55)]
    hoop = hoop.placed((0, 0, 0.35), (0.72, 0.72, 1.2)).painted(LIME, 0, 0.9)
    return joined([body, lamp, hoop, *blades, *(part.mirrored() for part in blades)])

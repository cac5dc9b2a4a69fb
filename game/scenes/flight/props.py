"""The things that stand about in a course."""

import math
from functools import cache

import numpy as np
from pyglm import glm

from game.geometry import shapes
from game.geometry.mesh import Mesh, joined, rgb
from game.geometry.transforms import RIGHT, UP
from game.world.course import airstrip
from game.world.course.airstrip import AIM_M, HALF_WIDTH_M, LENGTH_M

ORANGE, WHITE, NAVY = rgb("#ff6a14"), rgb("#f4f4f0"), rgb("#1a2947")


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
    body = shapes.sphere(8).placed((0, 0, 0), (0.25, 0.2, 0.7)).painted(NAVY)
    lamp = shapes.sphere(6).placed((0, 0, 0.62), (0.17,) * 3).painted(rgb("#ff3020"), 0, 1)
    blade = shapes.box().placed((0.55, 0, 0.15), (0.5, 0.025, 0.2)).painted(rgb("#ffd020"), 1, 0.4)
    blades = [
        blade.transformed(glm.rotate(tilt, glm.dvec3(0, 0, 1)) * glm.rotate(-0.4, UP))
        for tilt in (0.4, -0.4)
    ]
    return joined([body, lamp, *blades, *(part.mirrored() for part in blades)])


@cache
def runway() -> Mesh:
    """From the threshold along -z. The paint comes last, so it is drawn over the tarmac."""

    def slab(x: float, along: float, half_width: float, length: float, lift: float = 0.06) -> Mesh:
        centre = (x, lift, -along - length / 2)
        return shapes.square().placed(centre, (half_width, 1, length / 2)).painted(WHITE, 0)

    tarmac = [slab(0, at, HALF_WIDTH_M, 100, 0) for at in range(0, LENGTH_M, 100)]
    paint = [slab(0, at, 0.6, 28) for at in range(70, LENGTH_M - 40, 55)]
    paint += [slab(x, 8, 1.3, 36) for x in np.linspace(-21, 21, 8)]
    paint += [slab(x, AIM_M - 25, 3, 50) for x in (-12, 12)]
    paint += [slab(x, at, 0.4, 100) for x in (-24.5, 24.5) for at in range(0, LENGTH_M, 100)]
    hangar = shapes.cylinder(10).transformed(glm.rotate(math.pi / 2, glm.dvec3(0, 0, 1)))
    hangars = [
        hangar.placed((airstrip.HANGAR_RIGHT_M, 0, -at), (14, 9, 13)).painted(0.7)
        for at in airstrip.HANGARS_AT_M
    ]
    x, top, z = airstrip.TOWER_RIGHT_M, airstrip.TOWER_HEIGHT_M, -airstrip.TOWER_AT_M
    tower = shapes.cylinder(8).placed((x, 9, z), (2.5, 9, 2.5)).painted(WHITE)
    cab = shapes.cone(8, 1.3).placed((x, top, z), (4, 2, 4)).painted(ORANGE)
    return joined([joined(tarmac).painted(0.25, 0.1), *paint, *hangars, tower, cab])

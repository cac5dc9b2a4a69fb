"""How the bars, the pillars and the ball look."""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache

import numpy as np
from pyglm import glm

from game.frame import Item, Light, Material
from game.geometry import shapes
from game.geometry.mesh import Array, Mesh, joined, rgb
from game.scenes import backdrop
from game.world.ball import BAR_WIDTH_M, RADIUS_M

PILLAR_M, PILLAR_RADIUS_M, HALF_DEPTH_M = 9.0, 0.45, 0.8
LOW_BAR, HIGH_BAR, GOLD = np.array(rgb("#1f9fb8")), np.array(rgb("#6a5ae0")), rgb("#ffc23a")
SATIN = Material(specular=(0.25, 0.25, 0.25), shininess=24)
FLOOR = Material(ambient=(0.1, 0.12, 0.2), diffuse=(0.1, 0.12, 0.2), specular=(0.05, 0.05, 0.05))
ROOM_LIGHTS = (
    Light(position=(-0.45, 0.8, 0.6, 0), diffuse=(0.8, 0.77, 0.72)),
    Light(position=(0.7, 0.2, 0.4, 0), diffuse=(0.08, 0.12, 0.22)),
)
IDENTITY = glm.dmat4(1)


@cache
def _ball() -> Mesh:
    return shapes.gored(
        shapes.sphere(24), gores=6, colours=(rgb("#ff5a14"), rgb("#fff4e4")), gloss=1, glow=0.2
    )


@lru_cache(4)
def _wall(bars: tuple[float, ...], marked: tuple[int, ...], lit: frozenset[int]) -> Mesh:
    width, parts = len(bars) * BAR_WIDTH_M, []
    for bar, height in enumerate(bars):
        x, half = (bar + 0.5) * BAR_WIDTH_M, BAR_WIDTH_M / 2 - 0.02
        colour = GOLD if bar in lit else LOW_BAR + (HIGH_BAR - LOW_BAR) * height / max(bars)
        body = shapes.box().placed((x, height / 2, 0), (half, height / 2, HALF_DEPTH_M))
        shading = 0.45 + 0.55 * (body.points[:, 1:2] > 0.01)
        parts.append(body.painted(shading * colour, gloss=0.5, glow=0.55 * (bar in lit)))
        if bar + 1 in marked:
            # A ring waits and a disc is lit, so that colour alone tells nothing.
            sign = (
                shapes.sphere(12) if bar in lit else shapes.torus(tube=0.22, sides=14, tube_sides=4)
            )
            sign = sign.transformed(glm.rotate(np.pi / 2, glm.dvec3(1, 0, 0)))
            place = (x, max(height - 0.4, height / 2), HALF_DEPTH_M)
            parts.append(sign.placed(place, (0.24, 0.24, 0.06)).painted(1, gloss=0, glow=0.9))
            lid = shapes.box().placed(
                (x, height - 0.025, 0), (half + 0.01, 0.03, HALF_DEPTH_M + 0.01)
            )
            parts.append(lid.painted(GOLD, gloss=0.5, glow=0.6))
    shaft = shapes.lathe([(PILLAR_RADIUS_M, y) for y in np.linspace(PILLAR_M, 0, 8)], 16)
    for x in (-PILLAR_RADIUS_M, width + PILLAR_RADIUS_M):
        parts.append(shaft.placed((x, 0, 0)).painted(rgb("#d8dce6")))
        for y in (0.15, PILLAR_M):
            parts.append(shapes.box().placed((x, y, 0), (0.6, 0.15, 0.6)).painted(rgb("#aab0c0")))
    return joined(parts)


def items(
    bars: tuple[float, ...],
    marked: tuple[int, ...],
    lit: Collection[int],
    ball: glm.dvec3,
    angle: float,
) -> list[Item]:
    spun = (
        glm.translate(ball)
        * glm.rotate(angle, glm.dvec3(0, 0, 1))
        * glm.rotate(1.2, glm.dvec3(1, 0, 0))
    )
    width = len(bars) * BAR_WIDTH_M
    floor = glm.scale(glm.translate(glm.dvec3(width / 2, 0, 0)), glm.dvec3(width * 1.1, 1, 8))
    shown = [
        Item(_wall(bars, marked, frozenset(lit)), IDENTITY, SATIN),
        Item(backdrop.floor(rings=12, sides=32), floor, FLOOR),
        Item(_ball(), glm.scale(spun, glm.dvec3(RADIUS_M))),
    ]
    # The shadow is cut into one piece for each bar that it falls on.
    for bar, top in enumerate(bars):
        radius = RADIUS_M * (1 + 0.04 * (ball.y - top))
        left, right = (
            max(ball.x - radius, bar * BAR_WIDTH_M),
            min(ball.x + radius, (bar + 1) * BAR_WIDTH_M),
        )
        if left < right and ball.y > top:
            place, size = (
                glm.dvec3((left + right) / 2, top + 0.02, 0),
                glm.dvec3((right - left) / 2, 1, radius),
            )
            shown.append(backdrop.shadow(place, size, 0.7 / (1 + 0.2 * (ball.y - top))))
    return shown


def lights(ball: glm.dvec3) -> list[Light]:
    glow = Light(
        position=(ball.x, ball.y, 1.6, 1),
        diffuse=(2.6, 1.3, 0.5),
        specular=(0.5, 0.3, 0.1),
        attenuation=(1, 0, 0.22),
    )
    return [*ROOM_LIGHTS, glow]


def ribbon(points: Sequence[glm.dvec2], half_width_m: float, colour: tuple[float, ...]) -> Array:
    """It fades from the first point to the last."""
    rows = np.zeros((len(points) + 2, 8))
    rows[:, :2] = [point.to_tuple() for point in (points[0], *points, points[-1])]
    fading = np.linspace(1, 0, len(points))
    rows[1:-1, 3], rows[1:-1, 4:] = half_width_m * (0.3 + 0.7 * fading), fading[:, None] * colour
    return rows

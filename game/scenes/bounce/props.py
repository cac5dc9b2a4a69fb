"""How the bars, the pillars, the launcher and the ball look."""

import math
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from pyglm import glm

from game.frame import Item, Light, Material
from game.geometry import shapes
from game.geometry.mesh import Mesh, joined, rgb
from game.scenes import backdrop
from game.scenes.bounce.aim import Aim
from game.world.ball import BAR_WIDTH_M, RADIUS_M
from game.world.ball_court import Court

PILLAR_M, PILLAR_RADIUS_M, HALF_DEPTH_M = 9.0, 0.45, 0.8
HALF_BAR_M = BAR_WIDTH_M / 2 - 0.02
LOW_BAR, HIGH_BAR, GOLD = np.array(rgb("#1f9fb8")), np.array(rgb("#6a5ae0")), rgb("#ffc23a")
SAND, SPRING, STEEL, ORANGE = rgb("#a8875a"), rgb("#46e06a"), rgb("#aab0c0"), rgb("#ff5a14")
ICE = rgb("#8fe0ff")
SATIN = Material(specular=(0.25, 0.25, 0.25), shininess=24)
GLASS = Material(ambient=(1, 1, 1), diffuse=(1, 1, 1), opacity=0.4)
FLOOR = Material(ambient=(0.1, 0.12, 0.2), diffuse=(0.1, 0.12, 0.2), specular=(0.05, 0.05, 0.05))
ROOM_LIGHTS = (
    Light(position=(-0.45, 0.8, 0.6, 0), diffuse=(0.8, 0.77, 0.72)),
    Light(position=(0.7, 0.2, 0.4, 0), diffuse=(0.08, 0.12, 0.22)),
)
IDENTITY, X, Z = glm.dmat4(1), glm.dvec3(1, 0, 0), glm.dvec3(0, 0, 1)
FACING_THE_EYE = glm.rotate(np.pi / 2, X)
# The arrow is this much longer at full power.
ARROW_FROM_M, ARROW_GROWS_M = 0.7, 1.5
COILS_PER_M = 7


def launcher(place: glm.dvec2, aim: Aim, loaded: float) -> list[Item]:
    """A hoop for the next ball, which is this far grown, and an arrow as long as the power."""
    turned = glm.translate(glm.dvec3(place.x, place.y, 0)) * glm.rotate(
        math.radians(aim.angle_deg - 90), Z
    )
    length_m = ARROW_FROM_M + ARROW_GROWS_M * aim.speed_mps / aim.top_speed_mps
    shaft, head = _arrow()
    return [
        Item(shaft, glm.scale(turned, glm.dvec3(1, length_m, 1))),
        Item(head, glm.translate(turned, glm.dvec3(0, length_m, 0))),
        *([ball(place, 0, loaded)] if loaded else []),
    ]


def ball(place: glm.dvec2, angle: float, size: float) -> Item:
    spun = glm.translate(glm.dvec3(place.x, place.y, 0)) * glm.rotate(angle, Z) * glm.rotate(1.2, X)
    return Item(_ball(), glm.scale(spun, glm.dvec3(RADIUS_M * size)))


def shadows(bars: Sequence[float], ball: glm.dvec2, size: float) -> Iterator[Item]:
    """One piece for each bar that the shadow falls on."""
    for bar, top in enumerate(bars):
        radius = RADIUS_M * size * (1 + 0.04 * (ball.y - top))
        left = max(ball.x - radius, bar * BAR_WIDTH_M)
        right = min(ball.x + radius, (bar + 1) * BAR_WIDTH_M)
        if left < right and ball.y > top:
            place = glm.dvec3((left + right) / 2, top + 0.02, 0)
            extent = glm.dvec3((right - left) / 2, 1, radius)
            yield backdrop.shadow(place, extent, 0.7 / (1 + 0.2 * (ball.y - top)))


def lights(ball: glm.dvec2) -> list[Light]:
    glow = Light(
        position=(ball.x, ball.y, 1.6, 1),
        diffuse=(2.6, 1.3, 0.5),
        specular=(0.5, 0.3, 0.1),
        attenuation=(1, 0, 0.22),
    )
    return [*ROOM_LIGHTS, glow]


@cache
def _ball() -> Mesh:
    colours = (ORANGE, rgb("#fff4e4"))
    return shapes.gored(shapes.sphere(24), gores=6, colours=colours, gloss=1, glow=0.2)


@cache
def _arrow() -> tuple[Mesh, Mesh]:
    shaft = shapes.lathe([(0.07, 1), (0.07, 0)], 8)
    head = shapes.lathe([(0, 0.4), (0.2, 0), (0, 0)], 12)
    return shaft.painted(ORANGE, gloss=0, glow=0.7), head.painted(ORANGE, gloss=0, glow=0.7)


def room(court: Court) -> list[Item]:
    lit, glass = court.lit, court.glass
    width_m, bars = len(court.bars) * BAR_WIDTH_M, range(len(court.bars))
    solid = [part for bar in bars if bar not in glass for part in _bar(court, bar)]
    solid += [part for bar in court.marked for part in _sign(bar, court.bars[bar], bar in lit)]
    shaft = shapes.lathe([(PILLAR_RADIUS_M, y) for y in np.linspace(PILLAR_M, 0, 8)], 16)
    for x in (-PILLAR_RADIUS_M, width_m + PILLAR_RADIUS_M):
        solid.append(shaft.placed((x, 0, 0)).painted(rgb("#d8dce6")))
        for y in (0.15, PILLAR_M):
            solid.append(shapes.box().placed((x, y, 0), (0.6, 0.15, 0.6)).painted(STEEL))
    hoop = shapes.torus(tube=0.12, sides=24, tube_sides=6).transformed(FACING_THE_EYE)
    solid.append(hoop.placed((*court.launcher, 0), (0.58,) * 3).painted(STEEL))
    floor = glm.scale(glm.translate(glm.dvec3(width_m / 2, 0, 0)), glm.dvec3(width_m * 1.1, 1, 8))
    items = [
        Item(joined(solid), IDENTITY, SATIN),
        Item(backdrop.floor(rings=12, sides=32), floor, FLOOR),
    ]
    if panes := [_block(bar, 0, court.bars[bar]) for bar in sorted(glass)]:
        items.append(Item(joined(panes).painted(ICE, glow=0.8), IDENTITY, GLASS))
    return items


def _block(bar: int, bottom_m: float, top_m: float, wider_m: float = 0) -> Mesh:
    half = (HALF_BAR_M + wider_m, (top_m - bottom_m) / 2, HALF_DEPTH_M + wider_m)
    return shapes.box().placed(((bar + 0.5) * BAR_WIDTH_M, (bottom_m + top_m) / 2, 0), half)


def _bar(court: Court, bar: int) -> Iterator[Mesh]:
    """Each kind has a shape of its own, so that colour alone tells nothing."""
    x, height_m, is_lit = (bar + 0.5) * BAR_WIDTH_M, court.bars[bar], bar in court.lit
    if bar in court.springs:
        yield _block(bar, max(height_m - 0.1, 0), height_m).painted(SPRING, glow=0.6)
        coil = shapes.torus(tube=0.1, sides=14, tube_sides=4)
        for y in np.arange(0.05, height_m - 0.1, 1 / COILS_PER_M):
            yield coil.placed((x, y, 0.3), (0.4, 0.4, 0.4)).painted(SPRING, glow=0.2)
        return
    colour = LOW_BAR + (HIGH_BAR - LOW_BAR) * height_m / max(court.layout.bars)
    if bar in court.sand:
        colour = np.array(SAND)
        for across, along in ((-0.2, 0.5), (0.2, 0.1), (-0.15, -0.45)):
            heap = shapes.sphere(10).placed((x + across, height_m, along), (0.27, 0.12, 0.3))
            yield heap.painted(SAND, gloss=0)
    body = _block(bar, 0, height_m)
    shading = 0.45 + 0.55 * (body.points[:, 1:2] > 0.01)
    yield body.painted(shading * (GOLD if is_lit else colour), gloss=0.5, glow=0.55 * is_lit)


def _sign(bar: int, height_m: float, is_lit: bool) -> Iterator[Mesh]:
    """A ring waits, and a disc is lit."""
    sign = shapes.sphere(12) if is_lit else shapes.torus(tube=0.22, sides=14, tube_sides=4)
    place = ((bar + 0.5) * BAR_WIDTH_M, max(height_m - 0.4, height_m / 2), HALF_DEPTH_M)
    yield sign.transformed(FACING_THE_EYE).placed(place, (0.24, 0.24, 0.06)).painted(1, 0, 0.9)
    yield _block(bar, height_m - 0.055, height_m + 0.005, 0.01).painted(GOLD, gloss=0.5, glow=0.6)

"""Trees, a bush and a boulder, each painted dab by dab from back to front.

Red is light from the right, green is light from the sky, and blue marks bark and stone.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from game.geometry.mesh import Array, unit

SIZE, OVERSAMPLE = 128, 4
LIGHT = unit(np.array([0.75, 0.6, 0.25]))


class Dab(NamedTuple):
    # x and z are in -1..1, and y in 0..1.
    place: Array
    normal: Array
    radius: float
    # How much of the sky it sees.
    openness: float
    is_bark: bool = False


def _trunk(height: float, radius: float, lean: float = 0) -> Iterator[Dab]:
    for y in np.linspace(0, height, 60):
        for side in (-1, 1):
            x = lean * math.sin(y / height * math.pi) + side * radius * 0.5
            place, normal = np.array([x, y, 0]), np.array([side, 0, 0.5])
            yield Dab(place, normal, radius=radius * (1 - y * 0.5), openness=0.4, is_bark=True)


def _pine(rng: np.random.Generator) -> Iterator[Dab]:
    yield from _trunk(height=0.9, radius=0.045)
    for tier in np.linspace(0.22, 0.985, 11):
        for angle in rng.uniform(0, math.tau, 26):
            way = np.array([math.cos(angle), 0, math.sin(angle)])
            reach = (1.01 - tier) * rng.uniform(0.65, 1.02)
            for out in rng.random(14) ** 0.6:
                place = way * reach * out + (0, tier - out * reach * rng.uniform(0.06, 0.2), 0)
                normal = way + rng.normal(0, 0.25, 3) + (0, 0.6, 0)
                yield Dab(
                    place,
                    normal,
                    radius=0.045 - 0.02 * out,
                    openness=0.1 + 0.6 * out * out + 0.3 * tier,
                )


def _crown(rng: np.random.Generator, centre: float, height: float, clumps: int) -> Iterator[Dab]:
    for way in unit(rng.normal(size=(clumps, 3))):
        for leaf in unit(rng.normal(size=(130, 3))):
            offset = way * 0.6 + leaf * 0.3
            openness = 0.55 + offset[1] * 0.35 + leaf[1] * 0.2
            yield Dab(
                offset * (1, height, 1) + (0, centre, 0),
                way + leaf,
                radius=0.035,
                openness=openness,
            )


def _oak(rng: np.random.Generator) -> Iterator[Dab]:
    yield from _trunk(height=0.5, radius=0.075)
    yield from _crown(rng, centre=0.57, height=0.44, clumps=46)


def _palm(rng: np.random.Generator) -> Iterator[Dab]:
    yield from _trunk(height=0.74, radius=0.04, lean=0.14)
    for index in range(22):
        way, rise = np.array([math.cos(index * 2.4), 0, math.sin(index * 2.4)]), rng.uniform(0, 0.6)
        for out in np.linspace(0, 1, 45):
            spine = way * out * 0.88 + (0, 0.74 + rise * out - 0.36 * out * out, 0)
            for droop in rng.random(4) * math.sin(out * math.pi) * 0.07:
                yield Dab(
                    spine - (0, droop, 0),
                    way + (0, 1.2 - out, 0),
                    radius=0.02,
                    openness=0.5 + rise - droop * 4,
                )


def _bush(rng: np.random.Generator) -> Iterator[Dab]:
    yield from _crown(rng, centre=0.3, height=0.68, clumps=34)


def _boulder(rng: np.random.Generator) -> Iterator[Dab]:
    faces = unit(rng.normal(size=(26, 3)))
    for way in unit(rng.normal(size=(9000, 3))):
        face = faces[(faces @ way).argmax()]
        place = way * min(0.7 / (face @ way), 0.9) * (1, 0.75, 1) + (0, 0.25, 0)
        yield Dab(
            place,
            face + rng.normal(0, 0.08, 3),
            radius=0.03,
            openness=0.55 + face[1] * 0.35,
            is_bark=True,
        )


def _picture(dabs: Iterator[Dab]) -> Array:
    side = SIZE * OVERSAMPLE
    image = Image.new("RGBA", (side, side))
    pen = ImageDraw.Draw(image)
    for place, normal, radius, openness, bark in sorted(dabs, key=lambda dab: dab.place[2]):
        lit = max(0, unit(normal) @ LIGHT * 0.8 + 0.2) * min(1, openness * 1.5)
        ink = tuple(int(min(max(value, 0), 1) * 255) for value in (lit, openness, bark, 1))
        pen.circle(((place[0] + 1) * side / 2, place[1] * side), radius * side / 2, ink)
    pixels = np.asarray(image.reduce(OVERSAMPLE)) / 255
    # Clear pixels take the mean colour, or the far, blurred copies would have dark rims.
    clear = pixels[..., 3] == 0
    pixels[clear, :3] = pixels[~clear, :3].mean(0)
    return np.asarray(pixels)


def paint() -> Array:
    rng = np.random.default_rng(4)
    pictures = [_picture(plant(rng)) for plant in (_pine, _oak, _palm, _bush, _boulder)]
    return np.concatenate(pictures + [pictures[-1] * (1, 1, 1, 0)] * 3, 1)

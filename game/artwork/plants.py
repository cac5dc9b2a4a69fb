"""Trees, a bush and a boulder, each painted dab by dab from back to front.

Red is light from the right, green is light from the sky, and blue marks bark and stone.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from game.geometry.mesh import Array, unit

SIZE, OVERSAMPLE, PLACES = 256, 3, 8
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
    for y in np.linspace(0, height, 160):
        for side in (-1, 1):
            x = lean * math.sin(y / height * math.pi) + side * radius * 0.5
            place, normal = np.array([x, y, 0]), np.array([side, 0, 0.5])
            yield Dab(place, normal, radius=radius * (1 - y * 0.5), openness=0.4, is_bark=True)


def _bough(rng: np.random.Generator, height: float) -> Iterator[Dab]:
    """A pine's: it sags, lifts at the tip, and is hung with needles."""
    angle, reach = rng.uniform(0, math.tau), (1.005 - height) * rng.uniform(0.85, 1.13)
    way = np.array([math.cos(angle), 0, math.sin(angle)])
    aside, vigour = np.cross(way, (0, 1, 0)), rng.uniform(0.85, 1.15)
    for out in rng.random(round(30 + 330 * reach)) ** 0.7:
        spread, hang = rng.normal(0, 0.15 * (1.08 - out) * reach), rng.random() ** 2
        sag = reach * out * (0.3 - 0.17 * out) + hang * 0.05 * (1.15 - out) * (reach + 0.3)
        yield Dab(
            way * reach * out + aside * spread + (0, height - sag, 0),
            way + rng.normal(0, 0.3, 3) + (0, 0.8 - hang, 0),
            radius=0.011,
            openness=(0.2 + 0.6 * out * out + 0.3 * height) * (1 - 0.5 * hang) * vigour,
        )


def _pine(rng: np.random.Generator) -> Iterator[Dab]:
    yield from _trunk(height=0.8, radius=0.036)
    for height in np.linspace(0.2, 0.995, 230):
        yield from _bough(rng, height)


def _limb(start: Array, end: Array) -> Iterator[Dab]:
    for along in np.linspace(0, 1, 70):
        place = start + (end - start) * (along**1.4, along**0.8, along**1.4)
        yield Dab(place, end - start, radius=0.04 - 0.03 * along, openness=0.3, is_bark=True)


def _crown(rng: np.random.Generator, centre: float, height: float, clumps: int) -> Iterator[Dab]:
    """Clumps of leaves on limbs, each lit on top and dark beneath, with sprays about its edge."""
    for way in unit(rng.normal(size=(clumps, 3)) + (0, 0.15, 0)):
        size = rng.uniform(0.17, 0.29)
        middle = way * (0.93 - size) * rng.uniform(0.75, 1)
        yield from _limb(np.array([0, centre * 0.45, 0]), middle * (1, height, 1) + (0, centre, 0))
        for spray in unit(rng.normal(size=(34, 3))):
            tone = rng.normal(0, 0.05)
            for leaf in rng.normal(0, 0.03, (20, 3)):
                offset = middle + spray * (1, 0.75, 1) * size * 0.85 + leaf
                yield Dab(
                    offset * (1, height, 1) + (0, centre, 0),
                    way * 0.8 + spray + leaf * 10,
                    radius=0.014,
                    openness=0.55 + offset[1] * 0.22 + spray[1] * 0.3 + leaf[1] * 2 + tone,
                )


def _oak(rng: np.random.Generator) -> Iterator[Dab]:
    yield from _trunk(height=0.4, radius=0.055)
    yield from _crown(rng, centre=0.57, height=0.44, clumps=52)


def _palm(rng: np.random.Generator) -> Iterator[Dab]:
    yield from _trunk(height=0.74, radius=0.04, lean=0.14)
    for index in range(22):
        way, rise = np.array([math.cos(index * 2.4), 0, math.sin(index * 2.4)]), rng.uniform(0, 0.6)
        for out in np.linspace(0, 1, 60):
            spine = way * out * 0.88 + (0, 0.74 + rise * out - 0.36 * out * out, 0)
            for droop in np.linspace(0, rng.uniform(0.03, 0.1), 12) * math.sin(out * math.pi):
                yield Dab(
                    spine - (0, droop, 0),
                    way + (0, 1.2 - out, 0),
                    radius=0.009,
                    openness=0.5 + rise - droop * 4,
                )


def _bush(rng: np.random.Generator) -> Iterator[Dab]:
    yield from _crown(rng, centre=0.3, height=0.68, clumps=48)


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
    # The sheet has a power of two of places, and the spare ones are clear.
    clear = pictures[-1] * (1, 1, 1, 0)
    return np.concatenate(pictures + [clear] * (PLACES - len(pictures)), 1)

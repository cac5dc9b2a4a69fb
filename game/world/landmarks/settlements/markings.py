"""Paint on runways and decks. It is inlaid and not laid on top, so it cannot flicker from afar."""

from collections.abc import Sequence

import numpy as np

from game.geometry.mesh import Rgb
from game.world.landmarks.settlements.model import Model, Rect

Patch = tuple[Rect, Rgb]
# Haze is worked out at the corners, so a longer tile would not match its neighbours.
LONGEST_TILE_M = 260
# The seven strokes of a digit, as x, z, half width and half length on a grid of 3 by 5.
STROKES = {
    "a": (0, -2, 1.5, 0.5),
    "b": (1, -1, 0.5, 1.5),
    "c": (1, 1, 0.5, 1.5),
    "d": (0, 2, 1.5, 0.5),
    "e": (-1, 1, 0.5, 1.5),
    "f": (-1, -1, 0.5, 1.5),
    "g": (0, 0, 1.5, 0.5),
}
DIGITS = ("abcdef", "bc", "abged", "abgcd", "fgbc", "afgcd", "afgedc", "abc", "abcdefg", "abcdfg")


def number(value: int, z: float, stroke_m: float, colour: Rgb) -> list[Patch]:
    """Two digits, stretched to be read from low down by a pilot who flies toward -z."""
    tall_m = 2 * stroke_m
    return [
        (Rect((x + place) * stroke_m, z + down * tall_m, wide * stroke_m, long * tall_m), colour)
        for place, digit in zip((-2.25, 2.25), divmod(value, 10), strict=True)
        for x, down, wide, long in (STROKES[stroke] for stroke in DIGITS[digit])
    ]


def turned_round(patches: Sequence[Patch]) -> list[Patch]:
    return [(area._replace(x=-area.x, z=-area.z), colour) for area, colour in patches]


def inlay(model: Model, patches: Sequence[Patch]) -> None:
    """Adds tiles at y = 0 that show the later patches over the earlier, and never overlap."""
    colours = list(dict.fromkeys(colour for _, colour in patches))
    x, z, wide, long = np.array([area for area, _ in patches]).T
    xs, columns = np.unique(np.round([x - wide, x + wide], 2).ravel(), return_inverse=True)
    zs, rows = np.unique(np.round([z - long, z + long], 2).ravel(), return_inverse=True)
    grid = np.full((len(zs), len(xs)), -1)
    bounds = np.vstack([rows.reshape(2, -1), columns.reshape(2, -1)]).T.tolist()
    for (top, bottom, left, right), (_, colour) in zip(bounds, patches, strict=True):
        grid[top:bottom, left:right] = colours.index(colour)
    cells, across, along = grid.tolist(), xs.tolist(), zs.tolist()
    # Each tile grows as wide as its colour goes, and then as long.
    for top, row in enumerate(cells):
        for left, paint in enumerate(row):
            if paint < 0:
                continue
            right, bottom = left + 1, top + 1
            while row[right] == paint:
                right += 1
            run = row[left:right]
            while cells[bottom][left:right] == run and along[bottom] - along[top] < LONGEST_TILE_M:
                bottom += 1
            for used in cells[top:bottom]:
                used[left:right] = [-1] * len(run)
            x0, x1, z0, z1 = across[left], across[right], along[top], along[bottom]
            model.face([(x0, 0, z1), (x1, 0, z1), (x1, 0, z0), (x0, 0, z0)], colours[paint])

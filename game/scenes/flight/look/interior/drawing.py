"""Flat drawings made of triangles, with their own lettering.

They need no texture, so the plane's own shader draws them.
"""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from game.geometry.mesh import COLOUR, GLOSS, GLOW, JOINT, Mesh, Rgb

Spot = tuple[float, float]

# The pen goes through points on a grid, each an x in 0..4 and a y in 0..6. A comma lifts it.
LETTERS = {
    "0": "10 01 05 16 36 45 41 30 10",
    "1": "15 26 20",
    "2": "05 16 36 45 44 00 40",
    "3": "06 46 24 43 41 30 00",
    "4": "30 36 02 42",
    "5": "46 06 04 34 43 41 30 00",
    "6": "36 04 01 10 30 41 43 03",
    "7": "06 46 10",
    "8": "13 05 16 36 45 33 13 01 10 30 41 33",
    "9": "10 42 45 36 16 05 03 43",
    "E": "46 06 00 40,03 33",
    "F": "46 06 00,03 33",
    "H": "00 06,40 46,03 43",
    "K": "00 06,46 03 40",
    "M": "00 06 22 46 40",
    "N": "00 06 40 46",
    "S": "46 16 05 04 42 41 30 00",
    "T": "06 46,26 20",
    "W": "06 10 24 30 46",
    "%": "00 46,05 06,40 41",
    "/": "10 36",
    "×": "01 44,04 41",
}
# As shares of a letter's height.
LETTER_WIDTH, LETTER_PITCH, PEN_WIDTH = 0.54, 0.82, 0.15
# The shader shows glowing paint this much brighter than it is.
GLOW_GAIN = 1.25
CIRCLE_SIDES = 24


def on_clock(angle: float, radius: float) -> Spot:
    """The angle is clockwise from the top."""
    return radius * math.sin(angle), radius * math.cos(angle)


class Drawing:
    """Each shape lies over those before it. All of it glows, so it can be read at night."""

    # Far enough apart for the depth buffer to tell them apart.
    LAYER = 0.002

    def __init__(self) -> None:
        self.origin: Spot = (0, 0)
        self.height = 0.0
        self.joint = 0
        self._vertices: list[tuple[float, ...]] = []
        self._triangles: list[tuple[int, int, int]] = []

    def polygon(self, corners: Sequence[Spot], colour: Rgb) -> None:
        """A convex one, with its corners clockwise."""
        self.height += self.LAYER
        first, (x, y) = len(self._vertices), self.origin
        self._vertices += [(x + a, y + b, self.height, *colour, self.joint) for a, b in corners]
        self._triangles += [(first, first + n + 1, first + n) for n in range(1, len(corners) - 1)]

    def disc(self, radius: float, colour: Rgb, sides: int = CIRCLE_SIDES) -> None:
        self.polygon([on_clock((n + 0.5) * math.tau / sides, radius) for n in range(sides)], colour)

    def arc(self, angles: Spot, radii: Spot, colour: Rgb) -> None:
        (start, end), (inner, outer) = angles, radii
        steps = max(1, math.ceil((end - start) / math.tau * CIRCLE_SIDES))
        for a, b in itertools.pairwise(np.linspace(start, end, steps + 1).tolist()):
            corners = ((a, inner), (a, outer), (b, outer), (b, inner))
            self.polygon([on_clock(*corner) for corner in corners], colour)

    def line(self, points: Sequence[Spot], width: float, colour: Rgb) -> None:
        for (x0, y0), (x1, y1) in itertools.pairwise(points):
            share = width / 2 / math.hypot(x1 - x0, y1 - y0)
            # Each end runs on a little, which fills the corners.
            dx, dy = (x1 - x0) * share, (y1 - y0) * share
            x0, y0, x1, y1 = x0 - dx / 2, y0 - dy / 2, x1 + dx / 2, y1 + dy / 2
            self.polygon(
                [(x0 + dy, y0 - dx), (x0 - dy, y0 + dx), (x1 - dy, y1 + dx), (x1 + dy, y1 - dx)],
                colour,
            )

    def text(self, text: str, centre: Spot, size: float, colour: Rgb, turn: float = 0) -> None:
        cos, sin = size * math.cos(turn), size * math.sin(turn)
        for index, letter in enumerate(text):
            middle = (index - (len(text) - 1) / 2) * LETTER_PITCH
            for stroke in LETTERS[letter].split(","):
                upright = [
                    (middle + (int(x) / 4 - 0.5) * LETTER_WIDTH, int(y) / 6 - 0.5)
                    for x, y in map(tuple, stroke.split())
                ]
                points = [
                    (centre[0] + x * cos + y * sin, centre[1] + y * cos - x * sin)
                    for x, y in upright
                ]
                self.line(points, size * PEN_WIDTH, colour)

    def mesh(self) -> Mesh:
        rows = np.array(self._vertices)
        mesh = Mesh.of(rows[:, :3], self._triangles, np.array([0, 0, 1]))
        vertices = mesh.vertices
        vertices[:, COLOUR], vertices[:, JOINT] = rows[:, 3:6] / GLOW_GAIN, rows[:, 6]
        vertices[:, GLOSS], vertices[:, GLOW] = 0, 1
        return mesh

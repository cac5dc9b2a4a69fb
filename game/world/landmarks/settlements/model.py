"""Builds small flat-shaded models face by face, together with the solids that match them."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from pyglm import glm

from game.geometry.mesh import (
    COLOUR,
    COLUMNS,
    GLOW,
    NORMAL,
    POSITION,
    Array,
    Mesh,
    Point,
    Rgb,
    joined,
    rgb,
    unit,
)
from game.geometry.solids import Box, Capsule, Placement, Solid, moved
from game.geometry.transforms import facing
from game.world.landmarks.landmark import Site

WHITE, GLASS, LAMPLIGHT = rgb("#f4f2ea"), rgb("#22364a"), rgb("#ffc766")
# A window stands this far off its wall. A lit one is seen from afar, where depth is coarser.
PANE_M, LIT_PANE_M = 0.15, 0.45


class Rect(NamedTuple):
    """A level rectangle around x and z."""

    x: float
    z: float
    half_width_m: float
    half_length_m: float

    def ring(self, y: float) -> list[Point]:
        """Anticlockwise from above. The sides that follow are +z, +x, -z and -x."""
        x, z, w, n = self
        return [(x - w, y, z + n), (x + w, y, z + n), (x + w, y, z - n), (x - w, y, z - n)]

    def grown(self, by_m: float) -> Rect:
        return Rect(self.x, self.z, self.half_width_m + by_m, self.half_length_m + by_m)

    def box(self, bottom: float, top: float) -> Box:
        half_size = glm.dvec3(self.half_width_m, (top - bottom) / 2, self.half_length_m)
        return Box(glm.dvec3(self.x, (top + bottom) / 2, self.z), half_size)


def yawed(heading: float) -> glm.dquat:
    return glm.dquat(math.cos(heading / 2), 0, -math.sin(heading / 2), 0)


def placed(site: Site, height_m: float) -> Placement:
    return Placement(glm.dvec3(site.x, height_m, site.z), yawed(site.heading))


def slab(first: Point, second: Point, third: Point, thickness_m: float) -> Box:
    """What lies behind the rectangle that has these three corners, anticlockwise."""
    a, b, c = glm.dvec3(*first), glm.dvec3(*second), glm.dvec3(*third)
    outward = glm.normalize(glm.cross(b - a, c - b))
    half_size = glm.dvec3(glm.distance(a, b), thickness_m, glm.distance(b, c)) / 2
    return Box((a + c - outward * thickness_m) / 2, half_size, facing(c - b, outward))


def quads(corners: Array, colours: ArrayLike) -> Mesh:
    """From rows of four corners, anticlockwise. There is one colour, or one for each row."""
    first, second = corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1]
    vertices = np.zeros((len(corners), 4, COLUMNS), np.float32)
    vertices[..., POSITION] = corners
    vertices[..., NORMAL] = unit(np.cross(first, second))[:, None]
    vertices[..., COLOUR] = np.reshape(colours, (-1, 1, 3))
    triangles = np.arange(len(corners))[:, None] * 4 + (0, 1, 2, 0, 2, 3)
    return Mesh(vertices.reshape(-1, COLUMNS), triangles.reshape(-1, 3).astype(np.uint32))


def stamped(meshes: Sequence[Mesh], places: Array, headings: Array) -> Mesh:
    """Meshes, each turned to a heading and moved to a place, as one."""
    whole, counts = joined(meshes), [len(mesh.vertices) for mesh in meshes]
    sine, cosine = np.array([np.sin(headings), np.cos(headings)], np.float32).repeat(counts, 1)
    for vectors in (whole.vertices[:, POSITION], whole.vertices[:, NORMAL]):
        x, z = vectors[:, 0], vectors[:, 2]
        vectors[:, 0], vectors[:, 2] = x * cosine - z * sine, x * sine + z * cosine
    whole.vertices[:, POSITION] += places.astype(np.float32).repeat(counts, 0)
    return whole


class Model:
    def __init__(self) -> None:
        self.solids: list[Solid] = []
        self._quads: list[Sequence[Point]] = []
        self._colours: list[Rgb] = []

    def mesh(self, glow: float = 0) -> Mesh:
        corners = np.array(self._quads)
        mesh = quads(corners, self._colours)
        mesh.vertices[:, GLOW] = glow
        # A triangle is kept as a quad whose last two corners are the same.
        real = np.ones((len(corners), 2), bool)
        real[:, 1] = (corners[:, 2] != corners[:, 3]).any(1)
        return Mesh(mesh.vertices, mesh.triangles[real.ravel()])

    def face(self, corners: Sequence[Point], colour: Rgb) -> None:
        """A convex polygon, anticlockwise as it is seen."""
        last = len(corners) - 1
        for n in range(1, last, 2):
            self._quads.append((corners[0], corners[n], corners[n + 1], corners[min(n + 2, last)]))
            self._colours.append(colour)

    def sheet(self, corners: Sequence[Point], colour: Rgb, back: Rgb | None = None) -> None:
        """A face that is seen from both sides."""
        self.face(corners, colour)
        self.face(corners[::-1], back or colour)

    def loft(
        self, lower: Sequence[Point], upper: Sequence[Point], colour: Rgb, lid: Rgb | None = None
    ) -> None:
        """Walls between two rings, which may shrink to a ridge or a point at the top."""
        for n in range(len(lower)):
            self.face((lower[n - 1], lower[n], upper[n], upper[n - 1]), colour)
        if lid:
            self.face(upper, lid)

    def loft_through(self, rings: Sequence[Sequence[Point]], colours: Sequence[Rgb]) -> None:
        """With a colour for each stretch between two rings."""
        for (lower, upper), colour in zip(pairwise(rings), colours, strict=True):
            self.loft(lower, upper, colour)

    def block(
        self, area: Rect, bottom: float, top: float, colour: Rgb, lid: Rgb | None = None
    ) -> None:
        self.loft(area.ring(bottom), area.ring(top), colour, lid)

    def solid_block(
        self, area: Rect, bottom: float, top: float, colour: Rgb, lid: Rgb | None = None
    ) -> None:
        self.block(area, bottom, top, colour, lid)
        self.solids.append(area.box(bottom, top))

    def spun(
        self, x: float, z: float, outline: Sequence[tuple[float, float, Rgb]], sides: int = 6
    ) -> None:
        """Rows of a radius, a height and the colour up to there, from the bottom, about a post."""
        angles = [math.tau * (n + 0.5) / sides for n in range(sides)]
        rings = [
            [(x + radius * math.cos(a), y, z - radius * math.sin(a)) for a in angles]
            for radius, y, _ in outline
        ]
        self.loft_through(rings, [colour for *_place, colour in outline[1:]])

    def post(self, x: float, z: float, bottom: float, top: float, radius_m: float) -> None:
        """Only the solid."""
        ends = glm.dvec3(x, bottom, z), glm.dvec3(x, top - radius_m, z)
        self.solids.append(Capsule(*ends, radius_m))

    def panes(
        self,
        area: Rect,
        side: int,
        shares: Sequence[float],
        *,
        heights: tuple[float, float],
        width_m: float,
        colour: Rgb = GLASS,
        proud_m: float = PANE_M,
    ) -> None:
        """Windows or doors in a wall, numbered as in `Rect.ring`, at these shares of its length."""
        ring = area.grown(proud_m).ring(0)
        (x, _, z), (end_x, _, end_z) = ring[side], ring[(side + 1) % 4]
        half, (low, high) = width_m / 2 / math.hypot(end_x - x, end_z - z), heights
        for share in shares:
            (x0, z0), (x1, z1) = (
                (x + (end_x - x) * s, z + (end_z - z) * s) for s in (share - half, share + half)
            )
            self.face([(x0, low, z0), (x1, low, z1), (x1, high, z1), (x0, high, z0)], colour)

    def add(self, part: Model, at: Point, heading: float = 0) -> None:
        (east, up, south), sine, cosine = at, math.sin(heading), math.cos(heading)
        self._quads += [
            [(east + x * cosine - z * sine, up + y, south + x * sine + z * cosine) for x, y, z in q]
            for q in part._quads
        ]
        self._colours += part._colours
        placement = Placement(glm.dvec3(*at), yawed(heading))
        self.solids += [moved(solid, placement) for solid in part.solids]

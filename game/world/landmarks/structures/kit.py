"""Builds a structure from boxes and wires, so that what is drawn and what is hit are the same."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.geometry import shapes
from game.geometry.mesh import (
    COLOUR,
    COLUMNS,
    GLOSS,
    NORMAL,
    POSITION,
    Mesh,
    Point,
    Rgb,
    grid_triangles,
    joined,
    rgb,
)
from game.geometry.solids import Box, Capsule, Placement, Solid, moved
from game.geometry.transforms import RIGHT, UP, turn, xyz
from game.world.landmarks.landmark import Piece
from game.world.landmarks.structures.plot import Plot

CONCRETE, ASPHALT, DARK = rgb("#c9c6bc"), rgb("#4a4b50"), rgb("#17181c")
RED, WHITE = rgb("#d8321e"), rgb("#f2f2ee")
WARNING_LIGHT: Rgb = (1, 0.1, 0.05)
STREET_LIGHT: Rgb = (1, 0.72, 0.35)
# Far land is drawn coarser, and may lie this much lower than it is.
FOOTING_M = 40
MATT_GLOSS = 0.3
UPRIGHT = turn(math.pi / 2, RIGHT)

_BOX = shapes.box()
_IS_SIDE = np.abs(_BOX.vertices[_BOX.triangles[:, 0], NORMAL][:, 2]) < 0.5
_CORNERS_AND_NORMALS = _BOX.vertices[:, :6].round().reshape(-1, 3)


class Model(NamedTuple):
    near: Mesh
    far: Mesh
    solids: Sequence[Solid]

    def piece(self, placement: Placement, seen_within_m: float) -> Piece:
        return Piece(
            placement, self.near, self.solids, far_mesh=self.far, seen_within_m=seen_within_m
        )


def tiled(mesh: Mesh, offsets: Sequence[Point]) -> Mesh:
    vertices = np.repeat(mesh.vertices[None], len(offsets), 0)
    vertices[..., POSITION] += np.array(offsets, np.float32)[:, None]
    starts = np.arange(len(offsets), dtype=np.uint32)[:, None, None] * len(mesh.vertices)
    return Mesh(vertices.reshape(-1, COLUMNS), (mesh.triangles + starts).reshape(-1, 3))


def wire_rows(points: Sequence[Point], radius_m: float, colour: Rgb) -> list[float]:
    """Rows of `Frame.lines`, end to end. Its ends are clear, as all lines are drawn as one."""
    paint, clear = (radius_m, *colour, 1), (radius_m, 0, 0, 0, 0)
    rows = [*points[0], *clear]
    for point in points:
        rows += point + paint
    return [*rows, *points[-1], *clear]


class Kit:
    """Parts that are `detail` are left out from afar."""

    def __init__(self, origin: Point = (0, 0, 0)) -> None:
        """An origin in the middle of the parts keeps the sphere around them small."""
        self._origin = glm.dvec3(*origin)
        self.solids: list[Solid] = []
        # Each is indexed by `detail`.
        self._boxes: tuple[list[float], list[float]] = ([], [])
        self._wires: tuple[list[float], list[float]] = ([], [])
        self._near: list[Mesh] = []
        self._far: list[Mesh] = []

    def block(self, centre: Point, size: Point, colour: Rgb, detail: bool = False) -> None:
        box = Box(glm.dvec3(*centre) - self._origin, glm.dvec3(*size) / 2)
        self._add(box, colour, detail, has_ends=True)

    def post(
        self, foot: Point, top: float, size: tuple[float, float], colour: Rgb, detail: bool = False
    ) -> None:
        """Its size is along x and z. Its ends are open, so something must cover its top."""
        x, bottom, z = foot
        half = glm.dvec3(size[0], size[1], top - bottom) / 2
        centre = glm.dvec3(x, (bottom + top) / 2, z) - self._origin
        self._add(Box(centre, half, UPRIGHT), colour, detail)

    def beam(
        self, start: Point, end: Point, size: tuple[float, float], colour: Rgb, detail: bool = False
    ) -> None:
        """Its size is its level width and its depth. It is not upright, and its ends are open."""
        first, last = glm.dvec3(*start), glm.dvec3(*end)
        length_m = glm.distance(first, last)
        attitude = glm.quatLookAt((last - first) / length_m, UP)
        half = glm.dvec3(size[0], size[1], length_m) / 2
        self._add(Box((first + last) / 2 - self._origin, half, attitude), colour, detail)

    def gable(self, eaves: Point, length_m: float, width_m: float, colour: Rgb) -> None:
        """A pitched roof along x: a square beam on its edge, half sunk in the house."""
        half_m = width_m / math.sqrt(8)
        centre, half = glm.dvec3(*eaves) - self._origin, glm.dvec3(length_m / 2, half_m, half_m)
        self._add(Box(centre, half, turn(math.pi / 4, RIGHT)), colour, detail=True, has_ends=True)

    def wire(
        self, points: Sequence[Point], radius_m: float, colour: Rgb, detail: bool = False
    ) -> None:
        self._wires[detail].extend(wire_rows(points, radius_m, colour))
        ends = [glm.dvec3(*point) - self._origin for point in points]
        self.solids += [Capsule(start, end, radius_m) for start, end in pairwise(ends)]

    def repeat(self, model: Model, places: Sequence[Point]) -> None:
        offsets = [glm.dvec3(*place) - self._origin for place in places]
        rows = [xyz(offset) for offset in offsets]
        self._near.append(tiled(model.near, rows))
        self._far.append(tiled(model.far, rows))
        self.solids += [
            moved(solid, at) for at in map(Placement, offsets) for solid in model.solids
        ]

    def model(self) -> Model:
        # Each row is a box's centre, half size, three axes and colour, and whether it has ends.
        rows = np.array(self._boxes[0] + self._boxes[1], np.float32).reshape(-1, 19)
        axes = rows[:, 6:15].reshape(-1, 3, 3)
        shape = np.repeat(_CORNERS_AND_NORMALS[None], len(rows), 0)
        shape[:, ::2] *= rows[:, None, 3:6]
        vertices = np.zeros((len(rows), len(_BOX.vertices), COLUMNS), np.float32)
        vertices[..., :6] = (shape @ axes).reshape(-1, len(_BOX.vertices), 6)
        vertices[..., POSITION] += rows[:, None, :3]
        vertices[..., COLOUR], vertices[..., GLOSS] = rows[:, None, 15:18], MATT_GLOSS
        starts = np.arange(len(rows), dtype=np.uint32)[:, None, None] * len(_BOX.vertices)
        triangles, kept = _BOX.triangles + starts, _IS_SIDE | (rows[:, 18:] > 0)
        main = len(self._boxes[0]) // rows.shape[1]
        near = Mesh(vertices.reshape(-1, COLUMNS), triangles[kept])
        far = Mesh(vertices[:main].reshape(-1, COLUMNS), triangles[:main][kept[:main]])
        if self._near:
            near, far = joined([near, *self._near]), joined([far, *self._far])
        return Model(near, far, self.solids)

    def piece(self, plot: Plot, detail_within_m: float, seen_within_m: float) -> Piece:
        model, origin, attitude = self.model(), xyz(self._origin), plot.placement.attitude
        wires = np.array(self._wires[0] + self._wires[1], float).reshape(-1, 8)
        wires[:, :3] = (wires[:, :3] - origin) @ np.array(glm.mat3_cast(attitude).to_list())
        return Piece(
            plot.at(*origin),
            model.near,
            model.solids,
            far_mesh=model.far,
            detail_within_m=detail_within_m,
            seen_within_m=seen_within_m,
            wires=wires,
            far_wires=wires[: len(self._wires[0]) // 8],
        )

    def _add(self, box: Box, colour: Rgb, detail: bool, has_ends: bool = False) -> None:
        self.solids.append(box)
        right, up, back = glm.mat3_cast(box.attitude).to_list()
        self._boxes[detail].extend(
            (*box.centre, *box.half_size, *right, *up, *back, *colour, has_ends)
        )


def banded(outline: Sequence[tuple[float, float]], colours: Sequence[Rgb], sides: int) -> Mesh:
    """An outline of (radius, y), from top to bottom, spun with a colour for each of its legs."""
    radius, height = np.array([end for leg in pairwise(outline) for end in leg]).T[:, :, None]
    angle = np.linspace(-math.pi, math.pi, sides + 1)
    points = np.stack([radius * np.cos(angle), height + 0 * angle, -radius * np.sin(angle)], -1)
    cells = grid_triangles(*points.shape[:2]).reshape(len(points) - 1, -1)
    mesh = Mesh.of(points.reshape(-1, 3), cells[::2])
    return mesh.painted(np.repeat(colours, 2 * (sides + 1), 0), MATT_GLOSS)

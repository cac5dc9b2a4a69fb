"""Triangle meshes as arrays, and the ways to combine them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pyglm import glm

Array = NDArray[Any]
Rgb = tuple[float, float, float]
Point = tuple[float, float, float]

# The columns of a vertex. GLOSS scales highlights, JOINT picks a moving part, GLOW shines unlit.
POSITION, NORMAL, COLOUR, UV = slice(0, 3), slice(3, 6), slice(6, 9), slice(10, 12)
GLOSS, JOINT, GLOW = 9, 12, 13
COLUMNS = 14


def rgb(code: str) -> Rgb:
    red, green, blue = bytes.fromhex(code[1:])
    return red / 255, green / 255, blue / 255


def scaled(colour: Rgb, factor: float) -> Rgb:
    return colour[0] * factor, colour[1] * factor, colour[2] * factor


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-20))


@dataclass(frozen=True, eq=False)
class Mesh:
    vertices: Array
    triangles: Array
    # Other people's models cannot be trusted to have an inside and an outside.
    two_sided: bool = False

    @classmethod
    def of(cls, points: Array, triangles: ArrayLike, normals: Array | None = None) -> Mesh:
        """A white mesh. Without normals, each is the area-weighted mean of its faces'."""
        corners = np.asarray(triangles, np.uint32).reshape(-1, 3)
        vertices = np.zeros((len(points), COLUMNS), np.float32)
        vertices[:, POSITION] = points
        vertices[:, COLOUR] = vertices[:, GLOSS] = 1
        if normals is None:
            faces = face_normals(points, corners).repeat(3, 0)
            normals = np.stack([np.bincount(corners.ravel(), n, len(points)) for n in faces.T], 1)
        vertices[:, NORMAL] = unit(normals)
        return cls(vertices, corners)

    @property
    def points(self) -> Array:
        return self.vertices[:, POSITION]

    @cached_property
    def bounding_sphere(self) -> tuple[glm.dvec3, float]:
        """Its centre, and the radius about it."""
        points = self.points if len(self.vertices) else np.zeros((1, 3))
        low, high = (glm.dvec3(*corner.tolist()) for corner in (points.min(0), points.max(0)))
        return (low + high) / 2, glm.distance(low, high) / 2

    @property
    def area(self) -> float:
        normals = face_normals(self.points.astype(float), self.triangles)
        return float(np.linalg.norm(normals, axis=1).sum() / 2)

    def filled(self, columns: int | slice, values: ArrayLike) -> Mesh:
        vertices = self.vertices.copy()
        vertices[:, columns] = values
        return replace(self, vertices=vertices)

    def painted(self, colour: ArrayLike, gloss: ArrayLike = 1, glow: ArrayLike = 0) -> Mesh:
        return self.filled(COLOUR, colour).filled(GLOSS, gloss).filled(GLOW, glow)

    def transformed(self, matrix: glm.dmat4) -> Mesh:
        rows = np.array(matrix.to_list()).T
        linear = rows[:3, :3]
        moved = self.filled(POSITION, self.points @ linear.T + rows[:3, 3])
        moved.vertices[:, NORMAL] = unit(self.vertices[:, NORMAL] @ np.linalg.inv(linear))
        # A mirror turns every face inside out.
        return replace(
            moved, triangles=self.triangles[:, :: 1 if np.linalg.det(linear) > 0 else -1]
        )

    def placed(self, at: Iterable[float], size: Iterable[float] = (1, 1, 1)) -> Mesh:
        return self.transformed(glm.scale(glm.translate(glm.dvec3(*at)), glm.dvec3(*size)))

    def mirrored(self) -> Mesh:
        return self.placed((0, 0, 0), (-1, 1, 1))

    def welded(self) -> Mesh:
        """With equal vertices shared, and triangles of no area gone."""
        # Rows sort many times quicker as plain bytes. Adding 0 makes -0 and 0 the same bytes.
        rows = np.ascontiguousarray(self.vertices + 0)
        as_bytes = rows.view(f"V{rows.itemsize * COLUMNS}").ravel()
        _unique, first, shared = np.unique(as_bytes, return_index=True, return_inverse=True)
        real = face_normals(self.points, self.triangles).any(1)
        return Mesh(rows[first], shared[self.triangles[real]].astype(np.uint32), self.two_sided)

    def compacted(self) -> Mesh:
        """Without the vertices that no triangle uses."""
        used, corners = np.unique(self.triangles, return_inverse=True)
        return Mesh(self.vertices[used], corners.reshape(-1, 3).astype(np.uint32), self.two_sided)


def face_normals(points: Array, triangles: Array) -> Array:
    """Each as long as twice its face's area."""
    first, second, third = (points[triangles[:, corner]] for corner in range(3))
    return np.asarray(np.cross(second - first, third - first))


def joined(meshes: Iterable[Mesh]) -> Mesh:
    parts = list(meshes)
    starts = np.cumsum([0, *(len(part.vertices) for part in parts)])
    triangles = [part.triangles + start for part, start in zip(parts, starts, strict=False)]
    return Mesh(
        np.concatenate([part.vertices for part in parts]),
        np.concatenate(triangles).astype(np.uint32),
    )


def grid_triangles(rows: int, columns: int) -> Array:
    """Two triangles for each cell of a grid of points, split from top left to bottom right."""
    corner = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    cell = np.array([0, columns, columns + 1, 0, columns + 1, 1])
    return np.asarray(corner + cell, np.uint32).reshape(-1, 3)

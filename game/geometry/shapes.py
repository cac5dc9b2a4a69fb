"""Simple solids, about one unit in radius, around the origin."""

import math
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from pyglm import glm

from game.geometry.mesh import NORMAL, UV, Array, Mesh, Rgb, grid_triangles, joined, unit


def sheet(points: Array, normals: Array | None = None) -> Mesh:
    """A surface through a grid of points, with a texture stretched over it."""
    rows, columns, _ = points.shape
    flat_normals = None if normals is None else normals.reshape(-1, 3)
    mesh = Mesh.of(points.reshape(-1, 3), grid_triangles(rows, columns), flat_normals)
    across, down = np.meshgrid(np.linspace(0, 1, columns), np.linspace(0, 1, rows))
    return mesh.filled(UV, np.stack([across.ravel(), down.ravel()], 1))


def lathe(outline: ArrayLike, sides: int) -> Mesh:
    """An outline of (radius, y), from top to bottom, spun about the y axis."""
    radius, height = np.asarray(outline, float).T[:, :, None]
    outward, upward = -np.gradient(height, axis=0), np.gradient(radius, axis=0)
    angle = np.linspace(-math.pi, math.pi, sides + 1)

    def spun(distance: Array, y: Array) -> Array:
        return np.stack([distance * np.cos(angle), y + 0 * angle, -distance * np.sin(angle)], -1)

    return sheet(spun(radius, height), spun(outward, upward))


@cache
def sphere(sides: int = 32) -> Mesh:
    """Its texture is a map of the world: longitude 0 at +x, north up."""
    down = np.linspace(0, math.pi, sides // 2 + 1)
    mesh = lathe(np.stack([np.sin(down), np.cos(down)], 1), sides)
    return mesh.filled(NORMAL, unit(mesh.points))


@cache
def torus(tube: float = 0.3, sides: int = 32, tube_sides: int = 16) -> Mesh:
    around = np.linspace(-math.pi / 2, 1.5 * math.pi, tube_sides + 1)
    return lathe(np.stack([1 + tube * np.sin(around), tube * np.cos(around)], 1), sides)


@cache
def cone(sides: int = 32, top_radius: float = 0) -> Mesh:
    outlines: list[list[tuple[float, float]]] = [[(top_radius, 1), (1, -1)], [(1, -1), (0, -1)]]
    if top_radius:
        outlines.append([(0, 1), (top_radius, 1)])
    return joined(lathe(outline, sides) for outline in outlines)


def cylinder(sides: int = 32) -> Mesh:
    return cone(sides, 1)


def gored(mesh: Mesh, gores: int, colours: tuple[Rgb, Rgb], gloss: float, glow: float) -> Mesh:
    """A spun shape in stripes from top to bottom, like a beach ball."""
    vertices = mesh.vertices[mesh.triangles.ravel()]
    gore = (vertices[:, UV][:, 0].reshape(-1, 3).mean(1) * gores).astype(int).repeat(3)
    apart = Mesh(vertices, np.arange(len(vertices), dtype=np.uint32).reshape(-1, 3))
    return apart.painted(np.array(colours)[gore % 2], gloss, glow).welded()


@cache
def square() -> Mesh:
    """Level, and facing up."""
    return sheet(np.array([[(-1, 0, -1), (1, 0, -1)], [(-1, 0, 1), (1, 0, 1)]], float))


@cache
def box() -> Mesh:
    top = square().placed((0, 1, 0))
    turns = [(quarter, (1, 0, 0)) for quarter in range(4)] + [(1, (0, 0, 1)), (3, (0, 0, 1))]
    return joined(
        top.transformed(glm.rotate(quarter * math.pi / 2, glm.dvec3(axis)))
        for quarter, axis in turns
    )

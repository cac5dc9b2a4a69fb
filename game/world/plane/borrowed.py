"""Makes somebody else's model fit to be drawn and flown."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from msgspec import structs
from pyglm import glm

from game.frame import Part
from game.geometry.mesh import COLOUR, POSITION, UV, Array, Mesh, face_normals, joined
from game.geometry.transforms import RIGHT, UP
from game.world.plane import airframe
from game.world.plane.aircraft import Aircraft
from game.world.plane.airframe import PlaneModel

# More than this is too slow without a GPU, and is reduced to the second figure.
MOST_DRAWN, REDUCED_TO, SHADOW_TRIANGLES = 10_000, 5_000, 250
PLANE_SIZE_M = 13
TURNS = {"turn": glm.rotate(math.pi / 2, UP), "tip": glm.rotate(math.pi / 2, RIGHT)}


def points_of(parts: Sequence[Part]) -> Array:
    return np.concatenate([part.mesh.points for part in parts])


def area_of(parts: Sequence[Part]) -> float:
    faces = (face_normals(part.mesh.points.astype(float), part.mesh.triangles) for part in parts)
    return float(sum(np.linalg.norm(normals, axis=1).sum() for normals in faces) / 2)


def _moved(parts: Sequence[Part], matrix: glm.dmat4) -> list[Part]:
    return [
        Part(replace(p.mesh.transformed(matrix), two_sided=p.mesh.two_sided), p.pictures)
        for p in parts
    ]


def fitted(parts: Sequence[Part], size: float) -> list[Part]:
    """Centred, with its longest side this long."""
    points = points_of(parts).astype(float)
    low, high = points.min(0), points.max(0)
    scale = glm.scale(glm.dvec3(size / (high - low).max()))
    return _moved(parts, scale * glm.translate(glm.dvec3((-(low + high) / 2).tolist())))


def clustered(mesh: Mesh, most: int) -> Mesh:
    """All the vertices in each cell of a grid become one (Rossignac and Borrel, 1993)."""
    cells = math.sqrt(most)
    places = (mesh.points - mesh.points.min(0)) / np.ptp(mesh.points, axis=0).max()
    while True:
        grid = (places * cells).astype(np.int64) @ (1, 1 << 10, 1 << 20)
        _, kept, cluster, members = np.unique(
            grid, return_index=True, return_inverse=True, return_counts=True
        )
        triangles = cluster[mesh.triangles]
        triangles = triangles[(triangles != np.roll(triangles, 1, 1)).all(1)]
        triangles = triangles[
            np.unique(np.sort(triangles) @ (1, 1 << 21, 1 << 42), return_index=True)[1]
        ]
        vertices = mesh.vertices[kept]
        for column in range(POSITION.stop):
            vertices[:, column] = np.bincount(cluster, mesh.vertices[:, column]) / members
        mesh, places = Mesh(vertices, triangles.astype(np.uint32)), places[kept]
        if len(triangles) <= most:
            return mesh
        cells *= 0.8


def _with_texture_baked(part: Part) -> Mesh:
    if not part.pictures:
        return part.mesh
    pixels = part.pictures[0].pixels
    column, row = (
        (np.nan_to_num(part.mesh.vertices[:, UV]) % 1 * 0.9999 * pixels.shape[1::-1]).astype(int).T
    )
    return part.mesh.filled(COLOUR, part.mesh.vertices[:, COLOUR] * pixels[row, column, :3] / 255)


def drawable(parts: Sequence[Part]) -> list[Part]:
    parts = fitted(parts, 2)
    if sum(len(part.mesh.triangles) for part in parts) > MOST_DRAWN:
        parts = [Part(clustered(joined(map(_with_texture_baked, parts)), REDUCED_TO))]
    by_picture = {
        part.pictures: [p.mesh for p in parts if p.pictures == part.pictures] for part in parts
    }
    return [
        Part(replace(joined(meshes).welded(), two_sided=True), key)
        for key, meshes in by_picture.items()
    ]


def nose_forward(parts: Sequence[Part]) -> list[Part]:
    """A guess: a plane is flattest from above, alike on left and right, and tallest at the tail."""
    points = points_of(parts)
    up = (
        int(np.ptp(points, axis=0).argmin())
        if np.ptp(points[:, 1]) > 1.25 * np.ptp(points, axis=0).min()
        else 1
    )
    filled = np.histogramdd(points, 12)[0] > 0
    along = max(
        (axis for axis in range(3) if axis != up),
        key=lambda axis: ((filled != np.flip(filled, axis)).sum(), axis),
    )
    tall_end = points[points[:, up] >= np.quantile(points[:, up], 0.995), along].mean()
    if abs(tall_end) < 0.45 * points[:, along].max():
        # The top is a wing or a cabin and not a fin, so the tail is the slender end.
        tall_end = -(np.argwhere(filled)[:, along].mean() - 5.5)
    y, z = np.eye(3)[up], np.eye(3)[along] * (1 if tall_end >= 0 else -1)
    turn = np.eye(4)
    turn[:3, :3] = [np.cross(y, z), y, z]
    return _moved(parts, glm.dmat4(*turn.T.ravel().tolist()))


def as_aircraft(parts: Sequence[Part], aircraft: Aircraft, turns: Sequence[str]) -> PlaneModel:
    """`turns` are the player's own corrections, in order."""
    parts = nose_forward(parts)
    for name in turns:
        parts = _moved(parts, TURNS[name])
    parts = fitted(parts, PLANE_SIZE_M)
    whole = joined(part.mesh for part in parts)
    top, tail = whole.points[:, 1].max(), whole.points[whole.points[:, 2].argmax()]
    places = {
        "nozzles": ((0, float(tail[1]) / 2, float(tail[2])),),
        "cockpit": (0, float(top) + 0.4, -1),
    }
    unset = {
        name: place
        for name, place in places.items()
        if getattr(aircraft, name) == getattr(Aircraft(), name)
    }
    frame = airframe.around(parts, clustered(whole, SHADOW_TRIANGLES), aircraft.gear)
    return PlaneModel(structs.replace(aircraft, **unset), frame)

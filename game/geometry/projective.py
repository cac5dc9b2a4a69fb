"""A mesh under any 4×4 matrix, even one that flattens it or has a perspective row."""

import numpy as np
from pyglm import glm

from game.geometry.mesh import NORMAL, POSITION, Mesh, unit

# As behind a camera, what has less w than this is cut away. It would run off to infinity.
LEAST_W = 0.05
# Smaller triangles keep a texture in perspective, and make the cut's edge even.
FEWEST_TRIANGLES = 1000
FLAT_BELOW = 1e-9


def is_ordinary(matrix: glm.dmat4) -> bool:
    """Whether it is affine and keeps some volume, as shaders take a model's matrix to be."""
    return glm.row(matrix, 3) == glm.dvec4(0, 0, 0, 1) and not _is_flat(matrix)


def projected(matrix: glm.dmat4, point: glm.dvec3) -> glm.dvec3:
    moved = matrix * glm.dvec4(point, 1)
    return moved.xyz / max(moved.w, LEAST_W)


def warped(mesh: Mesh, matrix: glm.dmat4) -> Mesh:
    while 0 < len(mesh.triangles) < FEWEST_TRIANGLES:
        mesh = _quartered(mesh)
    rows = np.array(matrix.to_list()).T
    linear, slope = rows[:3, :3], rows[3, :3]
    w = mesh.points @ slope + rows[3, 3]
    triangles = mesh.triangles[(w[mesh.triangles] > LEAST_W).any(1)]
    # A triangle that crosses the cut has its outer corners slid back onto it.
    short = np.maximum(LEAST_W - w, 0)[:, None]
    points = mesh.points + short * slope / max(slope @ slope, 1e-12)
    places = (points @ linear.T + rows[:3, 3]) / (w[:, None] + short)
    # Normals go by the inverse transpose of the map's derivative, which differs at each point.
    x, y, z = (linear[:, axis] - places * slope[axis] for axis in range(3))
    cofactors = np.stack([np.cross(y, z), np.cross(z, x), np.cross(x, y)], 1)
    way = -1 if glm.determinant(matrix) < 0 else 1
    vertices = mesh.vertices.copy()
    vertices[:, POSITION] = places
    vertices[:, NORMAL] = way * unit(np.einsum("vij,vi->vj", cofactors, vertices[:, NORMAL]))
    is_open = mesh.two_sided or bool(short.any()) or _is_flat(matrix)
    return Mesh(vertices, triangles[:, ::way], two_sided=is_open).compacted()


def _is_flat(matrix: glm.dmat4) -> bool:
    return abs(glm.determinant(matrix)) < FLAT_BELOW


def _quartered(mesh: Mesh) -> Mesh:
    corners = mesh.vertices[mesh.triangles]
    six = np.concatenate([corners, (corners + np.roll(corners, -1, 1)) / 2], 1)
    firsts = np.arange(len(six), dtype=np.uint32)[:, None] * 6
    quarters = np.array([0, 3, 5, 3, 1, 4, 5, 4, 2, 3, 4, 5], np.uint32)
    return Mesh(six.reshape(-1, six.shape[2]), (firsts + quarters).reshape(-1, 3), mesh.two_sided)

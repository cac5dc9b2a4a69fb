"""Cuts a well out of the outer model, so that none of it pokes into the cockpit."""

from dataclasses import replace

import numpy as np

from game.geometry.mesh import Array, Mesh
from game.scenes.flight.look.interior.styles import BULKHEAD_M, PANEL_M, SILL_X, Place


def without_cockpit(mesh: Mesh, eye: Place, length: float = 1) -> Mesh:
    """The well has this share of its usual length."""
    # Each is the way out through it, and its distance from the eye.
    walls = (
        ((0, 0, -1), PANEL_M * length),
        ((0, 0, 1), BULKHEAD_M * length),
        ((1, 0, 0), SILL_X),
        ((-1, 0, 0), SILL_X),
    )

    def beyond(vertices: Array, way: Place, distance_m: float) -> Array:
        return np.asarray((vertices[..., :3] - eye) @ way - distance_m)

    is_clear = np.any([(beyond(mesh.vertices, *w)[mesh.triangles] >= 0).all(1) for w in walls], 0)
    inside, pieces = mesh.vertices[mesh.triangles[~is_clear]], []
    for wall in walls:
        distances = beyond(inside, *wall)
        pieces.append(_clipped(inside, distances))
        inside = _clipped(inside, -distances)
    added = np.concatenate(pieces).reshape(-1, mesh.vertices.shape[1])
    new_triangles = len(mesh.vertices) + np.arange(len(added)).reshape(-1, 3)
    return replace(
        mesh,
        vertices=np.concatenate([mesh.vertices, added]).astype(np.float32),
        triangles=np.concatenate([mesh.triangles[is_clear], new_triangles]).astype(np.uint32),
    )


def _clipped(triangles: Array, distances: Array) -> Array:
    """The parts of these triangles, each three whole vertices, where the distance is above 0."""
    is_kept = distances > 0
    count = is_kept.sum(1)
    is_cut = (count == 1) | (count == 2)
    has_one = count[is_cut] == 1
    # The corner that is alone on its side comes first.
    alone = (is_kept[is_cut] == has_one[:, None]).argmax(1)
    order = np.flatnonzero(is_cut)[:, None], (alone[:, None] + np.arange(3)) % 3
    a, b, c = triangles[order].swapaxes(0, 1)
    to_a, to_b, to_c = distances[order].T[:, :, None]
    ab, ac = a + (b - a) * to_a / (to_a - to_b), a + (c - a) * to_a / (to_a - to_c)
    return np.concatenate(
        [
            triangles[count == 3],
            np.stack([a, ab, ac], 1)[has_one],
            np.stack([ab, b, c], 1)[~has_one],
            np.stack([ab, c, ac], 1)[~has_one],
        ]
    )

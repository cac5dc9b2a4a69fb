"""Fewer triangles, by vertex clustering (Rossignac and Borrel, 1993).

All the vertices in each cell of a grid go to one place, and the triangles that collapse are
dropped. The grid is made coarser until few enough are left.
"""

import math
from collections.abc import Sequence

import numpy as np

from game.geometry.mesh import POSITION, Array, Mesh, joined

# The first grid has this many cells along the longest side, times the root of the triangles wanted.
FIRST_GRID = 2.5
# Each grid is at least this much coarser than the one before.
COARSER = 0.93
# Three whole numbers below 2²¹ are packed into one, which sorts far quicker than rows do.
PACKED = (1, 1 << 21, 1 << 42)


def simplified(meshes: Sequence[Mesh], most: int) -> list[Mesh]:
    """With at most this many triangles in all, and with no cracks between the meshes.

    Each corner keeps its own normal, colour and UV, so textures do not smear across their seams.
    """
    if sum(len(mesh.triangles) for mesh in meshes) <= most:
        return list(meshes)
    whole = joined(meshes)
    kept, _cluster, places = _clusters(whole, most)
    whole.vertices[:, POSITION] = places
    ends = np.cumsum([len(mesh.triangles) for mesh in meshes])
    shares = np.split(kept, np.searchsorted(kept, ends[:-1]))
    return [Mesh(whole.vertices, whole.triangles[share]).compacted() for share in shares]


def clustered(mesh: Mesh, most: int) -> Mesh:
    """With at most this many triangles, and one vertex for each cell, which is quicker to draw."""
    if len(mesh.triangles) <= most:
        return mesh.compacted()
    kept, cluster, places = _clusters(mesh, most)
    corners = mesh.triangles[kept].ravel()
    _cells, first, shared = np.unique(cluster[corners], return_index=True, return_inverse=True)
    vertices = mesh.vertices[corners[first]]
    vertices[:, POSITION] = places[corners[first]]
    return Mesh(vertices, shared.reshape(-1, 3).astype(np.uint32))


def _clusters(mesh: Mesh, most: int) -> tuple[Array, Array, Array]:
    """The numbers of the triangles that are left, in order, and each vertex's cluster and place."""
    points = mesh.points
    shares = (points - points.min(0)) / max(np.ptp(points, axis=0).max(), 1e-30)
    cells = FIRST_GRID * math.sqrt(most)
    kept, cluster = np.arange(len(mesh.triangles)), np.arange(len(points))
    while len(kept) > most:
        grid = (shares * cells).astype(np.int64) @ PACKED
        _cells, first, merged = np.unique(grid, return_index=True, return_inverse=True)
        # A cluster moves on as a whole, so a triangle that has collapsed stays so.
        shares, cluster = shares[first], merged[cluster]
        corners = np.sort(cluster[mesh.triangles[kept]])
        is_open = np.diff(corners).all(1)
        kept = np.sort(kept[is_open][np.unique(corners[is_open] @ PACKED, return_index=True)[1]])
        cells *= COARSER * min(1, math.sqrt(most / max(len(kept), 1)))
    sums = np.stack([np.bincount(cluster, axis) for axis in points.T], 1)
    return kept, cluster, (sums / np.bincount(cluster)[:, None])[cluster]

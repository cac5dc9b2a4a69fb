"""Leaves out the meshes that lie wholly outside the view."""

import math
from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np
from pyglm import glm

from game.frame import Item, View
from game.geometry.mesh import Mesh

# Flaps and a turbine's blades swing out past where they rest, by less than this share.
JOINT_SWING = 1.3

# Each mesh's centre, and the radius about it.
_spheres: WeakKeyDictionary[Mesh, tuple[glm.dvec3, float]] = WeakKeyDictionary()


def in_view(items: Sequence[Item], view: View, aspect: float) -> list[Item]:
    """For a view with perspective."""
    wide, tall = view.tangents(aspect)
    across, down = math.hypot(1, wide), math.hypot(1, tall)
    eye, to_eye, seen = view.eye, glm.conjugate(view.rotation), []
    for item in items:
        centre, radius_m = bounding_sphere(item)
        x, y, z = to_eye * (centre - eye)
        is_inside = abs(x) + z * wide < radius_m * across and abs(y) + z * tall < radius_m * down
        # Another shader may put the vertices anywhere.
        if is_inside or item.shader.name != "mesh":
            seen.append(item)
    return seen


def bounding_sphere(item: Item) -> tuple[glm.dvec3, float]:
    (centre, radius_m), transform = _sphere(item.mesh), item.transform
    radius_m *= max(map(glm.length, glm.dmat3(transform)))
    return transform * centre, radius_m if item.joints is None else radius_m * JOINT_SWING


def _sphere(mesh: Mesh) -> tuple[glm.dvec3, float]:
    sphere = _spheres.get(mesh)
    if sphere is None:
        points = mesh.points if len(mesh.vertices) else np.zeros((1, 3))
        low, high = (glm.dvec3(*corner.tolist()) for corner in (points.min(0), points.max(0)))
        sphere = _spheres[mesh] = (low + high) / 2, glm.distance(low, high) / 2
    return sphere

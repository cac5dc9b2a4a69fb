"""Leaves out the meshes that lie wholly outside the view, or are too small to see."""

import math
from collections.abc import Sequence

from pyglm import glm

from game.frame import Item, View

# Flaps and a turbine's blades swing out past where they rest, by less than this share.
JOINT_SWING = 1.3
# What is smaller than this share of the view's height would hardly cover a pixel.
LEAST_SHARE = 1 / 700
# Any other may put the vertices anywhere.
BOUNDED_SHADERS = ("mesh", "globe", "space_glow")

Bounded = tuple[Item, glm.dvec3, float]


def in_view(items: Sequence[Bounded], view: View, aspect: float) -> list[Bounded]:
    """For a view with perspective."""
    wide, tall = view.tangents(aspect)
    across, down = math.hypot(1, wide), math.hypot(1, tall)
    eye, to_eye, seen = view.eye, glm.conjugate(view.rotation), []
    for each in items:
        item, centre, radius_m = each
        x, y, z = to_eye * (centre - eye)
        is_inside = abs(x) + z * wide < radius_m * across and abs(y) + z * tall < radius_m * down
        is_speck = radius_m < -z * tall * LEAST_SHARE
        if (is_inside and not is_speck) or item.shader.name not in BOUNDED_SHADERS:
            seen.append(each)
    return seen


def bounded(item: Item) -> Bounded:
    """With the centre and the radius of its bounding sphere."""
    (centre, radius_m), transform = item.mesh.bounding_sphere, item.transform
    radius_m *= max(map(glm.length, glm.dmat3(transform)))
    return item, transform * centre, radius_m if item.joints is None else radius_m * JOINT_SWING

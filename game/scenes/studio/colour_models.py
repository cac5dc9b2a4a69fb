"""The RGB cube and the colour triangle. They take no light, so each point is exactly its colour."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
from pyglm import glm

from game.geometry import shapes
from game.geometry.mesh import POSITION, Array, Mesh, Rgb, rgb
from game.i18n import N_
from game.scenes.studio.recipe import ShapeName

# mesh.glsl brightens glowing paint by this much.
GLOW_GAIN = 1.25
# Red, green and blue.
TRIANGLE_CORNERS = np.array([(-1.3, -0.75, 0), (1.3, -0.75, 0), (0, 1.5, 0)])
PRIMARIES: dict[Rgb, str] = {(1, 0, 0): N_("Red"), (0, 1, 0): N_("Green"), (0, 0, 1): N_("Blue")}
CUBE_CORNERS: dict[Rgb, str] = PRIMARIES | {
    (0, 1, 1): N_("Cyan"),
    (1, 0, 1): N_("Magenta"),
    (1, 1, 0): N_("Yellow"),
    (0, 0, 0): N_("Black"),
    (1, 1, 1): N_("White"),
}
CORNERS: dict[ShapeName, dict[Rgb, str]] = {"rgb-cube": CUBE_CORNERS, "colour-triangle": PRIMARIES}


def _glowing(mesh: Mesh, colours: Array) -> Mesh:
    return mesh.painted(colours / GLOW_GAIN, gloss=0, glow=1)


@lru_cache(64)
def cube(colour: str) -> Mesh:
    """The part of it from black to this colour, which lays the inside open."""
    colours = (shapes.box().points + 1) / 2 * rgb(colour)
    return _glowing(shapes.box().filled(POSITION, colours * 2 - 1), colours)


@cache
def triangle() -> Mesh:
    mesh = _glowing(Mesh.of(TRIANGLE_CORNERS, [(0, 1, 2)]), np.eye(3))
    return Mesh(mesh.vertices, mesh.triangles, two_sided=True)


MESHES: dict[ShapeName, Callable[[str], Mesh]] = {
    "rgb-cube": cube,
    "colour-triangle": lambda _colour: triangle(),
}


def weights(colour: Rgb) -> Array:
    """Its barycentric coordinates in the triangle. Black has those of any other grey."""
    return np.array(colour) / sum(colour) if any(colour) else np.full(3, 1 / 3)


def point_of(shape: ShapeName, colour: Rgb) -> glm.dvec3:
    if shape == "rgb-cube":
        return glm.dvec3(*colour) * 2 - 1
    return glm.dvec3(*(weights(colour) @ TRIANGLE_CORNERS).tolist())

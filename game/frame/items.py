"""A mesh in its place, with all that says how its surface looks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np
from pyglm import glm

from game.frame.lights import BLACK, WHITE
from game.geometry.mesh import COLUMNS, Array, Mesh, Rgb

Filter = Literal[
    "nearest",
    "linear",
    "nearest_mipmap_nearest",
    "linear_mipmap_nearest",
    "nearest_mipmap_linear",
    "linear_mipmap_linear",
]
# As OpenGL's constants are named.
BlendFactor = Literal[
    "zero",
    "one",
    "src_alpha",
    "one_minus_src_alpha",
    "src_color",
    "one_minus_src_color",
    "dst_color",
    "one_minus_dst_color",
]
NO_MESH = Mesh(np.zeros((0, COLUMNS), np.float32), np.zeros((0, 3), np.uint32))


@dataclass(frozen=True, slots=True, eq=False)
class Material:
    """Ambient and diffuse are multiplied by the mesh's own colours."""

    ambient: Rgb = WHITE
    diffuse: Rgb = WHITE
    specular: Rgb = (0.9, 0.9, 0.9)
    shininess: float = 60
    emission: Rgb = BLACK
    opacity: float = 1
    # Added to the first light's diffuse, for a thing that is in more or less sun than the rest.
    more_sunlight: Rgb = BLACK
    # The GPU tiers give it the relief of the land's rock.
    is_stone: bool = False
    # Snow settles on what faces up.
    holds_snow: bool = False


@dataclass(frozen=True, eq=False)
class Picture:
    """Rows of RGBA bytes, from the top."""

    pixels: Array
    # Across, and down.
    wraps: tuple[bool, bool] = (True, True)
    # A larger copy, which the GPU tiers draw once they have read it. Each of these reads one band
    # of it, and all bands are the same power of two high.
    sharper: Sequence[Callable[[], Array]] = ()


class Part(NamedTuple):
    """A piece of a model."""

    mesh: Mesh
    pictures: tuple[Picture, ...] = ()
    opacity: float = 1
    # Its picture's alpha says how clear it is.
    see_through: bool = False
    # Where its picture has less alpha than this, there is a hole.
    alpha_cutoff: float = 0
    # The mesh and pictures that the software tiers draw in its place.
    coarse: Part | None = None

    @property
    def is_solid(self) -> bool:
        return self.opacity == 1 and not self.see_through

    def with_pictures(self, pictures: tuple[Picture, ...]) -> Part:
        coarse = self.coarse and self.coarse.with_pictures(pictures)
        return self._replace(pictures=pictures, coarse=coarse)


class Shader(NamedTuple):
    """A file in resources/shaders, with its `#define`s and its uniforms."""

    name: str = "mesh"
    defines: tuple[str, ...] = ()
    values: Mapping[str, tuple[float, ...]] = {}


@dataclass(slots=True)
class Item:
    mesh: Mesh
    transform: glm.dmat4
    material: Material = Material()
    # For each moving part: a point on its hinge, 1, the hinge's axis, and the angle.
    joints: Array | None = None
    # A plain outline of the mesh, to be laid on the ground.
    shadow: Mesh | None = None
    # The height of a deck that the shadow falls on, in place of the land.
    shadow_floor_m: float | None = None
    pictures: tuple[Picture, ...] = ()
    filter: str = "linear_mipmap_linear"
    shader: Shader = Shader()
    # Blended, and seen from both sides.
    see_through: bool = False
    # These two are as in a `Part`.
    alpha_cutoff: float = 0
    coarse: Part | None = None
    # Into the shadow maps, if it is solid.
    casts_shadow: bool = True
    # Only for frames without land.
    takes_shadows: bool = True
    # Flat and plain, and fading into the sky at its rim, so that few pixels are enough to light it.
    is_floor: bool = False
    # The factors of its own colour and of the colour behind it, in place of the usual blend.
    blend: tuple[BlendFactor, BlendFactor] | None = None

    @classmethod
    def of(
        cls,
        part: Part,
        transform: glm.dmat4,
        material: Material,
        joints: Array | None = None,
        filtering: str = "linear_mipmap_linear",
    ) -> Item:
        if part.opacity < 1:
            material = replace(material, opacity=material.opacity * part.opacity)
        return cls(
            part.mesh,
            transform,
            material,
            joints,
            pictures=part.pictures,
            filter=filtering,
            see_through=part.see_through,
            alpha_cutoff=part.alpha_cutoff,
            coarse=part.coarse,
        )

    @property
    def is_solid(self) -> bool:
        return self.material.opacity == 1 and not (self.see_through or self.blend)

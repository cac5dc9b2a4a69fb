"""Plain data that says what to draw. Scenes make it, and the renderer reads it."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Literal, NamedTuple

import numpy as np
from pyglm import glm

from game.geometry.mesh import COLUMNS, Array, Mesh, Rgb

FogMode = Literal["linear", "exp", "exp2"]
Shading = Literal["auto", "wireframe", "flat", "vertex", "pixel"]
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
Way = tuple[float, float, float]
MAX_LIGHTS = 8
ORTHOGRAPHIC_DEPTH_M = 200
# An infinitely far place has a depth this much short of 1, which leaves room for the sky behind it.
FAR_MARGIN = 2e-4
SHADOW_UNIT_M = 0.3
FAINTEST_SUNLIGHT = 0.015
DECK_DEPTH_M = 450
BLACK: Rgb = (0, 0, 0)
WHITE: Rgb = (1, 1, 1)

# A sprite is a row of: position, radius in metres, stretch vector, Shape, premultiplied RGBA.
NO_SPRITES = np.zeros((0, 12), np.float32)
# A line is rows of: position, half width (metres, or pixels if negative), premultiplied RGBA.
NO_LINES = np.zeros((0, 8), np.float32)
NO_MESH = Mesh(np.zeros((0, COLUMNS), np.float32), np.zeros((0, 3), np.uint32))


class Shape(IntEnum):
    """The pictures in the sprite sheet."""

    GLOW = 0
    SMOKE = 1
    DISC = 2
    STAR = 3
    HALO = 4
    FIRE = 5
    MOON = 6
    SPRAY = 7


@dataclass(slots=True)
class View:
    eye: glm.dvec3
    rotation: glm.dquat
    fov_deg: float = 60
    near_m: float = 1
    target: glm.dvec3 | None = None
    # Without perspective, everything is as large as it would be at this distance.
    orthographic_m: float = 0

    def tangents(self, aspect: float) -> tuple[float, float]:
        """Half the view's width and height at one metre. A narrow window sees more, not less."""
        tall = math.tan(math.radians(self.fov_deg) / 2) * max(1, 1.1 / aspect)
        tall = min(tall, 2.2 / aspect)
        return tall * aspect, tall

    def matrix(self, aspect: float) -> glm.mat4:
        """From places relative to the eye, which stay precise far out, to the screen."""
        wide, tall = self.tangents(aspect)
        if self.orthographic_m:
            wide, tall = wide * self.orthographic_m, tall * self.orthographic_m
            lens = glm.ortho(-wide, wide, -tall, tall, self.near_m, ORTHOGRAPHIC_DEPTH_M)
        else:
            fov = 2 * math.atan(tall)
            lens = glm.tweakedInfinitePerspective(fov, aspect, self.near_m, FAR_MARGIN)
        return lens * glm.mat4(glm.mat4_cast(glm.conjugate(self.rotation)))

    def project(self, point: glm.dvec3, aspect: float) -> glm.dvec3:
        """Screen x and y in -1..1, and the distance ahead, which is negative behind the eye."""
        local = glm.conjugate(self.rotation) * (point - self.eye)
        tall = self.half_height(max(abs(local.z), 1e-12), aspect)
        return glm.dvec3(local.x / (tall * aspect), local.y / tall, -local.z)

    def half_height(self, depth_m: float, aspect: float) -> float:
        return (self.orthographic_m or depth_m) * self.tangents(aspect)[1]


@dataclass(frozen=True, slots=True)
class Light:
    """With w = 0, `position` is the direction toward a light that is infinitely far."""

    position: tuple[float, float, float, float]
    diffuse: Rgb = WHITE
    specular: Rgb = WHITE
    attenuation: tuple[float, float, float] = (1, 0, 0)
    spot_direction: tuple[float, float, float] = (0, -1, 0)
    cone_deg: float = 180
    exponent: float = 0
    # The rest are only for frames without land.
    ambient: Rgb = BLACK
    # Of an area light: a rectangle that faces `spot_direction`, with its width level.
    half_size: tuple[float, float] = (0, 0)
    casts_shadows: bool = False


class Lamp(NamedTuple):
    """Lights the land, trees and meshes near it, on the GPU tiers."""

    place: glm.dvec3
    # Linear, as `Sky.sunlight` is: what falls on a surface a fifth of the reach away.
    colour: Rgb
    reach_m: float


class Wake(NamedTuple):
    """Water that a low plane has ruffled, on the GPU tiers."""

    place: glm.dvec3
    velocity: glm.dvec3
    # 0..1.
    strength: float


@dataclass(frozen=True, slots=True)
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
    # Starts to read a larger copy, which the GPU tiers draw once it has come.
    sharper: "Callable[[], Future[Picture]] | None" = None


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
    coarse: "Part | None" = None

    @property
    def is_solid(self) -> bool:
        return self.opacity == 1 and not self.see_through

    def with_pictures(self, pictures: tuple[Picture, ...]) -> "Part":
        coarse = self.coarse and self.coarse.with_pictures(pictures)
        return self._replace(pictures=pictures, coarse=coarse)


class Shader(NamedTuple):
    """A file in resources/shaders, with its `#define`s and its uniforms."""

    name: str = "mesh"
    defines: tuple[str, ...] = ()
    values: Mapping[str, tuple[float, ...]] = {}


class RenderStyle(NamedTuple):
    shading: Shading = "auto"
    depth_test: bool = True
    cull_back_faces: bool = True
    tone_mapping: bool = True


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
    ) -> "Item":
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


@dataclass(frozen=True, slots=True)
class Fog:
    mode: FogMode = "linear"
    density_per_m: float = 0
    mist: float = 0
    mist_height_m: float = 100
    # How deep the eye is in a cloud, 0..1.
    whiteout: float = 0
    # How brightly lightning lights the land, 0..1.
    flash: float = 0
    # Linear fog begins this share of the way to where it ends.
    start_share: float = 0


@dataclass(frozen=True, eq=False)
class Dome:
    """What is seen overhead in clear weather."""

    # As the screen shows them, laid out as world/dome.py says.
    colours: Array
    # The sun itself, even under the horizon, and the north pole of the stars.
    sun: tuple[float, float, float]
    pole: tuple[float, float, float]


@dataclass(frozen=True, slots=True, eq=False)
class Sky:
    """The three lights are linear. The other colours are as the screen shows them."""

    # Where the sunlight comes from, which by night is the Moon. It is always above the horizon.
    sun: tuple[float, float, float]
    sunlight: Rgb
    skylight: Rgb
    groundlight: Rgb
    zenith: Rgb
    horizon: Rgb
    glow: Rgb
    haze: Rgb
    cloud_lit: Rgb
    cloud_shade: Rgb
    night: float = 0
    dome: Dome | None = None
    # How far the dome gives way to a plain blend of the zenith, the horizon and the glow, 0..1.
    overcast: float = 0
    # The linear light on the clouds, and where it comes from. At dusk that is the afterglow.
    cloudlight: Rgb = BLACK
    cloud_sun: tuple[float, float, float] = (0, 1, 0)
    # The optical depth, straight up, of a fog that has the haze's colour.
    veil: float = 0

    @property
    def casts_shadows(self) -> bool:
        """Not in the twilight, when `sun` goes over to the Moon."""
        return max(self.sunlight) > FAINTEST_SUNLIGHT


@dataclass(frozen=True, eq=False)
class ShadowHeights:
    """A square map of the heights below which the land hides this sun, in SHADOW_UNIT_M."""

    sun: tuple[float, float, float]
    levels: Array


@dataclass(frozen=True, eq=False)
class Land:
    """Square maps that wrap."""

    heights: Array
    cell_m: float
    # Two maps of bytes. The survey: the normal's x and z, cloud shade, and the sky in view. The
    # cover: forest, river, dryness, and gully. They are large and are read once, so are not kept.
    surface: Callable[[], tuple[Array, Array]]
    # Rows of: the middle of a cloud's base, its half width, its shape's number, and its turn.
    clouds: Array
    # The block of look.glsl.
    look: Sequence[float]
    is_farmed: bool
    # For a sun, in batches: the cells that landmarks shade, and the share of it that each is left.
    landmark_shadows: Callable[[Way], Iterator[tuple[Array, Array]]] | None = None
    # Then the highest values in the cover's map of rivers are still water.
    has_lakes: bool = False

    @property
    def span_m(self) -> float:
        return len(self.heights) * self.cell_m


@dataclass(slots=True)
class Weather:
    # How far the wind has carried the clouds.
    drift_m: glm.dvec3 = field(default_factory=glm.dvec3)
    # The height of the overcast's underside, or 0 if there is none.
    deck_m: float = 0
    # How hard each falls, 0..1; how far it has come; and how fast it passes the eye.
    rain: float = 0
    snow: float = 0
    fallen_m: glm.dvec3 = field(default_factory=glm.dvec3)
    fall_mps: glm.dvec3 = field(default_factory=glm.dvec3)
    # How much snow lies on the land, the trees and the roofs, 0..1.
    snow_cover: float = 0
    # How bright it is, 0..1, and where it leaves the deck.
    lightning: float = 0
    lightning_at: glm.dvec3 = field(default_factory=glm.dvec3)


@dataclass(slots=True)
class Frame:
    view: View
    time_s: float = 0
    items: list[Item] = field(default_factory=list)
    lights: Sequence[Light] = ()
    ambient: Rgb = BLACK
    fog: Fog = Fog()
    sky: Sky | None = None
    land: Land | None = None
    shadows: ShadowHeights | None = None
    weather: Weather = field(default_factory=Weather)
    water: bool = True
    # How much of the sun the eye sees, 0..1.
    glare: float = 0
    sprites: Array = field(default_factory=lambda: NO_SPRITES)
    lines: Array = field(default_factory=lambda: NO_LINES)
    lamps: list[Lamp] = field(default_factory=list)
    wakes: list[Wake] = field(default_factory=list)
    # Rows of a direction and a brightness.
    stars: Array | None = None
    style: RenderStyle = RenderStyle()
    # The first view of a land that will take this one's place, for the renderer to get ready.
    upcoming: "Frame | None" = None
    # The second player's view, which takes the right half of the picture.
    beside: "Frame | None" = None

    @property
    def wireframe(self) -> bool:
        return self.style.shading == "wireframe"

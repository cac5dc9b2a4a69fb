"""Shadows in a frame without land: a cube of shadow maps around each light that casts them."""

import math
import struct
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from pyglet import gl
from pyglm import glm

from game.frame import MAX_LIGHTS, Frame, Item, Light
from game.geometry.transforms import RIGHT, UP
from game.render.opengl import gl_state, textures
from game.render.opengl.buffers import UniformBlock
from game.render.opengl.framebuffers import DepthTarget
from game.render.opengl.gl_state import Rectangle
from game.render.shadows.shadow_maps import COMPARING
from game.render.tiers import Tier

SOFTWARE_TEXELS, GPU_TEXELS = 384, 768
SOFTWARE_SOFT_TAPS, GPU_SOFT_TAPS = 8, 20
# Each is the axes that run across and up it, the axis that it looks along, and which way.
FACES = [(*axes, way) for axes in ((0, 1, 2), (1, 2, 0), (2, 0, 1)) for way in (1, -1)]
NEAREST_M = 0.2
# A directional light stands this many times the casters' radius away, where its rays are parallel.
DISTANT = 300
# What is clearer than this casts no shadow.
LEAST_OPACITY = 0.2
# `Shadows` in light_shadows.glsl: its taps, and one of its cubes.
TAPS, CUBE = struct.Struct("i12x"), struct.Struct("64s4f")
ROOT_2 = math.sqrt(2)


class Sphere(NamedTuple):
    centre: glm.dvec3
    radius: float


class Cube(NamedTuple):
    """As `ShadowCube` in light_shadows.glsl, but from the world and not from the eye."""

    to_cube: glm.dmat4
    near: float
    gain: float
    zoom: float

    def to_clip(self, face: int) -> glm.dmat4:
        across, up, ahead, way = FACES[face]
        lens = glm.dmat4(0)
        # Indexed by column, then row.
        lens[across, 0] = lens[up, 1] = 1
        lens[ahead, 2], lens[3, 2] = way * (2 * self.gain - 1), -2 * self.gain * self.near
        lens[ahead, 3] = way
        return lens * self.to_cube

    def faces_of(self, sphere: Sphere) -> Iterator[int]:
        if self.zoom > 1:
            yield 0
            return
        at, reach = self.to_cube * sphere.centre, sphere.radius * ROOT_2
        for face, (across, up, ahead, way) in enumerate(FACES):
            if at[ahead] * way + reach > max(abs(at[across]), abs(at[up])):
                yield face


def light_defines(lights: Sequence[Light], shadows: bool = True) -> list[str]:
    """What mesh.glsl must know of these lights."""
    defines = ["AREA_LIGHTS"] if any(light.half_size[0] for light in lights) else []
    kinds = ["soft" if light.half_size[0] else "hard" for light in lights if light.casts_shadows]
    if shadows and kinds:
        each = " ".join(f"DO({index}, {kind}_shadow)" for index, kind in enumerate(kinds))
        defines += (f"SHADOWS {len(kinds)}", f"EACH_SHADOW(DO) {each}")
    return defines


def casters_in(frame: Frame) -> list[Item]:
    return [i for i in frame.items if i.casts_shadow and i.material.opacity >= LEAST_OPACITY]


def _sphere_of(item: Item) -> Sphere:
    centre, radius = item.mesh.bounding_sphere
    axes = glm.dmat3(item.transform)
    # A bound on the largest stretch that holds under a shear too (Gershgorin).
    stretch = math.sqrt(max(map(glm.l1Norm, glm.transpose(axes) * axes)))
    return Sphere(item.transform * centre, radius * stretch)


def _around(spheres: Sequence[Sphere]) -> Sphere:
    centre = sum((each.centre for each in spheres), glm.dvec3()) / max(len(spheres), 1)
    reaches = (glm.distance(centre, each.centre) + each.radius for each in spheres)
    return Sphere(centre, max(reaches, default=0) + NEAREST_M)


def _cube_for(light: Light, casters: Sphere) -> Cube:
    """Its first face looks at the casters, and narrows onto them if they all fit in it."""
    # A penumbra reaches beyond its caster.
    place, radius = glm.dvec3(*light.position[:3]), casters.radius + max(light.half_size)
    if not light.position[3]:
        place = casters.centre + glm.normalize(place) * (radius * DISTANT)
    distance = glm.distance(place, casters.centre)
    ahead = (casters.centre - place) / distance if distance > 1e-6 else -UP
    view = glm.lookAtLH(place, place + ahead, UP if abs(ahead.y) < 0.9 else RIGHT)
    near, far, zoom = NEAREST_M, distance + radius + 1, 1.0
    if distance > radius * ROOT_2:
        near, zoom = distance - radius, math.sqrt(distance**2 - radius**2) / radius
    return Cube(glm.scale(glm.dvec3(zoom, zoom, 1)) * view, near, far / (far - near), zoom)


class LightShadows:
    def __init__(self, tier: Tier, draw_depth: Callable[[Item, glm.dmat4], None]) -> None:
        self._texels = GPU_TEXELS if tier.lights_each_pixel else SOFTWARE_TEXELS
        self._soft_taps = GPU_SOFT_TAPS if tier.lights_each_pixel else SOFTWARE_SOFT_TAPS
        self._draw_depth = draw_depth
        self._block = UniformBlock("Shadows")
        # While a new set of lights is compiled for, the last one is drawn too.
        self._targets = lru_cache(2)(partial(DepthTarget, pixel_format=textures.SHADOW_DEPTHS))
        self._cubes: list[Cube] = []
        self._drawn: object = None

    def update(self, frame: Frame) -> None:
        """Gives the shaders the maps, which are drawn again only when something has moved."""
        casters = casters_in(frame)
        lights = [light for light in frame.lights if light.casts_shadows]
        target = self._targets((self._texels * len(FACES), self._texels * len(lights)))
        scene = (
            [(light.position, light.half_size) for light in lights],
            [(item.mesh, item.transform, item.is_solid) for item in casters],
        )
        if scene != self._drawn:
            # The drawing may be broken off, to compile a shader in a later frame.
            self._drawn = None
            self._draw(lights, casters, target)
            # A warm-up draws nothing.
            self._drawn = None if gl_state.rasterizer_discard.value else scene
        from_eye = glm.translate(frame.view.eye)
        rows = (
            CUBE.pack(glm.mat4(to_cube * from_eye).to_bytes(), *rest, self._texels)
            for to_cube, *rest in self._cubes
        )
        self._block.fill(
            TAPS.pack(self._soft_taps) + b"".join(rows).ljust(MAX_LIGHTS * CUBE.size, b"\0")
        )
        target.texture.bind("shadow_map", COMPARING)
        target.texture.bind("scene_depth", textures.POINT)

    def _draw(self, lights: Sequence[Light], casters: list[Item], target: DepthTarget) -> None:
        spheres, side = list(map(_sphere_of, casters)), self._texels
        whole = _around(spheres)
        self._cubes = [_cube_for(light, whole) for light in lights]
        with target.bound(), gl_state.depth_test(gl.GL_LESS), gl_state.depth_clamp(True):
            gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
            for row, cube in enumerate(self._cubes):
                by_face: dict[int, list[Item]] = {}
                for item, sphere in zip(casters, spheres, strict=True):
                    for face in cube.faces_of(sphere):
                        by_face.setdefault(face, []).append(item)
                for face, items in by_face.items():
                    target.take_over(Rectangle(face * side, row * side, side, side))
                    to_clip = cube.to_clip(face)
                    for item in items:
                        self._draw_depth(item, to_clip)

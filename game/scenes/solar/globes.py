"""The items that draw one body: its globe, its rings and its air, or the Sun's fire."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
from pyglm import glm

from game.frame import WHITE, Item, Material, Part, Picture, Shader, View
from game.geometry import shapes
from game.geometry.mesh import UV, Mesh, rgb
from game.geometry.transforms import RIGHT, facing, pose, turn
from game.scenes.solar.details import DETAILS
from game.scenes.solar.recipe import Shot
from game.scenes.solar.scale import PlacedSystem
from game.scenes.solar.sight import AIR_RADII, REACH_RADII
from game.world.space import eclipses, ephemeris
from game.world.space.bodies import BODIES, MILKY_WAY_DEG, RINGS_FROM, RINGS_TO, Body

MOST_CASTERS = 2
# Sizes are as `sight.zoomed_size` gives them. A smaller body than the first is only a dot, and a
# larger one than the second needs no mipmaps.
SMALLEST_GLOBE, LARGE_GLOBE = 0.0012, 0.17
# For a body that looks larger than this, a sphere of this many sides.
SPHERE_SIDES = ((0.3, 64), (0.15, 48), (0.06, 36), (0.02, 24), (0, 12))
# The GPU tiers' spheres have this many times as many, and the larger maps from this size on.
GPU_SIDES_GAIN, SHARP_FROM = 3, 0.1
# Dust stays bright under a low Sun, so a full moon looks flat and a crescent is plain to see.
DUSTY_GAIN = 2.2
CORONA_RADII = (0.97, 1.08, 1.25, 1.55, 2, REACH_RADII["Sun"])
# How bright the Sun is while the sunlight is switched off.
UNLIT_SUN = 0.22
CLOUDS_TURN_DAYS = 9
SECOND_PICTURES = {"Earth": "clouds", "Saturn": "rings"}
MATT = Material(specular=(0, 0, 0))


@cache
def annulus(*radii: float, sides: int = 64) -> Mesh:
    """Level, facing up. Its texture runs around it, and from the inside out."""
    return shapes.lathe([(radius, 0) for radius in radii], sides)


@cache
def _milky_way() -> Mesh:
    """Away from the galaxy's centre, it leaves out the black edges of its map."""
    longitudes = np.linspace(-math.pi, math.pi, 37)
    half_widths = np.interp(np.abs(longitudes), (0.2, 0.9), (1, 0.56))
    shares = np.linspace(1, -1, 4)[:, None] * half_widths
    latitudes = shares * math.radians(MILKY_WAY_DEG)
    level = np.cos(latitudes)
    ways = (level * np.cos(longitudes), np.sin(latitudes), -level * np.sin(longitudes))
    spots = np.broadcast_arrays(longitudes / math.tau + 0.5, 0.5 - shares / 2)
    return shapes.sheet(np.stack(ways, -1)).filled(UV, np.stack(spots, -1).reshape(-1, 2))


def _spheres(size: float) -> tuple[Mesh, Mesh]:
    """For the GPU tiers, and for the others."""
    sides = next(sides for least, sides in SPHERE_SIDES if size > least)
    return shapes.sphere(sides * GPU_SIDES_GAIN), shapes.sphere(sides)


def outline(name: str, system: PlacedSystem, view: View) -> glm.dmat4:
    """From a level unit circle. It lies nearer than the centre, and is smaller than the equator."""
    place, size = system.places[name], system.size(name, view)
    attitude = facing(place - view.eye) * turn(math.pi / 2, RIGHT)
    radius = system.radii[name] * math.sqrt(1 - size * size)
    return glm.scale(pose(place + (view.eye - place) * size * size, attitude), glm.dvec3(radius))


def upright(name: str, system: PlacedSystem) -> glm.dmat4:
    """From the body's own axes and radii."""
    placed = pose(system.places[name], glm.dquat(system.states[name].axes))
    return glm.scale(placed, glm.dvec3(system.radii[name]))


def in_order(far_to_near: list[Item]) -> list[Item]:
    """Globes go from near to far, so that what is hidden is not shaded."""
    solids = [item for item in reversed(far_to_near) if item.is_solid]
    return solids + [item for item in far_to_near if not item.is_solid]


def _rings(globe: Item, placed: glm.dmat4) -> Item:
    shader = globe.shader._replace(defines=("CASTERS 0", "RINGS"))
    mesh = annulus(RINGS_FROM, RINGS_TO, sides=128)
    return replace(globe, mesh=mesh, coarse=None, transform=placed, shader=shader, see_through=True)


def _stand_in(item: Item) -> Item:
    """With few triangles, and without the larger map, which a load does not wait for."""
    mesh = shapes.sphere(4)
    coarse = item.coarse and item.coarse._replace(mesh=mesh)
    pictures = coarse.pictures if coarse and item.pictures[0].sharper else item.pictures
    return replace(item, mesh=mesh, coarse=coarse, pictures=pictures)


def _under_each_eclipse(globe: Item, body: Body) -> list[Item]:
    if not body.parent:
        return [globe]
    counts = range(min(len(eclipses.neighbours(body)), MOST_CASTERS) + 1)
    variants = ((f"CASTERS {count}", *globe.shader.defines[1:]) for count in counts)
    return [replace(globe, shader=globe.shader._replace(defines=each)) for each in variants]


class Globes:
    def __init__(self, pictures: Mapping[str, Picture], close_ups: Mapping[str, Picture]) -> None:
        """The `close_ups` take the place of a few of the pictures, on a large globe."""
        self._pictures, self._close_ups = pictures, close_ups

    def glow(
        self,
        mesh: Mesh,
        transform: glm.dmat4,
        kind: str,
        tint: tuple[float, ...],
        picture: str = "",
    ) -> Item:
        shader = Shader("space_glow", (kind,), {"tint": tint})
        pictures = (self._pictures[picture],) if picture else ()
        is_solid = kind in ("SURFACE", "DISC")
        return Item(
            mesh,
            transform,
            MATT,
            pictures=pictures,
            filter="linear",
            shader=shader,
            see_through=not is_solid,
        )

    def milky_way(self, view: View, strength: float = 1) -> Item:
        sky = pose(view.eye, glm.dquat(ephemeris.galactic_axes()))
        return self.glow(_milky_way(), sky, "MILKY_WAY", (strength,) * 3, "milky-way")

    def items(
        self, body: Body, system: PlacedSystem, view: View, size: float, shown: Shot, days: float
    ) -> list[Item]:
        placed, edge = upright(body.name, system), outline(body.name, system, view)
        if not body.parent:
            return self._sun(size, placed, edge, shown.sunlight)
        items = [self._globe(body, system, size, shown, days)]
        if body.name == "Saturn":
            items.append(_rings(items[0], placed))
        if any(rgb(body.air)) and size > 0.02 and shown.sunlight:
            air = self.glow(annulus(0.975, AIR_RADII), edge, "AIR", rgb(body.air))
            sunward = glm.inverse(glm.dmat3(edge)) * -system.states[body.name].from_sun
            values = {**air.shader.values, "sunward": tuple(glm.normalize(sunward))}
            items.append(replace(air, shader=air.shader._replace(values=values)))
        return items

    def every_kind(self, system: PlacedSystem, view: View) -> list[Item]:
        """For the warm-up: each map, and each shader under each number of shadows, near and far."""
        by_map, by_shader = [], {}
        for body, size in product(BODIES, (SHARP_FROM / 2, LARGE_GLOBE * 2)):
            own, *around = map(_stand_in, self.items(body, system, view, size, Shot(), 0))
            if size < LARGE_GLOBE:
                by_map.append(own)
            for item in (*_under_each_eclipse(own, body), *around):
                by_shader[item.shader.defines, item.filter] = item
        return [*by_map, *by_shader.values()]

    def sun_ball(self, size: float, placed: glm.dmat4, kind: str, strength: float) -> Item:
        fine, coarse = _spheres(size)
        ball = self.glow(fine, placed, kind, (strength,) * 3, "plasma")
        ball.coarse = Part(coarse, ball.pictures)
        return ball

    def _sun(self, size: float, placed: glm.dmat4, edge: glm.dmat4, shines: bool) -> list[Item]:
        if not shines:
            return [self.sun_ball(size, placed, "SURFACE", UNLIT_SUN)]
        return [
            self.sun_ball(size, placed, "SURFACE", 1),
            self.glow(annulus(*CORONA_RADII, sides=48), edge, "CORONA", WHITE),
            self.glow(annulus(0.97, 1.2), edge, "FLAMES", WHITE, "plasma"),
        ]

    def _globe(
        self, body: Body, system: PlacedSystem, size: float, shown: Shot, days: float
    ) -> Item:
        name, shadows = body.name, eclipses.shadows_on(body, system.states)
        casters, detail = shadows.casters[:MOST_CASTERS], DETAILS[name]
        values: dict[str, tuple[float, ...]] = {
            "true_sun": (*shadows.sun, shadows.sun_size),
            "flattening": (body.flattening,),
            "low_sun_gain": (DUSTY_GAIN if body.is_moon else 1,),
            "air_colour": rgb(body.air),
            "ring_span": (RINGS_FROM, 1 / (RINGS_TO - RINGS_FROM)),
            "clouds_shown": (days / CLOUDS_TURN_DAYS % 1, shown.clouds),
            **detail.values,
            **{f"casters[{index}]": tuple(caster) for index, caster in enumerate(casters)},
        }
        own = plain = self._pictures[name.lower()]
        if name == "Earth" and shown.clouds:
            plain = self._pictures["cloudy-earth"]
        if size > SHARP_FROM:
            own = self._close_ups.get(name.lower(), own)
        second = (self._pictures[SECOND_PICTURES[name]],) if name in SECOND_PICTURES else ()
        fine, coarse = _spheres(size)
        return Item(
            fine,
            glm.scale(upright(name, system), glm.dvec3(1, 1 - body.flattening, 1)),
            MATT,
            pictures=(own, *second),
            filter="linear" if size > LARGE_GLOBE else "linear_mipmap_nearest",
            shader=Shader("globe", (f"CASTERS {len(casters)}", *detail.defines), values),
            coarse=Part(coarse, (plain, *second)),
        )

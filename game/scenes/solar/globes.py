"""The items that draw one body: its globe, its rings and its air, or the Sun's fire."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
from pyglm import glm

from game.frame import Item, Material, Part, Picture, Shader, View
from game.geometry import shapes
from game.geometry.mesh import Mesh, rgb
from game.geometry.transforms import FORWARD, RIGHT, angle_between, facing, pose, turn
from game.scenes.solar.camera import FOV_DEG
from game.scenes.solar.details import DETAILS
from game.scenes.solar.recipe import Shot
from game.scenes.solar.scale import PlacedSystem
from game.world.space import eclipses, ephemeris
from game.world.space.bodies import BODIES, RINGS_FROM, RINGS_TO, Body

MOST_CASTERS = 2
# Sizes are radii as angles, magnified by the zoom. A smaller body than the first is only a dot,
# and a larger one than the second needs no mipmaps.
SMALLEST_GLOBE, LARGE_GLOBE = 0.0012, 0.17
# For a body that looks larger than this, a sphere of this many sides.
SPHERE_SIDES = ((0.1, 64), (0.06, 40), (0.02, 24), (0, 12))
SHARP_FROM, SHARP_SIDES = 0.1, 160
# Half the width and the height of the widest view are within this many of its half heights.
WIDEST_VIEW = 7
# Sunlight that the Earth's air has reddened and bent into its shadow.
COPPER = (0.74, 0.3, 0.14)
# Dust stays bright under a low Sun, so a full moon looks flat and a crescent is plain to see.
DUSTY_GAIN = 2.2
MATT = Material(specular=(0, 0, 0))


@cache
def annulus(*radii: float, sides: int = 64) -> Mesh:
    """Level, facing up. Its texture runs around it, and from the inside out."""
    return shapes.lathe([(radius, 0) for radius in radii], sides)


@cache
def _milky_way() -> Mesh:
    latitudes = np.radians(np.linspace(22, -22, 5))
    return shapes.lathe(np.stack([np.cos(latitudes), np.sin(latitudes)], 1), 36)


def magnification(view: View) -> float:
    return math.tan(math.radians(FOV_DEG / 2)) / math.tan(math.radians(view.fov_deg / 2))


def may_be_seen(place: glm.dvec3, size: float, view: View) -> bool:
    """In a window of any shape, with its rings or its corona."""
    reach = math.atan(WIDEST_VIEW * math.tan(math.radians(view.fov_deg / 2)))
    return angle_between(place - view.eye, view.rotation * FORWARD) < reach + 4 * size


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
        mesh = shapes.sphere(next(sides for least, sides in SPHERE_SIDES if size > least))
        if not body.parent:
            return self._sun(mesh, placed, edge, shown.sunlight)
        globe = self._globe(body, system, mesh, placed, size, shown, days)
        items = [globe]
        if body.name == "Saturn":
            shader = globe.shader._replace(defines=("CASTERS 0", "RINGS"))
            rings = annulus(RINGS_FROM, RINGS_TO, sides=128)
            items.append(
                replace(
                    globe,
                    mesh=rings,
                    coarse=None,
                    transform=placed,
                    shader=shader,
                    see_through=True,
                )
            )
        if any(rgb(body.air)) and size > 0.02 and shown.sunlight:
            air = self.glow(annulus(0.975, 1.035), edge, "AIR", rgb(body.air))
            sunward = glm.inverse(glm.dmat3(edge)) * -system.states[body.name].from_sun
            values = {**air.shader.values, "sunward": tuple(glm.normalize(sunward))}
            items.append(replace(air, shader=air.shader._replace(values=values)))
        return items

    def every_kind(self, system: PlacedSystem, view: View) -> list[Item]:
        """Every body near and far, under each number of shadows that can fall on it."""
        items = []
        for body, size in product(BODIES, (SHARP_FROM / 2, LARGE_GLOBE * 2)):
            own, *around = self.items(body, system, view, size, Shot(), 0)
            if plain := self._pictures.get(body.name.lower()):
                # The load does not wait for a sharper one.
                own.pictures = (plain, *own.pictures[1:])
            items += [own, *around]
            most = min(len(eclipses.neighbours(body)), MOST_CASTERS)
            for count in range(most + 1 if body.parent else 0):
                defines = (f"CASTERS {count}", *own.shader.defines[1:])
                items.append(replace(own, shader=own.shader._replace(defines=defines)))
        return items

    def _sun(self, mesh: Mesh, placed: glm.dmat4, edge: glm.dmat4, shines: bool) -> list[Item]:
        strength = (1.0 if shines else 0.22,) * 3
        surface = self.glow(mesh, placed, "SURFACE", strength, "plasma")
        flames = self.glow(annulus(0.97, 1.2), edge, "FLAMES", strength, "plasma")
        rings = annulus(0.97, 1.08, 1.25, 1.55, 2, 2.6, sides=48)
        return (
            [surface, self.glow(rings, edge, "CORONA", strength), flames] if shines else [surface]
        )

    def _globe(
        self,
        body: Body,
        system: PlacedSystem,
        mesh: Mesh,
        placed: glm.dmat4,
        size: float,
        shown: Shot,
        days: float,
    ) -> Item:
        name, shadows = body.name, eclipses.shadows_on(body, system.states)
        values: dict[str, tuple[float, ...]] = {
            "true_sun": (*shadows.sun, shadows.sun_size),
            "flattening": (body.flattening,),
            "low_sun_gain": (DUSTY_GAIN if body.is_moon else 1,),
            "air_colour": rgb(body.air),
            "umbra_light": COPPER if name == "Moon" else (0, 0, 0),
            "ring_span": (RINGS_FROM, RINGS_TO),
            "clouds_shown": (days / 9 % 1, shown.clouds),
        }
        casters = shadows.casters[:MOST_CASTERS]
        values |= {f"casters[{index}]": tuple(caster) for index, caster in enumerate(casters)}
        detail = DETAILS[name]
        values |= detail.values
        extra = {"Earth": "clouds", "Saturn": "rings"}.get(name)
        pictures = tuple(self._pictures[key] for key in (name.lower(), extra) if key)
        item = Item(
            mesh,
            glm.scale(placed, glm.dvec3(1, 1 - body.flattening, 1)),
            MATT,
            pictures=pictures,
            filter="linear" if size > LARGE_GLOBE else "linear_mipmap_nearest",
            shader=Shader("globe", (f"CASTERS {len(casters)}", *detail.defines), values),
        )
        if size > SHARP_FROM:
            item.mesh, item.coarse = shapes.sphere(SHARP_SIDES), Part(mesh, pictures)
            item.pictures = (self._close_ups.get(name.lower(), pictures[0]), *pictures[1:])
        return item

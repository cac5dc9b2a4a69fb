"""Turns a studio's recipe into what is drawn."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

import numpy as np
from pyglm import glm

from game.frame import (
    BLACK,
    NO_LINES,
    Fog,
    Frame,
    Item,
    Light,
    Material,
    Part,
    Picture,
    RenderStyle,
    Shape,
    View,
)
from game.geometry import shapes
from game.geometry.mesh import Array, Mesh, Rgb, rgb, scaled
from game.geometry.transforms import UP
from game.scenes import backdrop
from game.scenes.studio import placing
from game.scenes.studio.recipe import Lamp, Motion, StudioRecipe, Surface, Switches, Thing
from game.world import noise_tiles

FLOOR_RADIUS = 10
FLOOR = Surface(colour="#7f8698", specular=0.1, shininess=12)
FOG_DENSITY = 0.045
SOLIDS: dict[str, Callable[[], Mesh]] = {
    "sphere": lambda: shapes.sphere(24),
    "box": shapes.box,
    "cone": lambda: shapes.cone(20),
    "torus": lambda: shapes.torus(0.36, 24, 10),
}


@cache
def _texture(name: str) -> Picture:
    """Small and sharp, so that the filters are easy to tell apart."""
    row, column = np.indices((64, 128))
    if name == "marble":
        veins = noise_tiles.fractal(np.random.default_rng(1), 128, 4, 4)[:64]
        tone = np.abs(np.sin(column * np.pi / 32 + veins * 3)) ** 0.4
    else:
        tone = (column // 8 + (row // 8 if name == "checks" else 0)) % 2
    return Picture(
        (np.dstack([0.25 + 0.75 * tone] * 3 + [np.ones_like(tone)]) * 255).astype(np.uint8)
    )


def material_of(surface: Surface, switches: Switches) -> Material:
    # Tone mapping takes a square root, so colours are squared to come out as they were picked.
    red, green, blue = (c ** (2 if switches.tone_mapping else 1) for c in rgb(surface.colour))
    return Material(
        scaled((red, green, blue), surface.ambient * switches.ambient_term),
        scaled((red, green, blue), surface.diffuse * switches.diffuse_term),
        scaled(rgb(surface.specular_colour), surface.specular * switches.specular_term),
        surface.shininess,
        scaled((red, green, blue), surface.emission * switches.emission_term),
        surface.opacity,
    )


def light_of(lamp: Lamp, switches: Switches, time_s: float) -> Light:
    place = placing.place(lamp, time_s)
    shining = glm.dvec3(lamp.aim) - place
    x, y, z = glm.normalize(shining) if glm.length(shining) > 1e-6 else -UP
    return Light(
        (-x, -y, -z, 0) if lamp.kind == "directional" else (place.x, place.y, place.z, 1),
        scaled(rgb(lamp.colour), lamp.strength),
        scaled(rgb(lamp.specular_colour or lamp.colour), lamp.strength),
        lamp.attenuation if switches.attenuation_term else (1, 0, 0),
        (x, y, z),
        lamp.cone_deg if lamp.kind == "spot" else 180,
        lamp.exponent,
    )


@lru_cache(64)
def _trail(motion: Motion, at: tuple[float, float, float], colour: Rgb) -> Array:
    points = [glm.dvec3(at) + placing.on_path(motion, step / 40) for step in range(41)]
    rows = np.array([(*point, -1.3, *scaled(colour, 0.55), 0.2) for point in points])
    clear = (1, 1, 1, 0, 0, 0, 0, 0)
    return np.vstack([rows[0] * clear, rows, rows[-1] * clear])


class StudioStage:
    def __init__(self, parts_of: Callable[[Thing], Sequence[Part]]) -> None:
        """`parts_of` gives the aircraft, or a model, about one unit in radius."""
        self._parts_of = parts_of

    def frame(
        self, recipe: StudioRecipe, view: View, time_s: float, picked: Thing | Lamp | None
    ) -> Frame:
        switches = recipe.switches
        items = [item for thing in recipe.object for item in self._items(thing, switches, time_s)]
        # Solid things keep their order, which the depth test's switch shows up.
        items.sort(
            key=lambda item: (
                0 if item.is_solid else -glm.distance(glm.dvec3(item.transform[3].xyz), view.eye)
            )
        )
        floor = Item(
            backdrop.floor(17, 44), glm.scale(glm.dvec3(FLOOR_RADIUS)), material_of(FLOOR, switches)
        )
        shadows = [
            backdrop.shadow(
                placing.place(thing, time_s) * glm.dvec3(1, 0, 1) + UP * 0.01,
                glm.dvec3(reach(thing) * 0.8),
                0.4 * thing.material.opacity / max(1, reach(thing)),
            )
            for thing in recipe.object
            if switches.depth_test and thing.at[1] > 0
        ]
        lights = [light_of(lamp, switches, time_s) for lamp in recipe.light]
        sprites = [
            (*placing.place(lamp, time_s), 0.5, 0, 0, 0, Shape.STAR, *rgb(lamp.colour), 0)
            for lamp in recipe.light
        ]
        movers: list[tuple[Thing | Lamp, str]] = [
            (thing, thing.material.colour) for thing in recipe.object
        ]
        movers += [(lamp, lamp.colour) for lamp in recipe.light]
        trails = [
            _trail(mover.motion, mover.at, rgb(colour))
            for mover, colour in movers
            if mover.motion.path not in ("still", "turntable")
        ]
        if picked:
            x, _, z = placing.place(picked, time_s)
            ring = Motion(path="circle", radius=reach(picked))
            trails.append(_trail(ring, (0, 0.03, 0), (1.8, 0.8, 0.2)) + (x, 0, z, 0, 0, 0, 0, 0))
        return Frame(
            view,
            time_s,
            [*shadows, *items, floor] if switches.depth_test else [floor, *items],
            lights,
            scaled(rgb(switches.ambient_colour), switches.ambient)
            if switches.ambient_term
            else BLACK,
            Fog() if switches.fog == "none" else Fog(switches.fog, FOG_DENSITY),
            backdrop.SKY,
            sprites=np.reshape(sprites, (-1, 12)),
            lines=np.concatenate([NO_LINES, *trails]),
            style=RenderStyle(
                switches.shading,
                switches.depth_test,
                switches.cull_back_faces,
                switches.tone_mapping,
            ),
        )

    def _items(self, thing: Thing, switches: Switches, time_s: float) -> list[Item]:
        solid = SOLIDS.get(thing.shape)
        texture = () if thing.material.texture == "none" else (_texture(thing.material.texture),)
        transform, material = placing.matrix(thing, time_s), material_of(thing.material, switches)
        return [
            Item.of(
                part.with_pictures(texture) if texture else part,
                transform,
                material,
                filtering=switches.filter,
            )
            for part in ([Part(solid())] if solid else self._parts_of(thing))
        ]


def reach(thing: Thing | Lamp) -> float:
    return 0.45 if isinstance(thing, Lamp) else min(20, thing.size * max(thing.stretch) * 1.15)


def bulk(thing: Thing | Lamp) -> float:
    """The radius within which a click picks it. A plane is mostly empty air."""
    is_slender = isinstance(thing, Thing) and thing.shape not in SOLIDS
    return reach(thing) * (0.45 if is_slender else 0.9)

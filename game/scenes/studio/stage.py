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
from game.scenes.studio.recipe import Lamp, MaterialRecipe, Motion, StudioRecipe, Switches, Thing
from game.scenes.vertex_rows import POSITION_ONLY, light_sprite
from game.world import noise_tiles

FLOOR_RADIUS = 10
FLOOR = MaterialRecipe(colour="#7f8698", specular=0.1, shininess=12)
FOG_DENSITY = 0.045
PICKED_COLOUR = (1.8, 0.8, 0.2)
SOLIDS: dict[str, Callable[[], Mesh]] = {
    "sphere": lambda: shapes.sphere(24),
    "box": shapes.box,
    "cone": lambda: shapes.cone(20),
    "torus": lambda: shapes.torus(tube=0.36, sides=24, tube_sides=10),
}


@cache
def _texture(name: str) -> Picture:
    """Small and sharp, so that the filters are easy to tell apart."""
    row, column = np.indices((64, 128))
    if name == "marble":
        veins = noise_tiles.fractal(np.random.default_rng(1), 128, waves=4, octaves=4)[:64]
        tone = np.abs(np.sin(column * np.pi / 32 + veins * 3)) ** 0.4
    else:
        tone = (column // 8 + (row // 8 if name == "checks" else 0)) % 2
    return Picture(
        (np.dstack([0.25 + 0.75 * tone] * 3 + [np.ones_like(tone)]) * 255).astype(np.uint8)
    )


def material_of(recipe: MaterialRecipe, switches: Switches) -> Material:
    # Tone mapping takes a square root, so colours are squared to come out as they were picked.
    red, green, blue = (c ** (2 if switches.tone_mapping else 1) for c in rgb(recipe.colour))
    return Material(
        ambient=scaled((red, green, blue), recipe.ambient * switches.ambient_term),
        diffuse=scaled((red, green, blue), recipe.diffuse * switches.diffuse_term),
        specular=scaled(rgb(recipe.specular_colour), recipe.specular * switches.specular_term),
        shininess=recipe.shininess,
        emission=scaled((red, green, blue), recipe.emission * switches.emission_term),
        opacity=recipe.opacity,
    )


def light_of(lamp: Lamp, switches: Switches, time_s: float) -> Light:
    place = placing.place(lamp, time_s)
    shining = glm.dvec3(lamp.aim) - place
    x, y, z = glm.normalize(shining) if glm.length(shining) > 1e-6 else -UP
    return Light(
        position=(-x, -y, -z, 0) if lamp.kind == "directional" else (place.x, place.y, place.z, 1),
        diffuse=scaled(rgb(lamp.colour), lamp.strength),
        specular=scaled(rgb(lamp.specular_colour or lamp.colour), lamp.strength),
        attenuation=lamp.attenuation if switches.attenuation_term else (1, 0, 0),
        spot_direction=(x, y, z),
        cone_deg=lamp.cone_deg if lamp.kind == "spot" else 180,
        exponent=lamp.exponent,
    )


@lru_cache(64)
def _trail(motion: Motion, at: tuple[float, float, float], colour: Rgb) -> Array:
    points = [glm.dvec3(at) + placing.on_path(motion, step / 40) for step in range(41)]
    rows = np.array([(*point, -1.3, *scaled(colour, 0.55), 0.2) for point in points])
    return np.vstack([rows[0] * POSITION_ONLY, rows, rows[-1] * POSITION_ONLY])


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
            backdrop.floor(rings=17, sides=44),
            glm.scale(glm.dvec3(FLOOR_RADIUS)),
            material_of(FLOOR, switches),
        )
        shadows = [
            backdrop.shadow(
                placing.place(thing, time_s) * glm.dvec3(1, 0, 1) + UP * 0.01,
                glm.dvec3(bounding_radius(thing) * 0.8),
                0.4 * thing.material.opacity / max(1, bounding_radius(thing)),
            )
            for thing in recipe.object
            if switches.depth_test and thing.at[1] > 0
        ]
        lights = [light_of(lamp, switches, time_s) for lamp in recipe.light]
        sprites = [
            light_sprite(placing.place(lamp, time_s), 0.5, Shape.STAR, rgb(lamp.colour))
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
            ring = Motion(path="circle", radius=bounding_radius(picked))
            outline = _trail(ring, at=(0, 0.03, 0), colour=PICKED_COLOUR).copy()
            outline[:, :3] += (x, 0, z)
            trails.append(outline)
        return Frame(
            view,
            time_s,
            items=[*shadows, *items, floor] if switches.depth_test else [floor, *items],
            lights=lights,
            ambient=scaled(rgb(switches.ambient_colour), switches.ambient)
            if switches.ambient_term
            else BLACK,
            fog=Fog() if switches.fog == "none" else Fog(switches.fog, density_per_m=FOG_DENSITY),
            sky=backdrop.SKY,
            sprites=np.reshape(sprites, (-1, 12)),
            lines=np.concatenate([NO_LINES, *trails]),
            style=RenderStyle(
                shading=switches.shading,
                depth_test=switches.depth_test,
                cull_back_faces=switches.cull_back_faces,
                tone_mapping=switches.tone_mapping,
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


def bounding_radius(thing: Thing | Lamp) -> float:
    return 0.45 if isinstance(thing, Lamp) else min(20, thing.size * max(thing.stretch) * 1.15)


def pick_radius(thing: Thing | Lamp) -> float:
    """The radius within which a click picks it. A plane is mostly empty air."""
    is_slender = isinstance(thing, Thing) and thing.shape not in SOLIDS
    return bounding_radius(thing) * (0.45 if is_slender else 0.9)

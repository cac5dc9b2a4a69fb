"""Turns a studio's recipe into what is drawn."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.frame import (
    BLACK,
    NO_LINES,
    Fog,
    Frame,
    Item,
    Part,
    Picture,
    RenderStyle,
    Shape,
    View,
)
from game.geometry import projective, shapes
from game.geometry.mesh import Array, Mesh, joined, rgb, scaled
from game.scenes import backdrop
from game.scenes.studio import colour_models, guides, optics, placing, stack
from game.scenes.studio.editor import Address
from game.scenes.studio.recipe import (
    USUAL_BLEND,
    Lamp,
    MaterialRecipe,
    StudioRecipe,
    Switches,
    Thing,
)
from game.scenes.vertex_rows import light_sprite
from game.world import noise_tiles

FLOOR_RADIUS = 10
FOG_DENSITY = 0.045
GHOST = MaterialRecipe(colour="#b0c0ff", diffuse=0.4, specular=0, emission=0.3, opacity=0.18)
UNLIT_BULB = (0.12, 0.12, 0.14)
SOLIDS: dict[str, Callable[[], Mesh]] = {
    "sphere": lambda: shapes.sphere(24),
    "box": shapes.box,
    "cone": lambda: shapes.cone(20),
    "torus": lambda: shapes.torus(tube=0.36, sides=24, tube_sides=10),
}


class Focus(NamedTuple):
    """What is picked, and what is shown of it."""

    picked: Address = ()
    # How many of its steps have acted.
    steps: float = math.inf
    has_axes: bool = False
    # With a ghost where each step began, and a line from there.
    is_traced: bool = False

    def shown(self, address: Address) -> float:
        return self.steps if address == self.picked else math.inf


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


class StudioStage:
    def __init__(self, parts_of: Callable[[Thing], Sequence[Part]]) -> None:
        """`parts_of` gives the aircraft, or a model, about one unit in radius."""
        self._parts_of = parts_of
        # This frame's, and the last one's.
        self._warped: dict[tuple[Mesh, bytes], Mesh] = {}
        self._warped_before = self._warped

    def frame(self, recipe: StudioRecipe, view: View, time_s: float, focus: Focus) -> Frame:
        self._warped_before, self._warped = self._warped, {}
        switches = recipe.switches
        items = [*self._objects(recipe, time_s, focus)]
        items += (_panel(lamp, time_s) for lamp in recipe.light if lamp.kind == "area")
        # Solid things keep their order, which the depth test's switch shows up.
        items.sort(key=lambda item: 0 if item.is_solid else -_distance(item, view.eye))
        floor = Item(
            backdrop.floor(rings=17, sides=44),
            glm.scale(glm.translate(glm.dvec3(0, recipe.floor_y, 0)), glm.dvec3(FLOOR_RADIUS)),
            optics.material_of(
                MaterialRecipe(colour=recipe.floor_colour, specular=0.1, shininess=12), switches
            ),
            casts_shadow=False,
            is_floor=True,
        )
        sprites = [
            light_sprite(placing.place(lamp, time_s), 0.5, Shape.STAR, rgb(lamp.colour))
            if lamp.on
            else light_sprite(placing.place(lamp, time_s), 0.15, Shape.DISC, UNLIT_BULB)
            for lamp in recipe.light
            if lamp.kind != "area"
        ]
        lights = (optics.light_of(lamp, switches, time_s) for lamp in recipe.light if lamp.on)
        return Frame(
            view,
            time_s,
            items=[*items, floor] if switches.depth_test else [floor, *items],
            lights=sorted(lights, key=lambda light: not light.casts_shadows),
            ambient=scaled(rgb(switches.ambient_colour), switches.ambient)
            if switches.ambient_term
            else BLACK,
            fog=Fog() if switches.fog == "none" else Fog(switches.fog, density_per_m=FOG_DENSITY),
            sky=backdrop.SKY,
            sprites=np.reshape(sprites, (-1, 12)),
            lines=np.concatenate([NO_LINES, *_lines(recipe, view, time_s, focus)]),
            style=RenderStyle(
                shading=switches.shading,
                depth_test=switches.depth_test,
                cull_back_faces=switches.cull_back_faces,
                tone_mapping=switches.tone_mapping,
            ),
        )

    def _objects(self, recipe: StudioRecipe, time_s: float, focus: Focus) -> Iterator[Item]:
        for index, thing in enumerate(recipe.object):
            shown, steps = focus.shown(("object", index)), stack.steps_of(thing)
            motion = placing.motion_matrix(thing, time_s, shown)
            yield from self._items(thing, thing.material, recipe.switches, shown, motion)
            if focus.is_traced and focus.picked == ("object", index):
                for done in range(math.ceil(min(shown, len(steps)))):
                    yield from self._items(thing, GHOST, recipe.switches, done, stack.IDENTITY)

    def _items(
        self, thing: Thing, look: MaterialRecipe, switches: Switches, shown: float, then: glm.dmat4
    ) -> Iterator[Item]:
        """`then` acts after the `shown` steps."""
        product = stack.product(stack.steps_of(thing), shown)
        is_ordinary, material = projective.is_ordinary(product), optics.material_of(look, switches)
        for part in self._parts(thing):
            if look.texture != "none" and thing.shape not in colour_models.MESHES:
                part = part.with_pictures((_texture(look.texture),))
            if is_ordinary:
                item = Item.of(part, then * product, material, filtering=switches.filter)
            else:
                item = Item.of(self._warp(part, product), then, material, filtering=switches.filter)
            yield item if look.blend == USUAL_BLEND else replace(item, blend=look.blend)

    def _parts(self, thing: Thing) -> Sequence[Part]:
        if solid := SOLIDS.get(thing.shape):
            return [Part(solid())]
        if coloured := colour_models.MESHES.get(thing.shape):
            return [Part(coloured(thing.material.colour))]
        return self._parts_of(thing)

    def _warp(self, part: Part, matrix: glm.dmat4) -> Part:
        """A dense model is warped at its coarse level of detail, to keep up with a slider."""
        if coarse := part.coarse:
            part = part._replace(mesh=coarse.mesh, pictures=coarse.pictures, coarse=None)
        key = (part.mesh, matrix.to_bytes())
        self._warped[key] = self._warped_before.get(key) or projective.warped(part.mesh, matrix)
        return part._replace(mesh=self._warped[key])


def _distance(item: Item, eye: glm.dvec3) -> float:
    return glm.distance(item.transform * item.mesh.bounding_sphere[0], eye)


@lru_cache(16)
def _panel_mesh(colour: str | None) -> Mesh:
    """It glows in this colour toward +y, and is dark behind."""
    front = shapes.square().painted(rgb(colour) if colour else UNLIT_BULB, gloss=0, glow=1)
    back = shapes.square().placed((0, 0, 0), (1, -1, 1)).painted(UNLIT_BULB, gloss=0, glow=1)
    return joined([front, back])


def _panel(lamp: Lamp, time_s: float) -> Item:
    across, up, way = guides.lamp_axes(lamp, time_s)
    columns = np.eye(4)
    columns[:3, :3] = across * lamp.size[0] / 2, way, up * lamp.size[1] / 2
    transform = glm.translate(placing.place(lamp, time_s)) * glm.dmat4(*columns.ravel().tolist())
    return Item(_panel_mesh(lamp.colour if lamp.on else None), transform, casts_shadow=False)


def _lines(recipe: StudioRecipe, view: View, time_s: float, focus: Focus) -> Iterator[Array]:
    if focus.has_axes:
        yield guides.world_axes(recipe.floor_y)
    for kind in ("object", "light"):
        for index, thing in enumerate(getattr(recipe, kind)):
            is_picked, shown = focus.picked == (kind, index), focus.shown((kind, index))
            if thing.motion.path not in ("still", "turntable"):
                colour = thing.colour if isinstance(thing, Lamp) else thing.material.colour
                yield guides.path(thing.motion, tuple(placing.home(thing, shown)), colour)
            if is_picked and not focus.has_axes:
                place = placing.place(thing, time_s, shown)
                yield guides.ring(place, placing.radius(thing, shown), recipe.floor_y)
            if isinstance(thing, Lamp):
                if thing.on and recipe.switches.light_guides:
                    yield from guides.of_lamp(thing, recipe, time_s, is_picked)
                continue
            if thing.shape == "rgb-cube":
                yield from guides.cube_edges(placing.matrix(thing, time_s, shown))
            if is_picked and focus.has_axes:
                yield from guides.own_axes(placing.matrix(thing, time_s, shown), view)
            if is_picked and focus.is_traced:
                yield from guides.trace(thing, shown)


def pick_radius(thing: Thing | Lamp, shown: float) -> float:
    """The radius within which a click picks it. A plane is mostly empty air."""
    is_slender = isinstance(thing, Thing) and thing.shape in ("aircraft", "model")
    return placing.radius(thing, shown) * (0.45 if is_slender else 0.9)

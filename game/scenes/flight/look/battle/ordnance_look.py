"""How missiles, rockets, bombs and flares look, with their flames and smoke trails."""

import math
import random
from collections.abc import Hashable, Sequence
from functools import cache
from typing import NamedTuple

from pyglm import glm

from game.frame import Item, Shape
from game.geometry import transforms
from game.geometry.mesh import Mesh, Rgb, rgb
from game.geometry.transforms import RIGHT, UP, facing
from game.scenes.flight.look.battle.modelling import PALE, UnitModel
from game.scenes.flight.look.battle.ribbons import Head, Ribbons, RibbonStyle
from game.scenes.flight.look.draw_list import DrawList
from game.world.flight.events import Event, Ordnance
from game.world.flight.projectiles import Missile
from game.world.flight.world import FlightWorld
from game.world.particles import Rgba


class Design(NamedTuple):
    length_m: float
    radius_m: float
    body: Rgb
    flame_m: float
    trail_width: float
    trail_opacity: float


DESIGNS: dict[Ordnance, Design] = {
    "missile": Design(4.6, 0.24, PALE, flame_m=1.7, trail_width=1, trail_opacity=0.9),
    "rocket": Design(2.8, 0.17, PALE, flame_m=1.1, trail_width=0.5, trail_opacity=0.6),
    "bomb": Design(4.4, 0.7, rgb("#33382c"), flame_m=0, trail_width=0.2, trail_opacity=0.25),
}
NOSE_PAINT = rgb("#ffc526")
BODIES_WITHIN_M, FLAMES_WITHIN_M = 600, 5000
SMOKE_TRAIL = RibbonStyle(
    steps_per_point=12,
    life_s=4.5,
    ages=(0, 0.06, 0.4, 1),
    half_widths_m=(0.4, 1.5, 3.2, 5),
    opacities=(1, 0.95, 0.55, 0),
    wander_mps=1.3,
    least_rad=0.0018,
)
# A little darker than snow and cloud, so that it shows against them.
SMOKE_GREY = 0.85
# The least and the most that a point of a trail is widened by.
PUFFINESS = (0.65, 1.4)
FLAME: Rgba = (1, 0.55, 0.15, 0.6)
CORE: Rgba = (1, 0.95, 0.8, 0.3)
LEAST_FLAME_RAD, FLICKER_RAD_PER_S = 0.006, 70
# A flare is three lights, thrown to the right, to the left and down.
FLARE_THROWS_MPS = (RIGHT * 26 - UP * 6, RIGHT * -26 - UP * 6, UP * -24)
FLARE_LIFE_S, FLARE_DRAG_PER_S, FLARE_SINK_MPS = 2.6, 0.9, 12
FLARE_M, FLARE_TRAIL_WIDTH, FLARE_TRAIL_OPACITY = 6, 0.45, 0.7


@cache
def _mesh(weapon: Ordnance) -> Mesh:
    design, model = DESIGNS[weapon], UnitModel()
    half_m = design.length_m / 2
    model.rocket((0, 0, half_m), (0, 0, -half_m), design.radius_m, design.body, NOSE_PAINT)
    return model.mesh(glow=0.2)


class Flare(NamedTuple):
    start: glm.dvec3
    velocity: glm.dvec3
    lit_at_s: float

    def place(self, time_s: float) -> glm.dvec3:
        age_s = max(time_s - self.lit_at_s, 0)
        glide_s = (1 - math.exp(-FLARE_DRAG_PER_S * age_s)) / FLARE_DRAG_PER_S
        return self.start + self.velocity * glide_s - UP * (FLARE_SINK_MPS * (age_s - glide_s))


class OrdnanceLook:
    def __init__(self, world: FlightWorld, light: Rgb) -> None:
        self._world, self.light = world, light
        self._trails = Ribbons(SMOKE_TRAIL)
        self._flares: list[Flare] = []
        self._random = random.Random(0)

    def follow(self, events: Sequence[Event]) -> None:
        world = self._world
        for event in events:
            if event.kind == "shot" and event.weapon == "flare":
                attitude = world.flyers[event.flyer].pose.attitude
                thrown = (event.velocity + attitude * throw for throw in FLARE_THROWS_MPS)
                self._flares += [Flare(event.place, each, world.time_s) for each in thrown]
        if world.steps % SMOKE_TRAIL.steps_per_point == 0:
            self._flares = [f for f in self._flares if world.time_s < f.lit_at_s + FLARE_LIFE_S]
            self._trails.extend(self._heads(), world.time_s)

    def draw(self, drawn: DrawList) -> None:
        places: dict[Hashable, glm.dvec3] = {}
        time_s = drawn.world_time_s
        flicker = 1 + 0.18 * math.sin(time_s * FLICKER_RAD_PER_S)
        for missile in self._world.missiles.values():
            place = places[missile] = glm.mix(missile.before, missile.position, drawn.alpha)
            _draw_missile(drawn, missile, place, flicker)
        for flare in self._flares:
            place = places[flare] = flare.place(time_s)
            if (away_m := drawn.sight.distance_m(place, FLARE_M)) < FLAMES_WITHIN_M:
                left = max(1 - (time_s - flare.lit_at_s) / FLARE_LIFE_S, 0) ** 0.4
                radius_m = max(FLARE_M, away_m * LEAST_FLAME_RAD) * flicker * left
                drawn.add_light(Shape.GLOW, place, radius_m * 0.7, FLAME)
                drawn.add_light(Shape.STAR, place, radius_m, CORE)
        drawn.lines.append(self._trails.lines(places, drawn))

    def _heads(self) -> dict[Hashable, Head]:
        heads: dict[Hashable, Head] = {}
        for missile in self._world.missiles.values():
            design = DESIGNS[missile.weapon]
            smoke = self._smoke(design.trail_opacity)
            width = design.trail_width * self._random.uniform(*PUFFINESS)
            heads[missile] = Head(missile.position, width, smoke)
        for flare in self._flares:
            place = flare.place(self._world.time_s)
            heads[flare] = Head(place, FLARE_TRAIL_WIDTH, self._smoke(FLARE_TRAIL_OPACITY))
        return heads

    def _smoke(self, opacity: float) -> Rgba:
        red, green, blue = (channel * SMOKE_GREY * opacity for channel in self.light)
        return red, green, blue, opacity


def _draw_missile(drawn: DrawList, missile: Missile, place: glm.dvec3, flicker: float) -> None:
    design = DESIGNS[missile.weapon]
    away_m = drawn.sight.distance_m(place, design.length_m)
    if away_m > FLAMES_WITHIN_M:
        return
    way = glm.normalize(missile.velocity)
    if away_m < BODIES_WITHIN_M:
        drawn.items.append(Item(_mesh(missile.weapon), transforms.pose(place, facing(way))))
    if design.flame_m:
        radius_m = max(design.flame_m, away_m * LEAST_FLAME_RAD) * flicker
        tail, reach = place - way * (design.length_m / 2), way * (design.flame_m * 2)
        drawn.add_light(Shape.GLOW, tail - reach, radius_m, FLAME, reach)
        drawn.add_light(Shape.STAR, tail - reach * 0.2, radius_m, CORE)

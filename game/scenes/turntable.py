"""The hangar's floor, with one plane turning on it."""

import math
from dataclasses import replace
from functools import cache

from pyglm import glm

from game.frame import Frame, Item, Light, Material, View
from game.geometry import shapes
from game.geometry.mesh import Mesh, rgb
from game.geometry.transforms import UP, direction, facing
from game.scenes import backdrop
from game.scenes.flight.look.plane_look import plane_items, propellers_of
from game.world.plane.airframe import PlaneModel
from game.world.plane.pose import Pose

TURN_RAD_PER_S, FIRST_HEADING = 0.35, 2.3
FOV_DEG, ELEVATION = 30, 0.42
# In radii of the plane.
PLATFORM_RADIUS, FLOOR_RADIUS = 1.06, 3.2
# It waggles its control surfaces this far.
WAGGLE = 0.5
LIGHTS = (
    Light((-0.5, 0.75, 0.45, 0), (0.95, 0.88, 0.78), (0.7, 0.7, 0.7)),
    Light((0.7, 0.35, -0.6, 0), (0.2, 0.32, 0.55), (0.3, 0.4, 0.6)),
    Light((0.6, 0.1, 0.8, 0), (0.22, 0.18, 0.15), (0, 0, 0)),
)
AMBIENT = (0.1, 0.12, 0.17)
FLOOR = Material(ambient=(0.05, 0.07, 0.12), diffuse=(0.03, 0.045, 0.08), specular=(0, 0, 0))
DECK = Material(specular=(0.04, 0.04, 0.05), shininess=12)
SHADOW = Material(ambient=(0.1, 0.12, 0.17), diffuse=(0, 0, 0), specular=(0, 0, 0))


@cache
def _platform() -> tuple[Mesh, Mesh]:
    deck = shapes.lathe([(0, 0), (0.5, 0), (1, 0)], 64).painted(rgb("#39465e"))
    rim = shapes.torus(tube=0.008, sides=64, tube_sides=6).painted(rgb("#ff701f"), glow=1)
    return deck, rim


class Turntable:
    def __init__(self) -> None:
        self.heading, self._time_s = FIRST_HEADING, 0.0
        self.show(None)

    def show(self, model: PlaneModel | None) -> None:
        self.model, self._radius_m = model, 1.0
        self._propellers = model and propellers_of(model)
        if model:
            self._shadow = replace(model.airframe.shadow, two_sided=True)
            points = (part.mesh.points[:, ::2] for part in model.airframe.parts)
            self._radius_m = max(math.sqrt((each**2).sum(1).max()) for each in points)

    def turn(self, seconds: float) -> None:
        self._time_s += seconds
        self.heading += TURN_RAD_PER_S * seconds

    def frame(self, across: float, rise: float, share: float) -> Frame:
        """The platform is `share` of the picture's height wide, at this place in such shares."""
        radius_m = self._radius_m * PLATFORM_RADIUS
        height_m = 2 * radius_m / share
        away_m = height_m / 2 / math.tan(math.radians(FOV_DEG) / 2)
        rotation = facing(direction(0, -ELEVATION))
        eye = rotation * glm.dvec3(-across * height_m, -rise * height_m, away_m)
        frame = Frame(
            View(eye, rotation, FOV_DEG, near_m=away_m / 10),
            self._time_s,
            lights=LIGHTS,
            ambient=AMBIENT,
            sky=backdrop.SKY,
        )
        if self.model:
            frame.items = self._items(self.model, radius_m)
        return frame

    def _items(self, model: PlaneModel, radius_m: float) -> list[Item]:
        attitude, waggle = facing(direction(self.heading)), WAGGLE * math.sin(self._time_s * 1.3)
        pose = Pose(glm.dvec3(), attitude, elevator=waggle / 2, aileron=waggle, rudder=-waggle)
        items = plane_items(model, pose, gear_down=True)
        items[0].shadow = None
        items += self._propellers.items(pose, self._time_s / 4) if self._propellers else []

        def on_floor(lift: float, size: float) -> glm.dmat4:
            place = UP * (lift * radius_m - model.aircraft.gear.height_m)
            return glm.scale(glm.translate(place), glm.dvec3(size)) * glm.mat4_cast(attitude)

        flat = glm.scale(on_floor(0, 1), glm.dvec3(1, 1e-3, 1))
        return [
            Item(backdrop.floor(17, 44), on_floor(-0.04, radius_m * FLOOR_RADIUS), FLOOR),
            *(Item(mesh, on_floor(-0.01, radius_m), DECK) for mesh in _platform()),
            Item(self._shadow, flat, SHADOW),
            *items,
        ]

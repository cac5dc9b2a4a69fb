"""How one plane looks: its model, propellers, flame, smoke and trails, and its cockpit."""

import math
from dataclasses import replace

from msgspec import structs
from pyglm import glm

from game.frame import Item, Material, Part, Sky, View
from game.geometry import transforms
from game.geometry.mesh import Array, rgb
from game.scenes.flight.look.draw_list import DrawList
from game.scenes.flight.look.interior.cutaway import without_cockpit
from game.scenes.flight.look.interior.look import Interior, well_length
from game.scenes.flight.look.propeller_look import PropellerLook
from game.world.flight.flyer import Flyer
from game.world.plane.airframe import PlaneModel
from game.world.plane.effects import Exhaust, Trails
from game.world.plane.pose import Pose
from game.world.plane.smoke import Smoke

PAINT = Material(specular=(0.55, 0.55, 0.55))
# The control surfaces stay as they are drawn until they have moved by this share of their travel.
SURFACE_SLACK = 0.015


def plane_items(
    model: PlaneModel,
    pose: Pose,
    gear_down: bool = False,
    material: Material = PAINT,
    joints: Array | None = None,
) -> list[Item]:
    airframe, transform = model.airframe, transforms.pose(pose.position, pose.attitude)
    if joints is None:
        joints = airframe.joints(pose.elevator, pose.aileron, pose.rudder)
    parts = airframe.parts
    if gear_down or model.aircraft.gear.fixed:
        parts = [*parts, Part(airframe.wheels)]
    items = [Item.of(part, transform, material, joints) for part in parts]
    items[0].shadow = airframe.shadow if material is PAINT else None
    return items


class PlaneLook:
    def __init__(self, model: PlaneModel, sky: Sky, start: Pose) -> None:
        self.model = model
        self.exhaust = Exhaust(model.aircraft, model.airframe.wingtip)
        self.trails = Trails(model.airframe.wingtip)
        self._propellers, self._smoke = propellers_of(model), _smoke_of(model)
        self._surfaces = (0.0, 0.0, 0.0)
        self._joints = model.airframe.joints(*self._surfaces)
        self._interior: Interior | None = None
        self._cut_models: dict[float, PlaneModel] = {}
        self.record(start, load_g=1)
        self.relight(sky)

    def relight(self, sky: Sky) -> None:
        self.exhaust.lamps_lit = sky.night > 0
        self.trails.relight(sky.cloud_lit)
        if self._smoke:
            self._smoke.light = sky.cloud_lit

    def record(self, pose: Pose, load_g: float) -> None:
        """Adds a point to all that it leaves behind."""
        self.trails.record(pose, load_g)
        if self._smoke:
            self._smoke.record(pose)

    def items(self, flyer: Flyer, pose: Pose, time_s: float) -> list[Item]:
        return self._outside(self.model, flyer, pose, time_s)

    def items_from_cockpit(
        self, flyer: Flyer, pose: Pose, time_s: float, view: View, units: str
    ) -> list[Item]:
        if not self._interior or self._interior.units != units:
            self._interior = Interior(flyer, units)
        inside = self._interior.items(flyer, pose, view, time_s)
        length = well_length(view.fov_deg)
        if length not in self._cut_models:
            self._cut_models[length] = _cut_open(self.model, length)
        return inside + self._outside(self._cut_models[length], flyer, pose, time_s)

    def draw_effects(self, drawn: DrawList, pose: Pose, streaks: bool) -> None:
        time_s = drawn.frame.time_s
        if self._smoke:
            drawn.sprites.append(self._smoke.sprites(pose))
        drawn.lights += self.exhaust.sprites(pose, time_s)
        if streaks:
            drawn.sprites.append(self.exhaust.streaks(pose, time_s))
        drawn.lines.append(self.trails.lines(pose))

    def _outside(self, model: PlaneModel, flyer: Flyer, pose: Pose, time_s: float) -> list[Item]:
        surfaces = (pose.elevator, pose.aileron, pose.rudder)
        if math.dist(surfaces, self._surfaces) > SURFACE_SLACK:
            self._surfaces, self._joints = surfaces, model.airframe.joints(*surfaces)
        items = plane_items(model, pose, flyer.plane.gear_down, joints=self._joints)
        return items + self._propellers.items(pose, time_s) if self._propellers else items


def _cut_open(model: PlaneModel, length: float) -> PlaneModel:
    airframe, eye = model.airframe, model.aircraft.cockpit
    parts = [part._replace(mesh=without_cockpit(part.mesh, eye, length)) for part in airframe.parts]
    wheels = without_cockpit(airframe.wheels, eye, length)
    return model._replace(airframe=replace(airframe, parts=parts, wheels=wheels))


def propellers_of(model: PlaneModel) -> PropellerLook | None:
    if model.aircraft.engine != "propeller":
        return None
    design = model.aircraft.propeller
    hubs = design.hubs or (tuple(model.airframe.nose),)
    return PropellerLook(structs.replace(design, hubs=hubs))


def _smoke_of(model: PlaneModel) -> Smoke | None:
    aircraft = model.aircraft
    if not aircraft.smoke:
        return None
    outlet = glm.dvec3(*aircraft.nozzles[0]) if aircraft.nozzles else glm.dvec3()
    return Smoke(outlet, rgb(aircraft.smoke))

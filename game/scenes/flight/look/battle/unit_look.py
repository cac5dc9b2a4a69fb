"""How one unit looks: whole, turning its gun or its dish, smoking, and then as a wreck."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import ClassVar, NamedTuple

import numpy as np
from pyglm import glm

from game.frame import Item, Material
from game.geometry import transforms
from game.geometry.mesh import COLOUR, GLOW, JOINT, POSITION, Array, Mesh
from game.geometry.transforms import FORWARD, RIGHT, UP, clamp, direction, facing, heading_of, turn
from game.scenes.flight.look.battle import airship_model, blasts, ground_models, ship_model
from game.scenes.flight.look.battle.sides import Side, side_of
from game.scenes.flight.look.draw_list import DrawList, Emit
from game.scenes.flight.look.fleet_look import SMOKES_BELOW
from game.scenes.flight.look.landmark_look import material_at, shrunk_toward
from game.world.flight.airship import AirshipPart
from game.world.flight.units import Unit, UnitKind
from game.world.landscape import Scenery
from game.world.particles import Burst
from game.world.plane.airframe import AT_REST
from game.world.terrain.ground import Terrain


class Design(NamedTuple):
    model: Callable[[Side], Mesh]
    # Its moving part turns about this axis through this point: steadily, or else to aim.
    spin_rad_per_s: float = 0
    axis: glm.dvec3 = UP
    pivot: glm.dvec3 = glm.dvec3()


DESIGNS: dict[UnitKind, Design] = {
    "flak": Design(ground_models.flak),
    "missile site": Design(ground_models.missile_site),
    "radar": Design(ground_models.radar, spin_rad_per_s=1.3),
    "depot": Design(ground_models.depot),
    "truck": Design(ground_models.truck),
    "tank": Design(ground_models.tank),
    "ship": Design(ship_model.ship, pivot=glm.dvec3(0, 0, ship_model.GUN_Z)),
    "engine": Design(airship_model.engine, spin_rad_per_s=11, axis=FORWARD),
    "turret": Design(airship_model.turret),
    "gondola": Design(airship_model.gondola),
}
# A unit's place is this far above the ground or the water.
HEIGHT_M = 4
# On a slope a pad is raised to clear the ground around it, by at most this share of its radius.
MOST_RAISED = 0.45
# As multiples of its radius: how far off it is drawn, and how far off its parts are seen to move.
DRAWN_WITHIN, MOVES_WITHIN = 260, 90
# Far land is drawn coarser, and would bury it. Shrunk toward the eye it looks the same.
NEARER_FROM_M, NEARER = 500, 0.975
STEPS_PER_PUFF = 45
# The radius of a unit whose smoke is as large as its emitter says.
USUAL_RADIUS_M = 13
BREEZE_MPS = glm.dvec3(2.5, 0, 1)
SOOT, SLUMP, CRUMPLE_M = 0.2, 0.45, 1.1
SINKS_IN_S, SINKS_M, SINKING_PITCH, SINKING_ROLL = 22, 44, 0.45, 0.5
WAKE_WITHIN_M = 2500


@cache
def _whole(kind: UnitKind, side: Side) -> Mesh:
    return DESIGNS[kind].model(side)


@cache
def _wrecked(kind: UnitKind, side: Side) -> Mesh:
    """Blackened, slumped and crumpled."""
    mesh = _whole(kind, side)
    vertices, points = mesh.vertices.copy(), mesh.points
    stands = points[:, 1:2] > ground_models.PAD_M + 0.1
    # The dents follow from the places, so that faces which meet still do.
    dents = np.sin(points @ np.array([[3.1, 1.7, 2.3], [1.3, 2.9, 0.7], [2.1, 1.1, 3.7]]))
    slump = 0 if kind in ("ship", "gondola") else SLUMP
    vertices[:, POSITION] += (dents * CRUMPLE_M - points * (0, slump, 0)) * stands
    vertices[:, COLOUR] = (vertices[:, COLOUR] + 0.4) * SOOT
    vertices[:, GLOW] = vertices[:, JOINT] = 0
    return Mesh(vertices, mesh.triangles)


class UnitLook:
    """One that stands on a level pad, or drives over the land."""

    # How long its wreck burns, and how long it smokes.
    BURNS_S: ClassVar[float] = 14
    SMOULDERS_S: ClassVar[float] = 50

    def __init__(self, unit: Unit, terrain: Terrain, scenery: Scenery, emit: Emit) -> None:
        self.unit, self._terrain, self._scenery, self._emit = unit, terrain, scenery, emit
        self._side, self._size = side_of(unit.team), unit.hit_radius_m / USUAL_RADIUS_M
        self.destroyed_at_s, self._aim = math.inf, 0.0
        self._prepare()

    def destroy(self, time_s: float) -> None:
        self.destroyed_at_s = time_s

    def aim(self, way: glm.dvec3) -> None:
        """Its gun stays turned to its last shot."""
        self._aim = -heading_of(glm.conjugate(self._attitude()) * way)

    def smoke(self, time_s: float) -> None:
        """Every STEPS_PER_PUFF steps."""
        unit, dead_s = self.unit, time_s - self.destroyed_at_s
        if unit.health_share >= SMOKES_BELOW or dead_s > self.SMOULDERS_S:
            return
        size = self._size**0.6 * (0.6 if unit.is_alive else 1)
        self._emit(Burst(blasts.PLUME, unit.position + UP * 3, BREEZE_MPS, size))
        if 0 <= dead_s < self.BURNS_S:
            self._emit(Burst(blasts.BLAZE, unit.position, unit.velocity, self._size))

    def draw(self, drawn: DrawList) -> None:
        unit, radius_m = self.unit, self.unit.hit_radius_m
        away_m = drawn.sight.distance_m(unit.position, self._reach_m())
        if away_m < radius_m * DRAWN_WITHIN:
            place = unit.position - unit.velocity * drawn.lag_s
            self._draw_at(drawn, place, away_m, material_at(place, self._scenery, drawn.frame))

    def _prepare(self) -> None:
        """Makes its meshes now, and not in the middle of the fight."""
        unit = self.unit
        self._mesh, self._wreck = _whole(unit.kind, self._side), _wrecked(unit.kind, self._side)
        rim = (unit.position + direction(n * math.tau / 8) * unit.hit_radius_m for n in range(8))
        rise_m = HEIGHT_M - min(map(self._terrain.clearance, rim))
        raised_m = 0 if unit.type.speed_mps else clamp(rise_m, 0, unit.hit_radius_m * MOST_RAISED)
        self._to_foot = UP * (raised_m - HEIGHT_M)

    def _reach_m(self) -> float:
        return self.unit.hit_radius_m * 1.5

    def _attitude(self) -> glm.dquat:
        unit = self.unit
        if unit.type.speed_mps:
            return facing(unit.way, self._terrain.normal(unit.position.x, unit.position.z))
        return turn(-heading_of(unit.way), UP)

    def _draw_at(self, drawn: DrawList, place: glm.dvec3, away_m: float, paint: Material) -> None:
        transform = transforms.pose(place + self._to_foot, self._attitude())
        if away_m > NEARER_FROM_M:
            transform = shrunk_toward(drawn.sight.eye, NEARER) * transform
        drawn.items.append(self._item(drawn, transform, away_m, paint))

    def _item(self, drawn: DrawList, transform: glm.dmat4, away_m: float, paint: Material) -> Item:
        if not self.unit.is_alive:
            return Item(self._wreck, transform, paint)
        moves = away_m < self.unit.hit_radius_m * MOVES_WITHIN
        joints = self._joints(drawn.world_time_s) if moves else None
        return Item(self._mesh, transform, paint, joints)

    def _joints(self, time_s: float) -> Array:
        design, joints = DESIGNS[self.unit.kind], AT_REST[:2].copy()
        angle = (time_s * design.spin_rad_per_s + self._aim) % math.tau
        joints[1] = (*design.pivot, 1, *design.axis, angle)
        return joints


class ShipLook(UnitLook):
    """It leaves a wake, and sinks by the stern."""

    SMOULDERS_S = SINKS_IN_S * 0.85

    def _prepare(self) -> None:
        super()._prepare()
        self._wake = ship_model.wake()

    def _reach_m(self) -> float:
        return ship_model.WAKE_TO_Z

    def _attitude(self) -> glm.dquat:
        return turn(-heading_of(self.unit.way), UP)

    def _draw_at(self, drawn: DrawList, place: glm.dvec3, away_m: float, paint: Material) -> None:
        sunk = clamp((drawn.world_time_s - self.destroyed_at_s) / SINKS_IN_S, 0, 1)
        if sunk == 1:
            return
        listing = turn(SINKING_PITCH * sunk, RIGHT) * turn(SINKING_ROLL * sunk**0.5, FORWARD)
        waterline = place - UP * (HEIGHT_M + SINKS_M * sunk**3.5)
        transform = transforms.pose(waterline, self._attitude() * listing)
        drawn.items.append(self._item(drawn, transform, away_m, paint))
        if away_m < WAKE_WITHIN_M and glm.length(self.unit.velocity) > 1:
            drawn.items.append(Item.of(self._wake, transform, replace(paint, opacity=0.9)))


class PartLook(UnitLook):
    """A part of the airship. Shot off, an engine or a turret leaves only a fire."""

    BURNS_S = SMOULDERS_S = math.inf
    unit: AirshipPart

    def smoke(self, time_s: float) -> None:
        # After that, the hull's own fire takes over.
        if self.unit.ship.is_alive:
            super().smoke(time_s)

    def draw(self, drawn: DrawList) -> None:
        if self.unit.is_alive or self.unit.kind == "gondola":
            super().draw(drawn)

    def _attitude(self) -> glm.dquat:
        hangs = self.unit.kind == "turret" and self.unit.offset.y < 0
        return facing(self.unit.way, -UP if hangs else UP)

    def _draw_at(self, drawn: DrawList, place: glm.dvec3, away_m: float, paint: Material) -> None:
        transform = transforms.pose(place, self._attitude())
        drawn.items.append(self._item(drawn, transform, away_m, paint))


def look_of(unit: Unit) -> type[UnitLook]:
    if isinstance(unit, AirshipPart):
        return PartLook
    return ShipLook if unit.kind == "ship" else UnitLook

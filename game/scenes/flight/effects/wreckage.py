"""What is left of a plane: a burning fall, pieces that tumble over the land, and a scorch mark."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from pyglm import glm

from game.frame import BLACK, Item, Material, Picture
from game.geometry import shapes, transforms
from game.geometry.mesh import COLOUR, POSITION, UV, Mesh, joined
from game.geometry.transforms import FORWARD, UP
from game.scenes.flight.effects import bursts, emitters
from game.scenes.flight.look.battle import blasts
from game.scenes.flight.look.draw_list import DrawList, Emit
from game.world.controls import STEP_S, STEPS_PER_BEAT
from game.world.flight.events import Event
from game.world.grids import smoothstep
from game.world.particles import Burst
from game.world.plane.airframe import AT_REST, Airframe, PlaneModel
from game.world.plane.dynamics import GRAVITY
from game.world.plane.liveries import baked
from game.world.plane.pose import Pose
from game.world.terrain.ground import Terrain

# A piece keeps these shares of the plane's speed, and of its own at each bounce.
THROWN, BOUNCE, SKID = 0.22, 0.35, 0.6
SCATTER_MPS, LIFT_MPS, SPIN_RAD_PER_S = 9, 11, 7
RESTS_BELOW_MPS, RESTS_AT_M, SINKS_MPS = 2.5, 0.5, 1.5
SOOT = 0.45
# What lies farther out than this share of the span is a wing.
WING_FROM = 0.22
SCORCH_M, SCORCH_LIFT_M, SCORCHES_WITHIN_M, SCORCH_TEXELS = 18, 0.5, 12, 64
# A plane that is destroyed in the air, and higher than this, falls before it breaks up.
FALLS_FROM_M, DOWNED_BY = 12, ("shell", "missile", "plane")
FALL_DRAG_PER_S, FALL_MPS2, ROLL_RAD_PER_S = 0.22, 19, 4.5
NOSE_DROP = transforms.approach(2, STEP_S)
STEPS_PER_FLAME, STEPS_PER_SMOKE, SMOULDERS_S, MOST_WRECKS = STEPS_PER_BEAT, 48, 14, 16
# For a plane of the usual size.
PIECES_WITHIN_M, FALLING_WITHIN_M, STREWN_M = 700, 2500, 150
BURNT = Material(specular=(0.1, 0.1, 0.1))
SCORCH = Material(ambient=BLACK, diffuse=BLACK, specular=BLACK)


@dataclass
class Fragment:
    mesh: Mesh
    position: glm.dvec3
    attitude: glm.dquat
    velocity: glm.dvec3
    spin: glm.dvec3

    def step(self, terrain: Terrain) -> None:
        if not (self.velocity.x or self.velocity.y):
            return
        self.velocity = self.velocity - UP * (GRAVITY * STEP_S)
        x, y, z = self.position = self.position + self.velocity * STEP_S
        if rate := glm.length(self.spin):
            self.attitude = transforms.turn(rate * STEP_S, self.spin / rate) * self.attitude
        if y < 0 and terrain.is_water(x, z):
            self.velocity, self.spin = UP * -SINKS_MPS, glm.dvec3()
        if y < (floor_m := terrain.bed(x, z) + RESTS_AT_M):
            normal = terrain.normal(x, z)
            into = normal * min(0, glm.dot(self.velocity, normal))
            self.position, self.spin = glm.dvec3(x, floor_m, z), self.spin * SKID
            self.velocity = (self.velocity - into) * SKID - into * BOUNCE
            self.velocity *= glm.length(self.velocity) > RESTS_BELOW_MPS


class Wreckage:
    """On the ground."""

    def __init__(
        self, airframe: Airframe, pose: Pose, velocity: glm.dvec3, terrain: Terrain
    ) -> None:
        self._terrain, rng = terrain, np.random.default_rng(0)
        self.place, self.size, self.steps = pose.position, airframe.chase_scale, 0
        self.fragments = []
        for mesh, centre in _broken(airframe):
            scatter, spin = (glm.dvec3(*row) for row in rng.normal(size=(2, 3)).tolist())
            thrown = velocity * THROWN + scatter * SCATTER_MPS + UP * LIFT_MPS
            place = pose.place(centre)
            self.fragments.append(
                Fragment(mesh, place, pose.attitude, thrown, spin * SPIN_RAD_PER_S)
            )
        self._is_dry = not terrain.is_water(*self.place.xz)
        is_on_land = self._is_dry and terrain.clearance(self.place) < SCORCHES_WITHIN_M
        self._scorch = [_scorch_mark(self.place, terrain)] if is_on_land else []

    def step(self, emit: Emit) -> None:
        self.steps += 1
        if self.steps * STEP_S > SMOULDERS_S:
            return
        for fragment in self.fragments:
            fragment.step(self._terrain)
        if self.steps % STEPS_PER_SMOKE == 0:
            if self._scorch:
                emit(Burst(blasts.PLUME, self.place, size=0.7 * self.size**0.5))
            for fragment in self.fragments:
                if fragment.position.y > 0 or self._is_dry:
                    emit(Burst(emitters.SMOKE, fragment.position))

    def items(self) -> list[Item]:
        # With joints they share the plane's shader, so a crash compiles nothing.
        return self._scorch + [
            Item(each.mesh, transforms.pose(each.position, each.attitude), BURNT, AT_REST)
            for each in self.fragments
        ]


class FallingPlane:
    """It has lost a wing, so it rolls as it goes down."""

    def __init__(self, airframe: Airframe, pose: Pose, velocity: glm.dvec3) -> None:
        self.airframe, self.velocity, self.steps = airframe, velocity, 0
        self.start = self.position = pose.position
        self.attitude = pose.attitude
        self._roll = transforms.turn(ROLL_RAD_PER_S / airframe.chase_scale * STEP_S, FORWARD)

    def step(self, emit: Emit) -> None:
        self.steps += 1
        self.velocity = self.velocity * (1 - FALL_DRAG_PER_S * STEP_S) - UP * (FALL_MPS2 * STEP_S)
        self.position = self.position + self.velocity * STEP_S
        along = transforms.facing(self.velocity, self.attitude * UP)
        self.attitude = glm.slerp(self.attitude, along, NOSE_DROP) * self._roll
        if self.steps % STEPS_PER_FLAME == 0:
            size = self.airframe.chase_scale**0.7
            emit(Burst(blasts.FIERY_TRAIL, self.position, self.velocity * 0.5, size))

    def item(self, lag_s: float) -> Item:
        transform = transforms.pose(self.position - self.velocity * lag_s, self.attitude)
        return Item(_one_winged(self.airframe), transform, BURNT, AT_REST)


class Wrecks:
    def __init__(self, terrain: Terrain, emit: Emit) -> None:
        self._terrain, self._emit = terrain, emit
        self.falling: list[FallingPlane] = []
        self.lying: deque[Wreckage] = deque(maxlen=MOST_WRECKS)
        # Where falling planes have come down, and whether in water, until that has been heard.
        self.landed: list[tuple[glm.dvec3, bool]] = []

    def expect(self, models: Iterable[PlaneModel]) -> None:
        """Breaks these up now, and not in the middle of a fight."""
        _soot()
        for model in models:
            _one_winged(model.airframe)

    def add(self, model: PlaneModel, pose: Pose, crash: Event) -> None:
        airframe = model.airframe
        if crash.what in DOWNED_BY and self._terrain.clearance(pose.position) > FALLS_FROM_M:
            size = airframe.chase_scale**0.7
            self._emit(Burst(blasts.FIREBALL, pose.position, crash.velocity * 0.7, size))
            self.falling.append(FallingPlane(airframe, pose, crash.velocity))
        else:
            self._break_up(airframe, pose, crash.velocity, crash.place, crash.what == "water")

    def falling_from(self, place: glm.dvec3) -> FallingPlane | None:
        return next((plane for plane in self.falling if plane.start == place), None)

    def step(self) -> None:
        for plane in tuple(self.falling):
            plane.step(self._emit)
            if (height_m := self._terrain.clearance(plane.position)) <= 0:
                self.falling.remove(plane)
                place = plane.position - UP * height_m
                pose, is_wet = Pose(place + UP, plane.attitude), self._terrain.is_water(*place.xz)
                self._break_up(plane.airframe, pose, plane.velocity, place, is_wet)
                self.landed.append((place, is_wet))
        for wreck in self.lying:
            wreck.step(self._emit)

    def draw(self, drawn: DrawList) -> None:
        for plane in self.falling:
            size = plane.airframe.chase_scale
            if drawn.sight.distance_m(plane.position, STREWN_M) < FALLING_WITHIN_M * size:
                drawn.items.append(plane.item(drawn.lag_s))
        for wreck in self.lying:
            if drawn.sight.distance_m(wreck.place, STREWN_M) < PIECES_WITHIN_M * wreck.size:
                drawn.items += wreck.items()

    def _break_up(
        self, airframe: Airframe, pose: Pose, velocity: glm.dvec3, place: glm.dvec3, is_wet: bool
    ) -> None:
        self._emit(bursts.impact(place, velocity, is_wet, max(airframe.chase_scale, 1) ** 0.5))
        self.lying.append(Wreckage(airframe, pose, velocity, self._terrain))


@lru_cache(8)
def _one_winged(airframe: Airframe) -> Mesh:
    kept = _broken(airframe)
    wing = max(kept, key=lambda piece: piece[1].x) if len(kept) > 1 else None
    whole = joined(piece[0].placed(piece[1]) for piece in kept if piece is not wing)
    return Mesh(whole.vertices, whole.triangles, airframe.parts[0].mesh.two_sided)


@lru_cache(8)
def _broken(airframe: Airframe) -> list[tuple[Mesh, glm.dvec3]]:
    """The two wings, the nose and the tail, each around its own centre."""
    body, half_span_m = airframe.parts[0], airframe.wingtip.x
    mesh = baked(body) if body.pictures else body.mesh
    x, _y, z = mesh.points[mesh.triangles].mean(1).T
    part = np.where(np.abs(x) > half_span_m * WING_FROM, x > 0, 2 + (z > 0))
    pieces = []
    for number in np.unique(part):
        used, triangles = np.unique(mesh.triangles[part == number], return_inverse=True)
        vertices = mesh.vertices[used]
        centre = vertices[:, POSITION].mean(0)
        vertices[:, POSITION] -= centre
        vertices[:, COLOUR] *= SOOT
        piece = Mesh(vertices, triangles.reshape(-1, 3).astype(np.uint32), mesh.two_sided)
        pieces.append((piece, glm.dvec3(*centre.tolist())))
    return pieces


@cache
def _soot() -> Picture:
    """Darkest in the middle, and thinning out in streaks."""
    x, z = np.meshgrid(*[np.linspace(-1, 1, SCORCH_TEXELS)] * 2)
    rng, angles = np.random.default_rng(3), np.linspace(0, math.tau, 23, endpoint=False)
    rim = np.interp(np.arctan2(z, x), angles, rng.uniform(0.6, 1, len(angles)), period=math.tau)
    darkness = smoothstep(0, 0.8, 1 - np.hypot(x, z) / rim) * rng.uniform(0.7, 0.85, x.shape)
    pixels = np.full((*x.shape, 4), 255, np.uint8)
    pixels[..., 3] = 255 * darkness
    return Picture(pixels, (False, False))


def _scorch_mark(place: glm.dvec3, terrain: Terrain) -> Item:
    disc = shapes.lathe([(radius_m, 0) for radius_m in np.linspace(0, SCORCH_M, 5)], 14)
    ground = [terrain.surface(place.x + x, place.z + z) for x, _y, z in disc.points.tolist()]
    draped = disc.filled(POSITION.start + 1, np.add(ground, SCORCH_LIFT_M - place.y))
    draped = draped.filled(UV, disc.points[:, ::2] / (2 * SCORCH_M) + 0.5).painted(0, 0)
    # It shares the shader of a ship's wake, which every flight has compiled.
    return Item(draped, glm.translate(place), SCORCH, pictures=(_soot(),), see_through=True)

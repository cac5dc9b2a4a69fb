"""What is left of a crash: the plane's pieces tumbling over the land, and a scorch mark."""

import math
from dataclasses import dataclass

import numpy as np
from pyglm import glm

from game.frame import BLACK, Item, Material
from game.geometry import shapes, transforms
from game.geometry.mesh import COLOUR, POSITION, Mesh, joined
from game.geometry.transforms import UP
from game.world.controls import STEP_S
from game.world.plane.airframe import AT_REST, PlaneModel
from game.world.plane.dynamics import GRAVITY
from game.world.plane.pose import Pose
from game.world.terrain.ground import Terrain

# A piece keeps these shares of the plane's speed, and of its own at each bounce.
THROWN, BOUNCE, SKID = 0.22, 0.35, 0.6
SCATTER_MPS, LIFT_MPS, SPIN_RAD_PER_S = 9, 11, 7
RESTS_BELOW_MPS, RESTS_AT_M, SINKS_MPS = 2.5, 0.5, 1.5
SOOT = 0.45
# What lies farther out than this share of the span is a wing.
WING_FROM = 0.22
SCORCH_M, SCORCH_LIFT_M, SCORCHES_WITHIN_M = 15, 0.5, 12
BURNT = Material(specular=(0.1, 0.1, 0.1))
SCORCH = Material(ambient=BLACK, diffuse=BLACK, specular=BLACK, opacity=0.24)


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
    def __init__(
        self, model: PlaneModel, pose: Pose, velocity: glm.dvec3, terrain: Terrain
    ) -> None:
        self._terrain, rng = terrain, np.random.default_rng(0)
        self.fragments = []
        for mesh, centre in _broken(model.airframe.parts[0].mesh, model.airframe.wingtip.x):
            scatter, spin = (glm.dvec3(*row) for row in rng.normal(size=(2, 3)).tolist())
            thrown = velocity * THROWN + scatter * SCATTER_MPS + UP * LIFT_MPS
            place = pose.place(centre)
            self.fragments.append(
                Fragment(mesh, place, pose.attitude, thrown, spin * SPIN_RAD_PER_S)
            )
        place = pose.position
        is_on_land = terrain.clearance(place) < SCORCHES_WITHIN_M and not terrain.is_water(
            *place.xz
        )
        self._scorch = [_scorch_mark(place, terrain)] if is_on_land else []

    def step(self) -> None:
        for fragment in self.fragments:
            fragment.step(self._terrain)

    def items(self) -> list[Item]:
        # With joints they share the plane's shader, so a crash compiles nothing.
        return self._scorch + [
            Item(each.mesh, transforms.pose(each.position, each.attitude), BURNT, AT_REST)
            for each in self.fragments
        ]


def _broken(mesh: Mesh, half_span_m: float) -> list[tuple[Mesh, glm.dvec3]]:
    """The two wings, the nose and the tail, each around its own centre."""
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


def _scorch_mark(place: glm.dvec3, terrain: Terrain) -> Item:
    """Ragged, see-through discs laid over each other, and so darkest in the middle."""
    discs = []
    for layer, share in enumerate((1, 0.8, 0.6, 0.45, 0.3)):
        disc = shapes.lathe([(0, 0), (SCORCH_M * share / 2, 0), (SCORCH_M * share, 0)], 14)
        x, _y, z = disc.points.T
        ragged = 1 + 0.22 * np.sin(np.arctan2(z, x) * 5 + layer * math.e)
        x, z = x * ragged, z * ragged
        ground = [
            terrain.surface(place.x + a, place.z + b)
            for a, b in zip(x.tolist(), z.tolist(), strict=True)
        ]
        discs.append(
            disc.filled(POSITION, np.column_stack([x, np.add(ground, SCORCH_LIFT_M - place.y), z]))
        )
    return Item(joined(discs).painted(0, 0), glm.translate(place), SCORCH, AT_REST)

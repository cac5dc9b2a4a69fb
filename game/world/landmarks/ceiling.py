"""Outlines the landmarks from above, for the pilots and the planner that must keep over them."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from pyglm import glm

from game.geometry.solids import Capsule, Solid
from game.world.grids import Grid
from game.world.landmarks.landmark import Landmark, Piece

# Less than a ceiling reaches around each point.
STEP_M = 25
# What travels farther than this is low, such as a boat or a train, or hangs from what is fixed.
TRAVELS_M = 60


def tops(landmarks: Sequence[Landmark]) -> Grid:
    """Rows of x, y and z, on top of every solid."""
    points = [point for each in landmarks for piece in each.pieces for point in _tops(piece)]
    return np.array([tuple(point) for point in points]).reshape(-1, 3)


def _tops(piece: Piece) -> Iterator[glm.dvec3]:
    if piece.motion and piece.solids and piece.motion.range_m < TRAVELS_M:
        # It turns on the spot, like a rotor, so it may be anywhere in its sphere.
        reach = np.linspace(-piece.radius_m, piece.radius_m, 2 + int(2 * piece.radius_m / STEP_M))
        centre = piece.placement.position
        yield from (centre + glm.dvec3(x, piece.radius_m, z) for x in reach for z in reach)
    elif not piece.motion:
        yield from (piece.placement.to_world(p) for solid in piece.solids for p in _lattice(solid))


def _lattice(solid: Solid) -> Iterator[glm.dvec3]:
    if isinstance(solid, Capsule):
        for share in _shares(glm.distance(solid.start.xz, solid.end.xz)):
            centre = glm.mix(solid.start, solid.end, share)
            for x in _spread(solid.radius_m):
                yield from (
                    centre + glm.dvec3(x, solid.radius_m, z) for z in _spread(solid.radius_m)
                )
    else:
        half = solid.half_size
        for x in _spread(half.x):
            for z in _spread(half.z):
                yield from (
                    solid.centre + solid.attitude * glm.dvec3(x, y, z) for y in (-half.y, half.y)
                )


def _shares(length_m: float) -> list[float]:
    count = max(1, math.ceil(length_m / STEP_M))
    return [n / count for n in range(count + 1)]


def _spread(half_m: float) -> list[float]:
    return [0] if half_m < STEP_M / 4 else [half_m * (2 * s - 1) for s in _shares(2 * half_m)]

"""Scales and turns an imported model, and makes an aircraft of it."""

import math
from collections.abc import Collection, Sequence

import numpy as np
from msgspec import structs
from pyglm import glm

from game.frame import Part
from game.geometry.mesh import Array, joined
from game.geometry.simplify import clustered
from game.geometry.transforms import RIGHT, UP
from game.world.plane import airframe, detail
from game.world.plane.aircraft import Aircraft
from game.world.plane.airframe import PlaneModel

SHADOW_TRIANGLES = 250
# A part that is clearer than this casts no shadow.
SHADOW_OPACITY = 0.5
PLANE_SIZE_M = 13
TURNS = {"turn": glm.rotate(math.pi / 2, UP), "tip": glm.rotate(math.pi / 2, RIGHT)}


def points_of(parts: Sequence[Part]) -> Array:
    return np.concatenate([part.mesh.points for part in parts])


def _moved(part: Part, matrix: glm.dmat4) -> Part:
    mesh = part.mesh.transformed(matrix)
    return part._replace(mesh=mesh, coarse=part.coarse and _moved(part.coarse, matrix))


def _all_moved(parts: Sequence[Part], matrix: glm.dmat4) -> list[Part]:
    return [_moved(part, matrix) for part in parts]


def fitted(parts: Sequence[Part], size: float) -> list[Part]:
    """Centred, with its longest side this long."""
    points = points_of(parts).astype(float)
    low, high = points.min(0), points.max(0)
    scale = glm.scale(glm.dvec3(size / (high - low).max()))
    return _all_moved(parts, scale * glm.translate(glm.dvec3((-(low + high) / 2).tolist())))


def drawable(parts: Sequence[Part]) -> list[Part]:
    """About one unit in radius."""
    return detail.with_levels_of_detail(fitted(parts, 2))


def nose_forward(parts: Sequence[Part]) -> list[Part]:
    """A guess: a plane is flattest from above, alike on left and right, and tallest at the tail."""
    points = points_of(parts)
    sides = np.ptp(points, axis=0)
    # Most files have y up, so another axis must be clearly flatter.
    up = int(sides.argmin()) if sides[1] > 1.25 * sides.min() else 1
    filled = np.histogramdd(points, 12)[0] > 0
    along = max(
        (axis for axis in range(3) if axis != up),
        key=lambda axis: ((filled != np.flip(filled, axis)).sum(), axis),
    )
    tall_end = points[points[:, up] >= np.quantile(points[:, up], 0.995), along].mean()
    if abs(tall_end) < 0.45 * points[:, along].max():
        # The top is a wing or a cabin and not a fin, so the tail is the slender end.
        tall_end = -(np.argwhere(filled)[:, along].mean() - 5.5)
    y, z = np.eye(3)[up], np.eye(3)[along] * (1 if tall_end >= 0 else -1)
    turn = np.eye(4)
    turn[:3, :3] = [np.cross(y, z), y, z]
    return _all_moved(parts, glm.dmat4(*turn.T.ravel().tolist()))


def as_aircraft(
    parts: Sequence[Part], aircraft: Aircraft, written: Collection[str], turns: Sequence[str]
) -> PlaneModel:
    """`written` are the keys that its file sets. `turns` are the player's corrections, in order."""
    parts = nose_forward(parts)
    for name in turns:
        parts = _all_moved(parts, TURNS[name])
    parts = fitted(parts, PLANE_SIZE_M)
    points = points_of(parts)
    top, tail = points[:, 1].max(), points[points[:, 2].argmax()]
    places = {
        "nozzles": ((0, float(tail[1]) / 2, float(tail[2])),),
        "cockpit": (0, float(top) + 0.4, -1),
        "extent_m": tuple(np.maximum(np.ptp(points, axis=0)[::2], 1).tolist()),
    }
    guessed = {key: place for key, place in places.items() if key not in written}
    casting = [part for part in parts if part.opacity >= SHADOW_OPACITY] or parts
    shadow = clustered(joined((part.coarse or part).mesh for part in casting), SHADOW_TRIANGLES)
    frame = airframe.around(parts, shadow, aircraft.gear)
    return PlaneModel(structs.replace(aircraft, **guessed), frame)

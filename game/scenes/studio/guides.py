"""Lines that explain the scene: paths, axes, a stack's trace, and where lights reach."""

import math
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations

import numpy as np
from pyglm import glm

from game.frame import View
from game.geometry.mesh import Array, Rgb, rgb, scaled
from game.geometry.projective import projected
from game.geometry.transforms import FORWARD
from game.scenes.studio import colour_models, optics, placing, stack
from game.scenes.studio.recipe import Lamp, Motion, StudioRecipe, Thing
from game.scenes.vertex_rows import line_rows

AXIS_COLOURS: tuple[Rgb, ...] = ((1, 0.2, 0.15), (0.2, 0.95, 0.3), (0.25, 0.5, 1))
PICKED_COLOUR, TRACE_COLOUR, GRID_COLOUR = (1, 0.44, 0.11), (0.9, 0.85, 0.5), (0.13, 0.14, 0.17)
OWN_AXIS_LENGTH, WORLD_AXIS_LENGTHS, GRID_REACH = 1.6, (5, 2.5, 3.4), 5
ABOVE_FLOOR, NEARER_SHARE = 0.03, 0.4
# How bright a light's guides are, while it is picked and while it is not.
PICKED_SHARE, UNPICKED_SHARE = 0.7, 0.35
RANGE_COLOUR = (0.14, 0.36, 0.42)
CONE_LENGTH, CONE_RAYS, RAY_LENGTH = 14, 8, 1.4
TRACE_POINTS_PER_STEP = 16
_ANGLES = np.linspace(0, math.tau, 49)
CIRCLE = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], 1)
RECTANGLE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])


def line(points: Iterable[Iterable[float]], colour: Rgb | Array, pixels: float = 1.3) -> Array:
    """It hides as much as it is bright."""
    places = points if isinstance(points, np.ndarray) else np.array([tuple(p) for p in points])
    rgba = np.empty((len(places), 4))
    rgba[:, :3], rgba[:, 3] = colour, np.max(colour)
    return line_rows(places, -pixels, rgba)


@lru_cache(64)
def path(motion: Motion, at: tuple[float, ...], colour: str) -> Array:
    points = (glm.dvec3(*at) + placing.on_path(motion, step / 60) for step in range(61))
    return line(points, scaled(rgb(colour), 0.5))


def ring(centre: glm.dvec3, radius: float, floor_y: float) -> Array:
    points = np.insert(CIRCLE * radius + (centre.x, centre.z), 1, floor_y + ABOVE_FLOOR, 1)
    return line(points, PICKED_COLOUR)


def world_axis_ends() -> list[glm.dvec3]:
    return [glm.dvec3(*a) * size for a, size in zip(stack.AXES, WORLD_AXIS_LENGTHS, strict=True)]


@cache
def world_axes(floor_y: float) -> Array:
    """And a grid of unit squares, level with the origin."""
    lift, far = glm.dvec3(0, ABOVE_FLOOR * (floor_y == 0), 0), GRID_REACH
    marks = range(-far, far + 1)
    grid = [((n, lift.y, -far), (n, lift.y, far)) for n in marks]
    grid += [((-far, lift.y, n), (far, lift.y, n)) for n in marks]
    axes = (
        line((lift, end + lift), scaled(colour, 0.7))
        for end, colour in zip(world_axis_ends(), AXIS_COLOURS, strict=True)
    )
    return np.concatenate([*(line(ends, GRID_COLOUR, 1) for ends in grid), *axes])


def own_axis_ends(matrix: glm.dmat4) -> list[glm.dvec3]:
    """An axis along which w falls is cut short, well before it would run off to infinity."""
    *slopes, w = glm.row(matrix, 3)
    lengths = (min(OWN_AXIS_LENGTH, abs(w / s) / 2) if s < 0 else OWN_AXIS_LENGTH for s in slopes)
    return [projected(matrix, glm.dvec3(*a) * n) for a, n in zip(stack.AXES, lengths, strict=True)]


def in_front(point: glm.dvec3, view: View) -> glm.dvec3:
    """Nearer along its line of sight, where the object that it belongs to does not hide it."""
    way, ahead = point - view.eye, view.rotation * FORWARD
    return point - (ahead * glm.dot(way, ahead) if view.orthographic_m else way) * NEARER_SHARE


def own_axes(matrix: glm.dmat4, view: View) -> Iterator[Array]:
    origin = in_front(projected(matrix, glm.dvec3()), view)
    for end, colour in zip(own_axis_ends(matrix), AXIS_COLOURS, strict=True):
        yield line((origin, in_front(end, view)), colour, 2.4)


@lru_cache(4)
def _whole_trace(thing: Thing) -> Array:
    count = len(stack.steps_of(thing)) * TRACE_POINTS_PER_STEP
    return np.array([placing.home(thing, n / TRACE_POINTS_PER_STEP) for n in range(count + 1)])


def trace(thing: Thing, shown: float) -> Iterator[Array]:
    """The way that the object's origin has come, a line for each step."""
    points, each = _whole_trace(thing), TRACE_POINTS_PER_STEP
    for first in range(0, len(points) - 1, each):
        done = points[first : int(min(first + each, shown * each)) + 1]
        if len(done) > 1:
            yield line(done, TRACE_COLOUR, 1.8)


def cube_edges(matrix: glm.dmat4) -> Iterator[Array]:
    for ends in combinations(colour_models.CUBE_CORNERS, 2):
        if math.dist(*ends) == 1:
            points = (projected(matrix, colour_models.point_of("rgb-cube", end)) for end in ends)
            yield line(points, np.array(ends), 1.6)


def lamp_axes(lamp: Lamp, time_s: float) -> Array:
    """Rows of its level side, its other side and its way, as area_light.glsl has them."""
    way = optics.shining(lamp, time_s)
    across = glm.normalize(glm.dvec3(-way.z, 0, way.x + 1e-9))
    return np.array([across, glm.cross(across, way), way])


def of_lamp(lamp: Lamp, recipe: StudioRecipe, time_s: float, is_picked: bool) -> Iterator[Array]:
    place = np.array(placing.place(lamp, time_s))
    colour = scaled(rgb(lamp.colour), PICKED_SHARE if is_picked else UNPICKED_SHARE)
    reach = optics.range_of(lamp, recipe.switches, 0.5)
    has_range = is_picked and math.isfinite(reach)
    if lamp.kind == "point":
        for plane in ((0, 1), (0, 2), (1, 2)) if has_range else ():
            yield line(place + CIRCLE @ np.eye(3)[list(plane)] * reach, RANGE_COLOUR)
        return
    axes = lamp_axes(lamp, time_s)
    if lamp.kind == "spot":
        length = CONE_LENGTH if is_picked else RAY_LENGTH
        yield from _cone(
            place, _rim(axes, math.radians(lamp.cone_deg)), length, recipe.floor_y, colour
        )
    else:
        halves = np.array(lamp.size) / 2 if lamp.kind == "area" else 0.4
        for corner in place + (RECTANGLE[:4] * halves) @ axes[:2]:
            yield line((corner, corner + axes[2] * RAY_LENGTH), colour)
    if has_range:
        # The cap of the sphere that lies within its beam.
        half_angle = math.radians(lamp.cone_deg if lamp.kind == "spot" else 90)
        angles = np.linspace(-half_angle, half_angle, 25)[:, None]
        yield line(place + _rim(axes, half_angle) * reach, RANGE_COLOUR)
        for side in axes[:2]:
            yield line(
                place + (side * np.sin(angles) + axes[2] * np.cos(angles)) * reach, RANGE_COLOUR
            )


def _rim(axes: Array, half_angle: float) -> Array:
    return np.asarray(CIRCLE @ axes[:2] * math.sin(half_angle) + axes[2] * math.cos(half_angle))


def _cone(place: Array, ways: Array, length: float, floor_y: float, colour: Rgb) -> Iterator[Array]:
    """It ends on the floor, where it outlines the pool of light."""
    height = place[1] - floor_y - ABOVE_FLOOR
    to_floor = height / np.maximum(-ways[:, 1:2], 1e-9) if height > 0 else math.inf
    reach: Array = np.asarray(to_floor).clip(max=length)
    rim = place + ways * reach
    yield line(rim, colour)
    for end in rim[: -1 : (len(rim) - 1) // CONE_RAYS]:
        yield line((place, end), colour)

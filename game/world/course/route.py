"""A smooth line through the air, with gates along it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import numpy as np
from msgspec import Meta
from pyglm import glm

from game.geometry.mesh import unit
from game.world.course import planner
from game.world.grids import Grid
from game.world.recipes import Height, Place, Seed, Table
from game.world.terrain.ground import Terrain

GAP_M = 25
RUN_UP_M = 500
CLOSEST_RINGS_M, LONGEST_M = 50, 100_000


class CourseRecipe(Table, frozen=True):
    """Without `rings`, a course is found that follows the land."""

    # Each is x, z, and the height above the ground.
    rings: tuple[tuple[Place, Place, Height], ...] = ()
    ring_radius_m: Annotated[float, Meta(ge=8, le=200)] = 26
    style: planner.CourseStyle = "valley"
    length_m: Annotated[float, Meta(ge=1500, le=30_000)] = 8000
    height_m: Annotated[float, Meta(ge=10, le=2000)] = 34
    spacing_m: Annotated[float, Meta(ge=200, le=1200)] = 550
    twist: Annotated[int, Meta(ge=1, le=3)] = 2
    seed: Seed = 1
    time_limit_s: Annotated[float, Meta(ge=10, le=900)] = 60
    drones: Annotated[int, Meta(ge=0, le=12)] = 0
    # How far to the side of the airstrip's centre line a landing starts.
    offset_m: Annotated[float, Meta(ge=-1000, le=1000)] = 0

    def __post_init__(self) -> None:
        gaps = np.linalg.norm(np.diff(np.reshape(self.rings, (-1, 3))[:, :2], axis=0), axis=1)
        if len(self.rings) == 1 or (gaps < CLOSEST_RINGS_M).any() or gaps.sum() > LONGEST_M:
            raise ValueError("`rings` needs two or more, 50 m or more apart and within 100 km")


@dataclass(frozen=True, eq=False)
class Route:
    # About GAP_M apart.
    points: Grid
    # The indices of the points that have a ring or a target.
    gates: Grid

    @cached_property
    def places(self) -> list[glm.dvec3]:
        return [glm.dvec3(point) for point in self.points.tolist()]

    @cached_property
    def ways(self) -> list[glm.dvec3]:
        return [glm.dvec3(way) for way in unit(np.gradient(self.points, axis=0) + 1e-9).tolist()]

    def place_at(self, index: float) -> glm.dvec3:
        """Past the end, the line runs straight on."""
        whole = min(int(index), len(self.places) - 2)
        return glm.mix(self.places[whole], self.places[whole + 1], index - whole)


def _curve(knots: Grid) -> tuple[Grid, Grid]:
    """A Hermite spline through the knots, and the index of each knot on it."""
    gaps = np.linalg.norm(np.diff(knots, axis=0), axis=1)
    ways = unit(np.gradient(knots, np.append(0, gaps.cumsum()), axis=0))
    counts = np.maximum(np.rint(gaps / GAP_M).astype(int), 1)
    span = np.arange(len(gaps)).repeat(counts)
    t = np.concatenate([np.arange(count) / count for count in counts])[:, None]
    chord = knots[span + 1] - knots[span]
    lean = (ways[span] * (1 - t) - ways[span + 1] * t) * gaps[span, None] + chord * (2 * t - 1)
    points = knots[span] + chord * t + lean * t * (1 - t)
    return np.vstack([points, knots[-1]]), np.append(0, counts.cumsum())


def _spaced_gates(points: Grid, terrain: Terrain, spacing_m: float) -> Grid:
    """As far apart as wished, but each in plain sight of the one before."""
    gates, shares = [RUN_UP_M // GAP_M], np.linspace(0, 1, 40)[:, None]
    while gates[-1] + 8 < len(points):
        for following in range(min(gates[-1] + int(spacing_m / GAP_M), len(points) - 1), 0, -1):
            x, y, z = (points[gates[-1]] * (1 - shares) + points[following] * shares).T
            if following <= gates[-1] + 8 or (y - terrain.ceiling(x, z)).min() > 12:
                break
        gates.append(following)
    return np.array(gates)


def smoothed(values: Grid, width: int) -> Grid:
    """A Gaussian blur along the first axis, which leaves straight ends as they are."""
    weights = np.exp(-0.5 * (np.arange(-3 * width, 3 * width + 1) / width) ** 2)
    padded = np.pad(values, ((3 * width,) * 2, (0, 0)), "reflect", reflect_type="odd")
    return np.stack([np.convolve(each, weights / weights.sum(), "valid") for each in padded.T], 1)


def through(points: Sequence[glm.dvec3]) -> Route:
    """A route with no gates, such as an approach."""
    return Route(np.array([point.to_tuple() for point in points]), np.zeros(0, int))


def plan(recipe: CourseRecipe, terrain: Terrain) -> Route:
    if recipe.rings:
        return _through_rings(recipe, terrain)
    line = planner.find_line(terrain, recipe.length_m, recipe.style, recipe.twist, recipe.seed)
    x, z = _curve(line)[0].T
    floor, run_up = terrain.ceiling(x, z) + recipe.height_m, slice(RUN_UP_M // GAP_M + 1)
    # The run-up is level, so that the first ring lies straight ahead.
    floor[run_up] = floor[run_up].max()
    heights = planner.flyable_heights(floor, GAP_M, recipe.style)
    heights[run_up] = np.maximum(heights[run_up], heights[run_up][-1])
    points = np.stack([x, heights, z], 1)
    return Route(points, _spaced_gates(points, terrain, recipe.spacing_m))


def _through_rings(recipe: CourseRecipe, terrain: Terrain) -> Route:
    knots = np.array([(x, terrain.surface(x, z) + height, z) for x, z, height in recipe.rings])
    run_up = knots[0] - unit((knots[1] - knots[0]) * (1, 0, 1)) * RUN_UP_M
    points, at_knots = _curve(np.vstack([run_up, knots]))
    floor = terrain.ceiling(points[:, 0], points[:, 2]) + 15
    points[:, 1] = np.maximum(points[:, 1], planner.flyable_heights(floor, GAP_M, "dive"))
    points[at_knots[1:]] = knots
    return Route(points, at_knots[1:])

"""A smooth line through the air, with gates along it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from pyglm import glm

from game.geometry.mesh import unit
from game.geometry.transforms import direction, xyz
from game.world.course import planner
from game.world.course.airstrip import GLIDE_SLOPE, Airstrip
from game.world.course.recipe import CourseRecipe, Rings
from game.world.grids import Grid
from game.world.terrain.ground import Terrain

GAP_M = 25
RUN_UP_M = 500
# After a take-off the first ring stands this far down the runway's line. Before a landing the last
# one stands this far from the threshold, and the line is straight from this far.
CLIMB_OUT_M, FINAL_M, LINED_UP_M = 1300, 1400, 1900
BASE_TURN_M, BASE_CLEAR_M = 550, 80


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

    def nearest(self, place: glm.dvec3) -> int:
        """The index of the nearest of its points."""
        offsets = self.points - tuple(place)
        return int(np.einsum("ij,ij->i", offsets, offsets).argmin())

    def place_at(self, index: float) -> glm.dvec3:
        """Past the end, the line runs straight on."""
        whole = min(int(index), len(self.places) - 2)
        return glm.mix(self.places[whole], self.places[whole + 1], index - whole)


def _curve(knots: Grid, headings_deg: Mapping[int, float] | None = None) -> tuple[Grid, Grid]:
    """A Hermite spline through the knots, and the index of each knot on it.

    It passes the knots that are among `headings_deg` on those headings.
    """
    gaps = np.linalg.norm(np.diff(knots, axis=0), axis=1)
    ways = unit(np.gradient(knots, np.append(0, gaps.cumsum()), axis=0))
    for index, heading_deg in (headings_deg or {}).items():
        ways[index] = tuple(direction(math.radians(heading_deg), math.asin(ways[index, 1])))
    counts = np.maximum(np.rint(gaps / GAP_M).astype(int), 1)
    span = np.arange(len(gaps)).repeat(counts)
    t = np.concatenate([np.arange(count) / count for count in counts])[:, None]
    chord = knots[span + 1] - knots[span]
    lean = (ways[span] * (1 - t) - ways[span + 1] * t) * gaps[span, None] + chord * (2 * t - 1)
    points = knots[span] + chord * t + lean * t * (1 - t)
    return np.vstack([points, knots[-1]]), np.append(0, counts.cumsum())


def _spaced_gates(points: Grid, terrain: Terrain, spacing_m: float, first: int) -> Grid:
    """As far apart as wished, but each in plain sight of the one before."""
    gates, shares = [first], np.linspace(0, 1, 40)[:, None]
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
    return Route(np.array([tuple(point) for point in points]), np.zeros(0, int))


def plan(
    recipe: CourseRecipe,
    terrain: Terrain,
    departure: Airstrip | None = None,
    arrival: Airstrip | None = None,
) -> Route:
    """It begins above the runway of any `departure`, and ends on the approach to any `arrival`."""
    if recipe.rings or (recipe.start_m and arrival):
        return through_rings(recipe.lapped, recipe, terrain, departure, arrival)
    line = _found_line(recipe, terrain, departure, arrival)
    x, z = _curve(line)[0].T
    first = (CLIMB_OUT_M if departure else RUN_UP_M) // GAP_M
    # From 1 to -1 and back, from gate to gate. It fades in after the first, and out to the last.
    gates_on = (np.arange(len(x)) - first) / int(recipe.spacing_m / GAP_M)
    fade = np.clip(np.minimum(gates_on, gates_on[-1] - gates_on - bool(arrival)), 0, 1)
    swing = np.cos(np.pi * gates_on)
    if recipe.weave_m:
        east, south = unit(np.gradient(np.stack([x, z], 1), axis=0)).T * swing * fade
        x, z = x - south * recipe.weave_m, z + east * recipe.weave_m
    floor, run_up = terrain.ceiling(x, z) + recipe.height_m, slice(first + 1)
    # The run-up is level, so that the first ring lies straight ahead.
    floor[run_up] = floor[run_up].max()
    if recipe.start_m and not departure:
        floor[run_up] = max(floor[0], _above_ground(recipe.start_m, terrain)[1])
    if arrival:
        floor[-1] = max(floor[-1], _on_the_slope(arrival, FINAL_M)[1])
    heights = planner.flyable_heights(floor, GAP_M, recipe.style)
    run_up_heights: Grid = heights[run_up]
    heights[run_up] = run_up_heights.clip(min=run_up_heights[-1])
    points = np.stack([x, heights + (1 - swing) / 2 * fade * recipe.swell_m, z], 1)
    gates = _spaced_gates(points, terrain, recipe.spacing_m, first)
    return Route(points, gates)


def _found_line(
    recipe: CourseRecipe, terrain: Terrain, departure: Airstrip | None, arrival: Airstrip | None
) -> Grid:
    find = partial(
        planner.find_line,
        *(terrain, recipe.length_m, recipe.style, recipe.twist, recipe.seed),
        around=recipe.around,
    )

    def onward(strip: Airstrip, from_m: float, to_m: float) -> Grid:
        """Straight down its line, and then wherever the land leads."""
        *straight, (x, z) = (
            tuple(strip.place(0, 0, along_m).xz)
            for along_m in np.arange(from_m, to_m + 1, planner.STRIDE_M).tolist()
        )
        return np.vstack([straight, find((x, z, strip.heading))])

    if departure:
        return onward(departure, 0, CLIMB_OUT_M)
    if arrival:
        length_m = arrival.length_m
        return onward(arrival.reversed, length_m + FINAL_M, length_m + LINED_UP_M)[::-1]
    if recipe.start_m:
        return find((*recipe.start_m[:2], math.radians(recipe.start_heading_deg or 0)))
    return find()


def _on_the_slope(strip: Airstrip, before_m: float) -> tuple[float, float, float]:
    return xyz(strip.place(0, strip.slope_m(-before_m), -before_m))


def _above_ground(spot: Sequence[float], terrain: Terrain) -> tuple[float, float, float]:
    x, z, height_m = spot[:3]
    return x, terrain.surface(x, z) + height_m, z


def _base_turn(strip: Airstrip, last: glm.dvec3, terrain: Terrain) -> list[tuple[float, ...]]:
    """Half a circle onto the approach, for a course that would reach it from the wrong way."""
    right_m, _up_m, along_m = strip.local(last)
    if along_m + LINED_UP_M < abs(right_m):
        return []
    side_m, up_m = math.copysign(BASE_TURN_M, right_m), strip.slope_m(-LINED_UP_M)
    places = (
        strip.place(2 * side_m, up_m, -LINED_UP_M),
        strip.place(side_m, up_m, -LINED_UP_M - BASE_TURN_M),
    )
    return [(x, max(y, terrain.surface(x, z) + BASE_CLEAR_M), z) for x, y, z in places]


def through_rings(
    rings: Rings,
    recipe: CourseRecipe,
    terrain: Terrain,
    departure: Airstrip | None = None,
    arrival: Airstrip | None = None,
) -> Route:
    """From the `recipe`'s start, if it has one."""
    knots = np.reshape([_above_ground(ring, terrain) for ring in rings], (-1, 3))
    if arrival:
        last = _above_ground(rings[-1] if rings else recipe.start_m or (), terrain)
        final = (_on_the_slope(arrival, m) for m in (LINED_UP_M, FINAL_M))
        knots = np.vstack([knots, *_base_turn(arrival, glm.dvec3(*last), terrain), *final])
    headings_deg = {}
    if departure:
        run_up, climbed, first = (
            np.array(tuple(departure.place(0, along_m * GLIDE_SLOPE / 2, along_m)))
            for along_m in (0, CLIMB_OUT_M / 2, CLIMB_OUT_M)
        )
        run_up, knots = np.array([run_up, climbed]), np.vstack([first, knots])
    elif recipe.start_m:
        run_up = np.array(_above_ground(recipe.start_m, terrain))
        if recipe.start_heading_deg is not None:
            headings_deg[0] = recipe.start_heading_deg
    else:
        run_up = knots[0] - unit((knots[1] - knots[0]) * (1, 0, 1)) * RUN_UP_M
    first_ring = 3 if departure else 1
    headings_deg |= {n: ring[4] for n, ring in enumerate(rings, first_ring) if ring[4:]}
    points, at_knots = _curve(np.vstack([run_up, knots]), headings_deg)
    floor = terrain.ceiling(points[:, 0], points[:, 2]) + 15
    points[:, 1] = np.maximum(points[:, 1], planner.flyable_heights(floor, GAP_M, "dive"))
    gates = at_knots[-len(knots) :]
    points[gates] = knots
    return Route(points, gates)

"""A shaded map of the ground that a level uses, with north up."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from pyglm import glm

from game.geometry.mesh import Array, rgb
from game.scenes.breakdown import Comparison
from game.scenes.readouts import Map, Marker
from game.world.course.route import Route
from game.world.flight.track import SAMPLE_S, Track
from game.world.recipes import GroundRecipe
from game.world.terrain.ground import Terrain

PIXELS, SAMPLES_PER_SPOT = 256, 5
# A lake has the colour of sea that is this deep.
LAKE_M = -20
# No plane flies this far from one spot of a track to the next: it was put back on the course.
LEAP_M = 120
NO_TRACK = np.zeros((0, 3))


class Chart:
    def __init__(
        self,
        land: Terrain,
        ground: GroundRecipe,
        route: Route,
        whole: bool,
        track: Array = NO_TRACK,
    ) -> None:
        """It frames the route and the `track`, or shows the `whole` world around the start."""
        self._with_track = partial(Chart, land, ground, route, whole)
        self._wraps, points = whole, np.vstack([route.points, track])
        self._corner, self.span_m = points[0, ::2] - land.span_m / 2, land.span_m
        if not whole:
            low, high = points[:, ::2].min(0), points[:, ::2].max(0)
            self.span_m = float((high - low).max() * 1.15 + 600)
            self._corner = (low + high - self.span_m) / 2
        steps = np.arange(PIXELS) * (self.span_m / PIXELS)
        columns, rows = (
            ((edge + steps) // land.cell_m).astype(int) % len(land.heights) for edge in self._corner
        )
        heights = land.heights[np.ix_(rows, columns)]
        slope = sum(np.gradient(heights, self.span_m / PIXELS))
        heights[land.in_lakes(*np.meshgrid(columns * land.cell_m, rows * land.cell_m))] = LAKE_M
        levels = (
            -30,
            -0.1,
            0,
            ground.tree_line_m,
            max(ground.snow_line_m, ground.tree_line_m) + 60,
        )
        inks = [rgb(c) for c in (ground.deep_water, ground.shallows, ground.grass, ground.rock)]
        colours = np.stack(
            [np.interp(heights, levels, c) for c in np.array([*inks, (1, 1, 1)]).T], -1
        )
        light = np.where(heights > 0, 0.9 + np.tanh(slope * 1.5) * 0.35, 0.9)
        self.pixels = ((colours * light[..., None]).clip(0, 1) * 255).astype(np.uint8)
        self.route = [] if whole else list(map(self.spot, route.places[::4] + route.places[-1:]))

    def map(self, place: glm.dvec3, heading: float, markers: Sequence[Marker]) -> Map:
        goals = [self.spot(each.place) for each in markers if not each.symbol]
        sites = [(each.symbol, self.spot(each.place)) for each in markers if each.symbol]
        return Map(self.pixels, self.route, self.spot(place), heading, goals, sites=sites)

    def map_of(self, flown: Track, comparison: Comparison | None) -> Map:
        """It takes in more land if the plane has flown off this chart."""
        track = flown.rows[::SAMPLES_PER_SPOT, :3]
        from_corner_m = track[:, ::2] - self._corner
        is_inside = from_corner_m.min() >= 0 and from_corner_m.max() <= self.span_m
        chart = self if is_inside else self._with_track(track)
        path = [chart.spot(glm.dvec3(*place)) for place in track.tolist()]
        leaps = np.flatnonzero(np.linalg.norm(np.diff(track, axis=0), axis=1) > LEAP_M).tolist()
        sections = comparison.sections if comparison else ()
        ends_s = [section.ends_at_s for section in sections[:-1]]
        within = np.searchsorted(ends_s, np.arange(len(path)) * SAMPLES_PER_SPOT * SAMPLE_S)
        is_losing = [sections[index].lost_s > 0 for index in within.tolist()] if sections else []
        route = chart.route if self.route else []
        bare = Map(chart.pixels, route, path[-1], heading=0, goals=[])
        return bare._replace(flown=path, is_losing=is_losing, leaps=leaps)

    def spot(self, place: glm.dvec3) -> tuple[float, float]:
        """In 0..1 from the top left."""
        west, north = self._corner.tolist()
        x, y = (place.x - west) / self.span_m, (place.z - north) / self.span_m
        return (x % 1, y % 1) if self._wraps else (min(max(x, 0), 1), min(max(y, 0), 1))

"""The ground under a structure, and the gaps between the two."""

import math
from collections.abc import Sequence

from pyglm import glm

from game.geometry.mesh import Point, Rgb
from game.geometry.solids import Placement
from game.geometry.transforms import UP, turn
from game.world.landmarks.landmark import Disc, Gap, GapKind, Lamp, Site
from game.world.terrain.ground import Terrain

SMALLEST_GAP_M = 16


class SiteAxes:
    """A site's own axes: x to its right, y above the water, and z backward."""

    def __init__(self, site: Site) -> None:
        self.placement = Placement(glm.dvec3(site.x, 0, site.z), turn(-site.heading, UP))
        self._site = site
        self._cos, self._sin = math.cos(site.heading), math.sin(site.heading)

    def _on_map(self, x: float, z: float) -> tuple[float, float]:
        return (
            self._site.x + x * self._cos - z * self._sin,
            self._site.z + x * self._sin + z * self._cos,
        )

    def place(self, x: float, y: float, z: float) -> glm.dvec3:
        east, south = self._on_map(x, z)
        return glm.dvec3(east, y, south)

    def at(self, x: float, y: float, z: float) -> Placement:
        """Turned as the site is."""
        return Placement(self.place(x, y, z), self.placement.attitude)


class Plot(SiteAxes):
    def __init__(self, site: Site, terrain: Terrain) -> None:
        super().__init__(site)
        self._terrain = terrain

    @property
    def axes(self) -> SiteAxes:
        """For a landmark to keep, as the land must not go into the cache with it."""
        return SiteAxes(self._site)

    def ground(self, x: float, z: float = 0) -> float:
        return self._terrain.surface(*self._on_map(x, z))

    def disc(self, x: float, z: float, radius_m: float) -> Disc:
        return Disc(*self._on_map(x, z), radius_m)

    def lamp(self, at: Point, colour: Rgb, pixels: float = 4, flash_every_s: float = 0) -> Lamp:
        return Lamp(self.place(*at), colour, pixels, flash_every_s)

    def gap(self, kind: GapKind, left: float, right: float, low: float, high: float) -> list[Gap]:
        """In the plane z = 0. There is none if no plane would fit."""
        if min(right - left, high - low) < SMALLEST_GAP_M:
            return []
        placement = self.at((left + right) / 2, (low + high) / 2, 0)
        return [Gap(kind, placement, (right - left) / 2, (high - low) / 2)]

    def gaps_under(self, kind: GapKind, xs: Sequence[float], roof: Sequence[float]) -> list[Gap]:
        """The largest rectangle between the ground and a roof, and the largest below and above."""
        floor = [self.ground(x) + 1 for x in xs]
        left, right, low, high = _largest_rectangle(xs, floor, roof)
        gaps = self.gap(kind, left, right, low, high)
        if gaps and low - min(floor) > SMALLEST_GAP_M:
            gaps += self.gap(kind, *_largest_rectangle(xs, floor, [min(y, low) for y in roof]))
        if gaps and max(roof) - high > SMALLEST_GAP_M:
            gaps += self.gap(kind, *_largest_rectangle(xs, [max(y, high) for y in floor], roof))
        return gaps


def _largest_rectangle(
    xs: Sequence[float], floor: Sequence[float], roof: Sequence[float]
) -> tuple[float, float, float, float]:
    """Its left, right, bottom and top. It grows from the tallest place, by its taller side."""
    heights = [high - low for low, high in zip(floor, roof, strict=True)]
    first = last = heights.index(max(heights))
    low, high, largest, best = floor[first], roof[first], 0.0, (0.0, 0.0, 0.0, 0.0)
    while low < high and last - first < len(xs) - 1:
        if last == len(xs) - 1 or (first and heights[first - 1] > heights[last + 1]):
            first = new = first - 1
        else:
            last = new = last + 1
        low, high = max(low, floor[new]), min(high, roof[new])
        if (area := (xs[last] - xs[first]) * (high - low)) > largest:
            largest, best = area, (xs[first], xs[last], low, high)
    return best


def steps(first: float, last: float, longest: float) -> list[float]:
    """Evenly spaced, with both ends."""
    count = max(1, math.ceil(abs(last - first) / longest))
    return [first + (last - first) * n / count for n in range(count + 1)]

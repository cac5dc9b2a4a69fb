"""Oval courses on open water, and the wakes of what sails them."""

import math
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.geometry.mesh import Rgb, rgb
from game.geometry.solids import Placement
from game.world.grids import Grid
from game.world.landmarks.landmark import Disc, Motion, Site
from game.world.landmarks.settlements import land
from game.world.landmarks.settlements.land import Axes
from game.world.landmarks.settlements.model import Model, yawed
from game.world.terrain.ground import Terrain

FOAM, CHURNED = rgb("#eef6f8"), rgb("#9fd0dc")
# Where each row of a wake begins and ends, and its width, in half beams and half lengths.
WAKE_ROWS = (
    (0.25, 1, 0.25, 3.4, 0.3, CHURNED),
    (0.8, 1, 1.2, 2.8, 0.22, FOAM),
    (1.7, 0.4, 4, 2.4, 0.14, CHURNED),
)
# How much of the slowing at an oval's ends is evened out. A narrow oval keeps the rest.
MOST_EVENING = 0.1
SOUNDING_GAP_M, SHORTLIST, CLOSE_TRIES = 9, 100, 8


class Oval(NamedTuple):
    """An ellipse around a site, sailed anticlockwise. With no size it is an anchorage."""

    half_width_m: float
    half_length_m: float

    def points(self, count: int, outside_m: Grid | float = 0) -> tuple[Grid, Grid]:
        """Right of the site and behind it."""
        sine, cosine = land.sine_and_cosine(np.arange(count) * (math.tau / count))
        return (self.half_width_m + outside_m) * cosine, (self.half_length_m + outside_m) * sine

    def is_afloat(
        self, terrain: Terrain, sites: Axes, room_m: float, draught_m: float, gap_m: float
    ) -> Grid:
        """For each site, whether soundings `gap_m` apart find water this far to both sides."""
        count = int(math.tau * (self.half_length_m + room_m) / gap_m) + 6
        lanes = np.linspace(-room_m, room_m, int(2 * room_m / gap_m) + 2)[:, None]
        right, back = self.points(count, lanes)
        x, z = sites.to_world(right.ravel(), back.ravel())
        is_deep = land.bed(terrain, x, z) < -draught_m
        return np.asarray((is_deep & land.is_real(terrain, x, z)).all(-1))

    def lane(self, site: Site, radius_m: float) -> list[Disc]:
        count = min(int(self.half_length_m * 3.5 / radius_m) + 1, 28)
        return land.discs_along(*Axes.of(site).to_world(*self.points(count)), radius_m)

    def motion(self, site: Site, height_m: float, speed_mps: float, lead: float = 0) -> Motion:
        """`lead` is the share of a lap that it has sailed at the start."""
        wide, long = self
        if not long:
            moored = Placement(glm.dvec3(site.x, height_m, site.z), yawed(site.heading))
            return Motion(lambda time_s: moored)
        rate = speed_mps / math.sqrt((wide * wide + long * long) / 2)
        evening = min((long - wide) / (long + wide) / 2, MOST_EVENING)
        x, z, heading, start = site.x, site.z, site.heading, lead * math.tau
        east, south = math.cos(heading), math.sin(heading)

        def at(time_s: float) -> Placement:
            angle = rate * time_s + start
            angle -= evening * math.sin(2 * angle)
            sine, cosine = math.sin(angle), math.cos(angle)
            right, back = wide * cosine, -long * sine
            place = glm.dvec3(
                x + east * right - south * back, height_m, z + south * right + east * back
            )
            return Placement(place, yawed(heading + math.atan2(-wide * sine, long * cosine)))

        return Motion(at, long)


def first_afloat(
    ovals: list[Oval], sites: Axes, terrain: Terrain, taken: Grid, room_m: float, draught_m: float
) -> Site | None:
    """The first site with room for the largest oval that fits anywhere. That is its numbers."""
    for oval in ovals if len(sites.x) else ():
        # A few soundings rule most sites out.
        likely = sites.taken(
            oval.is_afloat(terrain, sites, room_m, draught_m, oval.half_length_m / 2)
        )
        reach = taken + np.array([0, 0, oval.half_width_m])
        likely = likely.taken(np.arange(len(likely.x))[:SHORTLIST])
        likely = likely.taken(land.gap_to(reach, likely.x, likely.z, terrain.span_m)[:, 0] > 0)
        for row in range(min(len(likely.x), CLOSE_TRIES)):
            site = likely.site(row, *oval)
            axes = Axes.of(site)
            is_free = land.gap_to(taken, *axes.to_world(*oval.points(32)), terrain.span_m).min() > 0
            if is_free and oval.is_afloat(terrain, axes, room_m, draught_m, SOUNDING_GAP_M):
                return site
    return None


def course_of(
    site: Site, ovals: list[Oval], terrain: Terrain, room_m: float, draught_m: float
) -> Oval:
    """A level's own ship takes the largest oval that fits, or else lies still."""
    if site.numbers:
        return Oval(*site.numbers[:2])
    axes = Axes.of(site)
    fitting = (o for o in ovals if o.is_afloat(terrain, axes, room_m, draught_m, SOUNDING_GAP_M))
    return next(fitting, Oval(0, 0))


def add_wake(model: Model, half_beam_m: float, half_length_m: float, y: float, dabs: int) -> None:
    """Rows of so many dabs of foam, which shrink astern, as a mesh cannot fade."""

    def streak(corners: list[tuple[float, float]], side: int, colour: Rgb) -> None:
        points = [(side * x * half_beam_m, y, z * half_length_m) for x, z in corners]
        model.face(points[::side], colour)

    for side in (1, -1):
        streak([(0, -1.04), (1.05, -0.1), (1.9, 0.5), (1.2, -0.5)], side, FOAM)
        for row, (x, z, end_x, end_z, width, colour) in enumerate(WAKE_ROWS):
            for n in range(dabs):
                # The golden ratio scatters them without a pattern.
                luck = (n * n + 3 * row + side) * 0.618 % 1
                share = (n + luck / 2) / dabs
                right, back = x + (end_x - x) * share, z + (end_z - z) * share
                wide, long = width * (1 - share) ** 2 + 0.03, (end_z - z) / dabs * (1 - share / 2)
                right += (luck - 0.5) * share * 0.5
                dab = [(right, back - long), (right - wide, back), (right, back + long)]
                streak([*dab, (right + wide, back - long / 3)], side, colour)

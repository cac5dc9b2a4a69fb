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
# How much of the slowing at an oval's ends is evened out. A narrow oval keeps the rest.
MOST_EVENING = 0.1
SOUNDING_GAP_M = 9


class Oval(NamedTuple):
    """An ellipse around a site, sailed anticlockwise. With no size it is an anchorage."""

    half_width_m: float
    half_length_m: float

    def points(self, count: int, outside_m: float = 0) -> tuple[Grid, Grid]:
        """Right of the site and behind it."""
        sine, cosine = land.sine_and_cosine(np.arange(count) * (math.tau / count))
        return (self.half_width_m + outside_m) * cosine, (self.half_length_m + outside_m) * sine

    def is_afloat(self, terrain: Terrain, sites: Axes, room_m: float, draught_m: float) -> Grid:
        """For each site, whether there is water this far to both sides, all the way round."""
        afloat = np.ones(sites.x.size, bool)
        sites = Axes(*(np.reshape(column, (-1, 1)) for column in sites))
        closely = int(math.tau * (self.half_length_m + room_m) / SOUNDING_GAP_M)
        lanes = np.linspace(-room_m, room_m, int(room_m / SOUNDING_GAP_M) + 3)
        # A few soundings rule most sites out.
        for count, offsets_m in ((8, [room_m]), (40, [-room_m, room_m]), (closely, lanes)):
            right, back = np.hstack([self.points(count, by_m) for by_m in offsets_m])
            x, z = sites.taken(afloat).to_world(right, back)
            is_deep = land.bed(terrain, x, z) < -draught_m
            afloat[afloat] = (is_deep & land.is_real(terrain, x, z)).all(1)
        return afloat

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


def largest_afloat(
    ovals: list[Oval], site: Site, terrain: Terrain, room_m: float, draught_m: float
) -> Oval:
    fitting = (o for o in ovals if o.is_afloat(terrain, Axes.of(site), room_m, draught_m)[0])
    return next(fitting, Oval(0, 0))


def add_wake(model: Model, half_beam_m: float, half_length_m: float, y: float) -> None:
    """Streaks that taper to nothing, as a mesh cannot fade. None lies over another."""

    def streak(corners: list[tuple[float, float]], colour: Rgb) -> None:
        for side in (1, -1):
            points = [(side * x * half_beam_m, y, z * half_length_m) for x, z in corners]
            model.face(points[::side], colour)

    streak([(0, -1.04), (1.15, -0.1), (2.9, 1.3), (1.25, -0.5)], FOAM)
    streak([(1, 0.7), (1.45, 1.6), (2.6, 3.1), (1.6, 1.45)], CHURNED)
    streak([(0.35, 0.9), (0.5, 1.7), (0.85, 3.2), (0.95, 0.9)], FOAM)
    streak([(0, 0.9), (0, 4), (0.45, 1.7), (0.35, 0.9)], CHURNED)

"""Oval courses on open water, and the wakes of what sails them."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.frame import Picture
from game.geometry.mesh import UV, Mesh, grid_triangles, rgb
from game.geometry.solids import Placement
from game.memory import cache_until_collected
from game.world import noise_tiles
from game.world.grids import Grid
from game.world.landmarks.landmark import Disc, Motion, Piece, Site
from game.world.landmarks.settlements import land
from game.world.landmarks.settlements.land import Axes
from game.world.landmarks.settlements.model import placed, yawed
from game.world.terrain.ground import Terrain

FOAM, FOAM_PIXELS, WAKE_ABOVE_M = rgb("#f4fbff"), 256, 0.2
# In a ship's half lengths, and in its half beams.
BOW_AT, WAKE_LENGTH, WAKE_SPREAD = 1.05, 5.5, 4.5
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
            moored = placed(site, height_m)
            return Motion(partial(_moored_at, moored))
        rate = speed_mps / math.sqrt((wide * wide + long * long) / 2)
        evening = min((long - wide) / (long + wide) / 2, MOST_EVENING)
        lap = _Lap(
            wide, long, site.x, height_m, site.z, site.heading, rate, lead * math.tau, evening
        )
        return Motion(lap.at, long)


class _Lap(NamedTuple):
    half_width_m: float
    half_length_m: float
    x: float
    y: float
    z: float
    heading: float
    rad_per_s: float
    start_rad: float
    # Evens the speed out between the oval's sides and its ends.
    evening: float

    def at(self, time_s: float) -> Placement:
        wide, long, x, y, z, heading, rate, start, evening = self
        angle = rate * time_s + start
        angle -= evening * math.sin(2 * angle)
        sine, cosine = math.sin(angle), math.cos(angle)
        right, back = wide * cosine, -long * sine
        east, south = math.cos(heading), math.sin(heading)
        place = glm.dvec3(x + east * right - south * back, y, z + south * right + east * back)
        return Placement(place, yawed(heading + math.atan2(-wide * sine, long * cosine)))


def _moored_at(placement: Placement, time_s: float) -> Placement:
    return placement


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
) -> tuple[Site, Oval]:
    """With the oval's centre. A level's own ship takes the largest that fits, or lies still."""
    if site.numbers:
        return site, Oval(*site.numbers[:2])
    for oval in ovals:
        # It starts where the level put it, which is on the oval's right-hand side.
        east, south = math.cos(site.heading), math.sin(site.heading)
        wide = oval.half_width_m
        centre = site._replace(x=site.x - east * wide, z=site.z - south * wide)
        if oval.is_afloat(terrain, Axes.of(centre), room_m, draught_m, SOUNDING_GAP_M):
            return centre, oval
    return site, Oval(0, 0)


@cache_until_collected
def wake(half_beam_m: float, half_length_m: float, y: float) -> Mesh:
    """A level sheet for `foam` to lie on. It widens astern, in strips that keep it undistorted."""
    along, across = np.meshgrid(np.linspace(0, 1, 13), np.linspace(0, 1, 3), indexing="ij")
    z = (along * WAKE_LENGTH - BOW_AT) * half_length_m
    x = (2 * across - 1) * half_beam_m * (0.9 + along * WAKE_SPREAD)
    points = np.stack([x, y + 0 * x, z], -1).reshape(-1, 3)
    mesh = Mesh.of(points, grid_triangles(*x.shape), np.tile((0, 1, 0), (len(points), 1)))
    mesh = mesh.painted(FOAM, gloss=0)
    mesh.vertices[:, UV] = np.stack([across, along], -1).reshape(-1, 2)
    return mesh


@cache_until_collected
def foam() -> Picture:
    """From the bow down: a wave on each side and the screws' churn, which all fade astern."""
    size = FOAM_PIXELS
    across, along = np.meshgrid(np.abs(np.linspace(-1, 1, size)), np.linspace(0, 1, size))
    grain = noise_tiles.fractal(np.random.default_rng(3), size, 16, 3, 0.8)
    waves = np.exp(-(((across - 0.72 + grain * 0.08) / 0.13) ** 2)) * (1 - along) ** 3
    churn = np.exp(-((across * (0.9 + along * WAKE_SPREAD) / (0.8 + along)) ** 4)) * (1 - along)
    opacity = (waves + churn) * (0.85 + grain * 1.1) * np.minimum(along * 40, 1)
    pixels = np.full((size, size, 4), 255, np.uint8)
    pixels[..., 3] = opacity.clip(0, 0.9) * 255
    return Picture(pixels, wraps=(False, False))


def wake_of(ship: Piece, half_beam_m: float, half_length_m: float) -> Piece:
    return Piece(
        ship.placement,
        wake(half_beam_m, half_length_m, WAKE_ABOVE_M - ship.placement.position.y),
        motion=ship.motion,
        seen_within_m=ship.seen_within_m * 0.6,
        is_decal=True,
        picture=foam(),
        see_through=True,
    )

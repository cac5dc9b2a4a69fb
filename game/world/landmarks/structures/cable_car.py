"""A cable car, with its valley station on the site. A site's number is the line's length.

It is built along the x axis of a plot that is turned a quarter, so that gaps lie across it.
"""

import math
from bisect import bisect
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import numpy as np
from pyglm import glm

from game.geometry.mesh import Rgb, rgb
from game.geometry.solids import Placement
from game.memory import cache_until_collected
from game.world.landmarks.landmark import Landmark, Motion, Piece, Site, Survey
from game.world.landmarks.structures import siting
from game.world.landmarks.structures.character import character_of
from game.world.landmarks.structures.kit import (
    ASPHALT,
    CONCRETE,
    DARK,
    FOOTING_M,
    RED,
    WARNING_LIGHT,
    WHITE,
    Kit,
    Model,
)
from game.world.landmarks.structures.plot import Plot, SiteAxes, steps
from game.world.recipes import GroundRecipe
from game.world.terrain.ground import Terrain

TRIES, LENGTHS_M, USUAL_LENGTH_M = 4000, (900, 1100, 1300, 1500), 1000
LEAST_CLIMB_M, STEEPEST = 110, 0.6
STATION_M, PYLON_M, FIRST_PYLON_M = 22, 62, 130
# The cable sags by this share of each span, and keeps this far above the ground.
SAG, CLEARANCE_M, AT_STATIONS_M, STEP_M = 0.035, 26, 14, 60
TRACK_M, CABLE_M, CABIN_MPS = 9, 0.7, 14
# Pale, as it is mostly seen against forest and rock.
CABLE, YELLOW = rgb("#e6dfc8"), rgb("#f2b81e")
CABLE_LIGHT: Rgb = (0.45, 0.75, 1)
Point2 = tuple[float, float]
Profile = list[Point2]


def find(survey: Survey) -> Iterator[Site]:
    terrain, places = survey.terrain, siting.scattered(survey, TRIES)
    places = places.only(places.heights(terrain)[:, 0] > 1)
    lengths, shares = survey.rng.choice(LENGTHS_M, len(places.x)), np.arange(13) / 12
    land = places.heights(terrain, ahead_m=lengths[:, None] * shares).astype(float).clip(0)
    climb = land[:, -1] - land[:, 0]
    air = (land[:, :1] + climb[:, None] * shares - land)[:, 1:-1]
    beyond = places.heights(terrain, ahead_m=lengths[:, None] + 70)[:, 0]
    fits = (climb > LEAST_CLIMB_M) & (climb < lengths * STEEPEST) & (air.min(1) > -12)
    fits &= beyond < land[:, -1] + 25
    scores = fits * air.sum(1) / (1 + land.min(1) / 100)
    return siting.spread(survey, "cable-car", places, scores, lambda n: places.site(n, lengths[n]))


def build(site: Site, terrain: Terrain, ground: GroundRecipe) -> Landmark:
    plot = Plot(site._replace(heading=site.heading - math.pi / 2), terrain)
    length_m = site.numbers[0] if site.numbers else USUAL_LENGTH_M
    supports = _supports(plot, length_m)
    spans = [_hanging(*ends) for ends in pairwise(supports)]
    line = [supports[0], *(point for span in spans for point in span[1:])]
    kit = Kit((length_m / 2, (supports[0][1] + supports[-1][1]) / 2, 0))
    for (x, y), outward in ((supports[0], -1), (supports[-1], 1)):
        kit.repeat(_station(outward), [(x, y, 0)])
    kit.repeat(_pylon(character_of(ground).steel), [(x, y, 0) for x, y in supports[1:-1]])
    for z in (-TRACK_M, TRACK_M):
        kit.wire([(x, y, z) for x, y in line], CABLE_M, CABLE)
    pieces = [kit.piece(plot, detail_within_m=500, seen_within_m=3500)]
    for side, colour in ((-1, RED), (1, YELLOW)):
        at, cabin = partial(_cabin_at, plot.axes, line, side), _cabin(colour)
        middle = pieces[0].placement
        range_m = max(glm.distance(plot.place(x, y, 0), middle.position) for x, y in line) + TRACK_M
        motion = Motion(at, range_m)
        pieces.append(Piece(middle, cabin.near, cabin.solids, motion, seen_within_m=1600))
    gaps = []
    for span in spans:
        inner = span[1:-1]
        if len(inner) > 1:
            xs, roof = [x for x, _ in inner], [y - 16 for _, y in inner]
            gaps += plot.gaps_under("cable", xs, roof)
    lamps = [plot.lamp((x, y + 7, 0), WARNING_LIGHT) for x, y in supports[1:-1]]
    lamps += [plot.lamp((x, y + 1, 0), CABLE_LIGHT, 5) for x, y in line]
    footprint = [plot.disc(x, 0, 26) for x, _ in supports]
    footprint += [plot.disc(x, 0, 8) for x, _ in line[1::2]]
    return Landmark("cable-car", pieces, footprint, gaps, lamps)


def _hanging(start: Point2, end: Point2, step_m: float = STEP_M) -> Profile:
    (left, low), (right, high) = start, end
    length_m = right - left
    shares = steps(0, 1, step_m / length_m)
    return [
        (left + length_m * s, low + (high - low) * s - 4 * SAG * length_m * s * (1 - s))
        for s in shares
    ]


def _supports(plot: Plot, length_m: float) -> Profile:
    """Where the cable is held: by the stations, and by pylons wherever it would hang too low."""

    def pylon(x: float) -> Point2:
        return x, plot.ground(x) + PYLON_M

    def between(start: Point2, end: Point2, clearance_m: float) -> Profile:
        room = [(y - plot.ground(x), x) for x, y in _hanging(start, end, STEP_M / 3)[1:-1]]
        room_m, x = min(room, default=(clearance_m, 0))
        if room_m >= clearance_m:
            return [end]
        return between(start, pylon(x), clearance_m) + between(pylon(x), end, clearance_m)

    first, last = pylon(FIRST_PYLON_M), pylon(length_m - FIRST_PYLON_M / 2)
    # A station stands tall enough for the cabins to clear the ground in front of it.
    bottom = 0.0, max(map(plot.ground, steps(0, FIRST_PYLON_M / 3, 15))) + STATION_M
    top = length_m, max(map(plot.ground, steps(last[0] + 30, length_m, 15))) + STATION_M
    supports = [bottom, *between(bottom, first, AT_STATIONS_M), *between(first, last, CLEARANCE_M)]
    return supports + between(last, top, AT_STATIONS_M)


def _cabin_at(axes: SiteAxes, line: Profile, side: int, time_s: float) -> Placement:
    """The two cabins pass in the middle, and slow down into the stations."""
    half_m = line[-1][0] / 2
    x = half_m + side * (half_m - 4) * math.sin(time_s * CABIN_MPS / half_m)
    after = bisect(line, (x, 0))
    (left, low), (right, high) = line[after - 1], line[after]
    y = low + (high - low) * (x - left) / (right - left)
    return axes.at(x, y, side * TRACK_M)


@cache_until_collected
def _station(outward: int) -> Model:
    """From the end of the cable."""
    kit, depth_m = Kit(), STATION_M + 2 * FOOTING_M
    kit.block((outward * 10, -14 - depth_m / 2, 0), (36, depth_m, 32), CONCRETE)
    kit.block((outward * 15, -5, 0), (24, 18, 30), WHITE)
    kit.block((outward * 3, -5, 0), (1, 15, 26), DARK, detail=True)
    kit.block((outward * 17, -3, 0), (16, 4, 30.6), DARK, detail=True)
    kit.block((outward * 11, 5, 0), (38, 2.5, 35), RED)
    return kit.model()


@cache_until_collected
def _pylon(steel: Rgb) -> Model:
    """From the height of the cable."""
    kit, foot_m = Kit(), -PYLON_M - FOOTING_M
    for side in (-1, 1):
        kit.beam((0, foot_m, side * 15), (0, 2, side * 1.5), (4, 5), steel)
        kit.block((0, 0.6, side * TRACK_M), (12, 1.4, 1.4), ASPHALT, detail=True)
    for y, half_m in ((-22, 4.5), (-44, 7.5)):
        kit.beam((0, y, -half_m), (0, y, half_m), (2, 2), steel, detail=True)
    kit.block((0, 2.6, 0), (4, 3, 2 * TRACK_M + 4), steel)
    return kit.model()


@cache_until_collected
def _cabin(colour: Rgb) -> Model:
    kit = Kit()
    kit.post((0, -6, 0), 0, (0.9, 0.9), ASPHALT)
    kit.block((0, -9.5, 0), (11, 7, 6), colour)
    kit.block((0, -8.4, 0), (11.3, 2.4, 6.3), DARK)
    return kit.model()

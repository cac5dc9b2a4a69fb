"""A wind farm: a row of turbines along the site's x axis. A site's number is how many."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np
from pyglm import glm

from game.geometry.mesh import JOINT, Mesh, joined, rgb
from game.geometry.solids import Box, Capsule, Placement, Solid
from game.geometry.transforms import FORWARD, UP, turn
from game.memory import cache_until_collected
from game.world.grids import Grid
from game.world.landmarks.landmark import Landmark, Motion, Piece, Site, Survey
from game.world.landmarks.structures import siting
from game.world.landmarks.structures.kit import (
    FOOTING_M,
    MATT_GLOSS,
    RED,
    WARNING_LIGHT,
    WHITE,
    Kit,
    Model,
    banded,
    tiled,
)
from game.world.landmarks.structures.plot import Plot
from game.world.recipes import GroundRecipe
from game.world.terrain.ground import Terrain

TRIES, COUNTS = 2500, (3, 4, 5)
APART_M, HUB_M, BLADE_M, OVERHANG_M = 175, 112, 62, 9
FOOT_RADIUS_M, TOP_RADIUS_M = 4.2, 2.6
RAD_PER_S, PHASE_STEP = 0.95, 0.8
# All of a world's farms face the same wind, to within this many of the table's headings.
HEADING_SCATTER = 10
YELLOW = rgb("#f0c020")
# Along a blade: the distance from the hub, and the x of its two edges.
BLADE = ((1, -1.2, 1.2), (13, -1.8, 4.6), (BLADE_M - 11, -1.1, 1.5), (BLADE_M, -0.4, 0.5))
# Wider, so that it still shows.
FAR_BLADE = ((0, -2.2, 3.4), (BLADE_M, -0.9, 0.9))


def find(survey: Survey) -> Iterator[Site]:
    terrain, places = survey.terrain, siting.scattered(survey, TRIES)
    way = survey.rng.integers(siting.HEADINGS) + places.way % HEADING_SCATTER
    places = places._replace(way=way % siting.HEADINGS)
    row = places.heights(terrain, right_m=np.arange(-8, 9) * APART_M / 4).clip(0)
    level, around = row.mean(1, dtype=float), places.around(terrain, 450).clip(0)
    # No blade may reach a slope, and no hill may take the wind.
    fits = (np.abs(np.diff(row)).max(1) < 22) & (around.max(1) < level + 90)
    exposure = (level - around.mean(1, dtype=float)).clip(-15, 40) + 30
    scores = fits * exposure * (1 + survey.rng.random(len(level)))
    counts = survey.rng.choice(COUNTS, len(level))
    return siting.spread(survey, "turbine", places, scores, lambda n: places.site(n, counts[n]))


def build(site: Site, terrain: Terrain, ground: GroundRecipe) -> Landmark:
    plot, count = Plot(site, terrain), int(site.numbers[0]) if site.numbers else COUNTS[0]
    xs = [(n - (count - 1) / 2) * APART_M for n in range(count)]
    feet = [(x, plot.ground(x), 0.0) for x in xs]
    middle_m = plot.ground(0) + HUB_M / 2
    kit = Kit((0, middle_m, 0))
    for number, foot in enumerate(feet):
        kit.repeat(_turbine(number), [foot])
    hubs = [(x, y + HUB_M, -OVERHANG_M) for x, y, _ in feet]
    hinges = np.zeros((count + 1, 2, 4), np.float32)
    hinges[1:, 0, :3], hinges[:, 1, :3] = np.array(hubs) - (0, middle_m, 0), tuple(FORWARD)
    farm = kit.piece(plot, detail_within_m=500, seen_within_m=4500)
    pieces = [replace(farm, joints=partial(_joints, hinges))]
    for number, hub in enumerate(hubs):
        placement = plot.at(*hub)
        motion = Motion(partial(_turned, placement, number))
        pieces.append(Piece(placement, _rotor(BLADE), _blades(), motion, is_drawn=False))
    gaps = []
    for (left, left_m, _), (right, right_m, _) in pairwise(feet):
        floor_m = max(plot.ground(left + APART_M * n / 6) for n in range(7)) + 1
        tips_m, top_m = min(left_m, right_m) + HUB_M - BLADE_M - 1, min(left_m, right_m) + HUB_M
        gaps += plot.gap("towers", left + 6, right - 6, floor_m, tips_m)
        between = left + BLADE_M + 1, right - BLADE_M - 1
        gaps += plot.gap("towers", *between, max(floor_m, tips_m), top_m + BLADE_M / 2)
    lamps = [plot.lamp((x, y + 6, 0), WARNING_LIGHT) for x, y, _ in hubs]
    return Landmark("turbine", pieces, [plot.disc(x, 0, 30) for x in xs], gaps, lamps)


def _angle(number: int, time_s: float) -> float:
    return (time_s * RAD_PER_S + number * PHASE_STEP) % math.tau


def _turned(hub: Placement, number: int, time_s: float) -> Placement:
    return Placement(hub.position, hub.attitude * turn(_angle(number, time_s), FORWARD))


def _joints(hinges: Grid, time_s: float) -> Grid:
    joints = hinges.copy()
    joints[1:, 1, 3] = [_angle(number, time_s) for number in range(len(hinges) - 1)]
    return joints.reshape(-1, 4)


@cache_until_collected
def _blades() -> list[Solid]:
    solids: list[Solid] = []
    for blade in range(3):
        spun = turn(blade * math.tau / 3, FORWARD)
        solids.append(Capsule(glm.dvec3(), spun * UP * (BLADE_M - 1), 1.2))
        solids.append(Box(spun * glm.dvec3(2, 20, 0), glm.dvec3(1.7, 13, 0.6), spun))
    return solids


@cache_until_collected
def _rotor(outline: tuple[tuple[float, float, float], ...]) -> Mesh:
    """Each blade is a leaf with a front and a back."""
    corners, colours = [], []
    for (inner, a, b), (outer, c, d) in pairwise(outline):
        leaf = [(a, inner, 0), (b, inner, 0), (d, outer, 0), (a, inner, 0), (d, outer, 0)]
        leaf.append((c, outer, 0))
        corners += leaf + leaf[::-1]
        colours += [RED if inner > BLADE_M / 2 else WHITE] * 12
    blade = Mesh.of(np.array(corners, float), np.arange(len(corners)))
    blade = blade.painted(colours, MATT_GLOSS, glow=0.12)
    return joined(blade.transformed(glm.rotate(n * math.tau / 3, FORWARD)) for n in range(3))


@cache_until_collected
def _tower() -> Model:
    kit = Kit()
    kit.block((0, HUB_M, 1), (6, 6, 16), WHITE, detail=True)
    kit.block((0, HUB_M, -OVERHANG_M), (4, 4, 5), RED, detail=True)
    outline = [(TOP_RADIUS_M, HUB_M), (FOOT_RADIUS_M, 12), (FOOT_RADIUS_M, -FOOTING_M)]
    poles = [
        Capsule(UP * -FOOTING_M, UP * HUB_M / 2, FOOT_RADIUS_M - 0.4),
        Capsule(UP * HUB_M / 2, UP * HUB_M, TOP_RADIUS_M + 0.2),
    ]
    far = banded([(TOP_RADIUS_M + 0.8, HUB_M + 3), (FOOT_RADIUS_M + 1.4, -FOOTING_M)], [WHITE], 3)
    kit.repeat(Model(banded(outline, [WHITE, YELLOW], 6), far, poles), [(0, 0, 0)])
    return kit.model()


@cache_until_collected
def _turbine(number: int) -> Model:
    """Its rotor turns on the joint after `number`."""
    tower, hub = _tower(), (0, HUB_M, -OVERHANG_M)
    near, far = (
        joined([body, tiled(_rotor(outline), [hub]).filled(JOINT, number + 1)])
        for body, outline in ((tower.near, BLADE), (tower.far, FAR_BLADE))
    )
    return Model(near, far, tower.solids)

"""Four ways to carry a road along a plot's x axis."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.geometry import shapes
from game.geometry.mesh import Mesh, Rgb, joined, scaled
from game.geometry.solids import Box, Solid
from game.geometry.transforms import FORWARD, turn
from game.memory import cache_until_collected
from game.world.landmarks.landmark import Gap, Lamp
from game.world.landmarks.structures.character import Character
from game.world.landmarks.structures.crossings import LEVEL_M, bank, drop_m
from game.world.landmarks.structures.kit import (
    ASPHALT,
    CONCRETE,
    DARK,
    FOOTING_M,
    MATT_GLOSS,
    WARNING_LIGHT,
    Kit,
    Model,
)
from game.world.landmarks.structures.plot import Plot, steps

WIDTH_M, GIRDER_M = 20, 6
EDGE_M = WIDTH_M / 2
# A deck runs this far on into the hill, as the hill may be drawn smaller from afar.
BURIED_M = 45
PIERS_EVERY_M, PIER_M = 120, 6
TOWER_M, HANGERS_EVERY_M, STAYS = 7, 45, 4
BAY_M, BAY_PIER_M, CROWN_M = 88, 12, 8
BAY_RADIUS_M = (BAY_M - BAY_PIER_M) / 2
RIB_M, RIB_PANELS, RISE_PER_DEPTH, HIGHEST_RISE_M = 8, 10, 0.62, 115


class Span(NamedTuple):
    plot: Plot
    kit: Kit
    character: Character
    # The x of each bank.
    left: float
    right: float
    deck_m: float
    slope: float

    def deck(self, x: float) -> float:
        return self.deck_m - drop_m(x, self.slope)

    def footing(self, x: float) -> float:
        return self.plot.ground(x) - FOOTING_M

    def gaps_between(self, left: float, right: float) -> list[Gap]:
        xs = steps(left, right, max(18, (right - left) / 14))
        return self.plot.gaps_under("bridge", xs, [self.deck(x) - GIRDER_M for x in xs])


Design = Callable[[Span], tuple[list[Gap], list[Lamp]]]


def _road(span: Span, colour: Rgb) -> None:
    left, right = span.left - BURIED_M, span.right + BURIED_M
    bends = [x for x in (-LEVEL_M, LEVEL_M) if span.slope and left < x < right]
    for start, end in pairwise([left, *bends, right]):
        for a, b in pairwise(steps(start, end, 450)):
            ends = (a, span.deck(a) - GIRDER_M / 2, 0), (b, span.deck(b) - GIRDER_M / 2, 0)
            span.kit.beam(*ends, (WIDTH_M, GIRDER_M), colour)
            ends = (a, span.deck(a), 0), (b, span.deck(b), 0)
            span.kit.beam(*ends, (WIDTH_M - 5, 1), ASPHALT, detail=True)


def abutment(span: Span, x: float, outward: int) -> None:
    """A block that the deck rests on, and a tunnel's mouth if the hill goes on rising."""
    kit, deck_m, stone = span.kit, span.deck(x), span.character.stone
    lowest_m = min(span.footing(x), deck_m - FOOTING_M)
    top_m = deck_m - 1
    size = (30, top_m - lowest_m, WIDTH_M + 6)
    kit.block((x + outward * 5, (top_m + lowest_m) / 2, 0), size, stone, detail=True)
    if span.plot.ground(x + outward * 45) > deck_m + 25:
        kit.block((x + outward * 14, deck_m + 6.5, 0), (44, 15, WIDTH_M + 4), stone, detail=True)
        kit.block((x - outward * 8, deck_m + 5, 0), (1.6, 11, WIDTH_M - 5), DARK, detail=True)


def _approach(span: Span, left: float, right: float) -> list[Gap]:
    """Plain piers between two ends that have their own supports."""
    xs = steps(left, right, PIERS_EVERY_M)
    for x in xs[1:-1]:
        size = (PIER_M, WIDTH_M - 6)
        span.kit.post((x, span.footing(x), 0), span.deck(x) - 1, size, CONCRETE)
    return [gap for a, b in pairwise(xs) for gap in span.gaps_between(a + PIER_M, b - PIER_M)]


def _towers(span: Span, share: float, rise: float) -> tuple[float, float, float, list[Gap]]:
    """Two, with this share of the length between them. Gives their x, their top, and all gaps."""
    kit, plot, steel = span.kit, span.plot, span.character.steel
    middle, half_m = (span.left + span.right) / 2, (span.right - span.left) * share / 2
    left, right = middle - half_m, middle + half_m
    top_m = span.deck_m + 35 + 2 * half_m * rise
    for x in (left, right):
        ground_m, deck_m = plot.ground(x), span.deck(x)
        kit.block((x, ground_m - 16, 0), (16, 48, WIDTH_M + 22), CONCRETE, detail=True)
        for z in (-EDGE_M - 2, EDGE_M + 2):
            kit.post((x, ground_m - FOOTING_M, z), top_m, (TOWER_M, 5), steel)
        kit.block((x, top_m - 2, 0), (TOWER_M + 1, 8, WIDTH_M + 11), steel)
        for y in (deck_m - 14, deck_m + (top_m - deck_m) * 0.4, deck_m + (top_m - deck_m) * 0.7):
            kit.beam((x, y, -EDGE_M), (x, y, EDGE_M), (TOWER_M - 2, 6), steel, detail=True)
    _road(span, steel)
    gaps = span.gaps_between(left + 9, right - 9)
    gaps += _approach(span, span.left, left - 3) + _approach(span, right + 3, span.right)
    return left, right, top_m, gaps


def _beacons(plot: Plot, left: float, right: float, top_m: float) -> list[Lamp]:
    return [plot.lamp((x, top_m + 4, 0), WARNING_LIGHT, 5, flash_every_s=2) for x in (left, right)]


def suspension(span: Span) -> tuple[list[Gap], list[Lamp]]:
    left, right, top_m, gaps = _towers(span, share=0.62, rise=0.11)
    kit, steel, sag_m = span.kit, span.character.steel, top_m - span.deck_m - 8
    xs = steps(left, right, HANGERS_EVERY_M)
    curve = [(x, top_m - 4 * sag_m * (x - left) * (right - x) / (right - left) ** 2) for x in xs]
    cable = [(span.left, span.deck(span.left)), *curve, (span.right, span.deck(span.right))]
    for z in (-EDGE_M, EDGE_M):
        kit.wire([(x, y, z) for x, y in cable], 1.2, scaled(steel, 0.8))
        for x, y in curve[1:-1]:
            kit.wire([(x, span.deck(x), z), (x, y, z)], 0.45, scaled(steel, 0.8), detail=True)
    lamps = [span.plot.lamp((x, y + 2, 0), (0.7, 0.85, 1), 3) for x, y in curve[1:-1]]
    return gaps, lamps + _beacons(span.plot, left, right, top_m)


def cable_stayed(span: Span) -> tuple[list[Gap], list[Lamp]]:
    left, right, top_m, gaps = _towers(span, share=0.46, rise=0.17)
    colour, reach_m = scaled(span.character.steel, 0.9), (right - left) * 0.47
    for tower in (left, right):
        for stay in range(1, STAYS + 1):
            top = top_m - 6 * (STAYS + 1 - stay)
            for x in (tower - reach_m * stay / STAYS, tower + reach_m * stay / STAYS):
                for z in (-EDGE_M, EDGE_M):
                    ends = [(tower, top, z), (x, span.deck(x), z)]
                    span.kit.wire(ends, 0.55, colour, detail=z < 0 or stay % 2 == 1)
    return gaps, _beacons(span.plot, left, right, top_m)


def springing(span: Span) -> tuple[float, float, float]:
    """Where an arch would meet the valley's two sides: the x of each, and their height."""
    depth_m = span.deck_m - span.plot.ground(0)
    spring_m = span.deck_m - min(depth_m * RISE_PER_DEPTH, HIGHEST_RISE_M)
    left, right = (bank(span.plot, side, spring_m) or 0 for side in (-1, 1))
    return left, right, spring_m


def steel_arch(span: Span) -> tuple[list[Gap], list[Lamp]]:
    """Two ribs spring from the valley's sides, and carry the deck on columns."""
    kit, plot, steel = span.kit, span.plot, span.character.steel
    left, right, spring_m = springing(span)
    middle, half_m = (left + right) / 2, (right - left) / 2
    crown_m = span.deck_m - GIRDER_M - RIB_M / 2
    shares = [2 * n / RIB_PANELS - 1 for n in range(RIB_PANELS + 1)]
    rib = [(middle + s * half_m, crown_m - (crown_m - spring_m) * s * s) for s in shares]
    for (a, low), (b, high) in pairwise(rib):
        for z in (2 - EDGE_M, EDGE_M - 2):
            ends = (a - 0.5, low, z), (b + 0.5, high, z)
            kit.beam(*ends, (3.5, RIB_M), steel, detail=z < 0)
        kit.beam((a, low, 2 - EDGE_M), (b, high, EDGE_M - 2), (2, 2), steel, detail=True)
    for x, y in rib:
        for z in (2 - EDGE_M, EDGE_M - 2) if crown_m - y > 2 else ():
            kit.post((x, y, z), span.deck_m - 1, (3.4, 3), steel, detail=z < 0)
    for x, y in (rib[0], rib[-1]):
        kit.block((x, y - 24, 0), (18, 60, WIDTH_M + 6), CONCRETE)
    _road(span, steel)
    inner = [(rib[0][0] + 10, rib[0][1]), *rib[1:-1], (rib[-1][0] - 10, rib[-1][1])]
    xs = steps(inner[0][0], inner[-1][0], half_m / 10)
    roof = np.interp(xs, [x for x, _ in inner], [y for _, y in inner]) - RIB_M * 1.5
    gaps = plot.gaps_under("bridge", xs, roof.tolist())
    return gaps + _approach(span, span.left, left) + _approach(span, right, span.right), []


def viaduct(span: Span) -> tuple[list[Gap], list[Lamp]]:
    """Round stone arches on tall piers. One of them is centred on the site."""
    kit, plot, stone = span.kit, span.plot, span.character.stone
    bays = [n * BAY_M for n in range(round(span.left / BAY_M), round(span.right / BAY_M) + 1)]
    spring_m = span.deck_m - CROWN_M - BAY_RADIUS_M
    kit.repeat(_bay(stone), [(x, spring_m, 0) for x in bays])
    for x in (*(x - BAY_M / 2 for x in bays), bays[-1] + BAY_M / 2):
        foot_m = min(span.footing(x), spring_m)
        kit.post((x, foot_m, 0), span.deck_m - 1, (BAY_PIER_M, WIDTH_M - 1), scaled(stone, 0.93))
        if plot.ground(x) < spring_m:
            size = (BAY_PIER_M + 2, 3, WIDTH_M + 2)
            kit.block((x, spring_m, 0), size, scaled(stone, 1.1), detail=True)
    whole = span._replace(left=min(span.left, bays[0] - 10), right=max(span.right, bays[-1] + 10))
    _road(whole, scaled(stone, 1.1))
    radius_m = BAY_RADIUS_M - 1.5
    across = [radius_m * share for share in (-1, -0.8, -0.5, 0, 0.5, 0.8, 1)]
    roof = [spring_m + math.sqrt(radius_m * radius_m - x * x) for x in across]
    return [g for x in bays for g in plot.gaps_under("bridge", [x + a for a in across], roof)], []


@cache_until_collected
def _bay(stone: Rgb) -> Model:
    """The stone above one arch, from the middle of its springing line."""
    radius_m, half_m, top_m = BAY_RADIUS_M, EDGE_M - 2, BAY_RADIUS_M + CROWN_M - 1
    solids: list[Solid] = []
    for angle in np.linspace(0, math.pi, 13)[1::2].tolist():
        centre = glm.dvec3(math.cos(angle), math.sin(angle), 0) * (radius_m + 3)
        solids.append(Box(centre, glm.dvec3(3.3, 11, half_m), turn(-angle, FORWARD)))
    solids += [Box(glm.dvec3(x, 34, 0), glm.dvec3(7, 7, half_m)) for x in (-33.5, 33.5)]

    def mesh(sides: int) -> Mesh:
        angles = np.linspace(0, math.pi, sides + 1)
        arc = np.stack([np.cos(angles), np.sin(angles), 0 * angles], 1) * radius_m
        rim = np.vstack([arc, (radius_m, top_m, 0), (-radius_m, top_m, 0)]) + (0, 0, half_m)
        fans = [(n + 1, n, sides + 1 + (n >= sides // 2)) for n in range(sides)]
        wall = Mesh.of(rim, [*fans, (sides // 2, sides + 1, sides + 2)]).painted(stone, MATT_GLOSS)
        vault = shapes.sheet(np.stack([arc + (0, 0, half_m), arc - (0, 0, half_m)], 1))
        back = wall.placed((0, 0, 0), (1, 1, -1))
        return joined([wall, back, vault.painted(scaled(stone, 0.8), MATT_GLOSS)])

    return Model(mesh(10), mesh(4), solids)

"""A flood dam across a narrows. A site's number is the height of its crest.

Its sluices stand open, which is why the water is as high on one side as on the other.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from game.geometry.mesh import rgb, scaled
from game.world.landmarks.landmark import Landmark, Site, Survey
from game.world.landmarks.structures import crossings, siting
from game.world.landmarks.structures.kit import (
    ASPHALT,
    CONCRETE,
    DARK,
    FOOTING_M,
    RED,
    STREET_LIGHT,
    WHITE,
    Kit,
)
from game.world.landmarks.structures.plot import Plot, steps
from game.world.recipes import GroundRecipe
from game.world.terrain.ground import Terrain

TRIES, HEIGHT_M = 14_000, 84
SHORTEST_SIDE_M, LONGEST_M, WITHOUT_BANK_M = 120, 800, 260
SLUICES, SLUICE_M, PIER_M, LINTEL_M = 3, 44, 12, 30
GATES_M = (SLUICES * (SLUICE_M + PIER_M) + PIER_M) / 2
THICK_M, PANEL_M = 16, 55
# The wings curve upstream: this far aside for each square metre from the gates.
CURVE = 0.0009
BATTER = 0.42
GATE = rgb("#2f6f8f")
# Bands along the wings: how far below the crest, how deep, how much thicker, and their colour.
COURSES = ((0, 1, -5, ASPHALT), (3, 4, 3, WHITE), (HEIGHT_M - 4, 32, 2, scaled(CONCRETE, 0.68)))
# Dry land needs a river that drains this much.
RIVER_M2 = 4e6


def find(survey: Survey) -> Iterator[Site]:
    terrain, places = survey.terrain, siting.scattered(survey, TRIES)
    here = places.heights(terrain)[:, 0]
    cells = len(survey.catchment) / terrain.span_m
    row, column = ((m * cells).astype(int) % len(survey.catchment) for m in (places.z, places.x))
    places = places.only((here < 0) | (survey.catchment[row, column] > RIVER_M2))
    sill = places.heights(terrain, right_m=np.array([-60, 0, 60])).clip(0)
    crest = np.rint(sill[:, 1]) + HEIGHT_M
    left, right, headroom = crossings.measure(terrain, places, crest, 0 * crest)
    fits = (np.minimum(left, right) >= SHORTEST_SIDE_M) & (left + right < LONGEST_M)
    fits &= (headroom > HEIGHT_M - 20) & (sill.max(1) < sill[:, 1] + 20)
    scores = fits * np.where(sill[:, 1] == 0, 3, 1) / (left + right)
    return siting.spread(survey, "dam", places, scores, lambda n: places.site(n, crest[n]))


def build(site: Site, terrain: Terrain, ground: GroundRecipe) -> Landmark:
    plot = Plot(site, terrain)
    crest_m = site.numbers[0] if site.numbers else plot.ground(0) + HEIGHT_M
    kit = Kit((0, crest_m - HEIGHT_M / 2, 0))
    piers = steps(PIER_M / 2 - GATES_M, GATES_M - PIER_M / 2, SLUICE_M + PIER_M)
    _gates(kit, piers, crest_m, min(map(plot.ground, piers)) - FOOTING_M)
    wings = [joint for side in (-1, 1) for joint in _wing(kit, plot, side, crest_m)]
    # Those on the piers stand on the roofs of the gatehouses.
    lights = [(x, crest_m + 28, 0.0) for x in piers] + [(x, crest_m + 4, z) for x, z in wings]
    gaps = []
    for left, right in pairwise(piers):
        sill_m = max(plot.ground(x) for x in steps(left, right, 14)) + 1
        gaps += plot.gap("arch", left + PIER_M / 2, right - PIER_M / 2, sill_m, crest_m - LINTEL_M)
    return Landmark(
        "dam",
        [kit.piece(plot, detail_within_m=600, seen_within_m=4000)],
        [plot.disc(x, z + 10, 40) for x, _y, z in lights],
        gaps,
        [plot.lamp(at, STREET_LIGHT) for at in lights],
    )


def _gates(kit: Kit, piers: list[float], crest_m: float, foot_m: float) -> None:
    for x in piers:
        kit.post((x, foot_m, 0), crest_m + 14, (PIER_M, THICK_M + 10), CONCRETE)
        _buttress(kit, (x, 6), crest_m - 8, foot_m, PIER_M - 2)
        kit.block((x, crest_m + 18, 0), (PIER_M + 4, 8, THICK_M + 13), WHITE, detail=True)
        kit.block((x, crest_m + 23, 0), (PIER_M + 6, 2, THICK_M + 15), RED, detail=True)
        kit.block((x, crest_m + 18, 0), (PIER_M, 2.5, THICK_M + 13.6), DARK, detail=True)
    for depth_m, top_m, thick_m, colour in ((10, 0, THICK_M, CONCRETE), (20, 10, 9, GATE)):
        y = crest_m - top_m - depth_m / 2
        kit.beam((piers[0], y, 0), (piers[-1], y, 0), (thick_m, depth_m), colour)


def _buttress(
    kit: Kit, at: tuple[float, float], top_m: float, foot_m: float, wide_m: float
) -> None:
    x, z = at
    for depth in (0.5, 1):
        foot = (x, foot_m, z + (top_m - foot_m) * BATTER * depth)
        kit.beam(foot, (x, top_m, z - 4), (wide_m, 20), scaled(CONCRETE, 0.9), detail=True)


def _wing(kit: Kit, plot: Plot, side: int, crest_m: float) -> list[tuple[float, float]]:
    """The wall from the gates to the bank. Gives the x and z of its joints."""
    joints = [(side * (GATES_M - 1), 0.0)]
    for panel in range(1, crossings.REACH_M // PANEL_M):
        out_m = panel * PANEL_M
        joints.append((side * (GATES_M + out_m), -min(CURVE * out_m * out_m, out_m / 3)))
        if plot.ground(*joints[-1]) > crest_m:
            break
    else:
        del joints[WITHOUT_BANK_M // PANEL_M :]
    for number, (inner, outer) in enumerate(pairwise(joints)):
        foot_m = min(plot.ground(*inner), plot.ground(*outer), crest_m) - FOOTING_M
        y, colour = (crest_m + foot_m) / 2, scaled(CONCRETE, 0.95 - 0.08 * (number % 2))
        (a, near), (b, far) = inner, outer
        kit.beam((a, y, near), (b + side, y, far), (THICK_M, crest_m - foot_m), colour)
        for below_m, depth_m, proud_m, paint in COURSES:
            if crest_m - below_m > foot_m + FOOTING_M - depth_m:
                ends = (a, crest_m - below_m, near), (b + side, crest_m - below_m, far)
                kit.beam(*ends, (THICK_M + proud_m, depth_m), paint, detail=True)
        if crest_m - plot.ground(*outer) > 25:
            _buttress(kit, outer, crest_m - 8, foot_m, 8)
    x, z = joints[-1]
    foot_m = min(plot.ground(x, z), crest_m) - FOOTING_M
    kit.block((x, (crest_m + 6 + foot_m) / 2, z), (24, crest_m + 6 - foot_m, 28), CONCRETE)
    return joints[1:]

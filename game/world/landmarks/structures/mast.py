"""A radio mast on a summit."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from game.frame import NO_MESH
from game.geometry.mesh import joined, scaled
from game.geometry.solids import Capsule
from game.geometry.transforms import UP
from game.memory import cache_until_collected
from game.world.grids import Grid
from game.world.landmarks.landmark import Landmark, Site, Survey
from game.world.landmarks.structures import siting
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
    banded,
)
from game.world.landmarks.structures.plot import Plot, steps
from game.world.recipes import GroundRecipe
from game.world.terrain.ground import Terrain

HEIGHT_M, RADIUS_M, BANDS = 120, 1, 7
TRIES = 5000
BAND_EDGES_M = steps(HEIGHT_M, 0, HEIGHT_M / BANDS + 0.01)
BAND_COLOURS = [WHITE if band % 2 else RED for band in range(BANDS)]
AERIALS_AT_M = (74, 92, 109)


def find(survey: Survey) -> Iterator[Site]:
    terrain, places = survey.terrain, siting.scattered(survey, TRIES)
    here = places.heights(terrain)[:, 0].astype(float)
    near, far = (places.around(terrain, radius_m).clip(0) for radius_m in (60, 400))
    # A spur above a valley is seen from more of it than the highest peak is.
    valley = far.min(1)
    prominence = (here - far.mean(1, dtype=float)).clip(0, 60) + (here - valley).clip(0, 90)
    scores = (1 + prominence) / (1 + valley / 100)
    fits = (here > 2) & (near.max(1) < here + 22)
    return siting.spread(survey, "mast", places, fits * scores, places.site)


def build(site: Site, terrain: Terrain, ground: GroundRecipe) -> Landmark:
    plot, model = Plot(site, terrain), _model()
    foot_m = plot.ground(0)
    piece = model.piece(plot.at(0, foot_m, 0), seen_within_m=5000)
    # From afar only the line is drawn.
    piece = replace(piece, far_mesh=NO_MESH, detail_within_m=400, far_wires=_stripes())
    lamps = [
        plot.lamp((0, foot_m + HEIGHT_M + 1, 0), WARNING_LIGHT, 6, flash_every_s=1.5),
        *(plot.lamp((0, foot_m + HEIGHT_M * n / 3, 0), WARNING_LIGHT, 3) for n in (1, 2)),
    ]
    return Landmark("mast", [piece], [plot.disc(0, 0, 15)], lamps=lamps)


@cache_until_collected
def _model() -> Model:
    kit = Kit()
    kit.block((3, 1 - FOOTING_M / 2, 0), (15, FOOTING_M, 10), CONCRETE)
    kit.block((6.5, 2.6, 0), (5, 3.2, 7), WHITE)
    kit.block((6.5, 4.4, 0), (6, 0.5, 8), RED)
    kit.block((6.5, 2.1, 3.5), (1.4, 2.2, 0.3), DARK)
    outline = [(0, HEIGHT_M), *((RADIUS_M, y) for y in BAND_EDGES_M)]
    parts = [banded(outline, [RED, *BAND_COLOURS], 6), banded([(1, 7), (2.2, 1)], [ASPHALT], 6)]
    # Collars of aerials, too slight to count as more than the pole.
    for y in AERIALS_AT_M:
        collar = [(1, y + 3), (1.7, y + 2.5), (1.7, y - 2.5), (1, y - 3)]
        parts.append(banded(collar, [ASPHALT, CONCRETE, ASPHALT], 4))
    pole = Capsule(UP * 0, UP * (HEIGHT_M - RADIUS_M), RADIUS_M)
    kit.repeat(Model(joined(parts), NO_MESH, [pole]), [(0, 0, 0)])
    return kit.model()


@cache_until_collected
def _stripes() -> Grid:
    """The mast as a line, which no distance makes thinner than a pixel."""
    bands = pairwise([*BAND_EDGES_M[:-1], -FOOTING_M])
    rows = [
        (0, y, 0, RADIUS_M * 1.3, *scaled(colour, 0.9), 1)
        for band, colour in zip(bands, BAND_COLOURS, strict=True)
        for y in band
    ]
    stripes = np.array([rows[0], *rows, rows[-1]])
    stripes[[0, -1], 4:] = 0
    return stripes

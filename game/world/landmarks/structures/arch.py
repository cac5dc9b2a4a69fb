"""Natural arches, and groups of stacks. A site's number is its index in SHAPES."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.geometry.solids import Placement
from game.world.landmarks.landmark import GapKind, Landmark, Piece, Site, Survey
from game.world.landmarks.structures import rock, siting
from game.world.landmarks.structures.kit import Model
from game.world.landmarks.structures.plot import Plot, steps
from game.world.landmarks.structures.rock import Crag
from game.world.recipes import GroundRecipe
from game.world.terrain.ground import Terrain

TRIES, MOST_ON_ROUTE = 5000, 3
FOOT_M = 36


class Shape(NamedTuple):
    gap: GapKind
    # The gap lies between the first two of these places, in x.
    feet: tuple[float, ...]
    # Each is rows of x, y and radius.
    spines: tuple[tuple[tuple[float, float, float], ...], ...]


LOPSIDED = Shape(
    "arch",
    (-100, 92),
    (
        (
            *((-112, -25, 52), (-102, 25, 42), (-94, 80, 35), (-74, 122, 33), (-32, 138, 21)),
            *((16, 132, 15), (58, 110, 17), (82, 70, 19), (90, 25, 25), (98, -25, 36)),
        ),
    ),
)
TALL = Shape(
    "arch",
    (-82, 82),
    (
        (
            *((-90, -25, 40), (-80, 25, 29), (-74, 80, 19), (-64, 130, 22), (-34, 166, 21)),
            *((10, 176, 22), (52, 152, 26), (72, 100, 26), (80, 35, 33), (92, -25, 44)),
        ),
    ),
)
GREAT = Shape(
    "arch",
    (-135, 135),
    (
        (
            *((-150, -25, 54), (-135, 35, 42), (-124, 110, 31), (-98, 178, 29), (-45, 212, 21)),
            *((20, 218, 19), (84, 196, 30), (118, 135, 35), (134, 50, 42), (148, -25, 56)),
        ),
    ),
)
STACKS = Shape(
    "towers",
    (-62, 58, 140),
    (
        ((-62, -25, 42), (-62, 25, 30), (-66, 75, 21), (-62, 115, 22), (-64, 150, 13)),
        ((58, -25, 36), (58, 20, 26), (62, 65, 17), (58, 108, 19)),
        ((140, -25, 28), (140, 15, 19), (144, 58, 11)),
    ),
)
SHAPES = (LOPSIDED, TALL, GREAT, STACKS)
# How often each is chosen.
SHARES = (0.33, 0.24, 0.1, 0.33)
# A route that is this far above the lowest foot goes through each shape.
THREADED_AT_M = ((LOPSIDED, 70), (TALL, 100), (GREAT, 150))


def find(survey: Survey) -> Iterator[Site]:
    yield from _across_route(survey)
    terrain, places = survey.terrain, siting.scattered(survey, TRIES)
    under = places.heights(terrain, right_m=np.array([-110, -55, 0, 55, 110])).clip(0)
    run_through = places.heights(terrain, ahead_m=np.array([-400, -260, -130, 130, 260, 400]))
    floor = under.min(1)
    fits = (under.max(1) < floor + 45) & (run_through.max(1) < floor + 35)
    # Rock is left standing near cliffs and shores, and best of all in the sea.
    cliffs = (places.around(terrain, 380).max(1) - floor).clip(2, 120)
    scores = fits * cliffs * (1 + survey.rng.random(len(floor))) / (1 + floor / 40)
    shapes = survey.rng.choice(len(SHAPES), len(floor), p=SHARES)
    yield from siting.spread(survey, "arch", places, scores, lambda n: places.site(n, shapes[n]))


def _across_route(survey: Survey) -> Iterator[Site]:
    places, flown_m = siting.along_route(survey)
    under = places.heights(survey.terrain, right_m=np.array([-150, -100, 100, 150])).clip(0)
    above_m = flown_m - under.min(1)
    shapes = np.searchsorted([height_m for _, height_m in THREADED_AT_M], above_m)
    scores = (shapes < len(THREADED_AT_M)) / (above_m.clip(40) + np.ptp(under, axis=1))

    def site_at(n: int) -> Site:
        return places.site(n, SHAPES.index(THREADED_AT_M[shapes[n]][0]), spans_route=True)

    return siting.across_route(survey, MOST_ON_ROUTE, places, scores, site_at)


def build(site: Site, terrain: Terrain, ground: GroundRecipe) -> Landmark:
    plot, index = Plot(site, terrain), int(site.numbers[0]) if site.numbers else 0
    shape, (model, xs, roof) = SHAPES[index], _carved(index, ground)
    corners = ((-FOOT_M, 0), (FOOT_M, 0), (0, -FOOT_M), (0, FOOT_M))
    base_m = min(plot.ground(foot + x, z) for foot in shape.feet for x, z in corners)
    piece = Piece(
        Placement(plot.place(0, base_m, 0), plot.placement.attitude),
        model.near,
        model.solids,
        far_mesh=model.far,
        detail_within_m=800,
        seen_within_m=4200,
        picture=rock.picture(),
    )
    return Landmark(
        "arch",
        [piece],
        [plot.disc(foot, 0, FOOT_M + 8) for foot in (0, *shape.feet)],
        plot.gaps_under(shape.gap, xs, [base_m + y for y in roof]),
    )


@lru_cache(2 * len(SHAPES))
def _carved(index: int, ground: GroundRecipe) -> tuple[Model, list[float], list[float]]:
    """With places across its opening, and how high the opening is at each."""
    shape = SHAPES[index]
    spines = [np.insert(np.array(spine, float), 2, 0, axis=1) for spine in shape.spines]
    model = rock.model([Crag(spine, shape.gap == "towers") for spine in spines], index, ground)
    xs = steps(*shape.feet[:2], 10)
    x, y, radius_m = np.array([(*s.centre.xy, s.bounding_radius_m + 2) for s in model.solids]).T
    chords = radius_m * radius_m - (np.array(xs)[:, None] - x) ** 2
    top_m = min(spine[:, 1].max() for spine in spines[:2])
    # The buried ends spread wider than the opening above them.
    roof = np.where((chords > 0) & (y > 0), y - np.sqrt(np.abs(chords)), top_m).min(1)
    return model, xs, roof.tolist()

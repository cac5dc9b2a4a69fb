"""Natural arches, and groups of stacks. A site's number is its index in SHAPES."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.memory import cache_until_collected
from game.world.landmarks.landmark import Landmark, Site, Survey
from game.world.landmarks.structures import rock, siting
from game.world.landmarks.structures.character import character_of
from game.world.landmarks.structures.kit import Model
from game.world.landmarks.structures.plot import Plot, steps
from game.world.landmarks.structures.rock import Crag
from game.world.recipes import GroundRecipe
from game.world.terrain.ground import Terrain

TRIES, MOST_ON_ROUTE = 5000, 3
FOOT_M, LEAST_CLIFF_M = 36, 45


Spine = list[tuple[float, float, float]]


class Shape(NamedTuple):
    # The x of what stands on the ground. The gap lies between the first two.
    feet: tuple[float, ...]
    # Both are rows of x, y and radius: from the ground to the ground, and up to summits.
    bow: Spine
    pillars: list[Spine]


def _spine(x: list[float], y: list[float], radius: list[float]) -> Spine:
    return list(zip(x, y, radius, strict=True))


# A thin limb that leans on a great buttress.
LOPSIDED = Shape(
    feet=(-100, 92, -160),
    bow=_spine(
        x=[-112, -102, -96, -80, -34, 16, 62, 86, 88, 98],
        y=[-25, 25, 80, 128, 138, 130, 122, 80, 25, -25],
        radius=[52, 40, 36, 34, 24, 14, 20, 15, 23, 36],
    ),
    pillars=[
        _spine(x=[-150, -140, -122, -112], y=[-25, 40, 110, 168], radius=[50, 38, 30, 19]),
        _spine(x=[132, 130], y=[-25, 22], radius=[26, 14]),
    ],
)
# A window in a fin, with a horn on one shoulder.
TALL = Shape(
    feet=(-82, 82, 135),
    bow=_spine(
        x=[-92, -80, -76, -72, -44, 6, 56, 74, 80, 92],
        y=[-25, 25, 80, 135, 168, 166, 160, 100, 35, -25],
        radius=[42, 28, 16, 22, 25, 16, 28, 25, 32, 44],
    ),
    pillars=[
        _spine(x=[128, 116, 98, 84], y=[-25, 50, 130, 205], radius=[44, 33, 26, 14]),
        _spine(x=[-126, -120], y=[-25, 48], radius=[30, 13]),
    ],
)
# A natural bridge with a level top.
GREAT = Shape(
    feet=(-135, 135, -195, 190),
    bow=_spine(
        x=[-150, -135, -128, -112, -50, 20, 100, 124, 134, 148],
        y=[-25, 35, 110, 195, 210, 214, 200, 135, 50, -25],
        radius=[54, 42, 30, 36, 26, 17, 33, 33, 42, 56],
    ),
    pillars=[
        _spine(x=[-195, -178, -152, -140], y=[-25, 70, 160, 232], radius=[52, 38, 29, 20]),
        _spine(x=[196, 182, 172], y=[-25, 45, 108], radius=[46, 33, 19]),
    ],
)
STACKS = Shape(
    feet=(-62, 58, 140),
    bow=[],
    pillars=[
        _spine(x=[-62, -62, -66, -62, -64], y=[-25, 25, 75, 115, 150], radius=[42, 30, 20, 23, 13]),
        _spine(x=[58, 58, 62, 58], y=[-25, 20, 65, 108], radius=[36, 26, 16, 20]),
        _spine(x=[140, 140, 144], y=[-25, 15, 58], radius=[28, 19, 11]),
    ],
)
SHAPES = (LOPSIDED, TALL, GREAT, STACKS)
# A route that is this far above the lowest foot goes through each shape.
THREADED_AT_M = ((LOPSIDED, 70), (TALL, 100), (GREAT, 150))


def find(survey: Survey) -> Iterator[Site]:
    if not character_of(survey.ground).counts["arch"]:
        return
    yield from _across_route(survey)
    terrain, places = survey.terrain, siting.scattered(survey, TRIES)
    under = places.heights(terrain, right_m=np.array([-150, -100, -50, 0, 50, 100, 150])).clip(0)
    run_through = places.heights(terrain, ahead_m=np.array([-400, -260, -130, 130, 260, 400]))
    floor = under.min(1)
    fits = (under.max(1) < floor + 45) & (run_through.max(1) < floor + 35)
    # Rock is left standing near cliffs and shores, and best of all in the sea.
    cliffs = (places.around(terrain, 380).max(1) - floor).clip(2, 120)
    fits &= cliffs > LEAST_CLIFF_M
    scores = fits * cliffs * (1 + survey.rng.random(len(floor))) / (1 + floor / 40)

    def site_at(n: int) -> Site:
        # The shapes take turns, so that a world has as few alike as can be.
        return places.site(n, sum(kind == "arch" for kind, _ in survey.chosen) % len(SHAPES))

    yield from siting.spread(survey, "arch", places, scores, site_at)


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
    piece = model.piece(plot.at(0, base_m, 0), seen_within_m=4200)
    piece = replace(piece, detail_within_m=500, picture=rock.picture())
    return Landmark(
        "arch",
        [piece],
        [plot.disc(foot, 0, FOOT_M + 8) for foot in (0, *shape.feet)],
        plot.gaps_under("arch" if shape.bow else "towers", xs, [base_m + y for y in roof]),
    )


@cache_until_collected
def _carved(index: int, ground: GroundRecipe) -> tuple[Model, list[float], list[float]]:
    """With places across its opening, and how high the opening is at each."""
    shape = SHAPES[index]
    crags = [Crag(np.array(pillar, float), has_summit=True) for pillar in shape.pillars]
    if shape.bow:
        crags.append(Crag(np.array(shape.bow, float), has_summit=False))
    model = rock.model(crags, index, ground)
    xs = steps(shape.feet[0], shape.feet[1], 10)
    x, y, radius_m = np.array([(*s.centre.xy, s.bounding_radius_m + 2) for s in model.solids]).T
    chords = radius_m * radius_m - (np.array(xs)[:, None] - x) ** 2
    top_m = max(y for _, y, _ in shape.bow or shape.pillars[1])
    half_chords = np.sqrt(np.abs(chords))
    is_in_the_way = (chords > 0) & (y + half_chords > 0)
    roof = np.where(is_in_the_way, y - half_chords, top_m).min(1)
    return model, xs, roof.tolist()

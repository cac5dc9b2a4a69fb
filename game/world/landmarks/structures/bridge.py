"""Bridges over gorges, valleys and fjords. A site's numbers are its deck's height and slope."""

from collections.abc import Iterator

import numpy as np

from game.world.grids import Grid
from game.world.landmarks.landmark import Landmark, Site, Survey
from game.world.landmarks.structures import crossings, designs, siting
from game.world.landmarks.structures.character import Character, character_of
from game.world.landmarks.structures.crossings import RAMP_SLOPE, REACH_M
from game.world.landmarks.structures.designs import Span
from game.world.landmarks.structures.kit import STREET_LIGHT, Kit
from game.world.landmarks.structures.plot import Plot, steps
from game.world.landmarks.structures.siting import Places
from game.world.recipes import GroundRecipe
from game.world.terrain.ground import Terrain

TRIES, MOST_ON_ROUTE = 9000, 2
# A deck's height above the valley's floor, above the water between low shores, and above a route.
HEIGHTS_M, RAMPED_HEIGHT_M, ABOVE_ROUTE_M = (55, 75, 100, 135, 175), 64, (60, 95, 140)
STEEP_RAMP_SLOPE = 0.2
# Ramps fit nearly any water, and would crowd out the other designs.
RAMPED_APPEAL = 0.35
SHORTEST_M, BEST_LENGTH_M, LEAST_HEADROOM_M = 240, 650, 42
DEEPEST_VIADUCT_M, WIDEST_ARCH_M, SHALLOWEST_ARCH_M = 125, 520, 95
# A steel arch spans at least this share of its bridge.
LEAST_ARCHED = 0.55
LAMPS_EVERY_M, DISCS_EVERY_M = 70, 60


def find(survey: Survey) -> Iterator[Site]:
    yield from _across_route(survey)
    terrain, places = survey.terrain, siting.scattered(survey, TRIES)
    left, here, right = places.heights(terrain, right_m=np.array([-330, 0, 330])).T
    places = places.only((np.minimum(left, right) > here + 12) | (here < 0))
    floor = np.maximum(places.heights(terrain)[:, 0], 0)
    is_ramped = _is_wide_water(terrain, places) & (survey.rng.random(len(floor)) < 0.3)
    height = np.where(is_ramped, RAMPED_HEIGHT_M, survey.rng.choice(HEIGHTS_M, len(floor)))
    deck, slopes = np.rint(floor) + height, is_ramped * RAMP_SLOPE
    # The lowest valleys are the main ones, where people fly.
    scores = _scores(terrain, places, deck, slopes) * (1 + height / 200) / (1 + floor / 60)
    scores *= np.where(is_ramped, RAMPED_APPEAL, 1)
    yield from siting.spread(
        survey, "bridge", places, scores, lambda n: places.site(n, deck[n], slopes[n])
    )


def _across_route(survey: Survey) -> Iterator[Site]:
    places, flown_m = siting.along_route(survey)
    ramped = [(ABOVE_ROUTE_M[0], slope) for slope in (RAMP_SLOPE, STEEP_RAMP_SLOPE)]
    choices = np.array([(above, 0) for above in ABOVE_ROUTE_M] + ramped)
    above, slopes = np.tile(choices, (len(flown_m), 1)).T
    places = places.only(np.arange(len(flown_m)).repeat(len(choices)))
    deck = flown_m.repeat(len(choices)) + above
    scores = _scores(survey.terrain, places, deck, slopes) / above
    scores *= ((slopes == 0) | _is_wide_water(survey.terrain, places)) / (1 + 5 * slopes)

    def site_at(n: int) -> Site:
        return places.site(n, deck[n], slopes[n], spans_route=True)

    return siting.across_route(survey, MOST_ON_ROUTE, places, scores, site_at)


def _is_wide_water(terrain: Terrain, places: Places) -> Grid:
    """Nothing else calls for a bridge on ramps."""
    return np.asarray((places.heights(terrain, right_m=np.array([-90, 0, 90])) < 0).all(1))


def _scores(terrain: Terrain, places: Places, deck_m: Grid, slopes: Grid) -> Grid:
    left, right, headroom = crossings.measure(terrain, places, deck_m, slopes)
    fits = np.isfinite(left + right) & (left + right > SHORTEST_M) & (headroom > LEAST_HEADROOM_M)
    fits &= (slopes == 0) | (np.minimum(left, right) > crossings.LEVEL_M)
    left, right = np.minimum(left, REACH_M), np.minimum(right, REACH_M)
    centred = np.minimum(left, right) / np.maximum(left, right)
    return np.asarray(fits * centred / (1 + np.abs(left + right - BEST_LENGTH_M) / 500))


def build(site: Site, terrain: Terrain, ground: GroundRecipe) -> Landmark:
    plot, character = Plot(site, terrain), character_of(ground)
    deck_m, slope = site.numbers or _deck_for(plot)
    left, right = (crossings.bank(plot, s, deck_m, slope) or REACH_M * s for s in (-1, 1))
    span = Span(plot, Kit(((left + right) / 2, deck_m, 0)), character, left, right, deck_m, slope)
    gaps, lamps = _design(span, character)(span)
    for x, outward in ((left, -1), (right, 1)):
        designs.abutment(span, x, outward)
    for x in steps(left, right, LAMPS_EVERY_M):
        lamps.append(plot.lamp((x, span.deck(x) + 4, 0), STREET_LIGHT))
    return Landmark(
        "bridge",
        [span.kit.piece(plot, detail_within_m=600, seen_within_m=4500)],
        [plot.disc(x, 0, 24) for x in steps(left, right, DISCS_EVERY_M)],
        gaps,
        lamps,
    )


def _deck_for(plot: Plot) -> tuple[float, float]:
    """The highest deck that the banks can carry, or else one on ramps."""
    floor_m = plot.ground(0)
    for height_m in reversed(HEIGHTS_M):
        if all(crossings.bank(plot, side, floor_m + height_m) for side in (-1, 1)):
            return floor_m + height_m, 0
    return floor_m + RAMPED_HEIGHT_M, RAMP_SLOPE


def _design(span: Span, character: Character) -> designs.Design:
    length_m, depth_m = span.right - span.left, span.deck_m - span.plot.ground(0)
    if not span.slope:
        if length_m < character.viaducts_within_m and depth_m < DEEPEST_VIADUCT_M:
            return designs.viaduct
        left, right, _ = designs.springing(span)
        if depth_m > SHALLOWEST_ARCH_M and length_m * LEAST_ARCHED < right - left < WIDEST_ARCH_M:
            return designs.steel_arch
    return designs.cable_stayed if character.has_stays else designs.suspension

"""Finds where a deck at some height would meet the land on both sides of a valley."""

from typing import NamedTuple

import numpy as np

from game.world.grids import Grid
from game.world.landmarks.structures.plot import Plot
from game.world.landmarks.structures.siting import Places
from game.world.terrain.ground import Terrain

STEP_M, REACH_M = 30, 750
OUTWARD_M = np.arange(STEP_M, REACH_M + 1, STEP_M)
# Between low shores a deck is level for this far each way, and then comes down on ramps.
LEVEL_M, RAMP_SLOPE = 210, 0.12
RUN_THROUGH_M = np.array([-360, -240, -120, -60, 60, 120, 240, 360])


class Crossings(NamedTuple):
    """A value for each place. A side that meets no land is infinitely far."""

    left_m: Grid
    right_m: Grid
    # How far the highest ground on the way in and out lies below the deck.
    headroom_m: Grid


def drop_m(from_middle_m: float, slope: float) -> float:
    return max(0, abs(from_middle_m) - LEVEL_M) * slope


def measure(terrain: Terrain, places: Places, deck_m: Grid, slopes: Grid) -> Crossings:
    deck = deck_m[:, None] - np.maximum(OUTWARD_M - LEVEL_M, 0) * slopes[:, None]
    sides = []
    for side in (-1, 1):
        # A ramp that has come down to the water has missed the shore.
        meets = (places.heights(terrain, right_m=OUTWARD_M * side) >= deck) & (deck > 0)
        sides.append(np.where(meets.any(1), OUTWARD_M[meets.argmax(1)], np.inf))
    way_through = places.heights(terrain, ahead_m=RUN_THROUGH_M).max(1, initial=0)
    return Crossings(sides[0], sides[1], deck_m - way_through)


def bank(plot: Plot, side: int, deck_m: float, slope: float = 0) -> float | None:
    """The x at which a deck runs into the ground on this side, -1 or 1."""
    outward = range(STEP_M, REACH_M + 2 * STEP_M, STEP_M)
    for coarse in outward:
        if plot.ground(coarse * side) >= deck_m - drop_m(coarse, slope):
            fine = range(coarse - STEP_M + 5, coarse + 1, 5)
            met = (m for m in fine if plot.ground(m * side) >= deck_m - drop_m(m, slope))
            return next(met) * side
    return None

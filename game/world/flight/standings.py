"""Who leads a race, and by how much. It follows from the world alone, so a replay has it too."""

import math
from itertools import accumulate, pairwise
from typing import NamedTuple

from pyglm import glm

from game.world.flight.flyer import Flyer
from game.world.flight.world import FlightWorld

MISS_COSTS_S = 4


class Standing(NamedTuple):
    flyer: Flyer
    # Its final time with the cost of missed rings, or the one that it is heading for.
    time_s: float
    has_finished: bool


class Standings:
    def __init__(self, world: FlightWorld) -> None:
        self._world = world
        legs_m = [glm.distance(a.centre, b.centre) for a, b in pairwise(world.rings)]
        # From each ring to the last one.
        self._beyond_m = [*accumulate(reversed(legs_m), initial=0.0)][::-1]

    def now(self) -> list[Standing]:
        """The leader comes first."""
        flyers = self._world.flyers
        # One pace for all, so that without misses the order is the one that is seen in the air.
        pace_mps = flyers[0].plane.cruise_speed_mps
        return sorted((self._of(flyer, pace_mps) for flyer in flyers), key=lambda s: s.time_s)

    def _of(self, flyer: Flyer, pace_mps: float) -> Standing:
        world, cost_s = self._world, flyer.rings_missed * MISS_COSTS_S
        if flyer.rings_passed == len(world.rings):
            return Standing(flyer, flyer.ring_at_s + cost_s, has_finished=True)
        ring = world.rings[flyer.rings_passed]
        offset = ring.centre - flyer.position
        # Any part of a ring will do, so the way across it does not count.
        across_m2 = glm.length2(offset) - glm.dot(offset, ring.way) ** 2
        to_ring_m = math.sqrt(max(0, glm.length2(offset) - min(across_m2, ring.radius_m**2)))
        left_s = (to_ring_m + self._beyond_m[flyer.rings_passed]) / pace_mps
        return Standing(flyer, world.time_s + left_s + cost_s, has_finished=False)

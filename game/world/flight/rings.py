"""Rings to fly through, in order."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pyglm import glm

from game.world.flight.events import Event
from game.world.flight.flyer import Flyer

# Passing a ring's plane farther off than this is not a try at it, as on a winding course.
MISSED_WITHIN_M = 450
# A ring counts if a wing goes through.
WING_M = 4
# Any of the next few counts, and those before it are then missed.
OPEN_RINGS = 3


class Ring(NamedTuple):
    centre: glm.dvec3
    way: glm.dvec3
    radius_m: float

    def crossed_at(self, start: glm.dvec3, end: glm.dvec3) -> float:
        """How far from the centre a path goes through the ring's plane, if it does."""
        after = glm.dot(end - self.centre, self.way)
        if after < 0 or (before := glm.dot(start - self.centre, self.way)) >= 0:
            return math.inf
        return glm.distance(glm.mix(start, end, before / (before - after)), self.centre)


def passed(flyer: Flyer, rings: Sequence[Ring]) -> list[Event]:
    """What the flyer's latest step did to the rings ahead of it."""
    first, place = flyer.rings_passed, flyer.pose.position
    for index, ring in enumerate(rings[first : first + OPEN_RINGS], first):
        off_m = ring.crossed_at(flyer.before.position, place)
        if off_m < ring.radius_m + WING_M:
            skipped = [Event("miss", place, flyer.index, subject=n) for n in range(first, index)]
            return [
                *skipped,
                Event("ring", place, flyer.index, flyer.plane.velocity, subject=index),
            ]
        if index == first and off_m < MISSED_WITHIN_M:
            return [Event("miss", place, flyer.index, subject=index)]
    return []

"""Rings to fly through."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pyglm import glm

from game.geometry.transforms import UP
from game.world.course.recipe import CourseRecipe
from game.world.course.route import Route
from game.world.flight.events import Event
from game.world.flight.flyer import Flyer
from game.world.terrain.ground import Terrain

# Passing a ring's plane farther off than this is not a try at it, as on a winding course.
MISSED_WITHIN_M = 450
# A ring counts if a wing goes through.
WING_M = 4
# Any of the next few counts, and those before it are then missed.
OPEN_RINGS = 3
# Each swaying ring is this far ahead of the one before it in its swing.
SWING_S, SWING_LEAD_RAD = 7.0, 2.4
# Beside a slope a ring swings through less, so that its centre stays this far above the ground.
SWING_SHARES, SWING_CLEAR_M = (1, 0.75, 0.5, 0.25), 22


class Ring(NamedTuple):
    centre: glm.dvec3
    way: glm.dvec3
    radius_m: float
    # From the centre to one end of its swing, and where in the swing it begins.
    sway: glm.dvec3 | None = None
    phase: float = 0

    def at(self, time_s: float) -> Ring:
        if self.sway is None:
            return self
        swing = math.sin(time_s * math.tau / SWING_S + self.phase)
        return Ring(self.centre + self.sway * swing, self.way, self.radius_m)

    def crossed_at(self, start: glm.dvec3, end: glm.dvec3) -> float:
        """How far from the centre a path goes through the ring's plane, if it does."""
        after = glm.dot(end - self.centre, self.way)
        if after < 0 or (before := glm.dot(start - self.centre, self.way)) >= 0:
            return math.inf
        return glm.distance(glm.mix(start, end, before / (before - after)), self.centre)


def along(route: Route, recipe: CourseRecipe, terrain: Terrain) -> list[Ring]:
    """One at each of the route's gates."""
    first_m, last_m = recipe.ring_radius_m, recipe.last_radius_m or recipe.ring_radius_m
    own_radii_m = {ring[:2]: ring[3] for ring in (*recipe.sights, *recipe.rings) if ring[3:]}
    laid = []
    for number, at in enumerate(route.gates):
        centre, way = route.places[at], route.ways[at]
        radius_m = first_m + (last_m - first_m) * number / max(len(route.gates) - 1, 1)
        radius_m = own_radii_m.get((centre.x, centre.z), radius_m)
        side = glm.normalize(glm.cross(way, UP) + 1e-9) * recipe.sway_m
        clear = (
            side * share
            for share in (SWING_SHARES if recipe.sway_m else ())
            if min(terrain.clearance(centre + side * share * end) for end in (-1, 1))
            > SWING_CLEAR_M
        )
        laid.append(Ring(centre, way, radius_m, next(clear, None), number * SWING_LEAD_RAD))
    return laid


def reached(flyer: Flyer, rings: Sequence[Ring]) -> list[Event]:
    """For rings that count in any order, and from any side."""
    place = flyer.pose.position
    return [
        Event("ring", place, flyer.index, flyer.plane.velocity, subject=number)
        for number, ring in enumerate(rings)
        if glm.distance(ring.centre, place) < ring.radius_m + WING_M
        and number not in flyer.rings_taken
    ]


def passed(flyer: Flyer, rings: Sequence[Ring], time_s: float) -> list[Event]:
    """What the flyer's latest step did to the rings ahead of it."""
    first, place = flyer.rings_passed, flyer.pose.position
    for index, ring in enumerate(rings[first : first + OPEN_RINGS], first):
        off_m = ring.at(time_s).crossed_at(flyer.before.position, place)
        if off_m < ring.radius_m + WING_M:
            skipped = [Event("miss", place, flyer.index, subject=n) for n in range(first, index)]
            return [
                *skipped,
                Event("ring", place, flyer.index, flyer.plane.velocity, subject=index),
            ]
        if index == first and off_m < MISSED_WITHIN_M:
            return [Event("miss", place, flyer.index, subject=index)]
    return []

"""Following a route by pure pursuit: chasing a point a little way ahead on it."""

import math
from typing import NamedTuple

from pyglm import glm

from game.geometry.transforms import UP, clamp, heading_of
from game.world.controls import HANDS_OFF, Controls
from game.world.course.route import GAP_M, Route
from game.world.plane.dynamics import Plane
from game.world.plane.steering import hardest_turn, stick_for_climb

STEPS_PER_LOOK = 4
BENDS_AHEAD_S = 3.0
SLOWEST_MPS = 50
WIDEST_TURN_RAD, STEEPEST_RAD = 1.5, 0.7
# Times the stalling speed.
BRAKES_ONLY_ABOVE = 3


class Technique(NamedTuple):
    turn_ahead_s: float = 1.0
    climb_ahead_s: float = 0.75
    # Above the route.
    margin_m: float = 0
    throttle: float = 1
    boosts: bool = True
    # Shares of the hardest turn that the bends ahead call for.
    boost_below: float = 0.6
    brake_above: float = 0.9


class Follower:
    def __init__(self, route: Route, position: glm.dvec3, technique: Technique) -> None:
        self.technique = technique
        places = route.places
        self._index = min(range(len(places)), key=lambda i: glm.distance2(places[i], position))
        self._steps, self._controls = 0, HANDS_OFF
        # From the route, to get past another plane.
        self.offset = glm.dvec3()
        self.take(route)

    def take(self, route: Route) -> None:
        """In place of a route whose points lie abreast of this one's."""
        self._route = route
        headings = [heading_of(way) for way in route.ways]
        self._curvatures = [
            abs(math.remainder(later - earlier, math.tau)) / (4 * GAP_M)
            for earlier, later in zip(headings, headings[4:], strict=False)
        ]

    @property
    def is_done(self) -> bool:
        return self._index >= len(self._route.places) - 1

    @property
    def index(self) -> int:
        """Of the route's point that the plane last passed."""
        return self._index

    def controls(self, plane: Plane) -> Controls:
        if self._steps % STEPS_PER_LOOK == 0:
            self._controls = self._look(plane)
        self._steps += 1
        return self._controls

    def _progress(self, position: glm.dvec3) -> float:
        """How far along the route the plane is, in its points."""
        route = self._route
        while True:
            past_m = glm.dot(position - route.places[self._index], route.ways[self._index])
            if past_m < GAP_M or self.is_done:
                return self._index + max(past_m, 0) / GAP_M
            self._index += 1

    def _place_at(self, index: float) -> glm.dvec3:
        return self._route.place_at(index)

    def _look(self, plane: Plane) -> Controls:
        technique, speed = self.technique, max(plane.speed_mps, SLOWEST_MPS)
        here, points_per_s = self._progress(plane.position), speed / GAP_M

        def aim(ahead_s: float) -> glm.dvec3:
            place = self._place_at(here + ahead_s * points_per_s)
            return place + UP * technique.margin_m + self.offset - plane.position

        off = heading_of(aim(technique.turn_ahead_s)) - heading_of(plane.ground_velocity)
        off = clamp(math.remainder(off, math.tau), -WIDEST_TURN_RAD, WIDEST_TURN_RAD)
        # The sideways acceleration on the circle that leads through that point.
        pull, most = 2 * speed * math.sin(off) / technique.turn_ahead_s, hardest_turn(plane)
        rise = aim(technique.climb_ahead_s)
        climb = clamp(math.atan2(rise.y, math.hypot(rise.x, rise.z)), -STEEPEST_RAD, STEEPEST_RAD)
        bends = self._curvatures[self._index : self._index + int(BENDS_AHEAD_S * points_per_s)]
        strain = max(bends, default=0) * speed * speed / most
        is_fast = speed > BRAKES_ONLY_ABOVE * plane.stall_speed_mps
        return Controls(
            pitch=stick_for_climb(plane, climb, 2 / technique.climb_ahead_s),
            roll=clamp(pull / most, -1, 1),
            throttle=technique.throttle,
            boost=technique.boosts and strain < technique.boost_below,
            brake=is_fast and strain > technique.brake_above,
        )

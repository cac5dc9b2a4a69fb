"""An autopilot that follows a route, by chasing a point a little way ahead on it."""

import math

from pyglm import glm

from game.geometry.transforms import clamp, heading_of
from game.world.controls import Controls
from game.world.course.route import GAP_M, Route
from game.world.plane.autopilot import stick_for_climb
from game.world.plane.dynamics import Plane
from game.world.plane.steering import hardest_turn

STEPS_PER_LOOK = 4
TURN_AHEAD_S, CLIMB_AHEAD_S, BENDS_AHEAD_S = 1.0, 0.75, 3.0


class Follower:
    def __init__(self, route: Route, boosts: bool = True) -> None:
        self._route, self._boosts = route, boosts
        self._index = self._steps = 0
        self._controls = Controls()
        headings = [heading_of(way) for way in route.ways]
        self._curvatures = [
            abs(math.remainder(later - earlier, math.tau)) / (4 * GAP_M)
            for earlier, later in zip(headings, headings[4:], strict=False)
        ]

    @property
    def is_done(self) -> bool:
        return self._index >= len(self._route.places) - 1

    def rejoin(self, position: glm.dvec3) -> None:
        places = self._route.places
        self._index = min(range(len(places)), key=lambda i: glm.distance2(places[i], position))

    def controls(self, plane: Plane) -> Controls:
        if self._steps % STEPS_PER_LOOK == 0:
            self._controls = self._look(plane)
        self._steps += 1
        return self._controls

    def _look(self, plane: Plane) -> Controls:
        route, speed = self._route, max(plane.speed_mps, 50)
        while True:
            past_m = glm.dot(plane.position - route.places[self._index], route.ways[self._index])
            if past_m < GAP_M or self.is_done:
                break
            self._index += 1
        here, per_s = self._index + max(past_m, 0) / GAP_M, speed / GAP_M

        aim = route.place_at(here + TURN_AHEAD_S * per_s) - plane.position
        off = math.remainder(heading_of(aim) - heading_of(plane.velocity), math.tau)
        # The sideways pull of the circle that leads through that point (pure pursuit).
        pull = 2 * speed * math.sin(clamp(off, -1.5, 1.5)) / TURN_AHEAD_S
        most = hardest_turn(plane)
        aim = route.place_at(here + CLIMB_AHEAD_S * per_s) - plane.position
        climb = clamp(math.atan2(aim.y, math.hypot(aim.x, aim.z)), -0.7, 0.7)
        bend = max(self._curvatures[self._index :][: int(BENDS_AHEAD_S * per_s)], default=0)
        strain = bend * speed * speed / most
        return Controls(
            stick_for_climb(plane, climb, 2 / CLIMB_AHEAD_S),
            clamp(pull / most, -1, 1),
            1,
            boost=self._boosts and strain < 0.6,
            brake=strain > 0.9 and speed > 3 * plane.stall_speed_mps,
        )

"""Following a route under a level's special rules: take-offs, rings that sway, and short fuel."""

import math
from bisect import bisect
from copy import copy

from pyglm import glm

from game.world.controls import Controls
from game.world.course.route import GAP_M, Route
from game.world.flight.flyer import Flyer
from game.world.flight.world import FlightWorld
from game.world.pilots.follower import Follower, Technique
from game.world.plane.dynamics import Plane

TAKE_OFF = Controls(pitch=0.5, throttle=1, boost=True)
LEAST_THROTTLE = 0.15


class Tactician(Follower):
    def __init__(
        self, route: Route, world: FlightWorld, flyer: Flyer, technique: Technique
    ) -> None:
        super().__init__(route, flyer.position, technique)
        self._world, self._flyer = world, flyer
        self._gates: list[int] = route.gates.tolist()
        self._sways = any(ring.sway is not None for ring in world.rings)

    def copy_for(self, world: FlightWorld, flyer: Flyer) -> Tactician:
        """For a copy of its flyer, which keeps to the line itself."""
        twin = copy(self)
        twin._world, twin._flyer, twin.offset = world, flyer, glm.dvec3()
        return twin

    def _look(self, plane: Plane) -> Controls:
        if plane.on_wheels:
            return TAKE_OFF
        wanted, limits = super()._look(plane), self._world.limits
        if not limits or limits.fuel_s == math.inf:
            return wanted
        # Speed goes with the root of the throttle, and so does the fuel burnt in each metre.
        to_go_m = max(len(self._route.places) - self._index, 1) * GAP_M
        lasting = (limits.fuel_left_s(self._flyer) * plane.cruise_speed_mps / to_go_m) ** 2
        throttle = min(self.technique.throttle, max(lasting, LEAST_THROTTLE))
        return wanted._replace(throttle=throttle, boost=wanted.boost and lasting > 2)

    def _place_at(self, index: float) -> glm.dvec3:
        """The line bends toward where each ring will be when the plane gets there."""
        place, gates = super()._place_at(index), self._gates
        if not self._sways:
            return place
        coming = min(max(bisect(gates, index), 1), len(gates) - 1)
        share = glm.smoothstep(gates[coming - 1], gates[coming], index)
        return place + glm.mix(self._sway_at(coming - 1), self._sway_at(coming), share)

    def _sway_at(self, number: int) -> glm.dvec3:
        ring, speed_mps = self._world.rings[number], max(glm.length(self._flyer.velocity), 1)
        in_s = (self._gates[number] - self._index) * GAP_M / speed_mps
        return ring.at(self._world.time_s + in_s).centre - ring.centre

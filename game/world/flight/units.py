"""Things to shoot at, each with a small rule of its own."""

import math
from typing import ClassVar, Literal

from pyglm import glm

from game.geometry.transforms import FORWARD, UP, approach
from game.world.controls import STEP_S
from game.world.course.route import GAP_M, Route
from game.world.terrain.ground import Terrain

UnitKind = Literal["balloon", "drone"]
DRONE_MPS, ALARMED_WITHIN_M = 75, 800
ALARM_RESPONSE = approach(1.2, STEP_S)
WEAVE_M, SWAY_RAD_PER_S, BOB_RAD_PER_S = 26, 1.7, 2.6


class Unit:
    KIND: ClassVar[UnitKind]
    RADIUS_M: ClassVar[float]
    HEALTH: ClassVar[float]

    def __init__(self, route: Route, along: float) -> None:
        """`along` counts the route's points."""
        self.route, self.along = route, along
        self.position, self.way = route.place_at(along), FORWARD
        self.health = self.HEALTH

    def step(self, nearest_plane_m: float, terrain: Terrain, time_s: float) -> None:
        """It stays where it is."""


class Balloon(Unit):
    KIND, RADIUS_M, HEALTH = "balloon", 13, 1


class Drone(Unit):
    KIND, RADIUS_M, HEALTH = "drone", 8, 3

    def __init__(self, route: Route, along: float) -> None:
        super().__init__(route, along)
        self.way = route.ways[min(int(along), len(route.ways) - 1)]
        self._alarm = 0.0

    def step(self, nearest_plane_m: float, terrain: Terrain, time_s: float) -> None:
        """It hovers until a plane comes near, then flees along the route, weaving."""
        self._alarm += ((nearest_plane_m < ALARMED_WITHIN_M) - self._alarm) * ALARM_RESPONSE
        if self._alarm > 0.01:
            fled = self._alarm * DRONE_MPS * STEP_S / GAP_M
            self.along = min(self.along + fled, len(self.route.ways) - 1)
            self.way = self.route.ways[int(self.along)]
            sway = glm.cross(self.way, UP) * math.sin(time_s * SWAY_RAD_PER_S)
            bob = UP * (0.3 + 0.3 * math.sin(time_s * BOB_RAD_PER_S))
            place = self.route.place_at(self.along) + (sway + bob) * (WEAVE_M * self._alarm)
            self.position = place + UP * max(0, self.RADIUS_M - terrain.clearance(place))

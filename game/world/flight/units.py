"""Things to shoot at besides planes, each with a small rule of its own."""

import math
from typing import Literal, NamedTuple

from pyglm import glm

from game.geometry.solids import Capsule
from game.geometry.transforms import UP, approach
from game.world.controls import STEP_S
from game.world.course.route import GAP_M, Route
from game.world.terrain.ground import Terrain

GroundKind = Literal["flak", "missile site", "radar", "depot", "truck", "tank", "ship"]
UnitKind = Literal["balloon", "drone", GroundKind, "airship", "engine", "turret", "gondola"]
FRIENDS, FOES = 0, 1
DRONE_MPS, ALARMED_WITHIN_M = 75, 800
ALARM_RESPONSE = approach(1.2, STEP_S)
WEAVE_M, SWAY_RAD_PER_S, BOB_RAD_PER_S = 26, 1.7, 2.6
# Shells hit a unit within its radius, but a plane only within this share of it.
SOLID_SHARE = 0.55


class UnitType(NamedTuple):
    radius_m: float
    health: float
    speed_mps: float = 0
    # Which of `defences.BATTERIES` it carries.
    battery: Literal["flak", "machine gun", "missiles"] | None = None


TYPES: dict[UnitKind, UnitType] = {
    "balloon": UnitType(radius_m=13, health=1),
    "drone": UnitType(radius_m=8, health=3),
    "flak": UnitType(radius_m=12, health=5, battery="flak"),
    "missile site": UnitType(radius_m=14, health=14, battery="missiles"),
    "radar": UnitType(radius_m=18, health=8),
    "depot": UnitType(radius_m=26, health=30),
    "truck": UnitType(radius_m=11, health=3, speed_mps=16),
    "tank": UnitType(radius_m=11, health=14, speed_mps=16, battery="machine gun"),
    "ship": UnitType(radius_m=30, health=80, speed_mps=11, battery="flak"),
    "airship": UnitType(radius_m=40, health=1, speed_mps=20),
    "engine": UnitType(radius_m=14, health=50),
    "turret": UnitType(radius_m=10, health=12, battery="machine gun"),
    "gondola": UnitType(radius_m=20, health=90),
}


class Unit:
    """It stands on a route, or travels along it to its end."""

    # Shells curve after it, so that practice is kind to a beginner.
    is_practice = False

    def __init__(self, kind: UnitKind, route: Route, along: float, team: int = FOES) -> None:
        """`along` counts the route's points."""
        self.kind, self.type, self.route, self.team = kind, TYPES[kind], route, team
        self.health, self.hit_radius_m = self.type.health, self.type.radius_m
        self.speed_mps = self.type.speed_mps
        self.velocity = self.acceleration = glm.dvec3()
        # Its place in the world's list.
        self.index = 0
        self._go_to(along)

    @property
    def is_alive(self) -> bool:
        return self.health > 0

    @property
    def is_exposed(self) -> bool:
        """Whether it can be harmed now, and so is worth aiming at."""
        return self.health > 0

    @property
    def health_share(self) -> float:
        return max(self.health, 0) / self.type.health

    @property
    def has_arrived(self) -> bool:
        return self.along >= len(self.route.ways) - 1

    @property
    def body(self) -> Capsule:
        """What stops shots."""
        return Capsule(self.position, self.position, self.hit_radius_m)

    @property
    def solid(self) -> Capsule:
        """What planes run into."""
        share = 1 if self.is_practice else SOLID_SHARE
        return Capsule(self.position, self.position, self.hit_radius_m * share)

    def step(self, nearest_plane_m: float, terrain: Terrain, time_s: float) -> None:
        if self.speed_mps:
            self._go_to(self.along + self.speed_mps * self.is_alive * STEP_S / GAP_M)
            self.velocity = self.way * (self.speed_mps * (self.is_alive and not self.has_arrived))

    def _go_to(self, along: float) -> None:
        ways = self.route.ways
        self.along = min(along, len(ways) - 1)
        whole = min(int(self.along), len(ways) - 2)
        self.position = self.route.place_at(self.along)
        self.way = glm.normalize(glm.mix(ways[whole], ways[whole + 1], self.along - whole))


class Balloon(Unit):
    is_practice = True

    def __init__(self, route: Route, along: float) -> None:
        super().__init__("balloon", route, along)


class Drone(Unit):
    is_practice = True

    def __init__(self, route: Route, along: float) -> None:
        super().__init__("drone", route, along)
        self._alarm = 0.0

    def step(self, nearest_plane_m: float, terrain: Terrain, time_s: float) -> None:
        """It hovers until a plane comes near, then flees along the route, weaving."""
        self._alarm += ((nearest_plane_m < ALARMED_WITHIN_M) - self._alarm) * ALARM_RESPONSE
        if self._alarm > 0.01 and self.is_alive:
            self._go_to(self.along + self._alarm * DRONE_MPS * STEP_S / GAP_M)
            sway = glm.cross(self.way, UP) * math.sin(time_s * SWAY_RAD_PER_S)
            bob = UP * (0.3 + 0.3 * math.sin(time_s * BOB_RAD_PER_S))
            place = self.position + (sway + bob) * (WEAVE_M * self._alarm)
            self.position = place + UP * max(0, self.hit_radius_m - terrain.clearance(place))

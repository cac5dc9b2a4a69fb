"""The airship. Its hull cannot be harmed: its engines must be shot off, and then its gondola."""

from pyglm import glm

from game.geometry.solids import Capsule
from game.geometry.transforms import UP, facing
from game.world.controls import STEP_S
from game.world.course.route import Route
from game.world.flight.units import Unit, UnitKind
from game.world.terrain.ground import Terrain

# Of the hull's axis, whose rounded ends reach a radius farther.
HALF_LENGTH_M = 130
# Each part's place, as right, up and back.
PARTS: tuple[tuple[UnitKind, tuple[float, float, float]], ...] = (
    ("engine", (-56, -14, -55)),
    ("engine", (56, -14, -55)),
    ("engine", (-56, -14, 65)),
    ("engine", (56, -14, 65)),
    ("turret", (0, 46, -80)),
    ("turret", (0, 46, 70)),
    ("turret", (0, -46, 85)),
    ("gondola", (0, -52, -70)),
)
# The share of its speed that it keeps with no engine left.
ADRIFT = 0.25
SINKING_MPS2, FASTEST_SINK_MPS, NOSE_DOWN_PER_MPS = 2.5, 24, 0.012


class Airship(Unit):
    def __init__(self, route: Route, along: float, team: int) -> None:
        super().__init__("airship", route, along, team)
        self.parts = [AirshipPart(kind, self, glm.dvec3(*place)) for kind, place in PARTS]
        self._sink_mps = 0.0

    @property
    def is_exposed(self) -> bool:
        return False

    @property
    def health_share(self) -> float:
        return sum(part.health_share for part in self.parts) / len(self.parts) * self.is_alive

    @property
    def power(self) -> float:
        """The share of its engines that still run."""
        engines = [part.is_alive for part in self.parts if part.kind == "engine"]
        return sum(engines) / len(engines)

    @property
    def body(self) -> Capsule:
        half = self.way * HALF_LENGTH_M
        return Capsule(self.position - half, self.position + half, self.hit_radius_m)

    @property
    def solid(self) -> Capsule:
        return self.body

    def step(self, nearest_plane_m: float, terrain: Terrain, time_s: float) -> None:
        if self.is_alive:
            self.speed_mps = self.type.speed_mps * (ADRIFT + (1 - ADRIFT) * self.power)
            super().step(nearest_plane_m, terrain, time_s)
        elif terrain.clearance(self.position) > self.hit_radius_m / 4:
            self._sink_mps = min(self._sink_mps + SINKING_MPS2 * STEP_S, FASTEST_SINK_MPS)
            level = glm.normalize(self.way * glm.dvec3(1, 0, 1))
            self.way = glm.normalize(level - UP * (self._sink_mps * NOSE_DOWN_PER_MPS))
            self.velocity = level * self.speed_mps - UP * self._sink_mps
            self.position = self.position + self.velocity * STEP_S


class AirshipPart(Unit):
    def __init__(self, kind: UnitKind, ship: Airship, offset: glm.dvec3) -> None:
        super().__init__(kind, ship.route, ship.along, ship.team)
        self.ship, self.offset = ship, offset
        self._follow()

    @property
    def is_exposed(self) -> bool:
        return self.is_alive and not (self.kind == "gondola" and self.ship.power)

    def step(self, nearest_plane_m: float, terrain: Terrain, time_s: float) -> None:
        self._follow()

    def _follow(self) -> None:
        ship = self.ship
        self.position = ship.position + facing(ship.way) * self.offset
        self.way, self.velocity = ship.way, ship.velocity

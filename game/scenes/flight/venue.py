"""All that stays the same from one try at a level to the next."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from game.scenes.level import Level
from game.world.course.airstrip import Airstrip
from game.world.course.route import Route
from game.world.flight.air import Air
from game.world.flight.obstacles import Obstacles
from game.world.landmarks.landmark import Landmark
from game.world.landmarks.secrets import Secret, hide
from game.world.landscape import Scenery
from game.world.terrain.geography import Geography, Navigator
from game.world.terrain.ground import Terrain


@dataclass(frozen=True)
class Venue:
    level: Level
    terrain: Terrain
    scenery: Scenery
    route: Route
    airstrip: Airstrip | None = None
    landmarks: Sequence[Landmark] = ()
    geography: Geography | None = None
    # The landmarks that the land gets by itself, with any that gave way to the level.
    native: Sequence[Landmark] = ()

    @cached_property
    def navigator(self) -> Navigator | None:
        terrain = self.terrain
        return (
            Navigator(self.geography, terrain.region_m, terrain.span_m) if self.geography else None
        )

    @cached_property
    def air(self) -> Air:
        return Air(self.level.weather, self.terrain, self.level.terrain.seed)

    @cached_property
    def obstacles(self) -> Obstacles:
        return Obstacles(self.landmarks, self.terrain.span_m)

    @cached_property
    def secrets(self) -> list[Secret]:
        return hide(self.landmarks, self.terrain, self.level.terrain.seed, self.route.places[0])

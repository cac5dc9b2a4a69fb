"""All that stays the same from one try at a level to the next."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.scenes.level import Level
from game.world.course.airstrip import Airstrip
from game.world.course.route import Route
from game.world.landmarks.landmark import Landmark
from game.world.landscape import Scenery
from game.world.terrain.ground import Terrain


@dataclass(frozen=True)
class Venue:
    level: Level
    terrain: Terrain
    scenery: Scenery
    route: Route
    airstrip: Airstrip | None = None
    landmarks: Sequence[Landmark] = ()

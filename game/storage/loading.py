"""From a level to a scene that is ready to run."""

from game.scenes.flight.scene import FlightScene
from game.scenes.flight.stage import Stage
from game.scenes.scene import Scene
from game.storage import hangar
from game.storage.levels import Entry
from game.storage.world_cache import remembered
from game.world import landscape
from game.world.landscape import Maps
from game.world.terrain import generators
from game.world.terrain.generators import Progress
from game.world.terrain.ground import Terrain

# The share of the progress bar that shaping the land takes.
SHAPING = 0.7


def unwatched(share: float) -> None:
    """Progress that nobody is shown."""


def load_scene(entry: Entry, aircraft: str | None = None, progress: Progress = unwatched) -> Scene:
    level = entry.level
    plane = hangar.load(aircraft) if aircraft else hangar.load(level.aircraft, entry.path.parent)

    def shape() -> Maps:
        heights, catchment = generators.generate(level.terrain, lambda s: progress(s * SHAPING))
        return {"heights": heights, "catchment": catchment}

    def dress() -> Maps:
        return landscape.scenery_maps(
            level,
            terrain.heights,
            terrain.cell_m,
            land["catchment"],
            lambda share: progress(SHAPING + share * (1 - SHAPING)),
        )

    land = remembered(level.terrain, shape)
    terrain = Terrain(land["heights"], generators.CELL_M)
    scenery = landscape.scenery(level, terrain, remembered(level.world, dress))
    return FlightScene(level, Stage(level, terrain, scenery, *plane))

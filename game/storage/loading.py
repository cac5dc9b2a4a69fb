"""From a level to a scene that is ready to run."""

from datetime import datetime

from game import optional
from game.scenes.bounce import scene as bounce
from game.scenes.flight.scene import MODES
from game.scenes.level import Level
from game.scenes.scene import Scene, Scoring
from game.storage.flight_loading import load_flight
from game.storage.levels import Entry
from game.storage.studio_loading import load_studio
from game.world.terrain.generators import Progress


def unwatched(share: float) -> None:
    """Progress that nobody is shown."""


def load_scene(
    entry: Entry,
    aircraft: str | None = None,
    date: datetime | None = None,
    progress: Progress = unwatched,
) -> Scene:
    match entry.level.scene:
        case "flight":
            return load_flight(entry, aircraft, progress)
        case "bounce":
            return bounce.BounceScene(entry.level.bounce)
        case "studio":
            return load_studio(entry, aircraft)
        case "solar":
            optional.require("astronomy-engine")
            # Its library is slow to import, and only this scene needs it.
            from game.storage.solar_loading import load_solar

            return load_solar(date)


def scoring_of(level: Level) -> Scoring | None:
    return {"flight": MODES[level.mode].SCORING, "bounce": bounce.SCORING}.get(level.scene)

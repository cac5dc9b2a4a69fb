"""A scene that is ready to run, and what it was made from."""

from dataclasses import dataclass, field
from pathlib import Path

from game.scenes.scene import Result, Scene
from game.storage.carried_land import CarriedLand
from game.storage.conditions import Conditions
from game.storage.levels import Entry
from game.storage.replays import Replay


@dataclass
class Loaded:
    entry: Entry
    scene: Scene
    # Files besides the level's own.
    sources: list[Path] = field(default_factory=list)
    # Taken as the level loads, for its files may be edited before a run is over.
    conditions: Conditions | None = None
    land: CarriedLand | None = None
    other_aircraft: tuple[str, ...] = ()
    # Of a world with things to discover.
    world_id: str = ""

    @property
    def files(self) -> list[Path]:
        return [self.entry.path, *self.entry.parents, *self.sources]

    def replay_of(self, result: Result) -> Replay:
        assert self.conditions
        return Replay.of(self.conditions, result, self.land, self.other_aircraft)

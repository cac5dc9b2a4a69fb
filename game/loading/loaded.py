"""A scene that is ready to run, and what it was made from."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from msgspec import structs

from game.scenes.scene import Result, Scene
from game.storage.carried_land import CarriedLand
from game.storage.conditions import Conditions
from game.storage.hangar import Craft
from game.storage.level_files.levels import Entry
from game.storage.replays import Replay
from game.storage.saves.top_ten import Board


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
    # What the first player flies.
    craft: Craft | None = None
    # Of a world with things to discover.
    world_id: str = ""
    # Of a level that has a top ten in place of bests.
    board: Board | None = None

    @property
    def files(self) -> list[Path]:
        # A shared file is held whole, and may be moved or deleted meanwhile.
        own = [] if self.entry.bundle else [self.entry.path]
        return [*own, *self.entry.parents, *self.sources]

    def replay_of(self, result: Result) -> Replay:
        conditions = self.conditions
        assert conditions
        if isinstance(seed := result.extras.get("seed"), int):
            # An endless try may have had a seed of its own.
            level = replace(self.entry, level=conditions.level).with_seed(seed).level
            conditions = structs.replace(conditions, level=level)
        return Replay.of(conditions, result, self.land, self.other_aircraft)

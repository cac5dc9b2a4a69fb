"""What the command line may set for one run, over the saved settings."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

from game.scenes.scene import PilotChoice
from game.storage import levels, opening, pilot_files
from game.storage.levels import Entry
from game.storage.replays import Replay


@dataclass
class Options:
    size: tuple[int, int] | None = None
    quality: str | None = None
    seed: int | None = None
    aircraft: str | None = None
    fullscreen: bool = False
    date: datetime | None = None
    pilot: str | None = None
    # Heightmaps that are named after the first.
    more_files: Sequence[str] = ()

    @cached_property
    def pilot_choice(self) -> PilotChoice:
        return pilot_files.find(self.pilot or "auto")

    def seeded(self, entry: Entry) -> Entry:
        return entry if self.seed is None else entry.with_seed(self.seed)

    def find(self, name: str) -> tuple[Entry, Replay | None]:
        """A level by its id, or what any kind of file opens as."""
        path = levels.named(name, levels.level_files(), "level")
        day, more = self.date and self.date.date(), [Path(file) for file in self.more_files]
        entry, replay, aircraft = opening.open_file(path, day, more)
        self.aircraft = aircraft or self.aircraft
        return (entry if replay else self.seeded(entry)), replay

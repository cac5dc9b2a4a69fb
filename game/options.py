"""What the command line may set for one run, over the saved settings."""

from dataclasses import dataclass

from game.storage import levels
from game.storage.levels import Entry


@dataclass
class Options:
    size: tuple[int, int] = (1280, 720)
    quality: str | None = None
    seed: int | None = None
    aircraft: str | None = None
    fullscreen: bool = False

    def seeded(self, entry: Entry) -> Entry:
        return entry if self.seed is None else entry.with_seed(self.seed)

    def find(self, level: str) -> Entry:
        return self.seeded(levels.find(level))

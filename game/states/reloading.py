"""Watches the files of a level, and loads it again when one is saved or appears."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from game.errors import PlayerError
from game.loading.loaded import Loaded
from game.states.loading import Load
from game.states.state import Game
from game.storage.files import FileError
from game.storage.level_files import levels
from game.storage.level_files.levels import Entry

LOOK_EVERY_S = 0.4
# A slider passes many values, and land is made only for the one that it stays at.
SETTLES_S = 0.3


class FileWatch:
    def __init__(self, paths: Iterable[Path]) -> None:
        self.paths = set(paths)
        self._stamps, self._waited_s = self._look(), 0.0

    def has_changed(self, seconds: float) -> bool | None:
        """Since the last look. None if it is too soon for another."""
        self._waited_s += seconds
        if self._waited_s <= LOOK_EVERY_S:
            return None
        self._waited_s, before, self._stamps = 0, self._stamps, self._look()
        return self._stamps != before

    def _look(self) -> dict[Path, tuple[int, int]]:
        stamps = {}
        for path in self.paths:
            with suppress(OSError, ValueError):
                status = path.stat()
                stamps[path] = (status.st_mtime_ns, status.st_size)
        return stamps


class Reloader:
    def __init__(self, game: Game, loaded: Loaded) -> None:
        self._game, self._entry, self._watch = game, loaded.entry, FileWatch(loaded.files)
        self._load: Load | None = None
        # It stays on screen until the file is mended.
        self.fault = ""
        # The level as it will be once any other land that the player has chosen is made.
        self.wanted, self._starts_in_s = loaded.entry, math.inf

    @property
    def is_reshaping(self) -> bool:
        return self.wanted is not self._entry

    @property
    def progress(self) -> float | None:
        """Of that land."""
        return (self._load.share if self._load else 0) if self.is_reshaping else None

    def reshape(self, entry: Entry) -> None:
        self._abandon()
        self.wanted, self._starts_in_s, self.fault = entry, SETTLES_S, ""

    def poll(self, seconds: float) -> Loaded | None:
        """Gives the new version when it is ready. Until then the last good one goes on."""
        self._starts_in_s -= seconds
        if self._starts_in_s < 0:
            self._make(self.wanted)
        try:
            if self._load and self._load.loaded.done():
                load, self._load = self._load, None
                return load.loaded.result()
            if self._watch.has_changed(seconds):
                self._start()
        except PlayerError as error:
            self.fault, self.wanted = str(error), self._entry
            # The last good version may not have named the file that is at fault.
            if isinstance(error, FileError):
                self._watch.paths.add(error.path)
        return None

    def _start(self) -> None:
        entry, options = self._entry, self._game.options
        if entry.path.suffix.lower() == ".toml":
            entry = options.seeded(levels.read(entry.path)).with_keys(entry.chosen)
            self._watch.paths.update(entry.parents)
        self.wanted = self._entry
        self._make(entry)

    def _make(self, entry: Entry) -> None:
        self._abandon()
        self._load = Load(entry, self._game.aircraft(), self._game.options.date)

    def _abandon(self) -> None:
        if self._load:
            self._load.abandoned = True
        self._load, self._starts_in_s = None, math.inf


class AwaitedFile:
    """A missing file that kept a level from loading."""

    def __init__(self, path: Path, load_again: Callable[[], None]) -> None:
        self._watch, self._load_again = FileWatch([path]), load_again
        self._has_appeared = False

    def poll(self, seconds: float) -> None:
        changed = self._watch.has_changed(seconds)
        # A file that is being copied goes on changing, so this waits until it has stopped.
        if changed:
            self._has_appeared = True
        elif changed is False and self._has_appeared:
            self._load_again()

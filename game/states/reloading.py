"""Watches the files of a running level, and loads it again when one is saved."""

from contextlib import suppress
from pathlib import Path

from game.errors import PlayerError
from game.loading.loaded import Loaded
from game.states.loading import Load
from game.states.state import Game
from game.storage import levels

LOOK_EVERY_S = 0.4


class Reloader:
    def __init__(self, game: Game, loaded: Loaded) -> None:
        self._game, self._entry, self._paths = game, loaded.entry, loaded.files
        self._stamps, self._waited_s = self._look(), 0.0
        self._load: Load | None = None
        # It stays on screen until the file is mended.
        self.fault = ""

    def poll(self, seconds: float) -> Loaded | None:
        """Gives the new version when it is ready. Until then the last good one goes on."""
        self._waited_s += seconds
        try:
            if self._load and self._load.loaded.done():
                load, self._load = self._load, None
                return load.loaded.result()
            if self._waited_s > LOOK_EVERY_S:
                self._waited_s, before, self._stamps = 0, self._stamps, self._look()
                if self._stamps != before:
                    self._start()
        except PlayerError as error:
            self.fault = str(error)
        return None

    def _start(self) -> None:
        entry, options = self._entry, self._game.options
        if entry.path.suffix.lower() == ".toml":
            entry = options.seeded(levels.read(entry.path))
        if self._load:
            self._load.abandoned = True
        self._load = Load(entry, self._game.aircraft(), options.date)

    def _look(self) -> dict[Path, tuple[int, int]]:
        stamps = {}
        for path in self._paths:
            with suppress(OSError):
                stamps[path] = (path.stat().st_mtime_ns, path.stat().st_size)
        return stamps

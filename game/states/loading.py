"""Makes a world on another thread, so that the window goes on answering."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from datetime import datetime

from game import loading
from game.errors import PlayerError
from game.i18n import _
from game.loading.loaded import Loaded
from game.scenes.flight.warm_up import warm_up_frame
from game.scenes.soundscape import Soundscape
from game.states.state import Game, State
from game.storage.levels import Entry
from game.ui import panels
from game.ui.canvas import Canvas


class _AbandonedError(Exception):
    pass


class Load:
    def __init__(
        self,
        entry: Entry,
        aircraft: str | None = None,
        date: datetime | None = None,
        others: Sequence[str] = (),
    ) -> None:
        self.entry, self._others = entry, others
        self.share = 0.0
        self.abandoned = False
        self.loaded: Future[Loaded] = Future()
        # A daemon, so that closing the window does not wait for it.
        threading.Thread(target=self._run, args=(aircraft, date), daemon=True).start()

    def _run(self, aircraft: str | None, date: datetime | None) -> None:
        try:
            loaded = loading.load(self.entry, aircraft, date, self._progress, self._others)
            self.loaded.set_result(loaded)
        except Exception as error:
            self.loaded.set_exception(error)

    def _progress(self, share: float) -> None:
        if self.abandoned:
            raise _AbandonedError
        self.share = share


class Loading(State):
    still = True

    def __init__(
        self,
        game: Game,
        load: Load,
        start: Callable[[Loaded], None],
        fail: Callable[[PlayerError], None],
    ) -> None:
        super().__init__(game)
        self._load, self.to_warm_up = load, warm_up_frame(load.entry.level)
        self._start, self._fail = start, fail

    def soundscape(self) -> Soundscape:
        return Soundscape()

    def update(self, seconds: float) -> None:
        if self._load.loaded.done():
            try:
                loaded = self._load.loaded.result()
            except PlayerError as error:
                self._fail(error)
            else:
                self._start(loaded)

    def changes(self) -> object:
        return self._load.share

    def leave(self) -> None:
        self._load.abandoned = True

    def draw(self, canvas: Canvas) -> None:
        entry = self._load.entry
        panels.progress(canvas, _(entry.level.title), 0.04 + 0.96 * self._load.share, entry.picture)

    def key(self, name: str) -> None:
        if name == "ESCAPE":
            self.game.show_menu()

"""Makes a world on another thread, so that the window goes on answering."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from datetime import datetime

from game.errors import PlayerError
from game.scenes.flight.rehearsal import rehearsal
from game.session import Session
from game.states.state import Game, State
from game.storage import loading
from game.storage.levels import Entry
from game.ui import panels
from game.ui.canvas import Canvas


class _AbandonedError(Exception):
    pass


class Load:
    def __init__(
        self, entry: Entry, aircraft: str | None = None, date: datetime | None = None
    ) -> None:
        self.entry = entry
        self.share = 0.0
        self.abandoned = False
        self.session: Future[Session] = Future()
        # A daemon, so that closing the window does not wait for it.
        threading.Thread(target=self._run, args=(aircraft, date), daemon=True).start()

    def _run(self, aircraft: str | None, date: datetime | None) -> None:
        try:
            scene = loading.load_scene(self.entry, aircraft, date, self._progress)
            self.session.set_result(Session(scene))
        except Exception as error:
            self.session.set_exception(error)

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
        start: Callable[[Session], None],
        fail: Callable[[PlayerError], None],
    ) -> None:
        super().__init__(game)
        self._load, self.rehearsal = load, rehearsal(load.entry.level)
        self._start, self._fail = start, fail

    def update(self, seconds: float) -> None:
        if self._load.session.done():
            try:
                session = self._load.session.result()
            except PlayerError as error:
                self._fail(error)
            else:
                self._start(session)

    def changes(self) -> object:
        return self._load.share

    def leave(self) -> None:
        self._load.abandoned = True

    def draw(self, canvas: Canvas) -> None:
        entry = self._load.entry
        panels.progress(canvas, entry.level.title, 0.04 + 0.96 * self._load.share, entry.picture)

    def key(self, name: str) -> None:
        if name == "ESCAPE":
            self.game.show_menu()

"""Makes a world on another thread, so that the window goes on answering."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from datetime import datetime

from game import loading
from game.errors import PlayerError
from game.frame import Frame
from game.geometry.transforms import approach
from game.i18n import _
from game.input.keymap import cap
from game.input.legend import button_cap
from game.loading.loaded import Loaded
from game.scenes.flight.look.warm_up import warm_up_frame
from game.scenes.readouts import Spot
from game.scenes.soundscape import Soundscape
from game.states.state import CommandState, Game
from game.storage.level_files.levels import Entry
from game.storage.places import fetching
from game.ui.drawing.canvas import Canvas
from game.ui.widgets import panels, tiles
from game.ui.widgets.board import Box

FETCH_SHARE = 0.45
# Shaders may outlast the world, and nobody knows by how long. So the bar creeps toward its end.
CREEP_PER_S = 0.5
CANCEL_SIZE = (150, 32)


class _AbandonedError(Exception):
    pass


class Load:
    def __init__(
        self,
        entry: Entry,
        aircraft: str | None = None,
        date: datetime | None = None,
        others: Sequence[str] = (),
        may_fetch: bool = False,
    ) -> None:
        """Only a level that the player has just asked for `may_fetch` a real place."""
        self.entry, self._others, self._may_fetch = entry, others, may_fetch
        self.is_fetching = False
        # Of the bar, what the fetch has taken.
        self._fetched = 0.0
        self.share = 0.0
        self.abandoned = False
        self.loaded: Future[Loaded] = Future()
        # A daemon, so that closing the window does not wait for it.
        threading.Thread(target=self._run, args=(aircraft, date), daemon=True).start()

    def _run(self, aircraft: str | None, date: datetime | None) -> None:
        try:
            if self._may_fetch:
                loading.fetch(self.entry, self._fetch_progress)
            self.is_fetching = False
            loaded = loading.load(self.entry, aircraft, date, self._progress, self._others)
            self.loaded.set_result(loaded)
        except Exception as error:
            self.loaded.set_exception(error)

    def _fetch_progress(self, share: float) -> None:
        self.is_fetching, self._fetched = True, share * FETCH_SHARE
        self._progress(0)

    def _progress(self, share: float) -> None:
        if self.abandoned:
            raise _AbandonedError
        self.share = self._fetched + share * (1 - self._fetched)


class Loading(CommandState):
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
        # A flight is warmed up while it loads. Any other scene gives stand-ins once it has loaded.
        self._stand_ins: Iterator[Frame] | None = iter(()) if self.to_warm_up else None
        self._start, self._fail = start, fail
        self._cancel = Box(0, 0, 0, 0)

    def soundscape(self) -> Soundscape:
        return Soundscape()

    def update(self, seconds: float) -> None:
        if not self._load.loaded.done():
            return
        try:
            loaded = self._load.loaded.result()
        except PlayerError as error:
            self._fail(error)
            return
        if self._stand_ins is None:
            self._stand_ins = filter(None, (loaded.scene.frame(1), loaded.scene.warm_up_frame()))
        self.to_warm_up = self.to_warm_up or next(self._stand_ins, None)
        if self.to_warm_up:
            self._load.share += (1 - self._load.share) * approach(CREEP_PER_S, seconds)
        else:
            self._start(loaded)

    def changes(self) -> object:
        return round(self._load.share, 2), self._load.is_fetching

    def leave(self) -> None:
        self._load.abandoned = True

    def draw(self, canvas: Canvas) -> None:
        entry = self._load.entry
        share, lines = 0.04 + 0.96 * self._load.share, []
        if loading.is_on_fetched_land(entry):
            step = _("Fetching the heights") if self._load.is_fetching else _("Making the land")
            lines = [step, _(fetching.CREDIT)]
        bottom = panels.progress(canvas, _(entry.level.title), share, entry.picture, lines)
        if lines:
            self._cancel = Box((canvas.width - CANCEL_SIZE[0]) / 2, bottom + 12, *CANCEL_SIZE)
            key = button_cap("b") if self.game.devices.on_gamepad() else cap("ESCAPE")
            tiles.draw_chip(_("Cancel ({key})").format(key=key), canvas, self._cancel, False)

    def command(self, name: str) -> None:
        if name == "back":
            self.back()

    def click(self, spot: Spot) -> None:
        if self._cancel.contains(spot):
            self.back()

    def back(self) -> None:
        """To the screen that it was started from, if that is still there."""
        if len(self.game.states) > 1:
            self.leave()
            self.game.pop()
        else:
            self.game.show_menu()

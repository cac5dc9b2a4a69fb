"""The player's medals, side goals and logbook, as a stored file."""

from collections.abc import Callable
from datetime import date
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from game import paths
from game.errors import PlayerError
from game.i18n import _
from game.scenes.flight.scores.log import Totals
from game.scenes.scoring import MEDAL_NAMES, Medal
from game.storage.saves.saver import Saver
from game.storage.saves.stored_file import StoredFile
from game.storage.versioned import Notify

VERSION = 1
RECENT_FLIGHTS = 20


class Won(Struct, frozen=True):
    """The best medal of a level, and the keys of the side goals that were ever met in it."""

    medal: Medal | None = None
    goals: tuple[str, ...] = ()

    def joined(self, other: Won) -> Won:
        medal = next((each for each in MEDAL_NAMES if each in (self.medal, other.medal)), None)
        return Won(medal, tuple(sorted({*self.goals, *other.goals})))


class LoggedFlight(Struct, frozen=True):
    day: date
    # The level's title.
    title: str
    aircraft: str
    totals: Totals
    medal: Medal | None = None


class Stored(Struct, frozen=True):
    version: int = VERSION
    # By the level's id.
    levels: dict[str, Won] = {}
    aircraft: dict[str, Totals] = {}
    # The latest first.
    recent: tuple[LoggedFlight, ...] = ()

    def won(self, level_id: str) -> Won:
        return self.levels.get(level_id, Won())


def _with_won(level_id: str, won: Won, stored: Stored) -> Stored:
    return replace(stored, levels=stored.levels | {level_id: stored.won(level_id).joined(won)})


def _with_flight(flight: LoggedFlight, stored: Stored) -> Stored:
    totals = stored.aircraft.get(flight.aircraft, Totals()) + flight.totals
    return replace(
        stored,
        aircraft=stored.aircraft | {flight.aircraft: totals},
        recent=(flight, *stored.recent)[:RECENT_FLIGHTS],
    )


class Progress:
    def __init__(self, saver: Saver, notify: Notify) -> None:
        self._saver, self._notify = saver, notify
        self._file = StoredFile(paths.saves() / "progress.json", Stored, VERSION, notify)
        # It holds every change at once, even one that cannot be saved.
        self.now = Stored()
        self.refresh()

    def refresh(self) -> None:
        """Takes in what another running copy has saved."""
        if not self._file.unsaved:
            try:
                known, self.now = self.now, self._file.read()
            except PlayerError as error:
                self._notify(str(error))
                return
            # The file may have been set aside since.
            for level_id, won in known.levels.items():
                self.win(level_id, won)

    def win(self, level_id: str, won: Won) -> None:
        self._change(partial(_with_won, level_id, won))

    def log(self, flight: LoggedFlight) -> None:
        self._change(partial(_with_flight, flight))

    def _change(self, change: Callable[[Stored], Stored]) -> None:
        before, self.now = self.now, change(self.now)
        if self.now != before:
            complaint = _("Your progress is not saved yet, and will be tried again. {error}")
            self._file.change_soon(change, self._saver, complaint)

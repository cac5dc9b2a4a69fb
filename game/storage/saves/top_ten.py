"""The ten best runs of each endless level."""

from collections.abc import Iterable
from datetime import date
from itertools import groupby
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import astuple, replace

from game import paths
from game.i18n import _
from game.scenes.level import Level
from game.scenes.scoring import Score
from game.storage.conditions import rules_digest, rules_version
from game.storage.saves.saver import Saver
from game.storage.saves.stored_file import StoredFile
from game.storage.versioned import Notify
from game.world.recipes import Seed

VERSION = 1
PLACES = 10


class Board(Struct, frozen=True):
    """Runs compete only on the same board."""

    level_id: str
    # Digests of the level and its heightmap, and the version of the game's rules.
    rules: str


class Run(Struct, frozen=True):
    board: Board
    score: Score
    time_s: Score
    worlds: Annotated[int, Meta(ge=1)]
    seed: Seed
    aircraft: str
    day: date


class Stored(Struct):
    version: int = VERSION
    runs: list[Run] = []


def board_of(level: Level, level_id: str, heights: str | None) -> Board:
    """All seeds share a board, but each day of a daily level has its own."""
    if not level.daily:
        level = replace(level, terrain=replace(level.terrain, seed=0))
    return Board(level_id, f"{rules_digest(level)}-{heights}-{rules_version(level)}")


def _ranked(runs: Iterable[Run]) -> list[Run]:
    """The best of each board, from the top. Of equal scores, the earlier run stays ahead."""
    ordered = sorted(dict.fromkeys(runs), key=lambda run: (astuple(run.board), -run.score))
    boards = groupby(ordered, key=lambda run: run.board)
    return [run for _board, same in boards for run in list(same)[:PLACES]]


class TopTen:
    def __init__(self, saver: Saver, notify: Notify) -> None:
        self._saver = saver
        self._file = StoredFile(paths.saves() / "top-ten.json", Stored, VERSION, notify)

    def of_level(self, level_id: str) -> list[Run]:
        """On all its boards, past and present."""
        return _ranked(run for run in self._file.current().runs if run.board.level_id == level_id)

    def of(self, board: Board) -> list[Run]:
        return [run for run in self.of_level(board.level_id) if run.board == board]

    def enter(self, run: Run) -> None:
        def with_run(stored: Stored) -> Stored:
            return Stored(runs=_ranked([*stored.runs, run]))

        if run in _ranked([*self.of(run.board), run]):
            complaint = _("Your place is not saved yet, and will be tried again. {error}")
            self._file.change_soon(with_run, self._saver, complaint)

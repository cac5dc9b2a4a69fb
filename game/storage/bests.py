"""The player's best runs. Each is a replay file of its own, which is never written over.

Two running copies therefore need no lock: each adds a file, and the best of them counts.
"""

import secrets
from contextlib import suppress
from pathlib import Path

from game import paths
from game.errors import PlayerError
from game.scenes.scene import Scoring
from game.storage import replays, versioned
from game.storage.levels import Entry
from game.storage.replays import Replay
from game.storage.versioned import Notify


class Bests:
    def __init__(self, notify: Notify) -> None:
        self._notify = notify
        # What could not be saved still counts until the game is closed.
        self._unsaved: list[Replay] = []

    def best(self, entry: Entry, scoring: Scoring, earlier: bool = False) -> Replay | None:
        """With `earlier`, the best that was set before the level last changed."""
        runs = [*self._stored(entry.id).values(), *self._unsaved]
        revision = entry.level.revision
        runs = [
            run for run in runs if run.level_id == entry.id and run.level.mode == entry.level.mode
        ]
        runs = [run for run in runs if (run.revision != revision) == earlier]
        return min(runs, key=lambda run: scoring.rank(run.score), default=None)

    def keep(self, run: Replay, scoring: Scoring) -> None:
        name = f"{run.revision}-{secrets.token_hex(4)}{replays.SUFFIX}"
        self._unsaved.append(run)
        try:
            versioned.write(paths.saves() / "bests" / run.level_id / name, run)
        except PlayerError as error:
            self._notify(f"Your best was not saved. {error}")
            return
        self._unsaved.remove(run)
        for path, other in self._stored(run.level_id).items():
            if other.revision == run.revision and scoring.rank(other.score) > scoring.rank(
                run.score
            ):
                with suppress(OSError):
                    path.unlink()

    def _stored(self, level_id: str) -> dict[Path, Replay]:
        found = {}
        for path in (paths.saves() / "bests" / level_id).glob(f"*{replays.SUFFIX}"):
            try:
                if run := versioned.read_own(path, Replay, replays.VERSION, self._notify):
                    found[path] = run
            except PlayerError as error:
                self._notify(str(error))
        return found

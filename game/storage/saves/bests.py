"""The player's best runs. Each is a replay file of its own, which is never written over.

Two running copies therefore need no lock: each adds a file, and the best of them counts. A best
gives way only to a better run under the very same conditions.
"""

import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game import paths
from game.errors import PlayerError
from game.i18n import _
from game.scenes.kinds import scoring_of
from game.storage import hangar, replays, versioned
from game.storage.conditions import (
    Conditions,
    heights_digest,
    opponents_of,
    rules_digest,
    rules_version,
)
from game.storage.level_files.levels import Entry
from game.storage.replays import Replay
from game.storage.saves.saver import Saver
from game.storage.versioned import Notify

# Copying a saves folder may give all its files new times, about this far apart.
COPYING_S = 2
# Release 1.0 kept the bests of these levels under another id.
FORMER_IDS = {"bounce-classic": "bounce"}
# A file, and when it was written.
Stamp = tuple[Path, float]


class LevelBests(NamedTuple):
    # For the level as it is now: one for each aircraft.
    current: list[Replay]
    # From before the level, its land or the aircraft changed, the latest first.
    earlier: list[Replay]

    def under(self, conditions: Conditions) -> Replay | None:
        return next((run for run in self.current if run.conditions.key == conditions.key), None)

    def ghost_for(self, conditions: Conditions) -> Replay | None:
        """Until there is a best of its own, one in another aircraft or of older physics serves."""
        runs = (*self.current, *sorted(self.earlier, key=rank))
        same_course = (run for run in runs if run.conditions.course[:2] == conditions.course[:2])
        return self.under(conditions) or next(same_course, None)


def rank(run: Replay) -> tuple[bool, float]:
    """The better run has the lower rank, and any without a rewind is better than all with one."""
    scoring = scoring_of(run.conditions.level)
    return run.rewinds > 0, scoring.rank(run.score) if scoring else 0


class Bests:
    def __init__(self, saver: Saver, notify: Notify) -> None:
        self._saver, self._notify = saver, notify
        # These count already, while they wait to be written.
        self._unsaved: list[Replay] = []
        # The files of the level that was read last. A long fight takes several frames to decode.
        self._known: dict[Stamp, Replay] = {}

    def of(self, entry: Entry) -> LevelBests:
        runs = [run for run in reversed(self._unsaved) if run.conditions.level_id == entry.id]
        runs += [_completed(run, path, entry) for path, run in self.stored(entry.id).items()]
        if former_id := FORMER_IDS.get(entry.id):
            former = self.stored(former_id).values()
            runs += [run for run in former if _is_current(run.conditions, entry)]
        bests = LevelBests([], [])
        # A run against other opponents is not an earlier one: it shows when they are chosen again.
        opponents = opponents_of(entry.level)
        for run in _best_of_each(r for r in runs if opponents_of(r.conditions.level) == opponents):
            (bests.current if _is_current(run.conditions, entry) else bests.earlier).append(run)
        bests.current.sort(key=rank)
        return bests

    def keep(self, run: Replay, whole: Callable[[], Replay] | None = None) -> None:
        """A run may come without its recording. `whole` then packs that, on the saving thread."""
        self._unsaved.append(run)
        complaint = _("Your best is not saved yet, and will be tried again. {error}")
        self._saver.save(partial(self._write, run, whole), complaint)

    def _write(self, run: Replay, whole: Callable[[], Replay] | None) -> None:
        key, level_id = run.conditions.key, run.conditions.level_id
        path = _folder(level_id) / f"{key}-{secrets.token_hex(4)}{replays.SUFFIX}"
        versioned.write(path, written := whole() if whole else run)
        self._known = self._known | {(path, _age(path)): written}
        self._unsaved.remove(run)
        for path, other in self.stored(level_id).items():
            if other.conditions.key == key and rank(other) > rank(run):
                with suppress(OSError):
                    path.unlink()

    def stored(self, level_id: str) -> dict[Path, Replay]:
        """The latest first."""
        files = _folder(level_id).glob(f"*{replays.SUFFIX}*")
        stamps = sorted(((path, _age(path)) for path in files), key=lambda stamp: stamp[1])
        runs = {stamp: self._known.get(stamp) or self._read(stamp[0]) for stamp in stamps}
        self._known = found = {stamp: run for stamp, run in runs.items() if run}
        return {path: run for (path, _seconds), run in found.items()}

    def _read(self, path: Path) -> Replay | None:
        if versioned.DAMAGED in path.name:
            # Version 1.0 set some sound files aside.
            with suppress(PlayerError):
                return replays.read(path)
            return None
        try:
            return versioned.read_own(path, replays.decode, self._notify)
        except PlayerError as error:
            self._notify(str(error))
            return None


def _folder(level_id: str) -> Path:
    return paths.saves() / "bests" / level_id


def _age(path: Path) -> float:
    """In seconds, from some fixed moment. Another running copy may just have deleted the file."""
    with suppress(OSError):
        return -path.stat().st_mtime
    return 0


def _best_of_each(runs: Iterable[Replay]) -> list[Replay]:
    bests: dict[str, Replay] = {}
    for run in runs:
        key = run.conditions.key
        bests[key] = min(bests.get(key, run), run, key=rank)
    return list(bests.values())


def heights_now(entry: Entry) -> str | None:
    with suppress(PlayerError):
        return entry.land_digest or heights_digest(entry.level)
    return None


def _is_current(conditions: Conditions, entry: Entry) -> bool:
    course = rules_digest(entry.level), heights_now(entry), rules_version(entry.level)
    # An aircraft that is not to be found, such as a dropped model, has not changed.
    now = hangar.handling_now(conditions.aircraft, entry)
    return conditions.course == course and now in (None, conditions.handling)


def _completed(run: Replay, path: Path, entry: Entry) -> Replay:
    """Version 1 stored no digest of its heightmap, so it gets today's, unless that is newer."""
    conditions, heightmap = run.conditions, entry.level.heightmap
    newest = _age(path) - COPYING_S
    if conditions.heights is None and heightmap and _age(Path(heightmap.files[0])) >= newest:
        conditions = replace(conditions, heights=heights_now(entry))
    return replace(run, conditions=conditions)

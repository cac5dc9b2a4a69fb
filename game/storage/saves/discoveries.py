"""The secrets that the player has found in each world, and the stunts flown there."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec import Struct

from game import paths
from game.errors import PlayerError
from game.i18n import _
from game.storage import versioned
from game.storage.saves.saver import Saver
from game.storage.versioned import Notify

VERSION = 1


class Stored(Struct):
    version: int = VERSION
    # By the digest of the land.
    worlds: dict[str, list[str]] = {}


def _decode(data: bytes, path: Path) -> Stored:
    return versioned.decode(data, Stored, VERSION, path)


class Discoveries:
    def __init__(self, saver: Saver, notify: Notify) -> None:
        self._saver, self._notify = saver, notify
        self._path = paths.saves() / "discoveries.json"
        # These count even while they cannot be saved.
        self._new: set[tuple[str, str]] = set()

    def of(self, world: str) -> set[str]:
        found = {name for where, name in self._new if where == world}
        try:
            return found.union(self._read().worlds.get(world, ()))
        except PlayerError as error:
            self._notify(str(error))
            return found

    def secrets_found(self) -> int:
        """In all worlds."""
        found = set(self._new)
        with suppress(PlayerError):
            found |= {
                (world, name) for world, names in self._read().worlds.items() for name in names
            }
        return sum(name.startswith("secret ") for _world, name in found)

    def add(self, world: str, name: str) -> None:
        self._new.add((world, name))
        complaint = _("Your find is not saved yet, and will be tried again. {error}")
        self._saver.save(partial(self._write, world, name), complaint)

    def _read(self) -> Stored:
        return versioned.read_own(self._path, _decode, self._notify) or Stored()

    def _write(self, world: str, name: str) -> None:
        with versioned.locked(self._path):
            worlds = self._read().worlds
            versioned.write(
                self._path, Stored(worlds=worlds | {world: sorted({*worlds.get(world, ()), name})})
            )

"""The secrets that the player has found in each world, and the stunts flown there."""

from functools import partial

from msgspec import Struct

from game import paths
from game.i18n import _
from game.storage.saves.saver import Saver
from game.storage.saves.stored_file import StoredFile
from game.storage.versioned import Notify

VERSION = 1


class Stored(Struct):
    version: int = VERSION
    # By the digest of the land.
    worlds: dict[str, list[str]] = {}


def _with_find(world: str, name: str, stored: Stored) -> Stored:
    return Stored(worlds=stored.worlds | {world: sorted({*stored.worlds.get(world, ()), name})})


class Discoveries:
    def __init__(self, saver: Saver, notify: Notify) -> None:
        self._saver = saver
        self._file = StoredFile(paths.saves() / "discoveries.json", Stored, VERSION, notify)

    def of(self, world: str) -> set[str]:
        return set(self._file.current().worlds.get(world, ()))

    def secrets_found(self) -> int:
        """In all worlds."""
        worlds = self._file.current().worlds.values()
        return sum(name.startswith("secret ") for names in worlds for name in names)

    def add(self, world: str, name: str) -> None:
        complaint = _("Your find is not saved yet, and will be tried again. {error}")
        self._file.change_soon(partial(_with_find, world, name), self._saver, complaint)

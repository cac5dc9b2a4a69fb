"""A JSON file of the player's that is changed bit by bit, perhaps by two running copies at once."""

from collections.abc import Callable, Iterable
from pathlib import Path

from game.errors import PlayerError
from game.storage import versioned
from game.storage.files import locked
from game.storage.saves.saver import Saver
from game.storage.versioned import Notify

type Change[Schema] = Callable[[Schema], Schema]


class StoredFile[Schema]:
    """Each change is made to the file as it then stands, so no other running copy's is lost."""

    def __init__(self, path: Path, schema: type[Schema], version: int, notify: Notify) -> None:
        self.path, self._schema, self._version, self._notify = path, schema, version, notify
        self.unsaved: list[Change[Schema]] = []

    def read(self) -> Schema:
        """A missing file gives the defaults, and so does a damaged one, which is set aside."""
        return versioned.read_own(self.path, self._decode, self._notify) or self._schema()

    def current(self) -> Schema:
        """With the changes that wait to be saved. Each must be harmless if it is made twice."""
        # Taken first, as the saving thread may move them into the file meanwhile.
        unsaved = self.unsaved.copy()
        try:
            stored = self.read()
        except PlayerError as error:
            self._notify(str(error))
            stored = self._schema()
        return _changed(stored, unsaved)

    def change_soon(self, change: Change[Schema], saver: Saver, complaint: str) -> None:
        self.unsaved.append(change)
        saver.save(self.save, complaint)

    def save(self) -> None:
        if batch := self.unsaved.copy():
            with locked(self.path):
                versioned.write(self.path, _changed(self.read(), batch))
            del self.unsaved[: len(batch)]

    def _decode(self, data: bytes, path: Path) -> Schema:
        return versioned.decode(data, self._schema, self._version, path)


def _changed[Schema](content: Schema, changes: Iterable[Change[Schema]]) -> Schema:
    for change in changes:
        content = change(content)
    return content

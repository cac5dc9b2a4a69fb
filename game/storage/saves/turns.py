"""The quarter turns that the player has given each imported model."""

from pathlib import Path
from typing import Literal, get_args

from msgspec import Struct

from game import paths
from game.errors import PlayerError
from game.i18n import _
from game.storage import versioned
from game.storage.saves.stored_file import StoredFile
from game.storage.versioned import Notify

VERSION = 1
Turn = Literal["turn", "tip"]
TURNS: tuple[Turn, ...] = get_args(Turn)


class Stored(Struct):
    version: int = VERSION
    # By the name and the size of the model's file.
    models: dict[str, list[Turn]] = {}


class ModelTurns:
    def __init__(self, model: Path) -> None:
        self._path = path = paths.saves() / "turns.json"
        self._key = f"{model.name} {model.stat().st_size}"
        try:
            stored = versioned.decode(versioned.read_bytes(path), Stored, VERSION, path)
        except PlayerError:
            # A damaged file is set aside, and the player told, when it is next written.
            stored = Stored()
        self.given = stored.models.get(self._key, [])

    def add(self, turn: Turn, notify: Notify) -> None:
        self.given.append(turn)
        file = StoredFile(self._path, Stored, VERSION, notify)
        file.unsaved.append(lambda stored: Stored(models=stored.models | {self._key: self.given}))
        try:
            file.save()
        except PlayerError as error:
            notify(_("The turn was not saved. {error}").format(error=error))

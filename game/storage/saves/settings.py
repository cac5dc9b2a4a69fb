"""The player's settings. They apply at once, and are saved in the background."""

from contextlib import suppress
from functools import partial
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from game import paths
from game.errors import PlayerError
from game.i18n import _
from game.storage.saves.saver import Saver
from game.storage.saves.stored_file import StoredFile
from game.storage.syntax import spelling
from game.storage.versioned import Notify
from game.world.pilots.skill import Difficulty
from game.world.recipes import Share

VERSION = 1
Quality = Literal["auto", "low", "medium", "high", "ultra"]


class Settings(Struct, frozen=True):
    version: int = VERSION
    language: Literal["auto", "en", "zh"] = "auto"
    quality: Quality = "auto"
    fullscreen: bool = False
    fov_deg: Annotated[float, Meta(ge=45, le=90)] = 62
    units: Literal["metric", "aviation"] = "metric"
    reduced_motion: bool = False
    volume: Share = 0.8
    music: Share = 0.5
    true_roll: bool = False
    invert_pitch: bool = False
    mouse_steering: bool = False
    # Empty for each level's own.
    aircraft: str = ""
    # Empty for each aircraft's own paint.
    livery: str = ""
    # These are set over each level's own, unless they are None.
    players: Literal[1, 2] | None = None
    difficulty: Difficulty | None = None
    rivals: Annotated[int, Meta(ge=0, le=5)] | None = None
    # The dogfight that was set up last. Its world is a level's id.
    dogfight_world: str = ""
    side: Literal["blue", "red"] = "blue"
    wingmen: Annotated[int, Meta(ge=0, le=15)] = 3
    foes: Annotated[int, Meta(ge=1, le=16)] = 4
    # The flight's actions that the player has moved to other keys.
    keys: dict[str, str] = {}


def _is_valid(name: str, value: object) -> bool:
    with suppress(ValueError, msgspec.ValidationError):
        spelling.convert({name: value}, Settings)
        return True
    return False


def _moved_keys(stored: dict[str, Any]) -> dict[str, Any]:
    keys = stored.get("keys")
    return keys if isinstance(keys, dict) else {}


def _changed(before: Settings, changes: dict[str, Any], stored: dict[str, Any]) -> dict[str, Any]:
    """`before` is what this copy of the game had when the player made the changes."""
    changed: dict[str, Any] = msgspec.to_builtins(Settings()) | stored | changes
    if keys := changes.get("keys"):
        # Another running copy may have moved other keys.
        theirs = {a: key for a, key in _moved_keys(stored).items() if key != before.keys.get(a)}
        mine = {a: key for a, key in keys.items() if key != before.keys.get(a)}
        changed["keys"] = keys | theirs | mine
    return changed | {"version": VERSION}


class SettingsStore:
    """Only changes are written, so what else the file holds is kept, even a value that is wrong."""

    def __init__(self, saver: Saver, notify: Notify) -> None:
        self._saver, self._notify = saver, notify
        self._file = StoredFile(paths.settings(), dict[str, Any], VERSION, notify)
        try:
            self.now = self._valid_part(self._file.read())
        except PlayerError as error:
            notify(str(error))
            self.now = Settings()

    def change(self, **changes: Any) -> None:
        before, self.now = self.now, replace(self.now, **changes)
        complaint = _("The settings are not saved yet, and will be tried again. {error}")
        self._file.change_soon(partial(_changed, before, changes), self._saver, complaint)

    def _valid_part(self, stored: dict[str, Any]) -> Settings:
        valid = {name: value for name, value in stored.items() if _is_valid(name, value)}
        if wrong := [name for name in stored if name not in valid]:
            text = _("{path}: the value of {names} will not do, so the default is used")
            self._notify(text.format(path=self._file.path, names=", ".join(wrong)))
        keys = {action: key for action, key in _moved_keys(stored).items() if isinstance(key, str)}
        return spelling.convert(valid | {"keys": keys}, Settings)

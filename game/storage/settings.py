"""The player's settings. They apply at once, and are saved in the background."""

from concurrent.futures import Executor
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from game import paths
from game.errors import PlayerError
from game.storage import versioned
from game.storage.versioned import Notify
from game.world.recipes import Share

VERSION = 1
Quality = Literal["auto", "low", "medium", "high"]


class Settings(Struct, frozen=True):
    version: int = VERSION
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
    # The flight's actions that the player has moved to other keys.
    keys: dict[str, str] = {}


class SettingsStore:
    def __init__(self, saver: Executor, notify: Notify) -> None:
        self._saver, self._notify = saver, notify
        self._path = paths.saves() / "settings.json"
        try:
            self.now = self._read()
        except PlayerError as error:
            notify(str(error))
            self.now = Settings()

    def change(self, **changes: Any) -> None:
        self.now = replace(self.now, **changes)
        self._saver.submit(self._save, changes)

    def _read(self) -> Settings:
        return versioned.read_own(self._path, Settings, VERSION, self._notify) or Settings()

    def _save(self, changes: dict[str, Any]) -> None:
        # Only the change is written, so that another running copy's changes are kept.
        try:
            versioned.write(self._path, replace(self._read(), **changes))
        except PlayerError as error:
            self._notify(f"Settings were not saved. {error}")

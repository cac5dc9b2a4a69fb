"""Where the game's own files and the player's files are."""

import os
from pathlib import Path

import platformdirs

CODE = Path(__file__).resolve().parent
# A wheel carries the resources and levels inside the package.
ROOT = CODE if (CODE / "resources").is_dir() else CODE.parent
RESOURCES = ROOT / "resources"
LEVELS = ROOT / "levels"


def _home() -> Path | None:
    folder = os.environ.get("RIDGELINE_HOME")
    return Path(folder) if folder else None


def saves() -> Path:
    return _home() or platformdirs.user_data_path("Ridgeline", appauthor=False)


def cache() -> Path:
    home = _home()
    return home / "cache" if home else platformdirs.user_cache_path("Ridgeline", appauthor=False)


def settings() -> Path:
    return saves() / "settings.json"


def logs() -> Path:
    return saves() / "logs"


def clips() -> Path:
    return saves() / "clips"


def received() -> Path:
    return saves() / "received"


def to_share() -> Path:
    return saves() / "to-share"


def screenshots() -> Path:
    return saves() / "screenshots"

"""Reads TOML. The game's own files are parsed only once, as the menu needs a hundred of them."""

from functools import partial
from pathlib import Path
from typing import Any

from game import paths
from game.storage.files import blamed_on, read_toml
from game.storage.world_cache import cached


def read_table(path: Path) -> dict[str, Any]:
    if not (path.is_relative_to(paths.LEVELS) or path.is_relative_to(paths.RESOURCES)):
        return read_toml(path)
    with blamed_on(path):
        status = path.stat()
    return cached((str(path), status.st_size, status.st_mtime_ns), partial(read_toml, path))

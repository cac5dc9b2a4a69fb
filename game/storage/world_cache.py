"""Worlds that were made before. Any entry can be made again, so none is precious."""

import hashlib
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, cast

import msgspec
import numpy as np
from pyglm import glm

from game import paths
from game.frame import Shelf
from game.storage import mapped_pickles
from game.storage.files import replacing

LIMIT_BYTES = 750_000_000
# The code that makes the entries, and the classes that they hold.
MAKERS = tuple(
    paths.CODE / name
    for name in ("world", "geometry", "frame", "scenes/flight", "storage", "loading")
)
# A shelf's entries follow from these too.
DRAWERS = (paths.CODE / "render", paths.RESOURCES / "shaders", paths.RESOURCES / "textures")
_is_read_only = ContextVar("is_read_only", default=False)


@contextmanager
def read_only() -> Iterator[None]:
    """For a world that is flown once: what this thread makes meanwhile is not kept."""
    token = _is_read_only.set(True)
    try:
        yield
    finally:
        _is_read_only.reset(token)


def name_of(key: object) -> str:
    """Short, and so quick to use as a part of other keys."""
    # Unlike msgspec's encoder, this one takes a path that is not UTF-8.
    written = json.dumps(msgspec.to_builtins(key)).encode()
    return hashlib.sha256(_digest(MAKERS) + written).hexdigest()[:32]


def cached[T](key: object, make: Callable[[], T]) -> T:
    """What `make` gives must be fit to pickle, and must not be None."""
    path = _path_of(key)
    found = _read(path)
    if found is None:
        found = make()
        # Its arrays then lie in the file, as in later runs, and not in memory too.
        if not _is_read_only.get() and _write(path, found) and (kept := _read(path)) is not None:
            found = kept
    return cast(T, found)


class _DiskShelf(Shelf):
    def __init__(self, key: object) -> None:
        self._key = key

    def get(self, key: object) -> Any:
        return _read(_path_of((self._key, key)))

    def put(self, key: object, thing: object) -> bool:
        return _write(_path_of((self._key, key)), thing)


def shelf(key: object) -> Shelf:
    """For what is later worked out from the entry with this key, on any thread."""
    return Shelf() if _is_read_only.get() else _DiskShelf((key, _digest(DRAWERS)))


def _path_of(key: object) -> Path:
    return paths.cache() / "worlds" / name_of(key)


def _read(path: Path) -> object:
    try:
        found = mapped_pickles.read(path)
    except OSError, mapped_pickles.DamagedError:
        return None
    with suppress(OSError):
        os.utime(path)
    return found


def _write(path: Path, thing: object) -> bool:
    try:
        with replacing(path) as file:
            mapped_pickles.write(thing, file)
    except OSError:
        return False
    with suppress(OSError):
        _trim(path.parent)
    return True


@cache
def _digest(folders: tuple[Path, ...]) -> bytes:
    """Any change to their files leaves the old entries stale."""
    stamps = sorted(stamp for folder in folders for stamp in _stamps(str(folder)))
    versions = (sys.version, np.__version__, glm.__version__)
    return hashlib.sha256(ascii((stamps, versions)).encode()).digest()


def _stamps(folder: str) -> Iterator[tuple[str, int, int]]:
    """As Python's own cache does, it knows a source by its size and time."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_file():
                status = entry.stat()
                yield entry.name, status.st_size, status.st_mtime_ns
            elif entry.is_dir() and entry.name != "__pycache__":
                yield from _stamps(entry.path)


def _trim(folder: Path) -> None:
    with os.scandir(folder) as found:
        entries = [(entry.stat(), entry.path) for entry in found]
    total = 0
    for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
        total += status.st_size
        if total > LIMIT_BYTES:
            # Windows keeps a file that is mapped.
            with suppress(OSError):
                os.unlink(path)

"""Worlds that were made before. Any entry can be made again, so none is precious."""

import hashlib
import json
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache

import msgspec
import numpy as np

from game import paths
from game.storage.files import replacing
from game.world.grids import Grid

LIMIT_BYTES = 500_000_000
_is_read_only = ContextVar("is_read_only", default=False)


@contextmanager
def read_only() -> Iterator[None]:
    """For a world that is flown once: what this thread makes meanwhile is not kept."""
    token = _is_read_only.set(True)
    try:
        yield
    finally:
        _is_read_only.reset(token)


@cache
def _code_digest() -> bytes:
    """Any change to the code that makes worlds leaves the old entries stale."""
    folders = ("world", "scenes/flight", "storage", "loading")
    sources = sorted(path for name in folders for path in (paths.CODE / name).rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()


def cached(key: object, make: Callable[[], Mapping[str, Grid]]) -> Mapping[str, Grid]:
    # Unlike msgspec's encoder, this one takes a path that is not UTF-8.
    written = json.dumps(msgspec.to_builtins(key)).encode()
    name = hashlib.sha256(_code_digest() + written).hexdigest()[:32]
    path = paths.cache() / "worlds" / f"{name}.npz"
    # The archive's checksums catch a damaged entry.
    with suppress(OSError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile):
        with path.open("rb") as stored, np.load(stored) as archive:
            maps = dict(archive)
        path.touch()
        return maps
    made = make()
    if _is_read_only.get():
        return made
    with suppress(OSError):
        with replacing(path) as file:
            np.savez(file, allow_pickle=False, **made)
        _trim()
    return made


def _trim() -> None:
    entries = [(path.stat(), path) for path in (paths.cache() / "worlds").iterdir()]
    total = 0
    for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
        total += status.st_size
        if total > LIMIT_BYTES:
            path.unlink()

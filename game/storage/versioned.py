"""The player's stored files: JSON that names its format's version."""

import os
import time
from collections.abc import Callable
from pathlib import Path

import msgspec

from game.errors import PlayerError
from game.storage.files import Schema, blamed_on, replacing

Notify = Callable[[str], None]


class NewerFileError(PlayerError):
    """A later Ridgeline wrote it, so this one must leave it alone."""


class _Stamp(msgspec.Struct):
    version: int


def decode(data: bytes, schema: type[Schema], version: int, path: Path) -> Schema:
    with blamed_on(path):
        text = data.decode("utf-8-sig")
        if not text.strip():
            raise ValueError("the file is empty")
        if msgspec.json.decode(text, type=_Stamp).version > version:
            raise NewerFileError(f"{path}: a newer Ridgeline saved this, so it is left as it is")
        return msgspec.json.decode(text, type=schema)


def read_own(path: Path, schema: type[Schema], version: int, notify: Notify) -> Schema | None:
    """None if there is no such file, or if it was damaged and has been set aside."""
    with blamed_on(path):
        try:
            data = path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None
    try:
        return decode(data, schema, version, path)
    except NewerFileError:
        raise
    except PlayerError:
        aside = path.with_name(f"{path.name}.damaged-{time.time_ns()}")
        with blamed_on(path):
            path.rename(aside)
        notify(f"{path.name} was damaged. It is kept as {aside}")
        return None


def write(path: Path, value: object) -> None:
    with blamed_on(path), replacing(path) as file:
        file.write(msgspec.json.format(msgspec.json.encode(value)))
        file.flush()
        os.fsync(file.fileno())

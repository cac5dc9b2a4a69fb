"""The player's stored files: JSON that names its format's version."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from game.errors import PlayerError
from game.i18n import _
from game.storage.files import blamed_on, write_whole
from game.storage.syntax.text import decoded, read_limited, to_json

Notify = Callable[[str], None]
DAMAGED = ".damaged-"
# A replay that carries its land has up to about 15 MB.
LARGEST_MB = 40


class NewerFileError(PlayerError):
    """A later Ridgeline wrote it, so this one must leave it alone."""


class _Stamp(msgspec.Struct):
    version: object = None


def read_bytes(path: Path) -> bytes:
    with blamed_on(path):
        return read_limited(path, LARGEST_MB)


def version_of(data: bytes, path: Path) -> int:
    """A file that has lost its version counts as the first."""
    with blamed_on(path):
        if not (text := decoded(data)).strip():
            raise ValueError(_("the file is empty"))
        version = msgspec.json.decode(text, type=_Stamp).version
    with suppress(msgspec.ValidationError):
        return msgspec.convert(version, int, strict=False)
    return 1


def decode[Schema](data: bytes, schema: type[Schema], newest: int, path: Path) -> Schema:
    if version_of(data, path) > newest:
        text = _("{path}: a newer Ridgeline saved this, so it is left as it is")
        raise NewerFileError(text.format(path=path))
    with blamed_on(path):
        return msgspec.json.decode(decoded(data), type=schema)


def read_own[Schema](
    path: Path, decoder: Callable[[bytes, Path], Schema], notify: Notify
) -> Schema | None:
    """None if there is no such file, or if it was damaged and has been set aside."""
    with blamed_on(path):
        try:
            return decoder(read_limited(path, LARGEST_MB), path)
        except FileNotFoundError, NotADirectoryError:
            return None
        except NewerFileError:
            raise
        except (PlayerError, ValueError) as error:
            cause = str(error).removeprefix(f"{path}: ")
            aside = path.with_name(f"{path.name}{DAMAGED}{time.time_ns()}")
            path.rename(aside)
    text = _("{name} was damaged ({cause}). It is kept as {path}")
    notify(text.format(name=path.name, cause=cause, path=aside))
    return None


def write(path: Path, value: object) -> None:
    with blamed_on(path):
        write_whole(path, msgspec.json.format(to_json(value)))

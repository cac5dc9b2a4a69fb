"""Reading a player's text files, and writing files so that none is half written or lost."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import msgspec
from PIL import UnidentifiedImageError

from game.errors import PlayerError
from game.i18n import _
from game.storage.syntax import library_errors, spelling, toml_syntax
from game.storage.syntax.text import decoded, read_limited, readable

LARGEST_TOML_MB = 1
PART_PATTERN = f".{'[0-9a-f]' * 16}.part"
# A file that is being written is touched far more often than this.
ABANDONED_AFTER_S = 60
LOCK_WAIT_S = 5


class FileError(PlayerError):
    """It keeps the file that is at fault, so that the game can watch for that to be mended."""

    def __init__(self, path: Path, message: str) -> None:
        super().__init__(readable(message).replace("\0", "\\0"))
        self.path = path


@contextmanager
def blamed_on(path: Path) -> Iterator[None]:
    """Turn what goes wrong with a file into one line that names it."""
    try:
        yield
    except OSError as error:
        other = f" ({error.filename})" if error.filename not in (None, str(path)) else ""
        cause = library_errors.translated(error.strerror or str(error))
        raise FileError(path, f"{path}: {cause}{other}") from None
    except UnicodeDecodeError:
        text = _("{path}: this is not UTF-8 text; save it as UTF-8")
        raise FileError(path, text.format(path=path)) from None
    except (ValueError, RecursionError, msgspec.MsgspecError) as error:
        cause = library_errors.translated(" ".join(str(error).replace("`$.", "`").splitlines()))
        raise FileError(path, f"{path}: {cause}") from None


@contextmanager
def undamaged(path: Path | None = None) -> Iterator[None]:
    """For other people's formats, whose libraries raise all sorts of things on a broken file."""
    if path and not path.stat().st_size:
        raise ValueError(_("the file is empty"))
    try:
        yield
    except UnidentifiedImageError:
        raise ValueError(_("it is damaged, or not the kind of file that its name says")) from None
    except OSError, ValueError, PlayerError:
        raise
    except MemoryError:
        raise ValueError(_("there is not enough memory to read it")) from None
    except Exception as error:
        text = _("it is damaged, or not the kind of file that its name says ({error})")
        raise ValueError(text.format(error=error)) from None


def read_toml(path: Path) -> dict[str, Any]:
    with blamed_on(path):
        table = toml_syntax.parse(decoded(read_limited(path, LARGEST_TOML_MB)))
        if not table:
            raise ValueError(_("the file is empty"))
        return table


def checked[Schema](table: object, schema: type[Schema], path: Path) -> Schema:
    with blamed_on(path):
        return spelling.convert(table, schema)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """The old file stays whole until the new one is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    sweep_parts(path.parent)
    temporary = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with temporary.open("xb") as file:
            yield file
        os.replace(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    """For what cannot be made again. It is on the disk before the old file gives way."""
    with blamed_on(path), replacing(path) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other running copies out while a file is read, changed and written back."""
    # It is slow to import, and many runs change nothing.
    from filelock import FileLock

    with blamed_on(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name(f".{path.name}.lock"), LOCK_WAIT_S):
            yield


def sweep_parts(folder: Path, deep: bool = False) -> None:
    """Deletes the half-written files of runs that were killed."""
    with suppress(OSError):
        for part in (folder.rglob if deep else folder.glob)(PART_PATTERN):
            if part.stat().st_mtime < time.time() - ABANDONED_AFTER_S:
                part.unlink()

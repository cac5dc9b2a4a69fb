"""The files that a level names, and copying them so that a saved level needs no absolute path."""

import hashlib
import os
import re
import shutil
from pathlib import Path, PureWindowsPath

from game.errors import PlayerError
from game.i18n import _
from game.storage import heightmaps, models
from game.storage.files import FileError, blamed_on, replacing
from game.storage.models.sources import in_any_case
from game.storage.places import coordinates
from game.storage.shipped_tables import read_table

FOLDER = "files"


def bare_name(written: str) -> str:
    """Of a path that was written on any system."""
    return PureWindowsPath(written).name


def heightmap_file(written: object, path: Path) -> object:
    """What `file` means under [heightmap] in the level at this path."""
    try:
        for name in written if isinstance(written, list) else [written]:
            # Windows takes two slashes for the name of another computer.
            if isinstance(name, str) and re.match(r"[/\\]{2}|\w{2,}://", name):
                raise PlayerError(_("a level cannot name a server. A real place is geo:LAT,LON"))
            if coordinates.is_geo(name) and name is not written:
                raise PlayerError(_("a real place cannot be in a list"))
        if coordinates.is_geo(written):
            return coordinates.geo_name(coordinates.parse(str(written)))
    except PlayerError as error:
        raise FileError(path, f"{path}: `heightmap.file`: {error}") from None
    return _from_folder(written, path.parent)


def _from_folder(written: object, folder: Path) -> object:
    """The full path for a name, or for each of a list. Anything else is refused later."""
    if isinstance(written, list):
        return [_from_folder(each, folder) for each in written]
    if isinstance(written, str):
        return os.path.abspath(folder / written.replace("\\", "/"))
    return written


def files_of(path: Path) -> list[Path]:
    """A heightmap, model or aircraft file, and then the files that are read along with it."""
    if path.suffix.lower() == ".toml":
        model = read_table(path).get("model")
        return [path, *(files_of(in_any_case(path.parent / model)) if model else ())]
    if models.is_model(path):
        return models.files_of(path)
    return heightmaps.files_of(path)


def stamp_of(file: Path) -> tuple[str, int, int]:
    """Its name, size and time, which tell whether it has changed."""
    status = file.stat()
    return str(file), status.st_size, status.st_mtime_ns


def attach(path: Path, folder: Path) -> str:
    """How a file in this folder can name the file. One that lies elsewhere is copied in."""
    path, folder = path.resolve(), folder.resolve()
    if path.is_relative_to(folder):
        return path.relative_to(folder).as_posix()
    with blamed_on(path):
        files = [file.resolve() for file in files_of(path)]
        # A map tile's scale is in the names of its two folders.
        root = path.parents[2] if all(part.isdigit() for part in path.parts[-3:-1]) else path.parent
        while not all(file.is_relative_to(root) for file in files):
            root = root.parent
        stamps = [stamp_of(file) for file in files]
        copies = folder / FOLDER / hashlib.sha256(ascii(stamps).encode()).hexdigest()[:8]
        for file in files:
            if not (copy := copies / file.relative_to(root)).exists():
                with file.open("rb") as source, replacing(copy) as target:
                    shutil.copyfileobj(source, target)
    return (copies / path.relative_to(root)).relative_to(folder).as_posix()

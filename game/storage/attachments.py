"""The files that a level names, and copying them so that a saved level needs no absolute path."""

import hashlib
import shutil
from pathlib import Path, PureWindowsPath

from game.storage import heightmaps, models
from game.storage.files import blamed_on, read_toml, replacing
from game.storage.models.sources import in_any_case

FOLDER = "files"


def bare_name(written: str) -> str:
    """Of a path that was written on any system."""
    return PureWindowsPath(written).name


def files_of(path: Path) -> list[Path]:
    """A heightmap, model or aircraft file, and then the files that are read along with it."""
    if path.suffix.lower() == ".toml":
        model = read_toml(path).get("model")
        return [path, *(files_of(in_any_case(path.parent / model)) if model else ())]
    if models.is_model(path):
        return models.files_of(path)
    return heightmaps.files_of(path)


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
        stamps = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        copies = folder / FOLDER / hashlib.sha256(ascii(stamps).encode()).hexdigest()[:8]
        for file in files:
            if not (copy := copies / file.relative_to(root)).exists():
                with file.open("rb") as source, replacing(copy) as target:
                    shutil.copyfileobj(source, target)
    return (copies / path.relative_to(root)).relative_to(folder).as_posix()

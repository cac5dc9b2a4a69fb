"""From the name that a player gives to a file, with a hint if there is none."""

import os
from pathlib import Path

from game.i18n import _
from game.storage.files import FileError
from game.storage.syntax import spelling
from game.storage.syntax.text import readable


def toml_files(*folders: Path) -> dict[str, Path]:
    """By name. Where two folders hold the same name, the first one wins."""
    files = (path for folder in reversed(folders) for path in sorted(folder.glob("[!.]*")))
    return {readable(path.stem): path for path in files if path.suffix.lower() == ".toml"}


def named(name: str, known: dict[str, Path], kind: str, beside: Path = Path()) -> Path:
    """The file for a known name, or else the name taken as a path."""
    if name in known:
        return known[name]
    if os.path.exists(beside / name):
        return beside / name
    for other, path in known.items():
        if other.lower() == name.lower():
            return path
    path = beside / name
    if os.path.isfile(misnamed := f"{path}.txt"):
        raise FileError(path, about_txt(Path(misnamed)))
    if path.suffix:
        raise FileError(path, _("{path}: there is no such file").format(path=path))
    hint = _("there are {names}").format(names=", ".join(sorted(known)))
    if alike := spelling.nearest(name, known):
        hint = _("did you mean {name}?").format(name=alike[0])
    text = _("no {kind} or file is called {name}; {hint}")
    kind = {"level": _("level"), "aircraft": _("aircraft")}.get(kind, kind)
    raise FileError(path, text.format(kind=kind, name=name, hint=hint))


def about_txt(path: Path) -> str:
    text = _("{path}: its name ends in .txt, which Windows may hide. Rename it to {name}")
    return text.format(path=path, name=path.stem)

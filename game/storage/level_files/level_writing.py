"""Writing a level down: as a new file of the player's, or into a replay."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from game import optional, paths
from game.scenes.level import Level
from game.scenes.studio.recipe import StudioRecipe
from game.storage.files import locked, write_whole
from game.storage.level_files import attachments, level_keys
from game.storage.places import coordinates
from game.storage.syntax.text import ascii_toml


def portable(level: Level) -> Level:
    """For a replay: it says nothing of where files lie on this computer."""
    return _renamed(replace(level, studio=StudioRecipe()), attachments.bare_name)


def choosing_a_name() -> AbstractContextManager[None]:
    """Keeps other running copies from taking the same name before the file is there."""
    return locked(paths.saves() / "levels")


def free_name(folder: Path, stem: str) -> tuple[Path, int]:
    """The first of STEM-1.toml, STEM-2.toml and so on that is not taken, and its number."""
    numbered = ((folder / f"{stem}-{number}.toml", number) for number in count(1))
    return next((path, number) for path, number in numbered if not os.path.lexists(path))


def save_new(stem: str, title: str, level: Level) -> Path:
    """Into the player's folder, with the files that it names. `title` has a `{number}`."""
    folder = paths.saves() / "levels"
    level = replace(level, blurb="", briefing="", order=1000, tips=(), lesson=(), daily=False)
    level = _renamed(level, lambda file: attachments.attach(Path(file), folder))
    with choosing_a_name():
        path, number = free_name(folder, stem)
        level = replace(level, title=title.format(number=number))
        # Keys that it ignores would be named to a player who never wrote them.
        write_whole(path, to_toml(level_keys.only_read(level, msgspec.to_builtins(level))))
    return path


def _renamed(level: Level, rename: Callable[[str], str]) -> Level:
    """With each file that it names renamed."""
    things = (
        replace(thing, file=rename(thing.file)) if thing.shape == "model" else thing
        for thing in level.studio.object
    )

    def heights(name: str) -> str:
        return name if coordinates.is_geo(name) else rename(name)

    def aircraft(name: str) -> str:
        return name if attachments.bare_name(name) == name else rename(name)

    return replace(
        level,
        aircraft=aircraft(level.aircraft),
        unit=tuple(replace(group, aircraft=aircraft(group.aircraft)) for group in level.unit),
        heightmap=level.heightmap and level.heightmap.renamed(heights),
        studio=replace(level.studio, object=tuple(things)),
    )


def to_toml(level: Level | dict[str, Any]) -> bytes:
    optional.require("tomli-w")
    return ascii_toml(msgspec.toml.encode(level))

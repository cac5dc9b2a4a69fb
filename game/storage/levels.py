"""Finding and reading level files."""

import difflib
import os
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from itertools import count
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec.structs import asdict, replace

from game import optional, paths
from game.errors import PlayerError
from game.scenes.level import LONGEST_BLURB, LONGEST_TITLE, Level
from game.scenes.studio.recipe import StudioRecipe
from game.storage import attachments
from game.storage.carried_land import CarriedLand
from game.storage.files import blamed_on, checked, read_toml, replacing

Section = Literal["free", "campaign", "daily", "explore", "own"]
FIRST = "free-flight"
DAILY_WORLDS = (FIRST, "islands", "canyon", "fjords", "volcano", "farmland")


@dataclass(frozen=True)
class Entry:
    """A level, and the file that it came from."""

    id: str
    path: Path
    level: Level
    # The files that it `extends`, nearest first.
    parents: tuple[Path, ...] = ()
    # From a replay: the land itself, and the digest of the heightmap that it was made from.
    land: CarriedLand | None = None
    land_digest: str = ""
    # For the player, once it has loaded.
    notices: tuple[str, ...] = ()

    @property
    def section(self) -> Section:
        if self.path.parent != paths.LEVELS:
            return "own"
        if self.level.scene != "flight":
            return "explore"
        if self.level.daily:
            return "daily"
        return "free" if self.level.mode == "free" else "campaign"

    @property
    def picture(self) -> Path | None:
        path = paths.RESOURCES / "pictures" / f"{self.id}.jpg"
        return path if path.exists() else None

    def with_seed(self, seed: int) -> "Entry":
        """Other land, so the start and the medals that were set for the old land do not hold."""
        level = self.level
        terrain, start = replace(level.terrain, seed=seed), replace(level.start, at_m=None)
        level = replace(level, terrain=terrain, start=start, medals=None)
        return Entry(self.id, self.path, level, self.parents)


def toml_files(*folders: Path) -> dict[str, Path]:
    """By name. Where two folders hold the same name, the first one wins."""
    files = (path for folder in reversed(folders) for path in sorted(folder.glob("[!.]*")))
    return {path.stem: path for path in files if path.suffix.lower() == ".toml"}


def named(name: str, known: dict[str, Path], kind: str, beside: Path = Path()) -> Path:
    """The file for a known name, or else the name taken as a path."""
    if name in known:
        return known[name]
    if os.path.exists(beside / name):
        return beside / name
    alike = difflib.get_close_matches(name, known, 1)
    if Path(name).suffix:
        raise PlayerError(f"{beside / name}: there is no such file")
    hint = f"did you mean {alike[0]}?" if alike else f"there are {', '.join(sorted(known))}"
    raise PlayerError(f"no {kind} or file is called {name}; {hint}")


def level_files() -> dict[str, Path]:
    return toml_files(paths.LEVELS, paths.saves() / "levels")


def read(path: Path, day: date | None = None) -> Entry:
    table, parents = _extended(path, ())
    level = checked(table, Level, path)
    level = replace(level, title=level.title or path.stem[:LONGEST_TITLE])
    entry = Entry(path.stem, path, level, parents)
    return _of_the_day(entry, day or datetime.now(UTC).date()) if level.daily else entry


def find(name: str, day: date | None = None) -> Entry:
    return read(named(name, level_files(), "level"), day)


def following(entry: Entry) -> Entry | None:
    """The next level of the campaign."""
    later = (other for other in catalogue()[0] if other.level.order > entry.level.order)
    return next((other for other in later if other.section == entry.section == "campaign"), None)


def _of_the_day(entry: Entry, day: date) -> Entry:
    world = read(paths.LEVELS / f"{DAILY_WORLDS[day.toordinal() % len(DAILY_WORLDS)]}.toml").level
    blurb = f"{day:%d %B %Y}, over {world.title}. {entry.level.blurb}".lstrip("0")
    level = replace(entry.level, blurb=blurb[:LONGEST_BLURB], **asdict(world.world))
    return Entry(entry.id, entry.path, level).with_seed(int(f"{day:%Y%m%d}"))


def catalogue() -> tuple[list[Entry], list[str]]:
    """The menu's entries in order, and a line about each file that cannot be read."""
    entries, faults = [], []
    for path in level_files().values():
        try:
            entries.append(read(path))
        except PlayerError as error:
            faults.append(str(error))
    return sorted(
        entries, key=lambda e: (e.path.parent != paths.LEVELS, e.level.order, e.id)
    ), faults


def _extended(path: Path, children: tuple[Path, ...]) -> tuple[dict[str, Any], tuple[Path, ...]]:
    """A level's tables, laid over the world of the level that it `extends`, and its parents."""
    if path.resolve() in children:
        raise PlayerError(f"{path}: `extends` leads back to this file")
    table = read_toml(path)
    heightmap = table.get("heightmap")
    if isinstance(heightmap, dict) and "file" in heightmap:
        heightmap["file"] = _from_folder(heightmap["file"], path.parent)
    if "extends" not in table:
        return table, ()
    try:
        parent_path = named(str(table.pop("extends")), level_files(), "level", path.parent)
    except PlayerError as error:
        raise PlayerError(f"{path}: `extends`: {error}") from None
    parent, older = _extended(parent_path, (*children, path.resolve()))
    checked(parent, Level, parent_path)
    for name in parent.keys() & {"terrain", "heightmap", "ground", "sky", "fog"}:
        if isinstance(table.get(name, {}), dict):
            table[name] = parent[name] | table.get(name, {})
    return table, (parent_path, *older)


def _from_folder(written: object, folder: Path) -> object:
    """The full path for a name, or for each of a list. Anything else is refused later."""
    if isinstance(written, list):
        return [_from_folder(each, folder) for each in written]
    if isinstance(written, str):
        return os.path.abspath(folder / written.replace("\\", "/"))
    return written


def portable(level: Level) -> Level:
    """For a replay: it says nothing of where files lie on this computer."""
    return _renamed(replace(level, studio=StudioRecipe()), attachments.bare_name)


def save_new(stem: str, title: str, level: Level) -> Path:
    """Into the player's folder, with the files that it names. `title` has a `{number}`."""
    folder = paths.saves() / "levels"
    with blamed_on(folder):
        number = next(n for n in count(1) if not (folder / f"{stem}-{n}.toml").exists())
    level = replace(level, title=title.format(number=number), blurb="", order=1000, tips=())
    level = _renamed(level, lambda file: attachments.attach(Path(file), folder))
    text, path = to_toml(level), folder / f"{stem}-{number}.toml"
    with blamed_on(path), replacing(path) as file:
        file.write(text)
    return path


def _renamed(level: Level, rename: Callable[[str], str]) -> Level:
    """With each file that it names renamed."""
    things = (
        replace(thing, file=rename(thing.file)) if thing.shape == "model" else thing
        for thing in level.studio.object
    )
    is_path = attachments.bare_name(level.aircraft) != level.aircraft
    return replace(
        level,
        aircraft=rename(level.aircraft) if is_path else level.aircraft,
        heightmap=level.heightmap and level.heightmap.renamed(rename),
        studio=replace(level.studio, object=tuple(things)),
    )


def to_toml(level: Level) -> bytes:
    optional.require("tomli-w")
    return msgspec.toml.encode(level)

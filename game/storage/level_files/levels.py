"""Finding and reading level files."""

import copy
import dataclasses
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

from msgspec.structs import asdict, replace

from game import dates, paths
from game.errors import PlayerError
from game.i18n import _
from game.scenes.level import LONGEST_BLURB, LONGEST_TITLE, Level
from game.storage.carried_land import CarriedLand
from game.storage.files import FileError, checked
from game.storage.finding import about_txt, named, toml_files
from game.storage.level_files import attachments, level_keys
from game.storage.replays import Replay
from game.storage.shared import bundle as bundles
from game.storage.shared import received
from game.storage.shared.bundle import Bundle
from game.storage.shipped_tables import read_table
from game.storage.syntax.text import readable

Section = Literal["free", "endless", "campaign", "combat", "daily", "explore", "own"]
FIRST = "free-flight"
# What the menu and the command line may set, in any level that reads them.
OPPONENT_KEYS = ("players", "difficulty", "rivals")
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
    # The level's keys that the player has set over the file's, in the menu or on the command line.
    chosen: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    # Of a shared file. The menu's entries lack it until they are loaded.
    bundle: Bundle | None = dataclasses.field(default=None, compare=False, repr=False)

    @property
    def shared_run(self) -> Replay | None:
        """The ghost that came with it, unless another seed has been chosen."""
        run = self.bundle.ghost if self.bundle else None
        return run if run and run.conditions.level.terrain == self.level.terrain else None

    def completed(self) -> Entry:
        """With all that its shared file holds."""
        if not bundles.is_bundle(self.path):
            return self
        bundle = self.bundle or bundles.read(self.path)
        land, digest = (
            (self.land, self.land_digest) if self.land else (bundle.land, bundle.land_digest)
        )
        return dataclasses.replace(self, bundle=bundle, land=land, land_digest=digest)

    @property
    def section(self) -> Section:
        if self.path.parent != paths.LEVELS:
            return "own"
        if self.level.scene != "flight":
            return "explore"
        if self.level.mode in ("endless", "combat"):
            return self.level.mode
        if self.level.daily:
            return "daily"
        return "free" if self.level.mode == "free" else "campaign"

    @property
    def picture(self) -> Path | None:
        return picture_of(self.id)

    def with_seed(self, seed: int) -> Entry:
        """Other land, so the start and the medals that were set for the old land do not hold."""
        level = self.level
        terrain, start = replace(level.terrain, seed=seed), replace(level.start, at_m=None)
        level = replace(level, terrain=terrain, start=start, medals=None, new_seed=False)
        return dataclasses.replace(self, level=level, land=None, land_digest="")

    def with_keys(self, keys: Mapping[str, Any]) -> Entry:
        """With these keys of the level set. Those that it ignores are left alone."""
        reader = replace(self.level, **keys) if "mode" in keys else self.level
        read = {key: value for key, value in keys.items() if level_keys.reads(reader, key)}
        level = replace(self.level, **read)
        return dataclasses.replace(self, level=level, chosen={**self.chosen, **keys})


def picture_of(level_id: str) -> Path | None:
    path = paths.RESOURCES / "pictures" / f"{level_id}.jpg"
    return path if path.exists() else None


@cache
def _shipped_files() -> dict[str, Path]:
    return toml_files(paths.LEVELS)


def level_files() -> dict[str, Path]:
    return toml_files(paths.saves() / "levels") | _shipped_files()


def all_files() -> dict[str, Path]:
    """With those that friends have shared."""
    return received.files() | level_files()


def read(path: Path, day: date | None = None) -> Entry:
    if bundles.is_bundle(path):
        bundle = bundles.read(path)
        name = readable(path.stem) if path.parent == paths.received() else bundle.id
        return Entry(name, path, bundle.level, bundle=bundle).completed()
    return of_table(read_table(path), path, day)


def of_table(written: dict[str, Any], path: Path, day: date | None = None) -> Entry:
    """The level that a file with these contents would be."""
    table, parents = _extended(copy.deepcopy(written), path, ())
    level, name = checked(table, Level, path), readable(path.stem)
    level = replace(level, title=level.title or name[:LONGEST_TITLE])
    # Keys that are only inherited are no concern of this file's author.
    notices = level_keys.notices(level, written, readable(path.name))
    if parents and "mode" not in written and (mode := read_table(parents[0]).get("mode")):
        text = _('{name}: `extends` takes only the world. This is free flight, and not "{mode}"')
        notices += (text.format(name=readable(path.name), mode=mode),)
    entry = Entry(name, path, level, parents, notices=notices)
    is_daily = level.daily and level_keys.reads(level, "daily")
    return _of_the_day(entry, day or datetime.now(UTC).date()) if is_daily else entry


def find(name: str, day: date | None = None) -> Entry:
    return read(named(name, all_files(), "level"), day)


def _of_the_day(entry: Entry, day: date) -> Entry:
    world = read(paths.LEVELS / f"{DAILY_WORLDS[day.toordinal() % len(DAILY_WORLDS)]}.toml").level
    text = _("{day}, over {world}. {blurb}")
    blurb = text.format(day=dates.shown(day), world=_(world.title), blurb=_(entry.level.blurb))
    level = replace(entry.level, blurb=blurb[:LONGEST_BLURB], **asdict(world.world))
    return dataclasses.replace(entry, level=level).with_seed(int(f"{day:%Y%m%d}"))


def catalogue() -> tuple[list[Entry], list[str]]:
    """The menu's entries in order, and a line about each file that is left out."""
    files = all_files()
    entries, faults = [], list(_passed_over(files))
    for path in files.values():
        try:
            entries.append(_listed(path) if bundles.is_bundle(path) else read(path))
        except PlayerError as error:
            faults.append(str(error))
    sections = get_args(Section)
    return sorted(entries, key=lambda e: (sections.index(e.section), e.level.order, e.id)), faults


def _listed(path: Path) -> Entry:
    heading = received.heading_of(path)
    return Entry(readable(path.stem), path, heading.level, land_digest=heading.land_digest)


def _passed_over(files: dict[str, Path]) -> Iterator[str]:
    """A line about each of the player's levels whose name keeps it from being listed."""
    for path in sorted((paths.saves() / "levels").glob("[!.]*")):
        if path.name.lower().endswith(".toml.txt"):
            yield readable(about_txt(path))
        elif path.suffix.lower() == ".toml" and files.get(readable(path.stem), path) != path:
            text = _("{path}: there is already a level called {name}. Rename this one to list it")
            yield readable(text.format(path=path, name=path.stem))


def _parent_named(name: str, beside: Path) -> Path:
    """It tries the likely files first, or the menu would list the folders once for each level."""
    own = paths.saves() / "levels" / f"{name}.toml"
    is_own = own.stem == name and not name.startswith(".") and os.path.isfile(own)
    known = _shipped_files().get(name, own if is_own else None)
    return known or named(name, level_files(), "level", beside)


def _extended(
    table: dict[str, Any], path: Path, children: tuple[Path, ...]
) -> tuple[dict[str, Any], tuple[Path, ...]]:
    """A level's tables, laid over the world of the level that it `extends`, and its parents."""
    if path.resolve() in children:
        raise FileError(path, _("{path}: `extends` leads back to this file").format(path=path))
    heightmap = table.get("heightmap")
    if isinstance(heightmap, dict) and "file" in heightmap:
        heightmap["file"] = attachments.heightmap_file(heightmap["file"], path)
    if "extends" not in table:
        return table, ()
    try:
        parent_path = _parent_named(str(table.pop("extends")), path.parent)
    except FileError as error:
        raise FileError(error.path, f"{path}: `extends`: {error}") from None
    parent, older = _extended(read_table(parent_path), parent_path, (*children, path.resolve()))
    checked(parent, Level, parent_path)
    # A race in a free flight's world keeps its hour, unless it says otherwise.
    parent.get("sky", {}).pop("pace", None)
    for name in parent.keys() & set(level_keys.WORLD):
        if isinstance(table.get(name, {}), dict):
            table[name] = parent[name] | table.get(name, {})
    return table, (parent_path, *older)

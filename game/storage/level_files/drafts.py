"""A level that is being edited: its versions, for undo and redo, and its file."""

import copy
import json
import os
import threading
import tomllib
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict

from game import optional, paths
from game.i18n import _
from game.storage.files import LARGEST_TOML_MB, blamed_on, write_whole
from game.storage.level_files import attachments, level_keys, levels
from game.storage.level_files.level_writing import choosing_a_name, free_name
from game.storage.level_files.levels import Entry
from game.storage.places import cache, coordinates, famous
from game.storage.syntax import toml_syntax
from game.storage.syntax.text import decoded, read_limited, readable

Written = dict[str, Any]
STEM, MOST_UNDONE = "my-level", 500
# The keys that a new level does not take from the one that it was begun in.
LEFT_BEHIND = (
    "title", "blurb", "briefing", "order", "tips", "lesson", "daily", "players", "aircraft",
)  # fmt: skip


def is_own_file(entry: Entry) -> bool:
    return entry.section == "own" and entry.path.suffix.lower() == ".toml" and not entry.bundle


def begun_from(entry: Entry, aircraft: str) -> tuple[Path, Written]:
    """The place and the contents of a new level in this one's world."""
    level, (path, number) = entry.level, free_name(paths.saves() / "levels", STEM)
    keys = level_keys.only_read(level, msgspec.to_builtins(level))
    keys = {"mode": level.mode, "aircraft": aircraft, "keep_landmarks": True} | {
        key: value for key, value in keys.items() if key not in LEFT_BEHIND
    }
    table: Written = {
        "title": _("My level {number}").format(number=number),
        **_whereabouts(entry, number),
    }
    if entry.path.parent == paths.LEVELS and not entry.level.daily:
        table["extends"] = entry.id
        keys = {key: value for key, value in keys.items() if key not in level_keys.WORLD}
        # The player may have chosen another seed, or reshaped the land.
        shipped = asdict(levels.read(entry.path).level.terrain)
        if other := {k: v for k, v in asdict(level.terrain).items() if v != shipped[k]}:
            keys["terrain"] = other
    # JSON turns the tuples into lists, as they are read from a file.
    table |= json.loads(json.dumps(keys), parse_float=_shortest)
    return path, table


def _whereabouts(entry: Entry, number: int) -> Written:
    """A level in a real place says where it is, in the menu here and in a friend's."""
    if location := cache.location_of(entry.level.heightmap):
        place = famous.near(location)
        title = {"title": f"{_(place.name)} {number}"} if place else {}
        way = _(place.country) if place else famous.way_to(location)
        return {**title, "blurb": f"{coordinates.shown(location)} · {way}"}
    if entry.level.heightmap and entry.path.parent == paths.LEVELS:
        # The blurb has the data's credit.
        return {"title": f"{_(entry.level.title)} {number}", "blurb": _(entry.level.blurb)}
    return {}


def _shortest(number: str) -> float:
    return int(value) if (value := float(number)).is_integer() else value


class Draft:
    """Its tables are never changed in place, so the thread that saves needs no copy."""

    def __init__(self, path: Path, table: Written | None = None) -> None:
        """With a `table` it is new, and has no file until it is changed or saved."""
        optional.require("tomlkit")
        self.path, self._lock = path, threading.Lock()
        # What the file held when it was last read or written here.
        self._bytes: bytes | None = None
        # The file as its author wrote it. Each save starts from it, so undo brings comments back.
        self._text = ""
        self._read: Written = {}
        self.table = self._saved = table or self._read_file()
        # The copies' names by the originals', which may be moved or deleted meanwhile.
        self._attached: dict[str, str] = {}
        self._undone: list[Written] = []
        self._earlier: deque[Written] = deque(maxlen=MOST_UNDONE)
        self._gesture: object = None

    @property
    def is_saved(self) -> bool:
        return self.table == self._saved

    @property
    def has_file(self) -> bool:
        return self._bytes is not None

    def change(self, table: Written, gesture: object = None) -> None:
        """Changes in a row with the same `gesture`, such as a drag's, are undone as one."""
        if table != self.table:
            if gesture is None or gesture != self._gesture:
                self._earlier.append(self.table)
            self.table, self._gesture, self._undone = table, gesture, []

    def end_gesture(self) -> None:
        self._gesture = None

    def undo(self) -> bool:
        if could := bool(self._earlier):
            self._undone.append(self.table)
            self.table, self._gesture = self._earlier.pop(), None
        return could

    def redo(self) -> bool:
        if could := bool(self._undone):
            self._earlier.append(self.table)
            self.table = self._undone.pop()
        return could

    def take_outside_change(self) -> bool:
        """What another program has saved becomes a step that can be undone."""
        with self._lock:
            if not self.is_saved or self._on_disk() in (None, self._bytes):
                return False
            self.change(self._read_file())
            self._saved = self.table
            return True

    def save(self) -> bool:
        """Gives whether it took another name, so as to leave a file that is not its own alone."""
        with self._lock, blamed_on(self.path):
            table, first_path = self.table, self.path
            if table == self._saved and self.has_file and self._on_disk() is not None:
                return False
            text, is_faithful = self._text_of(self._with_files_attached(table))
            with choosing_a_name():
                on_disk = self._on_disk()
                is_ours = on_disk is None or (on_disk == self._bytes and is_faithful)
                path = first_path if is_ours else free_name(first_path.parent, STEM)[0]
                write_whole(path.resolve(), data := readable(text).encode())
            self.path, self._bytes, self._saved = path, data, table
            return path != first_path

    def _text_of(self, table: Written) -> tuple[str, bool]:
        """And whether the author's text could be kept."""
        from tomlkit.exceptions import TOMLKitError

        from game.storage.syntax.toml_patch import patched

        with suppress(TOMLKitError, ValueError, LookupError, TypeError):
            if tomllib.loads(text := patched(self._text, self._read, table)) == table:
                return text, True
        return patched("", {}, table), not self._text

    def _with_files_attached(self, table: Written) -> Written:
        """The full paths that the editor has brought in are left out of the file."""

        def attached(name: Any) -> Any:
            if isinstance(name, list):
                return [attached(each) for each in name]
            if os.path.isabs(name) and name not in self._attached:
                self._attached[name] = attachments.attach(Path(name), self.path.parent)
            return self._attached.get(name, name)

        table = copy.deepcopy(table)
        if "aircraft" in table and table["aircraft"] != self._read.get("aircraft"):
            table["aircraft"] = attached(table["aircraft"])
        if "heightmap" in table and "heightmap" not in self._read:
            table["heightmap"]["file"] = attached(table["heightmap"]["file"])
        return table

    def _on_disk(self) -> bytes | None:
        with blamed_on(self.path), suppress(FileNotFoundError):
            return read_limited(self.path, LARGEST_TOML_MB)
        return None

    def _read_file(self) -> Written:
        """A file with a mistake in it is not taken."""
        with blamed_on(self.path):
            data = read_limited(self.path, LARGEST_TOML_MB)
            table = toml_syntax.parse(text := decoded(data))
        levels.of_table(table, self.path)
        self._bytes, self._text, self._read = data, text, table
        return table

"""What a run was flown under. Two runs compete for a best only if all of it is the same."""

import hashlib
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from game.scenes.level import Level
from game.storage import heightmaps
from game.storage.files import blamed_on
from game.storage.level_files import attachments, level_keys
from game.storage.syntax.text import readable
from game.storage.world_cache import cached
from game.world.ball_court import Layout
from game.world.landscape import GROUND_COLOURS
from game.world.plane.aircraft import Aircraft
from game.world.recipes import defaults_of
from game.world.terrain.elevation import HeightmapRecipe

# Raise this when a change to the flight model or the scoring makes old scores incomparable.
RULES_VERSION = 2
EQUIPMENT = {"landing": ("gear",), "targets": ("cannon",), "combat": ("cannon", "arms")}
PLAIN_LAYOUT_KEYS = ("bars", "marked", "par", "title", "hint")
# Of a larger heightmap only this much is hashed, in pieces from all over it.
HASHED_BYTES, HASHED_PIECES = 2**27, 2**13


class Conditions(Struct, frozen=True):
    """Its level names files by their bare names, so that it means the same on any computer."""

    level_id: str
    level: Level
    # The name of its file, without the ending.
    aircraft: str
    # Digests of the aircraft's figures and of the heightmap. Version 1 did not always say.
    handling: str | None
    heights: str | None
    rules_version: int = RULES_VERSION

    @property
    def course(self) -> tuple[object, ...]:
        """All but the aircraft."""
        return rules_digest(self.level), self.heights, self.rules_version

    @property
    def key(self) -> str:
        return _digest((self.course, self.aircraft, self.handling))


def rules_digest(level: Level) -> str:
    """Of all in a level that bears on a score. Looks, words and keys that are ignored do not."""
    if level.scene == "bounce":
        bounce, layouts = level.bounce, level.bounce.layout
        return _digest((bounce.gravity_mps2, bounce.restitution, [*map(_layout_rules, layouts)]))

    def read_of(name: str) -> dict[str, Any]:
        changed = _changed(getattr(level, name)).items()
        return {key: value for key, value in changed if level_keys.reads(level, f"{name}.{key}")}

    terrain, course = read_of("terrain"), read_of("course")
    if level.heightmap:
        terrain = read_of("heightmap") | {"file": None, "seed": level.terrain.seed}
    speed_mps = level.start.speed_mps if level_keys.reads(level, "start.speed_mps") else None
    # Trees and landmarks can be hit, and they follow from the ground, but not from its colours.
    ground = {key: value for key, value in read_of("ground").items() if key not in GROUND_COLOURS}
    landmarks = [_changed(each) for each in level.landmark]
    air = level.weather.air
    weather = _changed(air) if air.wind_mps or air.thermals_mps else {}
    rules = (level.mode, terrain, course, speed_mps, ground, landmarks, weather)
    if level.starts_on:
        course["start"] = level.starts_on
    if level.keep_landmarks:
        course["keep_landmarks"] = True
    if level.mode == "combat":
        units = [_changed(group) | {"name": ""} for group in level.unit]
        return _digest((*rules, _changed(level.mission), units, opponents_of(level)))
    return _digest((*rules, *opponents_of(level).items()))


def _layout_rules(layout: Layout) -> list[object]:
    """For plain bars it is what it was in release 1.0, whose bests still count."""
    marked = list(dict.fromkeys(layout.marked))
    rest = {key: value for key, value in _changed(layout).items() if key not in PLAIN_LAYOUT_KEYS}
    return [layout.bars, marked if layout.in_order else sorted(marked), *rest.items()]


def opponents_of(level: Level) -> dict[str, object]:
    """Those of its keys for players, rivals and difficulty that count, and are not the default."""
    keys = ["players", "rivals"]
    if level.rivals or level.mode == "combat":
        keys.append("difficulty")
    changed = _changed(level)
    return {key: changed[key] for key in keys if key in changed and level_keys.reads(level, key)}


def rules_version(level: Level) -> int:
    return RULES_VERSION if level.scene == "flight" else 1


def land_digest(level: Level, heights: str) -> str:
    """Of a world, whatever is done in it."""
    return _digest((heights, level.terrain.seed) if heights else _changed(level.terrain))


def handling_digest(aircraft: Aircraft, level: Level) -> str:
    """Of the aircraft's figures that count in this level."""
    tables = ["flight", *EQUIPMENT.get(level.mode, ())]
    changed = {table: _changed(getattr(aircraft, table)) for table in tables}
    return _digest({table: values for table, values in changed.items() if values})


def heights_digest(level: Level) -> str:
    if not level.heightmap:
        return ""

    stamps = heights_stamps(level.heightmap)

    def read() -> str:
        return _digest([_file_digest(Path(file)) for file, *_rest in stamps])

    return cached(stamps, read)


def heights_stamps(heightmap: HeightmapRecipe) -> list[tuple[str, int, int]]:
    """Of each file that is read."""
    stamps = []
    for path in heightmaps.paths_of(heightmap):
        with blamed_on(path):
            stamps += [attachments.stamp_of(file) for file in attachments.files_of(path)]
    return stamps


def _file_digest(path: Path) -> str:
    with blamed_on(path), path.open("rb") as file:
        size = path.stat().st_size
        if size <= HASHED_BYTES:
            return hashlib.file_digest(file, "sha256").hexdigest()
        digest = hashlib.sha256(str(size).encode())
        for piece in range(HASHED_PIECES):
            file.seek(size * piece // HASHED_PIECES)
            digest.update(file.read(HASHED_BYTES // HASHED_PIECES))
        return digest.hexdigest()


def _changed(table: Struct) -> dict[str, Any]:
    """Only what differs from its default, so that keys can be added to the game later."""
    defaults = defaults_of(type(table))
    return {
        name: _changed(value) if isinstance(value, Struct) else value
        for name, value in msgspec.structs.asdict(table).items()
        if value != defaults[name]
    }


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(_plain(value), order="sorted")).hexdigest()[:16]


def _plain(value: object) -> object:
    """In which 60 and 60.0 are written alike."""
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if isinstance(value, str):
        return readable(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value

"""What a file means when it is dropped on the window or named on the command line."""

from datetime import date
from pathlib import Path
from typing import Literal, NamedTuple

from game.errors import PlayerError
from game.scenes.level import Level
from game.storage import heightmaps, levels, models, replays
from game.storage.files import read_toml
from game.storage.levels import Entry
from game.storage.replays import Replay
from game.world.terrain.elevation import HeightmapRecipe

Kind = Literal["level", "aircraft", "model", "heightmap", "replay"]
AIRCRAFT_KEYS = {"flight", "hull", "wing", "model", "paint"}


class Opened(NamedTuple):
    entry: Entry
    replay: Replay | None = None
    aircraft: str | None = None


def kind_of(path: Path) -> Kind:
    suffix = path.suffix.lower()
    if path.is_dir():
        raise PlayerError(f"{path}: this is a folder, not a file")
    if suffix == ".toml":
        return "aircraft" if AIRCRAFT_KEYS & read_toml(path).keys() else "level"
    kinds: dict[Kind, tuple[str, ...]] = {
        "replay": (replays.SUFFIX,),
        "model": models.SUFFIXES,
        "heightmap": heightmaps.SUFFIXES,
    }
    for kind, suffixes in kinds.items():
        if suffix in suffixes:
            return kind
    known = " ".join(suffix for suffixes in kinds.values() for suffix in suffixes)
    raise PlayerError(f"{path}: Ridgeline reads only files that end in .toml {known}")


def open_file(path: Path, day: date | None = None) -> Opened:
    match kind_of(path):
        case "level":
            return Opened(levels.read(path, day))
        case "heightmap":
            level = Level(title=path.name[:80], heightmap=HeightmapRecipe(file=str(path.resolve())))
            return Opened(Entry(path.stem, path, level))
        case "replay":
            replay = replays.read(path)
            # The id names a folder of bests, so a file from elsewhere may give only a plain name.
            level_id = Path(replay.level_id).name.strip(". ") or path.stem
            return Opened(
                Entry(level_id, levels.level_files().get(level_id, path), replay.level), replay
            )
        case "aircraft" | "model":
            return Opened(levels.find(levels.FIRST), aircraft=str(path.resolve()))

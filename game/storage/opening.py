"""What a file means when it is dropped on the window or named on the command line."""

import dataclasses
import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from game import paths
from game.errors import PlayerError
from game.i18n import _
from game.scenes.level import LONGEST_TITLE, Level
from game.storage import hangar, heightmaps, models, replays
from game.storage.files import FileError, read_toml
from game.storage.level_files import attachments, levels
from game.storage.level_files.levels import Entry
from game.storage.places import cache, coordinates, famous
from game.storage.replays import Replay
from game.storage.shared import bundle as bundles
from game.storage.syntax.text import readable
from game.world.globe import Location
from game.world.terrain.elevation import HeightmapRecipe

Kind = Literal["level", "aircraft", "model", "heightmap", "replay", "ridge"]
AIRCRAFT_KEYS = {"flight", "hull", "wing", "model", "paint"}
LONGEST_NAME_BYTES = 255
STAND_IN = Level().aircraft


class Opened(NamedTuple):
    entry: Entry
    replay: Replay | None = None
    aircraft: str | None = None


def kind_of(path: Path) -> Kind:
    suffix = path.suffix.lower()
    if path.is_dir():
        return "heightmap"
    if suffix == ".toml":
        return "aircraft" if AIRCRAFT_KEYS & read_toml(path).keys() else "level"
    if models.is_model_archive(path):
        return "model"
    kinds: dict[Kind, tuple[str, ...]] = {
        "replay": (replays.SUFFIX,),
        "ridge": (bundles.SUFFIX,),
        "model": models.SUFFIXES,
        "heightmap": heightmaps.SUFFIXES,
    }
    for kind, suffixes in kinds.items():
        if suffix in suffixes:
            return kind
    known = " ".join(suffix for suffixes in kinds.values() for suffix in suffixes)
    text = _("{path}: Ridgeline reads only files that end in .toml {known}")
    raise PlayerError(text.format(path=path, known=known))


def to_open(dropped: list[Path]) -> list[Path]:
    """Of files that were dropped together: a model among its textures, or else every heightmap."""
    tiles = []
    for path in dropped:
        with suppress(PlayerError):
            if kind_of(path) != "heightmap":
                return [path]
            tiles.append(path)
    return tiles or dropped[:1]


def heightmap_of(files: Sequence[Path]) -> HeightmapRecipe:
    """Sidecars may be among the files, as they are in `tiles/*`."""
    tiles = [path for path in files if not heightmaps.is_sidecar(path)] or files
    for path in tiles:
        if kind_of(path) != "heightmap":
            raise PlayerError(_("{path}: only heightmaps can be opened together").format(path=path))
    names = tuple(os.path.abspath(path) for path in tiles)
    return HeightmapRecipe(file=names if len(names) > 1 else names[0])


def open_file(path: Path, day: date | None = None, more: Sequence[Path] = ()) -> Opened:
    match "heightmap" if more else kind_of(path):
        case "level" | "ridge":
            return Opened(levels.read(path, day))
        case "heightmap":
            level = Level(
                title=readable(path.name)[:LONGEST_TITLE],
                heightmap=heightmap_of([path, *more]),
            )
            return Opened(Entry(readable(path.stem), path, level))
        case "replay":
            replay = replays.read(path)
            return Opened(_entry_of(replay, path), replay)
        case "aircraft" | "model":
            return Opened(levels.find(levels.FIRST), aircraft=str(path.resolve()))


def real_place(location: Location) -> Entry:
    """A free flight there. Its heights are fetched when it is played."""
    location = location.tidied()
    recipe = HeightmapRecipe(file=coordinates.geo_name(location))
    level = Level(title=famous.title_of(location)[:LONGEST_TITLE], heightmap=recipe)
    return Entry(cache.id_of(location), cache.path_of(location), level)


def named_place(name: str, more: Sequence[object] = ()) -> Entry:
    """For `geo:LAT,LON` on the command line."""
    try:
        if more:
            raise PlayerError(_("write it with no space, as in geo:45.98,7.66, and by itself"))
        return real_place(coordinates.parse(name))
    except PlayerError as error:
        text = _("{name}: {cause}")
        raise PlayerError(text.format(name=readable(name), cause=error)) from None


def aircraft_of(replay: Replay, entry: Entry) -> list[str]:
    """For each of its flyers, the file that this computer has, or a stand-in."""
    return [hangar.source_of(name, entry) or STAND_IN for name in replay.aircraft]


def _entry_of(replay: Replay, path: Path) -> Entry:
    """The replay's level, with the land and the aircraft that this computer has for it."""
    conditions, level = replay.conditions, replay.conditions.level
    # The id names a folder of bests, so a file from elsewhere may give only a plain name.
    name = attachments.bare_name(conditions.level_id).replace("\0", "")
    name = name.encode()[:LONGEST_NAME_BYTES].decode(errors="ignore")
    level_id = name.strip(". ") or readable(path.stem)
    own_file = levels.all_files().get(level_id, path)
    # A run on a shared level flies the aircraft that came with that.
    bundle = bundles.read(own_file) if bundles.is_bundle(own_file) else None
    is_carried = bundle and level.aircraft in bundle.aircraft
    if level.heightmap and not replay.land:
        found = level.heightmap.renamed(lambda file: str(_heightmap_of_version_1(file, path)))
        level = replace(level, heightmap=found)
    level = replace(level, aircraft=_aircraft_as_written(own_file, level.aircraft))
    if not (is_carried or hangar.exists(level.aircraft, own_file.parent)):
        name = Path(attachments.bare_name(level.aircraft)).stem
        # The medals were set for the missing aircraft.
        level = replace(level, aircraft=name if hangar.exists(name) else STAND_IN, medals=None)
    entry = Entry(
        level_id,
        own_file,
        level,
        land=replay.land,
        land_digest=(conditions.heights or "") if replay.land else "",
        bundle=bundle,
    )
    text = _("The aircraft {name} is not on this computer, so another one stands in for it")
    missing = {name for name in replay.aircraft if name and not hangar.source_of(name, entry)}
    return dataclasses.replace(entry, notices=tuple(text.format(name=n) for n in sorted(missing)))


def _aircraft_as_written(level_file: Path, bare_name: str) -> str:
    """A replay has only the bare name, but the player's own level may say where the file lies."""
    with suppress(PlayerError):
        written = levels.read(level_file).level.aircraft if kind_of(level_file) == "level" else ""
        if attachments.bare_name(written) == bare_name:
            return written
    return bare_name


def _heightmap_of_version_1(written: str, path: Path) -> Path:
    """Such a replay holds only the place where its heightmap lay."""
    name = attachments.bare_name(written)
    for file in (Path(written), path.parent / name, paths.saves() / "levels" / name):
        if os.path.isfile(file):
            return file.resolve()
    text = _("{path}: this replay is from Ridgeline 1.0 and holds no land. Put {name} beside it")
    raise FileError(path, text.format(path=path, name=name))

"""Reads a player's file, and says what it holds."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from game import loading
from game.commands.report import Report
from game.i18n import _
from game.loading.loaded import Loaded
from game.storage import finding, hangar, heightmaps, models, opening
from game.storage.files import blamed_on
from game.storage.level_files import levels
from game.storage.level_files.levels import Entry
from game.storage.places import coordinates, fetching
from game.storage.shared.bundle import Bundle
from game.world.plane import imported_model
from game.world.terrain import elevation, scanning
from game.world.terrain.elevation import HeightmapRecipe


def check(name: str, more_files: Sequence[str] = ()) -> Report:
    if coordinates.is_geo(name):
        return {"kind": "heightmap", **_real_place(opening.named_place(name, more_files))}
    path = finding.named(name, levels.all_files(), "level")
    if more_files:
        return {"kind": "heightmap", **_heightmap(path, *map(Path, more_files))}
    kind = opening.kind_of(path)
    return {"kind": kind, **REPORTS[kind](path)}


def _real_place(entry: Entry) -> Report:
    assert entry.level.heightmap
    loading.fetch(entry)
    return {**_heights(entry.level.heightmap), "credit": _(fetching.CREDIT)}


def _heightmap(*paths: Path) -> Report:
    return _heights(opening.heightmap_of(paths))


def _heights(recipe: HeightmapRecipe) -> Report:
    with heightmaps.opened(recipe) as data:
        found = scanning.scan(data.heights)
    (rows, columns), (row, column) = data.heights.shape, found.summit
    doubts = tuple(map(_, elevation.doubts_of(data, recipe, found)))
    return {
        "rows": rows,
        "cols": columns,
        "min": round(found.low, 4),
        "max": round(found.high, 4),
        "summit": [
            rows - 1 - row if data.south_first else row,
            columns - 1 - column if data.east_first else column,
        ],
        "cell_m": data.cell_m and [round(metres, 4) for metres in data.cell_m],
        "voids": found.voids,
        "metres_per_unit": elevation.unit_of(data, recipe, found),
        **_notices(doubts),
    }


def _model(path: Path) -> Report:
    parts, notices = models.read(path)
    extents = np.ptp(imported_model.points_of(parts), axis=0)
    return {
        "triangles": sum(len(part.mesh.triangles) for part in parts),
        "extents": [float(f"{side:.6g}") for side in extents],
        "area": float(f"{sum(part.mesh.area for part in parts):.6g}"),
        "textures": len({picture for part in parts for picture in part.pictures}),
        **_notices(notices),
    }


def _level(path: Path) -> Report:
    return _loaded(levels.read(path))


def _ridge(path: Path) -> Report:
    entry = levels.read(path)
    assert entry.bundle
    return {**_loaded(entry), **contents_of(entry.bundle)}


def contents_of(bundle: Bundle) -> Report:
    return {
        "id": bundle.id,
        "land": bundle.land is not None,
        "aircraft": list(bundle.aircraft),
        "ghost": bundle.ghost and bundle.ghost.score,
    }


def _loaded(entry: Entry) -> Report:
    loading.fetch(entry)
    # Loading it also checks every file that it names.
    loaded = loading.load(entry)
    return {
        "title": entry.level.title,
        "scene": entry.level.scene,
        "mode": entry.level.mode,
        "notices": notices_of(loaded),
    }


def notices_of(loaded: Loaded) -> list[str]:
    """What the player would be told at the start, less the hints about keys."""
    return [cue.text for cue in loaded.scene.cues if cue.text and cue.topic != "keys"]


def _aircraft(path: Path) -> Report:
    craft = hangar.load(str(path))
    triangles = sum(len(part.mesh.triangles) for part in craft.model.airframe.parts)
    return {"name": craft.model.aircraft.name, "triangles": triangles, **_notices(craft.notices)}


def _notices(notices: tuple[str, ...]) -> Report:
    return {"notices": "; ".join(notices)} if notices else {}


def _replay(path: Path) -> Report:
    entry, replay, _aircraft = opening.open_file(path)
    assert replay
    if replay.land:
        with blamed_on(path):
            replay.land.maps()
    return {
        "level": replay.conditions.level_id,
        "score": replay.score,
        "medal": replay.medal,
        "notices": list(entry.notices),
    }


REPORTS: dict[str, Callable[[Path], Report]] = {
    "heightmap": _heightmap,
    "model": _model,
    "level": _level,
    "aircraft": _aircraft,
    "replay": _replay,
    "ridge": _ridge,
}

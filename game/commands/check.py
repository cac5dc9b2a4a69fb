"""Reads a player's file, and says what it holds."""

from pathlib import Path

import numpy as np

from game import loading
from game.commands.report import Report
from game.storage import hangar, heightmaps, levels, models, opening
from game.storage.files import blamed_on
from game.world.plane import imported_model
from game.world.terrain import elevation


def check(name: str) -> Report:
    path = levels.named(name, levels.level_files(), "level")
    kind = opening.kind_of(path)
    return {"kind": kind, **REPORTS[kind](path)}


def _heightmap(path: Path) -> Report:
    data = heightmaps.read(path)
    rows, columns = data.heights.shape
    return {
        "rows": rows,
        "cols": columns,
        "min": round(float(np.nanmin(data.heights)), 4),
        "max": round(float(np.nanmax(data.heights)), 4),
        "summit": list(elevation.summit(data.heights)),
        "cell_m": data.cell_m and [round(metres, 4) for metres in data.cell_m],
        "voids": int(np.isnan(data.heights).sum()),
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
    entry = levels.read(path)
    # Loading it also checks every file that it names.
    cues = loading.load(entry).scene.cues
    return {
        "title": entry.level.title,
        "scene": entry.level.scene,
        "mode": entry.level.mode,
        # Hints about keys are for the window.
        "notices": [cue.text for cue in cues if cue.text and cue.topic != "keys"],
    }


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


REPORTS = {
    "heightmap": _heightmap,
    "model": _model,
    "level": _level,
    "aircraft": _aircraft,
    "replay": _replay,
}

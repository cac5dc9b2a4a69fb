"""The real places on this computer: one file for each, named after its middle and its width."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

from game import paths
from game.errors import PlayerError
from game.storage.places import coordinates, relief
from game.world.globe import DECIMALS, Location
from game.world.terrain.elevation import USUAL_WIDTH_M, HeightmapRecipe

# A place takes about 1 MB.
LIMIT_BYTES = 200_000_000
NAME = re.compile(rf"(\d+\.\d+[NS]-\d+\.\d+[EW])-{USUAL_WIDTH_M}\.png")


def location_of(recipe: HeightmapRecipe | None) -> Location | None:
    """None for a heightmap that is made of files."""
    is_place = recipe and coordinates.is_geo(recipe.files[0])
    return coordinates.parse(recipe.files[0]) if recipe and is_place else None


def id_of(location: Location) -> str:
    north, east = location
    latitude = f"{abs(north):.{DECIMALS}f}{'NS'[north < 0]}"
    return f"{latitude}-{abs(east):.{DECIMALS}f}{'EW'[east < 0]}"


def path_of(location: Location, width_m: float = USUAL_WIDTH_M) -> Path:
    return _folder() / f"{id_of(location)}-{width_m:.0f}.png"


def picture_of(location: Location) -> Path | None:
    return relief.beside(path_of(location))


def flown() -> list[Location]:
    """The latest first."""
    names = filter(None, (NAME.fullmatch(path.name) for path in _by_last_use()))
    locations = []
    for name in names:
        with suppress(PlayerError):
            locations.append(coordinates.parse(name[1].replace("-", " ")))
    return locations


def note_use(path: Path) -> None:
    """The time of the last change stays, as the worlds made from the file are kept by it."""
    with suppress(OSError):
        os.utime(path, ns=(time.time_ns(), path.stat().st_mtime_ns))


def trim() -> None:
    total = 0
    for index, path in enumerate(_by_last_use()):
        total += path.stat().st_size
        if index and total > LIMIT_BYTES:
            path.unlink()
            path.with_suffix(relief.SUFFIX).unlink(missing_ok=True)


def _folder() -> Path:
    return paths.cache() / "places"


def _by_last_use() -> list[Path]:
    with suppress(OSError):
        return sorted(_folder().glob("*.png"), key=lambda path: -path.stat().st_atime_ns)
    return []

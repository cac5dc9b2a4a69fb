"""Reads elevation files of any supported kind."""

import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

from game.errors import PlayerError
from game.storage.files import blamed_on, undamaged
from game.storage.heightmaps import ascii_grid, bare, geotiff, images
from game.storage.heightmaps.measures import MOST_CELLS
from game.world.terrain.elevation import Elevation

READERS: dict[str, Callable[[Path], Elevation]] = {
    ".hgt": bare.read_hgt,
    ".asc": ascii_grid.read,
    **dict.fromkeys((".raw", ".r16"), bare.read_raw),
    **dict.fromkeys((".tif", ".tiff"), geotiff.read),
    **dict.fromkeys((".png", ".pngraw", ".webp", ".jpg", ".jpeg", ".bmp", ".pgm"), images.read),
}
SUFFIXES = (*READERS, ".zip")
LARGEST_UNPACKED = 8 * MOST_CELLS


def read(path: Path) -> Elevation:
    if path.suffix.lower() not in SUFFIXES:
        raise PlayerError(f"{path}: a heightmap's name ends in one of {' '.join(SUFFIXES)}")
    with blamed_on(path), undamaged(path):
        data = (
            _unzipped(path) if path.suffix.lower() == ".zip" else READERS[path.suffix.lower()](path)
        )
        if np.isnan(data.heights).all():
            raise ValueError("every cell is marked as having no data")
        if data.cell_m and not all(0.001 <= metres <= 200_000 for metres in data.cell_m):
            raise ValueError(f"cells of {data.cell_m[0]:g} by {data.cell_m[1]:g} m are impossible")
        return data


def _unzipped(path: Path) -> Elevation:
    with zipfile.ZipFile(path) as archive, tempfile.TemporaryDirectory() as folder:
        members = {
            Path(m.filename): m
            for m in archive.infolist()
            if not Path(m.filename).name.startswith(".")
        }
        # In the order of READERS, so that a preview picture is not taken for the data.
        ranked = [name for suffix in READERS for name in members if name.suffix.lower() == suffix]
        if not ranked:
            raise ValueError("there is no heightmap in this archive")
        wanted = [
            name
            for name in members
            if name == ranked[0] or (name.stem, name.suffix.lower()) == (ranked[0].stem, ".prj")
        ]
        size = sum(members[name].file_size for name in wanted)
        if size > LARGEST_UNPACKED:
            raise ValueError(f"it unpacks to {size:,} bytes, and the limit is {LARGEST_UNPACKED:,}")
        if ranked[0].suffix.lower() in (".hgt", ".raw", ".r16") and size > 2 * MOST_CELLS:
            raise ValueError(f"it holds {size // 2:,} cells, and the limit is {MOST_CELLS:,}")
        unpacked = {name: Path(archive.extract(members[name], folder)) for name in wanted}
        return READERS[ranked[0].suffix.lower()](unpacked[ranked[0]])

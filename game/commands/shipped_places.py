"""Cuts the shipped places out of their sources: `python -m game.commands.shipped_places FOLDER`.

The folder holds the SRTM tiles N27E088 and N42E001 as `.hgt.zip`, and Terrain Tile 11/385/803.
"""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game import paths
from game.storage import heightmaps
from game.storage.heightmaps import place_files
from game.world.globe import Location
from game.world.terrain.elevation import USUAL_WIDTH_M, HeightmapRecipe

SRTM = "SRTM data courtesy of the U.S. Geological Survey"
TILES = "Mapzen Terrain Tiles. 3DEP data courtesy of the U.S. Geological Survey"


class Cut(NamedTuple):
    file: str
    centre: Location
    credit: str
    # Only its name says where a web map's tile lies.
    read_as: str = ""


CUTS = {
    "kangchenjunga": Cut("N27E088.hgt.zip", Location(27.7025, 88.1475), SRTM),
    "andorra": Cut("N42E001.hgt.zip", Location(42.545, 1.58), SRTM),
    "grand-canyon": Cut(
        "grand_canyon_terrarium.png", Location(36.1, -112.2), TILES, "11-385-803.png"
    ),
}


def write(cut: Cut, source: Path, target: Path) -> None:
    """The source's own cells, in whole metres: as wide as usual, and as near the centre as fits."""
    with heightmaps.opened(HeightmapRecipe(file=str(source))) as data:
        assert data.locate and data.cell_m
        shape = data.heights.shape
        first, last = data.locate(0, 0), data.locate(*shape)
        centre = np.subtract(cut.centre, first) / np.subtract(last, first) * shape
        kept = np.minimum(np.rint(USUAL_WIDTH_M / np.array(data.cell_m[::-1])), shape).astype(int)
        top, left = np.clip(centre - kept / 2, 0, shape - kept).astype(int)
        heights = data.heights[top : top + kept[0], left : left + kept[1]]
        middle = data.locate(top + kept[0] / 2, left + kept[1] / 2).tidied()
    # A cell's width changes with the latitude.
    narrowing = np.cos(np.radians(middle.latitude)) / np.cos(np.radians(data.latitude or 0))
    cell_m = (round(float(data.cell_m[0] * narrowing), 2), round(data.cell_m[1], 2))
    middle = Location(*map(float, middle))
    header = place_files.Header(*middle, cell_m, sea_level_m=0, credit=cut.credit, step_m=1)
    place_files.write(target, header, heights, effort=9)


def main(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name, cut in CUTS.items():
            source = shutil.copyfile(folder / cut.file, Path(scratch, cut.read_as or cut.file))
            write(cut, source, paths.RESOURCES / "places" / f"{name}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""One hill, and ways to write it to files and to read it back."""

import warnings
import zipfile

import numpy as np
import rasterio
from PIL import Image
from rasterio import Affine

from game.storage import heightmaps
from game.world.terrain.elevation import HeightmapRecipe

SIDE = 61
ROW, COLUMN = np.indices((SIDE, SIDE))
# One peak, in the north-east.
LAND = np.round(300 + 900 * np.exp(-((ROW - 15) ** 2 + (COLUMN - 40) ** 2) / 90)).astype("f4")
UTM = "EPSG:32632"


def grid(cell=30, west=500_000, north=5_200_000):
    return Affine(cell, 0, west, 0, -cell, north)


USUAL_GRID = grid()


def raster(path, values=LAND, crs=UTM, transform=USUAL_GRID, driver="GTiff", then=None, **options):
    bands = values if values.ndim == 3 else values[None]
    count, height, width = bands.shape
    size = {"count": count, "height": height, "width": width, "dtype": bands.dtype}
    place = {"crs": crs, "transform": transform}
    with (
        warnings.catch_warnings(action="ignore"),
        rasterio.open(path, "w", driver, **size, **place, **options) as file,
    ):
        file.write(bands)
        if then:
            then(file)
    return path


def plain(path, values=LAND, **options):
    return raster(path, values, None, None, **options)


def asc(path, header="xllcorner 0\nyllcorner 0\ncellsize 30", mangle=str):
    rows = "\n".join(" ".join(map(str, row)) for row in LAND)
    text = f"ncols {SIDE}\nnrows {SIDE}\n{header}\nNODATA_value -1\n{rows}\n"
    path.write_bytes(mangle(text).encode())
    return path


def hgt(path, values=LAND):
    values.astype(">i2").tofile(path)
    return path


def picture(path, values):
    Image.fromarray(values).save(path)
    return path


def rgb(path, whole):
    channels = [whole.astype(int) >> shift & 255 for shift in (16, 8, 0)]
    return picture(path, np.dstack(channels).astype(np.uint8))


def zipped(path, *files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("__MACOSX/._n59e010.hgt", "junk")
        for file in files:
            archive.write(file, f"tiles/{file.name}")
            file.unlink()
    return path


def read(*paths, **keys):
    with heightmaps.opened(HeightmapRecipe(file=tuple(map(str, paths)), **keys)) as data:
        data.heights = data.heights[:, :]
    return data

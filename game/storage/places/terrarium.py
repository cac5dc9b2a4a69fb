"""Terrain Tiles: which ones a place needs, whether they are sound, and the square they give."""

import io
import math
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from PIL import Image

from game.storage.files import undamaged
from game.storage.heightmaps import pictures
from game.world.globe import EQUATOR_M, Location
from game.world.grids import Grid

PIXELS, DEEPEST_ZOOM = 256, 15
# The tiles end at 85.05°.
FARTHEST_DEG = 85
# As fine as a world can show: 35 km in cells of 40 m.
MOST_CELLS, FINEST_CELL_M = 875, 20
# A tile's pixel may be this much larger than a cell.
COARSEST = 1.25
# Near the poles a wide square spans every longitude, and then gets coarser tiles.
MOST_TILES = 81
LOWEST_M, HIGHEST_M, MOST_VOIDS = -11_500, 9000, 0.02
# No land is this steep on average, over a whole tile.
STEEPEST = 2.0
# Across a tile's edge the ground may step by this, and by this many of its own steps.
SEAM_M, SEAM_STEPS = 60, 5


class Address(NamedTuple):
    zoom: int
    x: int
    y: int


class WrongTileError(Exception):
    pass


def heights_of(body: bytes, address: Address) -> Grid:
    try:
        with undamaged():
            # Only this reads to the end, and checks every checksum.
            Image.open(io.BytesIO(body), formats=["PNG"]).verify()
            image = Image.open(io.BytesIO(body), formats=["PNG"])
            if image.size != (PIXELS, PIXELS) or image.mode not in ("RGB", "RGBA", "P"):
                raise WrongTileError
            channels = np.moveaxis(np.asarray(image.convert("RGBA")), -1, 0)
    except OSError, ValueError:
        raise WrongTileError from None
    heights = pictures.decoded(channels, "terrarium")
    is_void = ~((heights > LOWEST_M) & (heights < HIGHEST_M)) | (channels[3] == 0)
    heights[is_void] = np.nan
    steps = np.abs(np.diff(heights[::8]))
    pixel_m = math.tau * EQUATOR_M / (PIXELS << address.zoom)
    if is_void.mean() > MOST_VOIDS or np.nanmean(steps) > STEEPEST * pixel_m:
        raise WrongTileError
    return heights


def misfits(tiles: Mapping[Address, Grid]) -> list[Address]:
    """Those that join most of their neighbours in a cliff, and so are of another place."""
    seams: Counter[Address] = Counter()
    breaks: Counter[Address] = Counter()
    for here, tile in tiles.items():
        east, south = here._replace(x=(here.x + 1) % 2**here.zoom), here._replace(y=here.y + 1)
        for there, axis in ((east, 1), (south, 0)):
            if there in tiles and there != here:
                rows = [*tile.swapaxes(0, axis)[-2:], *tiles[there].swapaxes(0, axis)[:2]]
                # One tile may have the sea's depth where the next has 0.
                steps = np.abs(np.diff(np.fmax(rows, 0), axis=0))
                before, across, after = np.median(steps, axis=1)
                seams.update((here, there))
                if across > SEAM_M + SEAM_STEPS * max(before, after):
                    breaks.update((here, there))
    return [address for address, count in breaks.items() if count > max(1, seams[address] / 2)]


class Square:
    """The land around a place in cells of one size, with north up at its middle."""

    def __init__(self, centre: Location, width_m: float) -> None:
        cells = min(MOST_CELLS, math.ceil(width_m / FINEST_CELL_M))
        self.cell_m = width_m / cells
        offsets_m = (np.arange(cells) + 0.5) * self.cell_m - width_m / 2
        latitudes, longitudes = centre.around(offsets_m, -offsets_m[:, None])
        # In shares of the web map. Past the date line `across` goes on, below 0 or above 1.
        self._across = (longitudes + 180) / 360
        self._down = 0.5 - np.arcsinh(np.tan(np.radians(latitudes))) / math.tau
        around_m = math.tau * EQUATOR_M * math.cos(math.radians(centre.latitude))
        wanted = math.ceil(math.log2(around_m / (PIXELS * self.cell_m * COARSEST)))
        for zoom in range(min(max(wanted, 0), DEEPEST_ZOOM), -1, -1):
            self._zoom, self._xs = zoom, self._spanned(self._across, zoom)
            self._ys = [y for y in self._spanned(self._down.clip(0, 1), zoom) if 0 <= y < 2**zoom]
            if len(self._xs) * len(self._ys) <= MOST_TILES:
                break

    @property
    def addresses(self) -> list[Address]:
        return list(dict.fromkeys(self._address(x, y) for y in self._ys for x in self._xs))

    def heights(self, tiles: Mapping[Address, Grid]) -> Grid:
        """Interpolated, with voids where the map ends."""
        whole = np.block([[tiles[self._address(x, y)] for x in self._xs] for y in self._ys])
        side = PIXELS << self._zoom
        rows = (self._down * side - self._ys[0] * PIXELS - 0.5).clip(0, len(whole) - 1.001)
        columns = self._across * side - self._xs[0] * PIXELS - 0.5
        top, left = rows.astype(int), columns.astype(int)
        upper, lower = (
            whole[row, left] + (whole[row, left + 1] - whole[row, left]) * (columns - left)
            for row in (top, top + 1)
        )
        is_mapped = (self._down > 0) & (self._down < 1)
        return np.asarray(np.where(is_mapped, upper + (lower - upper) * (rows - top), np.nan))

    def _address(self, x: int, y: int) -> Address:
        return Address(self._zoom, x % 2**self._zoom, y)

    @staticmethod
    def _spanned(shares: Grid, zoom: int) -> range:
        """With a pixel to spare, for interpolating."""
        first, last = shares.min() * 2**zoom - 1 / PIXELS, shares.max() * 2**zoom + 1 / PIXELS
        return range(math.floor(first), math.floor(last) + 1)

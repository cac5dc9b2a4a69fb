"""Where on the Earth a world lies, and what the map of the Earth shows there."""

import math
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct
from PIL import Image
from pyglm import glm

from game import paths
from game.world.globe import Location, Locator
from game.world.grids import Grid
from game.world.recipes import Degrees, Place, Share

EARTH_MAP = paths.RESOURCES / "space" / "earth.webp"
# The map is searched this far out, until it shows bare land at this many of the samples.
REACHES_KM, SAMPLES_ACROSS, ENOUGH_LAND = (22, 45, 100, 200), 15, 12
# Of the samples: the water's share of a coastal pixel makes it bluer than any land.
MOST_BLUE = 0.84
# Where red outweighs green so, woods on the heights darken the map. Its barest part tells more.
DRY_REDNESS, BAREST_SHARE = 1.06, 0.35
WHITE_FROM, WHITE_WITHIN = 0.7, 0.16


class Geography(Struct, frozen=True):
    # Latitudes and longitudes of the region's corners, sides and middle, row by row.
    spots: Annotated[tuple[tuple[Degrees, Degrees], ...], Meta(min_length=9, max_length=9)]
    # The altitude of y = 0, and the true metres in each of the world's.
    datum_m: Place
    true_m: Annotated[float, Meta(gt=0, le=1e6)]
    # Of the land on the map. None on an island too small for it, and amid ice.
    colour: tuple[Share, Share, Share] | None
    # The share of the land that is white there.
    snow: Share

    @property
    def middle(self) -> Location:
        return Location(*self.spots[4])

    def altitude_m(self, y: float) -> float:
        return self.datum_m + y * self.true_m

    def y_of(self, altitude_m: float) -> float:
        return (altitude_m - self.datum_m) / self.true_m

    def packed(self) -> Grid:
        """For the cache."""
        return np.frombuffer(msgspec.json.encode(self), np.uint8)

    @staticmethod
    def unpacked(packed: Grid) -> Geography:
        return msgspec.json.decode(packed.tobytes(), type=Geography)


class Navigator:
    """Tells where a place in the world is on the Earth."""

    def __init__(self, geography: Geography, region_m: Grid, span_m: float) -> None:
        self.altitude_m = geography.altitude_m
        self._region_m, self._span_m = region_m.tolist(), span_m
        # Directions from the Earth's centre can be blended across the poles and the date line.
        ways = [glm.euclidean(glm.radians(glm.dvec2(*spot))) for spot in geography.spots]
        self._rows = [glm.dmat3(*ways[first : first + 3]) for first in (0, 3, 6)]

    def locate(self, x: float, z: float) -> Location | None:
        """None beyond the heightmap's edge, where the land is made up."""
        west, north, east, south = self._region_m
        across = (x % self._span_m - west) / (east - west)
        down = (z % self._span_m - north) / (south - north)
        if not (0 <= across <= 1 and 0 <= down <= 1):
            return None
        weights = _lagrange_weights(across)
        way = glm.dmat3(*(row * weights for row in self._rows)) * _lagrange_weights(down)
        latitude = math.atan2(way.y, math.hypot(way.x, way.z))
        return Location(math.degrees(latitude), math.degrees(math.atan2(way.x, way.z)))


def _lagrange_weights(share: float) -> glm.dvec3:
    """Of values at 0, a half and 1, for the parabola through them."""
    twice = 2 * share - 1
    return glm.dvec3(twice * (share - 1), 4 * share * (1 - share), twice * share)


def of_window(
    locate: Locator, rows: tuple[int, int], columns: tuple[int, int], datum_m: float, true_m: float
) -> Geography | None:
    """Of the part of a file between these rows and columns. None if that is off the globe."""
    spots = [locate(r, c) for r in np.linspace(*rows, 3) for c in np.linspace(*columns, 3)]
    if not all(abs(latitude) <= 91 and abs(longitude) <= 360 for latitude, longitude in spots):
        return None
    plain = tuple((float(latitude), float(longitude)) for latitude, longitude in spots)
    return Geography(plain, float(datum_m), float(true_m), *seen_from_space(spots[4]))


def seen_from_space(location: Location) -> tuple[tuple[float, float, float] | None, float]:
    """The colour of the nearest land that is free of snow, and the share that is not."""
    with Image.open(EARTH_MAP) as image:
        pixels = np.asarray(image)
    snow = None
    for reach_km in REACHES_KM:
        offsets_m = np.linspace(-1000, 1000, SAMPLES_ACROSS) * reach_km
        latitudes, longitudes = location.around(*np.meshgrid(offsets_m, offsets_m))
        rows = ((90 - latitudes) / 180 * len(pixels)).astype(int).clip(0, len(pixels) - 1)
        columns = np.floor((longitudes + 180) / 360 * pixels.shape[1]).astype(int)
        samples = pixels[rows, columns % pixels.shape[1]].reshape(-1, 4)
        land = samples[samples[:, 3] >= 128, :3] / 255
        red, green, blue = land.T
        is_white = (blue > WHITE_FROM) & (red - blue < WHITE_WITHIN)
        if snow is None and len(land):
            snow = float(is_white.mean())
        bare = land[~is_white & (blue < np.maximum(red, green) * MOST_BLUE)]
        if len(bare) >= ENOUGH_LAND:
            redness = bare[:, 0] / np.maximum(bare[:, 1], 0.01)
            if np.median(redness) > DRY_REDNESS:
                bare = bare[redness >= np.quantile(redness, 1 - BAREST_SHARE)]
            return tuple(np.median(bare, 0).tolist()), snow or 0
    return None, snow or 0

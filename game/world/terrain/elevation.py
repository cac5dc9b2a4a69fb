"""Elevation data as it was read, what a level says about it, and what neither settles."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from game.i18n import N_, _
from game.world.globe import Locator
from game.world.recipes import Share, Table
from game.world.terrain import scanning
from game.world.terrain.scanning import Heights, Scan

USUAL_WIDTH_M, HIGHEST_ON_EARTH_M = 35_000, 8900
WIDTH_DOUBT = N_("The file does not say how wide the land is. `cell_m` settles it")
RELIEF_DOUBT = N_("The file does not say how tall the land is. `relief_m` settles it")
UNIT_DOUBT = N_("The heights are too great for metres, but taken so. `metres_per_unit` settles it")
Encoding = Literal["grey", "terrarium", "mapbox", "gsi"]


class HeightmapRecipe(Table, frozen=True):
    # A file, a zip or a folder, or several that make one mosaic.
    file: str | Annotated[tuple[str, ...], Meta(min_length=1)]
    # The size of the file's cells, where the file does not say, or says it wrongly.
    cell_m: Annotated[float, Meta(ge=0.01, le=100_000)] | None = None
    # From the lowest ground to the highest, for a file whose heights have no unit.
    relief_m: Annotated[float, Meta(ge=10, le=9000)] | None = None
    # How much of a large file to fly over, and around which place: east, and south, in 0..1.
    width_m: Annotated[float, Meta(ge=2000, le=500_000)] = USUAL_WIDTH_M
    centre: tuple[Share, Share] | None = None
    sea_level_m: Annotated[float, Meta(ge=-30_000, le=30_000)] | Literal["none"] | None = None
    # These settle what a file leaves open.
    metres_per_unit: Annotated[float, Meta(ge=1e-6, le=10_000)] | None = None
    map_unit: Literal["degrees", "metres", "feet"] | None = None
    latitude_deg: Annotated[float, Meta(ge=-89, le=89)] | None = None
    encoding: Encoding | None = None
    columns: Annotated[int, Meta(ge=2, le=100_000)] | None = None

    def __post_init__(self) -> None:
        if self.relief_m and self.metres_per_unit:
            raise ValueError(_("set either `relief_m` or `metres_per_unit`, not both"))

    @property
    def files(self) -> tuple[str, ...]:
        return (self.file,) if isinstance(self.file, str) else self.file

    def renamed(self, rename: Callable[[str], str]) -> HeightmapRecipe:
        files = tuple(map(rename, self.files))
        return replace(self, file=files[0] if isinstance(self.file, str) else files)


@dataclass
class Elevation:
    """Heights in their own unit, and what is known of their scale and place."""

    heights: Heights
    # East to west, and north to south.
    cell_m: tuple[float, float] | None = None
    # None if the heights have no unit.
    metres_per_unit: float | None = 1
    latitude: float | None = None
    unit_is_stated: bool = True
    is_earth: bool = True
    # The order of the cells in the file.
    south_first: bool = False
    east_first: bool = False
    # What the reader had to assume: texts for the player, not yet translated.
    doubts: tuple[str, ...] = ()
    # None if it is unknown where on its planet the land lies.
    locate: Locator | None = None
    # Where the file says what is sea, so that there is no need to guess.
    sea_level_m: float | None = None
    # Whether lakes may be levelled and rivers given beds. Players' levels depend on other heights.
    may_reshape: bool = False


def unit_of(data: Elevation, recipe: HeightmapRecipe, found: Scan) -> float | None:
    """Heights beyond any planet's have been stretched to fill their type, and have no unit."""
    is_possible = found.low >= scanning.DEEPEST and found.high <= scanning.HIGHEST
    is_sound = data.unit_is_stated or is_possible
    return recipe.metres_per_unit or (data.metres_per_unit if is_sound else None)


def doubts_of(data: Elevation, recipe: HeightmapRecipe, found: Scan) -> list[str]:
    unit, is_set = unit_of(data, recipe, found), recipe.relief_m or recipe.metres_per_unit
    is_odd = unit == 1 and data.is_earth and found.high > HIGHEST_ON_EARTH_M
    applies = {
        WIDTH_DOUBT: not (data.cell_m or recipe.cell_m),
        RELIEF_DOUBT: not (unit or is_set),
        UNIT_DOUBT: is_odd and not (is_set or data.unit_is_stated),
    }
    return [*data.doubts, *(doubt for doubt, holds in applies.items() if holds)]

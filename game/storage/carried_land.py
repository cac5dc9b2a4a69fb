"""The land and the course in a replay or a shared file, for a computer that could not make them."""

import io
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from PIL import Image

from game.i18n import _
from game.scenes.level import Level
from game.storage.files import undamaged
from game.world.course.route import Route
from game.world.grids import Grid
from game.world.landscape import Maps
from game.world.recipes import Place
from game.world.terrain import generators
from game.world.terrain.geography import Geography
from game.world.terrain.rivers import BLOCK
from game.world.terrain.survey import COVER_CELLS

FINEST_STEP_M = 1 / 16
MOST_REACHES, REACH_COLUMNS, REACH_BYTES = (generators.CELLS // BLOCK) ** 2, 7, 28
Point = tuple[Place, Place, Place]


class CarriedLand(Struct, frozen=True):
    # A 16-bit grey PNG. A height is `lowest_m` + `step_m` times a pixel.
    heights: bytes
    lowest_m: Place
    step_m: Annotated[float, Meta(gt=0, le=100)]
    cell_m: Annotated[float, Meta(ge=1, le=10_000)]
    # The tree line and the snow line that suit real heights.
    lines_m: tuple[Place, Place] | None
    # These come along, as planning again on rounded heights could give another course.
    # With no route, one is planned.
    route: tuple[Point, ...]
    gates: tuple[Annotated[int, Meta(ge=0)], ...]
    airstrip: tuple[Place, Place, Place, Place] | None
    # The part that the heightmap filled: its west, north, east and south.
    region_m: tuple[Place, Place, Place, Place] | None = None
    # Of a place on the Earth. The map of its lakes is an 8-bit grey PNG.
    geography: Geography | None = None
    lakes: bytes = b""
    # The rows of `rivers.trace`, as little-endian floats. It would find others on these heights.
    rivers: Annotated[bytes, Meta(max_length=MOST_REACHES * REACH_BYTES)] = b""
    # Whether the heights are Terrain Tiles, whose credit goes with them.
    is_fetched: bool = False

    def __post_init__(self) -> None:
        if len(self.route) == 1 or max(self.gates, default=-1) >= len(self.route):
            raise _damaged()
        west, north, east, south = self.region_m or (0, 0, 1, 1)
        if west >= east or north >= south:
            raise _damaged()

    def lacks_gates_for(self, level: Level) -> bool:
        return bool(self.route) and not self.gates and level.mode in ("race", "targets")

    def planned(self) -> Route:
        return Route(np.array(self.route), np.array(self.gates, int))

    def real_heights(self) -> Grid:
        """Without the made-up hills around them."""
        if not self.region_m:
            return self._heights()
        west, north, east, south = (max(int(each / self.cell_m), 0) for each in self.region_m)
        return self._heights()[north:south, west:east]

    def _heights(self) -> Grid:
        steps = _from_png(self.heights, generators.CELLS, "I;16")
        return _in_metres(steps, self.lowest_m, self.step_m)

    def maps(self) -> Maps:
        heights, earthly = self._heights(), {}
        if self.geography and self.region_m:
            earthly = {
                "geography": self.geography.packed(),
                "lakes": _from_png(self.lakes, COVER_CELLS, "L"),
                "rivers": _reaches(self.rivers, len(heights) * self.cell_m),
            }
        return {
            **earthly,
            "heights": heights,
            "catchment": generators.catchments(heights, self.cell_m),
            "cell_m": np.array(self.cell_m),
            **({"lines_m": np.array(self.lines_m)} if self.lines_m else {}),
            **({"region_m": np.array(self.region_m)} if self.region_m else {}),
        }


def _damaged() -> ValueError:
    return ValueError(_("the land in it is damaged"))


def _from_png(png: bytes, size: int, mode: str) -> Grid:
    with undamaged(), Image.open(io.BytesIO(png), formats=["PNG"]) as image:
        if image.size != (size, size) or image.mode != mode:
            raise _damaged()
        return np.asarray(image)


def _reaches(data: bytes, span_m: float) -> Grid:
    with undamaged():
        reaches = np.frombuffer(data, "<f4").reshape(-1, REACH_COLUMNS)
        places = reaches[:, [0, 2, 3, 5]]
        if not (np.isfinite(reaches).all() and ((places >= 0) & (places <= span_m)).all()):
            raise _damaged()
        return reaches


def as_png(pixels: Grid) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=3)
    return file.getvalue()


def packed(heights: Grid) -> Maps:
    """The first three fields, in a form that the cache can hold."""
    steps, lowest_m, step_m = _in_steps(heights)
    return {"png": np.frombuffer(as_png(steps), np.uint8), "scale": np.array([lowest_m, step_m])}


def rounded(heights: Grid) -> Grid:
    """As they will be once they have been carried."""
    return _in_metres(*_in_steps(heights))


def _in_steps(heights: Grid) -> tuple[Grid, float, float]:
    step_m = max(float(np.ptp(heights)) / 65_000, FINEST_STEP_M)
    # A whole number of steps, so that the water's level stays exact.
    lowest_m = float(np.floor(heights.min() / step_m) * step_m)
    return np.rint((heights - lowest_m) / step_m).astype(np.uint16), lowest_m, step_m


def _in_metres(steps: Grid, lowest_m: float, step_m: float) -> Grid:
    return np.asarray(steps * np.float32(step_m) + np.float32(lowest_m))

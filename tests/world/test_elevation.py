import numpy as np
import pytest

from game.world.terrain import fitting, scanning, shore
from game.world.terrain.elevation import Elevation, HeightmapRecipe

ROW, COLUMN = np.indices((61, 61))
# From 0 to 1, with its top in the north-east.
HILL = np.exp(-((ROW - 15) ** 2 + (COLUMN - 40) ** 2) / 90).astype(np.float32)
WEST = COLUMN < 12
COAST = np.where(WEST, -80, 10 + 900 * HILL)
POLDER = np.round(-6 + 9 * HILL)


def test_the_world_keeps_north_scale_and_sea_and_fills_voids():
    land = np.round(10 + 900 * HILL)
    land[WEST], land[45:48, 30:33] = 0, np.nan
    world = fitting.fit(Elevation(land, (100, 200)), HeightmapRecipe(file=""), 1)
    heights, cell_m = world["heights"], float(world["cell_m"])
    west, north, east, south = world["region_m"]
    assert (east - west, south - north) == pytest.approx((6100, 12_200), abs=20)

    def at(row, column):
        return heights[
            round((north + row * 200 + 100) / cell_m), round((west + column * 100 + 50) / cell_m)
        ]

    assert at(15, 40) == pytest.approx(910, abs=20)
    assert at(30, 4) < -2
    assert 0 < at(46, 31) < 30
    assert heights.dtype == np.float32
    assert np.abs(heights[0] - heights[-1]).max() < 15


def test_eight_bit_steps_are_smoothed():
    ramp = np.tile(np.arange(700, dtype=np.float32) // 7 + 1, (700, 1))
    recipe = HeightmapRecipe(file="", relief_m=400)
    rise = np.diff(fitting.fit(Elevation(ramp, None, None), recipe, 1)["heights"][1024, 700:1300])
    assert rise.max() < 2.5 * rise.mean()


@pytest.mark.parametrize(
    ("heights", "level", "is_earth", "sea", "datum_m"),
    [
        pytest.param(COAST, None, True, WEST, 0, id="sea bed"),
        pytest.param(np.where(HILL > 0.5, -900, 50), None, True, HILL > 0.5, 0, id="deep fjord"),
        pytest.param(np.where(WEST, np.nan, 5), None, True, WEST, 0, id="voids by a low shore"),
        pytest.param(POLDER, None, True, False, -26, id="polder"),
        pytest.param(np.where(WEST, 0, -3), None, True, WEST, -5, id="polder by the sea"),
        pytest.param(abs(COLUMN - 30) * 90 - 430, None, True, False, -450, id="Dead Sea"),
        pytest.param(COAST * 9, None, False, False, -740, id="Mars"),
        pytest.param(COAST, "none", True, False, -100, id="drained"),
        pytest.param(COAST, 400, True, COAST <= 400, 400, id="flooded"),
    ],
)
def test_sea_is_told_from_land_below_zero(heights, level, is_earth, sea, datum_m):
    found = shore.find(heights, heights, level, is_earth)
    assert (found.sea == sea).all()
    assert found.datum_m == datum_m


def test_a_crater_floor_is_dry_and_keeps_its_relief():
    data = Elevation(HILL * 500 - 1500, (200, 200), is_earth=False)
    world = fitting.fit(data, HeightmapRecipe(file="", metres_per_unit=2), 1)
    assert world["heights"].min() > 0
    assert world["heights"].max() == pytest.approx(1020, abs=30)


def test_a_scan_in_strips_is_that_of_the_whole(monkeypatch):
    monkeypatch.setattr(scanning, "STRIP_CELLS", 200)
    monkeypatch.setattr(scanning, "COARSE_SIDE", 25)
    land = np.where(ROW < 9, np.nan, HILL)
    found = scanning.scan(land)
    assert (found.high, found.summit, found.voids, found.whole_numbers) == (1, (15, 40), 549, False)
    assert np.array_equal(found.coarse, land[::3, ::3], equal_nan=True)


def test_of_a_large_file_only_the_part_around_the_centre_is_read():
    class Huge:
        shape, cells_read = (16_384, 16_384), 0

        def __getitem__(self, cuts):
            part = np.broadcast_to(np.float32(100), self.shape)[cuts]
            self.cells_read += part.size
            return part

    data = Elevation(Huge(), (100, 100))
    fitting.fit(data, HeightmapRecipe(file="", centre=(0.2, 0.7)), 1)
    assert data.heights.cells_read == 350**2

import numpy as np
import pytest
from rasterio import Affine

from game.storage import heightmaps
from game.world.globe import Location
from game.world.terrain.elevation import HeightmapRecipe
from tests.storage.compass import north_deg
from tests.storage.heightmaps.made import raster


@pytest.mark.parametrize("turn_deg", [0, 30])
def test_a_projected_map_knows_where_it_lies_and_where_north_is(tmp_path, turn_deg):
    """Its corner is where the equator meets 9° E, the middle of UTM zone 32."""
    cosine, sine = 100 * np.cos(np.radians(turn_deg)), 100 * np.sin(np.radians(turn_deg))
    transform = Affine(cosine, sine, 500_000, sine, -cosine, 0)
    raster(tmp_path / "a.tif", transform=transform)
    with heightmaps.opened(HeightmapRecipe(file=str(tmp_path / "a.tif"))) as data:
        assert data.locate(0, 0) == pytest.approx((0, 9), abs=1e-6)
        assert Location(0, 9).distance_m(data.locate(0, 40)) == pytest.approx(4000, rel=0.01)
        assert north_deg(data.locate, 10, 20) == pytest.approx(turn_deg, abs=0.3)


def test_an_srtm_tile_knows_it_only_by_its_name(tmp_path):
    for name, middle in (("S34W071.hgt", pytest.approx((-33.5, -70.5))), ("a.hgt", None)):
        (tmp_path / name).write_bytes(bytes(2 * 11 * 11))
        with heightmaps.opened(HeightmapRecipe(file=str(tmp_path / name), latitude_deg=5)) as data:
            assert (data.locate and data.locate(5.5, 5.5)) == middle

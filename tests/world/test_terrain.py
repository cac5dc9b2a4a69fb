import numpy as np
import pytest
from pyglm import glm

from game.world import grids, noise_tiles
from game.world.recipes import TerrainRecipe
from game.world.terrain import erosion, generators
from game.world.terrain.ground import Terrain


def heights(**recipe):
    return generators.generate(TerrainRecipe(**recipe), lambda share: None)[0]


@pytest.mark.parametrize("waves", [noise_tiles.BROAD_WAVES, noise_tiles.FINE_WAVES])
def test_the_shipped_tiles_are_what_noise_makes(waves):
    shipped = np.load(noise_tiles.TILE_FOLDER / f"perlin-{waves}.npy")
    assert np.abs(noise_tiles.make_tile(waves) - shipped).max() <= 1


@pytest.mark.parametrize(
    ("recipe", "pinned"),
    [
        ({"seed": 1}, [256.7, 86.4, 270.5]),
        ({"seed": 77, "volcano": 0.5}, [-33.4, 102.3, 54.9]),
        ({"generator": "smooth", "seed": 3}, [-62.3, 100.7, 541.6]),
    ],
)
def test_a_seed_keeps_its_land_and_the_land_has_no_edge(recipe, pinned):
    land = heights(**recipe)
    assert land.shape == (2048, 2048)
    assert land[[100, 900, 1700], [1500, 300, 1100]] == pytest.approx(pinned, abs=0.5)
    for side in (land, land.T):
        inside = np.abs(np.diff(side, axis=0)).mean(1).max()
        assert np.abs(side[0] - side[-1]).mean() <= inside


def test_depth_adds_finer_detail():
    rough = [np.abs(land - grids.blurred(land)).mean() for land in (heights(depth=2), heights())]
    assert rough[1] > 5 * rough[0]


def test_the_smooth_curve_passes_through_its_control_points():
    points = generators.control_points(TerrainRecipe(), np.random.default_rng(1))
    assert np.array_equal(grids.enlarged(points, 256)[::16, ::16], points)


@pytest.mark.parametrize("stride_m", [0.5, 9, 70, 600])
def test_no_speed_passes_through_a_thin_ridge(stride_m):
    land = np.zeros((64, 64), np.float32)
    land[:, 40] = 100
    terrain, start, step = Terrain(land, 10), glm.dvec3(3, 99, 55), glm.dvec3(stride_m, 0, 0)
    while (share := terrain.first_hit(start, start + step)) is None:
        start = start + step
        assert start.x < 400
    assert start.x + share * stride_m == pytest.approx(399.9)


def test_water_is_solid_until_it_is_drained():
    terrain = Terrain(np.full((64, 64), -30, np.float32), 10)
    dive = glm.dvec3(5, 10, 5), glm.dvec3(5, -10, 5)
    assert terrain.first_hit(*dive) == pytest.approx(0.5)
    terrain.water = False
    assert terrain.first_hit(*dive) is None


@pytest.fixture
def one_raised_corner():
    """The first cell is two triangles, which share its diagonal from (0, 0) to (10, 10)."""
    land = np.zeros((64, 64), np.float32)
    land[1, 1] = 100
    return Terrain(land, 10)


def test_the_height_is_that_of_the_triangle_underneath(one_raised_corner):
    assert [one_raised_corner.bed(*at) for at in ((8, 2), (2, 8), (5, 5))] == pytest.approx(
        [20, 20, 50]
    )


def test_a_crease_within_one_cell_is_hit(one_raised_corner):
    share = one_raised_corner.first_hit(glm.dvec3(8, 35, 2), glm.dvec3(2, 35, 8))
    assert share == pytest.approx(0.25)


def test_a_needle_slides_down_and_no_rock_is_lost():
    land = np.zeros((8, 8), np.float32)
    land[4, 4] = 100
    eroded = erosion.thermal_erosion(land, cell_m=10, talus=1)
    assert eroded.max() < 50
    assert eroded.sum() == pytest.approx(100)

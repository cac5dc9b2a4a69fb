import numpy as np
import pytest

from game.world import biomes, sights
from game.world.globe import Location
from game.world.recipes import SkyRecipe
from game.world.sky import daylight
from game.world.terrain import fitting, geography, lakes, rivers
from game.world.terrain.elevation import Elevation, HeightmapRecipe
from game.world.terrain.geography import Navigator
from game.world.terrain.ground import Terrain

PLAIN, HILLS = biomes.Lie(50, 120, 250, 0.9), biomes.Lie(0, 400, 1200, 0.2)
SOUTH, EAST = np.indices((512, 512)) * 20.0
REGION_M = np.array([0, 0, 10_240, 10_240])


def place_at(latitude, longitude):
    def locate(row, column):
        return Location(latitude, longitude).moved((column - 1) * 17_000, (1 - row) * 17_000)

    return geography.of_window(locate, (0, 2), (0, 2), datum_m=0, true_m=1)


def climate_at(latitude, longitude, lie):
    return biomes.zones(place_at(latitude, longitude), lie, latitude)


@pytest.mark.parametrize(
    ("latitude", "longitude", "lie", "biome"),
    [
        pytest.param(24, 10, HILLS, "desert", id="Sahara"),
        pytest.param(-3, -62, PLAIN, "jungle", id="Amazon"),
        pytest.param(70, 90, PLAIN, "tundra", id="Taymyr"),
        pytest.param(72, -40, HILLS, "ice", id="Greenland"),
        pytest.param(48.3, 1.7, PLAIN, "farmland", id="Beauce"),
        pytest.param(58, 100, PLAIN, "forest", id="taiga"),
        pytest.param(46, 7.7, biomes.Lie(1200, 2800, 4500, 0.03), "alpine", id="Matterhorn"),
        pytest.param(-16.5, -151.74, HILLS, "jungle", id="Bora Bora, which the map lacks"),
        pytest.param(67.93, 13.09, HILLS, "tundra", id="Lofoten, which is no sea ice"),
        pytest.param(-44.65, 167.9, biomes.Lie(0, 900, 2700, 0.05), "alpine", id="Milford Sound"),
    ],
)
def test_the_biome_follows_from_the_place(latitude, longitude, lie, biome):
    assert climate_at(latitude, longitude, lie).biome == biome


@pytest.mark.parametrize(
    ("latitude", "longitude", "lowest_m", "trees_m", "snow_m"),
    [(46, 7.7, 1200, 2200, 3000), (27.7, 88.15, 2000, 4000, 5500), (-43.6, 170.1, 300, 1100, 2000)],
)
def test_tree_and_snow_lines_are_near_the_true_ones(latitude, longitude, lowest_m, trees_m, snow_m):
    found = climate_at(latitude, longitude, biomes.Lie(lowest_m, 3000, 5000, 0))
    assert (found.tree_line_m, found.snow_line_m) == pytest.approx((trees_m, snow_m), abs=300)


@pytest.mark.parametrize("middle", [Location(-17, 179.99), Location(84, 20)])
def test_coordinates_hold_across_the_date_line_and_near_a_pole(middle):
    navigator = Navigator(place_at(*middle), np.array([3000, 3000, 37_000, 37_000]), 40_960)
    true = middle.moved(9000, -4000)
    assert navigator.locate(29_000 - 40_960, 24_000).distance_m(true) < 5
    assert navigator.locate(1000, 24_000) is None


def test_the_noon_sun_stands_in_the_north_of_the_southern_sky():
    _east, up, south = daylight.sky(SkyRecipe(time=12, latitude_deg=-30)).sun
    assert (up, south) == pytest.approx((0.866, -0.5), abs=0.001)


def test_the_sun_is_never_straight_overhead():
    assert daylight.sky(SkyRecipe(time=12, latitude_deg=0)).sun[1] < 0.99


def test_a_level_hollow_is_a_lake_but_a_terrace_or_a_mesa_is_not():
    from_middle_m = np.hypot(SOUTH - 5000, EAST - 5000)
    found = lakes.find(np.maximum(from_middle_m / 5, 200), 400)
    assert np.array_equal(found == 200, from_middle_m <= 1000)
    assert np.isnan(lakes.find(np.round(EAST / 1000) * 5, 400)[:, 30:]).all()
    assert np.isnan(lakes.find(np.minimum(900 - from_middle_m / 5, 700), 400)).all()


def winding_valley(fall):
    """It runs west, over false dams. Gives the heights, and the distance from its floor."""
    aside_m = np.abs(SOUTH - 5000 - 900 * np.sin(EAST / 900))
    heights = 50 + EAST * fall + np.minimum(aside_m * 0.6, 700) + 7 * np.sin(EAST / 110)
    return heights.astype(np.float32), aside_m


def test_a_river_that_crosses_the_land_keeps_to_the_valley_and_never_climbs():
    heights, aside_m = winding_valley(fall=0.002)
    reaches = rivers.trace(heights, 20, REGION_M)
    bedded = rivers.carved(heights, 20, reaches)
    is_wet = rivers.drawn(reaches, bedded, 20, 512, least_km2=500) > rivers.BANK
    assert is_wet[:, 10:-10].any(0).all()
    assert (aside_m * is_wet)[:, 10:-10].max() < 140
    water = bedded[aside_m.argmin(0), np.arange(512)][10:-10]
    assert np.diff(water).min() > -0.5


def test_a_river_runs_on_over_a_fall_but_does_not_begin_on_one():
    heights = (50 + np.minimum(EAST, 2200) * 0.5).astype(np.float32)
    level, fall = [2400, 0, 2000, 2200, 0, 2000, 8], [2200, 0, 2000, 2000, 0, 2000, 8]
    for reaches, is_wet in (([level, fall], True), ([fall], False)):
        water = rivers.drawn(np.array(reaches, np.float32), heights, 20, 512, least_km2=3)
        assert (water[100, 105] > rivers.BANK) == is_wet


def test_the_flight_begins_facing_the_peak_that_was_chosen():
    chosen, other = (np.hypot(EAST - x, SOUTH - z) for x, z in ((5400, 5000), (500, 600)))
    heights = np.maximum(np.maximum(900 - chosen * 0.7, 1000 - other * 0.7), 20)
    (x, y, z), heading = sights.best_start(Terrain(heights, 20), sun_heading=4)
    toward = np.arctan2(5400 - x, z - 5000)
    assert np.cos(heading - toward) > 0.99
    assert y < 500


def test_over_a_plateau_the_flight_begins_in_its_gorge():
    heights, aside_m = winding_valley(fall=0)
    (x, y, z), heading = sights.best_start(Terrain(heights, 20), sun_heading=4)
    assert aside_m[round(z / 20), round(x / 20)] < 700
    assert y < 600
    # It looks along the gorge, which runs east and west, from near the middle.
    assert abs(np.sin(heading)) > 0.7
    assert abs(x - 5120) < 3000


def test_only_the_games_own_places_are_reshaped_and_only_the_earth_has_a_climate():
    bowl = np.maximum(np.hypot(*np.indices((60, 60)) - 30) * 25, 250).astype(np.float32) + 1000

    def fitted(**known):
        def locate(row, column):
            return Location(46, 9).moved(column * 90, -row * 90)

        data = Elevation(bowl, (90, 90), **{"locate": locate, **known})
        return fitting.fit(data, HeightmapRecipe(file=""), 1)

    own, place, nowhere = fitted(), fitted(may_reshape=True), fitted(locate=None)
    assert np.array_equal(own["heights"], nowhere["heights"])
    assert np.abs(own["heights"][::2, ::2][own["lakes"] > 135] - 20).max() < 3
    assert np.ptp(place["heights"][::2, ::2][place["lakes"] > 135]) < 0.01
    assert (place["lakes"] > 127).sum() * (2 * place["cell_m"]) ** 2 == pytest.approx(
        np.pi * 900**2, rel=0.05
    )
    assert "geography" not in nowhere
    assert "geography" not in fitted(is_earth=False)

import math

import numpy as np
import pytest
from pyglm import glm

from game.frame import SHADOW_UNIT_M
from game.geometry.transforms import direction, heading_of
from game.world.recipes import SkyRecipe
from game.world.sky import daylight, dome
from game.world.terrain import shadows


def place_deg(way):
    return math.degrees(heading_of(glm.dvec3(*way))) % 360, math.degrees(math.asin(way[1]))


def at(hour):
    return daylight.sky(SkyRecipe(time=hour))


@pytest.mark.parametrize(
    ("time", "elevation"), [("dawn", 12), ("noon", 43), ("golden", 18), ("night", 27)]
)
def test_the_named_times_keep_their_light_where_the_level_puts_it(time, elevation):
    sky = daylight.sky(SkyRecipe(time=time, sun_heading_deg=77))
    assert place_deg(sky.sun) == pytest.approx((77, elevation), abs=0.05)
    assert daylight.lamps_are_lit(sky) == (time in ("dawn", "night"))


@pytest.mark.parametrize(
    ("hour", "place"), [(6, (90, 0)), (12, (180, 43)), (18, (270, 0)), (24, (0, -43))]
)
def test_the_sun_goes_from_east_to_west_by_the_south(hour, place):
    heading, elevation = place_deg(at(hour).dome.sun)
    assert (round(heading) % 360, round(elevation)) == place


def test_a_stated_heading_turns_the_whole_day():
    recipe = SkyRecipe(time=12, sun_heading_deg=10.0)
    assert place_deg(daylight.sky(recipe, 18).dome.sun)[0] == pytest.approx(100)


def test_sunset_is_redder_than_noon():
    def redness(sky):
        low = sky.dome.colours[3, 0]
        return np.array([sky.sunlight[0] / sky.sunlight[2], low[0] / low[2]])

    assert (redness(at(17.9)) > redness(at(12)) * (5, 2)).all()
    assert at(12).zenith[2] > 2 * at(12).zenith[0]


def test_after_sunset_the_earths_shadow_rises_under_a_rosy_belt():
    east = at(18.3).dome.colours[:, 0]
    shadow, belt = east[np.searchsorted(dome.ways()[:, 0, 1], (0.02, 0.17))]
    assert shadow.sum() < belt.sum()
    assert shadow[2] / shadow[0] > belt[2] / belt[0]


def test_the_light_never_jumps_or_leaves_the_land_black():
    skies = [at(hour) for hour in np.arange(0, 24, 0.02).tolist()]
    # From the east, the west and above.
    lit = np.array([np.maximum((s.sun[0], -s.sun[0], s.sun[1]), 0) * s.sunlight[1] for s in skies])
    skylight = np.array([sky.skylight[1] for sky in skies])
    assert np.abs(np.diff(lit + skylight[:, None], axis=0)).max() < 0.1
    assert (lit[:, 2] + skylight).min() > 0.11


def test_the_shipped_tables_are_the_models(tmp_path, monkeypatch):
    from game.artwork import sky

    monkeypatch.setattr(sky, "TABLES", tmp_path / "daylight.npz")
    monkeypatch.setattr(sky, "SUN_ELEVATIONS_DEG", sky.SUN_ELEVATIONS_DEG[::7])
    sky.write_tables()
    with np.load(sky.TABLES) as made, np.load(daylight.TABLES) as shipped:
        for name in made:
            np.testing.assert_allclose(made[name], shipped[name][::7], rtol=0.01, atol=1e-4)


def swept(land, sun):
    levels = np.empty(land.shape, np.int16)
    list(shadows.sweep(land, 10, sun, levels))
    return levels * SHADOW_UNIT_M


def test_a_wall_casts_a_shadow_as_long_as_the_sun_says():
    land = np.zeros((64, 64), np.float32)
    land[:, 40] = 100
    assert np.flatnonzero(swept(land, (2, 1, 0))[7] > 0).tolist() == list(range(21, 40))


@pytest.mark.parametrize("east", [1, -1])
def test_a_towers_shadow_points_away_from_a_slanting_sun_and_over_the_maps_edge(east):
    land = np.zeros((64, 64), np.float32)
    land[2, 30] = 100
    assert swept(land, (east, 1, 1))[-3].argmax() == 30 - 5 * east


def test_a_shadow_creeps_after_a_sinking_sun_and_jumps_with_it():
    land = np.zeros((256, 256), np.float32)
    land[:, 200] = 300

    def from_east(degrees):
        return direction(math.pi / 2, math.radians(degrees)).to_tuple()

    cast, farm = shadows.LandShadows(land[::2, ::2], 20, from_east(20)), glm.dvec3(900, 0, 50)
    sunshine = []
    for degrees in np.arange(20, 13, -0.005).tolist():
        cast.follow(from_east(degrees))
        assert math.degrees(math.dist(cast.map.sun, from_east(degrees))) < 0.15
        sunshine.append(cast.sunshine(farm + glm.dvec3(0, 20, 0)))
    assert (sunshine[0], sunshine[-1]) == (1, 0)
    assert np.abs(np.diff(sunshine)).max() < 0.1
    cast.follow(from_east(160))
    assert cast.sunshine(farm + glm.dvec3(0, 20, 0)) == 1


def test_the_hour_runs_in_free_flight_but_not_in_the_levels_that_extend_it(start):
    free, race = start("free-flight"), start("lake-run")
    for session in (free, race):
        session.scene.stage.clock.run(600)
    assert (free.scene.stage.clock.hour, race.scene.stage.clock.hour) == pytest.approx(
        (13, 12), abs=0.01
    )
    frame = free.frame()
    assert frame.shadows.sun == frame.sky.sun != free.scene.venue.scenery.sky.sun

"""The kinds of weather: their air, their light, their rain, and their lightning."""

import math

import msgspec
import numpy as np
import pytest
from pyglm import glm

from game.frame import DECK_DEPTH_M, View
from game.geometry.transforms import FORWARD, UP, facing
from game.scenes.level import Level
from game.storage.conditions import rules_digest
from game.world.controls import STEP_S
from game.world.flight.air import Air
from game.world.sky import clouds, lightning


def level_with(**weather):
    return msgspec.convert({"weather": weather}, Level)


@pytest.fixture
def scene(start):
    return start("free-flight").scene


def seen_from(scene, eye, calm=False):
    return scene.stage.frame(View(eye, facing(FORWARD)), 1, scene.player.flyer, streaks=not calm)


def first_bolt(scene):
    strikes = (lightning.strike_at(scene.venue.level.terrain.seed, 4 * n) for n in range(20))
    return next(strike for strike in strikes if strike.reaches_ground)


def test_a_storm_brings_a_gusty_wind_unless_the_level_states_its_own(plain):
    def winds_mps(**weather):
        air = Air(level_with(**weather).weather, plain, seed=0)
        return [glm.length(air.wind_at(UP * 500, time_s)) for time_s in range(60)]

    storm = winds_mps(kind="storm")
    assert min(storm) < 9 and max(storm) > 19
    assert winds_mps(kind="storm", wind_mps=3, gusts=0) == pytest.approx([3] * 60)
    assert not any(winds_mps(kind="storm", wind_mps=0) + winds_mps(kind="rain"))


def test_only_weather_that_changes_the_air_bears_on_a_best():
    def digest(**weather):
        return rules_digest(level_with(**weather))

    assert digest() == digest(kind="snow") == digest(kind="storm", wind_mps=0)
    assert digest(wind_mps=5) == digest(wind_mps=5, kind="rain") != digest()
    assert digest(kind="storm") == digest(wind_mps=14, gusts=0.6) != digest()


def test_a_chosen_storm_brings_its_wind_and_takes_it_away_again(scene):
    air = scene.flight.world.air
    breeze = air.level_wind_at(UP, 0)
    scene.stage.weather.change("storm")
    assert glm.length(air.level_wind_at(UP, 0)) > 2 * glm.length(breeze)
    scene.stage.weather.change("clear")
    assert air.level_wind_at(UP, 0) == breeze


def test_it_is_dim_and_wet_under_the_deck_blind_in_it_and_sunny_above(scene):
    clear = seen_from(scene, UP * 1200)
    scene.stage.weather.change("rain")
    under = seen_from(scene, UP * 1200)
    assert under.weather.deck_m > scene.terrain.top_m
    assert sum(under.sky.sunlight) < 0.2 * sum(clear.sky.sunlight) and not under.glare
    assert under.fog.density_per_m > 1.5 * clear.fog.density_per_m
    assert under.weather.rain and scene.soundscape().air.rain
    assert seen_from(scene, UP * (under.weather.deck_m + DECK_DEPTH_M / 2)).fog.whiteout == 1
    above = seen_from(scene, UP * 6000)
    assert (above.sky, above.glare, above.weather.rain) == (clear.sky, 1, 0)


def test_snow_passes_a_moving_eye_with_the_wind_and_against_its_motion(scene):
    weather, world, eye = scene.stage.weather, scene.flight.world, UP * 1200
    weather.change("snow")
    before = seen_from(scene, eye).weather
    world.time_s += STEP_S
    weather.step(eye, world.time_s)
    after = seen_from(scene, eye + FORWARD * 50 * STEP_S).weather
    falling = world.air.level_wind_at(eye, world.time_s) - UP * 1.5
    assert glm.distance((after.fallen_m - before.fallen_m) / STEP_S, falling) < 1e-6
    assert glm.distance(after.fall_mps, falling - FORWARD * 50) < 1e-6
    assert glm.dot(after.drift_m - before.drift_m, world.air.downwind) > 0


def test_lightning_follows_from_the_flights_time_and_reduced_motion_calms_it(scene):
    scene.stage.weather.change("storm")
    strike = first_bolt(scene)
    eye = glm.dvec3(strike.x + 500, 1200, strike.z)

    def flashes(calm):
        for tick in range(-3, 60):
            scene.flight.world.time_s = strike.time_s + tick / 60
            yield seen_from(scene, eye, calm).fog.flash

    bright, calm = list(flashes(False)), list(flashes(True))
    scene.stage.time_s += 77
    assert list(flashes(False)) == bright
    assert bright[0] == 0 and max(bright) > 0.8
    assert 0 < max(calm) < 0.25 and np.abs(np.diff(calm)).max() < 0.02


def test_a_bolt_branches_from_the_deck_to_the_ground(scene):
    scene.stage.weather.change("storm")
    strike = first_bolt(scene)
    scene.flight.world.time_s = strike.time_s + 0.01
    frame = seen_from(scene, glm.dvec3(strike.x + 500, 1200, strike.z))
    foot = (strike.x, scene.terrain.surface(strike.x, strike.z), strike.z)
    assert np.linalg.norm(frame.lines[:, :3] - foot, axis=1).min() < 0.01
    assert frame.lines[:, 1].max() == pytest.approx(frame.weather.deck_m)
    assert frame.weather.lightning_at in [lamp.place for lamp in frame.lamps]
    assert len(lightning.bolt(strike)) > 3


@pytest.mark.parametrize(("distance_m", "sound"), [(170, "thunderclap"), (2720, "thunder")])
def test_thunder_comes_at_the_speed_of_sound(scene, distance_m, sound):
    weather, strike = scene.stage.weather, first_bolt(scene)
    weather.change("storm")
    listener = glm.dvec3(strike.x + distance_m, 1200, strike.z)
    heard = {
        (tick, cue.sound)
        for tick in range(90)
        for cue in weather.step(listener, strike.time_s + (tick + 0.1) / 10)
    }
    assert (distance_m // 34, sound) in heard
    assert len(heard) <= 3


def test_a_cloud_hides_the_sun_from_its_shadow_and_all_from_inside():
    field, sun = (
        clouds.CloudField(np.array([(0, 1000, 0, 500, 6, 0)])),
        (math.sqrt(0.5),) * 2 + (0,),
    )
    assert field.veils(glm.dvec3(-1000, 100, 0), sun) == (0, 1)
    assert field.veils(glm.dvec3(-1000 + clouds.FIELD_M, 100, 0), sun) == (0, 1)
    assert field.veils(glm.dvec3(0, 100, 0), sun) == (0, 0)
    assert field.veils(glm.dvec3(1000, 2100, 0), sun) == (0, 0)
    assert field.veils(glm.dvec3(0, 1100, 0), sun)[0] == 1

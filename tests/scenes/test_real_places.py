import dataclasses

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from game import loading
from game.errors import PlayerError
from game.geometry.mesh import rgb
from game.loading import real_land
from game.loading.endless import EndlessWorlds
from game.loading.land import make_land
from game.session import Session
from game.storage.carried_land import CarriedLand
from game.storage.level_files import levels, outings
from game.world.globe import Location
from game.world.landmarks.placing import LandmarkRecipe
from game.world.recipes import GroundRecipe, SkyRecipe
from game.world.terrain.trees import RIVER


@pytest.fixture
def canyon():
    return levels.find("grand-canyon")


def suited(entry, **tables):
    land = make_land(entry, loading.unwatched).maps
    return real_land.suited(replace(entry.level, **tables), land)


def test_the_grand_canyon_is_red_and_layered_under_wooded_rims(canyon):
    ground = suited(canyon).ground
    red, green, _blue = rgb(ground.rock)
    assert red > green * 1.4
    assert ground.strata > 0.8
    assert ground.trees == "pine"
    # Its river is at y = 20, and its south rim at 1,300.
    assert 900 < ground.dry_line_m < 1300


def test_a_levels_own_keys_win_even_where_they_are_the_defaults():
    own = msgspec.toml.decode('trees = "pine"\nrock = "#827b72"\nforest = 0.55', type=GroundRecipe)
    sky = msgspec.toml.decode('time = "noon"', type=SkyRecipe)
    canyon = levels.find("grand-canyon")
    level = suited(canyon, ground=own, sky=sky)
    assert (level.ground.rock, level.ground.forest, level.sky.time) == ("#827b72", 0.55, "noon")
    assert own.states("trees")
    assert not GroundRecipe().states("trees")
    assert level.ground.strata > 0.8


def test_a_race_there_is_flown_by_true_instruments_and_looks_the_same_to_a_friend(canyon):
    race = outings.outing(canyon, "race")
    race = race.with_keys({"rivals": 0})
    loaded = loading.load(race)
    own = loaded.scene.venue
    dials = loaded.scene.readouts().instruments
    assert dials.altitude_m - own.route.places[0].y == pytest.approx(715 - 20, abs=2)
    assert dials.location.distance_m(Location(36.1024, -112.2363)) < 4500
    Session(loaded.scene, "auto").play_out(8)
    assert loaded.scene.player.flyer.rings_passed

    carried = msgspec.json.decode(msgspec.json.encode(loaded.land), type=CarriedLand)
    theirs = make_land(dataclasses.replace(race, land=carried), loading.unwatched).maps
    assert real_land.suited(race.level, theirs).ground.rock == own.level.ground.rock
    assert real_land.geography_of(theirs) == own.geography
    assert theirs["rivers"][:, 6].max() > 1000
    assert np.array_equal(theirs["rivers"], make_land(race, loading.unwatched).maps["rivers"])
    for damaged in (carried.rivers[:-3], np.full(7, 1e30, "<f4").tobytes()):
        with pytest.raises(PlayerError):
            bad = dataclasses.replace(race, land=replace(carried, rivers=damaged))
            make_land(bad, loading.unwatched)


def test_an_endless_run_stays_in_the_place_and_moves_about_it(canyon):
    worlds = EndlessWorlds(outings.outing(canyon, "endless"))
    second = worlds.after(first := worlds.first(1))
    assert (second.heightmap, second.terrain) == (first.heightmap, first.terrain)
    there = worlds.make(second, loading.unwatched)
    west, north, east, south = there.terrain.region_m
    shares = (there.route.points[:, ::2] - (west, north)) / (east - west, south - north)
    assert np.abs(shares - second.course.around).max() < 0.35
    assert shares.max() < 1
    assert second.course.around != first.course.around


def test_each_outing_has_its_own_bests_and_outlives_a_reload(canyon):
    entries = [outings.outing(canyon, mode) for mode in outings.NAMES]
    assert len({entry.id for entry in entries}) == 4
    for entry, mode in zip(entries, outings.NAMES, strict=True):
        assert entry.level.mode == mode
        assert levels.read(entry.path).with_keys(entry.chosen).level == entry.level


def test_a_river_runs_on_under_a_landmark_but_not_over_a_runway(canyon):
    reaches = make_land(canyon, loading.unwatched).maps["rivers"]
    large = reaches[reaches[:, 6] > 1000]
    spots = [tuple(large[len(large) * n // 3, [0, 2]].tolist()) for n in (1, 2)]
    placed = (
        LandmarkRecipe(kind="mast", at_m=spots[0]),
        LandmarkRecipe(kind="airfield", at_m=spots[1]),
    )
    there = loading.load(canyon.with_keys({"landmark": placed})).scene.venue
    water = there.scenery.land.surface()[1][..., RIVER]
    columns, rows = np.rint(np.transpose(spots) * len(water) / there.terrain.span_m).astype(int)
    at_the_mast, on_the_runway = water[rows, columns]
    assert at_the_mast > 128 and on_the_runway == 0


def test_villages_and_farms_stand_beside_the_rivers():
    there = loading.load(levels.find("andorra")).scene.venue
    water = there.scenery.land.surface()[1][..., RIVER]
    homes = [each.footprint for each in there.landmarks if each.kind in ("village", "farm")]
    x, z, _radii = np.vstack(homes).T * len(water) / there.terrain.span_m
    assert len(homes) > 5
    assert (water[np.rint(z).astype(int), np.rint(x).astype(int)] > 140).mean() < 0.04

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyglm import glm

from game.geometry.solids import Capsule
from game.geometry.transforms import FORWARD, RIGHT, UP
from game.world.controls import Controls
from game.world.course import route
from game.world.course.airstrip import Airstrip
from game.world.flight.air import Air, WeatherRecipe
from game.world.flight.units import Drone
from game.world.flight.world import FlightWorld
from game.world.plane.aircraft import Aircraft, Cannon, Gear

START = UP * 500


@pytest.fixture
def world(plain):
    return FlightWorld(plain)


def fly(world, seconds, **controls):
    """The first flyer gets these controls, and any others none."""
    asked = [Controls(**controls), *[Controls()] * (len(world.flyers) - 1)]
    return [event for _ in range(round(seconds * 120)) for event in world.step(asked)]


def steady(world, wind_mps, from_deg):
    return Air(WeatherRecipe(wind_mps=wind_mps, wind_from_deg=from_deg, gusts=0), world.terrain, 0)


def test_the_wind_carries_a_plane_along_and_a_gust_changes_its_airspeed(world):
    flyer = world.add_flyer(Aircraft(), START, FORWARD * 140)
    world.air = steady(world, 20, from_deg=0)
    fly(world, 1 / 120)
    assert flyer.plane.speed_mps == pytest.approx(160, abs=0.2)
    world.air, before = steady(world, 15, from_deg=270), flyer.plane.position
    fly(world, 20)
    assert (flyer.plane.ground_velocity - flyer.plane.velocity).x == pytest.approx(15)
    before, velocity = flyer.plane.position, flyer.plane.ground_velocity
    fly(world, 1)
    assert glm.distance(flyer.plane.position - before, velocity) < 0.5


points = st.builds(glm.dvec3, *[st.integers(-9, 9)] * 3)


@given(points, points, points, points)
def test_a_capsule_agrees_with_trying_many_points(start, end, foot, top):
    shares = [n / 60 for n in range(61)]
    gap = min(
        glm.distance(glm.mix(start, end, s), glm.mix(foot, top, t)) for s in shares for t in shares
    )
    assert Capsule(foot, top, gap + 1e-9).met_by(start, end) is not None
    assert Capsule(foot, top, gap - 0.6).met_by(start, end) is None


@pytest.mark.parametrize(("team", "shot_down"), [(1, True), (0, False)])
def test_shells_fly_and_bring_down_a_foe_but_no_friend(world, team, shot_down):
    world.add_flyer(Aircraft(), START, FORWARD * 140)
    other = world.add_flyer(Aircraft(), START + FORWARD * 80, FORWARD * 140, team)
    events = [event for event in fly(world, 3, fire=True) if event.kind not in ("shot", "burst")]
    ending = [("hit", 0, "plane")] * 24 + [("kill", 0, "plane"), ("crash", 1, "shell")]
    assert [(event.kind, event.flyer, event.what) for event in events] == ending * shot_down
    assert (other.wreck is not None) == shot_down
    fly(world, 1)
    assert world.projectiles == []


@pytest.mark.parametrize(
    ("cannon", "shots", "hits"),
    [
        (Cannon(), 10, 3),
        (Cannon(rounds_per_s=4, damage=3), 4, 1),
        (Cannon(range_m=200), 10, 0),
        (Cannon(swivel_deg=0), 10, 0),
    ],
)
def test_the_cannon_is_the_aircrafts(world, cannon, shots, hits, monkeypatch):
    monkeypatch.setattr(Drone, "step", lambda *_: None)
    place = START + FORWARD * 600 + RIGHT * 20
    world.add_unit(Drone(route.through([place, place + FORWARD]), 0))
    world.add_flyer(Aircraft(cannon=cannon), START, FORWARD * 140)
    kinds = [event.kind for event in fly(world, 1, fire=True)]
    assert (kinds.count("shot"), kinds.count("hit"), "kill" in kinds) == (shots, hits, hits > 0)


def test_the_land_stops_shells(world):
    world.terrain.heights[-32:-30] = 900
    place = START + FORWARD * 600
    world.add_unit(Drone(route.through([place, place + FORWARD]), 0))
    world.add_flyer(Aircraft(), START, FORWARD * 140)
    assert {event.kind for event in fly(world, 1, fire=True)} == {"shot", "burst"}


@pytest.mark.parametrize(
    ("gear", "ending"),
    [
        (Gear(), [("touchdown", None), ("stop", None)]),
        (Gear(max_sink_mps=2), [("crash", "hard")]),
        (Gear(braking_mps2=0), [("touchdown", None)]),
    ],
)
def test_the_gear_is_the_aircrafts(world, gear, ending):
    world.airstrip = Airstrip(UP * 10, 0)
    flyer = world.add_flyer(Aircraft(gear=gear), UP * 12.5, glm.dvec3(0, -5, -100))
    assert [(event.kind, event.fault) for event in fly(world, 12, brake=True)] == ending
    assert flyer.plane.gear_down

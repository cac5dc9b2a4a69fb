"""Weapons and batteries, over a plain with a wall where one is needed."""

import numpy as np
import pytest
from pyglm import glm

from game.geometry.transforms import FORWARD, RIGHT, UP
from game.world.controls import Controls
from game.world.course import route
from game.world.flight.airship import Airship
from game.world.flight.defences import Battery
from game.world.flight.units import FOES, Unit
from game.world.flight.world import FlightWorld
from game.world.plane.aircraft import Aircraft, Arms
from game.world.terrain.ground import Terrain

START = glm.dvec3(2500, 300, 4500)


@pytest.fixture
def world():
    world = FlightWorld(Terrain(np.full((512, 512), 10, np.float32), 10))
    world.is_armed = True
    return world


def wall(world, z_m, height_m=900):
    world.terrain.heights[int(z_m / 10) - 4 : int(z_m / 10) + 4] = height_m


def fly(world, seconds, *controls):
    asked = [*controls, *[Controls()] * (len(world.flyers) - len(controls))]
    return [event for _ in range(round(seconds * 120)) for event in world.step(asked)]


def hits(events, weapon):
    return [event for event in events if event.kind == "hit" and event.weapon == weapon]


def chase(world, ahead_m=900, way=FORWARD):
    hunter = world.add_flyer(Aircraft(), START, FORWARD * 140)
    return hunter, world.add_flyer(Aircraft(), START + FORWARD * ahead_m, way * 140, FOES)


def stand(world, kind, place):
    world.add_unit(unit := Unit(kind, route.through([place, place + FORWARD]), 0))
    if unit.type.battery:
        world.batteries.append(Battery(unit, unit.type.battery, scatter=1, seed=0))
    return unit


def test_a_missile_needs_a_lock_and_then_runs_its_target_down(world):
    hunter, quarry = chase(world)
    assert fly(world, 1.1, Controls(missile=True)) == []
    fly(world, 0.4, Controls(missile=True))
    assert hunter.stores.missiles == pytest.approx(3, abs=0.1)
    (hit,) = hits(fly(world, 6, Controls(), Controls(roll=0.15)), "missile")
    assert (hit.subject, hit.amount, world.missiles) == (quarry.index, 6, {})


@pytest.mark.parametrize("why", ["head on", "too far", "behind a ridge"])
def test_there_is_no_lock(world, why):
    if why == "behind a ridge":
        wall(world, START.z - 600)
    hunter, _ = chase(
        world, 2000 if why == "too far" else 1400, FORWARD * (-1) ** (why == "head on")
    )
    fly(world, 2)
    assert (hunter.target is not None, hunter.lock) == (True, 0)


def launched(world, ahead_m=900):
    _, quarry = chase(world, ahead_m)
    fly(world, 1.5, Controls(missile=True))
    assert len(world.missiles_after(quarry)) == 1
    return quarry


@pytest.mark.parametrize(
    ("wait_s", "boost", "is_hit"), [(2.5, False, False), (2.5, True, True), (0, False, True)]
)
def test_a_flare_works_only_near_and_without_boost(world, wait_s, boost, is_hit):
    launched(world)
    fly(world, wait_s, Controls(), Controls(boost=boost))
    fly(world, 0.1, Controls(), Controls(flare=True, boost=boost))
    assert bool(hits(fly(world, 6), "missile")) == is_hit


def test_a_missile_loses_its_target_behind_a_ridge(world):
    quarry = launched(world)
    wall(world, quarry.position.z + 200, height_m=330)
    fly(world, 0.2)
    assert world.missiles and not world.missiles_after(quarry)


def test_a_missile_turns_only_so_hard_and_runs_out_of_fuel(world):
    quarry = launched(world, ahead_m=1600)
    (missile,), pulls_g = world.missiles.values(), []
    fly(world, 1)
    quarry.plane.position += RIGHT * 2500
    quarry.plane.velocity = RIGHT * 390
    while world.missiles:
        before = missile.velocity
        fly(world, 1 / 120, Controls(), Controls(roll=-1))
        across = glm.cross(glm.normalize(before), missile.velocity)
        pulls_g.append(glm.length(across) * 120 / 9.81)
    assert max(pulls_g) == pytest.approx(19, abs=0.5)
    assert (missile.age_s, quarry.health) == (pytest.approx(8), 12)


@pytest.mark.parametrize(("lead_m", "is_hit"), [(65, True), (0, False)])
def test_shells_must_be_led(world, lead_m, is_hit):
    world.add_flyer(Aircraft(), START, FORWARD * 140)
    world.add_flyer(Aircraft(), START + FORWARD * 500 - RIGHT * lead_m, RIGHT * 140, FOES)
    events = fly(world, 0.05, Controls(fire=True)) + fly(world, 1)
    assert bool(hits(events, "shell")) == is_hit


def test_a_chosen_target_is_kept(world):
    hunter, near = chase(world)
    far = stand(world, "depot", START - FORWARD * 900)
    fly(world, 0.2)
    assert hunter.target is near
    fly(world, 0.5, Controls(next_target=True))
    fly(world, 1)
    assert hunter.target is far


def test_a_rockets_blast_takes_the_neighbours_too(world):
    world.add_flyer(Aircraft(), START, glm.normalize(FORWARD * 800 - UP * 286) * 140)
    place = START + FORWARD * 800 - UP * 286
    trucks = [stand(world, "truck", place + RIGHT * aside_m) for aside_m in (0, 25, 150)]
    fly(world, 0.15)
    fly(world, 0.05, Controls(rocket=True))
    fly(world, 2.5)
    assert [truck.is_alive for truck in trucks] == [False, False, True]


@pytest.mark.parametrize(
    ("height_m", "is_hidden", "fires"), [(300, False, True), (60, False, False), (300, True, False)]
)
def test_a_missile_site_sees_neither_low_nor_through_land(world, height_m, is_hidden, fires):
    stand(world, "missile site", glm.dvec3(START.x, 14, START.z - 2000))
    if is_hidden:
        wall(world, START.z - 1700, height_m=200)
    flyer = world.add_flyer(Aircraft(), START + UP * (height_m - START.y), FORWARD * 140)
    fly(world, 4)
    assert len(world.missiles_after(flyer)) == fires


def test_flak_hits_a_straight_flyer_more_than_one_that_weaves(world):
    for n in range(-3, 4):
        stand(world, "flak", glm.dvec3(START.x + n * 200, 14, START.z - 1900))
    world.batteries = [Battery(unit, "flak", 1, seed=unit.index) for unit in world.units]
    flyer, counts = world.add_flyer(Aircraft(arms=Arms(armour=20)), START, FORWARD * 140), []
    for roll in (0, 1):
        world.place(flyer, START + UP * 400, FORWARD * 140)
        legs = [fly(world, 1.5, Controls(roll=roll * (-1) ** ((n + 1) // 2))) for n in range(14)]
        counts.append(sum(len(hits(events, "flak")) for events in legs))
    assert counts[0] > 2 * counts[1] + 5


def test_the_airship_falls_only_after_its_engines_and_its_gondola(world):
    ship = Airship(route.through([START + FORWARD * (25 * n) for n in range(99)]), 0, FOES)
    for unit in (ship, *ship.parts):
        world.add_unit(unit)
    gunner = world.add_flyer(Aircraft(), START, FORWARD)

    def shoot(unit):
        side = glm.sign(unit.position.x - ship.position.x) or 1
        for _pass in range(12):
            world.place(gunner, unit.position + RIGHT * (side * 400), RIGHT * (side * -140))
            fly(world, 1, Controls(fire=True))

    *engines, gondola = [part for part in ship.parts if part.kind != "turret"]
    shoot(ship), shoot(gondola)
    assert (ship.is_alive, gondola.health_share) == (True, 1)
    for engine in engines:
        shoot(engine)
    assert (ship.is_alive, glm.length(ship.velocity)) == (True, pytest.approx(5))
    shoot(gondola)
    world.hold_back(gunner)
    fly(world, 25)
    assert not world.live_units
    assert world.terrain.clearance(ship.position) < 15

"""What the computer's pilots do, each behaviour set up by itself."""

import math

import numpy as np
import pytest
from pyglm import glm

from game.geometry.transforms import FORWARD, RIGHT, UP
from game.world.controls import Controls
from game.world.course import route
from game.world.flight.stunts import goes_through
from game.world.flight.units import FOES
from game.world.flight.world import FlightWorld
from game.world.pilots.fighter.formation import slot_offset
from game.world.pilots.fighter.pilot import Fighter
from game.world.pilots.pilot import Briefing, Orders
from game.world.pilots.skill import SKILLS
from game.world.plane.aircraft import Aircraft, Arms
from game.world.plane.steering import stick_for_climb
from game.world.terrain.ground import Terrain

START = glm.dvec3(2500, 300, 4500)
TOUGH, GUNS_ONLY = Aircraft(arms=Arms(armour=20)), Aircraft(arms=Arms(missiles=0))


@pytest.fixture
def world():
    world = FlightWorld(Terrain(np.full((512, 512), 10, np.float32), 10))
    world.is_armed = True
    return world


def fighter(world, flyer, difficulty="hard", leader=None, is_ace=False):
    orders = Orders(lambda: leader, lambda: (), slot=1, is_ace=is_ace)
    line = route.through([START, START + FORWARD])
    return Fighter(Briefing(world, flyer, "fight", line, 0, orders=orders), SKILLS[difficulty])


def fly(world, seconds, hands, pilot):
    """The first flyer is flown by hand, and the second by the pilot."""
    return [e for _ in range(round(seconds * 120)) for e in world.step([hands(), pilot.controls()])]


def test_a_harder_pilot_hits_a_weaving_plane_more_often(world):
    quarry = world.add_flyer(TOUGH, START, FORWARD)
    hunter, counts = world.add_flyer(GUNS_ONLY, START, FORWARD, FOES), []
    for difficulty in SKILLS:
        world.place(quarry, START, FORWARD * 130)
        world.place(hunter, START - FORWARD * 500 + RIGHT * 200, FORWARD * 140)
        pilot = fighter(world, hunter, difficulty)
        events = fly(world, 30, lambda: Controls(roll=0.4 * math.sin(world.time_s * 0.7)), pilot)
        counts.append(sum(event.kind == "hit" for event in events))
    assert 0 < counts[0] < counts[1] < counts[2]
    assert counts[2] > 3 * counts[0]


def test_it_breaks_from_a_foe_on_its_tail_and_then_reverses(world):
    chaser = world.add_flyer(TOUGH, START, FORWARD * 140)
    flyer = world.add_flyer(TOUGH, START + UP * 900, FORWARD * 140, FOES)
    pilot, rolls = fighter(world, flyer), []
    for _ in range(13):
        # The chaser cannot be shaken off.
        for _ in range(6):
            world.place(chaser, flyer.position - flyer.nose * 300, flyer.velocity)
            fly(world, 1 / 12, Controls, pilot)
        rolls.append(pilot.controls().roll)
    assert abs(rolls[3]) > 0.8
    assert rolls[3] * rolls[-1] < -0.6


@pytest.mark.parametrize(("difficulty", "is_hit"), [("easy", True), ("hard", False)])
def test_an_alert_pilot_dodges_a_missile(world, difficulty, is_hit):
    hunter = world.add_flyer(TOUGH, START, FORWARD * 140)
    flyer = world.add_flyer(GUNS_ONLY, START + FORWARD * 700, FORWARD * 140, FOES)
    while not world.missiles:
        world.step([Controls(missile=True), Controls()])
    world.hold_back(hunter)
    events = fly(world, 8, Controls, fighter(world, flyer, difficulty))
    assert any(event.kind == "hit" for event in events) == is_hit


def test_a_hurt_pilot_runs_for_the_gorge_that_hides_it(world):
    world.terrain.heights[:] = 200
    world.terrain.heights[:, 275:305] = 10
    chaser = world.add_flyer(TOUGH, START, FORWARD * 140)
    flyer = world.add_flyer(TOUGH, START + FORWARD * 300, FORWARD * 140, FOES)
    flyer.health, flyer.unharmed_s, pilot = 3, -99, fighter(world, flyer)
    hidden_s = 0
    for _ in range(22):
        fly(world, 0.5, lambda: Controls(throttle=0.5), pilot)
        hidden_s += 0.5 * world.terrain.hides(chaser.position, flyer.position)
    assert flyer.is_alive and flyer.position.y < 150
    assert hidden_s >= 1


def test_a_wingman_holds_its_place_through_a_turn(world):
    leader = world.add_flyer(Aircraft(), START, FORWARD * 130)
    flyer = world.add_flyer(Aircraft(), START + RIGHT * 400, FORWARD * 130)
    pilot = fighter(world, flyer, leader=leader)
    for roll, within_m in ((0, 12), (0.15, 45)):
        fly(world, 20, lambda roll=roll: Controls(roll=roll), pilot)
        station = leader.position + slot_offset(1, leader.nose)
        assert glm.distance(flyer.position, station) < within_m


@pytest.mark.parametrize("is_ace", [True, False])
def test_an_ace_climbs_away_where_another_would_turn(world, is_ace):
    world.add_flyer(TOUGH, START, FORWARD * 130)
    flyer = world.add_flyer(GUNS_ONLY, START + FORWARD * 600 + RIGHT * 80, FORWARD * -140, FOES)
    fly(world, 7, lambda: Controls(roll=0.7), fighter(world, flyer, is_ace=is_ace))
    assert (flyer.position.y > START.y + 150) == is_ace


def test_it_follows_a_plane_under_a_bridge(start):
    venue = start("canyon").scene.venue
    gaps = [gap for each in venue.landmarks for gap in each.gaps if gap.kind == "bridge"]
    tried = followed = 0
    for gap in gaps[:14]:
        centre, way = gap.placement.position, gap.placement.attitude * FORWARD
        if venue.terrain.first_hit(centre - way * 700, centre + way * 100, margin_m=12) is not None:
            continue
        world = FlightWorld(venue.terrain)
        world.obstacles, world.is_armed = venue.obstacles, True
        quarry = world.add_flyer(TOUGH, centre - way * 450, way * 130)
        flyer = world.add_flyer(GUNS_ONLY, centre - way * 680, way * 130, FOES)
        pilot, tried = fighter(world, flyer, "normal"), tried + 1
        while flyer.is_alive and world.time_s < 6:
            hands = Controls(pitch=stick_for_climb(quarry.plane, 0))
            world.step([hands, pilot.controls()])
            followed += goes_through(gap, flyer.before.position, flyer.pose.position)
    assert followed >= tried - 1 > 0

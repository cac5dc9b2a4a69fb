"""How each aircraft answers the keys, flown against fixed figures."""

import math
from itertools import accumulate, pairwise
from typing import NamedTuple

import pytest
from pyglm import glm

from game.geometry.transforms import FORWARD, UP, heading_of
from game.storage import hangar
from game.world.controls import STEP_S, Controls, stick_after_key
from game.world.plane.dynamics import Plane
from game.world.plane.steering import steer

POWERED = ["kestrel", "swift", "heron", "wren", "buzzard"]
ALL = [*POWERED, "albatross"]


class Moment(NamedTuple):
    bank_deg: float
    heading: float
    upright: float
    height_m: float


def cruising(name):
    plane = Plane(hangar.load(name).model.aircraft.flight, UP * 3000, FORWARD)
    plane.velocity = FORWARD * plane.cruise_speed_mps * 0.9
    return plane


def press(plane, seconds, held_s=math.inf, pitch=0, roll=0, **buttons):
    """The keys are let go after `held_s`."""
    flown, stick = [], Controls()
    for step in range(round(seconds / STEP_S)):
        on = step * STEP_S < held_s
        axes = stick_after_key(stick.pitch, pitch * on), stick_after_key(stick.roll, roll * on)
        stick = Controls(*axes, **{name: value * on for name, value in buttons.items()})
        steer(plane, stick, stick.boost)
        upright, heading = (plane.attitude * UP).y, heading_of(plane.velocity)
        flown.append(Moment(math.degrees(plane.bank), heading, upright, plane.position.y))
    return flown


def turned_deg(flown):
    turns = (math.remainder(b.heading - a.heading, math.tau) for a, b in pairwise(flown))
    return [math.degrees(angle) for angle in accumulate(turns)]


def seconds_to_turn(name, degrees, **buttons):
    angles = turned_deg(press(cruising(name), 30, roll=1, **buttons))
    return next(step for step, angle in enumerate(angles) if angle > degrees) * STEP_S


@pytest.mark.parametrize("name", POWERED)
def test_a_tap_is_a_fine_correction(name):
    flown = press(cruising(name), 4, 0.2, roll=1)
    assert max(moment.bank_deg for moment in flown) < 22
    assert 0.3 < turned_deg(flown)[-1] < 2
    level, tapped = (press(cruising(name), 10, 0.2, pitch=pitch)[-1].height_m for pitch in (0, -1))
    assert 1 < level - tapped < 8


@pytest.mark.parametrize("name", POWERED)
def test_holding_up_flies_a_loop_and_letting_go_on_top_reverses(name):
    flown = press(cruising(name), 14, pitch=1, throttle=1)
    top = next(step for step, moment in enumerate(flown) if moment.upright < -0.95)
    round_again = next(moment for moment in flown[top:] if moment.upright > 0.97)
    assert abs(round_again.heading) < 0.05
    assert round_again.height_m > 2990
    end = press(cruising(name), top * STEP_S + 5, top * STEP_S, pitch=1, throttle=1)[-1]
    assert (end.upright > 0.95, abs(end.heading) > 2.8) == (True, True)


@pytest.mark.parametrize("name", POWERED)
def test_one_press_flies_a_barrel_roll_that_keeps_height_and_heading(name):
    flown = press(cruising(name), 6, 0.05, barrel=True)
    assert min(moment.upright for moment in flown) < -0.95
    assert (flown[-1].upright > 0.99, abs(flown[-1].heading) < 0.12) == (True, True)
    assert min(moment.height_m for moment in flown) > 2985


@pytest.mark.parametrize("name", POWERED)
def test_a_brake_turn_reverses_much_sooner(name):
    assert seconds_to_turn(name, 180, brake=True) < 0.78 * seconds_to_turn(name, 180)


def test_the_rudder_turns_with_the_wings_level():
    flown = press(cruising("kestrel"), 2, yaw=1)
    assert turned_deg(flown)[-1] > 8
    assert max(abs(moment.bank_deg) for moment in flown) < 2


def test_a_bank_turns_the_plane_with_true_roll_too():
    plane = cruising("kestrel")
    plane.attitude *= glm.dquat(glm.angleAxis(math.radians(85), glm.vec3(FORWARD)))
    assert turned_deg(press(plane, 3, aerobatic=True))[-1] > 35


def test_the_six_aircraft_differ_plainly():
    circles = {name: seconds_to_turn(name, 360) for name in ALL}
    assert circles["heron"] <= 0.7 * circles["swift"]
    speeds = {name: cruising(name).cruise_speed_mps for name in ALL}
    for index, first in enumerate(ALL):
        for second in ALL[:index]:
            ratios = (each[first] / each[second] for each in (circles, speeds))
            assert max(abs(math.log(ratio)) for ratio in ratios) > 0.16, (first, second)


def test_left_alone_the_glider_glides_far_and_does_not_stall():
    plane = cruising("albatross")
    press(plane, 180)
    assert not plane.stalled
    assert -plane.position.z / (3000 - plane.position.y) > 20

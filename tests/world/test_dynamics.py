import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyglm import glm

from game.geometry.transforms import FORWARD, UP, heading_of
from game.world.controls import STEP_S, Controls
from game.world.plane.aircraft import Figures
from game.world.plane.dynamics import GRAVITY, Plane
from game.world.plane.steering import climb_angle, steer


def airborne(speed=140, **figures):
    return Plane(Figures(**figures), glm.dvec3(0, 3000, 0), FORWARD * speed)


def fly(plane, seconds, **controls):
    for _ in range(round(seconds / STEP_S)):
        steer(plane, Controls(**controls), controls.get("boost", False))
    return plane


@pytest.mark.parametrize("roll", [0.1, 0.3, -0.6])
def test_turn_rate_is_g_tan_bank_over_speed(roll):
    plane = fly(airborne(), 20, roll=roll)
    before = heading_of(plane.velocity)
    rate = math.remainder(heading_of(fly(plane, 1, roll=roll).velocity) - before, math.tau)
    assert rate == pytest.approx(GRAVITY * math.tan(plane.bank) / plane.speed_mps, rel=0.03)
    assert rate * roll > 0
    assert abs(plane.velocity.y) < 2


def test_glide_ratio_is_lift_over_drag():
    plane, attack = airborne(70, thrust_n=0), math.radians(8)
    for _ in range(200 * 120):
        plane.fly(attack)
    lift = plane.lift_coefficient(attack)
    drag = plane.figures.drag + plane.figures.induced_drag * lift**2
    assert 1 / math.tan(-climb_angle(plane)) == pytest.approx(lift / drag, rel=0.01)


def test_energy_is_kept_without_thrust_or_drag():
    plane = airborne(180, thrust_n=0, drag=0, induced_drag=0)
    start = plane.speed_mps**2 / 2 + GRAVITY * plane.position.y
    for pitch, roll in ((0.4, 0), (-0.6, 0.8), (0.3, -1)):
        fly(plane, 4, pitch=pitch, roll=roll)
        energy = plane.speed_mps**2 / 2 + GRAVITY * plane.position.y
        assert abs(energy - start) < 0.002 * 180**2 / 2
    assert abs(plane.position.y - 3000) > 100


def test_diving_gains_speed_and_climbing_loses_it():
    dive, level, climb = (fly(airborne(), 4, pitch=pitch).speed_mps for pitch in (-0.5, 0, 0.5))
    assert dive > level + 8 > climb + 16


def test_a_stall_can_be_recovered():
    plane = fly(airborne(80), 9, pitch=1, throttle=0)
    assert plane.stalled
    fly(plane, 12, throttle=1)
    assert not plane.stalled
    assert abs(climb_angle(plane)) < 0.1


def test_the_throttle_spools():
    plane = fly(airborne(), 0.1, throttle=0)
    assert 0.6 < plane.spool < 0.8
    assert fly(plane, 4).spool < 0.01


def test_the_wings_level_themselves_unless_true_roll_is_on():
    assert abs(fly(fly(airborne(), 2, roll=1), 2).bank) < 0.02
    assert fly(fly(airborne(), 0.3, roll=1, aerobatic=True), 1, aerobatic=True).bank > 0.8


def test_true_roll_can_loop():
    plane, ups = airborne(), []
    for _ in range(20):
        ups.append((fly(plane, 0.5, pitch=1, throttle=1, aerobatic=True).attitude * UP).y)
    assert min(ups) < -0.9
    assert max(ups[ups.index(min(ups)) :]) > 0.9


STICK = st.floats(-1, 1)
ANY_CONTROLS = st.builds(
    Controls, STICK, STICK, st.floats(0, 1), *[st.booleans() for _ in range(4)], STICK, STICK
)


@settings(max_examples=40)
@given(st.lists(st.tuples(ANY_CONTROLS, st.integers(1, 600)), max_size=12))
def test_no_flying_breaks_the_model(moves):
    plane = airborne()
    for controls, steps in moves:
        for _ in range(steps):
            steer(plane, controls, controls.boost)
    assert all(map(math.isfinite, (*plane.position, *plane.attitude)))
    assert plane.speed_mps < 400


def test_boost_gains_speed_and_the_brake_loses_it():
    level = fly(airborne(), 3).speed_mps
    assert fly(airborne(), 3, boost=True).speed_mps > level + 15
    assert fly(airborne(), 3, brake=True).speed_mps < level - 15


def test_lift_peaks_at_the_stall():
    plane = airborne()
    lifts = [plane.lift_coefficient(math.radians(degrees)) for degrees in range(40)]
    assert lifts.index(max(lifts)) == plane.figures.stall_deg
    assert lifts[25] < 0.6 * max(lifts)


def test_a_full_pull_is_held_to_the_airframes_limit():
    plane = airborne(250, max_g=4)
    loads = [fly(plane, 0.1, pitch=1, aerobatic=True).load_g for _ in range(20)]
    assert max(loads) == pytest.approx(4, rel=0.1)

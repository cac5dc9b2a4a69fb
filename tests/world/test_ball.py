import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyglm import glm

from game.scenes.bounce.recipe import BounceRecipe
from game.scenes.bounce.scene import BounceScene
from game.session import Session
from game.world.ball import RADIUS_M, Ball
from game.world.ball_court import Layout
from game.world.controls import Controls


@pytest.mark.parametrize("restitution", [0.3, 0.8, 0.95])
@pytest.mark.parametrize("gravity", [1.6, 9.81, 25])
def test_a_rebound_reaches_e_squared_of_the_drop(restitution, gravity):
    ball, heights = Ball(glm.dvec2(1.5, 7 + RADIUS_M), glm.dvec2()), []
    while not ball.step([2, 2, 2], gravity, restitution):
        pass
    while not ball.step([2, 2, 2], gravity, restitution):
        heights.append(ball.position.y - RADIUS_M - 2)
    assert max(heights) == pytest.approx(5 * restitution**2, rel=0.01)


def depth_inside(bars, point):
    gaps = [
        math.hypot(max(n - point.x, 0, point.x - n - 1), max(point.y - top, 0))
        for n, top in enumerate(bars)
    ]
    return RADIUS_M - min(*gaps, point.x, len(bars) - point.x)


@settings(max_examples=60)
@given(
    st.lists(st.floats(0.1, 6), min_size=3, max_size=12),
    st.floats(-math.pi, math.pi),
    st.sampled_from([0, 0.3, 4, 12, 90, 2000]),
    st.floats(0, 0.9),
)
def test_it_loses_energy_stays_outside_and_comes_to_rest(bars, angle, speed, restitution):
    velocity = glm.dvec2(math.cos(angle) * speed, min(math.sin(angle) * speed, 30))
    ball = Ball(glm.dvec2(1.37, 7), velocity)
    for _ in range(120 * (150 if speed < 50 else 4)):
        before = ball.energy(9.81)
        ball.step(bars, 9.81, restitution)
        assert ball.energy(9.81) <= before * (1 + 1e-12) + 1e-5
        assert depth_inside(bars, ball.position) < 1e-4
        if ball.at_rest:
            break
    assert ball.at_rest or speed > 50


def test_the_opening_drop_is_reported(command):
    report = json.loads(command("simulate", "bounce", "--json")[1])
    drop, rebound, *later = report["apexes_m"]
    assert rebound == pytest.approx(drop * report["restitution"] ** 2, rel=0.01)
    assert later[-1] < 0.05
    assert report["at_rest"]


def test_at_rest_it_does_not_tremble(start):
    session = start("bounce")
    session.play_out(40)
    resting = session.scene.ball.position
    session.play_out(2)
    assert session.scene.ball.position == resting


def test_a_bounce_slows_it_along_the_surface_and_sets_it_rolling():
    ball = Ball(glm.dvec2(1.2, 3), glm.dvec2(1, 0))
    while not ball.step([2, 2, 2], 9.81, 0.8):
        pass
    assert ball.velocity.x == pytest.approx(0.97, abs=0.005)
    angle = ball.angle
    for _ in range(12):
        ball.step([2, 2, 2], 9.81, 0.8)
    assert ball.angle - angle == pytest.approx(-0.1 / RADIUS_M, rel=0.01)


def test_the_opening_drop_lights_nothing():
    scene = BounceScene(BounceRecipe(layout=(Layout(bars=(1, 2, 1), marked=(1, 2, 3)),)))
    Session(scene).play_out(3)
    assert scene.apexes_m
    assert not scene.court.lit


def test_changed_physics_void_a_run_only_once_the_ball_is_thrown():
    scene = BounceScene(BounceRecipe())
    scene.actions["lighter"]()
    scene.step(Controls())
    assert not scene.result().is_assisted
    scene.throw()
    scene.step(Controls())
    assert scene.result().is_assisted

import numpy as np
import pytest
from pyglm import glm

from game.frame import Frame, View
from game.geometry.transforms import turn
from game.render.land.lod.frustum import PaddedFrustum


@pytest.mark.parametrize("aspect", [0.6, 16 / 9, 32 / 9])
def test_the_kept_planes_hold_all_that_is_in_view(aspect):
    rng, frustum = np.random.default_rng(0), PaddedFrustum(10)
    view = View(glm.dvec3(), glm.dquat(), 70)
    changes = 0
    for _ in range(1500):
        view.eye += glm.dvec3(*rng.normal(0, 2, 3))
        view.rotation *= turn(0.006, glm.normalize(glm.dvec3(*rng.normal(size=3))))
        view.fov_deg += rng.normal(0, 0.1)
        changes += frustum.follow_eye(Frame(view)) | frustum.follow_turn(view, aspect)
        wide, tall = view.tangents(aspect)
        corners = [
            (*(view.eye + view.rotation * glm.dvec3(x, y, -1) * depth), 0, 0, 0, 1)
            for x in (-wide, wide)
            for y in (-tall, tall)
            for depth in (1, 10_000)
        ]
        assert (frustum.planes() @ np.transpose(corners)).min() > 0
    assert 30 < changes < 500


def test_in_a_steady_turn_it_is_set_ahead_and_so_holds_longer():
    frustum, moves, turns = PaddedFrustum(10), 0, 0
    for step in range(1000):
        view = View(glm.dvec3(step, 0, 0), turn(step * 0.001, glm.dvec3(0, 1, 0)), 70)
        moves += frustum.follow_eye(Frame(view))
        turns += frustum.follow_turn(view, 1)
    # Set where the eye is, it would move 48 times and turn 39 times.
    assert 20 < moves < 30 and 15 < turns < 25

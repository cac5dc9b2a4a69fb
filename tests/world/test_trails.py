"""The vapour from a plane's wingtips."""

from pyglm import glm

from game.world.plane.effects import Trails
from game.world.plane.pose import Pose


def test_a_trail_takes_a_new_light_while_the_flight_is_paused():
    trails, pose = Trails(glm.dvec3(5, 0, 0)), Pose(glm.dvec3(), glm.dquat())
    trails.record(pose, load_g=4)
    assert trails.lines(pose)[:, 5].any()
    trails.relight((1, 0, 0))
    assert trails.lines(pose)[:, 4].any() and not trails.lines(pose)[:, 5].any()

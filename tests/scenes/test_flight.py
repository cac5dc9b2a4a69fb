import numpy as np
import pytest
from pyglm import glm

from game.geometry.mesh import JOINT
from game.world.controls import Controls


def run(session, seconds, **controls):
    events = []
    for _ in range(round(seconds * 20)):
        events += session.advance(0.05, lambda: Controls(**controls))
    return events


def test_a_crash_is_seen_and_one_key_flies_again(start):
    session = start("free-flight")
    scene, origin = session.scene, session.scene.flyer.plane.position
    sounds = {event.sound for event in run(session, 3, pitch=-1)}
    assert sounds & {"crash", "splash"}
    assert not session.frame().items
    assert len(session.frame().sprites) > 10
    assert "{restart}" in scene.readouts().banner.detail
    scene.actions["restart"]()
    assert scene.flyer.plane.position == origin
    assert scene.readouts().instruments


def test_the_first_steering_key_takes_over_from_the_autopilot(start):
    session = start("free-flight")
    session.scene.actions["autopilot"]()
    run(session, 1, boost=True)
    assert session.scene.autopilot
    run(session, 0.05, roll=0.1)
    assert not session.scene.autopilot


@pytest.mark.parametrize("switches", range(3))
def test_no_camera_enters_the_ground(start, switches):
    session, rng = start("canyon"), np.random.default_rng(switches)
    scene = session.scene
    for _ in range(switches):
        scene.actions["camera"]()
    for _ in range(60):
        controls = Controls(rng.uniform(-0.8, 0.4), rng.uniform(-1, 1))
        for _ in range(30):
            session.advance(0.05, lambda held=controls: held)
            assert scene.terrain.clearance(session.frame().view.eye) > 0.4
        if scene.wreck is not None:
            scene.restart()
    assert scene.crashes > 2


def test_a_stall_of_the_machine_does_not_teleport_the_plane(start):
    session = start("free-flight")
    before = session.scene.flyer.plane.position
    session.advance(10)
    assert 0 < glm.distance(before, session.scene.flyer.plane.position) < 20


def test_the_flame_grows_with_the_throttle(start):
    light = []
    for throttle in (0.1, 1):
        session = start("free-flight")
        run(session, 2, throttle=throttle)
        light.append(session.frame().sprites[:, 8].sum())
    assert light[1] > 2 * light[0]


def test_rolling_right_lifts_the_right_aileron_and_drops_the_left(start):
    session = start("free-flight")
    run(session, 0.15, roll=1)
    item = session.frame().items[0]
    rises = {}
    for joint in (1, 2):
        points = item.mesh.points[item.mesh.vertices[:, JOINT] == joint]
        hinge, axis, angle = np.split(item.joints[joint], [4, 7])
        rises[points[:, 0].mean() > 0] = np.cross(axis * angle, points.mean(0) - hinge[:3])[1]
    assert rises[True] > 0.03
    assert rises[False] < -0.03

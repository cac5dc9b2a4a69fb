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
    scene, origin = session.scene, session.scene.player.flyer.plane.position
    sounds = {event.sound for event in run(session, 3, pitch=-1)}
    assert sounds & {"crash", "splash"}
    assert not any(item.shadow for item in session.frame().items)
    assert len(session.frame().sprites) > 10
    assert "{restart}" in scene.readouts().banner.detail
    scene.actions["restart"]()
    assert scene.player.flyer.plane.position == origin
    assert scene.readouts().instruments


def test_the_first_steering_key_takes_over_from_the_autopilot(start):
    session = start("free-flight")
    session.scene.actions["autopilot"]()
    run(session, 1, boost=True)
    assert session.scene.player.seat.is_engaged
    run(session, 0.05, roll=0.1)
    assert not session.scene.player.seat.is_engaged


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
            assert scene.terrain.clearance(scene.player.view(0.5).eye) > 0.4
        if scene.player.flyer.wreck is not None:
            scene.restart()
    assert scene.result().crashes > 2


def test_a_stall_of_the_machine_does_not_teleport_the_plane(start):
    session = start("free-flight")
    before = session.scene.player.flyer.plane.position
    session.advance(10)
    assert 0 < glm.distance(before, session.scene.player.flyer.plane.position) < 20


def test_the_flame_grows_with_the_throttle(start):
    light = []
    for throttle in (0.1, 1):
        session = start("free-flight")
        run(session, 2, throttle=throttle)
        sprites, place = session.frame().sprites, session.scene.player.flyer.pose.position
        is_near = np.linalg.norm(sprites[:, :3] - place.to_tuple(), axis=1) < 20
        light.append(sprites[is_near, 8].sum())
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


def test_a_slip_onto_the_autopilot_voids_nothing_and_real_help_is_shown(start):
    session = start("first-flight")
    scene = session.scene
    scene.actions["autopilot"]()
    run(session, 1)
    run(session, 0.05, roll=0.1)
    assert (scene.result().is_assisted, scene.readouts().badge) == (False, "")
    scene.actions["autopilot"]()
    run(session, 3)
    run(session, 0.05, roll=0.1)
    assert scene.result().is_assisted
    assert "no best or medal" in scene.readouts().badge


def test_the_autopilot_does_not_stay_on_through_a_restart(start):
    session = start("first-flight")
    session.scene.actions["autopilot"]()
    run(session, 3)
    session.scene.actions["restart"]()
    run(session, 3)
    assert not session.scene.result().is_assisted


def test_many_planes_fly_one_course_and_all_are_drawn(start):
    session = start("lake-run", others=["swift", "heron", "kestrel"])
    assert sum(item.shadow is not None for item in session.frame().items) == 4
    session.play_out(20)
    world = session.scene.flight.world
    assert [flyer.aircraft.name for flyer in world.flyers] == [
        "Kestrel",
        "Swift",
        "Heron",
        "Kestrel",
    ]
    assert min(flyer.rings_passed for flyer in world.flyers) >= 4
    assert session.scene.flight.modes[1].splits[3] < session.scene.flight.modes[2].splits[3]

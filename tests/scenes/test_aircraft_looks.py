"""The aircraft from outside, and from the cockpit."""

import math

import numpy as np
import pytest
from pyglm import glm

from game.errors import PlayerError
from game.frame import Frame, Shape, View
from game.geometry import shapes
from game.geometry.mesh import JOINT, face_normals
from game.geometry.transforms import FORWARD, RIGHT, UP, turn
from game.scenes.flight.look.interior.cutaway import without_cockpit
from game.scenes.flight.look.interior.dials import Dials, Joint
from game.scenes.flight.look.interior.styles import STYLES
from game.storage import hangar
from game.world.controls import STEP_S, Controls
from game.world.plane.effects import STREAKS

SHIPPED = ["kestrel", "swift", "heron", "wren", "albatross", "buzzard"]
WEDGE = "v -3 0 1\nv 3 0 1\nv 0 0 -2\nv 0 1 1\nf 1 2 3\nf 1 3 4\nf 2 4 3\nf 1 4 2\n"


@pytest.fixture
def flown(start):
    def scene_after(aircraft, seconds=0, cockpit=False, **controls):
        scene = start("free-flight", aircraft=aircraft).scene
        if cockpit:
            scene.actions["camera"]()
        for _ in range(round(seconds / STEP_S)):
            scene.step(Controls(**controls))
        return scene

    return scene_after


def moved(point, joint):
    """As the shader moves it."""
    hinge, axis = glm.dvec3(*joint[:3]), glm.dvec3(*joint[4:7])
    return hinge + turn(float(joint[7]), axis) * (glm.dvec3(*point) - hinge)


def given_off(scene):
    """The sprites near the plane, as offsets from it. Farther off, chimneys smoke."""
    sprites = scene.frame(1).sprites.copy()
    sprites[:, :3] -= scene.player.flyer.pose.position.to_tuple()
    return sprites[np.linalg.norm(sprites[:, :3], axis=1) < 200]


def test_a_glider_has_no_throttle_and_its_motor_makes_no_streaks(flown):
    glider, jet = (flown(name, 1, boost=True) for name in ("albatross", "kestrel"))
    assert len(given_off(jet)) > STREAKS
    assert not len(given_off(glider))
    assert jet.readouts().instruments.throttle > 0
    assert glider.readouts().instruments.throttle is None
    assert 0 < glider.readouts().instruments.boost < 1


def test_only_jets_have_a_flame(flown):
    alight = [name for name in SHIPPED if len(given_off(flown(name)))]
    assert alight == ["kestrel", "swift", "heron", "buzzard"]


def test_the_stunt_plane_lays_smoke_only_while_it_boosts(flown):
    def puffs(**controls):
        sprites = given_off(flown("wren", 1.5, **controls))
        return sprites[sprites[:, 7] == Shape.SMOKE, :3]

    assert not len(puffs())
    distances = np.linalg.norm(puffs(boost=True), axis=1)
    assert distances.min() < 5 < 80 < distances.max()


def test_the_propeller_turns_and_blurs_into_a_disc(flown):
    idling, racing = (flown("wren", 2, throttle=throttle) for throttle in (0, 1))
    _body, _wheels, blades, disc = racing.frame(1).items[:4]
    assert max(blades.material.opacity, disc.material.opacity) < 0.2

    def blade(alpha):
        body, _wheels, blades = idling.frame(alpha).items[:3]
        assert blades.is_solid
        return glm.inverse(body.transform) * blades.transform * glm.dvec4(UP, 0)

    assert 0.05 < glm.distance(blade(0), blade(1)) < 0.5


@pytest.mark.parametrize("name", SHIPPED)
def test_right_rudder_swings_only_the_fins_and_to_the_right(name):
    airframe = hangar.load(name).model.airframe
    mesh, joints = airframe.parts[0].mesh, airframe.joints(elevator=0, aileron=0, rudder=1)
    swinging = np.flatnonzero(joints[:, 7])
    assert len(swinging) in (1, 2)
    for joint in swinging:
        middle = mesh.points[mesh.vertices[:, JOINT] == joint].mean(0)
        assert moved(middle, joints[joint]).x > middle[0] + 0.04


def test_the_chase_distance_follows_the_size():
    wren, kestrel, buzzard = (
        hangar.load(name).model.airframe.chase_scale for name in ("wren", "kestrel", "buzzard")
    )
    assert kestrel == pytest.approx(1, abs=0.02)
    assert wren < 0.7 < 1.25 < buzzard


def test_ribs_that_a_wing_does_not_have_are_refused(tmp_path):
    file = tmp_path / "plank.toml"
    file.write_text(
        'paint.red.colour = "#ff0000"\n[[wing]]\npaints = ["red"]\n'
        "ribs = [[0, 0, 0, 1], [4, 0, 0, 1]]\nmoving_ribs = [0, 2]"
    )
    with pytest.raises(PlayerError, match="moving_ribs"):
        hangar.load(str(file))


def test_the_dials_read_true(flown):
    flyer = flown("kestrel").player.flyer
    heading, pitch, bank = map(math.radians, (90, 30, 40))
    attitude = turn(-heading, UP) * turn(pitch, RIGHT) * turn(bank, FORWARD)
    flyer.plane.wind_mps = glm.dvec3()
    flyer.plane.velocity = glm.dvec3(math.sqrt((500 / 3.6) ** 2 - 25**2), 25, 0)
    pose = flyer.pose._replace(position=glm.dvec3(0, 2250, 0), attitude=attitude, spool=0.5)
    joints = Dials(STYLES["fighter"], flyer, "metric").joints(flyer, pose, 0)

    def points_at(joint, start=UP):
        centre = glm.dvec3(*joints[joint, :3])
        return moved(centre + start, joints[joint]) - centre

    def clock_deg(joint, start=UP):
        return math.degrees(math.atan2(*points_at(joint, start).xy))

    # Half way round 1000 km/h, half way up to 50 m/s, half power, and east at the top.
    needles = [Joint.AIRSPEED, Joint.CLIMB, Joint.POWER, Joint.HUNDREDS, Joint.THOUSANDS]
    assert [clock_deg(each) for each in needles] == pytest.approx([0, -15, 0, 90, 81], abs=0.1)
    assert clock_deg(Joint.CARD, RIGHT) == pytest.approx(0, abs=0.1)
    # The ball's sky leans as the real one does, and in a climb it rolls toward the pilot.
    assert clock_deg(Joint.BALL) == pytest.approx(-40, abs=0.1)
    assert points_at(Joint.BALL).z == pytest.approx(math.sin(pitch), abs=1e-3)


def test_the_dials_follow_the_players_units(flown):
    scene = flown("kestrel", cockpit=True)
    metres = scene.frame(1).items[0].joints[Joint.HUNDREDS, 7]
    scene.comfort.units = "aviation"
    assert scene.frame(1).items[0].joints[Joint.HUNDREDS, 7] == pytest.approx(metres * 3.28084)


def test_the_panel_keeps_its_place_on_the_screen(flown):
    def corner(scene, alpha):
        frame = scene.frame(alpha)
        place = (frame.items[0].transform * glm.dvec4(6, 1, 0, 1)).xyz
        return frame.view.project(place, 16 / 9).xy

    level = corner(flown("kestrel", cockpit=True), 1)
    turning = flown("kestrel", 0.5, cockpit=True, roll=1, pitch=1)
    assert all(glm.distance(corner(turning, alpha), level) < 1e-9 for alpha in (0, 0.4, 1))
    for turning.comfort.fov_deg in (45, 90):
        assert glm.distance(corner(turning, 1), level) < 0.04


@pytest.mark.parametrize("name", [*SHIPPED, "wedge.obj"])
def test_the_way_ahead_is_open_and_nothing_pokes_through_the_panel(flown, develop, tmp_path, name):
    (tmp_path / "wedge.obj").write_text(WEDGE)
    scene = flown(name if name in SHIPPED else str(tmp_path / name), cockpit=True)
    frame = scene.frame(1)
    near = [item for item in frame.items if item.is_solid and item.joints is not None]
    assert len(near[0].mesh.triangles) + len(near[1].mesh.triangles) < 1750

    def picture(items, view=frame.view):
        return develop(Frame(view, items=items, ambient=(1, 1, 1)))

    nothing, inside, whole = picture([]), picture(near[:2]), picture(near)
    covered = (whole != nothing).any(2)
    assert not covered[72:104, 140:180].any()
    assert covered[135:, 100:220].all()
    assert (whole == inside)[132:, 100:220].all()
    behind = View(frame.view.eye, frame.view.rotation * turn(math.pi, UP), 66, frame.view.near_m)
    covered = (picture(near, behind) != nothing).any(2)
    assert covered[:100].mean() < 0.2
    assert covered[165:, 120:200].all()


@pytest.mark.parametrize("fov_deg", [45, 62, 78, 103])
def test_no_gap_opens_between_the_panel_and_the_nose(flown, develop, fov_deg):
    scene = flown("wren", cockpit=True)
    scene.comfort.fov_deg = fov_deg
    frame = scene.frame(1)
    column = develop(Frame(frame.view, items=frame.items[:3], ambient=(1, 1, 1)))[90:, 160]
    is_covered = (column != column[0]).any(1)
    assert is_covered[is_covered.argmax() :].all()


def test_the_cut_takes_the_well_and_nothing_else():
    deck = without_cockpit(shapes.square().placed((0, 0, 0), (5, 1, 5)), eye=(0, 1, 0))
    normals = face_normals(deck.points, deck.triangles)
    assert (normals[:, 1] >= 0).all()
    assert normals[:, 1].sum() / 2 == pytest.approx(100 - 1.36 * 1.65)

"""What a free flight shows and tells: on the ground, in a landing, and while exploring."""

import numpy as np
import pytest
from pyglm import glm

from game.frame import Shape, View
from game.geometry.transforms import FORWARD, UP, direction, facing
from game.scenes.flight.effects.wreckage import SCORCH
from game.scenes.readouts import Banner, Readouts
from game.ui.drawing.canvas import Canvas
from game.ui.hud.hud import Hud
from game.ui.widgets.panels import Notices
from game.world.controls import HANDS_OFF, Controls
from game.world.flight import gear
from game.world.flight.events import Event
from game.world.flight.world import FlightWorld
from game.world.plane.aircraft import Aircraft

LAKE, FIELD = glm.dvec3(9540, 0, 19980), glm.dvec3(6000, 0, 9000)
SLOWING = Controls(throttle=2 / 9, brake=True)


def fly(scene, seconds, controls=HANDS_OFF):
    for _ in range(round(seconds * 120)):
        scene.step(controls)
    return scene.readouts()


def put(scene, place, velocity):
    scene.flight.world.relaunch(scene.player.flyer, place, velocity)
    return scene.player.flyer


def test_a_key_parks_the_plane_on_each_base_where_it_casts_a_shadow(start, develop):
    scene = start("islands").scene
    assert [symbol for symbol, _ in scene.readouts().map.sites] == ["runway", "ship"]
    for name in ("Airfield", "Carrier"):
        scene.actions["hop"]()
        readouts = fly(scene, 0.5)
        (marker,) = [each for each in readouts.markers if each.label.startswith(name)]
        assert marker.is_only_on_map and scene.player.flyer.plane.on_wheels
        assert (readouts.instruments.height_m, readouts.status) == (
            0,
            "{faster} OPENS THE THROTTLE",
        )
    frame = scene.frame(1)
    shaded = develop(frame)
    for item in frame.items:
        item.shadow_floor_m = None
    assert ((develop(frame) - shaded).min(2) > 25).sum() > 100
    put(scene, scene.player.flyer.pose.position + UP * 10, FORWARD * 135)
    assert scene.readouts().instruments.height_m == pytest.approx(11.7, abs=0.1)


@pytest.mark.parametrize("looks_back", [False, True])
def test_a_take_off_from_a_runway_over_water_is_seen_from_above_it(start, looks_back):
    scene = start("free-flight").scene
    scene.actions["hop"]()
    flyer, world = scene.player.flyer, scene.flight.world
    fly(scene, 0.5)
    runway_m, gaps_m, spray = gear.platform_under(flyer, world.time_s), [], 0
    fly(scene, 3, Controls(throttle=1, boost=True))
    while gear.shown_height_m(flyer, world.time_s) < 20:
        scene.step(Controls(pitch=1, boost=True, look_back=looks_back))
        gaps_m.append(scene.player.view(1).eye.y - runway_m)
        spray += (scene.frame(1).sprites[:, 7] == Shape.SPRAY).sum()
    assert scene.terrain.is_water(*flyer.position.xz)
    assert min(gaps_m) > 1.5 and not spray


def test_the_glider_is_told_the_key_that_moves_it(start):
    scene = start("farmland", aircraft="albatross").scene
    scene.actions["hop"]()
    assert "{boost}" in fly(scene, 0.1).status
    assert fly(scene, 1, Controls(boost=True)).instruments.speed_mps > 2


@pytest.mark.parametrize(("rise", "most_sink_mps"), [(0, 3.5), (0.15, 8)])
def test_a_plane_that_is_slowed_and_left_alone_lands_softly(plain, rise, most_sink_mps):
    plain.heights[:] = 10 + np.abs(np.arange(64) - 32)[:, None] * 10 * rise
    world, events = FlightWorld(plain), []
    world.add_flyer(Aircraft(), UP * 110, FORWARD * 90)
    while not any(event.kind in ("stop", "crash") for event in events):
        events += world.step([SLOWING])
    assert [event.kind for event in events] == ["touchdown", "stop"]
    assert events[0].amount < most_sink_mps


@pytest.mark.parametrize(
    ("speed_mps", "warning", "reason"),
    [(60, "SINKING FAST", "too hard"), (140, "PULL UP", "gear was up")],
)
def test_a_failed_landing_is_warned_of_and_keeps_its_reason(start, speed_mps, warning, reason):
    scene = start("farmland").scene
    scene.flight.world.forest = None
    place = FIELD + UP * (scene.terrain.surface(*FIELD.xz) + 30)
    put(scene, place, direction(0, -0.6) * speed_mps).plane.throttle = 0
    scene.flight.mode.combo.follow([Event("stunt", place, 0, what="loop")])
    assert fly(scene, 0.25).instruments.warning.partition(":")[0] == warning
    detail = fly(scene, 1.5).banner.detail
    assert reason in detail and "Lost a combo" in detail


def test_a_dive_into_a_field_is_no_failed_landing_and_leaves_a_soft_edged_mark(start, develop):
    scene = start("farmland").scene
    scene.flight.world.forest = None
    ground = FIELD + UP * scene.terrain.surface(*FIELD.xz)
    put(scene, ground + UP * 30, direction(0, -1.4) * 140)
    assert fly(scene, 1).banner.detail.startswith("Flew into the ground")
    frame = scene.frame(1)
    (mark,) = [item for item in frame.items if item.material is SCORCH]
    frame.view = View(glm.dvec3(mark.transform[3]) + UP * 25, facing(-UP, FORWARD))
    frame.items, frame.sprites = [], frame.sprites[:0]
    bare = develop(frame).sum(2)
    frame.items = [mark]
    left = develop(frame).sum(2) / bare
    assert left.min() < 0.4
    assert ((left > 0.82) & (left < 0.97)).mean() > 0.03


@pytest.mark.parametrize(
    ("over", "roll", "lowers"), [(FIELD, 0, True), (FIELD, 1, False), (LAKE, 0, False)]
)
def test_the_gear_drops_only_for_an_approach(start, over, roll, lowers):
    scene = start("farmland").scene
    flyer = put(scene, over + UP * (scene.terrain.surface(*over.xz) + 110), FORWARD * 98)
    fly(scene, 1.5, Controls(roll=roll, brake=True))
    assert (flyer.plane.speed_mps < 90, flyer.plane.gear_down) == (True, lowers)


def test_tiny_combos_pass_in_silence_and_a_graze_is_no_reward(start):
    scene = start("farmland").scene
    put(scene, LAKE + UP * 12, direction(0, 0.2) * 135)
    assert fly(scene, 0.2).status == ""
    assert (fly(scene, 2.5).popups, scene.flight.mode.score > 0) == ([], True)
    put(scene, LAKE + UP * 1.5, glm.dvec3(0, -6, -140))
    scene.flight.mode.combo.points = 500
    assert [popup.text[:7] for popup in fly(scene, 0.5).popups] == ["Touched"]


def test_a_secret_is_only_hinted_at_and_pays_by_name(start):
    scene = start("farmland").scene
    secret = next(each for each in scene.venue.secrets if each.site == "hill").place
    put(scene, secret - FORWARD * 300, FORWARD * 135)
    readouts = scene.readouts()
    assert ("Secrets", "0 / 10  hot!") in readouts.tallies
    assert all(glm.distance(marker.place, secret) > 100 for marker in readouts.markers)
    put(scene, secret - FORWARD * 30, FORWARD * 135)
    popups = [popup.text for popup in fly(scene, 0.3).popups]
    assert popups == ["Secret  +1,000", "Summit egg: secret 1 of 10"]
    assert scene.flight.mode.combo.points >= 1000
    put(scene, secret + UP * 500, FORWARD * 135)
    assert "Barrel roll: stunt 1 of" in fly(scene, 1.6, Controls(barrel=True)).popups[-1].text


@pytest.mark.parametrize("size", [(800, 450), (1280, 720)])
@pytest.mark.parametrize("readouts", [Readouts(status="COMBO"), Readouts(banner=Banner("A", "b"))])
def test_notices_keep_off_the_words_of_the_hud(monkeypatch, size, readouts):
    canvas, notices, words, boxes = Canvas(), Notices(), [], []
    canvas.begin(size)
    monkeypatch.setattr(canvas, "text", lambda text, x, y, *a, **k: text and words.append(y - 8))
    Hud().draw(canvas, readouts, View(glm.dvec3(), glm.dquat()), "metric", {})
    baselines = list(words)
    monkeypatch.setattr(canvas, "rect", lambda x, y, w, h, colour: boxes.append((y, y + h)))
    for text in "abc":
        notices.add(text)
    notices.draw(canvas)
    assert baselines and boxes
    assert not any(top < y < bottom for top, bottom in boxes for y in baselines)


def test_the_chase_camera_sees_over_the_biplane(start):
    scene = start("farmland", aircraft="wren").scene
    pose, view = scene.player.flyer.pose, scene.frame(1).view
    points = scene.stage.models[0].airframe.parts[0].mesh.points[::5].tolist()
    top = max(view.project(pose.place(glm.dvec3(*point)), 16 / 9).y for point in points)
    assert view.project(pose.position + pose.attitude * FORWARD * 300, 16 / 9).y - top > 0.25

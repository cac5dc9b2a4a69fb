"""Each key, button and move of the mouse in release 1.0's manual still does what that says."""

import pytest
from pyglet.math import Vec2
from pyglm import glm

from game import paths
from game.scenes.studio.recipe import Thing
from game.states.menus.pages.kinds import KINDS
from game.ui.hud.lens import Lens
from tests.isolation import NOW
from tests.states.driving import click, drag, drawn_text, hold, play, plug, tap, top, until

pytestmark = pytest.mark.usefixtures("unrendered")


def view(app):
    return app.states[0].frame().view


def range_of(app, place):
    return glm.distance(view(app).eye, place)


def spot_of(app, place):
    return Lens(app.canvas, view(app)).show(place)[:2]


def assert_zooms(app, place):
    def wheel(notches):
        app.events.on_mouse_scroll(20, 20, 0, notches)

    for way, act in (
        (1, lambda: hold(app, "F")),
        (-1, lambda: hold(app, "R")),
        (1, lambda: wheel(-2)),
        (-1, lambda: wheel(2)),
    ):
        before = range_of(app, place())
        act()
        hold(app, seconds=1)
        assert (range_of(app, place()) / before - 1) * way > 0.05


def assert_orbits(app, place, *acts):
    for act in acts:
        before = view(app).eye - place()
        act()
        hold(app, seconds=0.5)
        after = view(app).eye - place()
        assert glm.length(after) == pytest.approx(glm.length(before), rel=0.02)
        assert glm.distance(before, after) > 0.01 * glm.length(before)


@pytest.mark.parametrize("level", ["free-flight", "solar-system", "bounce", "studio"])
def test_everywhere(app, monkeypatch, level):
    play(app, level)
    monkeypatch.setattr(app, "_set_fullscreen", (wanted := []).append)
    for key, screen in (("P", "Pause"), ("ESCAPE", "Pause"), ("F1", "Help")):
        for shown in (screen, "Fly"):
            tap(app, key)
            assert top(app) == shown
    for shown in ("Pause", "Fly"):
        click(app, (300, 40))
        assert top(app) == shown
    assert "frames/s" not in drawn_text(app, monkeypatch)
    tap(app, "F3", "BRACKETLEFT", "F11", "F12")
    app.saver.flush()
    assert "frames/s" in drawn_text(app, monkeypatch) and app.display.renderer.antialias
    (picture,) = paths.screenshots().iterdir()
    assert str(picture) in app.notices.current()[-1] and wanted == [True]


def test_the_menu_flies_a_world_with_new_land(app):
    app.show_menu()
    free = next(kind for kind in KINDS if kind.title == "Free flight")
    app.states[0].board.buttons[free.title].press()
    tap(app, "N")
    until(app, lambda: top(app) == "Fly")
    entry = app.states[0].loaded.entry
    assert entry.level.terrain.seed != play(app, entry.id).venue.level.terrain.seed


@pytest.mark.parametrize("device", ["keys", "gamepad"])
def test_flight(app, device):
    scene, pad = play(app, "balloon-fair"), plug(app)

    def flown(key, button):
        """Gives the flyer, after a fresh start with that key, button or tilt held."""
        scene.restart()
        if device == "keys":
            hold(app, key)
        elif isinstance(button, tuple):
            pad.on_stick_motion(None, button[0], Vec2(*button[1:]))
            hold(app)
            pad.on_stick_motion(None, button[0], Vec2())
        elif button.endswith("trigger"):
            pad.on_trigger_motion(None, button, 1)
            hold(app)
            pad.on_trigger_motion(None, button, 0)
        else:
            pad.on_button_press(None, button)
            hold(app)
            pad.on_button_release(None, button)
        return scene.player.flyer

    plain = flown("O", "guide")
    assert flown("UP", ("leftstick", 0, 1)).nose.y > plain.nose.y + 0.02
    assert flown("DOWN", ("leftstick", 0, -1)).nose.y < plain.nose.y - 0.02
    assert flown("LEFT", ("leftstick", -1, 0)).plane.bank < -0.1
    assert (banked := flown("RIGHT", ("leftstick", 1, 0))).plane.bank > 0.1
    hold(app, seconds=2)
    assert abs(banked.plane.bank) < 0.05
    assert flown("_9", ("rightstick", 0, 1)).plane.throttle > plain.plane.throttle
    assert flown("_0", ("rightstick", 0, -1)).plane.throttle < plain.plane.throttle
    assert flown("LSHIFT", "a").plane.speed_mps > plain.plane.speed_mps + 0.5
    for button in ("b", "lefttrigger"):
        assert flown("B", button).plane.speed_mps < plain.plane.speed_mps - 0.5
    assert not scene.flight.world.projectiles
    for button in ("righttrigger", "rightshoulder"):
        flown("SPACE", button)
        assert scene.flight.world.projectiles
    for kind in ("cockpit", "fly-by", "chase"):
        flown("C", "x")
        assert scene.player.cameras.kind == kind
    flown("A", "back")
    assert scene.player.seat.is_engaged
    flown("LEFT", ("leftstick", -1, 0))
    assert not scene.player.seat.is_engaged
    before = scene.flight
    tap(app, "R") if device == "keys" else pad.on_button_press(None, "y")
    assert scene.flight is not before


def test_free_flight(app, tmp_path):
    """K and J are in test_players_files.py."""
    scene = play(app, "free-flight")
    for digit in range(10):
        tap(app, f"_{digit}")
        assert scene.player.flyer.plane.throttle == digit / 9
    before = scene.frame(1)
    tap(app, "L", "F", "W")
    assert not scene.terrain.water and scene.stage.wireframe
    assert scene.frame(1).fog.mode != before.fog.mode

    (tmp_path / "wedge.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 2\nf 1 2 3\n")
    app.events.on_file_drop(0, 0, [str(tmp_path / "wedge.obj")])
    until(app, lambda: top(app) == "Fly")
    stored = set()
    for key in "TY":
        tap(app, key)
        app.saver.flush()
        stored.add((paths.saves() / "turns.json").read_text())
    assert len(stored) == 2


def test_the_solar_system(app):
    """G, and a click on a body, are in test_app.py."""
    scene = play(app, "solar-system")
    clock, viewer = scene.clock, scene.viewer

    def sun():
        return viewer.system.places["Sun"]

    speed = clock.speed
    tap(app, "PERIOD")
    assert clock.speed > speed
    tap(app, "COMMA", "COMMA", "B")
    assert -speed < clock.rate < 0
    tap(app, "E")
    assert f"{clock.moment:%Y-%m-%d}" == "2027-08-02"
    tap(app, "N", "H")
    assert abs(clock.moment - NOW).total_seconds() < 1 and not viewer.subject
    tap(app, "TAB")
    assert viewer.subject == "Sun"
    hold(app, seconds=3)
    arrows = [lambda key=key: tap(app, key) for key in ("LEFT", "RIGHT", "UP", "DOWN")]
    assert_orbits(app, sun, *arrows, lambda: drag(app, (200, 150), (260, 150)))
    assert_zooms(app, sun)
    for key, way in zip("WSAD", ((0, 0, -1), (0, 0, 1), (-1, 0, 0), (1, 0, 0)), strict=True):
        before = view(app)
        hold(app, key)
        hold(app)
        moved = glm.normalize(view(app).eye - before.eye)
        assert viewer.camera.free and glm.dot(moved, before.rotation * glm.dvec3(*way)) > 0.9
    before = view(app)
    tap(app, "LEFT")
    hold(app)
    assert view(app).rotation != before.rotation
    for key, name in zip("TOL", ("true_scale", "orbits", "sunlight"), strict=True):
        was = getattr(scene.shown, name)
        tap(app, key)
        assert getattr(scene.shown, name) != was


def test_bounce(app):
    scene = play(app, "bounce")
    for more, less, read in (
        ("UP", "DOWN", lambda: scene.aim.angle_deg),
        ("RIGHT", "LEFT", lambda: scene.aim.speed_mps),
        ("_2", "_1", lambda: scene.gravity),
        ("_4", "_3", lambda: scene.restitution),
    ):
        before = read()
        tap(app, more)
        assert read() > before
        tap(app, less, less)
        assert read() < before
    tap(app, "SPACE")
    drag(app, (300, 200), (330, 170))
    assert scene.throws == [2] and scene.result().is_assisted
    tap(app, "R")
    assert scene.throws == [0]


def test_the_studio(app):
    scene = play(app, "studio")
    editor, start = scene.editor, scene.editor.recipe

    def target():
        return view(app).target

    tap(app, "TAB")
    assert editor.picked == ("object", 0)
    click(app, spot := spot_of(app, scene.readouts().markers[2].place))
    assert editor.picked == ("object", 2)
    drag(app, spot, (spot[0] - 40, spot[1]))
    assert glm.distance(spot_of(app, scene.readouts().markers[2].place), spot) > 15
    for key, gone in (("DELETE", 1), ("Z", 0), ("Y", 1)):
        tap(app, key)
        assert len(editor.recipe.object) == len(start.object) - gone
    tap(app, "DOWN", "DOWN", "ENTER")
    assert len(editor.recipe.object) == len(start.object)
    tap(app, "E")
    assert scene.pages.page == "look"
    while isinstance(editor.thing, Thing):
        tap(app, "TAB")
    assert editor.picked == ("light", 0)
    keys = [lambda key=key: hold(app, key) for key in "WSAD"]
    assert_orbits(app, target, *keys, lambda: drag(app, (300, 40), (340, 40)))
    assert_zooms(app, target)

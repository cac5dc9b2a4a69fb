"""What a teacher does in front of a class: hide the pause menu, and change the fog and the land."""

import pytest
from pyglm import glm

from game.world.sky import weather
from tests.states.driving import click, drawn_text, play, plug, tap, top, until

pytestmark = pytest.mark.usefixtures("unrendered")


def lines_drawn(app, monkeypatch):
    app.canvas._held.clear()
    return set(drawn_text(app, monkeypatch).split("\n"))


def go_to(app, label):
    menu = app.states[-1].menu
    for _row in menu.rows:
        if menu.focused.label != label:
            tap(app, "DOWN")
    assert menu.focused.label == label


def labels(app):
    return [row.label for row in app.states[-1].menu.rows]


def open_panel(app, title):
    tap(app, "P")
    go_to(app, title)
    tap(app, "ENTER")


def test_a_pause_hides_its_menu_and_a_click_on_a_hidden_row_only_resumes(app):
    scene = play(app, "bounce")
    tap(app, "P", "UP")
    assert app.states[-1].menu.focused.label == "Quit"
    time_s = scene.time_s
    tap(app, "H")
    hidden = b"".join(app.canvas.quads)
    app.canvas.begin(app.canvas._size)
    app.states[0].draw(app.canvas)
    assert hidden == b"".join(app.canvas.quads)
    tap(app, "ENTER")
    assert (top(app), app.states[-1].is_hidden, scene.time_s) == ("Pause", False, time_s)
    go_to(app, "Settings")
    spot = app.canvas.width / 2, app.states[-1].menu._places[app.states[-1].menu.focus] + 9
    plug(app).on_button_press(None, "x")
    click(app, spot)
    assert top(app) == "Fly"


def test_the_ball_is_aimed_and_thrown_with_keys_mouse_and_gamepad(app, monkeypatch):
    scene = play(app, "bounce")
    tap(app, "UP", "RIGHT", "RIGHT")
    assert (scene.aim.angle_deg, scene.aim.speed_mps) == (31, 3.2)
    assert {"31°", "3.2 m/s", "0, par 1", "Kinetic"} <= lines_drawn(app, monkeypatch)
    app.states[0].drag((300, 300), (340, 320), (40, 20))
    app.states[0].drop()
    assert (scene.aim.angle_deg, scene.aim.speed_mps, scene.throws) == (24, 4.2, [1])
    pad = plug(app)
    pad.on_button_press(None, "rightshoulder")
    pad.on_dpad_motion(None, (0, -1))
    pad.on_button_press(None, "a")
    assert (scene.aim.angle_deg, scene.throws) == (29, [1, 1])
    assert {"Angle and power", "A", "Throw"} <= lines_drawn(app, monkeypatch)


def test_the_fog_key_shows_the_formula_and_never_clears_a_scored_level(app, monkeypatch):
    scene, seen = play(app, "first-flight"), []
    for _ in range(4):
        tap(app, "F")
        seen.append(scene.stage.fog_control.choice)
    assert seen == ["linear", "exp", "exp2", "own"]
    assert "exp(−d·z)" in lines_drawn(app, monkeypatch)
    assert app.states[0].side_panels() == []


def test_the_fog_and_the_land_are_chosen_in_flight_and_the_plane_keeps_its_place(app):
    older = play(app, "free-flight")
    app.states[0].session.play_out(1)
    open_panel(app, "Fog")
    tap(app, "LEFT")
    assert labels(app) == ["Fog", "Mode", "Back"]
    tap(app, "RIGHT", "RIGHT")
    assert labels(app) == ["Fog", "Mode", "Density", "Linear start", "Colour", "Back"]
    tap(app, "RIGHT")
    before_m = weather.visibility_m(older.frame(1).fog)
    tap(app, "DOWN", *["RIGHT"] * 4, "DOWN", "RIGHT")
    fog = older.frame(1).fog
    assert (fog.mode, weather.visibility_m(fog)) == ("exp", pytest.approx(before_m / 2, rel=0.1))
    assert older.frame(1).sky.veil
    tap(app, "ESCAPE")
    go_to(app, "Land")
    tap(app, "ENTER", "RIGHT")
    until(app, lambda: app.states[0].scene is not older)
    newer, was = app.states[0].scene, older.player.flyer
    assert (top(app), newer.venue.level.terrain.generator) == ("SidePanelScreen", "smooth")
    assert (newer.terrain.heights != older.terrain.heights).mean() > 0.9
    assert newer.stage.fog_control.fog is older.stage.fog_control.fog
    flyer = newer.player.flyer
    assert flyer.position.xz == was.position.xz
    assert glm.dot(glm.normalize(flyer.nose.xz), glm.normalize(was.nose.xz)) > 0.99
    assert flyer.position.y >= was.position.y
    assert newer.terrain.clearance(flyer.position) >= 30
    assert labels(app) == ["Land", "Kind", "Smooth grid", "Back"]
    tap(app, "LEFT", "DOWN", "LEFT")
    wanted = app.states[0]._reloader.wanted.level.terrain
    assert (wanted.generator, wanted.depth) == ("fractal", 7)
    click(app, (app.canvas.width - 9, 300))
    assert top(app) == "Fly"

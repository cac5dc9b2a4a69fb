"""The pause menu's sky and the photo mode, through the window's events."""

import numpy as np
import pytest
from PIL import Image
from pyglm import glm

from game import paths
from game.geometry.transforms import FORWARD, heading_of
from game.storage.level_files import levels
from game.ui.widgets import panels
from game.ui.widgets.menu import PAD
from tests.states.driving import click, play, plug, tap, top, until


def focus(app, label):
    menu = app.states[-1].menu
    for _ in menu.rows:
        if menu.focused.label == label:
            return menu.focused
        tap(app, "DOWN")
    return None


def enter_photo(app):
    tap(app, "P")
    focus(app, "Photo mode")
    tap(app, "ENTER")
    assert top(app) == "Photo"


def hold(app, name, ticks):
    app.devices.press(name)
    for _ in range(ticks):
        app.states[-1].update(0.1)
    app.devices.release(name)


def seen(app):
    return app.states[-1].frame()


def test_free_flight_chooses_its_hour_and_weather_and_keeps_them(app):
    scene = play(app, "free-flight")
    tap(app, "P")
    hour = focus(app, "Hour")
    hour.slide(1)
    tap(app, "RIGHT", "RIGHT")
    assert hour.value() == "01:00"
    focus(app, "Weather")
    tap(app, "RIGHT", "RIGHT", "P", "R")
    assert top(app) == "Fly"
    assert seen(app).sky.night == 1
    assert seen(app).weather.rain > 0
    assert scene.stage.clock.hour == pytest.approx(1, abs=0.01)


def test_the_camera_flies_looks_and_zooms_and_the_picture_has_no_words(app):
    scene = play(app, "free-flight")
    enter_photo(app)
    start, time_s = seen(app).view, scene.time_s
    hold(app, "W", 10)
    assert glm.dot(seen(app).view.eye - start.eye, start.rotation * FORWARD) > 10
    app.events.on_mouse_press(250, 100, 1, 0)
    app.events.on_mouse_drag(300, 100, 50, 0, 1, 0)
    app.events.on_mouse_release(300, 100, 1, 0)
    app.events.on_mouse_scroll(250, 100, 0, 3)
    view = seen(app).view
    turned = heading_of(view.rotation * FORWARD) - heading_of(start.rotation * FORWARD)
    assert np.degrees(turned) % 360 == pytest.approx(start.fov_deg / 4, abs=1)
    assert view.fov_deg < start.fov_deg * 0.85

    tap(app, "F12")
    click(app, (app.canvas.width - 5, 5))
    tap(app, "F12")
    app.saver.flush()
    with_panel, without = (np.asarray(Image.open(p)) for p in sorted(paths.screenshots().iterdir()))
    assert with_panel.std() > 20
    assert np.array_equal(with_panel, without)

    hold(app, "Q", 100)
    eye = seen(app).view.eye
    assert eye.y > scene.terrain.surface(eye.x, eye.z)
    assert scene.time_s == time_s
    tap(app, "ESCAPE")
    assert top(app) == "Pause"
    assert glm.distance(seen(app).view.eye, start.eye) < 2


def test_a_race_for_two_is_one_picture_and_gets_its_own_hour_back(app):
    app.play(levels.find("first-flight").with_keys({"players": 2}))
    until(app, lambda: top(app) == "Fly")
    noon = seen(app).sky
    enter_photo(app)
    assert focus(app, "Weather") is None
    focus(app, "Hour").slide(0)
    assert (seen(app).sky.night, seen(app).beside) == (1, None)
    tap(app, "P")
    assert focus(app, "Hour") is None
    assert seen(app).sky.sun == noon.sun
    assert seen(app).beside


def test_a_notice_stands_clear_of_the_panel(app, monkeypatch):
    play(app, "free-flight")
    enter_photo(app)
    tops = []
    monkeypatch.setattr(panels, "note", lambda canvas, text, y, *_: tops.append(y) or 30)
    tap(app, "F12")
    until(app, lambda: tops)
    assert min(tops) > PAD + app.states[-1].menu.full_height


def test_a_gamepad_works_the_camera_once_the_panel_is_hidden(app):
    play(app, "free-flight")
    enter_photo(app)
    pad, photo, first = plug(app), app.states[-1], seen(app).view

    def push():
        for stick in ("leftstick", "rightstick"):
            pad.on_stick_motion(None, stick, (0, 0))
            pad.on_stick_motion(None, stick, (0, 1))
        pad.on_button_press(None, "rightshoulder")
        photo.update(0.1)
        return seen(app).view

    assert push() == first
    pad.on_button_press(None, "x")
    view = push()
    assert glm.dot(view.eye - first.eye, first.rotation * FORWARD) > 1
    assert (view.rotation * FORWARD).y > (first.rotation * FORWARD).y + 0.03
    assert view.fov_deg < first.fov_deg

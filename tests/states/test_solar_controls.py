"""The solar system through the keyboard and the gamepad."""

import pytest

from tests.states.driving import play, plug, tap, top


def test_keys_go_through_the_bodies_to_the_ground_and_into_a_flight(app, monkeypatch):
    from pyglet.window import key

    scene = play(app, "solar-system")
    tap(app, "TAB", "TAB")
    app.events.on_key_press(key.RSHIFT, 0)
    tap(app, "TAB")
    app.events.on_key_release(key.RSHIFT, 0)
    assert scene.viewer.subject == "Sun"

    flown = []
    monkeypatch.setattr(app, "play", flown.append)
    tap(app, "Y", "M")
    assert not flown
    next(row for row in scene.readouts().panel if row.label == "Earth").press()
    tap(app, "SPACE")
    app.states[0].session.play_out(3)
    tap(app, "U")
    # What lay in the middle of the Earth's sunny side has the Sun high in its sky.
    assert scene.viewer.sky.altitude(scene.viewer.sky.offsets["Sun"]) > 0.3

    tap(app, "J")
    app.events.on_text("45.98, 7.66")
    tap(app, "ENTER", "Y")
    assert [entry.level.heightmap.file for entry in flown] == ["geo:45.98,7.66"]


def test_a_gamepad_gives_a_lesson_and_works_the_panel(app):
    scene, pad = play(app, "moon-phases"), plug(app)

    def dpad(*ways):
        for way in ways:
            pad.on_dpad_motion(None, way)
            app.tick(0.02)
            pad.on_dpad_motion(None, (0, 0))

    dpad((1, 0), (1, 0), (-1, 0))
    assert scene.step_index == 1
    pad.on_button_press(None, "x")
    dpad((0, -1), (1, 0), (1, 0))
    assert (top(app), scene.step_index, scene.clock.rate) == ("Fly", 1, pytest.approx(60))

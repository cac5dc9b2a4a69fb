"""The solar system through the keyboard and the gamepad."""

from datetime import UTC, datetime

from game.input.keymap import Keymap
from game.input.legend import KeyLegend
from game.ui.drawing.canvas import Canvas
from game.ui.hud.markers import draw_markers
from tests.states.driving import play, plug, tap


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


def test_a_gamepad_gives_a_lesson_works_the_panel_and_orbits(app):
    scene, pad = play(app, "moon-phases"), plug(app)
    for button in ("rightshoulder", "rightshoulder", "leftshoulder"):
        pad.on_button_press(None, button)
    assert (scene.step_index, scene.clock.rate) == (1, 0)
    for _ in range(2):
        pad.on_dpad_motion(None, (1, 0))
        pad.on_dpad_motion(None, (0, 0))
    assert scene.clock.rate == 60

    before = scene.viewer.camera.offset_radii(scene.viewer.system).y
    pad.on_button_press(None, "b")
    pad.on_stick_motion(None, "leftstick", (0, -1))
    for _ in range(3):
        app.tick(0.1)
    assert scene.viewer.camera.offset_radii(scene.viewer.system).y < 0.95 * before
    assert (scene.viewer.subject, scene.clock.rate) == ("Earth", 60)

    # A held arrow repeats as a menu command, which must leave the panel alone.
    tap(app, "RIGHT")
    app.states[0].command("right")
    assert scene.clock.rate == 60


def test_months_keep_their_names_where_marss_loop_crosses_itself(app):
    scene = play(app, "retrograde-mars")
    scene.go_to(datetime(2024, 10, 1, tzinfo=UTC))
    scene.clock.skip(215)
    app.states[0].session.play_out(0.1)
    months = [each for each in scene.readouts().markers if each.label in ("Dec", "May")]
    december, may = draw_markers(app.canvas, months, scene.viewer.view(), taken=[])
    assert december.label[1] < december.spot[1] < may.spot[1] < may.label[1]
    tap(app, "N", "N", "B")
    assert (scene.step_index, scene.clock.backward) == (1, False)


def test_a_lesson_says_where_it_ends_and_its_help_has_each_label_once(app, monkeypatch):
    scene, written = play(app, "eclipse-from-the-ground"), []
    monkeypatch.setattr(Canvas, "text", lambda _canvas, words, *_, **__: written.append(words) or 0)
    for index, is_last in ((2, False), (3, True)):
        scene.begin_step(index)
        app.tick(0)
        assert ("The end" in written) == is_last
    table = KeyLegend(Keymap(scene.bindings, {}), (), inverted=False).table()
    assert [keys for keys, label in table if label == "Fly freely"] == ["W  A  S  D"]

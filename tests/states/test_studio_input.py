"""The lesson on transforms, given with a mouse and with a gamepad."""

from pyglet.math import Vec2

from tests.states.driving import click, drawn_text, play, plug, tap, top


def click_text(app, monkeypatch, words):
    """On the last place where they are drawn, each of which is centred."""
    spots, text = {}, app.canvas.text
    with monkeypatch.context() as patch:
        patch.setattr(
            app.canvas, "text", lambda *a, **k: spots.update({a[0]: a[1:3]}) or text(*a, **k)
        )
        app.touched()
        app.tick(0)
    x, y = spots[words]
    click(app, (x, y - 5))


def test_with_a_mouse(app, monkeypatch):
    scene = play(app, "transform-order")
    click_text(app, monkeypatch, "Next (N)")
    assert (top(app), scene.lesson.index) == ("Fly", 1)
    click_text(app, monkeypatch, "−1")
    assert "ROW 3, COLUMN 1" in drawn_text(app, monkeypatch)
    app.events.on_text("5/2")
    tap(app, "ENTER")
    assert scene.readouts().matrices.factors[0].rows[2][0] == 2.5


def test_with_a_gamepad(app, monkeypatch):
    scene, pad = play(app, "transform-order"), plug(app)

    def push(*buttons):
        for button in buttons:
            pad.on_button_press(None, button)
            app.tick(0.02)
            pad.on_button_release(None, button)

    push(*["rightshoulder"] * 5)
    assert "Next (RB)" in drawn_text(app, monkeypatch)
    panel, eye = app.states[0].hud.panel, scene.frame(0).view.eye
    pad.on_stick_motion(None, "leftstick", Vec2(0, -1))
    app.tick(0.05)
    pad.on_stick_motion(None, "leftstick", Vec2(0, 0))
    assert panel.focus == 0
    assert scene.frame(0).view.eye != eye
    while panel.focused.label != "Do it later":
        for way in (Vec2(0, -1), Vec2(0, 0)):
            pad.on_dpad_motion(None, way)
    push("a")
    assert scene.readouts().caption.is_praise
    push("b", "x")
    assert (scene.readouts().caption.is_praise, scene.pages.page) == (False, "matrix")


def test_keys_that_come_within_one_frame_find_the_rows_of_the_moment(app):
    scene, fly = play(app, "transform-order"), app.states[0]
    app.tick(0)
    fly.hud.panel.focus = [row.label for row in scene.panel()].index("Angle")
    for key in ("DELETE", "RIGHT"):
        fly.key(key)
    assert scene.editor.recipe.object == ()


def test_backspace_goes_back_in_a_lesson_and_deletes_nothing(app):
    scene = play(app, "transform-order")
    tap(app, "N", "N", "N", "BACKSPACE")
    assert (scene.lesson.index, len(scene.editor.recipe.object)) == (2, 1)


def test_the_rgb_page_multiplies_the_light_by_the_surface(app):
    scene = play(app, "colour-mixing")
    tap(app, *"NNNNN", "TAB")
    scene.editor.put(("light", 0, "colour"), "#00ffff")
    light, surface, given_back = (row[1].split() for row in scene.readouts().card.rows)
    assert (light, surface) == (["0.00", "1.00", "1.00"], ["1.00", "1.00", "0.00"])
    assert given_back == ["0.00", "1.00", "0.00"]

"""The loop itself: pausing, drawing, and what it holds of the driver. GL errors are checked."""

from unittest.mock import Mock

import pytest

from tests.states.driving import click, play, plug, tap, top, until


def test_a_second_click_at_the_same_spot_always_resumes(app):
    play(app, "free-flight")
    for y in range(60, int(app.canvas.height), 45):
        for wanted in ("Pause", "Fly"):
            click(app, (app.canvas.width / 2, y))
            assert top(app) == wanted


def test_losing_focus_or_the_gamepad_pauses_and_then_nothing_is_drawn(app, monkeypatch):
    play(app, "free-flight")
    app.devices.pads.unplug(Mock())
    assert top(app) == "Pause"
    plug(app).on_button_press(None, "start")
    assert top(app) == "Fly"
    app.events.on_deactivate()
    assert top(app) == "Pause"
    # The flight's last picture may still be waiting to be shown.
    app.display.swap_chain.flip()
    monkeypatch.setattr(app.window, "flip", flip := Mock())
    for _ in range(20):
        app.tick(0.02)
    assert flip.call_count == 1
    app.show_menu()
    app.events.on_hide()
    app.tick(0.02)
    assert flip.call_count == 1


def test_a_click_flies_to_a_planet_and_a_date_can_be_typed(app):
    scene = play(app, "solar-system")
    app.tick(0.02)
    x, y, _ = scene.frame(1).view.project(
        scene.viewer.system.places["Sun"], app.canvas.width / app.canvas.height
    )
    spot = ((1 + x) * app.canvas.width / 2, (1 - y) * app.canvas.height / 2)
    click(app, spot)
    assert (top(app), bool(scene.viewer.subject)) == ("Fly", True)
    tap(app, "G")
    app.events.on_text("2000-01-01 12:00")
    tap(app, "ENTER")
    assert scene.clock.days == pytest.approx(0, abs=0.01)


def test_no_shader_is_compiled_after_a_scene_has_begun(app):
    from game.render.opengl.programs import compiled

    def compiled_during(act):
        app.tick(0.02)
        before = compiled.cache_info().misses
        act()
        for _ in range(12):
            app.tick(0.25)
        return compiled.cache_info().misses - before

    compiled.cache_clear()
    play(app, "free-flight")
    assert compiled_during(lambda: tap(app, "K")) == 0
    assert compiled_during(lambda: tap(app, "C")) == 0
    solar = play(app, "solar-system")
    for act in (solar.actions["eclipse"], *[solar.actions["next"]] * 9, solar.actions["ground"]):
        assert compiled_during(act) == 0


def test_gl_objects_do_not_pile_up(app, monkeypatch):
    from pyglet import gl

    # Only the names made here count: the context also holds those of earlier tests.
    made = set()

    def noting(generate, exists):
        def noted(count, name):
            generate(count, name)
            made.add((exists, name._obj.value))

        return noted

    monkeypatch.setattr(gl, "glGenTextures", noting(gl.glGenTextures, "glIsTexture"))
    monkeypatch.setattr(gl, "glGenBuffers", noting(gl.glGenBuffers, "glIsBuffer"))
    counts = []
    for _ in range(3):
        for name in ("free-flight", "bounce", "studio"):
            play(app, name)
            app.tick(0.02)
        counts.append(sum(getattr(gl, exists)(name) for exists, name in made))
    assert 0 < counts[2] <= counts[1]


def test_a_change_of_quality_is_carried_through_in_the_pause(app):
    play(app, "free-flight")
    app.tick(0.02)
    app.events.on_deactivate()
    app.change_settings(quality="medium")
    app.touched()
    until(app, lambda: app.display.renderer.tier.name == "medium")

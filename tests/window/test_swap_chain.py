"""A late picture is shown during the next frame, and any other at once."""

from unittest.mock import Mock

import pytest

from tests.states.driving import play


@pytest.fixture
def flying(app, monkeypatch, quick_ground):
    play(app, "free-flight")
    app.display.swap_chain.flip()
    happened, paint = [], app.display.renderer.paint
    update = app.states[0].update
    monkeypatch.setattr(app.window, "flip", lambda: happened.append("flip"))
    monkeypatch.setattr(app.states[0], "update", lambda s: (happened.append("step"), update(s)))
    monkeypatch.setattr(
        app.display.renderer, "paint", lambda *given: (happened.append("paint"), paint(*given))
    )
    return happened


@pytest.mark.parametrize(
    ("is_on_time", "order"),
    [(True, "step paint flip step paint flip"), (False, "step paint step flip paint")],
)
def test_only_a_late_picture_waits_for_the_next_step(app, flying, monkeypatch, is_on_time, order):
    monkeypatch.setattr("game.render.opengl.fences.Fence.wait", Mock(return_value=is_on_time))
    app.tick(0.01)
    app.tick(0.01)
    assert flying == order.split()


def test_a_pause_is_shown_at_once_after_the_late_picture(app, flying, monkeypatch):
    monkeypatch.setattr("game.render.opengl.fences.Fence.wait", Mock(return_value=False))
    app.tick(0.01)
    app.touched().interrupt()
    app.tick(0.01)
    app.tick(0.01)
    assert flying == ["step", "paint", "flip", "paint", "flip"]

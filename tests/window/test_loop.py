"""The real loop, with a `flip` that blocks as it does on a real display."""

import ctypes
import time
from unittest.mock import Mock

import pyglet
import pytest

from tests.states.driving import play


def run(app, monkeypatch, frames, flip):
    """Runs the menu until this many frames have been shown."""
    shown = []

    def counted():
        shown.append(time.perf_counter())
        flip()
        if len(shown) == frames:
            app.quit()

    monkeypatch.setattr(app.speaker, "start", Mock())
    monkeypatch.setattr(app.window, "flip", counted)
    app.run()
    return shown


def test_input_is_read_between_frames_that_fill_their_period(app, monkeypatch):
    happened = []
    monkeypatch.setattr(app.states[0], "typed", happened.append)

    def flip():
        happened.append("frame")
        pyglet.app.platform_event_loop.post_event(app.window, "on_text", "input")
        time.sleep(0.02)

    run(app, monkeypatch, 10, flip)
    assert happened[:18] == ["frame", "input"] * 9


def test_the_frame_rate_is_capped_whatever_the_work(app, monkeypatch):
    shown = run(app, monkeypatch, 41, lambda: time.sleep(0.007))
    assert (shown[-1] - shown[10]) / 30 > 0.014


def test_an_error_in_a_callback_from_the_system_ends_the_loop(app, monkeypatch):
    callback = ctypes.CFUNCTYPE(None)(Mock(side_effect=KeyError("in a handler")))
    with pytest.raises(KeyError, match="in a handler"):
        run(app, monkeypatch, 50, callback)


def test_auto_judges_only_the_work_of_frames_that_are_seen(app, monkeypatch):
    play(app, "bounce")
    # However slow the driver, each picture is finished in time.
    monkeypatch.setattr("game.render.opengl.fences.Fence.wait", Mock(return_value=True))
    app.options.quality = "auto"
    monkeypatch.setattr(app.display.governor, "note", note := Mock())
    clock = Mock(perf_counter=Mock(return_value=0))
    monkeypatch.setattr("game.app.time", clock)

    def wait_for_the_display():
        clock.perf_counter.return_value += 1

    monkeypatch.setattr(app.window, "flip", wait_for_the_display)
    for _ in range(200):
        app.tick(0.03)
    assert note.call_args.args == (0, 0.03)
    app.show_menu()
    app.events.on_hide()
    note.reset_mock()
    app.tick(0.2)
    note.assert_not_called()

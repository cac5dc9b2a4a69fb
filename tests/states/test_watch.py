"""The replay's timeline and its clips, through keys, mouse and gamepad."""

import numpy as np
import pytest
from PIL import Image

from game import paths
from game.storage import clips
from tests.states.driving import FIXTURES, drawn_text, plug, top, until

REPLAY = FIXTURES / "first-flight-2.replay"


def wait_for(app, screen):
    until(app, lambda: top(app) == screen, seconds=0)
    return app.states[-1]


def tap(app, *names):
    """With no time passing."""
    from pyglet.window import key

    for name in names:
        app.events.on_key_press(getattr(key, name), 0)
        app.events.on_key_release(getattr(key, name), 0)
        app.tick(0)


def press(app, label):
    next(row for row in app.states[-1].menu.rows if row.label == label).press()


@pytest.fixture
def watch(app, unrendered):
    app.open_file(REPLAY)
    wait_for(app, "Fly")
    tap(app, "P")
    press(app, "Watch their run")
    return wait_for(app, "Watch")


def test_keys_stop_wind_and_slow_a_replay(app, watch):
    viewing = watch.viewing
    tap(app, "RIGHT", "RIGHT", "RIGHT", "LEFT", "DOWN", "DOWN")
    app.tick(0.1)
    assert viewing.time_s == pytest.approx(10.025)
    tap(app, "SPACE", "LEFT")
    app.tick(0.1)
    assert viewing.time_s == pytest.approx(9.975)
    tap(app, "E")
    assert viewing.time_s + 2 == pytest.approx(next(m.time_s for m in viewing.marks if m[0] > 12))
    tap(app, "C", "ENTER")
    assert (top(app), viewing.scene.replaying, viewing.scene.player.director) == (
        "Fly",
        False,
        None,
    )


def test_a_gamepad_does_the_same(app, watch):
    pad, viewing = plug(app), watch.viewing
    pad.on_dpad_motion(None, (1, 0))
    pad.on_button_press(None, "a")
    pad.on_trigger_motion(None, "lefttrigger", 1)
    app.tick(0.1)
    app.tick(0.1)
    assert watch.is_held and 3 < viewing.time_s < 4.5
    pad.on_button_press(None, "x")
    pad.on_button_press(None, "y")
    assert (viewing.camera, top(app)) == ("director", "ClipScreen")


def test_the_timeline_takes_the_mouse_and_a_click_elsewhere_pauses(app, watch):
    left, top_edge, width, height = watch.timeline.track
    middle, viewing = (left + width / 2, top_edge + height - 8), watch.viewing
    watch.click(middle)
    assert top(app) == "Watch" and viewing.time_s == pytest.approx(viewing.length_s / 2)
    watch.drag(middle, (left + width / 4, 0), (0, 0))
    app.tick(0.1)
    assert viewing.time_s == pytest.approx(viewing.length_s / 4, abs=0.5)
    watch.drop()
    watch.click((100, 100))
    assert top(app) == "Pause"
    app.states[-1].click((100, 100))
    assert top(app) == "Watch"


def test_the_bar_names_the_key_that_leaves_and_a_click_on_it_leaves(app, watch, monkeypatch):
    assert "Enter\nLeave" in drawn_text(app, monkeypatch)
    area = next(area for area, action in watch.timeline._actions if action == "leave")
    watch.click((area.x + 2, area.y + 2))
    assert top(app) == "Fly"


def test_a_default_install_saves_the_marked_part_as_a_gif(app, watch, monkeypatch):
    monkeypatch.setattr(clips, "can_write_video", lambda: False)
    monkeypatch.setattr(
        "game.states.replay.clip.FORMATS", {(".mp4", (2, 2)): "", (".gif", (96, 54)): ""}
    )
    firsts = []
    for hud_keys in ((), ("H",)):
        watch.viewing.seek(4)
        tap(app, *hud_keys, "I")
        watch.viewing.seek(4.5)
        tap(app, "O", "S", "ENTER")
        assert top(app) == "ClipSaving"
        wait_for(app, "Watch")
        path = max(paths.clips().iterdir())
        assert f"Clip: {path}" in app.notices.current()
        with Image.open(path) as clip:
            assert (clip.size, clip.n_frames) == ((96, 54), 10)
            firsts.append(np.asarray(clip.convert("RGB"), int))
    assert np.abs(firsts[0] - firsts[1])[:12, :12].max() > 40

    tap(app, "S", "ENTER", "ESCAPE")
    assert top(app) == "Watch" and len(list(paths.clips().iterdir())) == 2


def test_a_clip_that_cannot_be_written_says_why(app, watch):
    paths.clips().write_text("in the way")
    tap(app, "S", "ENTER")
    assert top(app) == "ClipScreen" and "The clip is not saved" in app.notices.current()[-1]

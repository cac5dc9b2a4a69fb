"""No order of keys, clicks, buttons and dropped files breaks the game."""

import os
import random
from pathlib import Path
from unittest.mock import Mock

import pytest

from game import paths
from tests.states.driving import FIXTURES, play, plug, top


@pytest.mark.parametrize("level", ["free-flight", "fjord-hunt", "solar-system", "bounce", "studio"])
def test_random_input_breaks_nothing(app, level, tmp_path, monkeypatch):
    """RIDGELINE_MONKEY_EVENTS sets how many events each scene gets."""
    from pyglet.window import key

    monkeypatch.setattr(app, "quit", lambda: None)
    (tmp_path / "junk.glb").write_text("junk")
    (tmp_path / "wedge.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 0 2\nf 1 2 3\n")
    files = [
        *tmp_path.iterdir(),
        FIXTURES / "first-flight-1.replay",
        paths.LEVELS / "bounce.toml",
        Path("gone.hgt"),
    ]
    keys = [getattr(key, name) for name in dir(key) if len(name.strip("_")) == 1]
    keys += [
        key.ENTER,
        key.ESCAPE,
        key.TAB,
        key.SPACE,
        key.DELETE,
        key.F1,
        key.F2,
        key.F3,
        key.F11,
        key.BRACKETLEFT,
        None,
    ] * 2
    keys += [
        key.UP,
        key.DOWN,
        key.LEFT,
        key.RIGHT,
        key.LSHIFT,
        key.COMMA,
        key.PERIOD,
        key.user_key(99),
    ]
    rng, events, pad, seen = random.Random(level), app.events, plug(app), set()

    def spot():
        return rng.uniform(-9, app.window.width + 9), rng.uniform(-9, app.window.height + 9)

    moves = {
        lambda: events.on_key_press(rng.choice(keys), 0): 30,
        lambda: events.on_key_release(rng.choice(keys), 0): 30,
        lambda: events.on_key_press(
            rng.choice([key.UP, key.DOWN, key.DOWN, key.LEFT, key.RIGHT]), 0
        ): 25,
        lambda: events.on_text(rng.choice("19-山\r")): 3,
        lambda: events.on_mouse_motion(*spot(), 1, 1): 6,
        lambda: events.on_mouse_press(*spot(), rng.choice([1, 1, 4]), 0): 8,
        lambda: events.on_mouse_drag(*spot(), rng.gauss(0, 40), rng.gauss(0, 40), 1, 0): 8,
        lambda: events.on_mouse_release(*spot(), 1, 0): 8,
        lambda: events.on_mouse_scroll(*spot(), 0, rng.gauss(0, 5)): 4,
        lambda: pad.on_button_press(None, rng.choice(["a", "b", "x", "y", "start", "back"])): 4,
        lambda: pad.on_stick_motion(None, "leftstick", (rng.uniform(-1, 1), rng.uniform(-1, 1))): 4,
        lambda: rng.choice(
            [events.on_deactivate, events.on_hide, lambda: app.devices.pads.unplug(Mock())]
        )(): 0.7,
        events.on_show: 3,
        lambda: app.window.set_size(*rng.choice([(1, 1), (320, 200), (90, 300), (400, 30)])): 0.7,
        lambda: events.on_file_drop(0, 0, [str(rng.choice(files))]): 0.25,
        lambda: app.tick(rng.choice([0, 0.016, 10])): 40,
    }
    for count in range(int(os.environ.get("RIDGELINE_MONKEY_EVENTS", 700))):
        if count % 350 == 0:
            # Left on high, the software renderer would take all day.
            app.options.quality = rng.choice(["low", "medium"])
            events.on_show()
            play(app, level)
        rng.choices(list(moves), list(moves.values()))[0]()
        seen.add(top(app))
    assert {"Fly", "Pause"} <= seen

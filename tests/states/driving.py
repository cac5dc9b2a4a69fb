"""Drives the whole game in this process, through pyglet's events."""

import time
from pathlib import Path
from unittest.mock import Mock

from pyglm import glm

from game.storage.level_files import career_plan, levels
from game.storage.saves.progress import Won
from game.world.pilots import Autopilot
from tests.isolation import finish_jobs

FIXTURES = Path(__file__).parent.parent / "fixtures"


def top(app):
    return type(app.states[-1]).__name__


def until(app, holds, seconds=0.1):
    """No time passes in the game while a level loads, so a slow machine sees the same ticks."""
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline, (top(app), app.notices.current())
        finish_jobs("game.states")
        app.tick(seconds)
        # A loop that never rests keeps the GIL from the other threads.
        time.sleep(0.005)


def play(app, name):
    app.play(levels.find(str(name)))
    until(app, lambda: top(app) == "Fly")
    return app.states[0].scene


def fly_by_hand(scene):
    """The autopilot's controls, given as a player's."""
    pilot = Autopilot(scene.flight.mode.briefing())
    while scene.outcome == "running":
        scene.step(pilot.controls())


def tap(app, *names):
    from pyglet.window import key

    for name in names:
        app.events.on_key_press(getattr(key, name), 0)
        app.tick(0.02)
        app.events.on_key_release(getattr(key, name), 0)


def hold(app, *names, seconds=0.3):
    """With no keys, the time only passes."""
    from pyglet.window import key

    for name in names:
        app.events.on_key_press(getattr(key, name), 0)
    for _tenth in range(round(seconds * 10)):
        app.tick(0.1)
    for name in names:
        app.events.on_key_release(getattr(key, name), 0)


def plug(app):
    return app.devices.pads.add(Mock())


def in_pixels(app, spot):
    return spot[0] * app.canvas.scale, (app.canvas.height - spot[1]) * app.canvas.scale


def click(app, spot):
    app.events.on_mouse_press(*in_pixels(app, spot), 1, 0)
    app.events.on_mouse_release(*in_pixels(app, spot), 1, 0)
    app.tick(0.02)


def drag(app, start, end):
    app.events.on_mouse_press(*in_pixels(app, start), 1, 0)
    for share in (0.5, 1):
        spot = glm.mix(glm.vec2(start), glm.vec2(end), share)
        app.events.on_mouse_drag(*in_pixels(app, spot), 0, 0, 1, 0)
        app.tick(1)
    app.events.on_mouse_release(*in_pixels(app, end), 1, 0)


def drawn_text(app, monkeypatch):
    words, text = [], app.canvas.text
    monkeypatch.setattr(app.canvas, "text", lambda *a, **k: words.append(a[0]) or text(*a, **k))
    app.touched()
    app.tick(0)
    return "\n".join(words)


def click_on(app, key):
    """On a button of the screen that is on top."""
    app.touched()
    app.tick(0)
    box = app.states[-1].board.buttons[key].box
    click(app, (box.x + box.width / 2, box.y + box.height * 0.7))


def give_stars(app, levels_won):
    """An ace in each of the career's first levels, which is four stars each."""
    for level in career_plan.level_ids()[:levels_won]:
        app.progress.win(level, Won("ace"))

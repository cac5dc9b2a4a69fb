"""Real key presses and clicks, sent through the X server to the real window."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game import paths


@pytest.fixture
def game(start_display, tmp_path):
    environment, trace = (
        os.environ | {"DISPLAY": start_display(), "PYTHONPATH": str(paths.ROOT)},
        tmp_path / "trace.json",
    )
    script = Path(__file__).with_name("traced_game.py")
    process = subprocess.Popen([sys.executable, script, trace], env=environment)

    class Game:
        def send(self, words):
            subprocess.run(["xdotool", *words.split()], env=environment, check=True)

        def layout(self, name):
            subprocess.run(["setxkbmap", name], env=environment, check=True)

        def fly(self):
            self.until("MainMenu")
            self.send("mousemove 600 20 search --name Ridgeline windowfocus --sync key Return")
            self.until("Fly")

        def until(self, state, holds=lambda now: True):
            deadline, now = time.monotonic() + 60, None
            while time.monotonic() < deadline and process.poll() is None:
                now = json.loads(trace.read_text()) if trace.exists() else {}
                if now.get("state") == state and holds(now):
                    return now
                time.sleep(0.01)
            raise AssertionError(f"waited for {state}, and last saw {now}")

        def status(self):
            return process.wait(30)

    yield Game()
    process.kill()


def test_menu_fly_pause_fly_menu(game):
    game.fly()
    game.send("key 9 keydown Right")
    game.until("Fly", lambda now: now["bank"] > 0.5 and now["throttle"] == 1)
    game.send("keyup Right")

    # A row of the pause menu comes to lie under this spot.
    game.send("mousemove 320 300 click 1")
    paused_at = game.until("Pause")["time_s"]
    time.sleep(2)
    assert game.until("Pause")["time_s"] == paused_at
    game.send("click 1")
    assert game.until("Fly")["entered_at_s"] < paused_at + 0.5

    game.send("key Escape")
    game.until("Pause")
    game.send("key Up Up Return")
    game.until("MainMenu")
    game.send("key Escape key Return")
    assert game.status() == 0


# X11's codes for keys, by their place on a US keyboard.
DIGIT_CODES = {digit: 10 + (digit - 1) % 10 for digit in range(10)}
SHIFT, PAD_8, US_A, US_Q, US_Z = 50, 80, 38, 24, 52


def test_keys_do_the_same_on_every_layout_and_with_shift(game):
    game.fly()
    for layout, a_key in (("us", US_A), ("fr", US_Q), ("ru", US_A), ("il", US_A), ("de", US_A)):
        game.layout(layout)
        for shift in ("keydown", "keyup"):
            game.send(f"key 27 {shift} {SHIFT}")
            for digit in (9, 7, 2, 0):
                game.send(f"key {DIGIT_CODES[digit]}")
                game.until("Fly", lambda now, digit=digit: now["throttle"] == digit / 9)
            game.send(f"key {PAD_8}")
            game.until("Fly", lambda now: now["throttle"] == 8 / 9)
            for wanted in (True, False):
                game.send(f"key {a_key}")
                game.until("Fly", lambda now, wanted=wanted: now["autopilot"] == wanted)


def test_no_key_sticks_when_shift_or_the_layout_changes_under_it(game):
    game.fly()
    game.send(f"keydown {DIGIT_CODES[9]} keydown {US_Z} keydown 23 keydown {SHIFT}")
    game.until("Fly", lambda now: now["held"] == ["LSHIFT", "TAB", "Z", "_9"])
    game.layout("de")
    game.send(f"keyup {DIGIT_CODES[9]} keyup {US_Z} keyup 23 keyup {SHIFT} key {DIGIT_CODES[3]}")
    game.until("Fly", lambda now: (now["held"], now["throttle"]) == ([], 3 / 9))
    game.send(f"key {DIGIT_CODES[9]}")
    game.until("Fly", lambda now: now["throttle"] == 1)
    game.send("key alt+Return")
    game.until("Fly", lambda now: now["fullscreen"])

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
    game.until("MainMenu")
    game.send("mousemove 600 20 search --name Ridgeline windowfocus --sync")
    game.send("key Return")
    game.until("Fly")
    game.send("key 9 keydown Right")
    game.until("Fly", lambda now: now["bank"] > 0.5 and now["throttle"] == 1)
    game.send("keyup Right")

    # The pause menu's Quit button comes to lie under this spot.
    game.send("mousemove 320 300 click 1")
    paused_at = game.until("Pause")["time_s"]
    time.sleep(2)
    assert game.until("Pause")["time_s"] == paused_at
    game.send("click 1")
    assert game.until("Fly")["time_s"] < paused_at + 1.5

    game.send("key Escape")
    game.until("Pause")
    game.send("mousemove 320 265 click 1")
    game.until("MainMenu")
    game.send("key Escape key Return")
    assert game.status() == 0

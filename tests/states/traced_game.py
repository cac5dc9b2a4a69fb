"""Runs the real game, and keeps a file up to date with what it is doing."""

import json
import os
import sys
from pathlib import Path

from game.commands.play import open_app
from game.options import Options

trace = Path(sys.argv[1])
app = open_app(Options((640, 400), "low"), vsync=False)
tick = app.tick
# The flight's time at the first tick of each screen, in turn.
entered = []


def traced(seconds):
    tick(seconds)
    scene = getattr(app.states[0], "scene", None)
    now = {"state": type(app.states[-1]).__name__, "fullscreen": app.window.fullscreen}
    if scene:
        plane = scene.player.flyer.plane
        now |= {"time_s": scene.time_s, "bank": plane.bank, "throttle": plane.throttle}
        now |= {"autopilot": scene.player.seat.is_engaged, "held": sorted(app.devices.held)}
        if not entered or entered[-1][0] != now["state"]:
            entered.append((now["state"], scene.time_s))
        now["entered_at_s"] = entered[-1][1]
    trace.with_suffix(".new").write_text(json.dumps(now))
    os.replace(trace.with_suffix(".new"), trace)


app.tick = traced
app.show_menu()
app.run()

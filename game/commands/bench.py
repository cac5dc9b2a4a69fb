"""Times the real loop in a real window, from flip to flip."""

import sys
import time
from collections.abc import Iterator, Sequence

import numpy as np

from game.commands.play import open_app
from game.commands.report import Report
from game.options import Options
from game.storage.level_files.levels import Entry
from game.window.opening import USUAL_SIZE

GAME_TICK_S = 1 / 60
LOADING_TICK_S = 0.004


def peak_rss_mb() -> float | None:
    if sys.platform == "win32":
        return None
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return round(peak / (2**20 if sys.platform == "darwin" else 2**10), 1)


def bench(levels: Sequence[str], seconds: float, options: Options) -> list[Report]:
    entries = [options.find(level)[0] for level in levels]
    options.size, options.starts_at_once = options.size or USUAL_SIZE, True
    app = open_app(options, vsync=False)
    from game.states.fly import Fly

    reports: list[Report] = []

    def measure(entry: Entry) -> Iterator[None]:
        chosen_at = time.perf_counter()
        app.play_or_exit(entry)
        due_at = chosen_at
        while not isinstance(fly := app.states[0], Fly):
            # As in the game's own loop, a tick that has used up its time is followed by no wait.
            time.sleep(max(due_at - time.perf_counter(), 0))
            due_at = time.perf_counter() + LOADING_TICK_S
            app.tick(0)
            yield
        fly.session.hand_over()
        app.display.swap_chain.flip()
        flips, triangles = [time.perf_counter()], []
        app.display.swap_chain.on_flip = lambda: flips.append(time.perf_counter())
        while flips[-1] - flips[0] < seconds or len(flips) < 2:
            # Neither a lost focus nor a finished level may stop the clock.
            del app.states[1:]
            if fly.scene.has_result:
                fly.scene.actions["restart"]()
            app.tick(GAME_TICK_S)
            yield
            triangles.append(app.display.renderer.triangles)
        peak_mb = peak_rss_mb()
        frames_ms, tier = np.diff(flips) * 1000, app.display.renderer.tier
        reports.append(
            {
                "level": entry.id,
                "quality": tier.name,
                "size": "{}x{}".format(*app.display.framebuffer.size),
                "renderer": app.display.driver,
                "frames": len(frames_ms),
                "median_ms": round(float(np.median(frames_ms)), 3),
                "p99_ms": round(float(np.percentile(frames_ms, 99)), 3),
                "worst_ms": round(float(frames_ms.max()), 3),
                "load_s": round(flips[0] - chosen_at, 3),
                "peak_rss_mb": peak_mb,
                "triangles": int(np.median(triangles)),
                "view_cells": tier.view_cells if fly.frame().land else None,
            }
        )

    def script() -> Iterator[None]:
        for entry in entries:
            yield from measure(entry)
        app.quit()

    steps = script()
    app.run(lambda _: next(steps, None))
    return reports

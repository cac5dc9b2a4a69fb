"""No order of keys, clicks, buttons and dropped files breaks the game."""

import gc
import json
import os
import random
import time
import traceback
from contextlib import contextmanager, suppress
from functools import partial

import pytest

from game.errors import PlayerError
from game.scenes.flight.modes import MODES
from game.states.state import State
from game.storage.level_files import levels
from game.storage.saves.saver import Saver
from tests.states import outings
from tests.states.driving import give_stars, top
from tests.states.monkey import Monkey, mode_of

# Each is an outing, and the level that it is made in.
TOUR = [
    *((name, None) for name in outings.OF_THE_MENU),
    *(("alone", name) for name in ("solar-system", "bounce", "studio", "short-landing")),
    *(("alone", f"short-{mode}") for mode in ("tour", "targets", "combat", "race")),
    *((name, "short-free") for name in ("two", "photo", "fog", "more", "help", "sharing")),
    *((name, "short-race") for name in ("editor", "editor's menu", "prompt")),
    *((name, "short-skim") for name in ("results", "results of two", "replay", "clip")),
    ("saving a clip", "short-skim"),
    ("crash", "short-endless"),
    ("briefing", "first-flight"),
]
TOUR_EVENTS = 40
# Of an outing in the long run. The editor's cost the most, as they remake the world.
OUTING_EVENTS, EDITOR_EVENTS, RETURNS = 10_000, 1500, 30
# Each new start takes as long as this many, and so cuts the outing short.
LOAD_EVENTS = 1000
# Away from the outing's screen, the chance of going on for another tick.
STRAYS_ON = 0.6
# Mesa's driver that takes every call and draws nothing.
IS_UNDRAWN = bool(os.environ.get("GALLIUM_NOOP"))


@pytest.fixture
def monkey(app, tmp_path, monkeypatch):
    monkey = Monkey(app, outings.files_to_drop(tmp_path / "dropped"))
    monkeypatch.setattr(app, "quit", lambda: None)
    monkeypatch.setattr(app, "_set_fullscreen", lambda wanted: None)
    monkeypatch.setattr(app.window, "get_clipboard_text", monkey.clipboard)
    outings.write_levels()
    # Or each change of scene would search all that has been imported for garbage.
    gc.freeze()
    return monkey


@pytest.fixture
def faults(monkeypatch):
    """By the line that raised each, its first report. That of the saving thread is among them."""
    found, save = {}, Saver.save

    def noting(job):
        with noted_in(found, ["on the saving thread"]), suppress(PlayerError):
            job()

    monkeypatch.setattr(Saver, "save", lambda saver, job, *text: save(saver, partial(noting, job)))
    return found


@contextmanager
def noted_in(faults, context):
    try:
        yield
    except KeyboardInterrupt:
        raise
    # pyglet's ShaderException is no Exception.
    except BaseException as error:
        place = traceback.extract_tb(error.__traceback__)[-1][:2]
        if place not in faults:
            faults[place] = "\n".join([*map(str, context), traceback.format_exc()])
            print(faults[place], flush=True)


def go_out(monkey, outing, level, seed, events, returns=None):
    """With `returns`, it is led back that many times to the screen where it began."""
    app, rng = monkey.app, monkey.rng
    monkey.begin(seed)
    app.change_settings(language=rng.choice(["en", "zh"]))
    app.options.quality = rng.choice(["low", "low", "medium"]) if IS_UNDRAWN else "low"
    steps = (outings.of_a_level(level) if level else outings.OF_THE_MENU)[outing]
    for step in steps:
        step(app)
    end, screen, mode = monkey.sent + events, top(app), mode_of(app)
    while monkey.sent < end:
        monkey.burst()
        if top(app) == "Editor":
            end = min(end, monkey.sent + EDITOR_EVENTS)
        if not IS_UNDRAWN:
            # Left on high, the software renderer would take all day.
            app.options.quality = "low"
        if returns is None or top(app) == screen or rng.random() < STRAYS_ON:
            continue
        if top(app) == "Loading" and level:
            outings.wait_for_loading(app)
            end -= LOAD_EVENTS
        elif top(app) == "Loading" or (mode_of(app) == "menu") != (mode == "menu"):
            steps[0](app)
            end -= LOAD_EVENTS
        elif len(app.states) > 1:
            monkey.key("ESCAPE")
        elif returns > 0:
            # A flight to the finish takes far longer than a way through menus.
            returns -= RETURNS / 2 if outings.finish in steps else 1
            for step in steps[1:]:
                step(app)


def screens(kind=State):
    """Those that others are built on are left out."""
    below = [each for each in kind.__subclasses__() if each.__module__.startswith("game.")]
    return set().union(*map(screens, below)) or {kind.__name__}


def test_random_input_on_every_screen_and_in_every_mode_breaks_nothing(monkey, faults, unrendered):
    for outing, level in TOUR:
        go_out(monkey, outing, level, f"{outing} {level}", TOUR_EVENTS)
    monkey.app.saver.flush()
    assert not faults
    assert {*screens(), "Results"} - {"Loading"} <= monkey.counts["screen"].keys()
    assert {*MODES, "solar", "bounce", "studio", "free for two"} <= monkey.counts["mode"].keys()
    assert monkey.counts["language"].keys() == {"en", "zh"}


@pytest.mark.slow
def test_a_long_run_of_random_input_breaks_nothing(monkey, faults):
    """RIDGELINE_MONKEY_EVENTS sets how long, and RIDGELINE_MONKEY_SEED which."""
    app, seed = monkey.app, os.environ.get("RIDGELINE_MONKEY_SEED", "1")
    rng, shipped = random.Random(seed), [e for e in levels.catalogue()[0] if e.section != "own"]
    give_stars(app, rng.choice([0, 5, 100]))
    try:
        while monkey.sent < int(os.environ.get("RIDGELINE_MONKEY_EVENTS", 20_000)):
            outing, level = _any_outing(rng, shipped)
            app.options.starts_at_once = rng.random() < 0.5
            arguments = (outing, level, rng.random())
            print(f"{monkey.sent} events, {time.process_time():.0f} s", *arguments, flush=True)
            with noted_in(faults, monkey.latest):
                go_out(monkey, *arguments, OUTING_EVENTS, RETURNS)
    finally:
        app.saver.flush()
        print(json.dumps({"events": monkey.sent, "faults": len(faults)} | monkey.counts))
    assert not faults


def _any_outing(rng, shipped):
    """One of the tour, any in a short level, or a flight in any level that the game ships."""
    if (way := rng.random()) < 0.35:
        return rng.choice(TOUR)
    if way < 0.6:
        level = f"short-{rng.choice([*outings.SHORT_LEVELS])}"
        return rng.choice([*outings.of_a_level(level)]), level
    mode = rng.choice(sorted({(each.level.scene, each.level.variant) for each in shipped}))
    entry = rng.choice([each for each in shipped if (each.level.scene, each.level.variant) == mode])
    return rng.choice(["alone", "alone", "two"]), entry.id

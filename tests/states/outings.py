"""The ways into each screen and mode, from which random input starts."""

from functools import partial

import numpy as np
from PIL import Image

from game import paths
from game.states.menus.pages import kinds
from game.states.menus.pages.real_places import WORLD_MAP
from game.storage.level_files import levels
from tests.states.driving import FIXTURES, top, until

LONGEST_RUN_S = 90
# Over one land, and quickly over.
SHORT_LEVELS = {
    "free": "",
    "tour": "[course]\nsights = [[12900, 14350, 60], [13900, 13500, 70]]\ntime_limit_s = 10",
    "race": "rivals = 1\n[course]\nlength_m = 1500",
    "skim": "[course]\ntime_limit_s = 10",
    "targets": "[course]\ntime_limit_s = 10",
    "landing": "",
    "endless": "[course]\nlength_m = 1500",
    "combat": '[mission]\ntime_limit_s = 10\n[[unit]]\nkind = "fighter"',
}


def write_levels():
    folder = paths.saves() / "levels"
    folder.mkdir(exist_ok=True)
    for name, keys in SHORT_LEVELS.items():
        mode = "free" if name == "tour" else name
        text = f'extends = "free-flight"\nmode = "{mode}"\n{keys}\n'
        (folder / f"short-{name}.toml").write_text(text)


def files_to_drop(folder):
    """Sound ones, damaged ones and a missing one."""
    folder.mkdir()
    for suffix in ("glb", "toml", "replay", "ridge", "tif", "txt"):
        (folder / f"junk.{suffix}").write_text("junk")
    (folder / "wedge.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 0 2\nf 1 2 3\n")
    waves = np.sin(np.arange(64) / 5) * 120 + 130
    Image.fromarray(np.minimum.outer(waves, waves).astype(np.uint8)).save(folder / "hills.png")
    shipped = [paths.LEVELS / "bounce.toml", paths.RESOURCES / "aircraft" / "swift.toml"]
    stored = [*FIXTURES.glob("*.replay"), *FIXTURES.glob("*.ridge")]
    return sorted([*folder.iterdir(), folder / "gone.hgt", folder, *shipped, *stored])


def wait_for_loading(app):
    until(app, lambda: top(app) != "Loading", seconds=0)


def play(name, app, players=1):
    app.play(levels.find(name).with_keys({"players": players}))
    wait_for_loading(app)


def brief(name, app):
    app.brief(levels.find(name))


def drop(path, app):
    app.open_file(path)
    wait_for_loading(app)


def pause(app):
    key("P", app)


def press(label, app):
    """A row or a button, if the screen has it just now."""
    app.touched()
    app.tick(0)
    state = app.states[-1]
    if hasattr(state, "board") and label in state.board.buttons:
        state.board.buttons[label].press()
    elif hasattr(state, "menu"):
        for row in [row for row in state.menu.rows if row.label == label][:1]:
            row.press()


def key(name, app):
    app.states[-1].key(name)


def take_gamepad(app):
    next(iter(app.devices.pads.plugged.values())).is_latest = True


def finish(app, pilot="auto"):
    """Random input finishes no race, so a pilot does."""
    if top(app) == "Fly":
        fly = app.states[-1]
        fly.scene.hand_over(pilot)
        for _second in range(LONGEST_RUN_S):
            for _tenth in range(10):
                fly.session.advance(0.1)
            if fly.scene.has_result:
                until(app, lambda: top(app) != "Fly", seconds=3)
                return


def menu(app):
    app.show_menu()


def steps(*each):
    """A word stands for pressing the row or the button that has it."""
    return [partial(press, step) if isinstance(step, str) else step for step in each]


def of_a_level(name):
    """The outings that begin by loading this level."""
    alone, two = partial(play, name), partial(play, name, players=2)
    watch = (alone, finish, "Watch the replay", lambda app: app.tick(0))
    editor = (alone, pause, "Editor")
    return {
        "alone": steps(alone),
        "two": steps(two),
        "briefing": steps(partial(brief, name)),
        "results": steps(alone, finish),
        "crash": steps(alone, partial(finish, pilot="idle")),
        "results of two": steps(two, finish),
        "replay": steps(*watch),
        "replay of two": steps(two, *watch[1:]),
        "clip": steps(*watch, partial(key, "S")),
        "saving a clip": steps(*watch, partial(key, "S"), "Save a clip"),
        "sharing": steps(alone, pause, "Share"),
        "photo": steps(alone, pause, "Photo mode"),
        "land": steps(alone, pause, "Land"),
        "fog": steps(alone, pause, "Fog"),
        "more": steps(alone, take_gamepad, pause, "More"),
        "help": steps(alone, pause, "Controls"),
        "editor": steps(*editor),
        "editor's menu": steps(*editor, pause),
        "prompt": steps(*editor, pause, "Title"),
    }


OF_THE_MENU = {
    "menu": steps(menu),
    "hangar": steps(menu, "Hangar"),
    "logbook": steps(menu, "Logbook"),
    "players": steps(menu, "Players"),
    "settings": steps(menu, "Settings"),
    "keys": steps(menu, "Settings", "Keys"),
    "dogfight": steps(menu, "Dogfight", kinds.SET_UP),
    "map": steps(menu, "Real places", WORLD_MAP),
}

"""A file that a level misses is loaded when it appears."""

import os
import time

import numpy as np
from PIL import Image

from game.states.fly import Fly
from game.states.menus.menu import MainMenu
from game.storage.level_files import levels

ON_HILLS = "[heightmap]\nfile = 'hills.png'\n"


def until(app, holds):
    deadline = time.monotonic() + 60
    while not holds(app.states[0]):
        assert time.monotonic() < deadline, app.notices.current()
        app.tick(0.1)
        time.sleep(0.02)


def test_a_missing_heightmap_is_awaited_in_the_menu_and_in_flight(app, tmp_path):
    folder = tmp_path / os.fsdecode(b"H\xf6he")
    folder.mkdir()
    path = folder / "mine.toml"
    path.write_text(ON_HILLS)
    app.play(levels.read(path))
    until(app, lambda state: isinstance(state, MainMenu))
    assert "hills.png" in app.notices.current()[0]
    rows, columns = np.indices((64, 64))
    hills = Image.fromarray((100 + 30 * np.sin(rows / 9) * np.cos(columns / 7)).astype("u1"))
    hills.save(folder / "hills.png")
    until(app, lambda state: isinstance(state, Fly))

    app.notify(str(path))
    app.tick(0)
    first = app.states[0]
    path.write_text(ON_HILLS.replace("hills", "dales"))
    until(app, lambda state: "dales.png" in state.changes())
    hills.save(folder / "dales.png")
    until(app, lambda state: state is not first)
    assert app.states[0].loaded.entry.level.heightmap.file.endswith("dales.png")

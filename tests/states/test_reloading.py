"""A file that a level misses is loaded when it appears."""

import os

import numpy as np
from PIL import Image

from game.storage.level_files import levels
from tests.states.driving import top, until

ON_HILLS = "[heightmap]\nfile = 'hills.png'\n"


def test_a_missing_heightmap_is_awaited_in_the_menu_and_in_flight(app, tmp_path):
    folder = tmp_path / os.fsdecode(b"H\xf6he")
    folder.mkdir()
    path = folder / "mine.toml"
    path.write_text(ON_HILLS)
    app.play(levels.read(path))
    until(app, lambda: top(app) == "MainMenu")
    assert "hills.png" in app.notices.current()[0]
    rows, columns = np.indices((64, 64))
    hills = Image.fromarray((100 + 30 * np.sin(rows / 9) * np.cos(columns / 7)).astype("u1"))
    hills.save(folder / "hills.png")
    until(app, lambda: top(app) == "Fly")

    app.notify(str(path))
    app.tick(0)
    first = app.states[0]
    path.write_text(ON_HILLS.replace("hills", "dales"))
    until(app, lambda: "dales.png" in app.states[0].changes())
    hills.save(folder / "dales.png")
    until(app, lambda: app.states[0] is not first)
    assert app.states[0].loaded.entry.level.heightmap.file.endswith("dales.png")

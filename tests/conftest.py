import os
import shutil
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from types import SimpleNamespace

import numpy as np
import pytest

from game import cli, loading, paths
from game.frame import Shelf
from game.options import Options
from game.session import Session
from game.storage import world_cache
from game.storage.level_files import levels
from game.storage.places import service
from game.world.terrain.ground import Terrain
from tests.tile_server import TileServer

pytest_plugins = ["tests.isolation"]
WORLDS_VARIABLE = "RIDGELINE_TEST_WORLDS"
os.environ["RIDGELINE_CHECK_GL"] = "1"
os.environ["LANGUAGE"] = "en"
os.environ["PYGLET_AUDIO"] = "silent"
TILE_SERVER = TileServer()


def pytest_configure(config):
    """The workers are started later, and inherit the variable."""
    if not hasattr(config, "workerinput"):
        worlds = tempfile.TemporaryDirectory(prefix="ridgeline-worlds-", ignore_cleanup_errors=True)
        os.environ[WORLDS_VARIABLE] = worlds.name
        config.add_cleanup(worlds.cleanup)
    else:
        # Games that a test starts hash as they like, so what they store cannot depend on that.
        os.environ.pop("PYTHONHASHSEED", None)


@pytest.fixture(autouse=True)
def tile_server():
    TILE_SERVER.reset()
    return TILE_SERVER


@pytest.fixture
def no_places(home, tile_server, monkeypatch):
    """No real place has been flown yet, and a tile is tried again at once."""
    shutil.rmtree(home / "cache" / "places", ignore_errors=True)
    monkeypatch.setattr(service, "WAITS_S", (0, 0, 0))
    yield
    shutil.rmtree(home / "cache" / "places", ignore_errors=True)


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    """Each process has its own, but for the worlds, so that none is made twice."""
    folder = tmp_path_factory.getbasetemp() / "cache"
    folder.mkdir()
    (folder / "worlds").symlink_to(os.environ[WORLDS_VARIABLE])
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(autouse=True)
def home(tmp_path, shared_cache, monkeypatch):
    """Every test has its own saves. The worlds are shared, as they take a second to make."""
    folder = tmp_path / "home"
    folder.mkdir()
    (folder / "cache").symlink_to(shared_cache)
    monkeypatch.setattr(world_cache, "LIMIT_BYTES", 4_000_000_000)
    monkeypatch.setenv("RIDGELINE_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def opened_folders(monkeypatch):
    """No test starts a file manager."""
    monkeypatch.setattr("game.storage.desktop.open_folder", (folders := []).append)
    return folders


@pytest.fixture(scope="session")
def start_display():
    servers = []

    def start():
        command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"]
        servers.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        return f":{int(servers[-1].stdout.readline())}"

    yield start
    for server in servers:
        server.terminate()


@pytest.fixture(scope="session")
def window(start_display):
    """The one OpenGL context of this process. Its display outlives it."""
    from game.commands.offscreen import hidden_window

    os.environ["DISPLAY"] = start_display()
    hidden_window()
    from game.render import catch_up
    from game.render.preparing import warm_up

    # Otherwise what one tick shows would depend on the machine's speed.
    catch_up.SLICE_S = warm_up.SLICE_S = float("inf")
    yield hidden_window()
    hidden_window().close()


@pytest.fixture
def resize(window):
    """Gives the window a size, and leaves no event of an earlier test waiting."""
    from pyglet.libs.x11 import xlib

    def to(width, height):
        window.set_size(width, height)
        # The news of earlier sizes would otherwise be the last to be read.
        xlib.XSync(window._x_display, False)
        window.dispatch_events()
        # Mesa learns of the new size at a flip.
        window.flip()

    return to


@pytest.fixture
def app(window, resize, monkeypatch):
    from game.app import App

    # However slow the machine, no notice runs out, and a drag in the editor takes no rests.
    monkeypatch.setattr("game.ui.widgets.panels.time", SimpleNamespace(monotonic=lambda: 0))
    monkeypatch.setattr("game.states.editor.cursor.time", SimpleNamespace(perf_counter=lambda: 0))
    resize(320, 200)
    date = datetime(2027, 1, 4, tzinfo=UTC)
    game = App(window, Options(quality="low", date=date, starts_at_once=True))
    # Keys that an earlier test left down.
    game.events.forget_keys()
    yield game
    game.close()


@pytest.fixture
def unrendered(app, monkeypatch):
    """The app lays its interface out, and draws nothing."""
    monkeypatch.setattr(
        app.display, "draw", lambda frame, lay_out, *_: lay_out and app.canvas.fill(lay_out)
    )
    monkeypatch.setattr(app.display, "warm_up", lambda frame: True)


@pytest.fixture
def start():
    def session(name, seed=None, aircraft=None, pilot="auto", others=()):
        entry = Options(seed=seed).seeded(levels.find(str(name)))
        return Session(loading.load(entry, aircraft, others=others).scene, pilot)

    return session


@pytest.fixture
def command(capsys):
    """Runs the command line in this process. Gives the status, stdout and stderr."""

    def run(*words):
        status = cli.main([str(word) for word in words])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def spawn():
    """Runs main.py as a player would, with these changes to the environment."""

    def run(*words, **changes):
        environment = {k: v for k, v in (os.environ | changes).items() if v is not None}
        return subprocess.run(
            [sys.executable, paths.ROOT / "main.py", *map(str, words)],
            env=environment,
            capture_output=True,
            text=True,
            timeout=120,
            cwd="/",
        )

    return run


@pytest.fixture
def plain():
    return Terrain(np.full((64, 64), 10, np.float32), 10)


@pytest.fixture
def develop(window):
    from game.commands.offscreen import OffscreenRenderer

    def picture(frame, quality="low", size=(320, 180)):
        return np.asarray(OffscreenRenderer(Options(size, quality)).render(frame)).astype(int)

    return picture


@pytest.fixture
def quick_ground(monkeypatch, no_shelf):
    """Still pictures do not wait for the ground to sharpen."""
    from game.commands.offscreen import OffscreenRenderer

    monkeypatch.setattr(OffscreenRenderer.render, "__defaults__", (False,))


@pytest.fixture
def no_shelf(monkeypatch):
    """The test bakes its own ground, whatever others have left in the cache."""
    monkeypatch.setattr(world_cache, "shelf", lambda _key: Shelf())


@pytest.fixture
def studio():
    """Makes a studio of plain shapes from a recipe."""
    from game.scenes.studio.scene import StudioScene
    from game.scenes.studio.stage import StudioStage

    return lambda recipe: StudioScene(recipe, StudioStage(None), None, None)

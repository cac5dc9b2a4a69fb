"""main.py, run as a player runs it, with a stand-in for the game and a local package index."""

import errno
import http.server
import importlib.metadata
import os
import platform
import pty
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import tarfile
import threading
import zipfile
from contextlib import closing, suppress

import pytest

from game import paths

NEEDS = """[options]
install_requires =
    pebble9>=1.0
    tomli-w
    assimp-py>=1.1
    noise; platform_system != "Linux"
[options.extras_require]
video = imageio-ffmpeg
"""
GAME = "import pebble9.core, grit9\ndef main():\n    print('flying')\n    return 0\n"
# Only this much of Windows is imitated: there is no exec, and the console closes at the end.
AS_ON_WINDOWS = "\nWINDOWS = True\n"


def write_wheel(index, name, needs="", tag="py3-none-any"):
    info = f"{name}-1.1.dist-info"
    files = {
        f"{name}/__init__.py": "",
        f"{name}/core.py": "",
        f"{info}/RECORD": "",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.1\n{needs}",
    }
    with zipfile.ZipFile(index / f"{name}-1.1-{tag}.whl", "w") as wheel:
        for path, text in files.items():
            wheel.writestr(path, text)


def write_source(index, name):
    """A source archive whose build leaves a trace, and fails."""
    folder = index.parent / f"{name}-1.1"
    folder.mkdir()
    (folder / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    )
    trace = str(index.parent / f"{name}.built")
    (folder / "backend.py").write_text(f"open({trace!r}, 'w')\nraise SystemExit('no compiler')")
    with tarfile.open(index / f"{folder.name}.tar.gz", "w:gz") as archive:
        archive.add(folder, folder.name)


class Game:
    def __init__(self, folder, index):
        self.folder, self.index, self.venv = folder, index, folder / ".venv"
        ours = {k: v for k, v in os.environ.items() if not k.startswith(("PIP_", "DISPLAY"))}
        self.variables = ours | {
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": str(index),
            "PIP_CONFIG_FILE": os.devnull,
            "RIDGELINE_HOME": str(folder.parent),
        }

    @classmethod
    def unpacked(cls, parent, index):
        game = cls(parent / "山 games", index)
        shutil.copytree(
            paths.CODE, game.folder / "game", ignore=shutil.ignore_patterns("__pycache__")
        )
        shutil.copy(paths.ROOT / "main.py", game.folder)
        game.write("setup.cfg", NEEDS)
        game.write("game/cli.py", GAME)
        return game

    def write(self, name, text, mode="w"):
        with (self.folder / name).open(mode, encoding="utf-8") as file:
            file.write(text)

    def start(self, *words, python=sys.executable, stdin=subprocess.DEVNULL, **streams):
        return subprocess.Popen(
            [python, self.folder / "main.py", *words],
            env=self.variables,
            stdin=stdin,
            text=True,
            start_new_session=True,
            # A shell ignores SIGINT in its background jobs, and their children inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            **({"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams),
        )

    def run(self, *words, **settings):
        process = self.start(*words, **settings)
        out, err = process.communicate(timeout=120)
        return process.returncode, out, err

    def site(self):
        return next(self.venv.glob("lib/*/site-packages"))


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages") / "index"
    folder.mkdir()
    write_wheel(folder, "pebble9", needs="Requires-Dist: grit9\n")
    write_wheel(folder, "grit9")
    write_wheel(folder, "tomli_w")
    for name in ("assimp_py", "boulder9"):
        write_wheel(folder, name, tag="cp39-cp39-win32")
        write_source(folder, name)
    return folder


@pytest.fixture(scope="module")
def first_start(tmp_path_factory, index):
    """In a terminal, after an install that was cut short. Gives all that the terminal got."""
    game = Game.unpacked(tmp_path_factory.mktemp("first"), index)
    (game.venv / "bin").mkdir(parents=True)
    game.write(".venv/bin/python", "half made")
    screen, terminal = pty.openpty()
    process, shown = game.start(stdout=terminal, stderr=terminal), b""
    os.close(terminal)
    with open(screen, "rb", 0) as file, suppress(OSError):
        while piece := file.read(4096):
            shown += piece
    process.wait()
    return game, shown.decode()


@pytest.fixture
def installed(first_start, tmp_path):
    game, _ = first_start
    shutil.copytree(game.folder, tmp_path / game.folder.name, symlinks=True)
    return Game(tmp_path / game.folder.name, game.index)


@pytest.fixture
def complete(tmp_path, index):
    """A game whose needs the running Python meets."""
    game = Game.unpacked(tmp_path, index)
    game.write("setup.cfg", "[options]\ninstall_requires = pytest\n")
    return game


def test_the_install_goes_on_without_a_package_that_has_no_wheel(first_start):
    game, shown = first_start
    progress, advice, flying = shown.strip().split("\r\n")
    assert "installing its packages: fetching pebble9" in progress
    lost = progress.split("\r")[-1]
    assert re.search(r"without assimp-py.*models.*no wheel for Python 3\.", lost)
    assert f"delete the folder {game.venv}" in advice
    assert flying == "flying"
    assert (game.site() / "tomli_w").is_dir()
    assert not (game.index.parent / "assimp_py.built").exists()
    assert "Successfully installed" in (game.folder / ".venv.log").read_text("utf-8")


def test_a_later_start_tries_nothing_again(installed):
    assert installed.run() == (0, "flying\n", "")


def test_the_video_extra_is_tried_whenever_it_is_wanted_and_stops_nothing(installed):
    installed.write(".venv/skipped.txt", "\nimageio-ffmpeg", "a")
    status, out, err = installed.run("record", "a.mp4")
    assert (status, out) == (0, "flying\n")
    assert "without imageio-ffmpeg" in err


def test_a_python_that_has_what_flying_needs_is_used_as_it_is(complete):
    complete.write("setup.cfg", "  assimp-py>=99\n", "a")
    complete.write("game/cli.py", "def main():\n    return 0")
    assert complete.run() == (0, "", "")
    assert not complete.venv.exists()


def test_lost_packages_and_lost_files_are_put_back(installed):
    (installed.site() / "pebble9" / "core.py").unlink()
    for folder in installed.site().glob("grit9*"):
        shutil.rmtree(folder)
    assert installed.run() == (0, "flying\n", "Ridgeline is installing its packages.\n")


def test_an_environment_whose_python_has_gone_is_made_again(installed):
    (installed.venv / "bin" / "python").unlink()
    # What Windows' python.exe does there.
    installed.write(".venv/bin/python", "#!/bin/sh\necho No Python at C: >&2\nexit 103")
    (installed.venv / "bin" / "python").chmod(0o755)
    installed.write("setup.cfg", "[options]\ninstall_requires = pebble9")
    installed.write(".venv/installed.txt", "pebble9")
    assert installed.run()[:2] == (0, "flying\n")


def test_an_environment_of_another_python_version_is_not_used(installed):
    from game.bootstrap.environment import Environment

    assert Environment(installed.venv).python_works()
    settings = (installed.venv / "pyvenv.cfg").read_text("utf-8")
    installed.write(".venv/pyvenv.cfg", re.sub(r"version = 3\.\d+", "version = 3.9", settings))
    assert not Environment(installed.venv).python_works()


def test_an_environment_of_too_old_a_python_is_not_used(installed, monkeypatch):
    from game.bootstrap import environment

    monkeypatch.setattr(environment, "OLDEST_PYTHON", sys.version_info[:2])
    assert environment.Environment(installed.venv).python_works()
    monkeypatch.setattr(environment, "OLDEST_PYTHON", (3, sys.version_info.minor + 1))
    assert not environment.Environment(installed.venv).python_works()


def test_an_old_python_is_told_which_one_the_package_asks_for(complete):
    oldest = importlib.metadata.metadata("ridgeline")["Requires-Python"].removeprefix(">=")
    major, minor = map(int, oldest.split("."))
    complete.write("game/__init__.py", f"import sys\nsys.version_info = {major, minor - 1}", "a")
    status, out, err = complete.run()
    assert (status, out) == (2, "")
    assert f"needs Python {oldest} or later" in err


@pytest.mark.parametrize(
    ("needed", "cause"),
    [("pebble9>=2", "pebble9 has no wheel for Python 3"), ("boulder9", "could not be compiled")],
)
def test_a_needed_package_without_a_wheel_is_named(installed, needed, cause):
    installed.write("setup.cfg", f"[options]\ninstall_requires = {needed}")
    status, out, err = installed.run()
    assert (status, out, err.count("\n")) == (2, "", 2)
    assert cause in err
    assert "internet" not in err
    assert str(installed.folder / ".venv.log") in err


def test_an_index_that_does_not_answer_is_not_taken_for_a_missing_wheel(installed):
    class HangUp(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            pass

    installed.write("setup.cfg", "[options]\ninstall_requires = pebble9>=2")
    with http.server.HTTPServer(("127.0.0.1", 0), HangUp) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        installed.variables |= {"PIP_NO_INDEX": "0", "PIP_INDEX_URL": address, "no_proxy": "*"}
        status, _, err = installed.run()
        server.shutdown()
    assert status == 2
    assert "internet connection" in err


@pytest.mark.parametrize(
    ("output", "words"),
    [
        (f"ERROR: Could not install due to an OSError: [Errno {errno.ENOSPC}] 空间不足", "is full"),
        ("ERROR: Could not install due to an OSError: [WinError 5] 拒绝访问", "other copy"),
        ("Could not fetch URL https://a/b/: [SSL: CERTIFICATE_VERIFY_FAILED]", "certificate"),
        ("Could not fetch URL https://a/b/: 404 Client Error\nERROR: odd", "pip failed (odd)"),
    ],
)
def test_other_causes_are_told_apart(output, words):
    from game.bootstrap import causes

    assert words in str(causes.of_pip(output))


@pytest.mark.parametrize(
    ("system", "apt", "words"),
    [
        ("Windows", False, "Repair"),
        ("Darwin", False, "Ridgeline.command"),
        ("Linux", True, "sudo apt install python3."),
        ("Linux", False, "package manager"),
    ],
)
def test_each_system_gets_its_own_advice(monkeypatch, system, apt, words):
    from game.bootstrap import causes

    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(shutil, "which", lambda _: apt)
    assert words in causes.of_venv("").remedy


def test_versions_are_checked():
    from game.bootstrap.requirements import Requirement

    assert Requirement("pyglet>=2.1.19,<3").is_installed()
    assert not Requirement("pyglet>=2.1.190,<3").is_installed()
    assert not Requirement("pyglet<2").is_installed()


# Short sleeps, because Python sleeps through a signal that came just before it began.
WAIT = """import atexit, time
def wait():
    print('now', flush=True)
    for _ in range(600):
        time.sleep(0.1)
"""
MOMENTS = {
    "import": "wait()",
    "native import": "import os\ntry:\n    wait()\nexcept KeyboardInterrupt:\n    os.abort()",
    "library": "def main():\n    try:\n        wait()\n    finally:\n        raise OSError",
    "finaliser": "class A:\n    def __del__(self): wait()\ndef main():\n    A()\n    wait()",
    "exit": "atexit.register(wait)\ndef main():\n    return 0",
}


def press_ctrl_c(process):
    os.killpg(process.pid, signal.SIGINT)
    try:
        _, err = process.communicate(timeout=40)
    finally:
        process.kill()
    assert (process.returncode in (130, -signal.SIGINT), err) == (True, "")


@pytest.mark.parametrize("moment", MOMENTS)
def test_ctrl_c_prints_nothing(complete, moment):
    complete.write("game/cli.py", WAIT + MOMENTS[moment])
    process = complete.start()
    assert process.stdout.readline() == "now\n"
    press_ctrl_c(process)


def test_ctrl_c_prints_nothing_while_windows_waits_for_the_game(installed):
    installed.write("game/alerts.py", AS_ON_WINDOWS, "a")
    installed.write("game/cli.py", WAIT + "main = wait")
    process = installed.start()
    assert process.stdout.readline() == "now\n"
    press_ctrl_c(process)


def test_ctrl_c_ends_the_wait_for_another_copy(tmp_path, index):
    game = Game.unpacked(tmp_path, index)
    with closing(sqlite3.connect(game.folder / ".venv.lock")) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        process = game.start()
        assert "installing" in process.stderr.readline()
        press_ctrl_c(process)
    assert not game.venv.exists()


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("import nowhere9", "nowhere9"),
        ("def main():\n    raise BaseException('a shader')", "a shader"),
        ("import os\nos.kill(os.getpid(), 9)", "crashed"),
    ],
)
def test_a_double_clicked_console_stays_open_after_any_failure(complete, code, words):
    complete.write("game/alerts.py", AS_ON_WINDOWS, "a")
    complete.write("game/cli.py", code)
    keyboard, terminal = pty.openpty()
    with open(keyboard, "wb", 0) as keys, open(terminal) as stdin:
        keys.write(b"\n\n")
        status, out, err = complete.run(stdin=stdin)
    assert (status, (out + err).count("Press Enter to close.")) == (1, 1)
    assert words in err
    assert "Traceback" not in err


@pytest.mark.parametrize("cut_off", [False, True])
def test_a_half_unpacked_folder_gets_one_line(complete, cut_off):
    if cut_off:
        complete.write("game/alerts.py", "def report(")
    else:
        (complete.folder / "setup.cfg").unlink()
    status, _, err = complete.run("list")
    assert (status, err.count("\n")) == (2, 1)
    assert "whole Ridgeline folder" in err


def test_the_mac_launcher_passes_over_an_old_python(complete, tmp_path):
    complete.write("game/cli.py", "def main():\n    print('flying')")
    for name, text in {"old": "exit 1", "new": f'exec "{sys.executable}" "$@"'}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "python3").write_text(f"#!/bin/sh\n{text}")
        (tmp_path / name / "python3").chmod(0o755)
    path = f"{tmp_path / 'old'}:{tmp_path / 'new'}:{os.environ['PATH']}"
    launcher = shutil.copy(paths.ROOT / "Ridgeline.command", complete.folder)
    done = subprocess.run(["sh", launcher], env={"PATH": path}, capture_output=True, text=True)
    assert done.stdout == "flying\n"

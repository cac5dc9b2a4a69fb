import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from game.commands import headless
from game.scenes.scene import Result
from game.storage import versioned
from game.storage.conditions import Conditions
from game.storage.level_files import levels
from game.storage.replays import Replay

FIXTURES = Path(__file__).parent.parent / "fixtures"


def test_list_gives_every_level_file(command):
    status, out, err = command("list", "--json")
    assert (status, err) == (0, "")
    first = json.loads(out)[0]
    assert first == {"id": "free-flight", "title": "High Alps", "scene": "flight", "mode": "free"}


def test_simulate_needs_no_pyglet(spawn):
    done = spawn("simulate", "free-flight", "--seconds", 1, "--json", PYTHONPROFILEIMPORTTIME="1")
    expected = {"outcome": "running", "time_s": 1, "score": 0, "medal": None, "crashes": 0}
    expected |= {"hits": [], "flyers": 1, "kills": 0, "computer_crashes": 0}
    assert json.loads(done.stdout) == expected
    assert "numpy" in done.stderr
    assert "pyglet" not in done.stderr


def test_simulate_gives_the_stored_result_of_a_best_with_no_recording(command, tmp_path):
    under = Conditions("bounce", levels.find("bounce").level, "", "", "")
    best = Replay.of(under, Result("finished", 31.5, 9, medal="silver"))
    versioned.write(tmp_path / "best.replay", best)
    told = json.loads(command("simulate", tmp_path / "best.replay", "--json")[1])
    assert told == {
        "outcome": "finished",
        "time_s": 31.5,
        "score": 9,
        "medal": "silver",
        "crashes": 0,
    }


def test_shot_needs_no_display(spawn, tmp_path):
    path = tmp_path / "山 shot.png"
    done = spawn("shot", "free-flight", "-o", path, "--size", "200x120", DISPLAY=None)
    assert (done.returncode, done.stderr) == (0, "")
    picture = np.asarray(Image.open(path))
    assert picture.shape == (120, 200, 3)
    assert picture.std((0, 1)).min() > 15


@pytest.mark.parametrize("quality", ["high", "ultra"])
def test_a_flight_loads_and_runs_in_the_window_on_the_gpu_tiers(spawn, start_display, quality):
    words = "bench", "--seconds", 0.05, "--size", "320x200", "--quality", quality, "--json"
    done = spawn(*words, DISPLAY=start_display(), GALLIUM_NOOP="1")
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout)[0]["quality"] == quality


def test_bench_reports_every_figure(spawn, start_display):
    words = "bench", "--seconds", 0.3, "--size", "320x200", "--quality", "low", "--json"
    (report,) = json.loads(spawn(*words, DISPLAY=start_display()).stdout)
    assert (report["level"], report["quality"], report["size"]) == ("free-flight", "low", "320x200")
    assert report["view_cells"] >= 1000
    assert 0 < report["median_ms"] <= report["p99_ms"]
    assert min(report[name] for name in ("frames", "load_s", "peak_rss_mb", "triangles")) > 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("play free-flite", "did you mean free-flight"),
        ("shot free-flight -o x.txt", ".png"),
        ("shot free-flight", "--output"),
        ("--size 0x5", "1280x720"),
        ("simulate free-flight --seconds nan", "nan"),
        ("simulate free-flight --seed -1", "--seed"),
        ("simulate free-flight --aircraft zeppelin", "kestrel"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(command, words, cause):
    status, out, err = command(*words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_no_display_is_told_plainly(spawn):
    for display in (None, ":4321"):
        done = spawn("play", "free-flight", DISPLAY=display)
        assert (done.returncode, done.stderr.count("\n")) == (2, 1)
        assert "no display" in done.stderr


def test_a_shot_on_a_dead_display_says_how_to_do_without(spawn, tmp_path):
    done = spawn("shot", "bounce", "-o", tmp_path / "a.png", DISPLAY=":4321")
    assert (done.returncode, "Unset DISPLAY" in done.stderr) == (2, True)


def test_an_old_opengl_is_told_plainly(spawn, start_display):
    done = spawn("play", "free-flight", DISPLAY=start_display(), MESA_GL_VERSION_OVERRIDE="2.1")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "OpenGL 3.3" in done.stderr


def test_an_unexpected_error_leaves_a_log(command, home, monkeypatch):
    monkeypatch.setattr(headless, "catalogue", lambda: 1 / 0)
    status, _, err = command("list")
    (log,) = (home / "logs").iterdir()
    assert status == 1
    assert str(log) in err
    assert "ZeroDivisionError" in log.read_text()


def test_record_writes_a_moving_gif_and_an_mp4(window, command, tmp_path):
    import imageio_ffmpeg

    options = "--seconds", 0.5, "--size", "96x64", "--quality", "low"
    for level, name in (("bounce", "a.gif"), (FIXTURES / "first-flight-1.replay", "a.mp4")):
        status, out, err = command("record", level, "-o", tmp_path / name, *options)
        assert (status, out) == (0, "")
        assert "100%" in err
    with Image.open(tmp_path / "a.gif") as clip:
        assert (clip.size, clip.n_frames) == ((96, 64), 10)
    assert imageio_ffmpeg.count_frames_and_secs(tmp_path / "a.mp4")[0] == 15


def test_record_takes_a_start_a_camera_and_the_hud(window, command, tmp_path, monkeypatch):
    shown = []

    def render(_renderer, frame, bake_all, hud_of):
        shown.append((round(frame.time_s, 1), frame.view.target is None, bool(hud_of)))
        return Image.new("RGB", (8, 8))

    monkeypatch.setattr("game.commands.offscreen.OffscreenRenderer.render", render)
    clip = "-o", tmp_path / "a.gif", "--seconds", 0.05, "--size", "8x8", "--quality", "low"
    replay = FIXTURES / "first-flight-2.replay"
    command("record", replay, *clip, "--at", 9, "--hud")
    command("record", "free-flight", *clip, "--at", 1, "--camera", "director")
    assert shown == [(9, False, True), (1, True, False)]
    status, _out, err = command("record", replay, *clip, "--at", 500)
    assert status == 2 and "--at must be less" in err


def test_a_missing_system_library_is_told_plainly(spawn, start_display, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import ctypes\n"
        "load = ctypes.cdll.LoadLibrary\n"
        "ctypes.cdll.LoadLibrary = lambda name: load('nowhere' if 'GL' in str(name) else name)\n"
    )
    done = spawn("play", "free-flight", DISPLAY=start_display(), PYTHONPATH=str(tmp_path))
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "apt install libgl1" in done.stderr


def test_no_command_writes_over_its_own_input(command, tmp_path):
    Image.fromarray(np.indices((64, 64), np.uint8).sum(0, np.uint8)).save(tmp_path / "map.png")
    Image.new("RGB", (4, 4), "red").save(tmp_path / "dart.png")
    (tmp_path / "dart.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 0 2\nf 1 2 3\n")
    (tmp_path / "mine.toml").write_text('mode = "race"\n[heightmap]\nfile = "map.png"')
    (tmp_path / "old.replay").write_bytes((FIXTURES / "first-flight-1.replay").read_bytes())
    before = {path: path.read_bytes() for path in tmp_path.glob("*.*")}
    for words, source, output in (
        ("shot -o", "map.png", "map.png"),
        ("shot -o", "mine.toml", "home/../map.png"),
        ("shot -o", "dart.obj", "dart.png"),
        ("simulate --save-replay", "old.replay", "old.replay"),
    ):
        status, _, err = command(*words.split(), tmp_path / output, tmp_path / source)
        assert (status, "choose another name" in err) == (2, True)
    for name in ("mine.toml", "run1"):
        command(
            "simulate", tmp_path / "mine.toml", "--seconds", 1, "--save-replay", tmp_path / name
        )
        assert command("check", tmp_path / f"{name}.replay")[0] == 0
    assert {path: path.read_bytes() for path in before} == before

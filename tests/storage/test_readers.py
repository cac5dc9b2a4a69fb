"""Whatever a level, a replay or a shared file holds, it flies or is refused with its cause."""

import json
import math
import os
import tomllib
from pathlib import Path

import pytest
import tomli_w
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st
from msgspec import inspect

from game import loading, paths
from game.commands import headless
from game.errors import PlayerError
from game.loading import sharing
from game.loading.flight import show_ghost
from game.options import Options
from game.scenes.flight.watching.viewing import Viewing
from game.scenes.level import Level
from game.session import Session
from game.storage import opening, replays, versioned
from game.storage.level_files import level_keys, level_writing, levels
from game.storage.shared import bundle as bundles
from game.ui.drawing.canvas import Canvas
from game.ui.hud.hud import Hud
from tests.storage import mutations

FIXTURES = Path(__file__).parent.parent / "fixtures"
# How many times as many examples each test gets.
EFFORT = int(os.environ.get("RIDGELINE_EFFORT", 1))
KEYS = [*mutations.keys_of(inspect.type_info(Level))]
LEVELS = sorted(paths.LEVELS.glob("*.toml"))
STORED = ["first-flight-1.replay", "first-flight-2.replay", "dart-1.ridge"]
# Samples that are made by flying these levels.
FLOWN = {
    "fight.replay": 'mode = "combat"\nmission = {foes = 2}\nunit = [{kind = "flak", count = 2}]',
    "two.replay": 'mode = "targets"\nplayers = 2',
    "endless.replay": 'mode = "endless"',
    "real.ridge": 'mode = "race"\nextends = "andorra"\nrivals = 1',
}
CANVAS = Canvas()


def examples(count):
    # No shrinking, as each try may have to make a world.
    return settings(max_examples=count * EFFORT, phases=[Phase.generate])


def table_of(path):
    return tomllib.loads(path.read_text("utf-8"))


def refused(path, job):
    """Gives what the job gives, or None if it names the file and the cause in one line."""
    try:
        return job()
    except PlayerError as error:
        cause = str(error).replace(str(path), "").strip(": ")
        assert cause and "\n" not in cause, str(error)
        return None


def show(scene):
    frame = scene.frame(1)
    assert all(map(math.isfinite, frame.view.eye))
    CANVAS.begin((640, 360))
    CANVAS.fill(lambda: Hud().draw(CANVAS, scene.readouts(), frame.view, "metric", {}))
    scene.soundscape()


def fly(path):
    """As the game would: a replay is watched to its end, and then flown against."""
    loaded = headless.load(str(path), Options())
    scene, run = loaded.scene, opening.open_file(path).replay or loaded.entry.shared_run
    if run and run.recording and (scene.replaying or not run.is_only_watched):
        scene.watch(run.result())
        viewing = Viewing(scene)
        for share in (0, 0.5, 0.98):
            viewing.seek(viewing.length_s * share)
            while viewing.is_seeking:
                viewing.advance(0)
            for _tick in range(5):
                viewing.advance(0.1)
                viewing.cycle_camera()
                viewing.frame()
            show(scene)
        viewing.close()
        scene.actions["restart"]()
        if not run.is_only_watched:
            show_ghost(loaded, run)
    Session(scene).play_out(2)
    show(scene)
    assert math.isfinite(scene.result().score)


@st.composite
def levels_with_valid_keys(draw, bases):
    """Only keys that the level reads."""
    level = levels.read(path := draw(mutations.EVEN_CHANCES).choice(bases)).level
    keys = [(way, kind) for way, kind in KEYS if level_keys.reads(level, ".".join(way))]
    # Those of the land and the sky would crowd the others out.
    others = [(way, kind) for way, kind in keys if way[0] not in level_keys.WORLD]
    return draw(mutations.with_valid_keys(table_of(path), keys + others * 3))


def written(folder, table):
    (path := folder / "mine.toml").write_text(tomli_w.dumps(table), "utf-8")
    return path


@examples(30)
@given(levels_with_valid_keys(LEVELS))
def test_a_level_reads_back_as_it_was_written(tmp_path, table):
    path = written(tmp_path, table)
    assume(entry := refused(path, lambda: levels.read(path)))
    assume(not entry.level.daily)
    path.write_bytes(level_writing.to_toml(entry.level))
    assert levels.read(path).level == entry.level


@examples(60)
@given(st.data())
def test_a_changed_level_is_read_or_refused(tmp_path, data):
    shipped, path = data.draw(st.sampled_from(LEVELS)), tmp_path / "mine.toml"
    if data.draw(st.booleans()):
        written(tmp_path, data.draw(mutations.edited(table_of(shipped))))
    else:
        path.write_bytes(data.draw(mutations.damaged(shipped.read_bytes())))
    refused(path, lambda: levels.read(path))


@examples(3)
@given(levels_with_valid_keys(LEVELS if EFFORT > 1 else [paths.LEVELS / "bounce.toml"]))
def test_a_level_of_valid_keys_flies_or_is_refused(tmp_path, table):
    path = written(tmp_path, table)
    assume(refused(path, lambda: levels.read(path)))
    refused(path, lambda: fly(path))


@pytest.fixture(params=[*STORED, *(pytest.param(each, marks=pytest.mark.slow) for each in FLOWN)])
def sample(request, tmp_path):
    """Its ending and its bytes."""
    path = FIXTURES / request.param
    if text := FLOWN.get(request.param):
        (level := tmp_path / "mine.toml").write_text(text)
        headless.simulate(str(level), 25, run := tmp_path / "run.replay", Options())
        path = run if path.suffix == run.suffix else tmp_path / path.name
        if path != run:
            headless.share(str(run), path, Options())
    return path.suffix, path.read_bytes()


@examples(5)
@given(st.data())
def test_an_edited_replay_or_shared_file_flies_or_is_refused(tmp_path, sample, data):
    suffix, content = sample
    path = tmp_path / f"theirs{suffix}"
    path.write_text(json.dumps(data.draw(mutations.edited(json.loads(content)))))
    refused(path, lambda: fly(path))


@pytest.mark.parametrize("name", STORED)
@examples(15)
@given(st.data())
def test_a_damaged_replay_or_shared_file_is_read_or_refused(tmp_path, name, data):
    path = tmp_path / name
    path.write_bytes(data.draw(mutations.damaged((FIXTURES / name).read_bytes())))
    refused(path, lambda: opening.open_file(path))


@examples(3)
@given(st.floats(0.1, 3), st.sampled_from(["auto", "idle", "novice"]), st.text(max_size=20))
def test_a_run_comes_back_whole_from_a_replay_and_a_shared_file(tmp_path, seconds, pilot, title):
    table = table_of(paths.LEVELS / "first-flight.toml") | {"title": title}
    loaded = loading.load(levels.read(written(tmp_path, table)))
    Session(loaded.scene, pilot).play_out(seconds)
    run = loaded.replay_of(loaded.scene.result())
    versioned.write(tmp_path / "a.replay", run)
    assert replays.read(tmp_path / "a.replay") == run
    sharing.write(loaded, run, tmp_path / "a.ridge")
    bundle = bundles.read(tmp_path / "a.ridge")
    assert (bundle.level.title, bundle.ghost.recording) == (title or "mine", run.recording)

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from game.scenes.flight.modes.race import Race
from game.scenes.scene import Result
from game.storage import hangar, levels, replays, versioned, world_cache
from game.storage.bests import Bests
from game.storage.replays import Replay
from game.storage.settings import Settings, SettingsStore
from game.world.plane.track import COLUMNS, Track

FIXTURES = Path(__file__).parent.parent / "fixtures"


def change(notices, **changes):
    with ThreadPoolExecutor(1) as saver:
        store = SettingsStore(saver, notices.append)
        store.change(**changes)
    return store.now


def run(score, entry=None):
    return Replay.of(entry or levels.find("lake-run"), None, Result("finished", score, score), None)


def test_files_of_format_1_open_whole(home):
    shutil.copy(FIXTURES / "settings-1.json", home / "settings.json")
    stored = json.loads((FIXTURES / "settings-1.json").read_text())
    assert msgspec.to_builtins(SettingsStore(None, pytest.fail).now).items() >= stored.items()
    replay = replays.read(FIXTURES / "first-flight-1.replay")
    assert (replay.level.mode, replay.medal, len(replay.splits)) == ("race", "gold", 8)
    assert replay.track.length_s == pytest.approx(replay.score, abs=0.06)
    assert replay.level.revision == replay.revision
    turns = versioned.read_own(FIXTURES / "turns-1.json", hangar.Turns, 1, pytest.fail)
    assert turns.models == {"glider.obj 1234": ["turn", "tip"]}


def test_two_copies_keep_each_others_settings_and_the_better_best():
    with ThreadPoolExecutor(1) as saver:
        first, second = SettingsStore(saver, pytest.fail), SettingsStore(saver, pytest.fail)
        first.change(volume=0.1)
        second.change(units="aviation")
    assert SettingsStore(None, pytest.fail).now == Settings(volume=0.1, units="aviation")
    for score in (70, 50, 60):
        Bests(pytest.fail).keep(run(score), Race.SCORING)
    assert Bests(pytest.fail).best(levels.find("lake-run"), Race.SCORING).score == 50


def test_a_best_is_kept_when_its_level_changes():
    bests, entry = Bests(pytest.fail), levels.find("lake-run")
    changed = entry.with_seed(9)
    bests.keep(run(70), Race.SCORING)
    assert bests.best(changed, Race.SCORING) is None
    bests.keep(run(40, changed), Race.SCORING)
    assert bests.best(changed, Race.SCORING, earlier=True).score == 70
    assert bests.best(entry, Race.SCORING).score == 70


@pytest.mark.parametrize("text", ["", '{"version": 1, "volu', '{"version": 1, "volume": 7}'])
def test_a_damaged_file_is_set_aside_and_told(home, text):
    (home / "settings.json").write_text(text)
    notices = []
    assert change(notices, music=0) == Settings(music=0)
    (aside,) = home.glob("settings.json.damaged-*")
    assert aside.read_text() == text
    assert aside.name in notices[0]


def test_a_newer_file_is_left_untouched(home):
    (home / "settings.json").write_text('{"version": 2}')
    notices = []
    assert change(notices, music=0).music == 0
    assert (home / "settings.json").read_text() == '{"version": 2}'
    assert "newer" in notices[0]


def test_a_save_that_dies_midway_loses_nothing(home, monkeypatch):
    change([], volume=0.3)
    notices, bests = [], Bests(lambda text: notices.append(text))

    def full(handle):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    change(notices, volume=0.9)
    bests.keep(run(50), Race.SCORING)
    assert ["No space" in notice for notice in notices] == [True, True]
    assert SettingsStore(None, pytest.fail).now.volume == 0.3
    assert bests.best(levels.find("lake-run"), Race.SCORING).score == 50
    assert not list(home.rglob("*.part"))


@settings(max_examples=25, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(
    st.text(min_size=1, max_size=60),
    st.integers(0, 2**63 - 1),
    st.lists(st.floats(-1e6, 1e6, width=32), min_size=COLUMNS * 2, max_size=COLUMNS * 2),
)
def test_a_level_and_a_replay_survive_a_round_trip(tmp_path, title, seed, numbers):
    entry = levels.find("canyon-slalom").with_seed(seed)
    level = replace(entry.level, title=title, studio=levels.find("studio").level.studio)
    (tmp_path / "a.toml").write_bytes(levels.to_toml(level))
    assert levels.read(tmp_path / "a.toml").level == level
    replay = Replay.of(entry, None, Result(track=Track(np.array(numbers))), "bronze")
    versioned.write(tmp_path / "a.replay", replay)
    assert replays.read(tmp_path / "a.replay") == replay
    assert replay.track.rows.ravel().tolist() == numbers


def test_simulate_saves_a_replay_that_can_be_checked(command, tmp_path):
    out = command("simulate", "first-flight", "--json", "--save-replay", tmp_path / "a.replay")[1]
    assert (
        json.loads(command("check", tmp_path / "a.replay", "--json")[1])["score"]
        == json.loads(out)["score"]
    )


def test_the_cache_remakes_what_is_damaged_and_keeps_to_its_limit(home, monkeypatch):
    (home / "cache").unlink()
    made = []

    def make():
        made.append(1)
        return {"map": np.arange(1000.0)}

    for _ in range(2):
        world_cache.remembered("key", make)
    (path,) = (home / "cache" / "worlds").iterdir()
    path.write_bytes(path.read_bytes().replace(np.float64(500).tobytes(), bytes(8)))
    assert world_cache.remembered("key", make)["map"][500] == 500
    assert len(made) == 2
    monkeypatch.setattr(world_cache, "LIMIT_BYTES", 20_000)
    for key in range(5):
        world_cache.remembered(key, make)
    assert len(list(path.parent.iterdir())) == 2

import base64
import json
import os
import shutil
import time
import tracemalloc
import zlib
from pathlib import Path

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from game.storage import opening, versioned, world_cache
from game.storage.level_files import level_writing, levels
from game.storage.saves import turns
from game.storage.saves.saver import Saver
from game.storage.saves.settings import Settings, SettingsStore

FIXTURES = Path(__file__).parent.parent / "fixtures"


def change(notices, **changes):
    store = SettingsStore(saver := Saver(notices.append), notices.append)
    store.change(**changes)
    saver.flush()
    return store.now


def stored_settings():
    return SettingsStore(None, pytest.fail).now


def test_settings_and_turns_of_version_1_open_whole(home):
    shutil.copy(FIXTURES / "settings-1.json", home / "settings.json")
    stored = json.loads((FIXTURES / "settings-1.json").read_text())
    assert msgspec.to_builtins(stored_settings()).items() >= stored.items()
    stored = versioned.decode((FIXTURES / "turns-1.json").read_bytes(), turns.Stored, 1, FIXTURES)
    assert stored.models == {"glider.obj 1234": ["turn", "tip"]}


def test_one_bad_value_costs_only_itself_and_stays_in_the_file(home):
    stored = {"version": 1, "volume": 7, "units": "aviation", "keys": {"up": "W", "fog": 3}}
    (home / "settings.json").write_text(json.dumps(stored | {"later": 1}))
    notices = []
    assert change(notices, music=0) == Settings(music=0, units="aviation", keys={"up": "W"})
    assert "volume, keys" in notices[0]
    assert (
        json.loads((home / "settings.json").read_text()).items() > (stored | {"later": 1}).items()
    )


def test_half_written_files_of_a_killed_run_are_swept_up(home, request):
    (home / "bests" / "dunes").mkdir(parents=True)
    old, busy, other = (
        home / "bests" / "dunes" / name
        for name in (f".{'a' * 16}.part", f".{'b' * 16}.part", "x.part")
    )
    for path, age_s in ((old, 600), (busy, 0), (other, 600)):
        path.touch()
        os.utime(path, (time.time() - age_s,) * 2)
    request.getfixturevalue("app").saver.flush()
    assert set(old.parent.iterdir()) == {busy, other}


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), ('{"volu', "truncated"), ('{"a": 1,}', "comma"), ("[1]", "array")],
)
def test_a_damaged_file_is_set_aside_and_told(home, text, cause):
    (home / "settings.json").write_text(text)
    notices = []
    assert change(notices, music=0) == Settings(music=0)
    (aside,) = home.glob("settings.json.damaged-*")
    assert aside.read_text() == text
    assert aside.name in notices[0]
    assert cause in notices[0].partition(". It is kept")[0]


def test_a_newer_file_is_left_untouched(home):
    (home / "settings.json").write_text('{"version": 2}')
    notices = []
    assert change(notices, music=0).music == 0
    assert (home / "settings.json").read_text() == '{"version": 2}'
    assert "newer" in notices[0]


def test_a_setting_that_met_a_full_disk_is_saved_later(home, monkeypatch):
    change([], volume=0.3)

    def full(handle):
        raise OSError(28, "No space left on device")

    notices = []
    store = SettingsStore(saver := Saver(notices.append), notices.append)
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        store.change(volume=0.9)
        saver.flush()
    assert ["No space" in notice for notice in notices] == [True]
    assert stored_settings().volume == 0.3
    assert not list(home.rglob("*.part"))
    monkeypatch.setattr("game.storage.saves.saver.RETRY_EVERY_S", 0)
    saver.retry_when_due()
    saver._thread.shutdown()
    assert stored_settings().volume == 0.9


@settings(max_examples=25)
@given(st.text(min_size=1, max_size=60), st.integers(0, 2**63 - 1))
def test_a_level_survives_a_round_trip(tmp_path, title, seed):
    entry = levels.find("canyon-slalom").with_seed(seed)
    level = replace(entry.level, title=title, studio=levels.find("studio").level.studio)
    (tmp_path / "a.toml").write_bytes(level_writing.to_toml(level))
    assert levels.read(tmp_path / "a.toml").level == level


@pytest.mark.parametrize("name", ["\x80\x80", "埠悼负嚼 🛩", "encoding=utf_16_le"])
def test_any_name_in_a_stored_file_reads_back_exactly(tmp_path, name):
    versioned.write(path := tmp_path / "a.json", {name: name})
    assert path.read_bytes().isascii()
    assert versioned.decode(path.read_bytes(), dict[str, str], 1, path) == {name: name}


def test_the_cache_remakes_what_is_damaged_and_keeps_to_its_limit(home, monkeypatch):
    (home / "cache").unlink()
    made = []

    def make():
        made.append(1)
        return {"map": np.arange(1000.0)}

    for _ in range(2):
        world_cache.cached("key", make)
    (path,) = (home / "cache" / "worlds").iterdir()
    path.write_bytes(path.read_bytes().replace(np.float64(500).tobytes(), bytes(8)))
    assert world_cache.cached("key", make)["map"][500] == 500
    assert len(made) == 2
    monkeypatch.setattr(world_cache, "LIMIT_BYTES", 20_000)
    for key in range(5):
        world_cache.cached(key, make)
    assert len(list(path.parent.iterdir())) == 2


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_settings_as_a_windows_editor_saves_them_are_read_and_kept(home, encoding):
    (home / "settings.json").write_text('{"aircraft": "möwe", "units": "Aviation"}', encoding)
    notices = []
    change(notices, music=0)
    assert (stored_settings(), notices) == (
        Settings(aircraft="möwe", units="aviation", music=0),
        [],
    )


def test_a_huge_file_is_refused_unread(home, command):
    for name in ("a.toml", "a.replay", "settings.json"):
        with (home / name).open("wb") as file:
            file.truncate(2 * 10**9)
    notices = []
    tracemalloc.start()
    refusals = [command("check", home / name) for name in ("a.toml", "a.replay")]
    SettingsStore(None, notices.append)
    _now, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert [(status, "too large" in err) for status, _out, err in refusals] == [(2, True)] * 2
    assert peak_bytes < 200e6
    (aside,) = home.glob("settings.json.damaged-*")
    assert (aside.stat().st_size, aside.name in notices[0]) == (2 * 10**9, True)


def edited_replay(folder, edit):
    stored = json.loads((FIXTURES / "first-flight-2.replay").read_text())
    edit(stored)
    (folder / "a.replay").write_text(json.dumps(stored))
    return folder / "a.replay"


LAUNCH = {"step": 1, "kind": "launch", "place": [0, 0, 0]}
NO_GATES = {"heights": "", "lowest_m": 0, "step_m": 1, "cell_m": 10, "lines_m": None} | {
    "route": [[0, 0, 0], [25, 0, 0]],
    "gates": [],
    "airstrip": None,
}


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda run: run["conditions"].update(level={}), "not of a kind that has replays"),
        (lambda run: run["conditions"]["level"].update(scene="bounce"), "not of a kind"),
        (lambda run: run["conditions"]["level"].update(heightmap={"file": ""}), "holds no land"),
        (lambda run: run["recording"].update(steps=10**9), "end before the flight"),
        (lambda run: run["recording"].update(events=[LAUNCH]), "damaged"),
        (lambda run: run.update(land=NO_GATES), "no rings"),
        (lambda run: run.update(land=NO_GATES | {"gates": [1]}), "damaged"),
        (lambda run: run.update(version="3"), "newer"),
    ],
)
def test_an_edited_replay_is_refused_with_its_cause(tmp_path, command, edit, cause):
    for name in ("check", "simulate"):
        status, _out, err = command(name, edited_replay(tmp_path, edit))
        assert (status, err.count("\n"), cause in err) == (2, 1, True), err


def test_the_tracks_of_a_replay_share_one_limit(tmp_path, command, monkeypatch):
    monkeypatch.setattr("game.storage.replays.recordings.LARGEST_RECORDING_BYTES", 100_000)
    rows = base64.b64encode(zlib.compress(bytes(48_000))).decode()
    unit = {"columns": ["x", "y", "z", "way_x", "way_y", "way_z"], "rows": rows}
    path = edited_replay(tmp_path, lambda run: run["recording"].update(units=[unit] * 3))
    assert "too long" in command("check", path)[2]


@pytest.mark.parametrize("level_id", ["a\0b", "山" * 200])
def test_any_level_id_in_a_replay_can_name_a_folder(tmp_path, level_id):
    path = edited_replay(tmp_path, lambda run: run["conditions"].update(level_id=level_id))
    (tmp_path / opening.open_file(path).entry.id).mkdir()


@pytest.mark.parametrize("word", ["ス", "谷", "ル", "★", "龘喆", "ß", "Г"])
def test_one_foreign_word_anywhere_in_utf_8_is_read_as_it_was_written(word):
    from game.storage.syntax.text import decoded

    plain = '{"format_version": 1, "turns": {"plane.glb": [1, 0, 2], "a1.obj": [0, 0, 3]}}\n'
    texts = [plain[:cut] + word + plain[cut:] for cut in range(0, len(plain), 3)]
    texts += [f'a{word}="b"', word]
    assert [decoded(text.encode()) for text in texts] == texts

import json
import os
import shutil
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from game import paths
from game.scenes.scene import Result
from game.storage import conditions, hangar
from game.storage.level_files import levels
from game.storage.replays import Replay
from game.storage.saves.bests import Bests
from game.storage.saves.saver import Saver

OLD_BEST = Path(__file__).parent.parent / "fixtures" / "first-flight-1.replay"
RACE = 'mode = "race"\n'


@pytest.fixture
def notices():
    return []


@pytest.fixture
def saver(notices):
    return Saver(notices.append)


@pytest.fixture
def keep(saver, notices):
    """Keeps a best, as one running copy of the game would."""

    def run(level, score, aircraft="kestrel"):
        entry, flown = levels.find(level), hangar.load(aircraft).model.aircraft
        handling = conditions.handling_digest(flown, entry.level)
        heights = conditions.heights_digest(entry.level)
        under = conditions.Conditions(level, entry.level, aircraft, handling, heights)
        Bests(saver, notices.append).keep(Replay.of(under, Result("finished", score, score)))
        saver.flush()

    return run


@pytest.fixture
def shown(saver, notices):
    """The current and the earlier scores."""

    def scores(level="mine"):
        return [
            [run.score for run in runs]
            for runs in Bests(saver, notices.append).of(levels.find(level))
        ]

    return scores


def write(name, text):
    path = paths.saves() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def paint(seed):
    pixels = np.random.default_rng(seed).integers(0, 255, (32, 32), np.uint8)
    Image.fromarray(pixels).save(paths.saves() / "levels" / "map.png")


def old_best(level_id, name="a.replay", **changes):
    stored = json.loads(OLD_BEST.read_text()) | {"level_id": level_id} | changes
    return write(f"bests/{level_id}/{name}", json.dumps(stored))


def test_each_aircraft_has_its_own_best_and_only_a_beaten_one_goes(keep, shown, home):
    for score, aircraft in ((70, "kestrel"), (50, "kestrel"), (60, "kestrel"), (45, "swift")):
        keep("lake-run", score, aircraft)
    assert shown("lake-run") == [[45, 50], []]
    assert len(list(home.glob("bests/*/*"))) == 3


@pytest.mark.parametrize(
    "text",
    [
        RACE + 'aircraft = "swift"\ntitle = "New"\n[sky]\ntime = "night"',
        RACE + "[terrain]\nrelief_m = 1250\nprofile = [[0, 0], [1, 1]]\ncontrol_points = 64",
        RACE + "[course]\nring_radius_m = 26.0\ntime_limit_s = 20\ndrones = 3\noffset_m = 9",
        RACE + "[start]\nspeed_mps = 135\nheight_m = 500\n[bounce]\nrestitution = 0.1",
        RACE + "[medals]\ngold = 1\nsilver = 2\nbronze = 3",
    ],
)
def test_defaults_looks_and_ignored_keys_change_nothing(keep, shown, text):
    write("levels/mine.toml", RACE)
    keep("mine", 70)
    write("levels/mine.toml", text)
    assert shown() == [[70], []]


@pytest.mark.parametrize(
    "text",
    [
        'mode = "skim"',
        'mode = "free"',
        RACE + "[terrain]\nseed = 2",
        RACE + "[course]\nring_radius_m = 30",
        RACE + "[course]\nspacing_m = 300",
        RACE + "[start]\nspeed_mps = 300",
    ],
)
def test_a_best_from_before_a_change_is_kept_and_shown_as_such(keep, shown, text):
    write("levels/mine.toml", RACE)
    keep("mine", 70)
    write("levels/mine.toml", text)
    assert shown() == [[], [70]]
    keep("mine", 40)
    write("levels/mine.toml", RACE)
    assert shown() == [[70], [40]]


def test_a_repainted_heightmap_or_a_retuned_aircraft_is_a_change(keep, shown):
    write("levels/mine.toml", RACE + '[heightmap]\nfile = "map.png"')
    kestrel = (paths.RESOURCES / "aircraft" / "kestrel.toml").read_text()
    write("aircraft/hawk.toml", kestrel)
    paint(1)
    keep("mine", 70, "hawk")
    paint(1)
    write("aircraft/hawk.toml", kestrel.replace("#eceef0", "#ff0000"))
    assert shown() == [[70], []]
    paint(2)
    assert shown() == [[], [70]]
    keep("mine", 60, "hawk")
    write("aircraft/hawk.toml", kestrel.replace("46000", "90000"))
    keep("mine", 50, "hawk")
    current, earlier = shown()
    assert (current, sorted(earlier)) == ([50], [60, 70])


def test_a_heightmap_best_of_version_1_is_the_ghost_until_the_map_is_repainted(
    shown, saver, notices
):
    def ghost():
        entry = levels.find("mine")
        heights = conditions.heights_digest(entry.level)
        under = conditions.Conditions("mine", entry.level, "kestrel", "", heights)
        return Bests(saver, notices.append).of(entry).ghost_for(under)

    write("levels/mine.toml", RACE + '[heightmap]\nfile = "map.png"')
    paint(1)
    path = old_best("mine", level={"mode": "race", "heightmap": {"file": "C:\\Me\\map.png"}})
    assert (shown(), ghost().score) == ([[], [30.65]], 30.65)
    os.utime(path, (time.time() - 60,) * 2)
    assert (shown(), ghost()) == ([[], [30.65]], None)


def test_a_best_that_met_a_full_disk_counts_and_is_saved_later(keep, shown, saver, notices, home):
    (home / "bests").touch()
    keep("lake-run", 50)
    assert ["will be tried again" in notice for notice in notices] == [True]
    (home / "bests").unlink()
    saver.flush()
    assert shown("lake-run") == [[50], []]


def test_a_level_with_a_long_name_keeps_its_bests(keep, shown, notices):
    name = "x" * 120
    write(f"levels/{name}.toml", RACE)
    old_best(name, "a.replay.damaged-1", level={"mode": "race", "title": name})
    assert shown(name) == [[], [30.65]]
    keep(name, 20, "swift")
    assert (shown(name), notices) == ([[20], [30.65]], [])


@pytest.mark.parametrize("fault", [{"score": 1e308}, {"splits": [-1e308]}, {"checksum": 1}])
def test_an_impossible_best_is_set_aside_and_the_others_are_shown(shown, notices, fault, home):
    old_best("first-flight", **fault)
    shutil.copy(OLD_BEST, home / "bests" / "first-flight" / "b.replay")
    assert shown("first-flight") == [[], [30.65]]
    assert ["damaged" in notice for notice in notices] == [True]
    assert len(list(home.glob("bests/*/a.replay.damaged-*"))) == 1

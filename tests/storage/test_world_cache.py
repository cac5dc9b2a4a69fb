import os
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from pyglm import glm

from game import paths
from game.storage import mapped_pickles, shipped_tables, world_cache
from game.world.landmarks.kinds import KINDS
from game.world.landmarks.landmark import Site
from game.world.recipes import GroundRecipe
from game.world.terrain.ground import Terrain


def through_a_file(thing, path):
    with path.open("wb") as file:
        mapped_pickles.write(thing, file)
    return mapped_pickles.read(path)


def test_arrays_and_vectors_come_back_exactly_and_leave_the_file_alone(tmp_path):
    vectors = [glm.dvec3(1 / 3, 1e5 / 7, -2), glm.dquat(1 / 3, 1 / 7, 1 / 9, 1 / 11)]
    arrays = [np.arange(5, dtype=np.uint8), np.arange(30_000.0).reshape(3, -1).T, np.zeros((0, 3))]
    got_vectors, got_arrays = through_a_file((vectors, arrays), path := tmp_path / "entry")
    assert got_vectors == vectors
    assert all(map(np.array_equal, got_arrays, arrays, strict=True))
    assert all(each.flags.aligned for each in got_arrays)
    got_arrays[0][:] = 9
    assert np.array_equal(mapped_pickles.read(path)[1][0], arrays[0])


@pytest.mark.parametrize("kept_bytes", [0, 3, 100, -1])
def test_a_file_that_is_cut_short_is_never_unpickled(tmp_path, monkeypatch, kept_bytes):
    through_a_file(np.arange(100), path := tmp_path / "entry")
    (cut := tmp_path / "cut").write_bytes(path.read_bytes()[:kept_bytes])
    monkeypatch.delattr(pickle, "loads")
    with pytest.raises(mapped_pickles.DamagedError):
        mapped_pickles.read(cut)


@pytest.mark.parametrize("place", [0, 1_500_003, -70, -20, -9, -1, None])
def test_a_file_with_a_changed_bit_or_only_zeros_is_never_unpickled(tmp_path, monkeypatch, place):
    through_a_file(np.ones(2_000_001, np.uint8), path := tmp_path / "entry")
    content = np.fromfile(path, np.uint8)
    content[place] ^= 1 if place is not None else content
    content.tofile(damaged := tmp_path / "damaged")
    monkeypatch.delattr(pickle, "loads")
    with pytest.raises(mapped_pickles.DamagedError):
        mapped_pickles.read(damaged)


@pytest.mark.parametrize("kind", KINDS)
def test_a_landmark_is_cached_with_its_motions_and_without_the_land(kind, tmp_path):
    terrain = Terrain(np.full((2048, 2048), 10, np.float32), 10)
    built = KINDS[kind].build(Site(5000, 5000, 1), terrain, GroundRecipe())
    kept = through_a_file(built, path := tmp_path / "entry")
    assert path.stat().st_size < terrain.heights.nbytes / 4
    assert [(p.at(7.7), list(p.solids)) for p in kept.pieces] == [
        (p.at(7.7), list(p.solids)) for p in built.pieces
    ]


def test_a_shelf_keeps_nothing_of_a_world_that_is_flown_once(tmp_path):
    with world_cache.read_only():
        passing = world_cache.shelf(str(tmp_path))
    assert not passing.put("part", 1)
    assert world_cache.shelf(str(tmp_path)).get("part") is None
    assert world_cache.shelf(str(tmp_path)).put("part", 1)
    assert world_cache.shelf(str(tmp_path)).get("part") == 1


def test_what_is_made_for_a_shelf_comes_back_from_its_file(tmp_path):
    made = np.arange(1000)

    def jobs():
        yield
        return made

    with pytest.raises(StopIteration) as end:
        steps = world_cache.shelf(str(tmp_path)).cached("part", jobs())
        next(steps), next(steps)
    assert np.array_equal(end.value.value, made) and not np.shares_memory(end.value.value, made)


def test_a_shipped_file_is_parsed_again_only_when_it_has_changed(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "LEVELS", tmp_path)
    (path := tmp_path / "level.toml").write_text("order = 1")
    os.utime(path, ns=(1, 1))
    assert shipped_tables.read_table(path) == {"order": 1}
    path.write_text("order = 2")
    os.utime(path, ns=(1, 1))
    assert shipped_tables.read_table(path) == {"order": 1}
    os.utime(path)
    assert shipped_tables.read_table(path) == {"order": 2}


def test_an_array_that_is_paged_out_takes_no_memory_and_still_reads_the_same(tmp_path):
    def resident_mb():
        return int(re.findall(r"RssFile:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024

    pixels = np.frombuffer(bytes(range(256)) * 2**15, np.uint8)
    before, kept, after = through_a_file([np.zeros(9), pixels, np.zeros(9)], tmp_path / "entry")
    before[:] = after[:] = kept.max()
    in_use_mb = resident_mb()
    for each in (before, kept, after, pixels):
        mapped_pickles.page_out(each)
    assert in_use_mb - resident_mb() > 6
    assert np.array_equal(kept, pixels) and before.min() == after.min() == 255

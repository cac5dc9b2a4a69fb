import gc
import re
import weakref
from itertools import pairwise
from pathlib import Path
from unittest.mock import Mock

import pytest

from game import paths
from game.storage.level_files import levels
from tests.states.driving import play, top, until


@pytest.fixture
def no_automatic_collection():
    gc.disable()
    yield
    gc.enable()


def test_a_scene_that_is_left_is_freed_with_its_programs(app, no_automatic_collection):
    from game.render.opengl import programs

    flight = play(app, "free-flight")
    app.tick(0.02)
    # A variant of its own, as views that other tests left may hold the flight's.
    venue, shader = flight.venue, programs.program("canvas", "LEFT_BEHIND")
    left = [weakref.ref(each) for each in (flight, venue.terrain, venue.landmarks[0], shader)]
    left.append(weakref.ref(venue.scenery.land))
    del flight, venue, shader
    app.play(levels.find("studio"))
    assert not left[0]()
    until(app, lambda: top(app) == "Fly")
    app.tick(0.02)
    assert [each() for each in left] == [None] * len(left)
    # Its panel's rows lead back to it.
    studio = weakref.ref(app.states[0].scene)
    app.play(levels.find("bounce"))
    assert not studio()


def test_little_of_a_new_land_s_heights_stays_in_memory(app, no_shelf):
    heights = play(app, "free-flight").venue.terrain.heights
    app.tick(0.02)
    maps = re.findall(r"(?ms)^(\w+)-(\w+) .*?^Rss: +(\d+)", Path("/proc/self/smaps").read_text())
    (kilobytes,) = (kb for at, end, kb in maps if int(at, 16) <= heights.ctypes.data < int(end, 16))
    assert int(kilobytes) * 1024 < heights.nbytes / 3


def test_a_load_links_one_program_in_a_tick_and_leaves_none_to_the_flight(app, monkeypatch):
    from game.render.opengl import programs
    from game.render.preparing import warm_up

    monkeypatch.setattr(warm_up, "SLICE_S", 0)
    app.tick(0)
    app.play(levels.find("free-flight"))
    asked_for = []

    def has_begun():
        asked_for.append(programs.compiled.cache_info().currsize)
        return top(app) == "Fly"

    until(app, has_begun)
    # The first tick has the last scene's, and the last one draws the interface again.
    steps = [after - before for before, after in pairwise(asked_for[1:])]
    assert max(steps) <= 2 < 12 < sum(steps)


def test_no_source_calls_the_method_of_pyglm_that_leaks():
    sources = paths.CODE.rglob("*.py")
    assert [path.name for path in sources if re.search(rb"\.to_tuple\b", path.read_bytes())] == []


def test_a_change_of_tier_has_the_driver_let_go_of_the_last_one(app, monkeypatch):
    from game.render import leftovers

    play(app, "bounce")
    app.tick(0.02)
    # The driver's queue is long enough at the second try.
    monkeypatch.setattr(leftovers, "_fill_the_queue", fill := Mock(side_effect=[False, True]))
    app.options.quality = "medium"
    until(app, lambda: app.display.renderer.tier.name == "medium")
    for _ in range(4):
        app.tick(0.02)
    assert fill.call_count == 2

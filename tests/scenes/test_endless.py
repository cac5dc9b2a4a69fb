import gc
import json
import sys
import threading
import time
import weakref
from datetime import date
from types import SimpleNamespace

import numpy as np
import pytest
from pyglm import glm

from game import loading, paths
from game.commands import headless
from game.loading.endless import SEED_STRIDE, EndlessWorlds
from game.options import Options
from game.scenes.flight.endless.journey import Journey
from game.scenes.flight.endless.paced_job import PacedJob
from game.session import Session
from game.storage import replays, versioned
from game.storage.level_files import levels
from game.world.controls import HANDS_OFF, Controls
from game.world.course import gauntlet

SEED = 2


def short_level(folder, more=""):
    """Its portals come after about ten seconds."""
    path = folder / "short.toml"
    path.write_text(f'mode = "endless"\n{more}\n[course]\nlength_m = 1500\nring_radius_m = 40\n')
    return path


def fly_to_world(scene, number):
    scene.hand_over("auto")
    while scene.mode.worlds < number:
        assert scene.outcome == "running"
        scene.step(HANDS_OFF)


def wait_for_start(scene):
    deadline = time.monotonic() + 60
    while scene.mode.clock_s or scene.mode.worlds > 1:
        assert time.monotonic() < deadline
        time.sleep(0.005)
        scene.step(HANDS_OFF)


def test_the_course_grows_lower_twistier_and_narrower(start):
    venue = start("endless", SEED).scene.venue
    figures = []
    for flown_m in (0, 5000, 20_000):
        laid = gauntlet.lay(
            venue.route, venue.terrain, venue.scenery.forest, venue.level.course, flown_m
        )
        heights_m = [venue.terrain.clearance(place) for place in laid.route.places]
        assert min(heights_m) > 5
        bends = np.linalg.norm(np.diff(laid.route.points[:, ::2], 2, axis=0), axis=1).sum()
        figures.append((np.mean(heights_m), -bends, laid.rings[0].radius_m, -len(laid.rings)))
    assert (np.diff(figures, axis=0) < 0).all()


def test_cruising_high_runs_out_of_time_with_nothing(start):
    session = start("endless", SEED, pilot=lambda c: Controls(pitch=0.6 * (c.time_s < 3)))
    session.play_out(30)
    result = session.scene.result()
    assert (result.outcome, result.crashes, result.extras["gates"]) == ("finished", 0, 0)
    assert result.time_s < 15 and result.score < 200
    assert session.scene.readouts().banner.title == "Out of time"


def test_a_crash_ends_the_run_with_what_the_gates_have_made_safe(start):
    session = start("endless", SEED)
    session.play_out(12)
    scene = session.scene
    safe = scene.mode.score
    assert safe > 500 > scene.mode.combo.points
    scene.player.seat.toggle()
    while scene.outcome == "running":
        scene.step(Controls(pitch=-1))
    assert (scene.result().outcome, scene.result().crashes, scene.result().score) == (
        "finished",
        1,
        safe,
    )


def test_a_novice_lasts_about_a_minute_and_an_ace_is_then_well_ahead(start):
    novice, ace = (start("endless", SEED, pilot=pilot) for pilot in ("novice", "ace"))
    novice.play_out(90)
    ace.play_out(90)
    assert novice.scene.outcome == "finished" and novice.scene.result().time_s > 40
    assert novice.scene.result().extras["hits"][-1] == "structure"
    assert ace.scene.outcome == "running" and ace.scene.mode.left_s > 6


def test_a_portal_carries_speed_and_combo_over_and_lets_the_old_world_go(start, tmp_path, home):
    scene = start(short_level(tmp_path), SEED).scene
    # Other tests write to the shared cache meanwhile.
    (home / "cache").unlink()
    scene.hand_over("auto")
    mode, ground = scene.mode, scene.venue.level.ground
    gc.collect()
    gc.disable()
    try:
        for number in (2, 3):
            old = [weakref.ref(each) for each in (scene.terrain, scene.venue.scenery.land)]
            while mode.worlds < number:
                speed_mps, score = mode.flyer.plane.speed_mps, mode.score
                scene.step(HANDS_OFF)
            assert mode.flyer.plane.speed_mps == pytest.approx(speed_mps, abs=1)
            assert mode.score > score > 0 and mode.multiplier > 1 and mode.left_s > 10
            assert scene.frame(1).items[-1].material.opacity > 0.9
            for _ in range(12):
                scene.step(HANDS_OFF)
            assert [each() for each in old] == [None, None]
    finally:
        gc.enable()
    assert scene.frame(1).land is mode.venue.scenery.land and mode.venue.level.ground != ground
    assert not list(paths.cache().glob("worlds/*"))


def test_a_run_does_not_depend_on_when_the_next_world_is_ready(start, tmp_path):
    runs = []
    for waits in (False, True):
        session = start(short_level(tmp_path), SEED)
        session.play_out(1)
        journey = session.scene.journey
        while waits and not journey.is_ready(journey.beyond):
            journey.hurry()
            time.sleep(0.01)
        fly_to_world(session.scene, 2)
        assert "portal" in [cue.sound for cue in session.scene.cues]
        session.play_out(3)
        runs.append((session.scene.mode.score, session.scene.mode.flyer.pose.position))
    assert runs[0] == runs[1]


def test_a_retry_begins_at_once_in_the_world_that_is_ready_and_its_replay_crosses_portals(
    tmp_path,
):
    loaded = loading.load(levels.read(short_level(tmp_path, "new_seed = true")))
    scene, seed = loaded.scene, loaded.scene.mode.seed
    scene.restart()
    assert scene.mode.seed == seed
    Session(scene).play_out(1)
    while not scene.journey.is_ready(scene.journey.beyond):
        scene.journey.hurry()
        time.sleep(0.01)
    scene.restart()
    assert (scene.mode.seed, scene.mode.clock_s) == (seed + SEED_STRIDE, 0)
    fly_to_world(scene, 2)
    Session(scene).play_out(2)
    path = tmp_path / "run.replay"
    versioned.write(path, loaded.replay_of(scene.result()))
    assert replays.read(path).conditions.level.terrain.seed == seed + SEED_STRIDE

    watched = headless.start(str(path), Options())
    watched.play_out(60)
    mode = watched.scene.mode
    assert (mode.worlds, mode.venue.level.world) == (2, scene.venue.level.world)
    assert glm.distance(mode.flyer.pose.position, scene.mode.flyer.pose.position) < 10


def test_over_a_heightmap_a_retry_goes_back_to_it(start, tmp_path):
    rows, columns = np.indices((121, 121))
    heights = 900 + 150 * np.sin(rows / 4) * np.cos(columns / 5)
    heights.astype(">i2").tofile(tmp_path / "N46E007.hgt")
    scene = start(short_level(tmp_path, '[heightmap]\nfile = "N46E007.hgt"')).scene
    first = scene.mode.gauntlet.rings
    fly_to_world(scene, 2)
    assert not scene.venue.level.heightmap
    scene.restart()
    wait_for_start(scene)
    assert scene.venue.level.heightmap and scene.mode.gauntlet.rings == first


def test_a_seed_or_a_date_fixes_the_worlds_and_a_run_sees_all_six(command):
    def simulated(*words):
        return json.loads(command("simulate", *words, "--seconds", 4, "--json")[1])

    assert simulated("endless", "--seed", SEED) == simulated("endless", "--seed", SEED)
    assert simulated("endless-daily", "--date", "2027-03-04")["seed"] == 20270304
    worlds = EndlessWorlds(levels.find("endless-daily", date(2027, 3, 4)))
    run = [worlds.first(20270304)]
    for _ in range(6):
        run.append(worlds.after(run[-1]))
        assert run[-1].ground != run[-2].ground
    assert len({level.ground for level in run}) == 6


def test_a_paced_job_rests_until_it_is_hurried(monkeypatch):
    rests, hurried = threading.Semaphore(0), threading.Event()
    monkeypatch.setattr(time, "sleep", lambda seconds: rests.release())

    def work(progress):
        while not hurried.is_set():
            progress(0)
        return "made"

    job = PacedJob(work)
    assert all(rests.acquire(timeout=60) for _ in range(3))
    hurried.set()
    assert job.result() == "made"


def test_a_world_in_the_making_is_wound_up_at_full_speed_when_the_player_leaves(monkeypatch):
    rests, has_left, has_ended = threading.Semaphore(0), threading.Event(), threading.Event()
    monkeypatch.setattr(time, "sleep", lambda seconds: rests.release())
    is_paced = []

    def make(level, progress):
        try:
            while not has_left.is_set():
                pass
            # A long stretch with no report of progress.
            until = time.perf_counter() + 0.05
            while time.perf_counter() < until:
                pass
            is_paced.append(sys.getprofile() is not None)
            progress(0.5)
            is_paced.append("went on")
        finally:
            has_ended.set()

    here = SimpleNamespace(level="first", stage=SimpleNamespace(models=()))
    journey = Journey(SimpleNamespace(after=lambda _: "second", make=make), here)
    journey.prepare("second")
    assert rests.acquire(timeout=60)
    del journey
    has_left.set()
    assert has_ended.wait(60)
    assert is_paced == [False]


def test_the_portal_is_drawn_whenever_it_can_be_seen_and_not_behind_hills(start):
    scene = start("endless", SEED).scene
    scene.hand_over("auto")
    portal, moments = scene.mode.gauntlet.portal, []
    rim = [portal.centre + glm.dvec3(0, portal.radius_m * up, 0) for up in (0, 1.7)]
    while scene.mode.worlds == 1:
        assert scene.outcome == "running"
        frame = scene.frame(1)
        is_drawn = any(item.shader.name == "portal" for item in frame.items)
        is_seen = any(scene.terrain.first_hit(frame.view.eye, end) is None for end in rim)
        moments.append((is_drawn, is_seen))
        for _ in range(60):
            scene.step(HANDS_OFF)
    assert {(True, True), (False, False)} <= set(moments)
    assert (False, True) not in moments

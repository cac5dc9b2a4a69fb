"""Runs, their results, and what is kept of them."""

import math
import shutil
from contextlib import closing

from game import paths
from game.geometry.transforms import UP
from game.storage.level_files import levels
from game.world.controls import Controls
from game.world.pilots import Autopilot
from tests.states.driving import (
    FIXTURES,
    drawn_text,
    fly_by_hand,
    play,
    tap,
    top,
    until,
)


def test_a_run_ends_in_results_and_comes_back_as_a_ghost(app):
    scene = play(app, "first-flight")
    fly_by_hand(scene)
    until(app, lambda: top(app) == "Results")
    app.saver.flush()
    assert len(list(paths.saves().glob("bests/first-flight/*.replay"))) == 1
    tap(app, "DOWN", "DOWN", "ENTER")
    assert (top(app), scene.replaying) == ("Watch", True)
    app.states[-1].viewing.seek(60)
    until(app, lambda: top(app) == "Results")
    tap(app, "R")
    assert (top(app), scene.outcome) == ("Fly", "running")
    assert len(play(app, "first-flight").player.ghost.splits) == 8


def fly_and_crash(app, scene, seconds):
    pilot = Autopilot(scene.mode.briefing())
    while scene.outcome == "running":
        scene.step(pilot.controls() if scene.mode.clock_s < seconds else Controls(pitch=-1))
    app.tick(0.02)


def test_endless_runs_take_their_places_and_one_key_flies_again(app, monkeypatch):
    scene, places = play(app, "endless-daily"), []
    for seconds in (8, 11, 5):
        fly_and_crash(app, scene, seconds)
        until(app, lambda: top(app) == "TopTenResults")
        places.append(app.states[-1].place)
        tap(app, "R")
        assert (top(app), scene.outcome) == ("Fly", "running") and scene.mode.clock_s < 0.1
    assert places == [1, 1, 3]
    assert scene.readouts().tallies[-1][0] == "To beat: no. 3"

    # From the wreck, before the results come up.
    fly_and_crash(app, scene, 6)
    tap(app, "R")
    assert (scene.outcome, len(scene.scores_to_beat)) == ("running", 4)

    tap(app, "A")
    app.states[0].session.play_out(12)
    tap(app, "A")
    fly_and_crash(app, scene, 0)
    until(app, lambda: top(app) == "TopTenResults")
    results = app.states[-1]
    assert (results.place, len(results.runs)) == (None, 4)
    app.saver.flush()
    assert not list(paths.saves().glob("bests/*"))

    app.show_menu()
    assert f"Best  {results.runs[0].score:,.0f}" in drawn_text(app, monkeypatch)


def test_secrets_and_stunts_are_remembered_by_the_next_game_and_for_their_land_alone(app):
    from game.app import App

    def found(scene):
        tallies = dict(scene.readouts().tallies)
        return tallies["Secrets"].split()[0], tallies["Stunts"].split()[0]

    scene = play(app, "free-flight")
    world, flyer = scene.flight.world, scene.player.flyer
    assert found(scene) == ("0", "0")
    world.relaunch(flyer, world.secrets[3], flyer.plane.velocity)
    for _ in range(12):
        scene.step(Controls())
    world.relaunch(flyer, flyer.plane.position + UP * 2000, flyer.plane.velocity)
    for _ in range(240):
        scene.step(Controls(barrel=True))
    app.saver.flush()
    with closing(App(app.window, app.options)) as later:
        scene = play(later, "free-flight")
        assert (found(scene), 3 in scene.flight.world.secrets) == (("1", "1"), False)
        assert found(play(later, "farmland")) == ("0", "0")


def test_a_slower_run_leaves_the_best_and_a_faster_one_takes_its_place(app):
    scene, bests = play(app, "bounce"), []
    for throws in (9, 12, 7):
        app.tick(0)
        scene.throws = [throws] + [0] * (len(scene.recipe.layout) - 1)
        scene._cleared_at_s = scene.time_s
        until(app, lambda: top(app) == "Results")
        bests += [run.score for run in app.bests.of(levels.find("bounce")).current]
        tap(app, "R")
    assert bests == [9, 9, 7]


def test_the_saves_of_1_0_open_whole_with_every_best_shown_and_its_ghost_flying(
    window, home, request, monkeypatch
):
    shutil.copytree(FIXTURES / "saves-1.0", home, dirs_exist_ok=True)
    before = {path: path.read_bytes() for path in home.glob("bests/*/*")}
    app = request.getfixturevalue("app")
    now = app.settings.now
    assert (now.units, now.volume, now.invert_pitch, now.keys["up"]) == ("aviation", 0.4, True, "W")
    bests = {
        "first-flight": "0:30.77 · Kestrel",
        "lagoon-skim": "8,420 · Kestrel",
        "balloon-fair": "1,864 · Kestrel",
        "lake-run": "0:45.66 · Swift",
        "island-strip": "100 · Heron",
        "dunes": "0:17.71 · Kestrel",
    }
    for level, best in bests.items():
        scene = play(app, level)
        app.states[0].session.play_out(5)
        ghost = scene.player.ghost
        # Balloon Fair has moved to other land.
        assert (ghost is None) == (level == "balloon-fair")
        if ghost:
            assert ghost.model.aircraft.name == best.split()[-1]
            assert math.dist(ghost.track.pose_at(0).position, scene.venue.route.places[0]) < 0.01
            scene.player.flyer.take_pose(ghost.track.pose_at(4))
            assert any(item.material.opacity < 1 for item in scene.frame(1).items)
        app.show_menu()
        assert f"Before a change  {best} · Gold" in drawn_text(app, monkeypatch)
    assert {path: path.read_bytes() for path in home.glob("bests/*/*")} == before


def test_an_assisted_run_shows_no_medal_and_sets_no_best(app, monkeypatch):
    play(app, "first-flight")
    tap(app, "A")
    app.states[0].session.play_out(60)
    until(app, lambda: top(app) == "Results")
    assert "NO MEDAL" in drawn_text(app, monkeypatch)
    assert app.bests.of(levels.find("first-flight")) == ([], [])

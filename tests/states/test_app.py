"""The whole game in this process, driven through pyglet's events, with GL errors checked."""

import math
import os
import random
import shutil
import time
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from game import paths
from game.geometry.transforms import UP
from game.storage import levels
from game.world.controls import Controls
from game.world.pilots import Autopilot

FIXTURES = Path(__file__).parent.parent / "fixtures"


def top(app):
    return type(app.states[-1]).__name__


def until(app, holds, seconds=0.1):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline, (top(app), app.notices.current())
        app.tick(seconds)
        # A loop that never rests keeps the GIL from the thread that loads.
        time.sleep(0.005)


def play(app, name):
    app.play(levels.find(str(name)))
    until(app, lambda: top(app) == "Fly")
    return app.states[0].scene


def fly_by_hand(scene):
    """The autopilot's controls, given as a player's."""
    pilot = Autopilot(scene.flight.mode.briefing())
    while scene.outcome == "running":
        scene.step(pilot.controls())


def tap(app, *names):
    from pyglet.window import key

    for name in names:
        app.events.on_key_press(getattr(key, name), 0)
        app.tick(0.02)
        app.events.on_key_release(getattr(key, name), 0)


def plug(app):
    return app.devices.pads.add(Mock())


def click(app, spot):
    x, y = spot[0] * app.canvas.scale, (app.canvas.height - spot[1]) * app.canvas.scale
    app.events.on_mouse_press(x, y, 1, 0)
    app.events.on_mouse_release(x, y, 1, 0)
    app.tick(0.02)


def test_a_second_click_at_the_same_spot_always_resumes(app):
    play(app, "free-flight")
    for y in range(60, int(app.canvas.height), 45):
        for wanted in ("Pause", "Fly"):
            click(app, (app.canvas.width / 2, y))
            assert top(app) == wanted


def test_losing_focus_or_the_gamepad_pauses_and_then_nothing_is_drawn(app, monkeypatch):
    play(app, "free-flight")
    app.devices.pads.unplug(Mock())
    assert top(app) == "Pause"
    plug(app).on_button_press(None, "start")
    assert top(app) == "Fly"
    app.events.on_deactivate()
    assert top(app) == "Pause"
    monkeypatch.setattr(app.window, "flip", flip := Mock())
    for _ in range(20):
        app.tick(0.02)
    assert flip.call_count == 1
    app.show_menu()
    app.events.on_hide()
    app.tick(0.02)
    assert flip.call_count == 1


def test_a_run_ends_in_results_and_comes_back_as_a_ghost(app):
    scene = play(app, "first-flight")
    fly_by_hand(scene)
    until(app, lambda: top(app) == "Results")
    app.saver.flush()
    assert len(list(paths.saves().glob("bests/first-flight/*.replay"))) == 1
    tap(app, "DOWN", "DOWN", "ENTER")
    assert (top(app), scene.replaying) == ("Fly", True)
    app.states[0].session.play_out(60)
    until(app, lambda: top(app) == "Results")
    tap(app, "R")
    assert (top(app), scene.outcome) == ("Fly", "running")
    assert len(play(app, "first-flight").player.ghost.splits) == 8


def fly_and_crash(app, scene, seconds):
    pilot = Autopilot(scene.mode.briefing())
    while scene.outcome == "running":
        scene.step(pilot.controls() if scene.mode.clock_s < seconds else Controls(pitch=-1))
    app.tick(0.02)


def test_endless_runs_take_their_places_and_one_key_flies_again(app):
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
    menu = app.states[0]
    assert f"{results.runs[0].score:,.0f}" in menu._notes(menu._entries[menu.menu.focus])[0]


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


def test_a_friends_replay_is_raced_and_a_wrong_file_is_a_notice(app, tmp_path):
    app.events.on_file_drop(0, 0, [str(FIXTURES / "first-flight-1.replay")])
    until(app, lambda: top(app) == "Fly")
    assert len(app.states[0].scene.player.ghost.splits) == 8
    (tmp_path / "hills.hgt").write_bytes(b"0123456789")
    app.events.on_file_drop(0, 0, [str(tmp_path / "hills.hgt")])
    until(app, lambda: "hills.hgt" in "".join(app.notices.current()))


def test_a_dropped_model_is_flown_and_a_broken_one_is_forgotten(app, tmp_path):
    (tmp_path / "junk.glb").write_text("junk")
    (tmp_path / "wedge.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 0 2\nf 1 2 3\n")
    app.events.on_file_drop(0, 0, [str(tmp_path / "wedge.obj")])
    until(app, lambda: top(app) == "Fly")
    app.events.on_file_drop(0, 0, [str(tmp_path / "junk.glb")])
    assert play(app, "free-flight").player.flyer.aircraft.name == "wedge"
    studio = play(app, "studio")
    app.events.on_file_drop(0, 0, [str(tmp_path / "wedge.obj")])
    assert studio.editor.thing.shape == "model"


def test_a_saved_level_reloads_and_a_broken_one_flies_on(app, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('extends = "free-flight"\n')
    first = play(app, path)
    path.write_text('extends = "free-flight"\n[fog]\nmood = 1\n')
    until(app, lambda: "mood" in app.states[0].changes())
    assert app.states[0].scene is first
    app.events.on_deactivate()
    path.write_text('extends = "free-flight"\n[fog]\nmode = "linear"\n')
    until(app, lambda: app.states[0].scene is not first)
    assert (app.states[0].frame().fog.mode, top(app)) == ("linear", "Pause")


def test_a_level_reloads_when_the_one_it_extends_is_saved(app, tmp_path):
    (tmp_path / "land.toml").write_text('extends = "free-flight"\n')
    (tmp_path / "mine.toml").write_text('extends = "land.toml"\n')
    first = play(app, tmp_path / "mine.toml")
    (tmp_path / "land.toml").write_text('extends = "free-flight"\n[fog]\nmode = "linear"\n')
    until(app, lambda: app.states[0].scene is not first)
    assert (first.frame(1).fog.mode, app.states[0].frame().fog.mode) == ("exp2", "linear")


def test_dropped_rings_become_a_race(app):
    scene, places = play(app, "free-flight"), []
    for _ in range(3):
        app.states[0].session.play_out(4)
        places.append(scene.player.flyer.pose.position)
        tap(app, "K")
    tap(app, "J")
    until(app, lambda: top(app) == "Fly" and app.states[0].scene is not scene)
    race = app.states[0].scene
    for (ring, *_), place in zip(race.flight.world.rings, places, strict=True):
        assert list(ring) == pytest.approx(list(place), abs=2)
    assert race.medal_scores


def test_a_click_flies_to_a_planet_and_a_date_can_be_typed(app):
    scene = play(app, "solar-system")
    app.tick(0.02)
    x, y, _ = scene.frame(1).view.project(
        scene.system.places["Sun"], app.canvas.width / app.canvas.height
    )
    spot = ((1 + x) * app.canvas.width / 2, (1 - y) * app.canvas.height / 2)
    click(app, spot)
    assert (top(app), bool(scene.camera.followed)) == ("Fly", True)
    tap(app, "G")
    app.events.on_text("2000-01-01 12:00")
    tap(app, "ENTER")
    assert scene.days == pytest.approx(0, abs=0.01)


def test_no_shader_is_compiled_after_a_scene_has_begun(app):
    from game.render.programs import compiled

    def compiled_during(act):
        app.tick(0.02)
        before = compiled.cache_info().misses
        act()
        for _ in range(12):
            app.tick(0.25)
        return compiled.cache_info().misses - before

    compiled.cache_clear()
    play(app, "free-flight")
    assert compiled_during(lambda: tap(app, "K")) == 0
    assert compiled_during(lambda: tap(app, "C")) == 0
    solar = play(app, "solar-system")
    for act in (solar.actions["eclipse"], *[solar.actions["next"]] * 9):
        assert compiled_during(act) == 0


def test_gl_objects_do_not_pile_up(app):
    from pyglet import gl

    counts = []
    for _ in range(4):
        for name in ("free-flight", "bounce", "studio"):
            play(app, name)
            app.tick(0.02)
        counts.append(sum(gl.glIsTexture(n) + gl.glIsBuffer(n) for n in range(1, 3000)))
    assert counts[3] == counts[1]


@pytest.mark.parametrize("level", ["free-flight", "fjord-hunt", "solar-system", "bounce", "studio"])
def test_random_input_breaks_nothing(app, level, tmp_path, monkeypatch):
    """RIDGELINE_MONKEY_EVENTS sets how many events each scene gets."""
    from pyglet.window import key

    monkeypatch.setattr(app, "quit", lambda: None)
    (tmp_path / "junk.glb").write_text("junk")
    (tmp_path / "wedge.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 0 2\nf 1 2 3\n")
    files = [
        *tmp_path.iterdir(),
        FIXTURES / "first-flight-1.replay",
        paths.LEVELS / "bounce.toml",
        Path("gone.hgt"),
    ]
    keys = [getattr(key, name) for name in dir(key) if len(name.strip("_")) == 1]
    keys += [
        key.ENTER,
        key.ESCAPE,
        key.TAB,
        key.SPACE,
        key.DELETE,
        key.F1,
        key.F3,
        key.F11,
        key.BRACKETLEFT,
        None,
    ] * 2
    keys += [
        key.UP,
        key.DOWN,
        key.LEFT,
        key.RIGHT,
        key.LSHIFT,
        key.COMMA,
        key.PERIOD,
        key.user_key(99),
    ]
    rng, events, pad, seen = random.Random(level), app.events, plug(app), set()

    def spot():
        return rng.uniform(-9, app.window.width + 9), rng.uniform(-9, app.window.height + 9)

    moves = {
        lambda: events.on_key_press(rng.choice(keys), 0): 30,
        lambda: events.on_key_release(rng.choice(keys), 0): 30,
        lambda: events.on_key_press(
            rng.choice([key.UP, key.DOWN, key.DOWN, key.LEFT, key.RIGHT]), 0
        ): 25,
        lambda: events.on_text(rng.choice("19-山\r")): 3,
        lambda: events.on_mouse_motion(*spot(), 1, 1): 6,
        lambda: events.on_mouse_press(*spot(), rng.choice([1, 1, 4]), 0): 8,
        lambda: events.on_mouse_drag(*spot(), rng.gauss(0, 40), rng.gauss(0, 40), 1, 0): 8,
        lambda: events.on_mouse_release(*spot(), 1, 0): 8,
        lambda: events.on_mouse_scroll(*spot(), 0, rng.gauss(0, 5)): 4,
        lambda: pad.on_button_press(None, rng.choice(["a", "b", "x", "y", "start", "back"])): 4,
        lambda: pad.on_stick_motion(None, "leftstick", (rng.uniform(-1, 1), rng.uniform(-1, 1))): 4,
        lambda: rng.choice(
            [events.on_deactivate, events.on_hide, lambda: app.devices.pads.unplug(Mock())]
        )(): 0.7,
        events.on_show: 3,
        lambda: app.window.set_size(*rng.choice([(1, 1), (320, 200), (90, 300), (400, 30)])): 0.7,
        lambda: events.on_file_drop(0, 0, [str(rng.choice(files))]): 0.25,
        lambda: app.tick(rng.choice([0, 0.016, 10])): 40,
    }
    for count in range(int(os.environ.get("RIDGELINE_MONKEY_EVENTS", 700))):
        if count % 350 == 0:
            # Left on high, the software renderer would take all day.
            app.options.quality = rng.choice(["low", "medium"])
            events.on_show()
            play(app, level)
        rng.choices(list(moves), list(moves.values()))[0]()
        seen.add(top(app))
    assert {"Fly", "Pause"} <= seen


def test_any_text_in_a_level_is_only_shown(app, home):
    (home / "levels").mkdir()
    odd = r'"{up} {0} %s <b>山</b> \u0000\n\u202e 🛩 ' + "w" * 30 + '"'
    (home / "levels" / "odd.toml").write_text(
        f'extends = "free-flight"\ntitle = {odd}\nblurb = {odd}\ntips = [{odd}]', "utf-8"
    )
    scene = play(app, "odd")
    app.tick(0.02)
    assert "{0} %s" in scene.readouts().tip
    app.show_menu()
    app.tick(0.02)
    assert app.states[0].menu.focused.label.startswith("{up} {0}")


def drawn_text(app, monkeypatch):
    words, text = [], app.canvas.text
    monkeypatch.setattr(app.canvas, "text", lambda *a, **k: words.append(a[0]) or text(*a, **k))
    app.touched()
    app.tick(0)
    return "\n".join(words)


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


def test_a_chosen_aircraft_that_has_gone_stops_no_level(app):
    app.change_settings(aircraft="zeppelin")
    assert play(app, "island-strip").player.flyer.aircraft.name == "Heron"
    assert "zeppelin is gone" in "".join(app.notices.current())


def test_a_reload_keeps_the_rings_that_were_dropped(app, tmp_path):
    (path := tmp_path / "mine.toml").write_text('extends = "free-flight"\n')
    first = play(app, path)
    for _ in range(2):
        app.states[0].session.play_out(2)
        tap(app, "K")
    path.write_text('extends = "free-flight"\n[fog]\nmode = "linear"\n')
    until(app, lambda: app.states[0].scene is not first)
    tap(app, "J")
    assert len(levels.find("my-race-1").level.course.rings) == 2


def test_a_change_of_quality_is_carried_through_in_the_pause(app):
    play(app, "free-flight")
    app.tick(0.02)
    app.events.on_deactivate()
    app.change_settings(quality="medium")
    app.touched()
    until(app, lambda: app.display.renderer.tier.name == "medium")

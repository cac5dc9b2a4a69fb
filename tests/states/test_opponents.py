"""Two players and the choice of opponents, through the app's own keys, buttons and menus."""

import json
from unittest.mock import Mock

import numpy as np
import pytest

from game import paths
from game.input.keymap import GLOBAL_ACTIONS
from game.scenes.flight import bindings
from game.storage.level_files import levels
from game.storage.saves.progress import Won
from game.ui.drawing.canvas import Canvas
from game.world.controls import Controls
from tests.states.driving import click_on, top, until


@pytest.fixture(autouse=True)
def drawn(app, unrendered, monkeypatch):
    """The text on every canvas. No scene is rendered."""
    words, text = [], Canvas.text
    monkeypatch.setattr(Canvas, "text", lambda *a, **k: words.append(a[1]) or text(*a, **k))
    monkeypatch.setattr(Canvas, "hold", lambda canvas, name, moment, draw: draw())

    def read():
        words.clear()
        app.touched()
        app.tick(0)
        return words

    return read


def wait_for(app, screen):
    until(app, lambda: top(app) == screen)
    return getattr(app.states[0], "scene", None)


def play(app, name, **keys):
    app.play(levels.find(name).with_keys(keys))
    return wait_for(app, "Fly")


def hold(app, *names, ticks=1):
    from pyglet.window import key

    for name in names:
        app.events.on_key_press(getattr(key, name), 0)
    for _ in range(ticks):
        app.tick(0.1 if ticks > 1 else 0.02)
    for name in names:
        app.events.on_key_release(getattr(key, name), 0)


def tap(app, *names):
    for name in names:
        hold(app, name)


def go_to(app, label):
    menu = app.states[-1].menu
    for _row in menu.rows:
        if menu.focused.label == label:
            return
        menu.command("down")
    pytest.fail(f"there is no {label}")


def asked_for(app, monkeypatch):
    """Each player's controls in the latest step."""
    hands = []
    monkeypatch.setattr(app.states[0].scene, "step_together", lambda held: hands.append(held))
    return lambda: hands[-1]


def test_no_key_is_shared_between_two_players():
    keys = [key for binding in bindings.FOR_TWO for key in binding.keys]
    assert len({*keys, *GLOBAL_ACTIONS}) == len(keys) + len(GLOBAL_ACTIONS)


def test_each_player_has_keys_and_a_camera_and_a_click_pauses_both(app, drawn):
    first, second = play(app, "free-flight", players=2).players
    hold(app, "A", "LSHIFT", "RIGHT", "_9", ticks=6)
    assert (first.flyer.boosting, second.flyer.boosting) == (True, False)
    assert first.flyer.pose.aileron < 0 < second.flyer.pose.aileron
    assert second.flyer.plane.throttle < first.flyer.plane.throttle - 0.3
    tap(app, "_8")
    assert (first.cameras.kind, second.cameras.kind) == ("chase", "cockpit")
    assert "Player 2: Camera: Cockpit" in app.notices.current()
    assert drawn().count("THROTTLE") == 2

    app.events.on_mouse_press(250, 100, 1, 0)
    app.events.on_mouse_release(250, 100, 1, 0)
    places = [player.flyer.position for player in (first, second)]
    hold(app, "W", "UP", ticks=2)
    assert top(app) == "Pause" and places == [each.flyer.position for each in (first, second)]
    tap(app, "F1")
    assert {"W", "↑", "Right Shift", "Missile"} <= set(drawn())


def test_a_still_screen_is_laid_out_again_if_its_letters_found_no_room(app):
    play(app, "free-flight", players=2)
    tap(app, "P")
    app.canvas.atlas._bottom = app.canvas.atlas.size
    tap(app, "F1")
    assert not app.canvas.atlas.full


def test_a_moved_key_of_two_players_swaps_and_leaves_the_solo_keys(app, monkeypatch):
    app.change_settings(keys={"fire": "N"})
    play(app, "free-flight", players=2)
    tap(app, "P")
    for label in ("Settings", "Keys for two players", "Missile"):
        go_to(app, label)
        tap(app, "ENTER")
    tap(app, "L", "ESCAPE", "ESCAPE", "ESCAPE")
    hands = asked_for(app, monkeypatch)
    for key, firing in (("L", [True, False]), ("G", [False, True])):
        hold(app, key)
        assert [each.missile for each in hands()] == firing
    tap(app, "P")
    for label in ("Settings", "Keys for two players", "Default keys"):
        go_to(app, label)
        tap(app, "ENTER")
    assert app.settings.now.keys == {"fire": "N"}


def test_one_gamepad_is_the_second_players_and_two_are_one_each(app, monkeypatch):
    scene = play(app, "duel")
    hands, pad = asked_for(app, monkeypatch), app.devices.pads.add(Mock())
    for button in ("rightshoulder", "x", "b", "y", "leftstick", "back"):
        pad.on_button_press(None, button)
    app.tick(0.02)
    armed = Controls(missile=True, rocket=True, flare=True, next_target=True, padlock=True)
    assert hands() == [Controls(), armed]
    assert [player.cameras.kind for player in scene.players] == ["chase", "cockpit"]
    app.devices.pads.add(Mock()).on_stick_motion(None, "leftstick", (1, 0))
    app.tick(0.02)
    assert hands() == [armed, Controls(roll=1)]


def test_two_players_get_results_and_a_replay_but_no_best(app, drawn):
    scene = play(app, "first-flight", players=2)
    scene.flight.world.rings[1:] = []
    hold(app, "RSHIFT", "C", ticks=10)
    app.states[0].session.play_out(20)
    wait_for(app, "TwoResults")
    assert "FIRST FLIGHT · PLAYER 2 WINS" in drawn()
    go_to(app, "Save the replay")
    tap(app, "ENTER", "F5")
    assert (top(app), scene.outcome) == ("Fly", "running")
    app.saver.flush()
    assert not list(paths.saves().glob("bests/*"))

    app.events.on_file_drop(0, 0, [str(*paths.saves().glob("replays/*"))])
    assert wait_for(app, "Watch").replaying
    app.states[-1].viewing.seek(60)
    assert drawn().count("END OF THE REPLAY") == 2


def test_a_lost_fight_comes_to_results_and_one_key_tries_again(app, drawn):
    scene = play(app, "dogfight")
    assert {"Cannon", "Missile", "Rockets", "Flare", "Next target"} <= set(drawn())
    while scene.outcome == "running":
        scene.step(Controls(pitch=-1))
    assert "DEFEAT" in drawn()
    wait_for(app, "Results")
    assert {"DOGFIGHT · DEFEAT", "You crashed", "Any win"} <= set(drawn())
    assert "Next" not in drawn()
    assert app.bests.of(levels.find("dogfight")) == ([], [])
    tap(app, "R")
    assert (top(app), scene.outcome) == ("Fly", "running")


def test_the_menus_choices_are_kept_and_apply_only_where_they_can(app, drawn, home):
    app.show_menu()
    click_on(app, "Players")
    tap(app, "DOWN", "RIGHT", "RIGHT", "RIGHT", "DOWN", "LEFT", "ESCAPE", "_2")
    assert {"Two · 2 rivals · Hard", "Race · 2 rivals · Hard · Two players"} <= set(drawn())
    click_on(app, "first-flight")
    scene = wait_for(app, "Fly")
    assert (scene.player_count, len(scene.seats), scene.venue.level.difficulty) == (2, 4, "hard")
    app.saver.flush()
    stored = json.loads((home / "settings.json").read_text())
    assert (stored["players"], stored["rivals"], stored["difficulty"]) == (2, 2, "hard")
    app.show_menu()
    click_on(app, "Other scenes")
    click_on(app, "bounce")
    assert wait_for(app, "Fly").player_count == 1


def test_a_heightmap_that_is_dropped_on_the_set_up_is_fought_over(app, tmp_path, monkeypatch):
    np.zeros((121, 121), ">i2").tofile(path := tmp_path / "N46E007.hgt")
    monkeypatch.setattr(app, "play", started := Mock())
    app.show_menu()
    tap(app, "TAB", "TAB", "TAB", "RIGHT")
    app.events.on_file_drop(0, 0, [str(path)])
    assert top(app) == "DogfightScreen"
    tap(app, "ENTER")
    level = started.call_args.args[0].level
    assert (level.mode, level.heightmap.file) == ("combat", str(path))


def test_a_dogfight_has_the_sides_that_were_set_up_even_after_a_reload(app):
    app.show_menu()
    click_on(app, "Dogfight")
    click_on(app, "Set up a dogfight")
    assert app.states[-1].world.id == "canyon"
    tap(app, "DOWN", "DOWN", "RIGHT", "DOWN", "LEFT", "LEFT", "DOWN", "LEFT")
    go_to(app, "Fight")
    tap(app, "ENTER")
    planes = [flyer.aircraft.name for flyer in wait_for(app, "Fly").flight.world.flyers]
    assert planes == ["Vulture"] * 2 + ["Kestrel"] * 3

    reloader = app.states[0]._reloader
    reloader._start()
    assert reloader._load.loaded.result().entry.level == app.states[0].loaded.entry.level
    app.show_menu()
    assert app.states[0].board.focus == "Set up a dogfight"


def test_the_menu_names_goals_and_what_each_side_flies(app, drawn):
    app.progress.win("convoy-raid", Won("bronze"))
    app.show_menu()
    click_on(app, "Dogfight")
    assert "Strike" in drawn()
    click_on(app, "Set up a dogfight")
    tap(app, "DOWN", "DOWN", "RIGHT")
    assert "Vultures" in drawn()
    assert any("Vulture: 2 missiles" in words for words in drawn())

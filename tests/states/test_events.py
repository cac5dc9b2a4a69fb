"""Keys, drags and scrolls, as the different systems send them."""

from unittest.mock import Mock

import pytest


@pytest.fixture
def key(window):
    from pyglet.window import key

    return key


@pytest.fixture
def menu(app):
    from game.scenes.flight.bindings import FOR_TWO
    from game.states.settings import KeysScreen

    app.push(KeysScreen(app, app.states[0], FOR_TWO))
    app.tick(0)
    return app.states[-1].menu


def test_a_held_arrow_goes_on_through_the_menu_whatever_the_modifiers(app, menu, key):
    first = menu.focus
    app.events.on_key_press(key.DOWN, key.MOD_SHIFT | key.MOD_CTRL)
    app.tick(0.3)
    assert menu.focus == first + 1
    app.tick(0.11)
    app.tick(0.07)
    app.events.on_key_release(key.DOWN, 0)
    app.tick(1)
    assert menu.focus == first + 3


def test_a_tap_at_the_end_of_a_long_frame_moves_one_row(app, menu, key):
    first = menu.focus
    app.events.on_key_press(key.DOWN, 0)
    app.tick(2)
    assert menu.focus == first + 1


def test_a_trackpads_small_scrolls_add_up_to_rows(app, menu):
    def top_row():
        app.tick(0)
        return min(menu._places)

    for _ in range(25):
        app.events.on_mouse_scroll(10, 10, 0, -0.1)
    assert top_row() == 2
    app.events.on_mouse_scroll(10, 10, 0, -1)
    assert top_row() == 3


def test_a_drag_follows_the_pointer_when_its_deltas_are_in_points(app, monkeypatch):
    app.tick(0)
    monkeypatch.setattr(app.states[0], "drag", drag := Mock())
    app.events.on_mouse_press(20, 50, 1, 0)
    for x in range(22, 122, 2):
        app.events.on_mouse_drag(x, 50, 1, 0, 1, 0)
    moved = sum(call.args[2][0] for call in drag.mock_calls)
    assert moved * app.canvas.scale == pytest.approx(100)


def test_a_key_let_go_under_command_does_not_stick(app, key):
    app.events.on_key_press(key.LEFT, 0)
    app.events.on_key_press(key.LCOMMAND, key.MOD_COMMAND)
    app.events.on_key_release(key.LCOMMAND, 0)
    assert not app.devices.held


def test_a_key_that_was_stored_by_what_it_typed_keeps_its_action(app, key):
    from game.window.keyboard import keyboard

    app.change_settings(keys={"camera": "user_key(18)", "fog": "X"})
    app.events.on_key_press(keyboard.press(24, key.Q, key.user_key(24)), 0)
    app.events.on_key_press(keyboard.press(25, key.W, key.X), 0)
    keyboard.release_all()
    assert app.settings.now.keys == {"camera": "Q", "fog": "X"}


def test_a_click_with_an_unsteady_hand_is_no_drag(app, monkeypatch):
    app.tick(0)
    monkeypatch.setattr(app.states[0], "click", click := Mock())
    app.events.on_mouse_press(20, 50, 1, 0)
    app.events.on_mouse_drag(21, 50, 1, 0, 1, 0)
    app.events.on_mouse_release(21, 50, 1, 0)
    assert click.call_count == 1


def test_a_key_held_as_focus_is_lost_does_not_stick(app, key):
    app.events.on_key_press(key.LEFT, 0)
    app.events.on_deactivate()
    assert not app.devices.held

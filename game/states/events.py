"""Hands pyglet's window events to the top state. The `on_` methods are named by pyglet."""

import math
from pathlib import Path
from typing import Protocol

from pyglet.event import EVENT_HANDLED
from pyglet.window import BaseWindow, key, mouse

from game.input import layouts
from game.input.keymap import GLOBAL_ACTIONS
from game.scenes.readouts import Spot
from game.states.state import ARROWS, REPEAT_AFTER_S, REPEAT_EVERY_S, Game, State
from game.storage import opening
from game.window.keyboard import keyboard

# A hand that clicks is never quite still.
DRAG_FROM = 7
LONGEST_FRAME_S = 0.8 * REPEAT_AFTER_S
SHORTCUT_KEYS = key.MOD_CTRL | key.MOD_COMMAND
COMMAND_KEYS = (key.LCOMMAND, key.RCOMMAND)


class Host(Game, Protocol):
    window: BaseWindow
    hidden: bool

    def touched(self) -> State:
        """The top state. Asking for it also has the window drawn again."""


class WindowEvents:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._pressed_at: Spot | None = None
        self._dragged_to: Spot | None = None
        # The arrow that was pressed last, and the state that it was pressed in.
        self._arrow: tuple[str, State] | None = None
        self._repeat_in_s = 0.0

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        if symbol is not None:
            host, name = self._host, key.symbol_string(symbol)
            # Shortcuts go by the letter, and by the key's place where that types no Latin one.
            is_paste = "V" in (name, keyboard.typed_name) and modifiers & SHORTCUT_KEYS
            self._migrate_moved_key(name)
            state = host.touched()
            host.devices.press(name)
            if name in ARROWS:
                self._arrow, self._repeat_in_s = (name, state), REPEAT_AFTER_S
            if name == "ENTER" and modifiers & key.MOD_ALT:
                host.actions["fullscreen"]()
            elif action := host.actions.get(GLOBAL_ACTIONS.get(name, "")):
                action()
            else:
                state.key(name)
            if is_paste:
                state.paste(host.window.get_clipboard_text)
        # Or pyglet would close the window on Esc.
        return EVENT_HANDLED

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        if symbol in COMMAND_KEYS:
            # macOS says nothing of keys that are let go while Command is down.
            self.forget_keys()
        elif symbol is not None:
            self._host.devices.release(key.symbol_string(symbol))

    def repeat_arrow(self, seconds: float) -> None:
        """The system's own repeats turn into other events while a modifier is held."""
        if self._arrow:
            (name, state), host = self._arrow, self._host
            # A long frame may have passed mostly before the press, and must not make a tap two.
            self._repeat_in_s -= min(seconds, LONGEST_FRAME_S)
            if name not in host.devices.held or state is not host.states[-1]:
                self._arrow = None
            elif self._repeat_in_s <= 0:
                self._repeat_in_s = REPEAT_EVERY_S
                host.touched().command(ARROWS[name])

    def _migrate_moved_key(self, name: str) -> None:
        """Settings of version 1 may name a key by what it typed, which only a press can tell."""
        host, former, keyboard.typed_name = self._host, keyboard.typed_name, ""
        moved = host.settings.now.keys
        if former not in layouts.NAMES and former in moved.values():
            host.change_settings(keys={a: name if k == former else k for a, k in moved.items()})
            host.states[-1].resume()

    def on_text(self, text: str) -> None:
        self._host.touched().typed(text)

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        host = self._host
        spot, canvas = host.display.to_canvas(x, y), host.canvas
        host.devices.pointer = (spot[0] / canvas.width * 2 - 1, 1 - spot[1] / canvas.height * 2)
        host.touched().hover(spot)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button == mouse.LEFT:
            self._pressed_at, self._dragged_to = self._host.display.to_canvas(x, y), None

    def on_mouse_drag(
        self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int
    ) -> None:
        # `dx` and `dy` are in points on a Retina screen, so the move is taken from the places.
        start, spot = self._pressed_at, self._host.display.to_canvas(x, y)
        if start and (self._dragged_to or math.dist(spot, start) > DRAG_FROM):
            (last_x, last_y), self._dragged_to = self._dragged_to or start, spot
            self._host.touched().drag(start, spot, (spot[0] - last_x, spot[1] - last_y))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button == mouse.LEFT and self._pressed_at is not None:
            spot, self._pressed_at = self._pressed_at, None
            if self._dragged_to:
                self._host.touched().drop()
            else:
                self._host.touched().click(spot)

    def on_mouse_scroll(self, x: float, y: float, scroll_x: float, scroll_y: float) -> None:
        self._host.touched().scroll(self._host.display.to_canvas(x, y), scroll_y)

    def on_file_drop(self, x: float, y: float, paths: list[str]) -> None:
        if paths:
            self._host.open_file(*opening.to_open([Path(path) for path in paths]))

    def forget_keys(self) -> None:
        """For when the window will not hear of their release."""
        self._host.devices.release_all()
        keyboard.release_all()
        # X11 would otherwise swallow the next press of a key that is let go meanwhile.
        getattr(self._host.window, "pressed_keys", set()).clear()

    def on_deactivate(self) -> None:
        self.forget_keys()
        self._host.touched().interrupt()

    def on_hide(self) -> None:
        self._host.hidden = True
        self._host.touched().interrupt()

    def on_show(self) -> None:
        self._host.hidden = False
        self._host.touched()

    def on_expose(self) -> None:
        self._host.touched()

    def on_resize(self, width: int, height: int) -> None:
        self._host.touched()

    def on_close(self) -> bool:
        self._host.quit()
        return EVENT_HANDLED

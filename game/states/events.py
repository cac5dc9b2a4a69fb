"""Hands pyglet's window events to the top state. The `on_` methods are named by pyglet."""

import math
from pathlib import Path
from typing import Protocol

from pyglet.event import EVENT_HANDLED
from pyglet.window import BaseWindow, key, mouse

from game.input.keymap import GLOBAL_ACTIONS
from game.render.display import Display
from game.scenes.readouts import Spot
from game.states.state import Game, State

# A hand that clicks is never quite still.
DRAG_FROM = 7
# These arrive again and again while an arrow is held, which a long menu needs.
MOTIONS = {
    key.MOTION_UP: "up",
    key.MOTION_DOWN: "down",
    key.MOTION_LEFT: "left",
    key.MOTION_RIGHT: "right",
}


class Host(Game, Protocol):
    window: BaseWindow
    display: Display
    hidden: bool

    def touched(self) -> State:
        """The top state. Asking for it also has the window drawn again."""


class WindowEvents:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._pressed_at: Spot | None = None
        self._dragging = False

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        if symbol is not None:
            host, name = self._host, key.symbol_string(symbol)
            state = host.touched()
            host.devices.press(name)
            if action := host.actions.get(GLOBAL_ACTIONS.get(name, "")):
                action()
            else:
                state.key(name)
        # Or pyglet would close the window on Esc.
        return EVENT_HANDLED

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        if symbol is not None:
            self._host.devices.release(key.symbol_string(symbol))

    def on_text(self, text: str) -> None:
        self._host.touched().typed(text)

    def on_text_motion(self, motion: int) -> None:
        if motion in MOTIONS:
            self._host.touched().command(MOTIONS[motion])

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        host = self._host
        spot, canvas = host.display.to_canvas(x, y), host.canvas
        host.devices.pointer = (spot[0] / canvas.width * 2 - 1, 1 - spot[1] / canvas.height * 2)
        host.touched().hover(spot)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button == mouse.LEFT:
            self._pressed_at, self._dragging = self._host.display.to_canvas(x, y), False

    def on_mouse_drag(
        self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int
    ) -> None:
        if self._pressed_at is not None:
            spot, scale = self._host.display.to_canvas(x, y), self._host.canvas.scale
            self._dragging |= math.dist(spot, self._pressed_at) > DRAG_FROM
            if self._dragging:
                self._host.touched().drag(self._pressed_at, spot, (dx / scale, -dy / scale))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button == mouse.LEFT and self._pressed_at is not None:
            spot, self._pressed_at = self._pressed_at, None
            if self._dragging:
                self._host.touched().drop()
            else:
                self._host.touched().click(spot)

    def on_mouse_scroll(self, x: float, y: float, scroll_x: float, scroll_y: float) -> None:
        self._host.touched().scroll(self._host.display.to_canvas(x, y), scroll_y)

    def on_file_drop(self, x: float, y: float, paths: list[str]) -> None:
        if paths:
            self._host.open_file(Path(paths[0]))

    def forget_keys(self) -> None:
        """For when the window will not hear of their release."""
        self._host.devices.release_all()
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

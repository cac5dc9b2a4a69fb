"""The window on macOS."""

from typing import Any

import pyglet
from pyglet.app import platform_event_loop
from pyglet.app.cocoa import _AppDelegate_Implementation
from pyglet.libs.darwin import cocoapy
from pyglet.window.cocoa import CocoaWindow, pyglet_view

from game.input.layouts import MAC_PLACES
from game.window.keyboard import keyboard, symbol_of

NS_TERMINATE_CANCEL = 0
_app_delegate: Any = _AppDelegate_Implementation._AppDelegate
_typed_symbol: Any = pyglet_view.getSymbol
_read_one_event: Any = platform_event_loop.step


def _symbol(event: Any) -> int | None:
    code, typed = event.keyCode(), _typed_symbol(event)
    if code not in MAC_PLACES:
        return typed  # type: ignore[no-any-return]
    if event.type() == cocoapy.NSKeyUp:
        return keyboard.release(code)
    # On macOS 13 the first of these may give nothing.
    characters = event.charactersByApplyingModifiers_(0) or event.charactersIgnoringModifiers()
    label = cocoapy.cfstring_to_string(characters)  # type: ignore[no-untyped-call]
    return keyboard.press(code, symbol_of(MAC_PLACES[code], label or ""), typed)


def _read_all_events(timeout: float | None = None) -> None:
    """pyglet reads one event between two frames, so keys would queue behind the mouse's moves."""
    timed_out = _read_one_event(timeout)
    while not timed_out:
        timed_out = _read_one_event(0.0)


def applicationShouldTerminate_(_delegate: Any, _sender: Any) -> int:  # noqa: N802
    """Cmd+Q would end the process at once. This ends the loop, so that all is saved first."""
    pyglet.app.exit()
    return NS_TERMINATE_CANCEL


# The function's name is that of the Objective-C method that it becomes.
_app_delegate.method(cocoapy.NSUIntegerEncoding + b"@")(applicationShouldTerminate_)
# The view is an Objective-C class, which cannot be subclassed here. It looks this up for each key.
pyglet_view.getSymbol = _symbol  # type: ignore[assignment]
platform_event_loop.step = _read_all_events  # type: ignore[method-assign]


class Window(CocoaWindow):
    def set_fullscreen(self, fullscreen: bool = True, *others: Any, **named: Any) -> None:
        was_windowed, points_per_pixel = not self.fullscreen, 1 / self.scale
        width, height = self.get_size()
        super().set_fullscreen(fullscreen, *others, **named)
        if was_windowed:
            # pyglet has kept the size in pixels, and will restore it as points.
            self._windowed_size = round(width * points_per_pixel), round(height * points_per_pixel)

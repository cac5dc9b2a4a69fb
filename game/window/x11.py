"""The window on Linux."""

import ctypes
import time

from pyglet.libs.x11 import xlib
from pyglet.window import key
from pyglet.window.xlib import XlibWindow

from game.input.layouts import PC_PLACES
from game.window.keyboard import keyboard, symbol_of

EVDEV_OFFSET = 8
# The bits of an event's state that say which layout is on. The others are modifiers.
XKB_GROUP_MASK = 0x6000
CLIPBOARD_WAIT_S, CLIPBOARD_POLL_S = 1.0, 0.005


def _label(event: xlib.XKeyEvent) -> str:
    plain, keysym = xlib.XKeyEvent.from_buffer_copy(event), xlib.KeySym()
    plain.state &= XKB_GROUP_MASK
    xlib.XLookupString(plain, None, 0, ctypes.byref(keysym), None)
    # The keysym of an ASCII character is its code.
    return chr(keysym.value) if keysym.value < 128 else ""


def _symbol(event: xlib.XKeyEvent) -> int:
    if place := PC_PLACES.get(event.keycode - EVDEV_OFFSET):
        return symbol_of(place, _label(event))
    # Without modifiers here too, for Shift turns Tab into another keysym, and Alt into Meta.
    keysym = xlib.XLookupKeysym(event, 0)
    has_name = not key.symbol_string(keysym).isdigit()
    return int(keysym if has_name else key.user_key(event.keycode))


class Window(XlibWindow):
    def get_clipboard_text(self) -> str:
        """pyglet's own waits for ever if the program that holds the clipboard does not answer."""
        display, window, reply = self._x_display, self._window, xlib.XEvent()
        assert window
        clipboard, utf8 = self._clipboard_atom, self._utf8_atom
        xlib.XConvertSelection(display, clipboard, utf8, clipboard, window, xlib.CurrentTime)
        deadline = time.monotonic() + CLIPBOARD_WAIT_S
        while not xlib.XCheckTypedWindowEvent(display, window, xlib.SelectionNotify, reply):
            if time.monotonic() > deadline:
                return ""
            time.sleep(CLIPBOARD_POLL_S)
        if not reply.xselection.property:
            return ""
        data, size, kind = self.get_single_property(window, clipboard, utf8)
        text = ctypes.string_at(data, size) if data and kind == utf8 else b""
        xlib.XFree(data)
        return text.decode(errors="replace")

    def _event_text_symbol(self, ev: xlib.XEvent) -> tuple[str | None, int]:
        text, typed = super()._event_text_symbol(ev)
        if not ev.xkey.keycode:
            # Text from an input method, with no key behind it.
            return text, 0
        if ev.type == xlib.KeyRelease:
            return text, keyboard.release(ev.xkey.keycode) or 0
        return text, keyboard.press(ev.xkey.keycode, _symbol(ev.xkey), typed)

"""The window on Linux."""

import ctypes

from pyglet.libs.x11 import xlib
from pyglet.window import key
from pyglet.window.xlib import XlibWindow

from game.input.layouts import PC_PLACES
from game.window.keyboard import keyboard, symbol_of

EVDEV_OFFSET = 8
# The bits of an event's state that say which layout is on. The others are modifiers.
XKB_GROUP_MASK = 0x6000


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
    def _event_text_symbol(self, ev: xlib.XEvent) -> tuple[str | None, int]:
        text, typed = super()._event_text_symbol(ev)
        if not ev.xkey.keycode:
            # Text from an input method, with no key behind it.
            return text, 0
        if ev.type == xlib.KeyRelease:
            return text, keyboard.release(ev.xkey.keycode) or 0
        return text, keyboard.press(ev.xkey.keycode, _symbol(ev.xkey), typed)

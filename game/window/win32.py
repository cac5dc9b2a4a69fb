"""The window on Windows."""

import ctypes
from ctypes import wintypes

from pyglet.libs.win32 import _user32, constants, winkey
from pyglet.window import key
from pyglet.window.win32 import Win32EventHandler, Win32Window

from game.input.layouts import PC_PLACES
from game.window.keyboard import keyboard, symbol_of

# Parts of a key message's lParam. With the extended bit, the arrows differ from the number pad.
SCAN_CODE_SHIFT, SCAN_CODE_MASK, WAS_DOWN = 16, 0x1FF, 1 << 30


class Window(Win32Window):
    def _create(self) -> None:
        super()._create()
        # An input method, such as a Chinese one, would take the letter keys for itself.
        imm32 = ctypes.windll.imm32  # type: ignore[attr-defined]
        for handle in (self._hwnd, self._view_hwnd):
            imm32.ImmAssociateContext(wintypes.HWND(handle), None)

    @Win32EventHandler(constants.WM_KEYDOWN)
    @Win32EventHandler(constants.WM_KEYUP)
    @Win32EventHandler(constants.WM_SYSKEYDOWN)
    @Win32EventHandler(constants.WM_SYSKEYUP)
    def _event_key(self, message: int, virtual_key: int, details: int) -> int | None:
        code = details >> SCAN_CODE_SHIFT & SCAN_CODE_MASK
        if code not in PC_PLACES:
            return super()._event_key(message, virtual_key, details)  # type: ignore[no-any-return]
        modifiers = self._get_modifiers(details)
        if message in (constants.WM_KEYUP, constants.WM_SYSKEYUP):
            self.dispatch_event("on_key_release", keyboard.release(code), modifiers)
        elif not details & WAS_DOWN:
            character = _user32.MapVirtualKeyW(virtual_key, constants.MAPVK_VK_TO_CHAR)
            label = chr(character) if 0 < character < 128 else ""
            typed = winkey.keymap.get(virtual_key) or winkey.chmap.get(character)
            symbol = symbol_of(PC_PLACES[code], label)
            symbol = keyboard.press(code, symbol, typed or key.user_key(virtual_key))
            self.dispatch_event("on_key_press", symbol, modifiers)
        return None

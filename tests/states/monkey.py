"""Sends the game random input, and counts which screen and which mode got it."""

import random
import string
from collections import Counter, deque
from unittest.mock import Mock

from game import i18n
from game.input import gamepad
from game.states.state import ARROWS
from tests.isolation import finish_jobs
from tests.states.driving import top

NAMED_KEYS = """ENTER NUM_ENTER ESCAPE TAB SPACE BACKSPACE DELETE INSERT HOME END PAGEUP PAGEDOWN
    F1 F2 F3 F4 F11 F12 PAUSE BRACKETLEFT BRACKETRIGHT COMMA PERIOD SLASH BACKSLASH SEMICOLON
    APOSTROPHE GRAVE MINUS EQUAL LSHIFT RSHIFT LCTRL RCTRL LALT LCOMMAND CAPSLOCK NUM_0 NUM_5"""
KEYS = [*string.ascii_uppercase, *(f"_{digit}" for digit in range(10)), *NAMED_KEYS.split()]
# These mostly lead out of a screen, so they are rarer, and a screen gets more than a glance.
LEAVING = {"ESCAPE", "P", "PAUSE", "F1", "start", "b"}
TRIGGERS = ("lefttrigger", "righttrigger")
BUTTONS = sorted(
    {*gamepad.ACTIONS, *gamepad.FIGHT_ACTIONS, "guide"} - {*TRIGGERS, "dpleft", "dpright"}
)
TEXTS = [
    *"19-./ e山é\r\0{%", "0", "-2", "1/3", "1/0", "nan", "inf", "1e308", "1e-320", "{title}", "🛩",
    "2027-08-02", "0001-01-01", "9999-12-31 23:59", "45.98, 7.66", "90,0", "-60,180", "geo:0,0",
    "\\", '"', "a" * 300,
]  # fmt: skip
USUAL_SIZES = [(320, 200), (320, 180), (256, 256)]
ODD_SIZES = [(1, 1), (90, 300), (400, 30), (2, 200)]
TICKS_S = [0, 0.001, 0.016, 0.016, 0.016, 0.033, 0.033, 10]
MOVES_A_TICK = [1, 4, 20, 40, 80]


class Monkey:
    def __init__(self, app, files):
        """`files` are those that it may drop on the window."""
        self.app, self.files, self.rng = app, files, random.Random()
        self.counts = {name: Counter() for name in ("input", "screen", "mode", "language")}
        self.latest = deque(maxlen=25)
        self._pointer, self._held_keys = (0, 0), []
        self._plug()

    @property
    def sent(self):
        return self.counts["input"].total()

    def begin(self, seed):
        """Each outing leans on other devices, as players do."""
        rng = self.rng
        rng.seed(seed)
        self.app.events.forget_keys()
        self.app.events.on_show()
        self.app.window.set_size(*rng.choice(USUAL_SIZES))
        keys, mouse, pad = rng.choice([(1, 1, 1), (1, 1, 1), (4, 1, 0.1), (1, 4, 0.1), (0.3, 1, 6)])
        self._moves = {
            self.key: 20 * keys,
            self._arrow: 14 * keys,
            self._release: 8 * keys,
            self._text: 2 * keys,
            self._paste: 0.03,
            self._hover: 3 * mouse,
            self._click: 3 * mouse,
            self._drag: 3 * mouse,
            self._stray_button: 0.5 * mouse,
            self._wheel: 3 * mouse,
            self._button: 4 * pad,
            self._axis: 6 * pad,
            self._replug: 0.1,
            self._focus: 0.2,
            self._resize: 0.2,
            self._drop: 0.03,
        }

    def burst(self):
        """Some input, and then a tick."""
        rng, moves = self.rng, self._moves
        for move in rng.choices([*moves], [*moves.values()], k=rng.choice(MOVES_A_TICK)):
            move()
        self.latest.append(("tick", seconds := rng.choice(TICKS_S)))
        # As on a machine of endless speed, so that a seed always leads the same way.
        finish_jobs("game.states")
        self.app.saver.flush()
        self.app.tick(seconds)

    def _send(self, handler, *arguments):
        app, name = self.app, handler.__name__.removeprefix("on_")
        self.latest.append((top(app), name, *arguments))
        self.counts["input"][name] += 1
        self.counts["screen"][top(app)] += 1
        self.counts["mode"][mode_of(app)] += 1
        self.counts["language"]["en" if i18n._("Quit") == "Quit" else "zh"] += 1
        handler(*arguments)

    def _choose(self, names):
        while (name := self.rng.choice(names)) in LEAVING and self.rng.random() < 0.5:
            pass
        return name

    def key(self, name=None, modifiers=0):
        from pyglet.window import key

        rng = self.rng
        symbol = getattr(key, name or self._choose(KEYS))
        if rng.random() < 0.02:
            symbol, modifiers = rng.choice([symbol, None, key.user_key(99)]), rng.randrange(8)
        self._send(self.app.events.on_key_press, symbol, modifiers)
        self._held_keys.append(symbol)
        if rng.random() < 0.3 or len(self._held_keys) > 5:
            self._release()

    def _arrow(self):
        self.key(self.rng.choice([*ARROWS, "DOWN", "DOWN", "RIGHT", *ARROWS, "ENTER"]))

    def _release(self):
        if held := self._held_keys:
            self._send(self.app.events.on_key_release, held.pop(self.rng.randrange(len(held))), 0)

    def _text(self):
        self._send(self.app.events.on_text, self.rng.choice(TEXTS))

    def _paste(self):
        from pyglet.window import key

        self.key("V", key.MOD_CTRL)

    def clipboard(self):
        return self.rng.choice(TEXTS)

    def _move_pointer(self):
        rng, (width, height) = self.rng, self.app.window.get_size()
        if rng.random() < 0.3:
            x, y = self._pointer
            self._pointer = x + rng.gauss(0, 5), y + rng.gauss(0, 5)
        else:
            self._pointer = rng.uniform(-9, width + 9), rng.uniform(-9, height + 9)
        return self._pointer

    def _hover(self):
        self._send(self.app.events.on_mouse_motion, *self._move_pointer(), 1, 1)

    def _click(self):
        self._send(self.app.events.on_mouse_press, *self._move_pointer(), 1, 0)
        self._send(self.app.events.on_mouse_release, *self._pointer, 1, 0)

    def _drag(self):
        """It may be left unfinished, so that keys and ticks come in the middle of it."""
        events, rng = self.app.events, self.rng
        if rng.random() < 0.7:
            self._send(events.on_mouse_press, *self._pointer, 1, 0)
        for _move in range(rng.randint(1, 3)):
            self._send(events.on_mouse_drag, *self._move_pointer(), 1, 1, 1, 0)
        if rng.random() < 0.6:
            self._send(events.on_mouse_release, *self._pointer, 1, 0)

    def _stray_button(self):
        events, rng = self.app.events, self.rng
        handler = rng.choice([events.on_mouse_press, events.on_mouse_release])
        self._send(handler, *self._pointer, rng.choice([1, 2, 4]), 0)

    def _wheel(self):
        notches = self.rng.choice([1, -1, 0, 0.01, self.rng.gauss(0, 5), self.rng.gauss(0, 100)])
        self._send(self.app.events.on_mouse_scroll, *self._pointer, 0, notches)

    def _pad(self):
        return self.rng.choice([*self.app.devices.pads.plugged.values()])

    def _button(self):
        pad, name = self._pad(), self._choose(BUTTONS)
        self._send(pad.on_button_press, None, name)
        if self.rng.random() < 0.8:
            self._send(pad.on_button_release, None, name)

    def _axis(self):
        pad, rng = self._pad(), self.rng
        tilt = rng.choice([(0, 0), (rng.uniform(-1, 1), rng.uniform(-1, 1))])
        event = rng.choice(
            [
                (pad.on_stick_motion, None, "leftstick", tilt),
                (pad.on_stick_motion, None, "rightstick", tilt),
                (pad.on_dpad_motion, None, tuple(map(round, tilt))),
                (pad.on_trigger_motion, None, rng.choice(TRIGGERS), abs(tilt[0])),
            ]
        )
        self._send(*event)

    def _plug(self):
        self.app.devices.pads.add(Mock())

    def _replug(self):
        pads = self.app.devices.pads
        if len(pads.plugged) < self.rng.randint(2, 3):
            self._plug()
        else:
            self._send(pads.unplug, self.rng.choice([*pads.plugged]))

    def _focus(self):
        events = self.app.events
        self._send(self.rng.choice([events.on_deactivate, events.on_hide, events.on_expose]))
        if self.rng.random() < 0.8:
            self._send(events.on_show)

    def _resize(self):
        size = self.rng.choice([*USUAL_SIZES * 4, *ODD_SIZES])
        self.app.window.set_size(*size)
        self._send(self.app.events.on_resize, *size)
        self._send(self.app.events.on_show)

    def _drop(self):
        files = self.rng.sample(self.files, self.rng.choice([1, 1, 1, 2]))
        self._send(self.app.events.on_file_drop, 0, 0, [str(file) for file in files])


def mode_of(app):
    """Of the level beneath the top screen."""
    if not (loaded := getattr(app.states[0], "loaded", None)):
        return "editor" if type(app.states[0]).__name__ == "Editor" else "menu"
    level = loaded.entry.level
    mode = level.variant if level.scene == "flight" else level.scene
    return mode + " for two" * (loaded.scene.player_count > 1)

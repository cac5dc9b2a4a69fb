"""Gamepads, each as a stick and a set of held buttons, and which player holds which."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import pyglet

DEAD_ZONE = 0.18
PULLED = 0.4
# What a button does in a menu, and in a scene.
MENU_COMMANDS = {"a": "accept", "b": "back", "start": "back"}
ACTIONS = {
    "a": "boost",
    "righttrigger": "fire",
    "rightshoulder": "fire",
    "lefttrigger": "brake",
    "b": "brake",
    "leftshoulder": "barrel",
    "rightstick": "look back",
    "x": "camera",
    "y": "restart",
    "back": "autopilot",
    "start": "pause",
    "dpleft": "rewind",
    "dpright": "proceed",
}
FIGHT_ACTIONS = ACTIONS | {
    "rightshoulder": "missile",
    "x": "rocket",
    "b": "flare",
    "y": "next target",
    "leftstick": "padlock",
    "back": "camera",
}


def actions_for(players: int, is_fight: bool) -> Mapping[str, str]:
    actions = FIGHT_ACTIONS if is_fight else ACTIONS
    # One player's slip must not take the other back to the start.
    return {b: a for b, a in actions.items() if a != "restart" or players == 1}


def beyond_dead_zone(x: float, y: float) -> tuple[float, float]:
    """Rescaled so that it starts from nothing at the zone's edge, and curved for fine aim."""
    length = math.hypot(x, y)
    if length <= DEAD_ZONE:
        return 0, 0
    scale = min(1, (length - DEAD_ZONE) / (1 - DEAD_ZONE)) ** 1.4 / length
    return x * scale, y * scale


class Gamepad:
    """Its `on_` methods are pyglet's controller events."""

    def __init__(self, press: Callable[[str], None]) -> None:
        """`press` gets a button's name, or up, down, left or right."""
        self._report = press
        # Whether it was touched after any key, and after the keys of its own player where two play.
        self.is_latest = self.is_in_hand = False
        self.stick = self.right_stick = (0.0, 0.0)
        self.held: set[str] = set()
        self.tapped: set[str] = set()
        # Up or down on the right stick or the direction pad.
        self.lever = 0.0
        # Left or right on the right stick.
        self.rudder = 0.0
        self._pointing = ""

    def on_button_press(self, controller: object, button: str) -> None:
        self.held.add(button)
        self.tapped.add(button)
        self._press(button)

    def on_button_release(self, controller: object, button: str) -> None:
        self.held.discard(button)

    def on_trigger_motion(self, controller: object, trigger: str, value: float) -> None:
        if value > PULLED:
            self._note_touch()
            self.held.add(trigger)
            self.tapped.add(trigger)
        else:
            self.held.discard(trigger)

    def on_stick_motion(self, controller: object, stick: str, vector: Any) -> None:
        if math.hypot(*vector) > PULLED:
            self._note_touch()
        if stick == "leftstick":
            self.stick = beyond_dead_zone(*vector)
            self._point(*self.stick)
        else:
            # Only the larger counts, or using the rudder would nudge the throttle.
            x, y = self.right_stick = beyond_dead_zone(*vector)
            self.rudder, self.lever = (x, 0) if abs(x) > abs(y) else (0, y)

    def on_dpad_motion(self, controller: object, vector: Any) -> None:
        self.lever = vector[1]
        self._point(*vector)
        for button, is_down in (("dpleft", vector[0] < 0), ("dpright", vector[0] > 0)):
            if not is_down:
                self.on_button_release(controller, button)
            # A thumb that slips while it works the throttle does not count.
            elif button not in self.held and not self.lever:
                self.on_button_press(controller, button)

    def _note_touch(self) -> None:
        self.is_latest = self.is_in_hand = True

    def _press(self, name: str) -> None:
        self._note_touch()
        self._report(name)

    def _point(self, x: float, y: float) -> None:
        ways = {"right": x, "left": -x, "up": y, "down": -y}
        way = max(ways, key=ways.__getitem__)
        if ways[way] < PULLED / 2:
            self._pointing = ""
        elif ways[way] > PULLED and not self._pointing:
            self._pointing = way
            self._press(way)


class Gamepads:
    """All that are plugged in. A lone player has them all."""

    def __init__(self, press: Callable[[str, int], None], unplugged: Callable[[], None]) -> None:
        """`press` also gets the player whose gamepad it is, if two play."""
        self._press, self._unplugged = press, unplugged
        self.plugged: dict[Any, Gamepad] = {}

    def listen(self) -> None:
        # Some systems have no input devices to look through.
        with suppress(OSError):
            self._manager = pyglet.input.ControllerManager()
            self._manager.push_handlers(on_connect=self.plug, on_disconnect=self.unplug)
            for controller in self._manager.get_controllers():
                self.plug(controller)

    def plug(self, controller: Any) -> None:
        with suppress(pyglet.input.DeviceException):
            controller.open()
            controller.push_handlers(self.add(controller))

    def add(self, controller: object) -> Gamepad:
        return self.plugged.setdefault(controller, Gamepad(partial(self._pressed, controller)))

    def unplug(self, controller: Any) -> None:
        if pad := self.plugged.pop(controller, None):
            controller.remove_handlers(pad)
        self._unplugged()

    def of_player(self, player: int | None) -> Sequence[Gamepad]:
        """None stands for a lone player."""
        if not self.plugged:
            return ()
        return [pad for c, pad in self.plugged.items() if player in (None, self._owner(c))]

    def _owner(self, controller: object) -> int:
        # With one gamepad between two, the first player keeps the keyboard.
        return list(self.plugged).index(controller) % 2 if len(self.plugged) > 1 else 1

    def _pressed(self, controller: object, name: str) -> None:
        self._press(name, self._owner(controller))

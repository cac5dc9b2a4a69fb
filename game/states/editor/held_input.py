"""What goes on in the editor while a key or a stick is held: the camera, and small changes."""

from functools import partial

from game.input.gamepad import Gamepad
from game.input.keymap import SHIFT_KEYS
from game.session import LONGEST_TICK_S
from game.states.editor.controls import CTRL_KEYS, LOOK_KEYS, NUDGE_KEYS
from game.states.editor.desk import Desk
from game.states.editor.tools import Tools
from game.states.paused.photo import HURRY, LIFT_BUTTONS, LOOK_PER_S, MOVE_KEYS
from game.states.state import REPEAT_AFTER_S, REPEAT_EVERY_S, Game


class HeldInput:
    def __init__(self, game: Game, desk: Desk, tools: Tools) -> None:
        self._devices, self._desk, self._tools = game.devices, desk, tools
        self._nudges = {
            key: partial(getattr(tools, name), way)
            for name, keys in NUDGE_KEYS.items()
            for key, way in zip(keys, (1, -1), strict=True)
        }
        self._nudging, self._repeat_in_s = "", 0.0

    def nudge_by(self, key: str) -> None:
        if key in self._nudges:
            self._nudges[key]()
            self._nudging, self._repeat_in_s = key, REPEAT_AFTER_S

    def update(self, seconds: float, is_carrying: bool) -> None:
        held, camera = self._devices.held, self._desk.camera
        seconds = min(seconds, LONGEST_TICK_S)
        right, up, forward = ((more in held) - (less in held) for more, less in MOVE_KEYS)
        if (right or up or forward) and not held & CTRL_KEYS:
            camera.move(right, up, forward, seconds * (HURRY if held & SHIFT_KEYS else 1))
        right, up = ((more in held) - (less in held) for more, less in LOOK_KEYS)
        camera.look(right * LOOK_PER_S * seconds, up * LOOK_PER_S * seconds)
        self._repeat_in_s -= seconds
        if self._nudging in held and self._is_due():
            self._nudges[self._nudging]()
        for pad in self._devices.pads.of_player(None):
            self._follow(pad, seconds, is_carrying)

    def _follow(self, pad: Gamepad, seconds: float, is_carrying: bool) -> None:
        """The triggers lift what is carried, and otherwise the camera."""
        camera = self._desk.camera
        up = (LIFT_BUTTONS[0] in pad.held) - (LIFT_BUTTONS[1] in pad.held)
        if up and is_carrying and self._is_due():
            self._tools.lift(up, "carry")
        if any(pad.stick) or (up and not is_carrying):
            camera.move(pad.stick[0], up * (not is_carrying), pad.stick[1], seconds)
        camera.look(*(share * LOOK_PER_S * seconds for share in pad.right_stick))

    def _is_due(self) -> bool:
        if is_due := self._repeat_in_s <= 0:
            self._repeat_in_s = REPEAT_EVERY_S
        return is_due

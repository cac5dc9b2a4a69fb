"""Turns what is held on the keyboard and the gamepad, and where the mouse is, into Controls."""

from game.geometry.transforms import clamp
from game.input import gamepad
from game.input.gamepad import Gamepad
from game.input.keymap import DIGITS, Keymap
from game.storage.settings import Settings
from game.world.controls import Controls

# A key moves the stick over in this time, so that a tap is a small correction.
KEY_TRAVEL_S, KEY_RETURN_S = 0.22, 0.1
LEVER_TRAVEL_S = 1.2
# The pointer is at full stick this share of the way from the centre to the window's edge.
MOUSE_REACH = 0.7


def _eased(now: float, wanted: float, seconds: float) -> float:
    most = seconds / (KEY_TRAVEL_S if wanted * now >= 0 and wanted else KEY_RETURN_S)
    return now + clamp(wanted - now, -most, most)


class Devices:
    def __init__(self, pad: Gamepad) -> None:
        self.pad = pad
        self._lever = 0.8
        self.release_all()

    def release_all(self) -> None:
        self.held: set[str] = set()
        # Kept until they are read, so that a tap between two frames is not lost.
        self._tapped: set[str] = set()
        self._pitch = self._roll = 0.0
        # In -1..1 from the window's centre, with y up.
        self.pointer = (0.0, 0.0)

    def press(self, key: str) -> None:
        self.held.add(key)
        self._tapped.add(key)

    def release(self, key: str) -> None:
        self.held.discard(key)

    def forget_taps(self) -> None:
        self._tapped = set()

    def controls(
        self, seconds: float, keymap: Keymap, settings: Settings, flying: bool
    ) -> Controls:
        """The settings for steering a plane hold only while `flying`."""
        keys, self._tapped = self.held | self._tapped, set()
        on = {keymap.actions.get(key) for key in keys}
        on |= {gamepad.ACTIONS.get(button) for button in self.pad.held}
        self._pitch = _eased(self._pitch, ("up" in on) - ("down" in on), seconds)
        self._roll = _eased(self._roll, ("right" in on) - ("left" in on), seconds)
        roll, pitch = self._roll + self.pad.stick[0], self._pitch + self.pad.stick[1]
        if flying and settings.mouse_steering and not (roll or pitch):
            x, y = self.pointer
            roll, pitch = gamepad.beyond_dead_zone(x / MOUSE_REACH, y / MOUSE_REACH)
        digits = [DIGITS[key] for key in keys if key in DIGITS and key not in keymap.actions]
        if digits:
            self._lever = max(digits) / 9
        self._lever = clamp(self._lever + self.pad.lever * seconds / LEVER_TRAVEL_S, 0, 1)
        return Controls(
            clamp(-pitch if flying and settings.invert_pitch else pitch, -1, 1),
            clamp(roll, -1, 1),
            self._lever if digits or self.pad.lever else None,
            "boost" in on,
            "brake" in on,
            "fire" in on,
            settings.true_roll,
        )

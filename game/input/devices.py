"""Turns what is held on the keyboard and the gamepad, and where the mouse is, into Controls."""

from game.geometry.transforms import clamp
from game.input import gamepad
from game.input.gamepad import Gamepad
from game.input.keymap import DIGITS, Keymap
from game.storage.settings import Settings
from game.world.controls import Controls, stick_after_key

# The pointer is at full stick this share of the way from the centre to the window's edge.
MOUSE_REACH = 0.7


class Devices:
    def __init__(self, pad: Gamepad) -> None:
        self.pad = pad
        self.release_all()

    def release_all(self) -> None:
        self.held: set[str] = set()
        self._pitch = self._roll = self._yaw = 0.0
        # In -1..1 from the window's centre, with y up.
        self.pointer = (0.0, 0.0)
        self.forget_taps()

    def press(self, key: str) -> None:
        self.held.add(key)
        self._tapped.append(key)

    def release(self, key: str) -> None:
        self.held.discard(key)

    def forget_taps(self) -> None:
        # Presses are kept until a step reads them, so that a short tap is not lost.
        self._tapped: list[str] = []
        self.pad.tapped.clear()

    def controls(self, keymap: Keymap, settings: Settings, flying: bool) -> Controls:
        """For one step. The settings for steering a plane hold only while `flying`."""
        pad, tapped = self.pad, self._tapped
        on = {keymap.actions.get(key) for key in self.held.union(tapped)}
        on |= {gamepad.ACTIONS.get(button) for button in pad.held | pad.tapped}
        self.forget_taps()
        self._pitch = stick_after_key(self._pitch, ("up" in on) - ("down" in on))
        self._roll = stick_after_key(self._roll, ("right" in on) - ("left" in on))
        self._yaw = stick_after_key(self._yaw, ("yaw right" in on) - ("yaw left" in on))
        roll, pitch = self._roll + pad.stick[0], self._pitch + pad.stick[1]
        if flying and settings.mouse_steering and not (roll or pitch):
            x, y = self.pointer
            roll, pitch = gamepad.beyond_dead_zone(x / MOUSE_REACH, y / MOUSE_REACH)
        digits = [DIGITS[key] for key in tapped if key in DIGITS and key not in keymap.actions]
        return Controls(
            pitch=clamp(-pitch if flying and settings.invert_pitch else pitch, -1, 1),
            roll=clamp(roll, -1, 1),
            throttle=digits[-1] / 9 if digits else None,
            throttle_push=pad.lever,
            yaw=clamp(self._yaw + pad.rudder, -1, 1),
            barrel="barrel" in on,
            look_back="look back" in on,
            boost="boost" in on,
            brake="brake" in on,
            fire="fire" in on,
            missile="missile" in on,
            rocket="rocket" in on,
            flare="flare" in on,
            next_target="next target" in on,
            padlock="padlock" in on,
            aerobatic=settings.true_roll,
        )

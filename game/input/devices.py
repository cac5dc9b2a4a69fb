"""Turns what is held on the keyboard and the gamepads, and where the mouse is, into Controls."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from game.geometry.transforms import clamp
from game.input import gamepad
from game.input.gamepad import Gamepads
from game.input.keymap import DIGITS, Keymap
from game.storage.saves.settings import Settings
from game.world.controls import HANDS_OFF, Controls, stick_after_key

# The pointer is at full stick this share of the way from the centre to the window's edge.
MOUSE_REACH = 0.7
HANDS_OFF_IN_TRUE_ROLL = Controls(aerobatic=True)


@dataclass
class Hands:
    """Where one player's keys have moved the stick."""

    pitch: float = 0
    roll: float = 0
    yaw: float = 0
    # Presses are kept until a step reads them, so that a short tap is not lost.
    tapped: list[str] = field(default_factory=list)


class Devices:
    def __init__(self, pads: Gamepads) -> None:
        self.pads = pads
        self.release_all()

    def release_all(self) -> None:
        self.held: set[str] = set()
        self._hands = (Hands(), Hands())
        # In -1..1 from the window's centre, with y up.
        self.pointer = (0.0, 0.0)
        self.forget_taps()

    def press(self, key: str) -> None:
        self.held.add(key)
        for hands in self._hands:
            hands.tapped.append(key)
        for pad in self.pads.of_player(None):
            pad.is_latest = False

    def on_gamepad(self, player: int | None = None) -> bool:
        """Whether a lone player, or this one of two, last touched a gamepad and not a key."""
        pads = self.pads.of_player(player)
        return any(pad.is_latest if player is None else pad.is_in_hand for pad in pads)

    @property
    def is_stick_pushed(self) -> bool:
        """On any gamepad."""
        return any(any(pad.stick) for pad in self.pads.of_player(None))

    def release(self, key: str) -> None:
        self.held.discard(key)

    def forget_taps(self) -> None:
        for hands in self._hands:
            hands.tapped = []
        for pad in self.pads.of_player(None):
            pad.tapped.clear()

    def controls(
        self,
        keymap: Keymap,
        settings: Settings,
        flying: bool,
        buttons: Mapping[str, str] = gamepad.ACTIONS,
        player: int | None = None,
    ) -> Controls:
        """For one step, of a lone player unless told. Steering settings hold while `flying`."""
        hands = self._hands[player or 0]
        is_idle = not (self.held or hands.tapped or hands.pitch or hands.roll or hands.yaw)
        if is_idle and not (settings.mouse_steering or self.pads.of_player(player)):
            return HANDS_OFF_IN_TRUE_ROLL if settings.true_roll else HANDS_OFF
        tapped, hands.tapped = hands.tapped, []
        on = {keymap.actions.get(key) for key in self.held.union(tapped)}
        hands.pitch = pitch = stick_after_key(hands.pitch, ("up" in on) - ("down" in on))
        hands.roll = roll = stick_after_key(hands.roll, ("right" in on) - ("left" in on))
        hands.yaw = yaw = stick_after_key(hands.yaw, ("yaw right" in on) - ("yaw left" in on))
        lever: float = ("faster" in on) - ("slower" in on)
        for pad in self.pads.of_player(player):
            if any(key in keymap.actions for key in tapped):
                pad.is_in_hand = False
            on |= {buttons.get(button) for button in pad.held | pad.tapped}
            pad.tapped.clear()
            roll, pitch = roll + pad.stick[0], pitch + pad.stick[1]
            yaw, lever = yaw + pad.rudder, lever + pad.lever
        # The pointer and the row of digits cannot be shared.
        is_alone = player is None
        if flying and is_alone and settings.mouse_steering and not (roll or pitch):
            x, y = self.pointer
            roll, pitch = gamepad.beyond_dead_zone(x / MOUSE_REACH, y / MOUSE_REACH)
        digits = [DIGITS[key] for key in tapped if key in DIGITS and key not in keymap.actions]
        return Controls(
            pitch=clamp(-pitch if flying and settings.invert_pitch else pitch, -1, 1),
            roll=clamp(roll, -1, 1),
            throttle=digits[-1] / 9 if digits and is_alone else None,
            throttle_push=clamp(lever, -1, 1),
            yaw=clamp(yaw, -1, 1),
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
            rewind="rewind" in on,
            aerobatic=settings.true_roll,
        )

"""What held keys, sticks and buttons do on the world map."""

from game.input.devices import Devices
from game.input.gamepad import PULLED
from game.scenes.readouts import Spot
from game.session import LONGEST_TICK_S
from game.states.state import REPEAT_AFTER_S, REPEAT_EVERY_S

# In units of the canvas a second. A tap moves the pin a little, and a hold ever faster.
SLOWEST, FASTEST, FASTEST_AFTER_S = 90.0, 520.0, 0.7
ZOOM_IN = {"PAGEUP", "rightshoulder", "righttrigger"}
ZOOM_OUT = {"PAGEDOWN", "leftshoulder", "lefttrigger"}


class Held:
    def __init__(self, devices: Devices) -> None:
        self._devices = devices
        self._panned_s = self._repeat_in_s = 0.0
        self._repeating = ""

    def zoom(self) -> int:
        held = self._held()
        return bool(held & ZOOM_IN) - bool(held & ZOOM_OUT)

    def pan(self, seconds: float) -> Spot:
        held, (right, up) = self._held(), self._sticks()
        right += bool(held & {"RIGHT", "dpright"}) - bool(held & {"LEFT", "dpleft"})
        up += ("UP" in held) - ("DOWN" in held)
        seconds = min(seconds, LONGEST_TICK_S)
        self._panned_s = self._panned_s + seconds if right or up else 0
        speed = SLOWEST + (FASTEST - SLOWEST) * min(self._panned_s / FASTEST_AFTER_S, 1)
        return right * speed * seconds, -up * speed * seconds

    def repeated(self, seconds: float) -> str:
        """One of erase, up and down, if it has been held for long enough. Arrows repeat anyway."""
        up = self._sticks()[1]
        way = "up" if up > PULLED else "down" if up < -PULLED else ""
        name = "erase" if "BACKSPACE" in self._devices.held else way
        self._repeat_in_s -= seconds
        if name != self._repeating:
            self._repeating, self._repeat_in_s = name, REPEAT_AFTER_S
        if self._repeat_in_s > 0:
            return ""
        self._repeat_in_s = REPEAT_EVERY_S
        return name

    def _held(self) -> set[str]:
        return self._devices.held.union(*(pad.held for pad in self._devices.pads.of_player(None)))

    def _sticks(self) -> Spot:
        pads = self._devices.pads.of_player(None)
        right = sum(pad.stick[0] + pad.rudder for pad in pads)
        return right, sum(pad.stick[1] + pad.lever for pad in pads)

"""What a pilot asks for in one step. Keys, gamepad and computer pilots all make the same thing."""

from typing import NamedTuple

from game.geometry.transforms import clamp

STEP_S = 1 / 120
# A key moves the stick over in this time, so that a tap is a small correction.
KEY_TRAVEL_S, KEY_RETURN_S = 0.22, 0.1


class Controls(NamedTuple):
    # -1..1: nose up and right wing down are positive.
    pitch: float = 0
    roll: float = 0
    # None leaves the lever where it is.
    throttle: float | None = None
    boost: bool = False
    brake: bool = False
    fire: bool = False
    # The stick moves the plane directly, so that it can roll and loop.
    aerobatic: bool = False
    # -1..1: moves the throttle's lever on from wherever it is.
    throttle_push: float = 0


HANDS_OFF = Controls()


def stick_after_key(stick: float, key: int) -> float:
    """One step of an axis that is worked by two keys. `key` is -1, 0 or 1."""
    most = STEP_S / (KEY_TRAVEL_S if key and key * stick >= 0 else KEY_RETURN_S)
    return stick + clamp(key - stick, -most, most)

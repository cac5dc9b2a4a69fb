"""What a pilot asks for in one step. Keys, gamepad and computer pilots all make the same thing."""

from typing import NamedTuple

from game.geometry.transforms import clamp

STEP_S = 1 / 120
# A held key moves the stick slowly at first, so that a tap is a fine correction, and then ever
# faster: it is right over in 0.42 s. Let go, the stick is back in the middle in 0.1 s.
KEY_START_PER_S, KEY_GROWTH_PER_S, KEY_RETURN_PER_S = 0.7, 5, 10
# What need not follow every step, such as a pilot's thinking and the HUD's figures, is all done in
# the same one of this many, while its code is in the processor's cache.
STEPS_PER_BEAT = 8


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
    # -1..1: the rudder. Right is positive.
    yaw: float = 0
    # Starts a barrel roll, toward the side that the stick is on.
    barrel: bool = False
    # These two move only the camera.
    look_back: bool = False
    padlock: bool = False
    # In combat. A missile goes only with a lock, and a bomber's `rocket` drops bombs.
    missile: bool = False
    rocket: bool = False
    flare: bool = False
    next_target: bool = False
    # While a player holds this, a rewind goes further back. The plane knows nothing of it.
    rewind: bool = False


HANDS_OFF = Controls()


def stick_after_key(stick: float, key: int) -> float:
    """One step of an axis that is worked by two keys. `key` is -1, 0 or 1."""
    if key and key * stick >= 0:
        return clamp(
            stick + key * (KEY_START_PER_S + KEY_GROWTH_PER_S * abs(stick)) * STEP_S, -1, 1
        )
    return stick - clamp(stick, -KEY_RETURN_PER_S * STEP_S, KEY_RETURN_PER_S * STEP_S)

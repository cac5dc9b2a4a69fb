"""What a pilot asks for in one step. Keys, gamepad and autopilot all make the same thing."""

from typing import NamedTuple

STEP_S = 1 / 120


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

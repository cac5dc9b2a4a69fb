"""What a scene tells the player, as plain data. The HUD decides how it looks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Instruments(NamedTuple):
    speed_mps: float
    height_m: float
    heading_deg: float
    throttle: float
    boost: float
    warning: str = ""


class Banner(NamedTuple):
    """`{action}` in the detail stands for the key that is bound to that action."""

    title: str
    detail: str = ""


@dataclass(slots=True)
class Readouts:
    instruments: Instruments | None = None
    banner: Banner | None = None
    # Labels and values, such as the time and the score.
    tallies: Sequence[tuple[str, str]] = ()
    status: str = ""

"""Where a run's time or points went."""

from collections.abc import Sequence
from typing import NamedTuple


class Source(NamedTuple):
    label: str
    # Negative for points that were lost.
    points: float
    # Where there is a limit.
    most: float = 0


class Section(NamedTuple):
    """Of a race, up to a ring."""

    # Negative for time that was won. It includes any penalty.
    lost_s: float
    is_missed: bool
    ends_at_s: float


class Comparison(NamedTuple):
    # What the sections are held against, in words.
    against: str
    sections: Sequence[Section]

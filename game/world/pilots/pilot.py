"""What a pilot is, and what it is told."""

import math
from typing import Literal, NamedTuple, Protocol

from game.world.controls import HANDS_OFF, Controls
from game.world.course.route import Route
from game.world.flight.flyer import Flyer
from game.world.flight.world import FlightWorld

Task = Literal["roam", "race", "skim", "shoot", "land", "endless"]


class Briefing(NamedTuple):
    world: FlightWorld
    flyer: Flyer
    task: Task
    route: Route
    # For its whims.
    seed: int
    time_limit_s: float = math.inf


class Pilot(Protocol):
    def controls(self) -> Controls:
        """For the coming step. A pilot is made anew whenever it takes over a plane."""


class Idle:
    """Touches nothing."""

    def __init__(self, briefing: Briefing) -> None: ...

    def controls(self) -> Controls:
        return HANDS_OFF

"""What a pilot is, and what it is told."""

import math
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, Protocol

from game.world.controls import HANDS_OFF, Controls
from game.world.course.route import Route
from game.world.flight.flyer import Flyer, Target
from game.world.flight.world import FlightWorld

Task = Literal["roam", "race", "skim", "shoot", "land", "endless", "fight"]


class Orders(NamedTuple):
    """For a fight. They are asked anew as it goes on."""

    # Whom to stay with.
    leader: Callable[[], Target | None]
    # What to attack first. Nothing else on the ground is attacked.
    priorities: Callable[[], Sequence[Target]]
    # In the leader's formation.
    slot: int
    is_ace: bool = False
    holds_fire: Callable[[], bool] = lambda: False
    keeps_to_route: Callable[[], bool] = lambda: False
    # Foes that need not be destroyed, while there is time to spare for them.
    spoils: Callable[[], Sequence[Target]] = tuple


class Briefing(NamedTuple):
    world: FlightWorld
    flyer: Flyer
    task: Task
    route: Route
    # For its whims.
    seed: int
    orders: Orders | None = None
    time_limit_s: float = math.inf


class Pilot(Protocol):
    def controls(self) -> Controls:
        """For the coming step. A pilot is made anew whenever it takes over a plane."""


class Idle:
    """Touches nothing."""

    def __init__(self, briefing: Briefing) -> None: ...

    def controls(self) -> Controls:
        return HANDS_OFF

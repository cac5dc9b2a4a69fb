"""Pilots. Each turns what it sees of the world into `Controls`, as a player's hands do."""

from collections.abc import Callable

from game.world.pilots.ace import Ace
from game.world.pilots.autopilot import Autopilot
from game.world.pilots.flat_out import FlatOut
from game.world.pilots.novice import Novice
from game.world.pilots.pilot import Briefing, Idle, Pilot

PILOTS: dict[str, Callable[[Briefing], Pilot]] = {
    "auto": Autopilot,
    "flat-out": FlatOut,
    "idle": Idle,
    "novice": Novice,
    "ace": Ace,
}

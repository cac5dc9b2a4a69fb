"""Where people live and travel."""

from game.world.landmarks.landmark import Kind

# These need the most room.
FIRST: dict[str, Kind] = {}
KINDS: dict[str, Kind] = {}

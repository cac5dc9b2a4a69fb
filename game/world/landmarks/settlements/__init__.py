"""Where people live and travel."""

from game.world.landmarks.landmark import Kind
from game.world.landmarks.settlements import airfield, carrier

# These need the most room.
FIRST = {
    "airfield": Kind(airfield.find, airfield.build),
    "carrier": Kind(carrier.find, carrier.build),
}
KINDS: dict[str, Kind] = {}

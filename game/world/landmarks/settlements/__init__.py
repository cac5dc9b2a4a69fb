"""Where people live and travel."""

from game.world.landmarks.landmark import Kind
from game.world.landmarks.settlements import airfield, boat, carrier, farm, road, train, village

# These need the most room.
FIRST = {
    "airfield": Kind(airfield.find, airfield.build),
    "carrier": Kind(carrier.find, carrier.build),
}
# Farms and boats gather round the villages, and roads join what stands.
KINDS = {
    "train": Kind(train.find, train.build),
    "village": Kind(village.find, village.build),
    "farm": Kind(farm.find, farm.build),
    "road": Kind(road.find, road.build),
    "boat": Kind(boat.find, boat.build),
}

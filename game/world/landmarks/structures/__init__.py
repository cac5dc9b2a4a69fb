"""Tall and wide things to fly under, through and past."""

from game.world.landmarks.landmark import Kind
from game.world.landmarks.structures import arch, bridge, cable_car, dam, lighthouse, mast, turbine

# Those that need the rarest sites choose first.
KINDS = {
    "bridge": Kind(bridge.find, bridge.build),
    "arch": Kind(arch.find, arch.build),
    "dam": Kind(dam.find, dam.build),
    "cable-car": Kind(cable_car.find, cable_car.build),
    "lighthouse": Kind(lighthouse.find, lighthouse.build),
    "turbine": Kind(turbine.find, turbine.build),
    "mast": Kind(mast.find, mast.build),
}

"""Tall and wide things to fly under, through and past."""

from game.world.landmarks.landmark import Kind
from game.world.landmarks.structures import mast

KINDS = {"mast": Kind(mast.find, mast.build)}

"""Every kind of landmark, by the name that a level calls it. Earlier ones choose sites first."""

from game.world.landmarks import settlements, structures
from game.world.landmarks.landmark import Kind

KINDS: dict[str, Kind] = {**settlements.FIRST, **structures.KINDS, **settlements.KINDS}

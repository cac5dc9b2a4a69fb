"""The solid pillars and lintel that stand around each gate of the endless course."""

from pyglm import glm

from game.geometry import shapes
from game.geometry.solids import Box, Placement
from game.geometry.transforms import RIGHT, facing
from game.world.flight.rings import Ring
from game.world.landmarks.landmark import Landmark, Piece
from game.world.terrain.ground import Terrain

# Between a gate's ring and what is solid.
CLEARANCE_M = 4
# Each side has a pillar, and lower ones beyond it that leave no room for a wing between them.
PILLARS, HALF_WIDTH_M, PILLARS_APART_M, STEP_DOWN_M = 3, 3.5, 13, 7
HALF_DEPTH_M, LINTEL_M, HORN_M, FOOTING_M = 2.5, 9, 8, 10


def around(ring: Ring, terrain: Terrain) -> Landmark:
    """Its one piece is only there to be hit. The first solid is the lintel."""
    at = Placement(ring.centre, facing(ring.way * glm.dvec3(1, 0, 1)))
    opening_m = ring.radius_m + CLEARANCE_M
    lintel = glm.dvec3(opening_m, LINTEL_M / 2, HALF_DEPTH_M)
    boxes = [Box(glm.dvec3(0, opening_m + lintel.y, 0), lintel)]
    for rank in range(PILLARS):
        top_m = opening_m + LINTEL_M + HORN_M - rank * STEP_DOWN_M
        for side in (-1, 1):
            x = side * (opening_m + HALF_WIDTH_M + rank * PILLARS_APART_M)
            foot_m = min(-terrain.clearance(at.to_world(RIGHT * x)), 0) - FOOTING_M
            half_size = glm.dvec3(HALF_WIDTH_M, (top_m - foot_m) / 2, HALF_DEPTH_M)
            boxes.append(Box(glm.dvec3(x, (top_m + foot_m) / 2, 0), half_size))
    return Landmark("gateway", [Piece(at, shapes.box(), boxes, is_drawn=False)], footprint=())

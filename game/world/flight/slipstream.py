"""The cone of air behind a plane, in which another plane meets less drag."""

from pyglm import glm

from game.world.flight.flyer import Flyer

# The cone's radius at the plane, and what each metre behind adds to it.
LENGTH_M, RADIUS_M, SPREAD = 150, 9, 0.08
# The share of the drag that is gone at the heart of it.
DRAG_SAVED = 0.2


def strength(flyer: Flyer) -> float:
    """In 0..1, of the best one that this flyer is in."""
    best, place = 0.0, flyer.plane.position
    for other in flyer.near_flyers:
        offset, way = other.plane.position - place, other.nose
        if 0 < (back_m := glm.dot(offset, way)) < LENGTH_M and other.wreck is None:
            off_axis = glm.length(offset - way * back_m) / (RADIUS_M + SPREAD * back_m)
            if off_axis < 1:
                same_way = max(0.0, glm.dot(way, flyer.nose))
                best = max(best, (1 - off_axis**2) * (1 - (back_m / LENGTH_M) ** 2) * same_way)
    return best

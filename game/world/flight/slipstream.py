"""The cone of air behind a plane, in which another plane meets less drag."""

from pyglm import glm

from game.world.flight.flyer import Flyer

# The cone's radius at the plane, and what each metre behind adds to it.
LENGTH_M, RADIUS_M, SPREAD = 150, 9, 0.08
# The share of the drag that is gone at the heart of it.
DRAG_SAVED = 0.2


def strength(flyer: Flyer) -> float:
    """In 0..1, of the best one that this flyer is in."""
    wakes = (_behind(other, flyer) for other in flyer.near_flyers if other.wreck is None)
    return max(wakes, default=0.0)


def _behind(leader: Flyer, follower: Flyer) -> float:
    offset, way = leader.position - follower.position, leader.nose
    back_m = glm.dot(offset, way)
    if not 0 < back_m < LENGTH_M:
        return 0.0
    off_axis = glm.length(offset - way * back_m) / (RADIUS_M + SPREAD * back_m)
    same_way = max(0.0, glm.dot(way, follower.nose))
    return max(0.0, 1 - off_axis**2) * (1 - (back_m / LENGTH_M) ** 2) * same_way

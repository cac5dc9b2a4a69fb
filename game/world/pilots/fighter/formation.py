"""Flying in a V behind a leader."""

from pyglm import glm

from game.geometry.transforms import UP, clamp, direction, heading_of
from game.world.flight.flyer import Flyer
from game.world.pilots.fighter.navigator import Wish

# For each rank of the V.
ASIDE_M, BEHIND_M, ABOVE_M = 42, 34, 8
LEAD_S, MPS_PER_M, MOST_CATCHING_UP_MPS = 1.6, 0.35, 90


def slot_offset(slot: int, way: glm.dvec3) -> glm.dvec3:
    """From the leader, whose own slot is 0."""
    rank, way = (slot + 1) // 2, direction(heading_of(way))
    right = glm.cross(way, UP) * (1 if slot % 2 else -1)
    return (right * ASIDE_M - way * BEHIND_M + UP * ABOVE_M) * rank


def keep_station(flyer: Flyer, leader: Flyer, slot: int) -> Wish:
    offset = leader.position + slot_offset(slot, leader.nose) - flyer.position
    behind_m = glm.dot(offset, leader.nose)
    # One that has run ahead slows down, and does not turn back.
    way = offset - leader.nose * min(behind_m, 0) + leader.velocity * LEAD_S + leader.nose
    more_mps = clamp(behind_m * MPS_PER_M, -30, MOST_CATCHING_UP_MPS)
    return Wish(way, leader.plane.speed_mps + more_mps, boost=more_mps > 12)

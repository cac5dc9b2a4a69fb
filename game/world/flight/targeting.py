"""A plane's radar: which foe is its target, and whether a missile has a lock on it."""

import math
from collections.abc import Sequence
from typing import Literal

from pyglm import glm

from game.world.controls import STEP_S
from game.world.flight.aiming import angle_off
from game.world.flight.airship import AirshipPart
from game.world.flight.flyer import Flyer, Target
from game.world.terrain.ground import Terrain

LockFault = Literal[
    "unarmed", "reloading", "no target", "too far", "too near", "off the nose", "head-on", "hidden"
]

STEPS_PER_SWEEP = 12
LOCK_CONE, LOCK_FROM_M, LOCK_TO_M, LOCK_TAKES_S = math.radians(24), 120, 1700, 1.3
# As a cosine.
HEAD_ON = -0.6
# In choosing a target, a radian off the nose counts as this much farther away.
METRES_PER_RAD = 1800
# And so does being behind an airship's hull.
SCREENED_M = 3000
# Another takes the target's place only if it is this much handier.
HANDIER = 0.6


def effort_m(flyer: Flyer, target: Target) -> float:
    away_m = glm.distance(target.position, flyer.position)
    away_m += SCREENED_M * _is_screened(flyer, target)
    return away_m + angle_off(flyer, target.position) * METRES_PER_RAD


def _is_screened(flyer: Flyer, target: Target) -> bool:
    if not isinstance(target, AirshipPart):
        return False
    return target.ship.body.met_by(flyer.position, target.position) is not None


def cycle(flyer: Flyer, foes: Sequence[Target]) -> None:
    """On to the next handiest. It then stays the target for as long as it lasts."""
    if ranked := sorted(foes, key=lambda foe: effort_m(flyer, foe)):
        following = ranked.index(flyer.target) + 1 if flyer.target in ranked else 0
        flyer.aim_at(ranked[following % len(ranked)], is_chosen=True)


def sweep(flyer: Flyer, foes: Sequence[Target], terrain: Terrain) -> None:
    """Every STEPS_PER_SWEEP steps."""
    if flyer.target and not flyer.target.is_exposed:
        flyer.aim_at(None)
    if not (flyer.is_target_chosen or (flyer.target and flyer.lock)):
        best, least_m = None, HANDIER * effort_m(flyer, flyer.target) if flyer.target else math.inf
        here = flyer.position
        for foe in foes:
            # The effort is never less than the distance, which is far quicker to find.
            is_near = glm.distance(foe.position, here) < least_m
            if is_near and (its_m := effort_m(flyer, foe)) < least_m:
                best, least_m = foe, its_m
        if best:
            flyer.aim_at(best)
    if lock_fault(flyer, terrain) is None:
        flyer.lock = min(1, flyer.lock + STEPS_PER_SWEEP * STEP_S / LOCK_TAKES_S)
    else:
        flyer.lock = 0


def lock_fault(flyer: Flyer, terrain: Terrain) -> LockFault | None:
    """What keeps a lock from building, if anything does."""
    if flyer.stores.missiles < 1:
        return "reloading" if flyer.aircraft.arms.missiles else "unarmed"
    if not (target := flyer.target):
        return "no target"
    offset = target.position - flyer.position
    if not LOCK_FROM_M < (away_m := glm.length(offset)) < LOCK_TO_M:
        return "too far" if away_m > LOCK_FROM_M else "too near"
    if angle_off(flyer, target.position) >= LOCK_CONE:
        return "off the nose"
    # It seeks heat, and a plane's nose hides its engine.
    if isinstance(target, Flyer) and glm.dot(offset, target.nose) < HEAD_ON * away_m:
        return "head-on"
    is_hidden = _is_screened(flyer, target) or terrain.hides(flyer.position, target.position)
    return "hidden" if is_hidden else None

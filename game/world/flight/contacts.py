"""Finds what a plane's wings, nose, tail or belly met in its latest step.

Each test covers the whole step, so nothing is tunnelled through at any speed.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from pyglm import glm

from game.geometry.solids import Capsule, Solid, closest_share
from game.geometry.transforms import UP
from game.world.controls import STEP_S
from game.world.flight.events import Struck
from game.world.flight.flyer import Flyer
from game.world.plane.outline import BELLY_M, THICKNESS_M, Rod
from game.world.terrain.ground import Terrain

# The plane is tried at places no farther apart than it is thick.
STRIDE_M = 1.6 * THICKNESS_M


class Contact(NamedTuple):
    what: Struck
    place: glm.dvec3
    # Out of what was struck, and how far the plane must move that way to be free of it.
    normal: glm.dvec3
    depth_m: float
    # Of what was struck.
    velocity: glm.dvec3 = glm.dvec3()


def with_land(flyer: Flyer, terrain: Terrain) -> Contact | None:
    before, pose = flyer.before, flyer.pose
    if terrain.is_far_below(pose.position, flyer.radius_m):
        return None
    starts = [point for rod in flyer.outline.rods(before) for point in rod]
    ends = [point for rod in flyer.outline.rods(pose) for point in rod]
    paths = [(before.position - UP * BELLY_M, pose.position - UP * BELLY_M)]
    for start, end in [*paths, *zip(starts, ends, strict=True)]:
        if (share := terrain.first_hit(start, end)) is not None:
            place = glm.mix(start, end, share)
            normal = terrain.normal(place.x, place.z)
            what: Struck = "water" if terrain.is_water(place.x, place.z) else "ground"
            return Contact(what, place, normal, max(0, -terrain.clearance(end)) * normal.y)
    return None


def with_structures(flyer: Flyer, time_s: float) -> Contact | None:
    moved_m = glm.distance(flyer.before.position, flyer.pose.position)
    if flyer.structure_m > flyer.radius_m + moved_m:
        return None
    for share, rods in _strides(flyer, moved_m):
        for near in flyer.nearby:
            placement = near.at(time_s - (1 - share) * STEP_S)
            for start, end in ((placement.to_local(a), placement.to_local(b)) for a, b in rods):
                for solid in near.solids:
                    if (point := _touching(solid, start, end)) is not None:
                        velocity = (near.at(time_s).to_world(point)) - near.at(
                            time_s - STEP_S
                        ).to_world(point)
                        place, on_solid = map(placement.to_world, (point, solid.closest(point)))
                        return _pushed_off("structure", flyer, place, on_solid, velocity / STEP_S)
    return None


def with_body(flyer: Flyer, what: Struck, body: Capsule, velocity: glm.dvec3) -> Contact | None:
    """With a balloon, a tree's crown or another plane's rod, where it is now."""
    moved = flyer.pose.position - flyer.before.position - velocity * STEP_S
    for share, rods in _strides(flyer, glm.length(moved)):
        lag = velocity * ((1 - share) * STEP_S)
        for start, end in rods:
            if (place := _touching(body, start + lag, end + lag)) is not None:
                return _pushed_off(what, flyer, place, body.closest(place), velocity)
    return None


def _strides(flyer: Flyer, moved_m: float) -> Iterator[tuple[float, tuple[Rod, Rod]]]:
    count = max(1, math.ceil(moved_m / STRIDE_M))
    for share in (stride / count for stride in range(1, count + 1)):
        yield share, flyer.outline.rods(flyer.before.toward(flyer.pose, share))


def _touching(solid: Solid, start: glm.dvec3, end: glm.dvec3) -> glm.dvec3 | None:
    """The rod's point that is nearest to the solid, if the two touch."""
    if (point := solid.met_by(start, end, THICKNESS_M)) is None:
        return None
    # A box tells where the rod comes in, and the rod may lie deeper farther along.
    candidates = (point, start, end, glm.mix(start, end, closest_share(solid.centre, start, end)))
    return min(candidates, key=lambda each: glm.distance2(solid.closest(each), each))


def _pushed_off(
    what: Struck, flyer: Flyer, place: glm.dvec3, on_solid: glm.dvec3, velocity: glm.dvec3
) -> Contact:
    gap_m = glm.distance(place, on_solid)
    # From inside there is no way out but back.
    away = place - on_solid if gap_m > 1e-6 else velocity - flyer.plane.ground_velocity + UP * 1e-6
    return Contact(what, place, glm.normalize(away), max(0, THICKNESS_M - gap_m), velocity)

"""Sharing a course: which lane beside its own line a racer takes, to keep clear of the others.

Planes are seen in the route's own axes (a Frenet frame), in which a bend looks like a straight.
"""

import math
from collections import defaultdict, deque
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from pyglm import glm

from game.geometry.transforms import UP, clamp
from game.world.controls import STEP_S, Controls
from game.world.course.route import GAP_M, Route
from game.world.flight import slipstream
from game.world.flight.flyer import Flyer
from game.world.flight.world import FlightWorld
from game.world.pilots.follower import Technique

STEPS_PER_LOOK = 12
LOOK_S = STEPS_PER_LOOK * STEP_S
# It remembers each plane's path over this many looks.
TRAIL_LOOKS = 10
# To the right and up, in units of the room that two planes need.
LANES = (
    *(glm.dvec2(0, up) for up in (0, 0.4, 0.8, 1.2, 1.6, 2.1, -0.4, -0.8, -1.1)),
    *(glm.dvec2(right, up) for right in (-1.2, 1.2) for up in (-0.5, 0.9)),
)
# A gap to the side counts for less than one in height, as the next bend may close it.
SIDE_GAP_SHARE, MOST_SIDE_GAP_M = 0.4, 8.5
# The air that it wants between two planes, across the route and along it.
BESIDE_M, BEHIND_M = 3, 8
# The one behind gives way first, so that two do not dodge the same way.
WATCHES_AHEAD_S, WATCHES_BEHIND_S = 3.0, 2.6
# Any plane may boost or brake, and so close in this much faster than it does now.
SURGE_MPS = 6
# With no room to pass, it lifts off and then brakes this long before it would be alongside.
LIFTS_WITHIN_S, BRAKES_WITHIN_S = 1.3, 0.35
LIFTED_THROTTLE = 0.3
# A plane ahead is in the way if the gap to it is less than this.
NO_WAY_PAST_M = 8
# How far ahead another plane's drift across the route is carried.
DRIFT_S = 0.4
LAND_AHEAD_S, ABOVE_LAND_M = (0.5, 1.0, 1.5), 15
# What a lane costs for each metre from the line, from the last choice and from a slipstream.
DETOUR, CHANGE, NO_DRAFT = 1.0, 0.9, 2.2
# For the room that it lacks from a plane, from the land and from a ring's rim.
CROWDED, LOW, WIDE = 3.5, 30, 9
# For changing to the opposite side, and for crossing another plane's path.
REVERSAL, CROSSING = 45, 60
INSIDE_RIM_M, RING_MATTERS_S = 4, 2.5


class Sighting(NamedTuple):
    along_m: float
    speed_mps: float
    # To the right of the route and above it, and how fast that changes.
    across: glm.dvec2
    drift: glm.dvec2


class Conflict(NamedTuple):
    across: glm.dvec2
    # From 0 when it is first noticed to 1 when it is alongside.
    urgency: float


class Traffic:
    def __init__(
        self, world: FlightWorld, flyer: Flyer, route: Route, technique: Technique, drafts: bool
    ) -> None:
        self._world, self._flyer, self._route, self._drafts = world, flyer, route, drafts
        self._room_m = 2 * flyer.outline.wingtip.x + BESIDE_M
        self._length_m = 2 * flyer.radius_m
        self._settles_s = glm.dvec2(technique.turn_ahead_s, technique.climb_ahead_s)
        self._lane = self._reached = self._moving = glm.dvec2()
        self.offset = glm.dvec3()
        # Until it would run into a plane ahead that it has no room to pass.
        self._blocked_in_s = math.inf
        self._trails: dict[Flyer, deque[Sighting]] = defaultdict(lambda: deque(maxlen=TRAIL_LOOKS))

    def heed(self, wanted: Controls) -> Controls:
        if self._blocked_in_s > LIFTS_WITHIN_S:
            return wanted
        brake = wanted.brake or self._blocked_in_s < BRAKES_WITHIN_S
        return wanted._replace(throttle=LIFTED_THROTTLE, boost=False, brake=brake)

    def look(self, index: int) -> None:
        """Every STEPS_PER_LOOK steps. `index` is of the route's point that the plane is at."""
        self._settle()
        own = self._sight(self._flyer, index)
        self._trails[self._flyer].append(own._replace(across=own.across - self._reached))
        others = [self._abreast(own, f, index) for f in self._flyer.near_flyers if f.wreck is None]
        ahead_s = (self._blocks_in_s(own, each) for each in others)
        behind_s = (self._blocks_in_s(each, own) for each in others)
        self._blocked_in_s = min(ahead_s, default=math.inf)
        # To slow down in front of a nearer plane would only move the danger.
        if min(behind_s, default=math.inf) < self._blocked_in_s:
            self._blocked_in_s = math.inf
        conflicts = [conflict for other in others if (conflict := self._conflict(own, other))]
        gaps = ((each.along_m - own.along_m, each.across) for each in others if self._drafts)
        wakes = [gap for gap in gaps if 0 < gap[0] < slipstream.LENGTH_M and not conflicts]
        wake = min(wakes, key=itemgetter(0))[1] if wakes else None
        lane = glm.dvec2()
        if conflicts or wake is not None:
            lane = self._best_lane(own, index, conflicts, wake)
        self._lane, self.offset = lane, self._in_world(lane, index)

    def _abreast(self, own: Sighting, flyer: Flyer, index: int) -> Sighting:
        """Where the other plane would be if it were alongside.

        All swing wide at the same bends and crests, so two are compared at the same place.
        """
        other = self._sight(flyer, index)
        self._trails[flyer].append(other)
        if other.along_m > own.along_m:
            then = _passing(self._trails[flyer], own.along_m)
            return other._replace(across=then.across, drift=then.drift)
        then = _passing(self._trails[self._flyer], other.along_m)
        across = other.across + own.across - self._reached - then.across
        return other._replace(across=across, drift=other.drift + own.drift - then.drift)

    def _settle(self) -> None:
        """How far into its lane it has got: pure pursuit answers a step like this damped spring."""
        lag = self._settles_s
        pull = ((self._lane - self._reached) / lag - self._moving) * 2 / lag
        self._moving = self._moving + pull * LOOK_S
        self._reached = self._reached + self._moving * LOOK_S

    def _best_lane(
        self, own: Sighting, index: int, conflicts: list[Conflict], wake: glm.dvec2 | None
    ) -> glm.dvec2:
        room_m, on_line = self._room_m, own.across - self._reached
        rim_m = max(self._rim_m(own), glm.length(on_line))

        def cost(lane: glm.dvec2) -> float:
            across = on_line + lane
            total = DETOUR * glm.length(lane) + CHANGE * glm.distance(lane, self._lane)
            # Dithering between two sides would leave it in the middle.
            total += REVERSAL * (min(lane * self._lane) < 0)
            total += WIDE * max(0, glm.length(across) - rim_m)
            total += 0 if wake is None else NO_DRAFT * glm.distance(across, wake)
            for other, urgency in conflicts:
                total += CROWDED * urgency * max(0, room_m - _gap_m(across - other)) ** 2
                # To change from one side of a plane to the other is to fly through it.
                now, then = own.across - other, across - other
                if now.y * then.y < 0:
                    total += CROSSING * urgency**2 * min(abs(now.y), room_m / 2)
                if now.x * then.x < 0 and abs(now.y) < room_m:
                    total += CROSSING * urgency**2 * min(abs(now.x), room_m) / 2
            return total

        best, least = LANES[0], math.inf
        ranked = sorted(((cost(lane * room_m), lane * room_m) for lane in LANES), key=itemgetter(0))
        # The land is dear to ask about, so only the lanes that could still win are tried.
        for total, lane in ranked:
            if total < least and (total := total + LOW * self._lacking_m(lane, own, index)) < least:
                best, least = lane, total
        return best

    def _rim_m(self, own: Sighting) -> float:
        """How far from the route it may be, to make the next ring."""
        flyer, rings = self._flyer, self._world.rings
        if not rings:
            return math.inf
        ring = rings[min(flyer.rings_passed, len(rings) - 1)]
        spare_s = glm.distance(ring.centre, flyer.position) / max(own.speed_mps, 1) - RING_MATTERS_S
        return ring.radius_m - INSIDE_RIM_M + max(0, spare_s) * self._room_m

    def _lacking_m(self, lane: glm.dvec2, own: Sighting, index: int) -> float:
        """How much nearer to the land this lane comes than it should, or than the line does."""
        clearance, lacking_m = self._world.terrain.clearance, 0.0
        for seconds in LAND_AHEAD_S:
            at = min(index + int(seconds * own.speed_mps / GAP_M), len(self._route.ways) - 1)
            line = self._route.places[at] + self._in_world(own.across - self._reached, at)
            wanted_m = min(ABOVE_LAND_M, clearance(line))
            lacking_m = max(lacking_m, wanted_m - clearance(line + self._in_world(lane, at)))
        return lacking_m

    def _conflict(self, own: Sighting, other: Sighting) -> Conflict | None:
        watch_s = WATCHES_AHEAD_S if other.along_m > own.along_m else WATCHES_BEHIND_S
        urgency = 1 - _alongside_in_s(own, other, self._length_m + BEHIND_M) / watch_s
        across = other.across + (other.drift - own.drift) * DRIFT_S
        return Conflict(across, urgency) if urgency > 0 else None

    def _blocks_in_s(self, own: Sighting, other: Sighting) -> float:
        apart = other.across - own.across
        least_m = min(_gap_m(apart), _gap_m(apart + (other.drift - own.drift) * DRIFT_S))
        is_in_the_way = other.along_m > own.along_m and least_m < NO_WAY_PAST_M
        return _alongside_in_s(own, other, self._length_m) if is_in_the_way else math.inf

    def _sight(self, flyer: Flyer, near_index: int) -> Sighting:
        places, ways = self._route.places, self._route.ways
        points_on = glm.dot(flyer.position - places[near_index], ways[near_index]) / GAP_M
        index = int(clamp(near_index + round(points_on), 0, len(ways) - 1))
        way, offset, velocity = ways[index], flyer.position - places[index], flyer.velocity
        right = _right_of(way)
        up = glm.cross(right, way)
        return Sighting(
            along_m=index * GAP_M + glm.dot(offset, way),
            speed_mps=glm.dot(velocity, way),
            across=glm.dvec2(glm.dot(offset, right), glm.dot(offset, up)),
            drift=glm.dvec2(glm.dot(velocity, right), glm.dot(velocity, up)),
        )

    def _in_world(self, across: glm.dvec2, index: int) -> glm.dvec3:
        return _right_of(self._route.ways[index]) * across.x + UP * across.y


def _passing(trail: Sequence[Sighting], along_m: float) -> Sighting:
    return min(trail, key=lambda each: abs(each.along_m - along_m))


def _alongside_in_s(own: Sighting, other: Sighting, within_m: float) -> float:
    gap_m = other.along_m - own.along_m
    closing_mps = (own.speed_mps - other.speed_mps) * math.copysign(1, gap_m)
    return max(0, abs(gap_m) - within_m) / max(closing_mps + SURGE_MPS, 1e-3)


def _gap_m(apart: glm.dvec2) -> float:
    return math.hypot(min(abs(apart.x) * SIDE_GAP_SHARE, MOST_SIDE_GAP_M), apart.y)


def _right_of(way: glm.dvec3) -> glm.dvec3:
    return glm.normalize(glm.cross(way, UP) + 1e-9)

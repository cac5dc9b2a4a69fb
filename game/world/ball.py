"""A ball between two pillars, over a row of bars. It moves in x and y only."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pyglm import glm

from game.world.controls import STEP_S

RADIUS_M, BAR_WIDTH_M = 0.42, 1.0
# A slower rebound is none at all, or the ball would take endless ever smaller hops.
SLOWEST_REBOUND_MPS = 0.3
# Shares of gravity, and of the speed along the surface at each bounce.
ROLLING_FRICTION, BOUNCE_FRICTION = 0.09, 0.03
STILL_MPS, STILL_FOR_STEPS = 0.02, 20
CONTACTS_PER_STEP = 6
GAP_M = 1e-7
# An edge counts as a bar's top up to this slope, as the upward part of its normal.
STEEPEST_TOP = 0.5


class Contact(NamedTuple):
    # Of the way along the path.
    share: float
    normal: glm.dvec2
    # None for a pillar.
    bar: int | None


class Impact(NamedTuple):
    point: glm.dvec2
    normal: glm.dvec2
    speed_mps: float
    bar: int | None

    @property
    def is_on_top(self) -> bool:
        return self.bar is not None and self.normal.y > STEEPEST_TOP


def contacts(bars: Sequence[float], start: glm.dvec2, path: glm.dvec2) -> Iterator[Contact]:
    """Each place where a ball on this straight path touches a pillar, a face or an edge."""

    def face(axis: int, place: float, outward: int) -> float | None:
        gap, closing = (start[axis] - place) * outward - RADIUS_M, -path[axis] * outward
        return max(gap, 0) / closing if closing > 0 and -RADIUS_M / 2 < gap <= closing else None

    for place, outward in ((0, 1), (len(bars) * BAR_WIDTH_M, -1)):
        if (share := face(0, place, outward)) is not None:
            yield Contact(share, glm.dvec2(outward, 0), None)
    low, high = sorted((start.x, start.x + path.x))
    first, last = int((low - RADIUS_M) / BAR_WIDTH_M), int((high + RADIUS_M) / BAR_WIDTH_M)
    lowest = start.y + min(path.y, 0) - RADIUS_M
    for bar in range(max(first, 0), min(last + 1, len(bars))):
        left, right, top = bar * BAR_WIDTH_M, (bar + 1) * BAR_WIDTH_M, bars[bar]
        if lowest > top + GAP_M:
            continue
        if (share := face(1, top, 1)) is not None and left <= start.x + path.x * share <= right:
            yield Contact(share, glm.dvec2(0, 1), bar)
        for side, outward in ((left, -1), (right, 1)):
            if (share := face(0, side, outward)) is not None and start.y + path.y * share <= top:
                yield Contact(share, glm.dvec2(outward, 0), bar)
            offset = start - glm.dvec2(side, top)
            if (share := _share_to_edge(offset, path)) is not None:
                yield Contact(share, glm.normalize(offset + path * share), bar)


def _share_to_edge(offset: glm.dvec2, path: glm.dvec2) -> float | None:
    """Where a path from this far off an edge is one radius from it, by the quadratic formula."""
    a, b, c = glm.dot(path, path), glm.dot(offset, path), glm.dot(offset, offset) - RADIUS_M**2
    if b >= 0 or b * b < a * c:
        return None
    share = max(0, (-b - math.sqrt(b * b - a * c)) / a)
    return share if share <= 1 else None


class Ball:
    def __init__(self, position: glm.dvec2, velocity: glm.dvec2) -> None:
        self.before = self.position = position
        self.velocity = velocity
        self.angle = self._spin = 0.0
        self._still_steps = 0

    @property
    def at_rest(self) -> bool:
        return self._still_steps >= STILL_FOR_STEPS

    @property
    def kinetic_energy(self) -> float:
        """For each kilogram."""
        return glm.length2(self.velocity) / 2

    def energy(self, gravity: float) -> float:
        return self.kinetic_energy + gravity * self.position.y

    def stop(self) -> None:
        self.velocity, self._still_steps = glm.dvec2(), STILL_FOR_STEPS

    def step(self, bars: Sequence[float], gravity: float, restitution: float) -> list[Impact]:
        self.before, impacts = self.position, list[Impact]()
        if self.at_rest:
            return impacts
        acceleration, left_s = glm.dvec2(0, -gravity), STEP_S
        for _ in range(CONTACTS_PER_STEP):
            path = (self.velocity + acceleration * (left_s / 2)) * left_s
            contact = min(contacts(bars, self.position, path), key=lambda c: c.share, default=None)
            if contact is None:
                self._move(path, self.velocity + acceleration * left_s, gravity)
                break
            arriving = self.velocity + acceleration * (left_s * contact.share)
            self._move(path * contact.share + contact.normal * GAP_M, arriving, gravity)
            speed = max(-glm.dot(self.velocity, contact.normal), 0)
            along = self.velocity + contact.normal * speed
            self._spin = (contact.normal.x * along.y - contact.normal.y * along.x) / RADIUS_M
            left_s *= 1 - contact.share
            point, rebound_mps = self.position - contact.normal * RADIUS_M, speed * restitution
            impacts.append(Impact(point, contact.normal, speed, contact.bar))
            if rebound_mps > SLOWEST_REBOUND_MPS:
                self.velocity = along * (1 - BOUNCE_FRICTION) + contact.normal * rebound_mps
            else:
                # On the surface, only the part of gravity that runs along it is left.
                support = max(-glm.dot(acceleration, contact.normal), 0)
                acceleration = acceleration + contact.normal * (support * (1 + 1e-9))
                speed_lost = ROLLING_FRICTION * support * left_s
                self.velocity = along * max(0, 1 - speed_lost / max(glm.length(along), 1e-12))
        self.angle += self._spin * STEP_S
        slow = glm.distance(self.before, self.position) < STILL_MPS * STEP_S and impacts
        self._still_steps = self._still_steps + 1 if slow else 0
        if self.at_rest:
            self.velocity = glm.dvec2()
        return impacts

    def _move(self, path: glm.dvec2, velocity: glm.dvec2, gravity: float) -> None:
        """The path is a chord of the true curve, so the speed is held to what the fall gives."""
        most = math.sqrt(max(glm.length2(self.velocity) - 2 * gravity * path.y, 0))
        self.position = self.position + path
        self.velocity = velocity * min(1, most / max(glm.length(velocity), 1e-12))

"""Watches one plane for daring: near misses, gaps that it flies through, and manoeuvres."""

import math
from collections.abc import Iterator

from pyglm import glm

from game.geometry.transforms import FORWARD, UP, heading_of
from game.world.controls import STEP_S
from game.world.flight.events import Event, Stunt
from game.world.flight.flyer import Flyer
from game.world.landmarks.landmark import Gap

STEPS_PER_LOOK = 4
LOOK_S = STEPS_PER_LOOK * STEP_S
# Beyond the wingtip. The miss is over when the plane is twice as far off.
NEAR_MISS_M = 12
# As the sine of the nose's angle above the horizon.
STEEP = 0.87
ROLLING_RAD_PER_S, FULL_ROLL, ABOUT_TURN = 1.0, math.radians(320), math.radians(160)
INVERTED_BELOW_M, INVERTED_FOR_S = 70, 1.2


def goes_through(gap: Gap, start: glm.dvec3, end: glm.dvec3) -> bool:
    start, end = gap.placement.to_local(start), gap.placement.to_local(end)
    if (start.z > 0) == (end.z > 0):
        return False
    x, y, _z = glm.mix(start, end, start.z / (start.z - end.z))
    return abs(x) <= gap.half_width_m and abs(y) <= gap.half_height_m


class StuntWatch:
    def __init__(self, flyer: Flyer) -> None:
        self._flyer, self._place = flyer, flyer.pose.position
        self._heading = heading_of(flyer.plane.velocity)
        self._closest_m, self._closest_at_s = math.inf, 0.0
        self._rolled = self._turned = self._inverted_s = 0.0
        # Of a loop: nose straight up, on its back, nose straight down.
        self._quarters = 0

    def look(self, time_s: float) -> list[Event]:
        """Every STEPS_PER_LOOK steps."""
        flyer, start, self._place = self._flyer, self._place, self._flyer.pose.position
        stunts: list[Stunt] = [g.kind for g in flyer.gaps if goes_through(g, start, self._place)]
        if not flyer.plane.on_wheels:
            stunts += [*self._near_miss(time_s), *self._loop(), *self._roll(), *self._turn()]
        return [Event("stunt", self._place, flyer.index, what=stunt) for stunt in stunts]

    def _near_miss(self, time_s: float) -> Iterator[Stunt]:
        flyer = self._flyer
        gap_m = flyer.structure_m - flyer.outline.wingtip.x
        if gap_m < min(self._closest_m, NEAR_MISS_M) and not flyer.plane.gear_down:
            self._closest_m, self._closest_at_s = gap_m, time_s
        elif gap_m > 2 * NEAR_MISS_M and self._closest_m < math.inf:
            self._closest_m = math.inf
            if flyer.grazed_at_s < self._closest_at_s - 1:
                yield "near miss"

    def _loop(self) -> Iterator[Stunt]:
        attitude = self._flyer.plane.attitude
        nose, upright = (attitude * FORWARD).y, (attitude * UP).y
        if self._quarters < 3 and (nose > STEEP, upright < -STEEP, nose < -STEEP)[self._quarters]:
            self._quarters += 1
        elif upright > STEEP:
            quarters, self._quarters = self._quarters, 0
            if quarters >= 2:
                yield "loop" if quarters == 3 else "immelmann"
        is_low = upright < -STEEP and self._flyer.height_m < INVERTED_BELOW_M
        before, self._inverted_s = self._inverted_s, (self._inverted_s + LOOK_S) * is_low
        if before < INVERTED_FOR_S <= self._inverted_s:
            yield "inverted"

    def _roll(self) -> Iterator[Stunt]:
        rate = self._flyer.plane.roll_rate
        self._rolled = self._rolled + rate * LOOK_S if abs(rate) > ROLLING_RAD_PER_S else 0
        if abs(self._rolled) > FULL_ROLL:
            self._rolled -= math.copysign(math.tau, self._rolled)
            yield "barrel roll"

    def _turn(self) -> Iterator[Stunt]:
        plane, before = self._flyer.plane, self._heading
        self._heading = heading_of(plane.velocity)
        turn = math.remainder(self._heading - before, math.tau)
        self._turned = self._turned + turn if plane.flaps > 0.5 and not self._quarters else 0
        if abs(self._turned) > ABOUT_TURN:
            self._turned = 0
            yield "brake turn"

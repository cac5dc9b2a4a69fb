"""The director's ways to place a camera. Each is a function of the time alone."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from pyglm import glm

from game.geometry.transforms import FORWARD, UP, clamp, facing
from game.world.controls import STEP_S
from game.world.flight.track import Track
from game.world.terrain.ground import Terrain

# The way is taken over this long before and after, so the camera turns early and softly.
SMOOTHING_S = 0.5
# The share of a climb or a dive that a camera which flies along takes up.
CLIMB_SHARE = 0.55
LONGEST_LENS_DEG, WIDEST_LENS_DEG = 9, 58
# Half the height of the picture at the subject, for a plane of the usual size.
TIGHT_M, BLAST_M = 14, 46
POST_ABOVE_GROUND_M, PASSES_BEFORE_GAP_S = 5, 1.15
# Right, up and back from the plane, at the start of a shot and at its end.
Drift = tuple[tuple[float, float, float], tuple[float, float, float]]
LOW_CHASE: Drift = (7, -1.5, 21), (3.5, -0.5, 16)
ON_THE_WING: Drift = (21, 2.5, 7), (18, 3.5, -6)
LEADING: Drift = (7, 2, -21), (12, 4, -15)
CRANE: Drift = (9, 9, 25), (24, 26, 40)
BEHIND: Drift = (0, 6, 24), (0, 6, 24)


class Framing(NamedTuple):
    eye: glm.dvec3
    aim: glm.dvec3
    fov_deg: float
    # What must not be hidden.
    subject: glm.dvec3


Shot = Callable[[float], Framing]


class Path(NamedTuple):
    """Of a unit, or of a plane from one launch to the next."""

    track: Track
    first_s: float = 0
    last_s: float = math.inf
    # From `last_s` on, the place of its wreck at each step.
    fall: Sequence[glm.dvec3] = ()
    # 1 for a plane of the usual size.
    size: float = 1

    def place(self, time_s: float) -> glm.dvec3:
        if not (self.fall and time_s > self.last_s):
            return self._flown(time_s)
        index, share = divmod(min((time_s - self.last_s) / STEP_S, len(self.fall) - 1), 1)
        around = self.fall[int(index) : int(index) + 2]
        return glm.mix(around[0], around[-1], share)

    def bearing(self, time_s: float) -> glm.dquat:
        """Of a plane: along its way, with no bank."""
        time_s = clamp(time_s, self.first_s, self.last_s)
        way = self._flown(time_s + SMOOTHING_S) - self._flown(time_s - SMOOTHING_S)
        # The nose gives one that stands still a way too.
        way += self.track.pose_at(time_s).attitude * FORWARD
        return facing(way * glm.dvec3(1, CLIMB_SHARE, 1))

    def _flown(self, time_s: float) -> glm.dvec3:
        return self.track.position_at(clamp(time_s, self.first_s, self.last_s))


class Take(NamedTuple):
    """What a shot is of, and when. Each of its ways gives shots to try, the best first."""

    path: Path
    start_s: float
    end_s: float
    terrain: Terrain
    # Which side to try first: 1 or -1.
    side: int

    def alongside(self, drift: Drift) -> Iterator[Shot]:
        for lift_m, side in product((0, 5, 12), self._sides):
            yield self._riding(drift, side, lift_m)

    def fly_by(self) -> Iterator[Shot]:
        passes_s = self.start_s + 0.68 * (self.end_s - self.start_s)
        for (aside_m, up_m), side in product(((20, -5), (24, 7), (14, 20)), self._sides):
            yield self._post(self._beside(passes_s, aside_m * side, up_m), self.path, TIGHT_M)

    def through(self, at_s: float, radius_m: float) -> Iterator[Shot]:
        """From beyond a ring, which frames the plane as it comes."""
        gate, bearing = self.path.place(at_s), self.path.bearing(at_s)
        for (aside, up), side in product(((0.55, -0.2), (0.5, 0.3), (0.3, 0.7)), self._sides):
            offset = glm.dvec3(aside * side, up, -2.9) * radius_m
            yield self._framed_by(gate, self._standing(gate + bearing * offset), at_s)

    def under(self, at_s: float, top: glm.dvec3) -> Iterator[Shot]:
        """The plane comes by, and flies off under a bridge or an arch whose `top` is in view."""
        passes_s = max(at_s - PASSES_BEFORE_GAP_S, self.start_s)
        for (aside_m, up_m), side in product(((15, -4), (13, 5), (8, 14)), self._sides):
            yield self._seeing_off(self._beside(passes_s, aside_m * side, up_m), passes_s, top)

    def over_the_shoulder(self, victim: Path, at_s: float) -> Iterator[Shot]:
        for up_m, side in product((4, 9), self._sides):
            yield self._past(victim, at_s, glm.dvec3(8 * side, up_m, 21) * self.path.size)

    def at_the_victim(self, victim: Path, at_s: float) -> Iterator[Shot]:
        """From beyond it, looking back to where the shot comes from."""
        line = facing(victim.place(at_s) - self.path.place(at_s) + UP * 1e-3)
        for up_m, side in product((12, 35), self._sides):
            offset = line * glm.dvec3(38 * side, 0, -50) + UP * up_m
            yield self._escorting(victim, offset * victim.size**0.8)

    def of_the_impact(self, at_s: float) -> Iterator[Shot]:
        """Of a crash or a touchdown."""
        if len(self.path.fall) > 1:
            bearing = self.path.bearing(at_s)
            for up_m, side in product((10, 35), self._sides):
                yield self._escorting(self.path, bearing * glm.dvec3(50 * side, up_m, -30))
        spots = ((70, 14, -25), (65, 30, 40), (35, 55, 70), (20, 95, 20))
        for (aside_m, up_m, back_m), side in product(spots, self._sides):
            yield self._post(self._beside(at_s, aside_m * side, up_m, back_m), self.path, BLAST_M)

    @property
    def _sides(self) -> tuple[int, int]:
        return self.side, -self.side

    def _standing(self, eye: glm.dvec3) -> glm.dvec3:
        return eye + UP * max(0, POST_ABOVE_GROUND_M - self.terrain.clearance(eye))

    def _beside(self, at_s: float, aside_m: float, up_m: float, back_m: float = 0) -> glm.dvec3:
        offset = self.path.bearing(at_s) * glm.dvec3(aside_m, 0, back_m) + UP * up_m
        return self._standing(self.path.place(at_s) + offset * self.path.size**0.7)

    def _riding(self, drift: Drift, side: int, lift_m: float) -> Shot:
        path, (first, last) = self.path, (glm.dvec3(x * side, y + lift_m, z) for x, y, z in drift)

        def shot(time_s: float) -> Framing:
            share = clamp((time_s - self.start_s) / (self.end_s - self.start_s), 0, 1)
            place, bearing = path.place(time_s), path.bearing(time_s)
            offset = glm.mix(first, last, share) * path.size
            # From behind, it leaves room for where the plane is going.
            aim = place + bearing * FORWARD * max(offset.z * 0.4, 0)
            return Framing(place + bearing * offset, aim, 50, place)

        return shot

    @staticmethod
    def _post(eye: glm.dvec3, path: Path, half_height_m: float) -> Shot:
        def shot(time_s: float) -> Framing:
            place = path.place(time_s)
            half = math.atan2(half_height_m * path.size, glm.distance(eye, place))
            fov_deg = clamp(math.degrees(2 * half), LONGEST_LENS_DEG, WIDEST_LENS_DEG)
            return Framing(eye, place, fov_deg, place)

        return shot

    def _framed_by(self, gate: glm.dvec3, eye: glm.dvec3, at_s: float) -> Shot:
        def shot(time_s: float) -> Framing:
            place = self.path.place(time_s)
            # It holds the gate and the plane together, and then swings round with the plane.
            share = 0.5 + 0.5 * glm.smoothstep(at_s - 0.6, at_s, time_s)
            way = glm.mix(glm.normalize(gate - eye), glm.normalize(place - eye), share)
            return Framing(eye, eye + way, 46, place)

        return shot

    def _seeing_off(self, eye: glm.dvec3, passes_s: float, top: glm.dvec3) -> Shot:
        def shot(time_s: float) -> Framing:
            place = self.path.place(time_s)
            share = 0.45 * glm.smoothstep(passes_s, passes_s + 0.6, time_s)
            way = glm.mix(glm.normalize(place - eye), glm.normalize(top - eye), share)
            return Framing(eye, eye + way, 44, place)

        return shot

    def _past(self, victim: Path, at_s: float, offset: glm.dvec3) -> Shot:
        def shot(time_s: float) -> Framing:
            # After the kill the line holds, or it would whip round as the plane passes the wreck.
            held_s = min(time_s, at_s)
            line = facing(victim.place(held_s) - self.path.place(held_s) + UP * 1e-3)
            place = self.path.place(time_s)
            return Framing(place + line * offset, place + line * FORWARD * 45, 42, place)

        return shot

    @staticmethod
    def _escorting(path: Path, offset: glm.dvec3) -> Shot:
        def shot(time_s: float) -> Framing:
            place = path.place(time_s)
            return Framing(place + offset, place, 48, place)

        return shot

"""The parts of a plane that can hit things: its wings and its body, as two rods."""

from typing import NamedTuple

from pyglm import glm

from game.world.plane.aircraft import Aircraft
from game.world.plane.pose import Pose

# Both rods have this radius.
THICKNESS_M = 0.6
BELLY_M = 0.9
Rod = tuple[glm.dvec3, glm.dvec3]


class Outline(NamedTuple):
    wingtip: glm.dvec3
    nose: glm.dvec3
    tail: glm.dvec3

    @classmethod
    def of(cls, aircraft: Aircraft) -> Outline:
        if aircraft.extent_m:
            half_span, half_length = (side / 2 for side in aircraft.extent_m)
            along = glm.dvec3(0, 0, half_length)
            return cls(glm.dvec3(half_span, 0, 0), -along, along)
        ribs = [rib for wing in aircraft.wing for rib in wing.ribs] or [(1, 0, 0, 1)]
        x, y, z, chord = max(ribs, key=lambda rib: rib[0])
        lengths = [section[0] for hull in aircraft.hull for section in hull.sections] or [z]
        nose, tail = (glm.dvec3(0, 0, end) for end in (min(lengths), max(lengths)))
        return cls(glm.dvec3(x, y, z + chord / 2), nose, tail)

    @property
    def radius_m(self) -> float:
        return max(map(glm.length, self)) + THICKNESS_M

    def rods(self, pose: Pose) -> tuple[Rod, Rod]:
        """From wingtip to wingtip, and from nose to tail."""
        left = self.wingtip * glm.dvec3(-1, 1, 1)
        wings = pose.place(left), pose.place(self.wingtip)
        return wings, (pose.place(self.nose), pose.place(self.tail))

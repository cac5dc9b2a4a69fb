"""All that an onlooker needs to know about a plane at one moment."""

from typing import NamedTuple

from pyglm import glm


class Pose(NamedTuple):
    position: glm.dvec3
    attitude: glm.dquat
    # Spool, afterburner, and the stick's pitch and roll.
    levers: glm.dvec4

    def toward(self, later: "Pose", share: float) -> "Pose":
        return Pose(
            glm.mix(self.position, later.position, share),
            glm.slerp(self.attitude, later.attitude, share),
            glm.mix(self.levers, later.levers, share),
        )

    def place(self, local: glm.dvec3) -> glm.dvec3:
        return self.position + self.attitude * local

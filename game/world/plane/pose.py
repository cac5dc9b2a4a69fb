"""All that an onlooker needs to know about a plane at one moment."""

from typing import NamedTuple

from pyglm import glm


class Pose(NamedTuple):
    position: glm.dvec3
    attitude: glm.dquat
    # The engine's speed and the afterburner's flame, each 0..1.
    spool: float = 0
    afterburner: float = 0
    # The control surfaces, each -1..1.
    elevator: float = 0
    aileron: float = 0
    rudder: float = 0

    def toward(self, later: Pose, share: float) -> Pose:
        return Pose(
            glm.mix(self.position, later.position, share),
            glm.slerp(self.attitude, later.attitude, share),
            self.spool + (later.spool - self.spool) * share,
            self.afterburner + (later.afterburner - self.afterburner) * share,
            self.elevator + (later.elevator - self.elevator) * share,
            self.aileron + (later.aileron - self.aileron) * share,
            self.rudder + (later.rudder - self.rudder) * share,
        )

    def place(self, local: glm.dvec3) -> glm.dvec3:
        return self.position + self.attitude * local

"""A flight as the poses that were flown, so that it plays the same after any retuning."""

import numpy as np
from pyglm import glm

from game.geometry.mesh import Array
from game.world.controls import STEP_S
from game.world.plane.pose import Pose

STEPS_PER_POSE = 6
POSE_S = STEPS_PER_POSE * STEP_S
# Position, attitude (w first), levers, and whether the cannon fires.
COLUMNS = 12


def row(pose: Pose, firing: bool) -> tuple[float, ...]:
    return (*pose.position.to_tuple(), *pose.attitude.to_tuple(), *pose.levers.to_tuple(), firing)


class Track:
    def __init__(self, rows: Array) -> None:
        self.rows = np.asarray(rows, np.float32).reshape(-1, COLUMNS)
        self.length_s = (len(self.rows) - 1) * POSE_S

    def pose_at(self, time_s: float) -> Pose:
        place = min(max(time_s, 0), self.length_s) / POSE_S
        earlier, later = (
            Pose(glm.dvec3(*r[:3]), glm.normalize(glm.dquat(*r[3:7])), glm.dvec4(*r[7:11]))
            for r in self.rows.take((int(place), int(place) + 1), 0, mode="clip").tolist()
        )
        return earlier.toward(later, place % 1)

    def fires_at(self, time_s: float) -> bool:
        return bool(self.rows[min(round(time_s / POSE_S), len(self.rows) - 1), -1])

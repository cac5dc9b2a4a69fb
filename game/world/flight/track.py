"""Named values, sampled 20 times a second."""

from collections.abc import Sequence

import numpy as np
from pyglm import glm

from game.geometry.mesh import Array
from game.world.controls import STEP_S
from game.world.plane.pose import Pose

STEPS_PER_SAMPLE = 6
SAMPLE_S = STEPS_PER_SAMPLE * STEP_S
POSITION = ("x", "y", "z")
POSE = (*POSITION, "qw", "qx", "qy", "qz", "spool", "afterburner", "elevator", "aileron")


def pose_values(pose: Pose) -> tuple[float, ...]:
    return (*pose.position, *pose.attitude, *pose[2:6])


class Track:
    def __init__(self, columns: Sequence[str], rows: Array | Sequence[Sequence[float]]) -> None:
        self.columns = tuple(columns)
        self.rows = np.asarray(rows, np.float32).reshape(-1, len(columns))
        self.length_s = (len(self.rows) - 1) * SAMPLE_S

    def at(self, time_s: float) -> dict[str, float]:
        """Between samples the values are interpolated, and past the last one they hold."""
        earlier, later, share = self._around(time_s)
        pairs = zip(self.columns, earlier, later, strict=True)
        return {name: first + (second - first) * share for name, first, second in pairs}

    def sample(self, index: int) -> dict[str, float]:
        row = self.rows[min(index, len(self.rows) - 1)].tolist()
        return dict(zip(self.columns, row, strict=True))

    def position_at(self, time_s: float) -> glm.dvec3:
        """Of a track whose columns begin with POSITION."""
        earlier, later, share = self._around(time_s)
        return glm.mix(glm.dvec3(*earlier[:3]), glm.dvec3(*later[:3]), share)

    def pose_at(self, time_s: float) -> Pose:
        """Of a track whose columns begin with POSE."""
        *rows, share = self._around(time_s)
        earlier, later = (
            Pose(glm.dvec3(*row[:3]), glm.normalize(glm.dquat(*row[3:7])), *row[7 : len(POSE)])
            for row in rows
        )
        return earlier.toward(later, share)

    def _around(self, time_s: float) -> tuple[list[float], list[float], float]:
        index, share = divmod(min(max(time_s, 0), self.length_s) / SAMPLE_S, 1)
        rows = self.rows[int(index) : int(index) + 2].tolist()
        return rows[0], rows[-1], share

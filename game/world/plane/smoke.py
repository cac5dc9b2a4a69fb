"""The display smoke that a stunt plane lays while it boosts."""

from collections import deque

import numpy as np
from pyglm import glm

from game.frame import NO_SPRITES, WHITE, Shape
from game.geometry.mesh import Array, Rgb
from game.world.plane.pose import Pose

PUFFS = 54
FIRST_RADIUS_M, LAST_RADIUS_M = 0.3, 3.4
OPACITY = 0.85
# A puff reaches this share of its stretch of the path each way, so that neighbours overlap.
OVERLAP = 0.9
FAINTEST = 0.05


class Smoke:
    def __init__(self, outlet: glm.dvec3, colour: Rgb) -> None:
        self._outlet, self.light = outlet, WHITE
        # Each is a place and the smoke's thickness there, the newest first.
        self._path: deque[tuple[float, ...]] = deque(maxlen=PUFFS)
        age = np.linspace(0, 1, PUFFS)
        self._radii = FIRST_RADIUS_M + (LAST_RADIUS_M - FIRST_RADIUS_M) * age**0.7
        self._colours = OPACITY * (1 - age[:, None] ** 2) * (*colour, 1)
        # They stay as they are until the next point or another light, but for the newest.
        self._puffs: tuple[Rgb, Array] | None = None

    def record(self, pose: Pose) -> None:
        self._path.appendleft(self._point(pose))
        self._puffs = None

    def sprites(self, pose: Pose) -> Array:
        if not (self._puffs and self._puffs[0] == self.light):
            self._puffs = self.light, self._laid()
        puffs = self._puffs[1]
        if len(puffs) and self._path[0][3] >= FAINTEST:
            # The newest stretches from the last point to the outlet.
            head, last = pose.place(self._outlet), glm.dvec3(*self._path[0][:3])
            puffs[0, :7] = (*(head + last) / 2, FIRST_RADIUS_M, *(last - head) * OVERLAP)
        return puffs

    def _laid(self) -> Array:
        if all(point[3] < FAINTEST for point in self._path):
            return NO_SPRITES
        path = np.array([self._path[0], *self._path])
        middles, count = (path[:-1] + path[1:]) / 2, len(self._path)
        rows = np.empty((count, NO_SPRITES.shape[1]))
        rows[:, :3], rows[:, 3] = middles[:, :3], self._radii[:count]
        rows[:, 4:7], rows[:, 7] = np.diff(path[:, :3], axis=0) * OVERLAP, Shape.SMOKE
        rows[:, 8:] = self._colours[:count] * middles[:, 3:] * (*self.light, 1)
        return np.asarray(rows[middles[:, 3] >= FAINTEST])

    def _point(self, pose: Pose) -> tuple[float, ...]:
        return (*pose.place(self._outlet), pose.afterburner)

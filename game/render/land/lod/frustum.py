"""A view frustum with room to spare, so that culling need not be done again in every frame."""

import math
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.frame import Frame, View
from game.geometry.mesh import Array
from game.geometry.transforms import FORWARD

# The eye may move this many cells, and turn this far, and what was worked out still holds.
SLACK_CELLS, SLACK_RADIANS = 2, 0.025
# A GPU drops what is out of view in less time than culling again takes.
GPU_SLACK_RADIANS = 0.06
# Climbing uncovers ground faster than flying level does.
CLIMB_WEIGHT = 2
# It is set this share of the slack ahead of the eye's motion, and so holds nearly twice as long.
LEAD = 0.8


class Cone(NamedTuple):
    """Holds all that an eye may see while it stays within `slack_m` of the tip."""

    tip: glm.dvec3
    axis: glm.dvec3
    half_angle_rad: float
    slack_m: float

    def holds(self, other: Cone) -> bool:
        """For one with the same tip."""
        apart_rad = math.acos(min(glm.dot(self.axis, other.axis), 1) * (1 - 1e-9))
        return apart_rad + other.half_angle_rad <= self.half_angle_rad


class PaddedFrustum:
    def __init__(self, cell_m: float, slack_rad: float = SLACK_RADIANS) -> None:
        self._slack_m, self._slack_rad = SLACK_CELLS * cell_m, slack_rad
        self._place, self._switches = glm.dvec3(math.inf), (True, False)
        self._rotation, self._half_angles = glm.dquat(), (0.0, 0.0)

    @property
    def highest_eye(self) -> glm.dvec3:
        return self._place + glm.dvec3(0, self._slack_m / CLIMB_WEIGHT, 0)

    def follow_eye(self, frame: Frame) -> bool:
        """Gives whether it had to move, or the water or the wireframe was switched."""
        eye, switches = frame.view.eye, (frame.water, frame.wireframe)
        moved_m = glm.length((eye - self._place) * glm.dvec3(1, CLIMB_WEIGHT, 1))
        if moved_m <= self._slack_m and switches == self._switches:
            return False
        is_moving = self._slack_m < moved_m < math.inf
        lead = (eye - self._place) * (LEAD * self._slack_m / moved_m) if is_moving else glm.dvec3()
        self._place, self._switches = eye + lead, switches
        return True

    def follow_turn(self, view: View, aspect: float) -> bool:
        """Gives whether it had to turn, or to change its width."""
        wide, tall = map(math.atan, view.tangents(aspect))
        turn = 2 * math.acos(min(abs(glm.dot(view.rotation, self._rotation)), 1))
        if turn + math.dist((wide, tall), self._half_angles) <= self._slack_rad:
            return False
        share = 1 + LEAD * self._slack_rad / max(turn, self._slack_rad)
        self._rotation = glm.normalize(glm.slerp(self._rotation, view.rotation, share))
        self._half_angles = (wide, tall)
        return True

    def cone(self) -> Cone:
        """Through the view's corners, so it is the same however the eye rolls."""
        wide, tall = map(math.tan, self._half_angles)
        half_angle_rad = math.atan(math.hypot(wide, tall)) + self._slack_rad
        return Cone(self._place, self._rotation * FORWARD, half_angle_rad, self._slack_m)

    def planes(self) -> Array:
        """Four rows that take a box's centre and half sizes to its depth inside each side plane."""
        # Toward the screen's corners a plane swings out less far, hence twice the slack.
        wide, tall = (math.tan(angle + 2 * self._slack_rad) for angle in self._half_angles)
        inward = ((1, 0, -wide), (-1, 0, -wide), (0, 1, -tall), (0, -1, -tall))
        normals = [self._rotation * glm.normalize(glm.dvec3(normal)) for normal in inward]
        return np.array(
            [(*n, *glm.abs(n), self._slack_m - glm.dot(n, self._place)) for n in normals]
        )

"""An earlier run, flown beside the player's."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pyglm import glm

from game.frame import Item, Material
from game.geometry.transforms import clamp
from game.scenes.flight.plane_look import plane_items
from game.world.flight.track import Track
from game.world.plane.airframe import PlaneModel

MATERIAL = Material(emission=(0.1, 0.35, 0.6))
# It fades as it comes near, so that it never blocks the view.
GONE_WITHIN_M, FADES_OVER_M, MOST_OPACITY = 24, 30, 0.6


class Ghost(NamedTuple):
    track: Track
    splits: Sequence[float]
    model: PlaneModel

    def items(self, time_s: float, eye: glm.dvec3) -> list[Item]:
        pose = self.track.pose_at(time_s)
        beyond_m = glm.distance(pose.position, eye) - GONE_WITHIN_M
        opacity = clamp(beyond_m / FADES_OVER_M, 0, MOST_OPACITY)
        if time_s >= self.track.length_s or not opacity:
            return []
        return plane_items(self.model, pose, material=replace(MATERIAL, opacity=opacity))

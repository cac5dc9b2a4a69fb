"""How propellers look: blades when they turn slowly, and a faint disc when they turn fast."""

import math
from dataclasses import replace
from functools import cache

from pyglm import glm

from game.frame import Item, Material
from game.geometry import transforms
from game.geometry.transforms import FORWARD, clamp
from game.world.plane import propeller
from game.world.plane.aircraft import Propeller
from game.world.plane.airframe import AT_REST
from game.world.plane.pose import Pose

MATERIAL = Material(specular=(0.3, 0.3, 0.3))
# Far slower than a real one, which would seem to stand still or turn back between frames.
IDLE_TURNS_PER_S, FULL_TURNS_PER_S = 2, 7
# The engine's speeds between which the blades blur into the disc.
SHARP_BELOW, BLURRED_ABOVE = 0.15, 0.6
BLURRED_BLADE_OPACITY, DISC_OPACITY = 0.1, 0.16
BLUR_STEPS = 64


@cache
def _materials(blur: float) -> tuple[Material, Material]:
    """Of the blades, and of the disc."""
    blades = replace(MATERIAL, opacity=1 - (1 - BLURRED_BLADE_OPACITY) * blur)
    return blades, replace(MATERIAL, opacity=DISC_OPACITY * blur)


class PropellerLook:
    def __init__(self, design: Propeller) -> None:
        self._hubs = [glm.translate(glm.dvec3(*hub)) for hub in design.hubs]
        self._blades, self._disc = propeller.blades(design), propeller.disc(design)
        self._angle = self._time_s = 0.0

    def items(self, pose: Pose, time_s: float) -> list[Item]:
        turns_per_s = IDLE_TURNS_PER_S + (FULL_TURNS_PER_S - IDLE_TURNS_PER_S) * pose.spool
        self._angle = (self._angle + math.tau * turns_per_s * (time_s - self._time_s)) % math.tau
        self._time_s = time_s
        blur = clamp((pose.spool - SHARP_BELOW) / (BLURRED_ABOVE - SHARP_BELOW), 0, 1)
        blades, disc = _materials(math.ceil(blur * BLUR_STEPS) / BLUR_STEPS)
        body, items = transforms.pose(pose.position, pose.attitude), []
        for hub in self._hubs:
            turned = glm.rotate(body * hub, self._angle, FORWARD)
            items.append(Item(self._blades, turned, blades, AT_REST))
            if blur:
                items.append(Item(self._disc, body * hub, disc, AT_REST, see_through=True))
        return items

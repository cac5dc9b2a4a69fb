"""Guns and launchers that aim by themselves: on the ground, on ships, and in a bomber's tail."""

import random
from collections.abc import Iterable
from typing import NamedTuple

from pyglm import glm

from game.world.controls import STEP_S
from game.world.flight.aiming import lead_point
from game.world.flight.airship import AirshipPart
from game.world.flight.events import Weapon
from game.world.flight.flyer import Flyer, Target
from game.world.terrain.ground import Terrain

STEPS_PER_LOOK = 12
LOOK_S = STEPS_PER_LOOK * STEP_S
# A radar cannot tell a plane that is lower than this from the land under it.
RADAR_FLOOR_M = 90
# A tail gun covers what lies this far behind, as a cosine.
ASTERN = -0.55


class BatteryType(NamedTuple):
    weapon: Weapon
    range_m: float
    # It must watch a plane this long before it fires.
    tracking_s: float
    reload_s: float
    shot_mps: float
    damage: float = 0
    # The standard deviation of its aim, in radians.
    scatter: float = 0
    floor_m: float = 0


BATTERIES = {
    "flak": BatteryType(
        "flak", range_m=1400, tracking_s=1, reload_s=1.3, shot_mps=520, damage=1, scatter=0.016
    ),
    "machine gun": BatteryType(
        "shell", range_m=620, tracking_s=0.7, reload_s=0.3, shot_mps=600, damage=0.5, scatter=0.03
    ),
    "missiles": BatteryType(
        "missile", range_m=2300, tracking_s=2.5, reload_s=9, shot_mps=120, floor_m=RADAR_FLOOR_M
    ),
}


class Battery:
    def __init__(self, mount: Target, kind: str, scatter: float, seed: int) -> None:
        """`scatter` multiplies its type's."""
        self.mount, self.type = mount, BATTERIES[kind]
        self._scatter, self._random = self.type.scatter * scatter, random.Random(seed)
        self.quarry: Flyer | None = None
        self._ready_in_s = 0.0

    def look(self, flyers: Iterable[Flyer], terrain: Terrain) -> glm.dvec3 | None:
        """Every STEPS_PER_LOOK steps. If it fires, this gives the place that it fires at."""
        here, before = self.mount.position, self.quarry
        if not (before and self.sees(before, terrain)):
            seen = (flyer for flyer in flyers if self.sees(flyer, terrain))
            self.quarry = min(seen, key=lambda f: glm.distance(f.position, here), default=None)
        self._ready_in_s -= LOOK_S
        if self.quarry is not before:
            self._ready_in_s = max(self._ready_in_s, self.type.tracking_s)
        if not self.quarry or self._ready_in_s > 0:
            return None
        self._ready_in_s = self.type.reload_s
        if self.type.weapon == "missile":
            return self.quarry.position
        place = lead_point(here, self.type.shot_mps, self.quarry)
        error = glm.dvec3(*(self._random.gauss(0, self._scatter) for _axis in "xyz"))
        return place + error * glm.distance(place, here)

    def sees(self, flyer: Flyer, terrain: Terrain) -> bool:
        mount, offset = self.mount, flyer.position - self.mount.position
        if flyer.team == mount.team or not 1 < glm.length(offset) < self.type.range_m:
            return False
        if isinstance(mount, Flyer) and glm.dot(glm.normalize(offset), mount.nose) > ASTERN:
            return False
        # A turret cannot shoot through its own hull.
        if isinstance(mount, AirshipPart) and offset.y * mount.offset.y < 0:
            return False
        is_up = mount.is_alive and flyer.is_alive and flyer.height_m > self.type.floor_m
        return is_up and not terrain.hides(mount.position, flyer.position)

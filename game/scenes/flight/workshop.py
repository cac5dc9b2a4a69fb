"""Making levels from the cockpit: dropping rings, and saving them as a race."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from pyglm import glm

from game.errors import PlayerError
from game.frame import Item
from game.geometry import transforms
from game.i18n import _
from game.scenes.flight.look import props
from game.scenes.level import Level
from game.scenes.scene import Cue
from game.world.course.recipe import CLOSEST_RINGS_M, HIGHEST_RING_M, CourseRecipe
from game.world.plane.airframe import AT_REST
from game.world.plane.pose import Pose
from game.world.terrain.ground import Terrain

LOWEST_RING_M = 12
SHOWN = 8


class DroppedRing(NamedTuple):
    """Its height is above the ground, so that it still fits when the land is edited."""

    x: int
    z: int
    height_m: int
    attitude: glm.dquat


class Workshop:
    def __init__(self, level: Level, terrain: Terrain, save: Callable[[Level], Path]) -> None:
        self._level, self._terrain, self._save = level, terrain, save
        self.rings: list[DroppedRing] = []
        # The rings that the level being edited has so far.
        self.laid: list[Item] = []

    def items(self) -> list[Item]:
        items = self.laid[-SHOWN:]
        for x, z, height_m, attitude in self.rings[-SHOWN:]:
            place = transforms.pose(glm.dvec3(x, self._ground_m(x, z) + height_m, z), attitude)
            size = glm.dvec3(self._level.course.ring_radius_m)
            # With joints it shares the plane's shader, so the first ring compiles nothing.
            items.append(Item(props.ring(False), glm.scale(place, size), joints=AT_REST))
        return items

    def drop_ring(self, pose: Pose) -> Cue:
        place = glm.dvec3(*map(round, pose.position))
        if (
            self.rings
            and glm.distance(glm.dvec2(self.rings[-1][:2]), place.xz) < 2 * CLOSEST_RINGS_M
        ):
            return Cue(text=_("Ring: too near the last one"), topic="ring")
        above_m = place.y - self._ground_m(place.x, place.z)
        height_m = transforms.clamp(above_m, LOWEST_RING_M, HIGHEST_RING_M)
        self.rings.append(DroppedRing(int(place.x), int(place.z), round(height_m), pose.attitude))
        text = _(
            "Ring: {count} dropped. {{lift ring}} takes it back, {{save race}} saves the race, "
            "and {{edit}} opens the editor"
        )
        return Cue("ring", text.format(count=len(self.rings)), topic="ring")

    def lift_ring(self) -> Cue:
        if not self.rings:
            return Cue(text=_("Ring: there is none to take back"), topic="ring")
        self.rings.pop()
        text = _("Ring: taken back, which leaves {count}")
        return Cue("move", text.format(count=len(self.rings)), topic="ring")

    def save_race(self) -> Cue:
        """With no rings dropped, the game finds a course over this land."""
        try:
            course = CourseRecipe(rings=tuple(ring[:3] for ring in self.rings))
            path = self._save(replace(self._level, mode="race", course=course, medals=None))
        except (PlayerError, ValueError) as error:
            return Cue(text=_("The race was not saved. {error}").format(error=error))
        return Cue("accept", _("Saved: {path}").format(path=path), opens=path)

    def _ground_m(self, x: float, z: float) -> float:
        """With the water in, as it will be in the race, even while it is drained."""
        return self._terrain.bed(x, z, floor=0)

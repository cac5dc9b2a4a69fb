"""Making levels from the cockpit: dropping rings, and saving them as a race."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from pyglm import glm

from game.errors import PlayerError
from game.frame import Item
from game.geometry import transforms
from game.scenes.flight import props
from game.scenes.level import Level
from game.scenes.scene import Event
from game.world.course.route import CLOSEST_RINGS_M, CourseRecipe
from game.world.plane.airframe import AT_REST
from game.world.plane.pose import Pose
from game.world.terrain.ground import Terrain

SaveLevel = Callable[[str, Level], Path]
LOWEST_RING_M = 12
SHOWN = 8


class Workshop:
    def __init__(self, level: Level, terrain: Terrain, save: SaveLevel) -> None:
        self._level, self._terrain, self._save = level, terrain, save
        self._dropped: list[Pose] = []

    def items(self) -> list[Item]:
        size = glm.dvec3(self._level.course.ring_radius_m)
        places = (transforms.pose(pose.position, pose.attitude) for pose in self._dropped[-SHOWN:])
        # With joints they share the plane's shader, so the first ring compiles nothing.
        return [Item(props.ring(False), glm.scale(place, size), joints=AT_REST) for place in places]

    def drop_ring(self, pose: Pose) -> Event:
        last = self._dropped[-1].position if self._dropped else glm.dvec3(float("inf"))
        if glm.distance(last.xz, pose.position.xz) < 2 * CLOSEST_RINGS_M:
            return Event(text="Ring: too near the last one")
        self._dropped.append(pose)
        return Event("ring", f"Ring: {len(self._dropped)} dropped. {{save race}} saves the race")

    def save_race(self) -> Event:
        """With no rings dropped, the game finds a course over this land."""
        rings = tuple(
            (
                round(p.x),
                round(p.z),
                min(9000, max(LOWEST_RING_M, round(self._terrain.clearance(p)))),
            )
            for p in (pose.position for pose in self._dropped)
        )
        try:
            level = replace(self._level, mode="race", course=CourseRecipe(rings=rings))
            path = self._save("My race", level)
        except (PlayerError, ValueError) as error:
            return Event(text=f"The race was not saved. {error}")
        return Event("accept", f"Saved: {path}", opens=path)

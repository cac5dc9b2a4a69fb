"""A racer past the finish. A course may end at a cliff, and the field crosses the line together."""

from pyglm import glm

from game.geometry.transforms import UP
from game.world.controls import Controls
from game.world.flight.flyer import Flyer
from game.world.pilots.follower import BRAKES_ONLY_ABOVE
from game.world.pilots.pilot import Briefing
from game.world.pilots.roamer import Roamer
from game.world.plane.steering import LOOP_STICK

CLEAR_FOR_S, CLEAR_BY_M, OVERHEAD_M = 2.0, 4, 25
# It pulls this much more for each plane that is this close and lower, so that the field fans out.
CLOSE_M, PULL_PER_PLANE = 60, 0.22
# Between two planes' seeds, so that each roams its own way.
SEEDS_APART = 13


class RunOut:
    def __init__(self, briefing: Briefing) -> None:
        self._flyer, self._terrain = briefing.flyer, briefing.world.terrain
        self._roamer = Roamer(self._terrain, briefing.seed + briefing.flyer.index * SEEDS_APART)
        self._is_clear = False

    @property
    def should_pull_up(self) -> bool:
        """Land lies ahead, and no plane is in the way."""
        flyer = self._flyer
        offsets = (other.position - flyer.position for other in self._close())
        over = (each.y > 0 and abs(glm.dot(each, flyer.nose)) < OVERHEAD_M for each in offsets)
        return not any(over) and self._faces_land()

    def controls(self) -> Controls:
        flyer, plane = self._flyer, self._flyer.plane
        self._is_clear = self._is_clear or not self._faces_land()
        if self._is_clear:
            wanted = self._roamer.controls(plane)
            below = sum(other.position.y < flyer.position.y for other in self._close())
            return wanted._replace(pitch=min(wanted.pitch + below * PULL_PER_PLANE, LOOP_STICK))
        # The brake's flaps tighten the pull-up.
        brakes = plane.speed_mps > BRAKES_ONLY_ABOVE * plane.stall_speed_mps
        return Controls(pitch=LOOP_STICK, throttle=1, boost=not brakes, brake=brakes)

    def _faces_land(self) -> bool:
        here = self._flyer.position - UP * CLEAR_BY_M
        return self._terrain.first_hit(here, here + self._flyer.velocity * CLEAR_FOR_S) is not None

    def _close(self) -> list[Flyer]:
        here, near = self._flyer.position, self._flyer.near_flyers
        return [f for f in near if f.is_alive and glm.distance(f.position, here) < CLOSE_M]

"""The ground proximity warning: whether the plane is about to fly into the land."""

import math

from pyglm import glm

from game.geometry.transforms import UP
from game.scenes.scene import Cue
from game.world.controls import STEP_S
from game.world.flight import gear
from game.world.flight.flyer import Flyer
from game.world.flight.impacts import HARDEST_GRAZE_MPS
from game.world.flight.world import FlightWorld

STEPS_PER_LOOK, BEEP_S = 20, 0.6
LOOK_S = STEPS_PER_LOOK * STEP_S
# The path ahead is tried in straight legs.
LEGS, LEG_S = 6, 0.52
# Ground that a pull as gentle as this would clear is being skimmed.
GENTLE_PULL_RAD_PER_S = math.radians(5)
NO_TURN = glm.dquat()


class GroundWarning:
    def __init__(self, world: FlightWorld, flyer: Flyer) -> None:
        self._world, self._flyer = world, flyer
        self.is_on = False
        self._way: glm.dvec3 | None = None
        self._beeped_at_s = -math.inf

    def follow(self, is_wanted: bool) -> list[Cue]:
        """After each step."""
        world, flyer = self._world, self._flyer
        if not (is_wanted and flyer.is_alive) or flyer.plane.on_wheels:
            self.is_on, self._way = False, None
        elif world.steps % STEPS_PER_LOOK == 0:
            self._look()
        if not self.is_on or world.time_s < self._beeped_at_s + BEEP_S:
            return []
        self._beeped_at_s = world.time_s
        return [Cue("pull up")]

    def _look(self) -> None:
        """A pilot who is already turning clear, or who only dips the nose, needs no warning."""
        before, self._way = self._way, glm.normalize(self._flyer.velocity + UP * 1e-6)
        self.is_on = self._crashes(NO_TURN)
        if self.is_on and before is not None:
            axis = glm.cross(before, self._way)
            if (angle := glm.length(axis)) > 1e-6:
                self.is_on = self._crashes(glm.angleAxis(angle * LEG_S / LOOK_S, axis / angle))

    def _crashes(self, turn_per_leg: glm.dquat) -> bool:
        flyer, terrain = self._flyer, self._world.terrain
        start, velocity = flyer.position, flyer.velocity
        pull = UP * (glm.length(velocity) * GENTLE_PULL_RAD_PER_S * LEG_S)
        for _leg in range(LEGS):
            later = turn_per_leg * velocity + pull
            end = start + (velocity + later) * (LEG_S / 2)
            if (share := terrain.first_hit(start, end)) is not None:
                place = glm.mix(start, end, share)
                normal = terrain.normal(place.x, place.z)
                return -glm.dot(velocity, normal) > HARDEST_GRAZE_MPS and not self._lands_on(normal)
            start, velocity = end, later
        return False

    def _lands_on(self, normal: glm.dvec3) -> bool:
        """An approach has warnings of its own."""
        flyer = self._flyer
        return flyer.plane.gear_down and (
            normal.y >= gear.LANDABLE or gear.platform_under(flyer, self._world.time_s) is not None
        )

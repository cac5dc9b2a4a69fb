"""A bomber's or a transport's pilot. It keeps to its airway, and then bombs until it is stopped."""

import math

from pyglm import glm

from game.geometry.transforms import UP
from game.world.controls import HANDS_OFF, Controls
from game.world.course.route import GAP_M, Route
from game.world.flight.flyer import Flyer
from game.world.flight.projectiles import MOTORS
from game.world.flight.weapons import DECOYS_WITHIN_M
from game.world.flight.world import FlightWorld
from game.world.pilots.fighter.attack import THOUGHT_S
from game.world.pilots.fighter.navigator import Navigator, Wish
from game.world.pilots.skill import Skill
from game.world.plane.dynamics import GRAVITY

AHEAD_POINTS, CLEARANCE_M, RESPONSE = 14, 60, 1.2
# It leaves its airway for a target this near, and after a run goes this far to turn round.
RUN_IN_M, RUN_OUT_M, BOMBING_HEIGHT_M = 1800, 1500, 220


class Bomber:
    def __init__(self, world: FlightWorld, flyer: Flyer, airway: Route, skill: Skill) -> None:
        self._world, self._flyer, self._airway, self._skill = world, flyer, airway, skill
        gentle = skill._replace(nerve=1, response=RESPONSE, clearance_m=CLEARANCE_M, boosts=False)
        self._navigator = Navigator(world, flyer, gentle)
        self._index, self._warned_s, self._is_leaving = 0, 0.0, False
        self._controls = HANDS_OFF

    def controls(self) -> Controls:
        if self._world.is_on_beat:
            self._controls = self._think()
        return self._controls

    def _think(self) -> Controls:
        flyer, world, here = self._flyer, self._world, self._flyer.position
        ranges_m = [glm.distance(each.position, here) for each in world.missiles_after(flyer)]
        self._warned_s = (self._warned_s + THOUGHT_S) * bool(ranges_m)
        flare = self._warned_s > self._skill.alertness_s and min(ranges_m) < DECOYS_WITHIN_M * 0.8
        aim, drops = self._along_airway(), False
        is_done = self._index == len(self._airway.places) - 1
        units = (unit for unit in world.live_units if unit.team != flyer.team)
        marks = [unit.position for unit in units if not unit.type.battery or unit.speed_mps]
        mark = min(marks, key=lambda place: glm.distance(place, here), default=None)
        if mark is not None and flyer.aircraft.arms.heavy == "bomb":
            away_m = glm.distance(mark.xz, here.xz)
            is_past = glm.dot(mark.xz - here.xz, flyer.nose.xz) < 0
            self._is_leaving = away_m < RUN_OUT_M and is_past
            drops = glm.distance(self._fall(mark.y).xz, mark.xz) < MOTORS["bomb"].blast_m
            if (is_done or away_m < RUN_IN_M) and not self._is_leaving:
                aim = mark + UP * max(BOMBING_HEIGHT_M, here.y - mark.y - away_m / 10)
        return self._navigator.controls(Wish(aim - here))._replace(rocket=drops, flare=flare)

    def _along_airway(self) -> glm.dvec3:
        """Past its end, straight on."""
        places, ways, flyer = self._airway.places, self._airway.ways, self._flyer
        last = len(places) - 1
        while self._index < last:
            if glm.dot(flyer.position - places[self._index], ways[self._index]) < GAP_M:
                return self._airway.place_at(self._index + AHEAD_POINTS)
            self._index += 1
        return flyer.position + flyer.nose * glm.dvec3(1, 0, 1)

    def _fall(self, ground_m: float) -> glm.dvec3:
        """Where a bomb would land."""
        here, velocity = self._flyer.position, self._flyer.velocity
        landing_mps = math.sqrt(velocity.y**2 + 2 * GRAVITY * max(here.y - ground_m, 0))
        return here + velocity * ((velocity.y + landing_mps) / GRAVITY)

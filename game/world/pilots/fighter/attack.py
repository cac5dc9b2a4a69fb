"""Going after one foe: by lead pursuit in the air, and in passes at what is slow."""

import math
from collections import deque

from pyglm import glm

from game.geometry.transforms import UP, clamp, direction, heading_of
from game.world.controls import STEP_S, STEPS_PER_BEAT
from game.world.flight import aiming
from game.world.flight.flyer import Flyer, Target
from game.world.flight.projectiles import MOTORS
from game.world.flight.world import FlightWorld
from game.world.pilots.fighter.navigator import Wish
from game.world.pilots.skill import Skill

THOUGHT_S = STEPS_PER_BEAT * STEP_S
TRAIL_S, TRAIL_AHEAD_S, ON_TRAIL_M, TRAIL_HEIGHT_M = 5, 0.7, 30, 10
JOINS_TRAIL_M = 300
# It sits this far behind a plane, and closes at this rate for each metre more.
BEHIND_M, BEYOND_TAIL_GUNS_M, MPS_PER_M = 220, 640, 0.25
# Times the stalling speed: where it turns best.
CORNER_SPEED = 3.3
# A turning fight that gains nothing for this long is broken off, to come in afresh.
STALEMATE_S, EXTENDS_S = 11, 3.5
# A pass ends this near, and the next begins this far off and this high.
PASS_ENDS_M, PASS_BEGINS_M, PASS_SLOPE, PASS_MPS = 230, 1050, 0.24, 135
ROCKETS_WITHIN_M, ROCKET_CONE, CANNON_CONE = 900, math.radians(3), math.radians(4.5)
HEAD_ON_MPS, HEAD_ON_M, BURST_CYCLE_S = 115, 520, 1.4
# From farther off it comes in low, and in a turning fight it trades height for speed.
STALKS_BEYOND_M, STALK_DIVE, SPIRAL_ABOVE_M, SPIRAL_DIVE = 1000, 0.25, 110, 0.15
# The ace strikes from this far above, and climbs away again.
PERCH_M, HIGHEST_PERCH_M, ZOOMS_S = 320, 600, 5


class Attack:
    def __init__(
        self, world: FlightWorld, flyer: Flyer, quarry: Target, skill: Skill, is_ace: bool
    ) -> None:
        self._world, self._flyer, self.quarry = world, flyer, quarry
        self._skill, self._is_ace = skill, is_ace
        # Where the quarry was at each thought, and its velocity. The latest is last.
        self._trail: deque[tuple[glm.dvec3, glm.dvec3]] = deque(maxlen=round(TRAIL_S / THOUGHT_S))
        self._fruitless_s = self._extends_until_s = 0.0
        self._is_leaving = False
        self._aim, self._aim_heading = quarry.position, math.nan

    def think(self, is_blocked: bool) -> Wish:
        """Once a beat."""
        self._trail.append((self.quarry.position, self.quarry.velocity))
        self._aim = self._judged_lead()
        if not isinstance(self.quarry, Flyer):
            return self._make_pass()
        return (is_blocked and self._follow_trail()) or self._pursue(self.quarry)

    @property
    def fires(self) -> bool:
        flyer = self._flyer
        distance_m = glm.distance(self._aim, flyer.position)
        cone = CANNON_CONE + self.quarry.hit_radius_m / (distance_m or 1)
        in_range = distance_m < flyer.aircraft.cannon.range_m * (1 if self._skill.is_bold else 0.85)
        # Head on and near, both would be hit, so it saves its fire and turns in behind.
        is_head_on = glm.dot(self.quarry.velocity, flyer.nose) < -HEAD_ON_MPS
        in_range &= not is_head_on or distance_m > HEAD_ON_M or self._skill.jousts
        in_burst = (self._world.time_s / BURST_CYCLE_S + flyer.index / 3) % 1 < self._skill.burst
        return in_range and in_burst and aiming.angle_off(flyer, self._aim) < cone

    @property
    def fires_rockets(self) -> bool:
        flyer, quarry = self._flyer, self.quarry
        if (isinstance(quarry, Flyer) and not self._skill.is_bold) or flyer.target is not quarry:
            return False
        place = aiming.lead_point(flyer.position, MOTORS["rocket"].top_mps, quarry)
        in_range = glm.distance(place, flyer.position) < ROCKETS_WITHIN_M
        is_aimed = in_range and aiming.angle_off(flyer, place) < ROCKET_CONE
        return is_aimed and not self._world.terrain.hides(flyer.position, place)

    def _judged_lead(self) -> glm.dvec3:
        """From how the quarry was moving a moment ago, and with an aim that wanders."""
        flyer, skill, trail = self._flyer, self._skill, self._trail
        ago = min(round(skill.reaction_s / THOUGHT_S), len(trail) - 1)
        (place, velocity), earlier = trail[-1 - ago], trail[max(-2 - ago, -len(trail))][1]
        distance_m = glm.distance(place, flyer.position)
        ahead_s = ago * THOUGHT_S + min(distance_m / flyer.aircraft.cannon.shell_mps, 2)
        turning = (velocity - earlier) / THOUGHT_S * (min(ahead_s, 0.6) / 2)
        phase = self._world.time_s + flyer.index * 1.7
        wander = glm.dvec3(math.sin(phase * 1.3), math.sin(phase * 0.9 + 1), math.cos(phase * 1.1))
        error_m = math.radians(skill.aim_error_deg) * distance_m
        # What stands still is easier to hold in the sight.
        error_m *= 1 if isinstance(self.quarry, Flyer) else 0.3
        return place + (velocity + turning) * ahead_s + wander * error_m

    def _pursue(self, quarry: Flyer) -> Wish:
        flyer, now_s, way = self._flyer, self._world.time_s, self._aim - self._flyer.position
        distance_m, off = glm.length(way), aiming.angle_off(flyer, self._aim)
        is_circling = off > 0.6 and distance_m < 900
        self._fruitless_s = (self._fruitless_s + THOUGHT_S) * is_circling
        if self._fruitless_s > (1 if self._is_ace else STALEMATE_S + flyer.index % 3):
            self._extends_until_s = now_s + (ZOOMS_S if self._is_ace else EXTENDS_S)
        if now_s < self._extends_until_s:
            self._fruitless_s = 0
            rise = clamp((quarry.position.y - flyer.position.y) / PERCH_M + 1, 0, 0.7)
            rise = rise if flyer.height_m < HIGHEST_PERCH_M else -rise
            onward = direction(heading_of(flyer.velocity), rise if self._is_ace else -0.15)
            return Wish(onward, boost=True, keeps_low=not self._is_ace)
        heading, before = heading_of(way), self._aim_heading
        self._aim_heading = heading
        swing = math.remainder(heading - before, math.tau) / THOUGHT_S if before == before else 0
        if is_circling:
            way -= UP * (distance_m * SPIRAL_DIVE * (flyer.height_m > SPIRAL_ABOVE_M))
            return Wish(way, CORNER_SPEED * flyer.plane.stall_speed_mps)
        if distance_m > STALKS_BEYOND_M and quarry.height_m < PERCH_M and not self._is_ace:
            way -= UP * (distance_m * STALK_DIVE)
        is_behind = glm.dot(quarry.velocity, way) > 0 and not self._is_ace
        stands_off = self._skill.is_bold and quarry.aircraft.arms.tail_gun
        behind_m = BEYOND_TAIL_GUNS_M if stands_off else BEHIND_M
        speed_mps = quarry.plane.speed_mps + (distance_m - behind_m) * MPS_PER_M
        return Wish(
            way,
            speed_mps if is_behind else None,
            boost=distance_m > 800 and off < 0.5 and flyer.boost_left > 0.4,
            turn_rate=clamp(swing, -0.6, 0.6),
        )

    def _follow_trail(self) -> Wish | None:
        """Where the quarry went, it can go too: down a gorge, or under a bridge."""
        flyer, trail = self._flyer, self._trail
        here = flyer.position
        nearest = min(range(0, len(trail), 2), key=lambda n: glm.distance2(trail[n][0], here))
        (place, velocity), ahead = trail[nearest], nearest + round(TRAIL_AHEAD_S / THOUGHT_S)
        speed_mps = glm.length(velocity)
        # Short of the trail's beginning it is enough to be in line, with nothing in between.
        is_on_it = glm.length(glm.cross(place - here, velocity)) < ON_TRAIL_M * speed_mps
        is_on_it &= nearest > 0 or not self._world.terrain.hides(here, place - UP * TRAIL_HEIGHT_M)
        is_on_it &= glm.dot(velocity, flyer.nose) > 0.96 * speed_mps
        is_on_it &= glm.distance(place, here) < JOINS_TRAIL_M
        if not is_on_it or flyer.plane.speed_mps > speed_mps + 30:
            return None
        aim = trail[min(ahead, len(trail) - 1)][0]
        aim = aim + UP * max(0, TRAIL_HEIGHT_M - self._world.terrain.clearance(aim))
        return Wish(aim - here, speed_mps + 10, is_proven=True)

    def _make_pass(self) -> Wish:
        flyer, way = self._flyer, self._aim - self._flyer.position
        distance_m, off = glm.length(way), aiming.angle_off(flyer, self._aim)
        if distance_m < PASS_ENDS_M or (distance_m < PASS_BEGINS_M / 2 and off > 0.7):
            self._is_leaving = True
        elif distance_m > PASS_BEGINS_M:
            self._is_leaving = False
        is_aloft = self._world.terrain.clearance(self.quarry.position) > 60
        height_m = way.y + PASS_BEGINS_M * PASS_SLOPE * (not is_aloft)
        if self._is_leaving:
            return Wish(direction(heading_of(flyer.velocity), clamp(height_m / 300, -0.2, 0.45)))
        if distance_m > 1.5 * PASS_BEGINS_M:
            onward = direction(heading_of(way), clamp(height_m / 700, -0.3, 0.3))
            return Wish(onward, boost=self._skill.is_bold)
        if self._world.terrain.hides(flyer.position, self.quarry.position):
            return Wish(direction(heading_of(way), 0.25), PASS_MPS)
        return Wish(way, PASS_MPS)

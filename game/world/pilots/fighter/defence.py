"""Staying alive: breaking into an attacker, reversing, beaming a missile, and hiding."""

import math
from typing import NamedTuple

from pyglm import glm

from game.geometry.transforms import UP, direction, heading_of
from game.world.flight import aiming
from game.world.flight.flyer import Flyer
from game.world.flight.weapons import DECOYS_WITHIN_M
from game.world.flight.world import FlightWorld
from game.world.pilots.fighter.attack import CORNER_SPEED, THOUGHT_S
from game.world.pilots.fighter.navigator import Wish
from game.world.pilots.skill import Skill

# A foe is a threat within this distance, with its nose this near, and this far behind the wings.
THREAT_M, THREAT_CONE, ASTERN = 750, 0.4, 1.2
# It reverses a break that has not shaken the foe off in this time, so that the foe overshoots.
REVERSES_AFTER_S, BREAK_LASTS_S = 3.2, 1.2
# It takes the fight down to the land, where there is cover.
BREAK_DIVE = 0.3
# A steady turn is easy to lead, so it pumps the stick.
JINK, JINK_RAD_PER_S = 0.3, 4
BEAMS_WITHIN_M = 1300
HIDES_BELOW, HIDES_FOR_S, HIDES_EVERY_S = 0.8, 14, 24
HIDES_AFTER_S = 7
# With more health than this, a bold pilot presses on whoever is on its tail.
BOLD_ABOVE = 0.6
COVER_TURNS, COVER_M, COVER_HEIGHT_M = (0, 0.4, -0.4, 0.8, -0.8, 1.3, -1.3), 600, 30


class Evasion(NamedTuple):
    wish: Wish
    flare: bool = False
    barrel: bool = False


class Defence:
    def __init__(self, world: FlightWorld, flyer: Flyer, skill: Skill, is_ace: bool) -> None:
        self._world, self._flyer, self._skill, self._is_ace = world, flyer, skill, is_ace
        # The latest foe on its tail.
        self.attacker: Flyer | None = None
        self._chased_s = self._warned_s = 0.0
        self._breaks_until_s, self._hid_at_s = 0.0, -math.inf
        self._side = 1.0
        self._cover = glm.dvec3()

    def think(self, foes: list[Flyer]) -> Evasion | None:
        if self._skill.is_bold:
            is_hurt = self._flyer.health_share <= BOLD_ABOVE
            return self._dodge_missile() or (self._break(foes) if is_hurt else None)
        return self._dodge_missile() or self._hide() or self._break(foes)

    def _dodge_missile(self) -> Evasion | None:
        flyer = self._flyer
        offsets = [each.position - flyer.position for each in self._world.missiles_after(flyer)]
        self._warned_s = (self._warned_s + THOUGHT_S) * bool(offsets)
        if self._warned_s <= self._skill.alertness_s:
            return None
        offset = min(offsets, key=glm.length)
        if glm.length(offset) > BEAMS_WITHIN_M:
            return None
        # Across its path it must turn hardest, and low down the land may come between.
        across = glm.cross(direction(heading_of(offset)), UP)
        way = across * math.copysign(1, glm.dot(across, flyer.nose)) - UP * 0.3
        return Evasion(Wish(way, keeps_low=True), flare=glm.length(offset) < DECOYS_WITHIN_M * 0.8)

    def _break(self, foes: list[Flyer]) -> Evasion | None:
        flyer, now_s = self._flyer, self._world.time_s
        attacker = next((foe for foe in foes if _threatens(foe, flyer)), None)
        is_breaking = now_s < self._breaks_until_s
        self._chased_s = self._chased_s + THOUGHT_S if attacker or is_breaking else 0
        breaking_s = self._chased_s - self._skill.alertness_s
        if attacker and breaking_s > 0:
            if not is_breaking:
                toward = glm.dot(attacker.position - flyer.position, glm.cross(flyer.nose, UP))
                self._side = math.copysign(1, toward)
            self.attacker, self._breaks_until_s = attacker, now_s + BREAK_LASTS_S
        elif not is_breaking:
            return None
        jink = JINK * math.sin(breaking_s * JINK_RAD_PER_S)
        reversals, since_s = divmod(breaking_s, REVERSES_AFTER_S)
        way = direction(
            heading_of(flyer.velocity) + self._side * (-1) ** int(reversals) * 1.4,
            jink - BREAK_DIVE,
        )
        rolls = self._is_ace and since_s < THOUGHT_S and flyer.height_m > 150
        return Evasion(
            Wish(way, CORNER_SPEED * flyer.plane.stall_speed_mps, keeps_low=True), barrel=rolls
        )

    def _hide(self) -> Evasion | None:
        """Once it is hurt or hard pressed, it runs down the valleys to put land between the two."""
        flyer, foe, now_s = self._flyer, self.attacker, self._world.time_s
        is_pressed = flyer.health_share < HIDES_BELOW or self._chased_s > HIDES_AFTER_S
        if not (foe and foe.is_alive and (is_pressed or now_s < self._hid_at_s + HIDES_FOR_S)):
            return None
        if now_s > self._hid_at_s + HIDES_EVERY_S and now_s < self._breaks_until_s:
            self._hid_at_s, self._cover = now_s, flyer.position
        if now_s > self._hid_at_s + HIDES_FOR_S:
            return None
        if glm.distance(self._cover, flyer.position) < COVER_M / 2:
            self._cover = self._cover_from(foe)
        return Evasion(Wish(self._cover - flyer.position, boost=not self._is_low, keeps_low=True))

    @property
    def _is_low(self) -> bool:
        return self._flyer.height_m < 3 * COVER_HEIGHT_M

    def _cover_from(self, foe: Flyer) -> glm.dvec3:
        flyer, terrain = self._flyer, self._world.terrain
        heading = heading_of(flyer.velocity)
        places = [flyer.position + direction(heading + turn) * COVER_M for turn in COVER_TURNS]
        places = [place + UP * (COVER_HEIGHT_M - terrain.clearance(place)) for place in places]

        def exposure(place: glm.dvec3) -> tuple[int, float]:
            lifts = (0, COVER_HEIGHT_M, 2 * COVER_HEIGHT_M)
            return sum(not terrain.hides(foe.position, place + UP * m) for m in lifts), place.y

        return min(places, key=exposure)


def _threatens(foe: Flyer, flyer: Flyer) -> bool:
    return (
        glm.distance(foe.position, flyer.position) < THREAT_M
        and aiming.angle_off(foe, flyer.position) < THREAT_CONE
        and aiming.angle_off(flyer, foe.position) > ASTERN
    )

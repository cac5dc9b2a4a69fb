"""A fighter pilot: it chooses a quarry, and between attacking, evading and keeping station."""

from collections import Counter

from pyglm import glm

from game.geometry.transforms import UP
from game.world.controls import HANDS_OFF, Controls
from game.world.flight import targeting
from game.world.flight.airship import AirshipPart
from game.world.flight.flyer import Flyer, Target
from game.world.pilots.fighter import formation
from game.world.pilots.fighter.attack import THOUGHT_S, Attack
from game.world.pilots.fighter.defence import Defence
from game.world.pilots.fighter.navigator import Navigator, Wish
from game.world.pilots.pilot import Briefing
from game.world.pilots.skill import Skill

THOUGHTS_PER_CHOICE = 15
# A foe counts as this much nearer: the present quarry, a priority, and one that attacked it.
LOYALTY_M, PRIORITY_M, REVENGE_M = 700, 1800, 2600
# And this much farther for each friend whose target it is.
CROWDING_M = 500
# One with a leader starts an attack only on what is this near to the leader.
GUARDS_WITHIN_M = 1900
ORBIT_HEIGHT_M, ORBIT_M = 250, 800


class Fighter:
    def __init__(self, briefing: Briefing, skill: Skill) -> None:
        assert briefing.orders
        self._world, self._flyer, self._orders = briefing.world, briefing.flyer, briefing.orders
        self._skill, self._route = skill, briefing.route
        self._navigator = Navigator(self._world, self._flyer, skill)
        self._defence = Defence(self._world, self._flyer, skill, self._orders.is_ace)
        self._attack: Attack | None = None
        self._controls, self._thoughts, self._locked_s = HANDS_OFF, 0, 0.0

    def controls(self) -> Controls:
        if not self._thoughts or self._world.is_on_beat:
            self._controls = self._think()
        return self._controls

    def _think(self) -> Controls:
        flyer, attack = self._flyer, self._attack
        if self._thoughts % THOUGHTS_PER_CHOICE == 0 or (attack and not attack.quarry.is_exposed):
            attack = self._attack = self._choose()
        self._thoughts += 1
        wish = attack.think(self._navigator.is_blocked) if attack else self._wait()
        evasion = self._defence.think(self._foe_planes)
        self._locked_s = (self._locked_s + THOUGHT_S) * (flyer.lock >= 1)
        target = flyer.target
        is_taken = any(each.target is target for each in self._world.missiles.values())
        return self._navigator.controls(evasion.wish if evasion else wish)._replace(
            fire=bool(attack and attack.fires),
            rocket=bool(attack and attack.fires_rockets),
            missile=attack is not None
            and self._locked_s > self._skill.hesitation_s
            and not is_taken,
            flare=bool(evasion and evasion.flare),
            barrel=bool(evasion and evasion.barrel),
        )

    def _choose(self) -> Attack | None:
        world, flyer, leader = self._world, self._flyer, self._orders.leader()
        foes, priorities = world.foes_of(flyer), self._orders.priorities()
        self._foe_planes = [foe for foe in foes if isinstance(foe, Flyer)]
        if self._orders.holds_fire():
            return None
        if self._skill.is_bold:
            priorities = self._orders.spoils() or priorities
        held = self._attack.quarry if self._attack else None

        taken = Counter(
            f.target for f in world.flyers if f.team == flyer.team and f.is_alive and f is not flyer
        )

        def is_wanted(foe: Target) -> bool:
            return (foe.ship if isinstance(foe, AirshipPart) else foe) in priorities

        def cost_m(foe: Target) -> float:
            reasons = (
                (foe is held, LOYALTY_M),
                (is_wanted(foe), PRIORITY_M),
                (foe is self._defence.attacker, REVENGE_M),
            )
            bonus_m = sum(metres for holds, metres in reasons if holds)
            return targeting.effort_m(flyer, foe) / 2 + taken[foe] * CROWDING_M - bonus_m

        def is_near(foe: Target) -> bool:
            centre = leader.position if leader else foe.position
            return foe is held or glm.distance(foe.position, centre) < GUARDS_WITHIN_M

        fair = (foe for foe in foes if is_near(foe) and (is_wanted(foe) or foe in self._foe_planes))
        quarry = min(fair, key=cost_m, default=None)
        if quarry is held:
            return self._attack
        return Attack(world, flyer, quarry, self._skill, self._orders.is_ace) if quarry else None

    def _wait(self) -> Wish:
        flyer, leader = self._flyer, self._orders.leader()
        if isinstance(leader, Flyer):
            return formation.keep_station(flyer, leader, self._orders.slot)
        centre = leader.position if leader else self._route.places[0]
        # Aiming to one side of it makes a circle.
        offset = centre + UP * ORBIT_HEIGHT_M - flyer.position
        aside = glm.normalize(glm.cross(offset, UP) + 1e-6) * ORBIT_M
        return Wish(offset + aside)

"""The computer's racers. Each has a way of its own, and none knows or cares who leads."""

import random
from collections import deque
from typing import NamedTuple

from game.i18n import N_
from game.world.controls import HANDS_OFF, STEP_S, Controls
from game.world.pilots.ace import Plan, racing_line
from game.world.pilots.follower import Follower, Technique
from game.world.pilots.pilot import Briefing
from game.world.pilots.skill import Difficulty
from game.world.pilots.traffic import STEPS_PER_LOOK, Traffic


class Character(NamedTuple):
    name: str
    paint: str
    # These multiply how far its line lies inside and below the rings' centres, and how tight a
    # bend it dares to take at speed.
    inside: float = 1
    below: float = 1
    nerve: float = 1
    # It steers into the slipstream of the plane ahead.
    drafts: bool = False
    # It lights the boost only with this much in the tank, and then burns it all.
    boosts_from: float = 0


# In their order on the grid, from the front.
CHARACTERS = (
    Character(N_("Juno"), "#ffd21f", inside=0.6, below=0.3, nerve=0.9),
    Character(N_("Moss"), "#35d455", inside=0.6, below=1.4),
    Character(N_("Pike"), "#ff4fb8", nerve=1.15, boosts_from=0.8),
    Character(N_("Vega"), "#b07cff", inside=1.4, below=0.7),
    Character(N_("Finn"), "#22d3ee", drafts=True),
)


class Skill(NamedTuple):
    reaction_s: float
    plan: Plan


SKILLS: dict[Difficulty, Skill] = {
    "easy": Skill(
        reaction_s=0.2,
        plan=Plan(
            Technique(turn_ahead_s=1.4, climb_ahead_s=1.0, throttle=0.62, boosts=False),
            inside=0,
            below=0,
        ),
    ),
    "normal": Skill(
        reaction_s=0.1,
        plan=Plan(
            Technique(turn_ahead_s=1.1, climb_ahead_s=0.85, boost_below=0.5),
            inside=0.1,
            below=0.1,
            clearance_m=20,
        ),
    ),
    "hard": Skill(
        reaction_s=0,
        plan=Plan(
            Technique(turn_ahead_s=0.9, climb_ahead_s=0.7, boost_below=0.75, brake_above=1.05),
            inside=0.3,
            below=0.25,
            clearance_m=16,
        ),
    ),
}
# From one course to the next, its nerve and its use of the throttle fall short by up to this share.
FORM = 0.09
# After each crash it flies this much higher, so that it does not meet the same rock again.
WARY_M = 6


def character_of(number: int) -> Character:
    return CHARACTERS[number % len(CHARACTERS)]


class Rival:
    def __init__(
        self, briefing: Briefing, character: Character, difficulty: Difficulty, crashes: int = 0
    ) -> None:
        world, skill = briefing.world, SKILLS[difficulty]
        self._flyer, self._character = briefing.flyer, character
        form = random.Random(f"{briefing.seed} {character.name}").uniform(1 - FORM, 1)
        plan = _own_plan(skill.plan, character, form, crashes)
        line = racing_line(briefing.route, world, plan)
        self._follower = Follower(line, self._flyer.position, plan.technique)
        self._traffic = Traffic(
            world, self._flyer, briefing.route, plan.technique, character.drafts
        )
        self._on_the_way = deque([HANDS_OFF] * round(skill.reaction_s / STEP_S))
        # Each looks in a step of its own, and so sees what the others have just done.
        self._steps = self._flyer.index

    def controls(self) -> Controls:
        flyer, traffic = self._flyer, self._traffic
        if self._steps % STEPS_PER_LOOK == 0:
            traffic.look(self._follower.index)
            self._follower.offset = traffic.offset
        self._steps += 1
        wanted = self._follower.controls(flyer.plane)
        if wanted.boost and not flyer.boosting and flyer.boost_left < self._character.boosts_from:
            wanted = wanted._replace(boost=False)
        self._on_the_way.append(traffic.heed(wanted))
        return self._on_the_way.popleft()


def _own_plan(plan: Plan, character: Character, form: float, crashes: int) -> Plan:
    technique, nerve = plan.technique, character.nerve * form
    technique = technique._replace(
        margin_m=technique.margin_m + crashes * WARY_M,
        throttle=technique.throttle * form,
        boost_below=technique.boost_below * nerve,
        brake_above=technique.brake_above * nerve,
    )
    if crashes:
        return Plan(technique, inside=0, below=0)
    inside, below = plan.inside * character.inside, plan.below * character.below
    return plan._replace(technique=technique, inside=inside, below=below)

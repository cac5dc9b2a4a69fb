"""The computer's racers. Each has a way of its own, and none knows or cares who leads."""

import random
from collections import deque
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.i18n import N_
from game.world.controls import HANDS_OFF, STEP_S, Controls
from game.world.course.route import Route
from game.world.pilots.follower import Technique
from game.world.pilots.pilot import Briefing
from game.world.pilots.racing_line import Plan, racing_line
from game.world.pilots.run_out import RunOut
from game.world.pilots.skill import Difficulty
from game.world.pilots.tactician import Tactician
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
    # The one who is least in form falls this far short in nerve and in use of the throttle.
    spread: float
    plan: Plan


SKILLS: dict[Difficulty, Skill] = {
    "easy": Skill(
        reaction_s=0.2,
        spread=0.24,
        plan=Plan(
            Technique(turn_ahead_s=1.4, climb_ahead_s=1.0, throttle=0.64, boosts=False),
            inside=0,
            below=0,
        ),
    ),
    "normal": Skill(
        reaction_s=0.1,
        spread=0.18,
        plan=Plan(
            Technique(turn_ahead_s=1.05, climb_ahead_s=0.8, boost_below=0.63),
            inside=0.15,
            below=0.1,
            clearance_m=20,
        ),
    ),
    "hard": Skill(
        reaction_s=0,
        spread=0.1,
        plan=Plan(
            Technique(
                turn_ahead_s=0.9,
                climb_ahead_s=0.7,
                throttle=0.98,
                boost_below=0.75,
                brake_above=1.05,
            ),
            inside=0.3,
            below=0.25,
            clearance_m=16,
        ),
    ),
}
# After each crash it flies this much higher, so that it does not meet the same rock again.
WARY_M = 6
# Where land lies behind the last ring, it pulls up this long before it gets there.
RUNS_OUT_FROM_S = 0.4
# It is back on the route this near a bridge or an arch, and on its own line this far off.
CENTRED_WITHIN_M, FREE_BEYOND_M = 150, 350


def character_of(number: int) -> Character:
    return CHARACTERS[number % len(CHARACTERS)]


class Rival:
    def __init__(
        self, briefing: Briefing, character: Character, difficulty: Difficulty, crashes: int = 0
    ) -> None:
        world, skill = briefing.world, SKILLS[difficulty]
        self._flyer, self._character = briefing.flyer, character
        # Who is in form changes from one land to the next.
        ranking = random.Random(briefing.seed).sample(CHARACTERS, len(CHARACTERS))
        form = 1 - skill.spread * ranking.index(character) / (len(CHARACTERS) - 1)
        plan = _own_plan(skill.plan, character, form, crashes)
        line = _centred_in_gaps(racing_line(briefing.route, world, plan), briefing)
        self._world, self._run_out = world, RunOut(briefing)
        self._follower = Tactician(line, world, self._flyer, plan.technique)
        self._traffic = Traffic(
            world, self._flyer, briefing.route, plan.technique, character.drafts
        )
        self._on_the_way = deque([HANDS_OFF] * round(skill.reaction_s / STEP_S))
        # Each looks in a step of its own, and so sees what the others have just done.
        self._steps = self._flyer.index

    def controls(self) -> Controls:
        flyer, traffic, rings = self._flyer, self._traffic, self._world.rings
        if flyer.rings_passed == len(rings) - 1:
            to_go_s = glm.distance(rings[-1].centre, flyer.position) / max(flyer.plane.speed_mps, 1)
            if to_go_s < RUNS_OUT_FROM_S and self._run_out.should_pull_up:
                return self._run_out.controls()
        if self._steps % STEPS_PER_LOOK == 0:
            traffic.look(self._follower.index)
            self._follower.offset = traffic.offset
        self._steps += 1
        wanted = self._follower.controls(flyer.plane)
        if wanted.boost and not flyer.boosting and flyer.boost_left < self._character.boosts_from:
            wanted = wanted._replace(boost=False)
        self._on_the_way.append(traffic.heed(wanted))
        return self._on_the_way.popleft()


def _centred_in_gaps(line: Route, briefing: Briefing) -> Route:
    """Only the route itself is sure to fit through what spans it."""
    route, freedom = briefing.route, np.ones(len(line.points))
    for place in route.places:
        if any(briefing.world.obstacles.gaps_near(place, 0)):
            away_m = np.linalg.norm(route.points - tuple(place), axis=1)
            freedom = np.minimum(
                freedom, np.interp(away_m, (CENTRED_WITHIN_M, FREE_BEYOND_M), (0, 1))
            )
    return Route(route.points + (line.points - route.points) * freedom[:, None], route.gates)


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

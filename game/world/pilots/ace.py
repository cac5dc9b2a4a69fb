"""The best pilot that we can write. It cuts corners, and flies low, where the boost refills."""

import math

from game.world.controls import Controls
from game.world.flight.flyer import Flyer
from game.world.flight.world import FlightWorld
from game.world.pilots import lander, traffic
from game.world.pilots.autopilot import Autopilot, aimed
from game.world.pilots.best_line import Style, best_line
from game.world.pilots.follower import Follower, Technique
from game.world.pilots.pilot import Briefing, Task
from game.world.pilots.scout import Scout
from game.world.pilots.skill import Skill

SHARP = Technique(turn_ahead_s=0.85, climb_ahead_s=0.6, boost_below=math.inf, brake_above=math.inf)
SLALOM = Technique(turn_ahead_s=0.7, climb_ahead_s=0.6, boost_below=0.6, brake_above=0.9)
SNEAKING = Technique(boost_below=0.85, brake_above=1.15)
STYLES: dict[Task, Style] = {
    "race": Style(),
    "skim": Style(widest_m=240, clearance_m=5, weight=0.12, seeks_low_ground=True),
    # Its pillars leave no corners to cut, and the middle of a gate pays most.
    "endless": Style(gate_side=0, gate_height=0.15, widest_m=0, clearance_m=8, weight=0.1),
    "shoot": Style(gate_side=1, gate_height=1, widest_m=60),
}
# In a tour, nearness to the land scores too.
TOUR = Style(clearance_m=7, weight=0.06)
SKILL = Skill(
    reaction_s=0,
    aim_error_deg=0,
    alertness_s=0,
    hesitation_s=0,
    response=4,
    jousts=True,
    is_bold=True,
)


class Ace:
    def __init__(self, briefing: Briefing) -> None:
        world, flyer, route, task = briefing.world, briefing.flyer, briefing.route, briefing.task
        self._briefing = briefing
        self._scout: Scout | None = None
        self._traffic: traffic.Traffic | None = None
        if style := TOUR if world.any_order and task == "race" else STYLES.get(task):
            first = Follower(route, flyer.position, SHARP).index
            line = best_line(route, world, style, first)
            technique = SLALOM if task == "endless" else SHARP
            self._scout = Scout(world, flyer, route, line, technique, self._hands)
            if len(world.flyers) > 1:
                self._traffic = traffic.Traffic(world, flyer, route, SHARP, drafts=False)
        else:
            self._autopilot = self._new_autopilot()

    def controls(self) -> Controls:
        scout, world, flyer = self._scout, self._briefing.world, self._briefing.flyer
        if scout and (scout.follower.is_done or flyer.rings_passed == len(world.rings) > 0):
            scout, self._scout, self._autopilot = None, None, self._new_autopilot()
        if not scout:
            return self._autopilot.controls()
        if self._traffic and world.steps % traffic.STEPS_PER_LOOK == 0:
            self._traffic.look(scout.follower.index)
            scout.follower.offset = self._traffic.offset
        return self._traffic.heed(scout.controls()) if self._traffic else scout.controls()

    def _new_autopilot(self) -> Autopilot:
        """For where there is no line to fly: fights, landings and free flight."""
        technique = SLALOM if self._briefing.task == "endless" else SNEAKING
        return Autopilot(self._briefing, technique, lander.Touch(), SKILL)

    def _hands(self, world: FlightWorld, flyer: Flyer, follower: Follower) -> Controls:
        controls = follower.controls(flyer.plane)
        return aimed(controls, world, flyer) if self._briefing.task == "shoot" else controls

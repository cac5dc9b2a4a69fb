"""The autopilot: it races, fights, shoots or lands as its task asks, and otherwise roams."""

from pyglm import glm

from game.geometry.transforms import FORWARD, clamp
from game.world.controls import Controls
from game.world.flight import aiming
from game.world.flight.flyer import Flyer
from game.world.flight.world import FlightWorld
from game.world.pilots import lander
from game.world.pilots.fighter.pilot import Fighter
from game.world.pilots.follower import Follower, Technique
from game.world.pilots.gaps import route_through_a_gap
from game.world.pilots.pilot import Briefing
from game.world.pilots.roamer import Roamer
from game.world.pilots.run_out import RunOut
from game.world.pilots.skill import STAND_IN, Skill
from game.world.pilots.soarer import Soarer
from game.world.pilots.tactician import TAKE_OFF, Tactician

FIRES_WITHIN_RAD = 0.2
# It leans toward a target, but never so far that it leaves the route.
LEAN_PER_RAD, MOST_LEAN = 4, 0.25
STEPS_PER_GAP_SEARCH = 120
THREADING = Technique(throttle=0.8, boosts=False)
# Planes on one route keep apart, each this much above the one before.
LANE_M = 8


class Autopilot:
    def __init__(
        self,
        briefing: Briefing,
        technique: Technique | None = None,
        touch: lander.Touch = lander.FIRM,
        skill: Skill = STAND_IN,
    ) -> None:
        self._world, self._flyer, self._task = briefing.world, briefing.flyer, briefing.task
        roamer = Roamer if briefing.flyer.plane.figures.thrust_n else Soarer
        self._roamer = roamer(briefing.world.terrain, briefing.seed)
        self._touch = touch
        has_raced = briefing.task == "roam" and self._world.rings
        self._run_out = RunOut(briefing) if has_raced and roamer is Roamer else None
        self._follower: Follower | None = None
        self._orders = briefing.orders if briefing.task == "fight" else None
        self._fighter = self._orders and Fighter(briefing, skill)
        is_led_in = briefing.task == "land" and self._world.rings
        if is_led_in or briefing.task in ("race", "skim", "shoot", "endless", "fight"):
            # Boost would leave too little time to aim, or to slow down.
            technique = technique or Technique(boosts=briefing.task not in ("shoot", "land"))
            margin_m = technique.margin_m + self._flyer.index % 4 * LANE_M
            technique = technique._replace(margin_m=margin_m)
            self._follower = Tactician(briefing.route, self._world, self._flyer, technique)

    def controls(self) -> Controls:
        flyer, strip = self._flyer, self._world.airstrip
        is_past_the_rings = flyer.rings_passed == len(self._world.rings)
        if strip and is_past_the_rings and (self._task != "roam" or flyer.plane.on_wheels):
            return lander.controls(flyer, strip, self._touch)
        if self._fighter and self._orders and not self._orders.keeps_to_route():
            return self._fighter.controls()
        if not self._follower or self._follower.is_done:
            self._follower = None
            return self._roam()
        controls = self._follower.controls(flyer.plane)
        return aimed(controls, self._world, flyer) if self._task == "shoot" else controls

    def _roam(self) -> Controls:
        world, plane = self._world, self._flyer.plane
        if plane.on_wheels:
            return TAKE_OFF
        if self._run_out:
            return self._run_out.controls()
        # A glider could not climb away beyond a gap.
        may_thread = plane.figures.thrust_n and world.steps % STEPS_PER_GAP_SEARCH == 0
        if may_thread and (line := route_through_a_gap(world, self._flyer)):
            self._follower = Follower(line, plane.position, THREADING)
            self._roamer = Roamer(world.terrain, world.steps)
        return self._roamer.controls(plane)


def aimed(controls: Controls, world: FlightWorld, flyer: Flyer) -> Controls:
    """These controls, leaning toward a target ahead and firing at it."""
    plane = flyer.plane
    near = aiming.in_range(flyer, world.live_units)
    ahead = [unit for unit in near if aiming.off_aim(flyer, unit) < FIRES_WITHIN_RAD]
    if not ahead:
        return controls
    sight = glm.normalize(min(ahead, key=lambda unit: unit.along).position - plane.position)
    lean = (sight.y - (plane.attitude * FORWARD).y) * LEAN_PER_RAD
    pitch = clamp(controls.pitch + clamp(lean, -MOST_LEAN, MOST_LEAN), -1, 1)
    return controls._replace(pitch=pitch, fire=True)

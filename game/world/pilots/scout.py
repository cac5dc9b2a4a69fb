"""Flying a line at the limit, by trying it a few seconds ahead in a world of its own.

Where the plane in that world comes to harm, the line is eased back toward the route and tried
again. A little of this is done in each step, so the game never waits for it.
"""

from collections import deque
from collections.abc import Callable
from copy import copy
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.world.controls import Controls
from game.world.course.route import GAP_M, Route
from game.world.flight.flyer import Flyer, Target
from game.world.flight.world import FlightWorld
from game.world.grids import Grid
from game.world.pilots.follower import Follower, Technique
from game.world.pilots.tactician import Tactician

STEPS_PER_STEP, STEPS_PER_MARK, MARKS_AHEAD = 12, 60, 24
# Trouble eases the line for this long before and after it, and is tried again from farther back.
EASED_S, BACK_MARKS = 2.4, 8
# With growing caution the line rises to the route, then moves over to it, and last the plane
# slows for the bends as the autopilot does.
CAUTION_STEP, SIDEWAYS_FROM, WARY_FROM, MOST_CAUTION = 0.2, 0.5, 1.6, 2.6
# Once the real plane is this far from the tried one, such as in a slipstream, it starts afresh.
ASTRAY_M = 6
WARY, WARY_POINTS = Technique(), 30
# What flies the plane, given the world, the flyer and the follower of the line.
Hands = Callable[[FlightWorld, Flyer, Follower], Controls]


class Trial(NamedTuple):
    world: FlightWorld
    follower: Tactician

    @classmethod
    def of(cls, world: FlightWorld, flyer: Flyer, follower: Tactician) -> Trial:
        """A copy, with this flyer alone in it."""
        own = FlightWorld(world.terrain)
        own.rings, own.air, own.obstacles = world.rings, world.air, world.obstacles
        own.forest, own.steps, own.time_s = world.forest, world.steps, world.time_s
        own.limits, own.any_order, own.airstrip = world.limits, world.any_order, world.airstrip
        own.units = [copy(unit) for unit in world.units]
        twin = own.add_flyer(flyer.aircraft, flyer.position, flyer.plane.velocity)
        twin.plane, twin.pose, twin.before = copy(flyer.plane), flyer.pose, flyer.before
        twin.plane.drag_share, twin.height_m = 1, flyer.height_m
        twin.boost_left, twin.boosting = flyer.boost_left, flyer.boosting
        twin.rings_passed, twin.ready_at_s = flyer.rings_passed, dict(flyer.ready_at_s)
        twin.rings_taken, twin.burnt_s = set(flyer.rings_taken), flyer.burnt_s
        twins: dict[object, Target] = dict(zip(world.units, own.units, strict=True))
        for shell in (copy(each) for each in world.projectiles if each.shooter == flyer.index):
            shell.shooter, shell.homes_on = 0, twins.get(shell.homes_on)
            shell.in_reach = [twins[each] for each in shell.in_reach if each in twins]
            own.projectiles.append(shell)
        return cls(own, follower.copy_for(own, twin))

    def copy(self) -> Trial:
        return Trial.of(self.world, self.world.flyers[0], self.follower)


class Scout:
    def __init__(
        self,
        world: FlightWorld,
        flyer: Flyer,
        route: Route,
        best: Grid,
        technique: Technique,
        hands: Hands,
    ) -> None:
        self._world, self._flyer, self._route, self._best = world, flyer, route, best
        self._technique, self._hands = technique, hands
        self._caution = np.zeros(len(best))
        self._line, self._techniques = Route(best, route.gates), [technique] * len(best)
        # The real plane's.
        self.follower = Tactician(self._line, world, flyer, technique)
        self._marks: deque[Trial] = deque()
        self._trial: Trial | None = None
        # Where no line will do, it tries no more until the real plane is past.
        self._rests_until = 0

    def controls(self) -> Controls:
        world, flyer, marks = self._world, self._flyer, self._marks
        while marks and marks[0].world.steps <= world.steps:
            tried = marks.popleft().world
            if glm.distance(tried.flyers[0].position, flyer.position) > ASTRAY_M:
                self._go_back(len(marks) + 1)
        if not self._trial and world.steps >= self._rests_until:
            self._go_back(len(marks) + 1)
        for _step in range(STEPS_PER_STEP):
            if self._trial and len(marks) < MARKS_AHEAD:
                self._try_step(self._trial)
        return self._fly(world, flyer, self.follower)

    def _fly(self, world: FlightWorld, flyer: Flyer, follower: Tactician) -> Controls:
        follower.technique = self._techniques[follower.index]
        return self._hands(world, flyer, follower)

    def _try_step(self, trial: Trial) -> None:
        world, follower = trial
        flyer = world.flyers[0]
        events = world.step([self._fly(world, flyer, follower)])
        is_spoilt = any(event.kind in ("crash", "graze", "miss") for event in events)
        if world.steps % STEPS_PER_MARK == 0:
            self._marks.append(trial.copy())
            is_spoilt |= self._has_left_any(world, follower.index)
        if follower.is_done or (flyer.rings_passed == len(world.rings) > 0 and not is_spoilt):
            self._trial, self._rests_until = None, world.steps
        elif is_spoilt and self._caution[follower.index] < MOST_CAUTION:
            self._ease(follower.index, flyer.plane.speed_mps)
            self._go_back(BACK_MARKS)
        elif is_spoilt:
            self._trial, self._rests_until = None, world.steps

    def _has_left_any(self, world: FlightWorld, index: int) -> bool:
        """Whether a target or a sight lies behind this point of the route."""
        due = int((self._route.gates < index - 2).sum()) if world.any_order else 0
        is_behind = (unit.along < index - 1 for unit in world.live_units)
        return world.flyers[0].rings_passed < due or any(is_behind)

    def _go_back(self, count: int) -> None:
        """By this many marks, or else to the real plane."""
        marks = self._marks
        for _mark in range(min(count, len(marks))):
            marks.pop()
        real = self._world, self._flyer, self.follower
        self._trial = marks[-1].copy() if marks else Trial.of(*real)
        self._trial.follower.take(self._line)

    def _ease(self, index: int, speed_mps: float) -> None:
        away = (np.arange(len(self._best)) - index) * GAP_M / (EASED_S * max(speed_mps, GAP_M))
        self._caution += CAUTION_STEP * np.cos(away.clip(-1, 1) * np.pi / 2) ** 2
        shares = (self._caution[:, None] - (SIDEWAYS_FROM, 0, SIDEWAYS_FROM)).clip(0, 1)
        points = self._best + (self._route.points - self._best) * shares
        self._line = Route(points, self._route.gates)
        self.follower.take(self._line)
        # The bends are slowed for from well before them.
        wary = np.convolve(self._caution > WARY_FROM, np.ones(WARY_POINTS))[WARY_POINTS - 1 :] > 0
        self._techniques = [WARY if each else self._technique for each in wary.tolist()]

"""Holds one flyer's run against the level's side goals."""

from collections import defaultdict
from collections.abc import Sequence

from pyglm import glm

from game.i18n import N_, _
from game.scenes.flight.modes.mode import Mode
from game.scenes.goals import KINDS, GoalKind, GoalState, GoalStatus, SideGoal
from game.world.controls import STEP_S
from game.world.flight import slipstream
from game.world.flight.events import Event

STEPS_PER_LOOK = 6
LOOK_S = STEPS_PER_LOOK * STEP_S
KMH_PER_MPS = 3.6
# Time to get down, or up to speed, after the start.
SETTLING_S = 5
# The middle of a ring, as a share of its radius.
MIDDLE = 0.35
# The least that counts as riding a slipstream, and as braking.
RIDING, BRAKING = 0.1, 0.2
SHOT_COUNTS_AGAINST: dict[object, GoalKind] = {
    "missile": "guns_only",
    "rocket": "guns_only",
    "bomb": "guns_only",
    "flare": "no_flares",
}
# How a measure is shown, by the key of its figure.
PROGRESS = {
    "count": N_("{measure:.0f} / {figure:.0f}"),
    "time_s": N_("{measure:.1f} s"),
    "height_m": N_("{measure:.0f} m"),
    "distance_m": N_("{measure:.1f} m"),
    "speed_kmh": N_("{measure:.0f} km/h"),
    "sink_mps": N_("{measure:.1f} m/s"),
    "points": N_("{measure:,.0f}"),
    "percent": N_("{measure:.0f}%"),
}


class GoalWatch:
    def __init__(self, mode: Mode, goals: Sequence[SideGoal]) -> None:
        self._mode, self._flyer, self._world = mode, mode.flyer, mode.world
        self._goals = {goal.key: goal for goal in goals}
        self._states: dict[str, GoalState] = dict.fromkeys(self._goals, "open")
        # By the goals' keys.
        self._measures: defaultdict[str, float] = defaultdict(float)
        self._shells = self._hits = 0
        self._kills_at_s: list[float] = []
        self._is_over = False

    def follow(self, events: Sequence[Event]) -> list[Event]:
        """After the mode has scored a step. Gives an event for each goal that is met or lost."""
        if self._is_over:
            return []
        for event in events:
            self._count(event)
        self._is_over = self._mode.outcome != "running"
        if self._world.steps % STEPS_PER_LOOK and not self._is_over:
            return []
        self._look()
        news = []
        for number, (key, goal) in enumerate(self._goals.items()):
            if self._states[key] == "open" and (state := self._judged(goal)) != "open":
                self._states[key] = state
                place, index = self._flyer.position, self._flyer.index
                news.append(
                    Event("goal" if state == "met" else "goal lost", place, index, subject=number)
                )
        # The results screen tells of those that the end decides.
        return [] if self._is_over else news

    def statuses(self) -> list[GoalStatus]:
        """A goal counts only in a run that is finished."""
        has_failed = self._mode.outcome == "failed"
        return [
            GoalStatus(
                key, goal.text, "lost" if has_failed else self._states[key], self._shown(goal)
            )
            for key, goal in self._goals.items()
        ]

    def _shown(self, goal: SideGoal) -> str:
        keys = KINDS[goal.kind].keys
        if not keys or goal.stunt or (goal.key not in self._measures and keys[0] != "count"):
            return ""
        measure, figure = self._measures.get(goal.key, 0), getattr(goal, keys[0])
        measure = min(measure, figure) if keys[0] == "count" else measure
        return _(PROGRESS[keys[0]]).format(measure=measure, figure=figure)

    def _judged(self, goal: SideGoal) -> GoalState:
        kind, measure = KINDS[goal.kind], self._measures.get(goal.key)
        figure = getattr(goal, kind.keys[0]) if kind.keys and not goal.stunt else None
        if kind.rule == "limit":
            if measure is not None:
                is_floor = goal.kind == "keep_speed"
                if measure < figure if figure and is_floor else measure > (figure or 0):
                    return "lost"
            return "met" if self._is_over else "open"
        if (measure or 0) >= (figure or 1) and (kind.rule == "reach" or self._is_over):
            return "met"
        return "lost" if self._is_over else "open"

    def _count(self, event: Event) -> None:
        flyer, measures = self._flyer, self._measures
        if event.kind == "hit" and self._world.victim_of(event) is flyer:
            measures["no_damage"] += 1
        if event.kind == "crash" and event.flyer != flyer.index:
            measures["no_losses"] += self._world.flyers[event.flyer].team == flyer.team
        elif event.kind == "kill" and (victim := self._world.victim_of(event)):
            measures["no_losses"] += victim.team == flyer.team and victim is not flyer
        if event.flyer == flyer.index:
            self._count_own(event)

    def _count_own(self, event: Event) -> None:
        measures = self._measures
        match event.kind:
            case "miss":
                measures["no_miss"] += 1
            case "ring":
                ring = self._world.rings[event.subject].at(self._world.time_s)
                off_m = glm.length(glm.cross(event.place - ring.centre, ring.way))
                measures["centres"] += off_m < ring.radius_m * MIDDLE
            case "crash" | "graze":
                measures["no_damage"] += 1
            case "stunt":
                measures["near_misses" if event.what == "near miss" else f"stunt {event.what}"] += 1
            case "bank" | "break":
                self._keep_most("combo", event.amount)
            case "touchdown":
                self._keep_most("soft_landing", event.amount)
            case "shot" if event.weapon in SHOT_COUNTS_AGAINST:
                measures[SHOT_COUNTS_AGAINST[event.weapon]] += 1
            case "shot" | "hit" if event.weapon == "shell":
                self._shells += event.kind == "shot"
                self._hits += event.kind == "hit"
                measures["accuracy"] = 100 * self._hits / max(self._shells, 1)
            case "bounty":
                self._count_kill()

    def _count_kill(self) -> None:
        now_s = self._world.time_s
        self._kills_at_s.append(now_s)
        self._measures["kills"] += 1
        if (quick := self._goals.get("quick_kills")) and quick.time_s:
            recent = [at_s for at_s in self._kills_at_s if now_s - at_s <= quick.time_s]
            self._keep_most("quick_kills", len(recent))

    def _look(self) -> None:
        """At what makes no event."""
        mode, flyer, goals, measures = self._mode, self._flyer, self._goals, self._measures
        measures["within"] = mode.elapsed_s
        if "clear_all" in goals:
            measures["clear_all"] = mode.has_cleared_all
        if "win" in goals and self._is_over:
            measures["win"] = mode.report()["place"] == 1
        if not flyer.is_alive:
            return
        speed_kmh = flyer.plane.speed_mps * KMH_PER_MPS
        measures["no_boost"] += flyer.boosting
        measures["no_brake"] += flyer.plane.flaps > BRAKING
        self._keep_most("top_speed", speed_kmh)
        if mode.clock_s > SETTLING_S:
            self._keep_most("stay_low", flyer.height_m)
            measures["keep_speed"] = min(measures.get("keep_speed", speed_kmh), speed_kmh)
        if (low := goals.get("fly_low")) and low.height_m:
            measures["fly_low"] += LOOK_S * (flyer.height_m < low.height_m)
        if "slipstream" in goals:
            measures["slipstream"] += LOOK_S * (slipstream.strength(flyer) > RIDING)
        if flyer.plane.on_wheels and (strip := self._world.airstrip):
            right_m, _up_m, measures["short_stop"] = strip.local(flyer.position)
            self._keep_most("centre_line", abs(right_m))

    def _keep_most(self, key: str, measure: float) -> None:
        self._measures[key] = max(self._measures[key], measure)

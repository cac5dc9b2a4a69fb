"""A flight as the poses that were flown and the events that happened.

Playing it back runs no rules, so it shows the same after any retuning.
"""

import math
from array import array
from collections import deque
from collections.abc import Mapping, MutableSequence, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from pyglm import glm

from game.world.controls import STEP_S
from game.world.flight.events import Event
from game.world.flight.flyer import Flyer, Target
from game.world.flight.projectiles import MOTORS, Missile
from game.world.flight.track import POSE, POSITION, SAMPLE_S, STEPS_PER_SAMPLE, Track, pose_values
from game.world.flight.world import FlightWorld

# A target is its place in `FlightWorld.targets`, and none is -1.
ARMS = ("target", "lock", "missiles", "rockets", "flares")
MISSILE_COLUMNS = (*POSITION, "target")
FLYER_COLUMNS = (*POSE, "rudder", "boost_left", "health", *ARMS)
UNIT_COLUMNS = (*POSITION, "way_x", "way_y", "way_z")


@dataclass(frozen=True)
class Recording:
    steps: int
    flyers: Sequence[Track]
    units: Sequence[Track]
    # Each with the step in which it happened.
    events: Sequence[tuple[int, Event]]
    # The running score, as the HUD showed it. Replays of version 1 have none, and no events.
    scores: Track | None
    # By their numbers. Each track begins when its missile is fired.
    missiles: Sequence[Track] = ()
    # Of version 1, once its events have been found.
    is_reenacted: bool = False

    @property
    def length_s(self) -> float:
        return self.steps * STEP_S

    def steps_of(self, kind: str, until: float = math.inf) -> list[int]:
        return [step for step, event in self.events if event.kind == kind and step <= until]


class RecorderMark(NamedTuple):
    """How far a recorder had got."""

    steps: int
    lengths: Sequence[int]
    flying: Sequence[Missile]


class Recorder:
    def __init__(self, world: FlightWorld, scores: Mapping[str, float]) -> None:
        self._world, self._score_names = world, tuple(scores)
        # Each track's rows, end to end. They are no work for the garbage collector.
        self._flyers = [array("f") for _ in world.flyers]
        self._units = [array("f") for _ in world.units]
        self._missiles: list[array[float]] = []
        self._flying: list[Missile] = []
        self._scores = array("f")
        self._events: list[tuple[int, Event]] = []
        self.note([], scores)

    def note(
        self, events: Sequence[Event], scores: Mapping[str, float], last: bool = False
    ) -> None:
        """After each step."""
        world = self._world
        for event in events:
            self._events.append((world.steps, event))
        if world.missiles or self._flying:
            self._note_missiles()
        until_sample_s = -world.steps % STEPS_PER_SAMPLE * STEP_S
        if until_sample_s and not last:
            return
        self._steps = world.steps
        for flyer, rows in zip(world.flyers, self._flyers, strict=True):
            # An end between two samples is carried on to the later one's time.
            pose = flyer.pose
            if until_sample_s:
                pose = pose._replace(position=pose.position + flyer.velocity * until_sample_s)
            stores, target = flyer.stores, self._number_of(flyer.target)
            arms = target, flyer.lock, stores.missiles, stores.rockets, stores.flares
            rows.extend((*pose_values(pose), pose.rudder, flyer.boost_left, flyer.health, *arms))
        for unit, rows in zip(world.units, self._units, strict=True):
            rows.extend((*unit.position, *unit.way))
        self._scores.extend(scores.values())

    def recording(self) -> Recording:
        return Recording(
            self._steps,
            [Track(FLYER_COLUMNS, np.array(rows)) for rows in self._flyers],
            [Track(UNIT_COLUMNS, np.array(rows)) for rows in self._units],
            [(step, event) for step, event in self._events if step <= self._steps],
            Track(self._score_names, np.array(self._scores)),
            [Track(MISSILE_COLUMNS, np.array(rows)) for rows in self._missiles],
        )

    def mark(self) -> RecorderMark:
        return RecorderMark(self._steps, [len(each) for each in self._lists()], self._flying)

    def cut_back(self, mark: RecorderMark) -> None:
        """Forgets all that it has noted since."""
        self._steps, self._flying = mark.steps, list(mark.flying)
        for each, length in zip(self._lists(), mark.lengths, strict=False):
            del each[length:]

    def _lists(self) -> list[MutableSequence[Any]]:
        """Those of the missiles come last, as there are ever more of them."""
        tracks = *self._flyers, *self._units, *self._missiles
        return [self._scores, self._events, self._missiles, *tracks]

    def _number_of(self, target: Target | None) -> int:
        if not target:
            return -1
        return target.index + len(self._world.flyers) * (not isinstance(target, Flyer))

    def _note_missiles(self) -> None:
        flying = self._world.missiles
        while len(self._missiles) < self._world.missiles_fired:
            self._missiles.append(array("f"))
        for missile in {each.number: each for each in (*self._flying, *flying.values())}.values():
            rows, until_sample = self._missiles[missile.number], -missile.steps % STEPS_PER_SAMPLE
            if not until_sample or missile.number not in flying:
                # A burst between two samples is carried on to the later one's time.
                place = missile.position + missile.velocity * (until_sample * STEP_S)
                rows.extend((*place, self._number_of(missile.target)))
        self._flying = list(flying.values())


class Playback:
    """Moves a world that is set up like the recorded one."""

    def __init__(self, recording: Recording, world: FlightWorld) -> None:
        self.recording, self._world = recording, world
        self._coming = deque(recording.events)
        # The sample before a relaunch shows the wreck, so none that early may be blended in.
        self._earliest_s = [0.0] * len(world.flyers)
        # Before this step, planes and units move only from sample to sample, which is far quicker.
        self.rough_until = self._placed_at = 0

    @property
    def is_over(self) -> bool:
        return self._world.steps >= self.recording.steps

    def step(self) -> list[Event]:
        world = self._world
        world.advance_clock()
        is_exact = world.steps >= self.rough_until
        if is_exact or world.steps % STEPS_PER_SAMPLE == 0:
            self._place_all(senses=is_exact)
        for missile in world.missiles.values():
            self._place_missile(missile)
        while self._coming and self._coming[0][0] <= world.steps:
            self._happen(self._coming.popleft()[1])
        return world.take_events()

    def skip_to(self, steps: int) -> None:
        """Forward, with only the lasting changes of the events on the way."""
        world, first = self._world, self._world.steps
        if steps <= first:
            return
        fired_at = {number: first - each.steps for number, each in world.missiles.items()}
        while self._coming and self._coming[0][0] <= steps:
            step, event = self._coming.popleft()
            if event.kind in ("shot", "burst"):
                if event.weapon not in MOTORS:
                    continue
                fired_at.setdefault(event.subject, step)
            world.steps, world.time_s = step, step * STEP_S
            self._happen(event)
        world.steps, world.time_s = steps, steps * STEP_S
        self._place_all(senses=True)
        for number, missile in world.missiles.items():
            age_steps = steps - fired_at[number]
            # Twice, so that it knows its velocity.
            missile.steps = max(age_steps - 2, 0)
            while missile.steps < age_steps:
                self._place_missile(missile)
        world.take_events()

    def scores(self) -> dict[str, float]:
        track, steps = self.recording.scores, self._world.steps
        # A score jumps, so it is not blended. At the end it is the last one, whenever that fell.
        return track.sample(-1 if self.is_over else steps // STEPS_PER_SAMPLE) if track else {}

    def hold(self) -> None:
        """At the end, so that drawing between two steps does not tremble."""
        for flyer in self._world.flyers:
            flyer.before = flyer.pose

    def _happen(self, event: Event) -> None:
        world, flyer = self._world, self._world.flyers[event.flyer]
        if event.kind == "crash" and self._placed_at < world.steps and flyer.wreck is None:
            was_killed = flyer.health == 0
            self._place_flyer(flyer, has_leapt=True)
            flyer.health *= not was_killed
        world.happen(event)
        if event.kind == "launch":
            self._earliest_s[event.flyer] = math.ceil(world.steps / STEPS_PER_SAMPLE) * SAMPLE_S

    def _place_all(self, senses: bool) -> None:
        world = self._world
        has_leapt, self._placed_at = self._placed_at < world.steps - 1, world.steps
        for flyer in world.flyers:
            if flyer.wreck is None:
                self._place_flyer(flyer, has_leapt)
                if senses:
                    world.sense(flyer)
        for unit, track in zip(world.units, self.recording.units, strict=False):
            if has_leapt:
                unit.position = track.position_at(world.time_s - STEP_S)
            values = list(track.at(world.time_s).values())
            place, unit.way = glm.dvec3(*values[:3]), glm.dvec3(*values[3:])
            unit.position, unit.velocity = place, (place - unit.position) / STEP_S

    def _place_flyer(self, flyer: Flyer, has_leapt: bool) -> None:
        world, track = self._world, self.recording.flyers[flyer.index]
        time_s = max(world.time_s, self._earliest_s[flyer.index])
        values = track.at(time_s)
        pose = track.pose_at(time_s)._replace(rudder=values.get("rudder", 0))
        if has_leapt:
            # Its velocity follows from where it was a step ago.
            before_s = max(world.time_s - STEP_S, self._earliest_s[flyer.index])
            flyer.pose = pose._replace(position=track.position_at(before_s))
        flyer.take_pose(pose)
        flyer.boost_left = values.get("boost_left", 1)
        flyer.health = values.get("health", flyer.health)
        if "target" in values:
            self._arm(flyer, track.sample(world.steps // STEPS_PER_SAMPLE))

    def _arm(self, flyer: Flyer, values: Mapping[str, float]) -> None:
        target, lock, *stores = (values.get(name, 0) for name in ARMS)
        flyer.target, flyer.lock = self._numbered(target), lock
        flyer.stores.missiles, flyer.stores.rockets, flyer.stores.flares = stores

    def _place_missile(self, missile: Missile) -> None:
        track = self.recording.missiles[missile.number]
        x, y, z, _target = track.at(missile.age_s + STEP_S).values()
        missile.move_to(glm.dvec3(x, y, z))
        if missile.position != missile.before:
            missile.velocity = (missile.position - missile.before) / STEP_S
        missile.target = self._numbered(track.sample(missile.steps // STEPS_PER_SAMPLE)["target"])

    def _numbered(self, number: float) -> Target | None:
        targets = self._world.targets
        return targets[int(number)] if 0 <= number < len(targets) else None

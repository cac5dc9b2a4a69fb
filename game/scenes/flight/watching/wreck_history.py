"""Where each of a replay's wrecks fell and came to rest, for going straight to any time."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from pyglm import glm

from game.scenes.flight.effects.wreckage import (
    MOST_WRECKS,
    SMOULDERS_S,
    FallingPlane,
    Wreckage,
    Wrecks,
)
from game.world.controls import STEP_S
from game.world.flight.events import Event
from game.world.flight.recording import Recording
from game.world.plane.airframe import PlaneModel
from game.world.terrain.ground import Terrain

# A plane that crashed this much earlier than another may still land later.
LONGEST_FALL_STEPS = round(15 / STEP_S)


class Crash(NamedTuple):
    step: int
    event: Event


class WreckOutcome(NamedTuple):
    # The plane's place at each step from the crash until it lands.
    fall: Sequence[glm.dvec3]
    plane: FallingPlane | None
    at_rest: Wreckage
    # Counted from the crash.
    rests_after_steps: int


class WreckHistory:
    """Each wreck is followed to its rest once, when it is first needed."""

    def __init__(self, recording: Recording, models: Sequence[PlaneModel]) -> None:
        self._recording, self._models = recording, models
        self.crashes = [Crash(*each) for each in recording.events if each[1].kind == "crash"]
        self._outcomes: dict[tuple[int, int], WreckOutcome] = {}

    def work_ahead(self, terrain: Terrain) -> None:
        """One more wreck, so that a later seek need not wait for it."""
        if len(self._outcomes) < len(self.crashes):
            unknown = (c for c in self.crashes if (c.step, c.event.flyer) not in self._outcomes)
            if crash := next(unknown, None):
                self.outcome_of(crash, terrain)

    def outcome_of(self, crash: Crash, terrain: Terrain) -> WreckOutcome:
        key = crash.step, crash.event.flyer
        if key not in self._outcomes:
            self._outcomes[key] = _followed(self._begun(crash, terrain))
        return self._outcomes[key]

    def restore(self, wrecks: Wrecks, steps: int, terrain: Terrain) -> dict[int, FallingPlane]:
        """Adds the wrecks as they are at this step. Gives each flyer's last plane that fell."""
        past = [crash for crash in self.crashes if crash.step <= steps]
        oldest_step = past[-MOST_WRECKS:][0].step - LONGEST_FALL_STEPS if past else 0
        lying, planes = [], {}
        for crash in (each for each in past if each.step >= oldest_step):
            # A wreck takes its first step in the step of the crash.
            outcome, age = self.outcome_of(crash, terrain), steps - crash.step + 1
            plane = outcome.plane
            if age >= outcome.rests_after_steps:
                lying.append(wreck := copy(outcome.at_rest))
                wreck.steps += age - outcome.rests_after_steps
            else:
                alone = self._begun(crash, terrain)
                plane = next(iter(alone.falling), None)
                for _step in range(age):
                    alone.step()
                wrecks.falling += alone.falling
                lying += alone.lying
            planes[crash.event.flyer] = plane
        wrecks.lying.extend(sorted(lying, key=lambda wreck: -wreck.steps))
        return {flyer: plane for flyer, plane in planes.items() if plane}

    def _begun(self, crash: Crash, terrain: Terrain) -> Wrecks:
        """That wreck alone, with no smoke."""
        wrecks, flyer = Wrecks(terrain, emit=lambda _burst: None), crash.event.flyer
        pose = self._recording.flyers[flyer].pose_at(crash.step * STEP_S)
        wrecks.add(self._models[flyer], pose, crash.event)
        return wrecks


def _followed(wrecks: Wrecks) -> WreckOutcome:
    plane, fall = next(iter(wrecks.falling), None), []
    while plane and wrecks.falling:
        wrecks.step()
        fall.append(plane.position)
    steps, wreck = len(fall), wrecks.lying[0]
    moving = wreck.fragments
    while moving and wreck.steps * STEP_S < SMOULDERS_S:
        wrecks.step()
        steps += 1
        moving = [each for each in moving if each.velocity.x or each.velocity.y]
    return WreckOutcome(fall, plane, wreck, steps)

"""Counts a player's own flying, for the logbook."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import astuple
from pyglm import glm

from game.world.controls import STEP_S
from game.world.flight.events import Event
from game.world.flight.flyer import Flyer

# The speed is read once in this many steps.
SAMPLE_STEPS = 30
PARKED_BELOW_MPS = 1
Amount = Annotated[float, Meta(ge=0, le=1e15)]
Count = Annotated[int, Meta(ge=0, le=10**15)]


class Totals(Struct):
    flights: Count = 0
    time_s: Amount = 0
    distance_m: Amount = 0
    kills: Count = 0
    landings: Count = 0
    stunts: Count = 0
    crashes: Count = 0

    def __add__(self, other: Totals) -> Totals:
        return Totals(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))


class FlightLog:
    def __init__(self) -> None:
        self._totals = Totals(flights=1)
        self._steps = 0
        # A plane that only taxis and stops has not landed.
        self._has_touched_down = False

    def follow(self, flyer: Flyer, events: Sequence[Event]) -> None:
        """After each step that the player has flown."""
        self._steps += 1
        if self._steps % SAMPLE_STEPS == 0 and flyer.wreck is None:
            speed_mps = glm.length(flyer.plane.velocity)
            if speed_mps > PARKED_BELOW_MPS:
                self._totals.time_s += SAMPLE_STEPS * STEP_S
                self._totals.distance_m += speed_mps * SAMPLE_STEPS * STEP_S
        for event in events:
            if event.flyer == flyer.index:
                self._count(event)

    def take(self) -> Totals:
        """What has been flown since this was last asked."""
        totals, self._totals = self._totals, Totals(flights=1)
        totals.distance_m = round(totals.distance_m)
        return totals

    def _count(self, event: Event) -> None:
        totals = self._totals
        totals.kills += event.kind == "kill"
        totals.crashes += event.kind == "crash"
        totals.stunts += event.kind == "stunt" and event.what != "secret"
        totals.landings += event.kind == "stop" and self._has_touched_down
        if event.kind in ("touchdown", "stop", "launch"):
            self._has_touched_down = event.kind == "touchdown"

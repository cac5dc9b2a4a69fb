"""What every mode builds on."""

import math
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from pyglm import glm

from game.geometry.transforms import FORWARD, UP, direction, heading_of
from game.scenes.breakdown import Source
from game.scenes.flight.venue import Venue
from game.scenes.level import Level
from game.scenes.readouts import Readouts
from game.scenes.scene import Outcome
from game.scenes.scoring import Scoring
from game.world.flight.events import Event
from game.world.flight.flyer import Flyer, Target
from game.world.flight.world import FlightWorld
from game.world.pilots.autopilot import Autopilot
from game.world.pilots.pilot import Briefing, Pilot, Task
from game.world.plane.aircraft import Aircraft
from game.world.plane.dynamics import Plane

# Planes start abreast, to the right and left of the first in turn.
START_GAP_M = 24
PARKED_FROM_END_M = 25
# Long enough to see the crash.
RELAUNCH_AFTER_S = 2.0
# A new plane starts this far above all that lies within this distance ahead.
RELAUNCH_HEIGHT_M, CLEAR_RUN_M = 50, 700
# A slow aircraft starts at no more than this many times its cruising speed.
FASTEST_START = 1.2


class Entrant(NamedTuple):
    """One of the computer's flyers."""

    # With none, it flies what the first player does.
    aircraft: str = ""
    # A colour, in place of the aircraft's own.
    paint: str = ""


def start_speed_mps(venue: Venue, aircraft: Aircraft) -> float:
    start, plane = venue.level.start, Plane(aircraft.flight, UP, FORWARD)
    is_chosen = start.states("speed_mps")
    return (
        start.speed_mps
        if is_chosen
        else min(start.speed_mps, plane.cruise_speed_mps * FASTEST_START)
    )


class Mode:
    """One flyer's try at a level. A restart makes a new one."""

    NAME: ClassVar[str]
    SCORING: ClassVar[Scoring | None] = None
    TASK: ClassVar[Task] = "roam"
    CRASH_ENDS_TRY: ClassVar[bool] = True
    # The attributes that `describe` reads besides the world. A replay records them.
    SHOWN: ClassVar[tuple[str, ...]] = ("score",)

    def __init__(self, venue: Venue, world: FlightWorld, flyer: Flyer) -> None:
        self.venue, self.course = venue, venue.level.course
        self.world, self.flyer = world, flyer
        self.outcome: Outcome = "running"
        self.clock_s = self.score = 0.0
        self.splits: list[float] = []

    @classmethod
    def line_up(cls, level: Level) -> Sequence[Entrant]:
        """The computer's flyers, which come after the players' in every list."""
        return ()

    @classmethod
    def for_each_flyer(cls, venue: Venue, world: FlightWorld) -> Sequence[Mode]:
        return [cls(venue, world, flyer) for flyer in world.flyers]

    @classmethod
    def reckoned_par(cls, level: Level) -> float | None:
        """For a mode in which the autopilot's score would say more of luck than of the level."""
        return None

    @classmethod
    def set_up(cls, venue: Venue, aircraft: Sequence[Aircraft]) -> FlightWorld:
        world, start, way = FlightWorld(venue.terrain), venue.route.places[0], venue.route.ways[0]
        world.air, world.obstacles, world.forest = venue.air, venue.obstacles, venue.scenery.forest
        height_m = venue.terrain.clearance(start)
        for index, each in enumerate(aircraft):
            rank = (index + 1) // 2 * (1 if index % 2 else -1)
            place = start + glm.cross(way, UP) * (rank * START_GAP_M)
            place += UP * max(0, height_m - venue.terrain.clearance(place))
            world.add_flyer(each, place, way * start_speed_mps(venue, each))
        return world

    @property
    def crash_ends_try(self) -> bool:
        """Never where two play, for the other is still flying."""
        return self.CRASH_ENDS_TRY and self.venue.level.players == 1

    @property
    def elapsed_s(self) -> float:
        """With any penalties."""
        return self.clock_s

    @property
    def score_in_hand(self) -> float:
        """With any points that are not banked yet."""
        return self.score

    @property
    def has_cleared_all(self) -> bool:
        """Whether all that could be shot down has been."""
        return False

    def relaunch_when_due(self) -> None:
        """Above the wreck, once the crash has been seen, unless that ends the try."""
        flyer, wreck = self.flyer, self.flyer.wreck
        if wreck is None or self.crash_ends_try:
            return
        if self.clock_s - flyer.wrecked_at_s > RELAUNCH_AFTER_S:
            way = direction(heading_of(flyer.plane.velocity))
            height_m = self.world.terrain.highest_along(wreck, way, CLEAR_RUN_M) + RELAUNCH_HEIGHT_M
            # Two that flew into each other must not come back at the same place.
            height_m += flyer.index * START_GAP_M
            velocity = way * start_speed_mps(self.venue, flyer.aircraft)
            self.world.relaunch(flyer, wreck + UP * (height_m - wreck.y), velocity)

    def briefing(self) -> Briefing:
        task = self.TASK if self.outcome == "running" else "roam"
        return Briefing(
            self.world, self.flyer, task, self.venue.route, self.venue.level.terrain.seed
        )

    def computer_pilot(self) -> Pilot:
        """For a flyer of the line-up."""
        return Autopilot(self.briefing())

    def follow(self, events: Sequence[Event]) -> list[Event]:
        """After each step of the world. Gives the events that scoring adds."""
        if self.outcome != "running":
            return []
        self.clock_s = self.world.time_s
        added = self.judge([event for event in events if event.flyer == self.flyer.index])
        if self.SCORING and self.crash_ends_try and self.flyer.wreck is not None:
            self.outcome = "failed"
        return added

    def judge(self, events: Sequence[Event]) -> list[Event]:
        """Scores this flyer's events."""
        return []

    @property
    def shown(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in self.SHOWN}

    def show(self, recorded: Mapping[str, float]) -> None:
        """In a replay, in place of `follow`."""
        self.clock_s = self.world.time_s
        for name in self.SHOWN:
            setattr(self, name, recorded.get(name, 0))

    def describe(self, readouts: Readouts) -> None:
        """Add the mode's own read-outs. They may be shown for the rest of the beat."""

    def mark(self, readouts: Readouts) -> None:
        """After `describe`, and then for every frame: add the marks on what moves."""

    def details(self) -> list[tuple[str, str]]:
        """For the results screen."""
        return []

    def sources(self) -> list[Source]:
        """Of its points."""
        return []

    def objectives(self) -> Sequence[Target]:
        """In combat, the foes that must be destroyed and the friends that must be kept safe."""
        return ()

    def report(self) -> Mapping[str, object]:
        """More keys for `simulate`."""
        return {}

    def time_left(self) -> str:
        return f"{max(0, math.ceil(self.course.time_limit_s - self.clock_s))}"

"""Free flight, which is also what every other mode builds on."""

import math
from dataclasses import dataclass
from typing import ClassVar

from pyglm import glm

from game.frame import Frame
from game.geometry.transforms import UP, direction
from game.scenes.flight.flyer import Flyer
from game.scenes.flight.stage import Stage
from game.scenes.level import Level
from game.scenes.readouts import Readouts
from game.scenes.scene import Event, Outcome, Scoring
from game.world.controls import Controls
from game.world.course.airstrip import Airstrip
from game.world.course.route import Route
from game.world.plane.autopilot import Autopilot
from game.world.plane.dynamics import Plane


@dataclass(frozen=True)
class Venue:
    """All that stays the same from one try to the next."""

    level: Level
    stage: Stage
    route: Route
    airstrip: Airstrip | None = None


class Free:
    """One try at a level. A restart makes a new one."""

    SCORING: ClassVar[Scoring | None] = None
    # Whether a crash ends the try.
    FATAL = True

    def __init__(self, venue: Venue, events: list[Event]) -> None:
        self.venue, self.events = venue, events
        self.stage, self.route, self.course = venue.stage, venue.route, venue.level.course
        self.outcome: Outcome = "running"
        self.clock_s = self.score = 0.0
        self.splits: list[float] = []
        self.rival_splits: list[float] = []
        self.cause = ""
        self.roamer = Autopilot(self.stage.terrain, venue.level.terrain.seed)

    def new_flyer(self) -> Flyer:
        velocity = self.route.ways[0] * self.venue.level.start.speed_mps
        return Flyer(self.stage.aircraft.flight, self.stage.terrain, self.route.places[0], velocity)

    def safe_flyer(self, wreck: glm.dvec3, heading: float) -> Flyer:
        """Above the wreck, and clear of all that lies just ahead."""
        way, terrain = direction(heading), self.stage.terrain
        ahead = (wreck + way * metres for metres in range(0, 700, 20))
        rise = max(terrain.surface(place.x, place.z) for place in ahead) + 60 - wreck.y
        velocity = way * self.venue.level.start.speed_mps
        return Flyer(self.stage.aircraft.flight, terrain, wreck + UP * rise, velocity)

    def engage_autopilot(self, plane: Plane) -> None:
        self.roamer = Autopilot(self.stage.terrain, self.venue.level.terrain.seed)

    def autopilot(self, plane: Plane) -> Controls:
        return self.roamer.controls(plane)

    def move(self, flyer: Flyer, controls: Controls) -> glm.dvec3 | None:
        """One step. Gives the place of a crash."""
        flyer.fly(controls)
        return flyer.impact()

    def judge(self, flyer: Flyer | None, firing: bool) -> None:
        """After each step. There is no flyer while the plane is a wreck."""

    def crashed(self) -> None:
        if self.SCORING and self.FATAL and self.outcome == "running":
            self.outcome = "failed"

    def decorate(self, frame: Frame) -> None:
        """Add the course's things to the frame."""

    def describe(self, readouts: Readouts, flyer: Flyer) -> None:
        """Add the mode's own read-outs."""

    def details(self) -> list[tuple[str, str]]:
        """For the results screen."""
        return []


def countdown(seconds: float) -> str:
    return f"{max(0, math.ceil(seconds))}"

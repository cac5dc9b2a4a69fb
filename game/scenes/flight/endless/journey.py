"""The two worlds that an endless run holds: the one being flown, and one in the making."""

import weakref
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, Protocol

from game import memory
from game.frame import Frame, View
from game.geometry.transforms import facing
from game.scenes.flight.endless.paced_job import PacedJob
from game.scenes.flight.look.stage import Stage
from game.scenes.flight.player.chart import Chart
from game.scenes.flight.venue import Venue
from game.scenes.level import Level
from game.world.plane.airframe import PlaneModel
from game.world.terrain.generators import Progress


class Worlds(Protocol):
    """Which worlds a run goes through. Each is known by a level of its own."""

    def first(self, seed: int) -> Level: ...
    def after(self, level: Level) -> Level: ...
    def make(self, level: Level, progress: Progress) -> Venue: ...


class Leg(NamedTuple):
    """A world, with all that is too slow to make between two frames."""

    level: Level
    venue: Venue
    stage: Stage
    chart: Chart
    # The land as it is first seen, for the renderer to get ready.
    arrival: Frame

    @classmethod
    def of(cls, level: Level, venue: Venue, stage: Stage) -> Leg:
        land, route = venue.scenery.land, venue.route
        # Both are made when they are first asked for.
        venue.air, venue.obstacles  # noqa: B018
        view = View(route.places[0], facing(route.ways[0]))
        shadows = venue.scenery.shadows.map
        arrival = Frame(
            view, fog=stage.fog_control.fog, sky=venue.scenery.sky, land=land, shadows=shadows
        )
        chart = Chart(venue.terrain, venue.level.ground, route, False)
        return cls(level, venue, stage, chart, arrival)


def _make(worlds: Worlds, level: Level, models: Sequence[PlaneModel], progress: Progress) -> Leg:
    venue = worlds.make(level, progress)
    # Cycles that the making left behind would hold this land long after its portal.
    memory.collect()
    return Leg.of(level, venue, Stage(venue, models))


def _wind_up(job: weakref.ref[PacedJob[Leg]]) -> None:
    if running := job():
        running.wind_up()


class Journey:
    def __init__(self, worlds: Worlds, first: Leg) -> None:
        self.worlds = worlds
        self._coming: tuple[Level, PacedJob[Leg]] | None = None
        self._arrive(first)

    def prepare(self, level: Level) -> None:
        """Begins to make this world, in the place of any other that is not being flown."""
        if level == self.here.level or (self._coming and self._coming[0] == level):
            return
        if self._coming:
            self._coming[1].abandon()
        job = PacedJob(partial(_make, self.worlds, level, self.here.stage.models))
        self._coming = level, job
        # For when the player leaves the level. A strong reference would keep its world for good.
        weakref.finalize(self, _wind_up, weakref.ref(job))

    def is_ready(self, level: Level) -> bool:
        coming = self._coming
        return level == self.here.level or bool(coming and coming[0] == level and coming[1].is_done)

    def hurry(self) -> None:
        if self._coming:
            self._coming[1].hurry()

    def go_to(self, level: Level) -> Venue:
        """Waits for it if need be, so that no flight depends on how fast a thread was."""
        self.prepare(level)
        if self._coming and level != self.here.level:
            job, self._coming = self._coming[1], None
            self._arrive(job.result())
        return self.here.venue

    def go_on(self) -> Venue:
        return self.go_to(self.beyond)

    def upcoming(self) -> Frame | None:
        leg = self._coming[1].peek() if self._coming else None
        return leg.arrival if leg else None

    def _arrive(self, leg: Leg) -> None:
        self.here, self.beyond = leg, self.worlds.after(leg.level)

"""Through the rings, against the clock."""

from pyglm import glm

from game.frame import Frame, Item, Shape
from game.geometry.transforms import facing, pose
from game.scenes.flight import props
from game.scenes.flight.flyer import Flyer
from game.scenes.flight.modes.free import Venue
from game.scenes.flight.modes.routed import Routed
from game.scenes.readouts import Marker, Readouts
from game.scenes.scene import Event, Scoring, clock
from game.world.particles import CLEAR, Puffs

MISS_COSTS_S = 4
# Passing a ring's plane farther off than this is not a try at it, as on a winding course.
MISSED_WITHIN_M = 450
WINGS_M = 4
RINGS_SHOWN = 3
SPLIT_SHOWN_S = 2.5
SPARKLE = (Puffs(16, Shape.STAR, 0.7, (1.1, 0.3), ((1, 0.8, 0.4, 0), CLEAR), 42, drag_per_s=0.6),)


class Race(Routed):
    SCORING = Scoring(clock, lower_wins=True, shares=(1.04, 1.2, 1.75))

    def __init__(self, venue: Venue, events: list[Event]) -> None:
        super().__init__(venue, events)
        self.rings = [(self.route.places[at], self.route.ways[at]) for at in self.route.gates]
        size = glm.dvec3(self.course.ring_radius_m)
        self._transforms = [glm.scale(pose(place, facing(way)), size) for place, way in self.rings]
        self.missed = 0
        self._news, self._news_until_s = "", 0.0

    def judge(self, flyer: Flyer | None, firing: bool) -> None:
        self.score = round(self.clock_s + self.missed * MISS_COSTS_S, 2)
        passed = len(self.splits)
        if flyer is None:
            return
        for index in range(passed, min(passed + RINGS_SHOWN, len(self.rings))):
            off_m = self._crossing(index, flyer)
            through = off_m < self.course.ring_radius_m + WINGS_M
            if through or (index == passed and off_m < MISSED_WITHIN_M):
                self._pass(index + 1 - passed, through, flyer)
                break

    def decorate(self, frame: Frame) -> None:
        ahead = self._transforms[len(self.splits) :][:RINGS_SHOWN]
        frame.items += [Item(props.ring(not n), transform) for n, transform in enumerate(ahead)]

    def describe(self, readouts: Readouts, flyer: Flyer) -> None:
        passed = len(self.splits)
        readouts.tallies = [("Time", clock(self.score)), ("Rings", f"{passed} / {len(self.rings)}")]
        if self.clock_s < self._news_until_s:
            readouts.status = self._news
        if passed < len(self.rings):
            place = self.rings[passed][0]
            metres = round(glm.distance(place, flyer.pose.position), -1)
            readouts.markers = [
                Marker(place, f"{metres:.0f} m", self.course.ring_radius_m * 1.4, True)
            ]

    def details(self) -> list[tuple[str, str]]:
        return [("Rings missed", f"{self.missed}  (+{self.missed * MISS_COSTS_S} s)")]

    def _crossing(self, index: int, flyer: Flyer) -> float:
        """How far from the ring's centre the latest step went through its plane."""
        centre, way = self.rings[index]
        after = glm.dot(flyer.pose.position - centre, way)
        if after < 0 or (before := glm.dot(flyer.before.position - centre, way)) >= 0:
            return float("inf")
        point = glm.mix(flyer.before.position, flyer.pose.position, before / (before - after))
        return glm.distance(point, centre)

    def _pass(self, count: int, through: bool, flyer: Flyer) -> None:
        lost = count - through
        self.missed += lost
        self.score = round(self.clock_s + self.missed * MISS_COSTS_S, 2)
        self.splits += [self.score] * count
        self._news = f"MISSED  +{lost * MISS_COSTS_S} s" if lost else clock(self.score)
        if len(self.rival_splits) >= len(self.splits) and not lost:
            gap = self.score - self.rival_splits[len(self.splits) - 1]
            self._news = f"{abs(gap):.2f} s {'BEHIND' if gap > 0 else 'AHEAD'}"
        self._news_until_s = self.clock_s + SPLIT_SHOWN_S
        self.events.append(Event("ring" if through else "miss"))
        if through:
            self.stage.burst(SPARKLE, flyer.pose.position, flyer.plane.velocity)
        if len(self.splits) == len(self.rings):
            self.outcome = "finished"

"""Down onto the airstrip: softly, on the centre line, and stopped short."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.geometry.transforms import clamp, direction
from game.i18n import N_, _
from game.scenes.breakdown import Source
from game.scenes.flight.modes.mode import Mode
from game.scenes.flight.venue import Venue
from game.scenes.readouts import Banner, Marker, Readouts
from game.scenes.scoring import Scoring, points
from game.world.course import deck
from game.world.course.airstrip import HALF_WIDTH_M, LENGTH_M, Airstrip
from game.world.flight import rings
from game.world.flight.engine_limits import EngineLimits
from game.world.flight.events import Event
from game.world.flight.world import FlightWorld
from game.world.pilots import lander
from game.world.plane.aircraft import Aircraft


class Mark(NamedTuple):
    """Full points at `best`, falling evenly to none at `worst`."""

    points: int
    best: float
    worst: float

    def of(self, value: float) -> int:
        return round(self.points * clamp((self.worst - value) / (self.worst - self.best), 0, 1))


SINK = Mark(points=40, best=1.2, worst=8)
CENTRE_LINE = Mark(points=30, best=2, worst=HALF_WIDTH_M)
ROLLOUT = Mark(points=30, best=480, worst=LENGTH_M)
DECK_ROLLOUT = ROLLOUT._replace(best=150, worst=320)
# "On the slope" allows this error at the threshold, and more by this angle farther out.
SLOPE_TOLERANCE_M, SLOPE_TOLERANCE_RAD = 6, 0.015
FLARE_WITHIN_M, FLARE_BELOW_M = 120, 25
MISSED_RING_POINTS = 5


def _follow_the_ship(venue: Venue, world: FlightWorld) -> None:
    if venue.level.lands_on == "carrier":
        carrier, plane = deck.first_carrier(venue.landmarks), world.flyers[0].plane
        speed_mps = lander.approach_speed_mps(plane)
        world.airstrip = (
            deck.strip_of(carrier, world.time_s)
            if plane.on_wheels
            else deck.strip_on_arrival(carrier, world.time_s, plane.position, speed_mps)
        )


class Landing(Mode):
    NAME, TASK = N_("Landing"), "land"
    SCORING = Scoring(points, lower_wins=False, shares=(1.08, 1, 0.8, 0.3), most=100)
    _sink_mps = _off_centre_m = _stopped_at_m = 0.0

    @classmethod
    def set_up(cls, venue: Venue, aircraft: Sequence[Aircraft]) -> FlightWorld:
        world = super().set_up(venue, aircraft)
        world.airstrip, world.eases_touchdown = venue.airstrip, False
        if venue.level.course.fuel_s is not None:
            world.limits = EngineLimits(fuel_s=venue.level.course.fuel_s)
        _follow_the_ship(venue, world)
        strip = world.airstrip
        assert strip
        if venue.level.is_led_in:
            world.rings = rings.along(venue.route, venue.level.course, venue.terrain)
            return world
        for flyer in world.flyers:
            plane = flyer.plane
            plane.velocity = direction(strip.heading, -strip.slope) * lander.approach_speed_mps(
                plane
            )
            plane.throttle = plane.spool = lander.approach_throttle(plane, strip)
        return world

    @property
    def strip(self) -> Airstrip:
        assert self.world.airstrip
        return self.world.airstrip

    @property
    def _rings_lost(self) -> int:
        """With those that were left out by landing early."""
        return len(self.world.rings) - self.flyer.rings_passed + self.flyer.rings_missed

    def show(self, recorded: Mapping[str, float]) -> None:
        super().show(recorded)
        _follow_the_ship(self.venue, self.world)

    def judge(self, events: Sequence[Event]) -> list[Event]:
        _follow_the_ship(self.venue, self.world)
        if self.flyer.plane.on_wheels:
            right_m, _up_m, self._stopped_at_m = self.strip.local(self.flyer.plane.position)
            self._off_centre_m = max(self._off_centre_m, abs(right_m))
        for event in events:
            if event.kind == "touchdown":
                self._sink_mps = event.amount
            elif event.kind == "stop" and not self.strip.is_under(event.place):
                self.outcome = "failed"
            elif event.kind == "stop":
                self.outcome = "finished"
                earned = sum(mark.of(value) for _label, mark, value in self._marks())
                self.score = max(earned - self._rings_lost * MISSED_RING_POINTS, 0)
        return []

    def describe(self, readouts: Readouts) -> None:
        plane = self.flyer.plane
        right_m, up_m, along_m = self.strip.local(self.flyer.pose.position)
        side = _("Right by {metres:.0f} m") if right_m > 0 else _("Left by {metres:.0f} m")
        side = side if round(right_m) else _("On it")
        readouts.tallies = [
            (_("Sink"), _("{speed:z.1f} m/s").format(speed=-plane.ground_velocity.y)),
            (_("Centre line"), side.format(metres=abs(right_m))),
        ]
        tolerance_m = SLOPE_TOLERANCE_M + max(-along_m, 0) * SLOPE_TOLERANCE_RAD
        above = (up_m - self.strip.slope_m(along_m)) / tolerance_m
        if self.outcome == "failed":
            readouts.banner = Banner(_("Off the runway"), _("{restart} flies again"))
        elif plane.on_wheels:
            readouts.status = _("HOLD {brake} TO BRAKE")
        elif (passed := self.flyer.rings_passed) < len(self.world.rings):
            ring, taken = self.world.rings[passed], passed - self.flyer.rings_missed
            readouts.tallies = [(_("Rings"), f"{taken} / {len(self.world.rings)}")]
            readouts.markers = [Marker(ring.centre, "", ring.radius_m * 1.4, is_goal=True)]
        elif along_m > -FLARE_WITHIN_M and up_m < FLARE_BELOW_M:
            readouts.status = _("EASE THE NOSE UP")
        else:
            mend = _("TOO HIGH: NOSE DOWN") if above > 0 else _("TOO LOW: NOSE UP")
            readouts.status = mend if abs(above) > 1 else _("ON THE SLOPE")
            readouts.markers = [
                Marker(self.strip.place(0, 0, self.strip.aim_m), _("Runway"), 8, is_goal=True)
            ]

    def details(self) -> list[tuple[str, str]]:
        rows = [
            (label.format(value), f"{mark.of(value)} / {mark.points}")
            for label, mark, value in self._marks()
        ]
        lost = self._rings_lost
        return rows + [(_("Rings missed"), f"{lost}  (−{lost * MISSED_RING_POINTS})")] * bool(lost)

    def sources(self) -> list[Source]:
        labels = _("Touchdown"), _("Centre line"), _("Rollout")
        return [
            Source(label, mark.of(value), mark.points)
            for label, (_figure, mark, value) in zip(labels, self._marks(), strict=True)
        ]

    def _marks(self) -> list[tuple[str, Mark, float]]:
        is_deck = self.venue.level.lands_on == "carrier"
        return [
            (_("Sink {:.1f} m/s"), SINK, self._sink_mps),
            (_("Centre line {:.1f} m"), CENTRE_LINE, self._off_centre_m),
            (_("Stopped at {:.0f} m"), DECK_ROLLOUT if is_deck else ROLLOUT, self._stopped_at_m),
        ]

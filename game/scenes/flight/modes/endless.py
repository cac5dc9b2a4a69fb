"""One life through solid gateways that narrow. A clock makes sure that none are skipped."""

from collections.abc import Callable, Sequence

from pyglm import glm

from game.i18n import N_, _
from game.scenes.breakdown import Source
from game.scenes.flight.modes.daring import Daring
from game.scenes.flight.scores.combo import STUNT_HOLDS_S, Combo
from game.scenes.flight.venue import Venue
from game.scenes.level import Level
from game.scenes.readouts import Marker, Readouts
from game.scenes.scoring import Scoring, clock, points
from game.world.controls import STEP_S
from game.world.course import gauntlet
from game.world.flight.events import Event, ScoreKind
from game.world.flight.flyer import Flyer
from game.world.flight.obstacles import Obstacles
from game.world.flight.track import STEPS_PER_SAMPLE
from game.world.flight.world import FlightWorld
from game.world.pilots.pilot import Briefing
from game.world.terrain.ground import Terrain

# A gate gives the time that the way to the next one takes at this share of the aircraft's cruising
# speed. The share grows without end, so every run ends.
FIRST_PACE, PACE_PER_KM = 0.7, 0.004
# A full clock lasts this far at cruising speed.
FULL_CLOCK_M = 1750
GATE_POINTS, BULLSEYE_POINTS, PORTAL_POINTS = 50, 150, 500
# As a share of a gate's radius.
BULLSEYE = 0.35
# About what the autopilot scores.
POINTS_PER_M = 3.1


class GateCombo(Combo):
    """Each gate banks the combo's points, and its multiplier runs on."""

    # What the gates have banked since the multiplier began.
    _chain = 0
    # Of what is banked.
    for_gates = 0

    def enter(self, terrain: Terrain) -> None:
        self._terrain = terrain

    def reward(self, worth: int) -> int:
        earned = worth * self.multiplier
        self._chain += self._pay_in() + earned
        self.points, self.banked, self.for_gates = 0, self.banked + earned, self.for_gates + earned
        self.best, self._open_for_s = max(self.best, self._chain), STUNT_HOLDS_S
        return earned

    def _end(self, how: ScoreKind) -> list[Event]:
        self._chain = 0
        return super()._end(how)


class Endless(Daring):
    NAME, TASK, REACH_M = N_("Endless"), "endless", 70
    # It has a top ten and no medals, unless it has a last world.
    SCORING = Scoring(points, lower_wins=False, shares=(1.1, 1, 0.55, 0.15))
    SHOWN = (*Daring.SHOWN, "left_s", "flown_m")
    COMBO_SHOWN_FROM = 1
    combo: GateCombo
    # The scene sets this. It gives the world beyond the portal, and waits for it if need be.
    onward: Callable[[], Venue]

    def __init__(self, venue: Venue, world: FlightWorld, flyer: Flyer) -> None:
        super().__init__(venue, world, flyer)
        self.combo = GateCombo(flyer, world.terrain, self.REACH_M)
        self.seed = venue.level.terrain.seed
        self.left_s = self._full_clock_s = FULL_CLOCK_M / flyer.plane.cruise_speed_mps
        self.worlds = self.gates = self._missed = 0
        self.entered_at_s = 0.0
        self._is_in_portal = False
        self.enter(venue, flown_m=0)

    @classmethod
    def reckoned_par(cls, level: Level) -> float:
        """The autopilot would have to wait for each world to be made."""
        return POINTS_PER_M * level.course.length_m * (level.course.worlds or 1)

    def briefing(self) -> Briefing:
        return super().briefing()._replace(route=self.gauntlet.route)

    def follow(self, events: Sequence[Event]) -> list[Event]:
        added = super().follow(events)
        if self.outcome == "failed":
            # A crash is how most runs end, and they keep their score.
            self.outcome = "finished"
        return added

    def judge(self, events: Sequence[Event]) -> list[Event]:
        added = []
        self.left_s = max(0, self.left_s - STEP_S)
        for event in events:
            if event.kind == "ring":
                added += self._pass_gate(event)
            elif event.kind == "miss":
                self._missed += 1
                added += self.combo.bank()
        self._is_in_portal |= self._crosses_portal()
        if self.flyer.wreck is not None or not (self.left_s or self._is_in_portal):
            self.outcome = "finished"
        elif self._is_in_portal and self.worlds == self.course.worlds:
            self.outcome = "finished"
            self.combo.reward(PORTAL_POINTS)
        # The jump comes right after a sample of the recording, so that a replay blends none of it.
        elif self._is_in_portal and self.world.steps % STEPS_PER_SAMPLE == 1:
            added.append(self._jump())
        return added + super().judge(events)

    def move_on(self) -> None:
        """Puts the next world in the place of this one. A replay calls this too."""
        self.enter(self.onward(), self.gauntlet.distances_m[-1])

    def describe(self, readouts: Readouts) -> None:
        super().describe(readouts)
        readouts.tallies = [
            (_("Time left"), f"{self.left_s:.1f}"),
            (_("Score"), points(self.score)),
        ]
        ahead = self.gauntlet.rings[self.flyer.rings_passed :]
        goal, label = (ahead[0], "") if ahead else (self.gauntlet.portal, _("Portal"))
        readouts.markers = [Marker(goal.centre, label, goal.radius_m * 1.4, is_goal=True)]

    def sources(self) -> list[Source]:
        (close, *others), for_gates = super().sources(), self.combo.for_gates
        return [
            Source(_("Gates and portals"), for_gates),
            close._replace(points=close.points - for_gates),
            *others,
        ]

    def details(self) -> list[tuple[str, str]]:
        return [
            (_("Time"), clock(self.clock_s)),
            (_("Worlds"), str(self.worlds)),
            (_("Gates"), f"{self.gates} / {self.gates + self._missed}"),
            (_("Best combo"), points(self.combo.best)),
            (_("Seed"), str(self.seed)),
        ]

    def enter(self, venue: Venue, flown_m: float) -> None:
        """`flown_m` is the length of the course in the worlds before this one."""
        world, self.venue, self.flown_m = self.world, venue, flown_m
        self.gauntlet = gauntlet.lay(
            venue.route, venue.terrain, venue.scenery.forest, self.course, flown_m
        )
        world.terrain, world.air = venue.terrain, venue.air
        standing = [*venue.landmarks, *self.gauntlet.gateways]
        world.obstacles = Obstacles(standing, venue.terrain.span_m)
        world.forest, world.rings = venue.scenery.forest, self.gauntlet.rings
        self.combo.enter(venue.terrain)
        self.flyer.rings_passed, self._is_in_portal = 0, False
        self.worlds, self.entered_at_s = self.worlds + 1, world.time_s

    def _pass_gate(self, event: Event) -> list[Event]:
        here_m, next_m = self.gauntlet.distances_m[event.subject : event.subject + 2]
        self._refill(next_m - here_m, here_m)
        self.gates += 1
        ring = self.gauntlet.rings[event.subject]
        off_m = ring.crossed_at(self.flyer.before.position, event.place)
        if off_m < ring.radius_m * BULLSEYE:
            return [event._replace(kind="bullseye", amount=self.combo.reward(BULLSEYE_POINTS))]
        self.combo.reward(GATE_POINTS)
        return []

    def _refill(self, way_m: float, flown_m: float) -> None:
        pace_mps = self.flyer.plane.cruise_speed_mps * (FIRST_PACE + PACE_PER_KM * flown_m / 1000)
        self.left_s = min(self._full_clock_s, self.left_s + way_m / pace_mps)

    def _crosses_portal(self) -> bool:
        """Either way, so that a pilot who has missed it can turn back."""
        portal, ends = self.gauntlet.portal, (self.flyer.before.position, self.flyer.pose.position)
        return min(portal.crossed_at(*ends), portal.crossed_at(*ends[::-1])) < portal.radius_m

    def _jump(self) -> Event:
        """The plane comes out level, mended, with a full tank and clock, as fast as it went in."""
        flyer, before = self.flyer, self.flyer.plane
        self.left_s = self._full_clock_s
        self.move_on()
        start, way = self.gauntlet.route.places[0], self.gauntlet.route.ways[0]
        self.world.relaunch(flyer, glm.dvec3(start), way * before.speed_mps)
        plane = flyer.plane
        plane.throttle, plane.spool = before.throttle, before.spool
        plane.afterburner = before.afterburner
        earned = self.combo.reward(PORTAL_POINTS)
        return Event("portal", start, flyer.index, subject=self.worlds, amount=earned)

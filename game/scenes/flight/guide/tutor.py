"""Takes a player through a level's lessons, and waits for each to be done."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pyglm import glm

from game.geometry.transforms import UP
from game.i18n import N_, _
from game.scenes.flight.modes.mode import RELAUNCH_AFTER_S, Mode, start_speed_mps
from game.scenes.flight.venue import Venue
from game.scenes.lessons import Lesson, Moment
from game.scenes.readouts import Advice
from game.scenes.scene import Cue
from game.world.controls import STEP_S, Controls
from game.world.flight import aiming
from game.world.flight.events import Event
from game.world.flight.flyer import Flyer
from game.world.flight.weapons import DECOYS_WITHIN_M
from game.world.flight.world import FlightWorld
from game.world.plane.aircraft import Aircraft

PRAISES = (N_("Good!"), N_("That's it!"), N_("Well done!"), N_("Nicely flown!"))
PRAISE_S, SECONDS_PER_LETTER = 0.9, 0.035
STICK_MOVED = 0.02
BANKED_RAD, CLIMBING_MPS, LOW_M, FLARE_M = 0.3, 5, 60, 10
SLOW_THROTTLE, FULL_THROTTLE = 0.5, 0.95
STEPS_PER_LOOK = 6
# A practice flight starts this far above all that lies within this distance ahead.
PRACTICE_HEIGHT_M, PRACTICE_RUN_M = 160, 2500


class Deed(NamedTuple):
    """It is done once the control is given, the plane has answered, and that has lasted."""

    control: Callable[[Controls], bool] = lambda hands: True
    state: Callable[[Flyer], bool] = lambda flyer: True
    lasts_s: float = STEP_S
    # The kind of event that does it, and its weapon if that matters.
    event: tuple[str, ...] = ()


DEEDS = {
    "left": Deed(lambda h: h.roll < -STICK_MOVED, lambda f: f.plane.bank < -BANKED_RAD, 0.7),
    "right": Deed(lambda h: h.roll > STICK_MOVED, lambda f: f.plane.bank > BANKED_RAD, 0.7),
    "up": Deed(lambda h: h.pitch > STICK_MOVED, lambda f: f.velocity.y > CLIMBING_MPS, 0.25),
    "down": Deed(lambda h: h.pitch < -STICK_MOVED, lambda f: f.velocity.y < -CLIMBING_MPS, 0.1),
    "boost": Deed(lambda hands: hands.boost, lasts_s=1.2),
    "brake": Deed(lambda hands: hands.brake, lasts_s=1),
    "barrel": Deed(lambda hands: hands.barrel),
    "fire": Deed(lambda hands: hands.fire, lasts_s=0.5),
    "missile": Deed(lambda hands: hands.missile, event=("shot", "missile")),
    "rocket": Deed(lambda hands: hands.rocket),
    "flare": Deed(lambda hands: hands.flare),
    "slower": Deed(state=lambda flyer: flyer.plane.throttle <= SLOW_THROTTLE),
    "faster": Deed(state=lambda flyer: flyer.plane.throttle >= FULL_THROTTLE),
    "low": Deed(state=lambda flyer: flyer.height_m < LOW_M, lasts_s=1.5),
    "lock": Deed(state=lambda flyer: flyer.lock >= 1),
    "ring": Deed(event=("ring",)),
    "kill": Deed(event=("kill",)),
}


def has_come(moment: Moment, world: FlightWorld, flyer: Flyer) -> bool:
    match moment:
        case "lock":
            return flyer.lock >= 1 and flyer.stores.missiles >= 1
        case "in sight":
            foes = world.foes_of(flyer) if world.is_armed else world.live_units
            return aiming.in_sight(flyer, foes) is not None
        case "missile near":
            away = (glm.distance(m.position, flyer.position) for m in world.missiles_after(flyer))
            return any(metres < DECOYS_WITHIN_M for metres in away)
        case "runway near":
            is_over = bool(world.airstrip and world.airstrip.is_under(flyer.position))
            return is_over and flyer.height_m < FLARE_M and not flyer.plane.on_wheels
        case "on wheels":
            return flyer.plane.on_wheels


class Practice(Mode):
    """A level's land with no course and no clock, on which a crash costs nothing."""

    NAME, CRASH_ENDS_TRY = N_("Practice"), False

    @classmethod
    def set_up(cls, venue: Venue, aircraft: Sequence[Aircraft]) -> FlightWorld:
        world = super().set_up(venue, aircraft)
        world.place(world.flyers[0], *_practice_start(venue, aircraft[0]))
        return world

    def judge(self, events: Sequence[Event]) -> list[Event]:
        flyer = self.flyer
        if flyer.wreck is not None and self.clock_s > flyer.wrecked_at_s + RELAUNCH_AFTER_S:
            self.world.relaunch(flyer, *_practice_start(self.venue, flyer.aircraft))
        return []


def _practice_start(venue: Venue, aircraft: Aircraft) -> tuple[glm.dvec3, glm.dvec3]:
    place, way = venue.route.places[0], glm.normalize(venue.route.ways[0] * glm.dvec3(1, 0, 1))
    height_m = venue.terrain.highest_along(place, way, PRACTICE_RUN_M) + PRACTICE_HEIGHT_M
    return place + UP * (height_m - place.y), way * start_speed_mps(venue, aircraft)


class Tutor:
    """It lasts from one try to the next, so that no lesson is given twice."""

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self._count = len(lessons)
        self._in_turn = sorted((e for e in lessons if not e.when), key=lambda e: not e.practice)
        self._at_moments = [each for each in lessons if each.when]
        self._stopped_for: Lesson | None = None
        self._done_s = self._praise_left_s = 0.0
        self._praised: Lesson | None = None

    @property
    def _current(self) -> Lesson | None:
        return self._stopped_for or self._praised or next(iter(self._in_turn), None)

    @property
    def is_practising(self) -> bool:
        return bool(self._current and self._current.practice)

    @property
    def is_done(self) -> bool:
        return not (self._current or self._at_moments)

    def begin(self) -> None:
        """For each try, and after a rewind."""
        self._stopped_for = None

    def holds(self, hands: Controls) -> bool:
        """Before each step: whether the flight must go on standing still."""
        return bool(self._stopped_for and not DEEDS[self._stopped_for.until].control(hands))

    def follow(self, mode: Mode, events: Sequence[Event], hands: Controls) -> list[Cue]:
        """After each step."""
        if lesson := self._stopped_for:
            self._stopped_for = None
            self._at_moments.remove(lesson)
            return self._praise(lesson)
        flyer, cues = mode.flyer, []
        if self._praised:
            self._praise_left_s -= STEP_S
            self._praised = self._praised if self._praise_left_s > 0 else None
        elif self._in_turn and flyer.is_alive:
            deed = DEEDS[self._in_turn[0].until]
            self._done_s += STEP_S * _is_doing(deed, flyer, events, hands)
            if self._done_s >= deed.lasts_s:
                self._done_s, cues = 0, self._praise(self._in_turn.pop(0))
        is_open = flyer.is_alive and mode.outcome == "running" and not self.is_practising
        if is_open and mode.world.steps % STEPS_PER_LOOK == 0:
            due = (e for e in self._at_moments if e.when and has_come(e.when, mode.world, flyer))
            self._stopped_for = next(due, None)
        return cues

    def advice(self) -> Advice | None:
        if not (lesson := self._current):
            return None
        done = self._count - len(self._in_turn) - len(self._at_moments)
        is_praise = lesson is self._praised
        title = _("LESSON {number} / {count}")
        title = title.format(number=done + (not is_praise), count=self._count)
        if is_praise:
            return Advice(title, _(lesson.praise or PRAISES[done % len(PRAISES)]), 1, tone="good")
        if lesson.when:
            title = _("{lesson} · THE FLIGHT WAITS FOR YOU").format(lesson=title)
        share = 0 if lesson.when else self._done_s / DEEDS[lesson.until].lasts_s
        return Advice(title, _(lesson.say), share, aside=_("{proceed} skips the lessons"))

    def _praise(self, lesson: Lesson) -> list[Cue]:
        self._praised = lesson
        self._praise_left_s = PRAISE_S + len(lesson.praise) * SECONDS_PER_LETTER
        return [Cue("goal")]


def _is_doing(deed: Deed, flyer: Flyer, events: Sequence[Event], hands: Controls) -> bool:
    if deed.event:
        own = (event for event in events if event.flyer == flyer.index)
        return any((event.kind, event.weapon)[: len(deed.event)] == deed.event for event in own)
    return deed.control(hands) and deed.state(flyer)

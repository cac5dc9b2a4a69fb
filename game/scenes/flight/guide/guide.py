"""Joins the countdown, the lessons, the rewind and the watch for lost players to a flight."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from game.i18n import N_, _
from game.scenes.flight.flight import LiveFlight
from game.scenes.flight.guide.countdown import BACK_BEAT_S, FIRST_BEAT_S, QUICK_BEAT_S, Countdown
from game.scenes.flight.guide.lost import LostWatch
from game.scenes.flight.guide.rewind import FIRST_JUMP_S, History
from game.scenes.flight.guide.tutor import Practice, Tutor
from game.scenes.readouts import Advice, Readouts
from game.scenes.rows import Row
from game.scenes.scene import Cue, of_player
from game.world.controls import STEP_S, Controls
from game.world.flight.events import Event

if TYPE_CHECKING:
    from game.scenes.flight.scene import FlightScene

# A held rewind goes back by another second after the first wait, and then after each second one.
REWIND_REPEATS_AFTER_S, REWIND_REPEATS_EVERY_S = 0.45, 0.2
# The key that started the level may be pressed once too often.
SKIPS_AFTER_S = 1
TAKE_OFF = N_("Take off with {faster}, and fly through the orange ring")
# A fight has its blurb.
AIMS = {
    "race": N_("Fly through the orange ring"),
    "endless": N_("Fly through the gates"),
    "skim": N_("Fly low and fast, and follow the marker"),
    "tour": N_("Fly through every ring, in any order"),
    "targets": N_("Shoot the targets with {fire}"),
    "landing": N_("Follow the rings down to the runway"),
}


class Guide:
    def __init__(self, scene: FlightScene, teaches: bool, counts_down: bool) -> None:
        self._scene, self._counts_down = scene, counts_down
        level = scene.venue.level
        self._lessons = level.lesson if scene.player_count == 1 else ()
        self._can_rewind = bool(scene.scoring) and level.players == 1 and level.mode != "endless"
        self._tutor = Tutor(self._lessons) if teaches and self._lessons else None
        self._beat_s, self._was_put_back = FIRST_BEAT_S, False
        if scene.scoring or self._lessons:
            scene.actions["proceed"] = partial(self._proceed, 0)
        for player in range(scene.player_count):
            scene.actions[of_player(player, "proceed")] = partial(self._proceed, player)
        if self._can_rewind:
            scene.actions["rewind"] = self._rewind
        self.begin()

    @property
    def wants_practice(self) -> bool:
        return bool(self._tutor and self._tutor.is_practising)

    @property
    def can_rewind(self) -> bool:
        """Never out of a finished run, whose result is kept already."""
        history = self._history if self._is_active else None
        return bool(history and history.reach_s > 0) and self._scene.outcome != "finished"

    def begin(self) -> None:
        """For each try, and for a replay."""
        scene, flight = self._scene, self._scene.flight
        self.rewinds = 0
        self._history: History | None = None
        self._countdown: Countdown | None = None
        # The levers that were set while the flight stood still.
        self._throttles: dict[int, float] = {}
        self._is_practice = isinstance(flight.mode, Practice)
        self._settle()
        if isinstance(flight, LiveFlight) and flight.mode.SCORING:
            self._history = History(flight, scene.tallies) if self._can_rewind else None
            if self._counts_down:
                self._countdown, self._aims = Countdown(self._beat_s), self._beat_s > QUICK_BEAT_S

    def before_step(self, hands: Sequence[Controls]) -> Sequence[Controls]:
        """The controls to fly by, or none while the flight stands still."""
        self.holds = self._is_active and self._holds(hands[0])
        if self.holds:
            self._throttles |= {
                n: h.throttle for n, h in enumerate(hands) if h.throttle is not None
            }
            return ()
        if not self._throttles:
            return hands
        throttles, self._throttles = self._throttles, {}
        return [
            h._replace(throttle=throttles[n]) if n in throttles and h.throttle is None else h
            for n, h in enumerate(hands)
        ]

    def follow(self, events: Sequence[Event], hands: Sequence[Controls]) -> None:
        """After each step."""
        scene = self._scene
        if not self._is_active:
            return
        if self._history:
            self._history.follow()
        if tutor := self._tutor:
            scene.cues += tutor.follow(scene.flight.mode, events, hands[0])
            self._tutor = None if tutor.is_done or scene.outcome == "finished" else tutor
        if self._is_practice and not self.wants_practice:
            scene.restart()
            return
        if self._was_put_back:
            # A step later, when the camera has followed.
            self._countdown, self._aims, self._was_put_back = Countdown(BACK_BEAT_S), False, False
        is_alone = scene.player_count == 1
        for player, watch in zip(scene.players, self._watches, strict=True):
            scene.cues += watch.follow()
            if watch.is_due_back and not player.seat.is_engaged:
                if watch.needs_restart:
                    scene.restart()
                    return
                # With two, the other player is not made to wait.
                self._was_put_back = watch.take_back() and self._counts_down and is_alone

    def describe(self, readouts: Readouts, player: int) -> None:
        scene = self._scene
        if scene.rewinds and readouts.instruments:
            readouts.badge = " · ".join(filter(None, (readouts.badge, _("REWOUND"))))
        if not self._is_active:
            return
        is_down = scene.outcome == "failed" or not scene.players[player].flyer.is_alive
        if self._tutor:
            readouts.tip = ""
        if self._rewind_in_s is not None:
            text = _("Hold {rewind} to go further back, and let go to fly on")
            readouts.advice = Advice(_("REWIND"), text)
        elif is_down and self.can_rewind:
            title = _("A RUN WITH A REWIND CAN STILL EARN GOLD")
            readouts.advice = Advice(title, _("{rewind} goes back a few seconds"), is_low=True)
        elif is_down and self._is_practice:
            text = _("No harm done. Here comes another plane")
            readouts.advice = Advice(_("PRACTICE"), text, is_low=True)
        elif not (is_down or scene.players[player].seat.is_engaged):
            self._advise(readouts, player)

    def rows(self) -> list[Row]:
        """For the pause menu."""
        if not self._is_active:
            return []
        rows = [Row(N_("Rewind"), self._rewind)] if self.can_rewind else []
        if self._tutor:
            rows.append(Row(N_("Skip the lessons"), self._skip_lessons))
        elif self._lessons:
            rows.append(Row(N_("Take the lessons"), self._take_lessons))
        return rows

    @property
    def _is_active(self) -> bool:
        return not (self._scene.replaying or self._scene.player.seat.is_unattended)

    def _settle(self) -> None:
        """After any jump in time."""
        self.holds = self._was_put_back = False
        # Until a held rewind goes back again.
        self._rewind_in_s: float | None = None
        self._watches: list[LostWatch] = [LostWatch(player.mode) for player in self._scene.players]
        if self._tutor:
            self._tutor.begin()

    def _holds(self, hands: Controls) -> bool:
        if self._rewind_in_s is not None and self._history:
            self._rewind_in_s = self._rewind_in_s - STEP_S if hands.rewind else None
            if self._rewind_in_s is not None and self._rewind_in_s <= 0 < self._history.reach_s:
                self._go_back(1, REWIND_REPEATS_EVERY_S)
            return True
        if countdown := self._countdown:
            holds = countdown.holds
            self._scene.cues += countdown.step()
            self._countdown = None if countdown.is_over else countdown
            if holds:
                return True
            self._beat_s = QUICK_BEAT_S
        return bool(self._tutor and self._tutor.holds(hands))

    def _advise(self, readouts: Readouts, player: int) -> None:
        if self._tutor:
            readouts.advice = self._tutor.advice()
        if countdown := self._countdown:
            readouts.count, readouts.tip = countdown.shown(), ""
            readouts.status = "" if countdown.holds else readouts.status
            level = self._scene.venue.level
            aim = TAKE_OFF if level.starts_on else AIMS.get(level.variant, level.blurb)
            if countdown.holds and self._aims and aim and not readouts.advice:
                readouts.advice = Advice(_("GET READY"), _(aim))
        self._watches[player].describe(readouts)

    def _rewind(self) -> None:
        if self.can_rewind:
            # Presses before the flight goes on again count as one rewind.
            self.rewinds += not (self.holds and self._countdown and self.rewinds)
            self._go_back(FIRST_JUMP_S, REWIND_REPEATS_AFTER_S)

    def _go_back(self, seconds: float, again_in_s: float) -> None:
        assert self._history
        self._history.go_back(seconds)
        self._scene.show_rewound()
        self._scene.cues.append(Cue("rewind"))
        self._settle()
        self.holds, self._rewind_in_s = True, again_in_s
        self._countdown, self._aims = Countdown(QUICK_BEAT_S), False

    def _proceed(self, player: int) -> None:
        if not self._is_active:
            return
        if self._watches[player].is_lost:
            self._watches[player].is_asked = True
        elif self._tutor and self._tutor.advice():
            if not self._is_practice or self._scene.flight.world.time_s > SKIPS_AFTER_S:
                self._skip_lessons()
        elif self._countdown and self._scene.player_count == 1:
            self._countdown.skip()

    def _skip_lessons(self) -> None:
        self._tutor = None
        self._scene.say(_("The lessons are in the pause menu"), topic="lessons")
        if self._is_practice:
            self._scene.restart()

    def _take_lessons(self) -> None:
        self._tutor, self._beat_s = Tutor(self._lessons), FIRST_BEAT_S
        self._scene.restart()

"""What one player reads about the events of a flight."""

from collections import deque
from collections.abc import Sequence

from pyglm import glm

from game.i18n import N_, _
from game.scenes.flight.modes.mode import Mode
from game.scenes.flight.player.names import name_of
from game.scenes.flight.scores.combo import STUNTS
from game.scenes.readouts import Banner, Popup
from game.scenes.scene import Cue
from game.scenes.scoring import clock, points
from game.world.flight.events import NOBODY, Event
from game.world.flight.standings import MISS_COSTS_S

NEWS_SHOWN_S, MOST_POPUPS = 2.5, 4
POPUPS = {
    "bank": N_("Banked: {points}"),
    "bullseye": N_("Bullseye  +{points}"),
    "portal": N_("Portal  +{points}"),
}
GOAL_NEWS = {"goal": N_("Goal met: {goal}"), "goal lost": N_("Goal lost: {goal}")}
FAULTS = {
    "hard": N_("It came down too hard"),
    "wingtip": N_("A wing hit first"),
    "overrun": N_("Rolled into the rough"),
    "steep": N_("The ground was too steep to land on"),
    "gear up": N_("Too fast to land: the gear was up"),
}

# For a crash with no fault of landing.
STRUCK: dict[object, str] = {
    "ground": N_("Flew into the hillside"),
    "water": N_("No plane can land on water"),
    "structure": N_("Hit something solid"),
    "plane": N_("Hit another plane"),
}


class Commentary:
    def __init__(self, mode: Mode) -> None:
        self._world, self._players = mode.world, mode.venue.level.players
        self._flyer = mode.flyer
        self._may_land = bool(mode.world.airstrip) or not mode.SCORING
        self._goals = mode.venue.level.side_goals
        # The latest of each. They are worded when shown, as the banner outlasts a pause.
        self._crash: Event | None = None
        self._kill: Event | None = None
        self._lost_combo: Event | None = None
        self._news, self._news_at_s = "", 0.0
        self._popups: deque[tuple[str, float]] = deque(maxlen=MOST_POPUPS)

    @property
    def crash_banner(self) -> Banner:
        title, detail = self._cause_of(self._crash) if self._crash else Banner("")
        if self._lost_combo:
            lost = _("Lost a combo of {points}").format(points=points(self._lost_combo.amount))
            detail = " · ".join(filter(None, (detail, lost)))
        return Banner(title, detail)

    def news(self, time_s: float) -> str:
        return self._news if time_s < self._news_at_s + NEWS_SHOWN_S else ""

    def popups(self, time_s: float) -> list[Popup]:
        ages = ((text, (time_s - at_s) / NEWS_SHOWN_S) for text, at_s in self._popups)
        return [Popup(text, age) for text, age in ages if age < 1]

    def pop_up(self, text: str) -> None:
        """Said twice running, it is shown once."""
        if self._popups and self._popups[-1][0] == text:
            self._popups.pop()
        self._popups.append((text, self._world.time_s))

    def follow(self, events: Sequence[Event], time_s: float, rival: Sequence[float]) -> list[Cue]:
        """`rival` is the ghost's time at each ring."""
        cues, missed = [], 0
        for event in events:
            is_own = event.flyer == self._flyer.index
            if event.kind == "wave":
                self._popups.append((_("Wave {number}").format(number=event.subject), time_s))
            elif event.kind == "kill" and self._world.victim_of(event) is self._flyer:
                self._kill = event
            elif is_own:
                missed += event.kind == "miss"
                if event.kind == "split":
                    self._news, self._news_at_s = _split_news(event, missed, rival), time_s
                elif popup := _popup(event) or self._kill_popup(event) or self._goal_popup(event):
                    self._popups.append((popup, time_s))
                elif text := self._remark(event):
                    cues.append(Cue(text=text, topic=event.kind))
        return cues

    def _kill_popup(self, event: Event) -> str:
        if event.kind != "bounty" or not (victim := self._world.victim_of(event)):
            return ""
        text = (
            _("{name} down  +{points}")
            if event.what == "plane"
            else _("{name} destroyed  +{points}")
        )
        return text.format(name=name_of(victim, self._players), points=points(event.amount))

    def _goal_popup(self, event: Event) -> str:
        if event.kind not in GOAL_NEWS or event.subject >= len(self._goals):
            return ""
        return _(GOAL_NEWS[event.kind]).format(goal=self._goals[event.subject].text)

    def _blame(self, kill: Event) -> str:
        if kill.flyer == NOBODY:
            return _("By their defences")
        return _("By {name}").format(name=name_of(self._world.flyers[kill.flyer], self._players))

    def _cause_of(self, crash: Event) -> Banner:
        if crash.what in ("shell", "missile"):
            return Banner(_("Shot down"), self._blame(self._kill) if self._kill else "")
        reason = FAULTS[crash.fault] if crash.fault else STRUCK.get(crash.what, "")
        is_dive = -crash.velocity.y > glm.length(crash.velocity.xz)
        if crash.fault == "gear up" and (is_dive or not self._may_land):
            reason = N_("Flew into the ground")
        return Banner(_("Splash!") if crash.what == "water" else _("Crashed"), _(reason))

    def _remark(self, event: Event) -> str:
        match event.kind:
            case "touchdown":
                return _("Touchdown at {speed:.1f} m/s").format(speed=event.amount)
            case "crash":
                self._crash, self._lost_combo = event, None
            case "lose":
                self._lost_combo = event
        return ""


def _popup(event: Event) -> str:
    if event.kind == "break":
        return _("Touched: the combo ends at {points}").format(points=points(event.amount))
    if event.kind == "trick":
        text = _("{stunt}  +{points}")
        return text.format(stunt=_(STUNTS[event.what][0]), points=points(event.amount))
    return _(POPUPS[event.kind]).format(points=points(event.amount)) if event.kind in POPUPS else ""


def _split_news(split: Event, missed: int, rival: Sequence[float]) -> str:
    if missed:
        return _("MISSED  +{seconds} s").format(seconds=missed * MISS_COSTS_S)
    if split.subject >= len(rival):
        return clock(split.amount)
    gap_s = split.amount - rival[split.subject]
    news = _("{seconds:.2f} s BEHIND") if gap_s > 0 else _("{seconds:.2f} s AHEAD")
    return news.format(seconds=abs(gap_s))

"""Daring: points for flying close and for stunts, which chain into a combo until it is banked."""

from collections import Counter
from collections.abc import Sequence

from game.i18n import N_
from game.world.controls import STEP_S
from game.world.flight.events import Event, ScoreKind
from game.world.flight.flyer import Flyer
from game.world.terrain.ground import Terrain

# Points a second with no room at all, at this speed. They grow with the square of the speed.
RATE, AT_MPS = 100, 140
MULTIPLY_EVERY_S, HIGHEST_MULTIPLIER = 4, 5
BANKS_AFTER_S = 1.5
# A stunt counts as this long spent close to things, and keeps the combo open for this long.
STUNT_WORTH_S, STUNT_HOLDS_S = 2, 4
# Each name, and its points. Within one combo a stunt pays this share of its last time.
STUNTS: dict[object, tuple[str, int]] = {
    "near miss": (N_("Near miss"), 100),
    "bridge": (N_("Under the bridge"), 300),
    "arch": (N_("Through the arch"), 400),
    "cable": (N_("Under the cable"), 200),
    "towers": (N_("Between the towers"), 150),
    "hangar": (N_("Through the hangar"), 1000),
    "loop": (N_("Loop"), 250),
    "immelmann": (N_("Immelmann"), 150),
    "barrel roll": (N_("Barrel roll"), 80),
    "brake turn": (N_("Brake turn"), 80),
    "inverted": (N_("Low and inverted"), 300),
    "secret": (N_("Secret"), 1000),
}
REPEAT_SHARE, LEAST_SHARE = 0.6, 0.1
# A smaller combo counts, but nothing is said of it.
NOTABLE_POINTS = 75
STEPS_PER_MEASURE = 6


def room_m(flyer: Flyer, terrain: Terrain, reach_m: float) -> float:
    """How far off the nearest thing is, in any direction."""
    return min(flyer.structure_m, terrain.distance_m(flyer.pose.position, reach_m))


class Combo:
    def __init__(self, flyer: Flyer, terrain: Terrain, reach_m: float) -> None:
        """Nearness scores within `reach_m`."""
        self._flyer, self._terrain, self._reach_m = flyer, terrain, reach_m
        self.points, self.multiplier = 0.0, 1
        self.banked = self.best = self.lost = 0.0
        # Of the open combo's points, and of those that are banked.
        self._for_stunts = self.banked_for_stunts = 0
        self._close_s = self._open_for_s = self._closeness = 0.0
        self._steps = 0
        self._flown: Counter[object] = Counter()

    def follow(self, events: Sequence[Event]) -> list[Event]:
        """After each step, with this flyer's events."""
        added = []
        for event in events:
            if event.kind == "stunt":
                added.append(self._trick(event))
            elif event.kind == "find":
                added.append(self._trick(event._replace(what="secret")))
            elif event.kind == "crash":
                self.lost += self.points
                added += self._end("lose")
            elif event.kind == "graze":
                added += self.bank("break")
        added += self._gather()
        was_open, self._open_for_s = self._open_for_s >= 0, self._open_for_s - STEP_S
        return added + self.bank() if was_open and self._open_for_s < 0 else added

    def bank(self, how: ScoreKind = "bank") -> list[Event]:
        self._pay_in()
        self.best = max(self.best, self.points)
        return self._end(how)

    def _pay_in(self) -> int:
        """Adds the open points to the banked, and gives them."""
        paid = round(self.points)
        self.banked += paid
        self.banked_for_stunts, self._for_stunts = self.banked_for_stunts + self._for_stunts, 0
        return paid

    def _trick(self, stunt: Event) -> Event:
        share = max(REPEAT_SHARE ** self._flown[stunt.what], LEAST_SHARE)
        earned = STUNTS[stunt.what][1] * share * self.multiplier
        self._flown[stunt.what] += 1
        self.points += round(earned)
        self._for_stunts += round(earned)
        self._close_s, self._open_for_s = self._close_s + STUNT_WORTH_S, STUNT_HOLDS_S
        return stunt._replace(kind="trick", amount=round(earned))

    def _gather(self) -> list[Event]:
        flyer, before = self._flyer, self.multiplier
        if self._steps % STEPS_PER_MEASURE == 0:
            self._closeness = 1 - room_m(flyer, self._terrain, self._reach_m) / self._reach_m
        self._steps += 1
        if self._closeness > 0 and flyer.wreck is None and not flyer.plane.on_wheels:
            self._close_s += STEP_S
            self._open_for_s = max(self._open_for_s, BANKS_AFTER_S)
            worth = self._closeness * flyer.plane.speed_mps / AT_MPS
            self.points += worth * worth * RATE * self.multiplier * STEP_S
        self.multiplier = min(1 + int(self._close_s / MULTIPLY_EVERY_S), HIGHEST_MULTIPLIER)
        if self.multiplier == before:
            return []
        return [Event("multiplier", flyer.pose.position, flyer.index, amount=self.multiplier)]

    def _end(self, how: ScoreKind) -> list[Event]:
        amount, flyer = round(self.points), self._flyer
        self.points, self.multiplier, self._close_s, self._for_stunts = 0, 1, 0, 0
        self._flown.clear()
        ended = Event(how, flyer.pose.position, flyer.index, amount=amount)
        return [ended] if amount >= NOTABLE_POINTS else []

"""The lower and faster, the more points. They gather in a combo, which a crash loses."""

from game.scenes.flight.flyer import Flyer
from game.scenes.flight.modes.free import Venue, countdown
from game.scenes.flight.modes.routed import Routed
from game.scenes.readouts import Readouts
from game.scenes.scene import Event, Scoring, points
from game.world.controls import STEP_S

CEILING_M = 80
# Points a second at ground level and this speed. They grow with the square of the speed.
RATE, AT_MPS = 100, 140
MULTIPLY_EVERY_S, HIGHEST_MULTIPLIER = 4, 5
BANKS_AFTER_S = 1.5


class Skim(Routed):
    SCORING = Scoring(points, lower_wins=False, shares=(0.95, 0.5, 0.08))
    FATAL = False

    def __init__(self, venue: Venue, events: list[Event]) -> None:
        super().__init__(venue, events)
        self.combo = self._low_s = self._high_s = self._best_combo = self._lost = 0.0

    @property
    def multiplier(self) -> int:
        return min(1 + int(self._low_s / MULTIPLY_EVERY_S), HIGHEST_MULTIPLIER)

    def judge(self, flyer: Flyer | None, firing: bool) -> None:
        if flyer and flyer.height_m < CEILING_M:
            before = self.multiplier
            self._low_s, self._high_s = self._low_s + STEP_S, 0
            worth = (1 - flyer.height_m / CEILING_M) * flyer.plane.speed_mps / AT_MPS
            self.combo += worth * worth * RATE * self.multiplier * STEP_S
            if self.multiplier > before:
                self.events.append(Event("ring"))
        else:
            self._high_s += STEP_S
        if self.clock_s >= self.course.time_limit_s:
            self.outcome = "finished"
        if self.combo and (self._high_s > BANKS_AFTER_S or self.outcome == "finished"):
            self.events.append(Event("accept", f"Banked: {points(self.combo)}"))
            self.score += round(self.combo)
            self._best_combo = max(self._best_combo, self.combo)
            self.combo = self._low_s = 0

    def crashed(self) -> None:
        self.cause = f"Lost a combo of {points(self.combo)}"
        self._lost += self.combo
        self.combo = self._low_s = 0

    def describe(self, readouts: Readouts, flyer: Flyer) -> None:
        readouts.tallies = [
            ("Time left", countdown(self.course.time_limit_s - self.clock_s)),
            ("Banked", points(self.score)),
        ]
        readouts.status = f"COMBO  {points(self.combo)}  ×{self.multiplier}"
        if not self.combo:
            readouts.status = f"GET BELOW {CEILING_M} m"

    def details(self) -> list[tuple[str, str]]:
        return [("Best combo", points(self._best_combo)), ("Lost in crashes", points(self._lost))]

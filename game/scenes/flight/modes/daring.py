"""What the modes that score daring share."""

from collections.abc import Sequence
from typing import ClassVar

from game.i18n import _
from game.scenes.breakdown import Source
from game.scenes.flight.modes.mode import Mode
from game.scenes.flight.scores.combo import NOTABLE_POINTS, Combo
from game.scenes.flight.venue import Venue
from game.scenes.readouts import Readouts
from game.scenes.scoring import points
from game.world.flight.events import Event
from game.world.flight.flyer import Flyer
from game.world.flight.world import FlightWorld


class Daring(Mode):
    SHOWN: ClassVar[tuple[str, ...]] = ("score", "combo_points", "multiplier")
    # Nearness scores within this distance.
    REACH_M: ClassVar[float]
    COMBO_SHOWN_FROM: ClassVar[float] = NOTABLE_POINTS

    def __init__(self, venue: Venue, world: FlightWorld, flyer: Flyer) -> None:
        super().__init__(venue, world, flyer)
        self.combo = Combo(flyer, world.terrain, self.REACH_M)
        self.combo_points, self.multiplier = 0.0, 1.0

    @property
    def score_in_hand(self) -> float:
        return self.score + self.combo_points

    def judge(self, events: Sequence[Event]) -> list[Event]:
        combo = self.combo
        added = combo.follow(events) + (combo.bank() if self.outcome == "finished" else [])
        self.score, self.combo_points, self.multiplier = (
            combo.banked,
            combo.points,
            combo.multiplier,
        )
        return added

    def describe(self, readouts: Readouts) -> None:
        if self.combo_points >= self.COMBO_SHOWN_FROM:
            readouts.status = _("COMBO  {points}  ×{multiplier:.0f}").format(
                points=points(self.combo_points), multiplier=self.multiplier
            )

    def details(self) -> list[tuple[str, str]]:
        return [(_("Best combo"), points(self.combo.best))]

    def sources(self) -> list[Source]:
        combo = self.combo
        return [
            Source(_("Flying close"), combo.banked - combo.banked_for_stunts),
            Source(_("Stunts"), combo.banked_for_stunts),
            Source(_("Lost in crashes"), -combo.lost),
        ]

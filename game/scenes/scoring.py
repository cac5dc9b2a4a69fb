"""How scores are shown and compared, and which medals they earn."""

import math
from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from game.i18n import N_, NC_
from game.world.recipes import Table

Medal = Literal["ace", "gold", "silver", "bronze"]
# From the best down.
MEDAL_NAMES: dict[Medal, str] = {
    "ace": N_("Ace"),
    "gold": NC_("medal", "Gold"),
    "silver": N_("Silver"),
    "bronze": N_("Bronze"),
}
MEDAL_STARS: dict[Medal | None, int] = {None: 0, "bronze": 1, "silver": 2, "gold": 3, "ace": 4}
MedalScores = tuple[float, float, float, float]
Score = Annotated[float, Meta(ge=0, le=1e9)]
# These medals lie at these shares of the way from the autopilot's score to the ace's.
ACE_LEAD, GOLD_LEAD = 0.8, 0.35
# Where ace lies this share beyond the autopilot, there is room for gold beyond it too.
CLEAR_LEAD = 0.03
# Bronze allows a score this much worse than the novice's.
NOVICE_SLACK = 0.15


class MedalsRecipe(Table, frozen=True):
    """Seconds in a race, throws in bounce, and otherwise points."""

    gold: Score
    silver: Score
    bronze: Score
    # Without it, it lies as far beyond gold as in a level that gives no medals.
    ace: Score | None = None


def clock(seconds: float) -> str:
    minutes, hundredths = divmod(round(seconds * 100), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}"


def points(score: float) -> str:
    return f"{score:,.0f}"


class Scoring(NamedTuple):
    shown: Callable[[float], str]
    lower_wins: bool
    # Ace, gold, silver and bronze, as shares of par.
    shares: MedalScores
    decimals: int = 0
    # No run can score more.
    most: float = math.inf
    # Where the ace can hardly outdo the autopilot, gold asks at most this share of ace.
    gold_of_ace: float = 1

    def rank(self, score: float) -> float:
        """The better score has the lower rank."""
        return score if self.lower_wins else -score

    def scaled(self, scores: MedalScores, factor: float) -> MedalScores:
        ace, gold, silver, bronze = (self._figure(score * factor) for score in scores)
        return ace, gold, silver, bronze

    def completed(self, given: MedalsRecipe) -> MedalScores:
        beyond_gold = self._figure(given.gold * self.shares[0] / self.shares[1])
        ace = min(beyond_gold, given.gold, key=self.rank) if given.ace is None else given.ace
        return ace, given.gold, given.silver, given.bronze

    def from_pilots(self, novice: float | None, auto: float | None, ace: float) -> MedalScores:
        """Figures for a level, from its pilots' scores. One that did not finish has None.

        The novice earns bronze, gold lies beyond the autopilot, and only the ace earns ace.
        """
        usual = auto or ace / self.shares[0]
        lead = min(ace, usual, key=self.rank) - usual
        least_step = (-1 if self.lower_wins else 1) / 10**self.decimals
        top = min(usual + lead * ACE_LEAD, usual + least_step, key=self.rank)
        gold = max(usual + lead * GOLD_LEAD, top * self.gold_of_ace, key=self.rank)
        if abs(top - usual) > usual * CLEAR_LEAD:
            gold = min(gold, usual + least_step, key=self.rank)
        silver, bronze = (usual * share for share in self.shares[2:])
        if novice:
            silver = (novice + usual) / 2
            slack = 1 + NOVICE_SLACK if self.lower_wins else 1 - NOVICE_SLACK
            bronze = max(bronze, novice * slack, key=self.rank) if bronze else 0
        silver = max(silver, gold * self.shares[2] ** 0.5, key=self.rank)
        bronze = max(bronze, silver, key=self.rank)
        return self.scaled((top, gold, self.rounded_off(silver), self.rounded_off(bronze)), 1)

    def rounded_off(self, score: float) -> float:
        """A figure that is easy to keep in mind, and no harder: whole seconds, or two digits."""
        if self.lower_wins:
            return math.ceil(score)
        step: int = 10 ** max(len(str(int(score))) - 2, 0)
        return round(score) // step * step

    def next_up(self, score: float, needed: MedalScores) -> tuple[Medal, float] | None:
        """The least medal that this score falls short of, with its figure."""
        pairs = reversed(list(zip(MEDAL_NAMES, needed, strict=True)))
        return next((pair for pair in pairs if self.rank(pair[1]) < self.rank(score)), None)

    def _figure(self, score: float) -> float:
        return min(round(score, self.decimals), self.most)

    def medal(self, score: float, needed: MedalScores) -> Medal | None:
        pairs = zip(MEDAL_NAMES, needed, strict=True)
        return next((medal for medal, mark in pairs if self.rank(score) <= self.rank(mark)), None)

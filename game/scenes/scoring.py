"""How scores are shown and compared, and which medals they earn."""

from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from game.i18n import N_
from game.world.recipes import Table

Medal = Literal["gold", "silver", "bronze"]
# From the best down.
MEDAL_NAMES: dict[Medal, str] = {"gold": N_("Gold"), "silver": N_("Silver"), "bronze": N_("Bronze")}
MedalScores = tuple[float, float, float]
Score = Annotated[float, Meta(ge=0, le=1e9)]


class MedalsRecipe(Table, frozen=True):
    """Seconds in a race, throws in bounce, and otherwise points."""

    gold: Score
    silver: Score
    bronze: Score

    @property
    def scores(self) -> MedalScores:
        return self.gold, self.silver, self.bronze


def clock(seconds: float) -> str:
    minutes, hundredths = divmod(round(seconds * 100), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}"


def points(score: float) -> str:
    return f"{score:,.0f}"


class Scoring(NamedTuple):
    shown: Callable[[float], str]
    lower_wins: bool
    # Gold, silver and bronze, as shares of par.
    shares: MedalScores
    decimals: int = 0

    def rank(self, score: float) -> float:
        """The better score has the lower rank."""
        return score if self.lower_wins else -score

    def scaled(self, scores: MedalScores, factor: float) -> MedalScores:
        gold, silver, bronze = (round(score * factor, self.decimals) for score in scores)
        return gold, silver, bronze

    def medal(self, score: float, needed: MedalScores) -> Medal | None:
        pairs = zip(MEDAL_NAMES, needed, strict=True)
        return next((medal for medal, mark in pairs if self.rank(score) <= self.rank(mark)), None)

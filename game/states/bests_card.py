"""What the menu says of a level's bests."""

from collections.abc import Mapping

from game.i18n import _
from game.scenes.kinds import scoring_of
from game.scenes.scoring import MEDAL_NAMES, Medal
from game.storage.bests import LevelBests
from game.storage.levels import Entry
from game.storage.replays import Replay

MOST_EARLIER = 3


def best_medal(bests: LevelBests) -> Medal | None:
    won = {run.medal for run in bests.current}
    return next((medal for medal in MEDAL_NAMES if medal in won), None)


def lines(entry: Entry, bests: LevelBests, aircraft_names: Mapping[str, str]) -> list[str]:
    # Every daily course is another level, so those of other days are of no interest.
    earlier = [] if entry.level.daily else bests.earlier[:MOST_EARLIER]
    return [
        *(_("Best  {run}").format(run=_described(run, aircraft_names)) for run in bests.current),
        *(
            _("Before a change  {run}").format(run=_described(run, aircraft_names))
            for run in earlier
        ),
    ]


def _described(run: Replay, aircraft_names: Mapping[str, str]) -> str:
    scoring = scoring_of(run.conditions.level)
    parts = (
        scoring and scoring.shown(run.score),
        _(aircraft_names.get(run.conditions.aircraft, run.conditions.aircraft)),
        run.medal and _(MEDAL_NAMES[run.medal]),
    )
    return " · ".join(filter(None, parts))

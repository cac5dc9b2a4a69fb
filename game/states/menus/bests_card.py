"""What the menu says of a level's bests."""

from collections.abc import Mapping, Sequence

from game.i18n import _
from game.scenes.kinds import scoring_of
from game.scenes.scoring import MEDAL_NAMES, Medal, points
from game.storage.conditions import RULES_VERSION, rules_digest
from game.storage.level_files.levels import Entry
from game.storage.replays import Replay
from game.storage.saves import top_ten
from game.storage.saves.bests import LevelBests, heights_now

MOST_EARLIER = 3


def best_medal(entry: Entry, bests: LevelBests) -> Medal | None:
    """A medal stays won when the game's physics change."""
    rules = rules_digest(entry.level)
    older = [run for run in bests.earlier if rules_digest(run.conditions.level) == rules]
    won = {run.medal for run in bests.current}
    won |= {run.medal for run in older if run.conditions.rules_version < RULES_VERSION}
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


def top_ten_lines(
    entry: Entry, runs: Sequence[top_ten.Run], aircraft_names: Mapping[str, str]
) -> list[str]:
    board = top_ten.board_of(entry.level, entry.id, heights_now(entry))
    current = [run for run in runs if run.board == board]
    earlier = [] if entry.level.daily else [run for run in runs if run.board != board]
    found = []
    for text, among in ((_("Best  {run}"), current), (_("Before a change  {run}"), earlier)):
        if best := max(among, key=lambda run: run.score, default=None):
            aircraft = _(aircraft_names.get(best.aircraft, best.aircraft))
            world = _("World {number}").format(number=best.worlds)
            found.append(text.format(run=f"{points(best.score)} · {aircraft} · {world}"))
    return found


def _described(run: Replay, aircraft_names: Mapping[str, str]) -> str:
    scoring = scoring_of(run.conditions.level)
    parts = (
        scoring and scoring.shown(run.score),
        _(aircraft_names.get(run.conditions.aircraft, run.conditions.aircraft)),
        run.medal and _(MEDAL_NAMES[run.medal]),
    )
    return " · ".join(filter(None, parts))

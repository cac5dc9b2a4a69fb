"""The player's stars, what they open, and what to fly next."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from game import paths
from game.i18n import N_, _, ngettext
from game.scenes.level import Level
from game.scenes.scene import Result
from game.scenes.scoring import MEDAL_STARS
from game.storage import hangar
from game.storage.conditions import rules_digest, rules_version
from game.storage.level_files import career_plan, levels
from game.storage.level_files.levels import Entry
from game.storage.saves.bests import Bests
from game.storage.saves.progress import Progress, Won
from game.world.plane.liveries import LIVERIES

GOAL_STARS = 2
LEVEL_STARS = MEDAL_STARS["ace"] + GOAL_STARS
OPENED = {
    "chapter": N_("Now open: the chapter {name}"),
    "aircraft": N_("Now open: the aircraft {name}"),
    "livery": N_("Now open: the livery {name}"),
}


class Unlock(NamedTuple):
    stars: int
    kind: Literal["chapter", "aircraft", "livery"]
    # Not yet translated.
    name: str

    def opened(self) -> str:
        return _(OPENED[self.kind]).format(name=_(self.name))

    def still_needs(self, count: int) -> str:
        texts = {
            "chapter": ngettext(
                "{count} more star opens the chapter {name}",
                "{count} more stars open the chapter {name}",
                count,
            ),
            "aircraft": ngettext(
                "{count} more star opens the aircraft {name}",
                "{count} more stars open the aircraft {name}",
                count,
            ),
            "livery": ngettext(
                "{count} more star opens the livery {name}",
                "{count} more stars open the livery {name}",
                count,
            ),
        }
        return texts[self.kind].format(count=count, name=_(self.name))


class Earned(NamedTuple):
    """What a run has added."""

    stars: int = 0
    # Translated lines: the stars, each thing that they opened, and else what opens next.
    lines: tuple[str, ...] = ()
    has_opened: bool = False


def unlocks() -> list[Unlock]:
    """From the first to open to the last."""
    found = [Unlock(each.stars, "chapter", each.title) for each in career_plan.chapters()]
    aircraft = hangar.names()
    for reward in career_plan.rewards():
        if reward.aircraft:
            found.append(Unlock(reward.stars, "aircraft", aircraft[reward.aircraft]))
        else:
            found.append(Unlock(reward.stars, "livery", LIVERIES[reward.livery].name))
    return sorted(found)


def _is_as_shipped(level_id: str, level: Level) -> bool:
    """Other land, or a course from a friend's replay, is not the career's."""
    shipped = levels.read(paths.LEVELS / f"{level_id}.toml").level
    chosen = replace(level, rivals=shipped.rivals, difficulty=shipped.difficulty)
    same_aims = (level.medals, level.goal) == (shipped.medals, shipped.goal)
    return same_aims and rules_digest(chosen) == rules_digest(shipped)


class Career:
    def __init__(self, progress: Progress, bests: Bests) -> None:
        self._progress, self._bests = progress, bests
        self._has_read_bests = False

    @property
    def stars(self) -> int:
        return sum(map(self.stars_in, career_plan.level_ids()))

    def won(self, level_id: str) -> Won:
        if not self._has_read_bests:
            self._has_read_bests = True
            self._take_from_bests()
        return self._progress.now.won(level_id)

    def stars_in(self, level_id: str) -> int:
        won = self.won(level_id)
        return MEDAL_STARS[won.medal] + min(len(won.goals), GOAL_STARS)

    def is_open(self, level_id: str) -> bool:
        needed = career_plan.stars_for_level(level_id)
        return not needed or needed <= self.stars or self.stars_in(level_id) > 0

    def way_ahead(self) -> str:
        """A line that says what opens next. It is empty once all is open."""
        stars = self.stars
        return next((e.still_needs(e.stars - stars) for e in unlocks() if e.stars > stars), "")

    def record(self, entry: Entry, result: Result) -> Earned:
        """Call it before the run is kept as a best, or its medal would seem to be an old one."""
        counts = result.outcome == "finished" and not result.is_assisted
        in_career = career_plan.holds(entry) and entry.level.players == 1
        if not (counts and in_career and _is_as_shipped(entry.id, entry.level)):
            return Earned()
        before, had_medal = self.stars, bool(self.won(entry.id).medal)
        self._progress.win(entry.id, Won(result.medal, result.goals_met))
        after = self.stars
        count = after - before
        text = ngettext("+{count} star, {total} in all", "+{count} stars, {total} in all", count)
        gained = text.format(count=count, total=after) if count else ""
        opened = [each.opened() for each in unlocks() if before < each.stars <= after]
        completed = "" if had_medal else self._completed_by(entry.id)
        lines = filter(None, (gained, completed, *(opened or [self.way_ahead()])))
        return Earned(count, tuple(lines), bool(opened or completed))

    def _completed_by(self, level_id: str) -> str:
        """The news, if this level's first medal was the last that its chapter lacked."""
        chapter = career_plan.chapter_of(level_id)
        if not (chapter and all(self.won(level).medal for level in chapter.levels)):
            return ""
        if all(self.won(level).medal for level in career_plan.level_ids()):
            return _("Career complete: a medal in every level!")
        return _("Chapter complete: {title}!").format(title=_(chapter.title))

    def suggested(self) -> str:
        """The first level of an open chapter that has no medal, or else the fewest stars."""
        stars = self.stars
        opened = [each for each in career_plan.chapters() if each.stars <= stars]
        ids = [level for chapter in opened for level in chapter.levels]
        return min(ids, key=lambda level: self.stars_in(level) if self.won(level).medal else -1)

    def following(self, entry: Entry) -> Entry | None:
        """The next open level, with the same players and opponents."""
        ids = career_plan.level_ids()
        later = ids[ids.index(entry.id) + 1 :] if entry.id in ids else []
        keys = {key: value for key, value in entry.chosen.items() if key in levels.OPPONENT_KEYS}
        keys = {"players": entry.level.players} | keys
        found = (levels.find(each).with_keys(keys) for each in later if self.is_open(each))
        return next((each for each in found if each.level.players == entry.level.players), None)

    def _take_from_bests(self) -> None:
        """The medals of earlier releases count, and bests make good a lost progress file."""
        for level_id in career_plan.level_ids():
            for run in self._bests.stored(level_id).values():
                had, won = self._progress.now.won(level_id), Won(run.medal, run.goals_met)
                level = run.conditions.level
                is_old = run.conditions.rules_version < rules_version(level)
                if had.joined(won) != had and (is_old or _is_as_shipped(level_id, level)):
                    self._progress.win(level_id, won)

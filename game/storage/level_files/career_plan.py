"""What the career holds: its chapters, and what stars open."""

from functools import cache
from typing import Annotated

from msgspec import Meta

from game import paths
from game.storage.files import checked
from game.storage.level_files.levels import Entry
from game.storage.shipped_tables import read_table
from game.world.recipes import Table

TUTORIAL = "first-flight"
# The career's levels that release 1.0 had. They are open even in a chapter that is not.
ALWAYS_OPEN = frozenset((
    "first-flight", "lagoon-skim", "balloon-fair", "lake-run", "island-strip", "canyon-slalom",
    "fjord-hunt", "summit-dive", "mist-skim", "night-approach", "ridgeline", "mesa-drones",
    "fire-mountain",
))  # fmt: skip


class Chapter(Table, frozen=True):
    title: str
    # The last is the finale.
    levels: Annotated[tuple[str, ...], Meta(min_length=1)]
    blurb: str = ""
    # Those that open it.
    stars: int = 0


class Reward(Table, frozen=True):
    """An aircraft or a livery."""

    stars: int
    aircraft: str = ""
    livery: str = ""


class _Chapters(Table, frozen=True):
    chapter: tuple[Chapter, ...]


class _Rewards(Table, frozen=True):
    reward: tuple[Reward, ...]


@cache
def chapters() -> tuple[Chapter, ...]:
    path = paths.RESOURCES / "career.toml"
    return checked(read_table(path), _Chapters, path).chapter


@cache
def rewards() -> tuple[Reward, ...]:
    path = paths.RESOURCES / "rewards.toml"
    return checked(read_table(path), _Rewards, path).reward


def level_ids() -> list[str]:
    return [level for chapter in chapters() for level in chapter.levels]


def chapter_of(level_id: str) -> Chapter | None:
    return next((chapter for chapter in chapters() if level_id in chapter.levels), None)


def is_finale(level_id: str) -> bool:
    return any(chapter.levels[-1] == level_id for chapter in chapters())


def holds(entry: Entry) -> bool:
    return entry.section != "own" and chapter_of(entry.id) is not None


def stars_for_level(level_id: str) -> int:
    """The stars that open it."""
    chapter = chapter_of(level_id)
    return chapter.stars if chapter and level_id not in ALWAYS_OPEN else 0


def stars_for_aircraft(name: str) -> int:
    return next((each.stars for each in rewards() if name and each.aircraft == name), 0)


def stars_for_livery(name: str) -> int:
    return next((each.stars for each in rewards() if name and each.livery == name), 0)

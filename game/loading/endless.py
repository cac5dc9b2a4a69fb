"""Chooses the worlds of an endless run from its seed, and makes them."""

import dataclasses
import random
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from msgspec.structs import asdict, replace

from game.loading import venue as venues
from game.loading.flight import load_flight
from game.loading.land import make_land
from game.loading.loaded import Loaded
from game.scenes.flight.endless.scene import EndlessScene
from game.scenes.flight.venue import Venue
from game.scenes.level import Level
from game.storage import world_cache
from game.storage.level_files import level_keys, level_writing, levels
from game.storage.level_files.levels import Entry
from game.storage.saves import top_ten
from game.world.recipes import TerrainRecipe, WorldRecipe
from game.world.terrain.generators import Progress

NEW_SEEDS = 1_000_000
# From one world's seed to the next. It is 1 more than a multiple of 6, so a run goes through all
# six looks, and it is large, so that the runs of neighbouring seeds share no world.
SEED_STRIDE, SEEDS = 1_000_003, 2**63
# Where the course lies, and the hour. Its seed counts through them.
STRETCHES: tuple[tuple[tuple[float, float], float], ...] = (
    ((0.25, 0.5), 10),
    ((0.5, 0.5), 14),
    ((0.72, 0.72), 16.3),
    ((0.5, 0.28), 8),
    ((0.28, 0.72), 12),
    ((0.72, 0.28), 16.8),
    ((0.28, 0.28), 9),
    ((0.5, 0.72), 15),
    ((0.75, 0.5), 7.4),
)


class EndlessWorlds:
    def __init__(self, entry: Entry) -> None:
        self._entry = entry
        self._level = level = replace(
            entry.level,
            course=replace(entry.level.course, rings=()),
            new_seed=entry.level.new_seed and level_keys.reads(entry.level, "new_seed"),
        )
        plain = WorldRecipe(terrain=TerrainRecipe(seed=level.terrain.seed))
        self._has_own_world = bool(
            level.heightmap or level.landmark or level.course.around or level.world != plain
        )

    def first(self, seed: int) -> Level:
        return _seeded(self._level, seed) if self._has_own_world else self._shipped(seed)

    def after(self, level: Level) -> Level:
        if level.course.around:
            return _next_stretch(level)
        following = self._shipped((level.terrain.seed + SEED_STRIDE) % SEEDS)
        # A level's own world may look like a shipped one.
        return self.after(following) if following.ground == level.ground else following

    def entry_of(self, level: Level) -> Entry:
        """Land that a replay carries is that of its first world."""
        land = self._entry.land
        if land and not self._is_first(level):
            land = replace(land, route=(), gates=()) if level.course.around else None
        return dataclasses.replace(self._entry, level=level, land=land)

    def caching(self, level: Level) -> AbstractContextManager[None]:
        """Only a world that every try begins in is worth keeping."""
        is_kept = self._is_first(level) and not level.new_seed
        return nullcontext() if is_kept else world_cache.read_only()

    def make(self, level: Level, progress: Progress) -> Venue:
        entry = self.entry_of(level)
        with self.caching(level):
            return venues.make_venue(entry, make_land(entry, progress), progress)

    def _is_first(self, level: Level) -> bool:
        return level == self.first(self._level.terrain.seed)

    def _shipped(self, seed: int) -> Level:
        level, look = self._level, venues.shipped_world(seed % len(levels.DAILY_WORLDS))
        level = replace(
            level,
            title=look.title,
            heightmap=None,
            landmark=(),
            weather=look.weather if level.weather == Level().weather else level.weather,
            **asdict(look.world),
        )
        return _seeded(level, seed)


def _next_stretch(level: Level) -> Level:
    """Of a run that stays in its world: another part of it, in another light."""
    number = level.course.seed % (SEEDS - 1) + 1
    around, hour = STRETCHES[number % len(STRETCHES)]
    course = replace(level.course, seed=number, around=around)
    return replace(level, course=course, sky=replace(level.sky, time=hour))


def _seeded(level: Level, seed: int) -> Level:
    return replace(level, terrain=replace(level.terrain, seed=seed))


def load_endless(
    entry: Entry, aircraft: str | None, others: Sequence[str], progress: Progress
) -> Loaded:
    level, worlds = entry.level, EndlessWorlds(entry)
    first = worlds.first(level.terrain.seed)
    if first.new_seed:
        first = worlds.first(random.randrange(NEW_SEEDS))
    with worlds.caching(first):
        make_scene = partial(EndlessScene, worlds, first)
        loaded = load_flight(worlds.entry_of(first), aircraft, others, progress, make_scene)
    assert loaded.conditions
    loaded.entry = entry
    if not level.course.worlds:
        loaded.board = top_ten.board_of(level, entry.id, loaded.conditions.heights)
    loaded.conditions = replace(loaded.conditions, level=level_writing.portable(level))
    return loaded

"""Lays a changed level out on land that is loaded already, quickly enough to follow a drag."""

import dataclasses
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from msgspec import to_builtins
from msgspec.structs import asdict, replace

from game.loading import landmarks
from game.loading.flight import in_their_paints
from game.scenes.editor.preview import Preview
from game.scenes.flight import planning
from game.scenes.flight.modes import MODES
from game.scenes.flight.venue import Venue
from game.scenes.level import Level
from game.storage import hangar
from game.storage.level_files import level_keys, level_writing
from game.storage.level_files.levels import Entry
from game.world.course.airstrip import Airstrip
from game.world.grids import Grid
from game.world.landmarks import ceiling, placing
from game.world.landmarks.landmark import Landmark
from game.world.landmarks.placing import LandmarkRecipe
from game.world.plane.airframe import PlaneModel
from game.world.terrain.ground import Terrain

# More than a level and its land can have.
KEPT_LANDMARKS = 700


def _ground_key(level: Level, venue: Venue) -> object:
    """Of all that only a whole load makes: the land, its woods, and its own landmarks."""
    world = replace(level.world, sky=replace(level.sky, time="noon", pace=0))
    strip = level.finds_airstrip and (level.course.seed, level.course.offset_m, level.mode)
    sited_by = level.keep_landmarks or (level.mode, level.course, level.start, level.landmark)
    footprints = [each.footprint for each in venue.landmarks]
    suited_by = level.heightmap and (level.sky.states("time"), level.course.around and level.mode)
    return world, level_writing.portable(level).heightmap, strip, sited_by, suited_by, footprints


class Previews:
    def __init__(self, level: Level, loaded: Venue) -> None:
        """The venue was `loaded` for this level."""
        self._loaded, self._key = loaded, _ground_key(level, loaded)
        ground = loaded.terrain
        self._bare = bare = Terrain(ground.heights, ground.cell_m, ground.region_m)
        bare.lakes = ground.lakes
        # What the load chose to suit a heightmap.
        self._suited = {
            name: dict(
                asdict(getattr(loaded.level, name)).items() - asdict(getattr(level, name)).items()
            )
            for name in ("ground", "sky", "fog", "course")
        }

        @lru_cache(KEPT_LANDMARKS)
        def built(recipe: LandmarkRecipe) -> Landmark:
            return placing.build([recipe.site], bare, loaded.level.ground)[0]

        self._known, self._built = dict(zip(level.landmark, loaded.landmarks, strict=False)), built
        self._top = lru_cache(KEPT_LANDMARKS)(lambda landmark: ceiling.tops([landmark]))
        self._crafts: dict[str, PlaneModel] = {}
        self._models: tuple[object, list[PlaneModel]] = (None, [])
        self._last: tuple[object, Venue] | None = None
        self._levelled = loaded.landmarks[len(level.landmark) :][: level.finds_airstrip]

    def of(self, entry: Entry) -> Preview:
        level = replace(entry.level, players=1)
        for name, values in self._suited.items():
            table = getattr(level, name)
            unset = {key: value for key, value in values.items() if not table.states(key)}
            level = replace(level, **{name: replace(table, **unset)})
        level = replace(level, rivals=level.rivals * level_keys.reads(level, "rivals"))
        return Preview(self._venue(level), self._models_of(level, entry))

    def is_final(self, entry: Entry, preview: Preview) -> bool:
        """If not, the trees or the land's landmarks are still those of an earlier version."""
        return _ground_key(entry.level, preview.venue) == self._key

    def _venue(self, level: Level) -> Venue:
        """Finding a course is slow, and neither enemies nor the title have a say in it."""
        key = to_builtins(level) | {"unit": (), "title": ""}
        if not self._last or self._last[0] != key:
            self._last = key, self._laid_out(level)
        return dataclasses.replace(self._last[1], level=level)

    def _laid_out(self, level: Level) -> Venue:
        terrain, native, geography = self._bare.copy(), self._loaded.native, self._loaded.geography
        own = [self._known.get(recipe) or self._built(recipe) for recipe in level.landmark]
        strip = self._strip(level, own)
        own += self._levelled if level.finds_airstrip else ()
        terrain.raise_ceiling(landmarks.tops_to_clear(level, own, self._tops))
        route = planning.plan(level, terrain, strip, own, is_real=bool(geography))
        if level.keep_landmarks:
            found = placing.out_of_the_way(native, own, route, terrain.span_m)
        else:
            found = [each for each in native if each in self._loaded.landmarks]
        terrain.raise_ceiling(self._tops(own + found))
        scenery = self._loaded.scenery
        return Venue(level, terrain, scenery, route, strip, own + found, geography, native)

    def _strip(self, level: Level, own: Sequence[Landmark]) -> Airstrip | None:
        strip = landmarks.own_strip(level, own)
        if level.finds_airstrip:
            strip = self._loaded.airstrip or landmarks.found_strip(level, self._bare)
        return landmarks.as_approached(level, strip)

    def _tops(self, standing: Sequence[Landmark]) -> Grid:
        return np.concatenate([np.zeros((0, 3)), *map(self._top, standing)])

    def _models_of(self, level: Level, entry: Entry) -> list[PlaneModel]:
        entrants = MODES[level.variant].line_up(level)
        if self._models[0] != (key := (level.aircraft, entrants)):
            names = [level.aircraft, *(each.aircraft or level.aircraft for each in entrants)]
            for name in set(names) - self._crafts.keys():
                self._crafts[name] = hangar.of_level(name, entry).model
            self._models = key, in_their_paints([self._crafts[name] for name in names], level)
        return self._models[1]

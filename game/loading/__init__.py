"""From a level to a scene that is ready to run."""

import dataclasses
from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from game import optional
from game.i18n import _
from game.loading.endless import load_endless
from game.loading.flight import load_flight
from game.loading.loaded import Loaded
from game.scenes.bounce.scene import BounceScene
from game.scenes.flight.scene import FlightScene
from game.scenes.flight.split_scene import SplitScene
from game.scenes.scene import Scene
from game.storage.conditions import Conditions, rules_version
from game.storage.level_files import level_keys
from game.storage.level_files.level_writing import portable
from game.storage.level_files.levels import Entry
from game.storage.places import cache, fetching
from game.world.terrain.generators import Progress
from game.world.terrain.generators import unwatched as unwatched


def fetch(entry: Entry, progress: Progress = unwatched) -> None:
    """Before `load`, which never uses the network. Only for a level that the player asked for."""
    if entry.level.scene == "flight" and entry.level.heightmap and not entry.land:
        fetching.fetch(entry.level.heightmap, progress)


def load(
    entry: Entry,
    aircraft: str | None = None,
    date: datetime | None = None,
    progress: Progress = unwatched,
    others: Sequence[str] = (),
) -> Loaded:
    """`others` are the aircraft of any more flyers."""
    entry = entry.completed()
    if not level_keys.reads(entry.level, "players"):
        entry = dataclasses.replace(entry, level=replace(entry.level, players=1))
    if not level_keys.reads(entry.level, "rivals"):
        entry = dataclasses.replace(entry, level=replace(entry.level, rivals=0))
    level = entry.level
    match level.scene:
        case "flight" if level.mode == "endless":
            loaded = load_endless(entry, aircraft, others, progress)
        case "flight":
            make_scene = SplitScene if level.players > 1 else FlightScene
            loaded = load_flight(entry, aircraft, others, progress, make_scene)
        case "bounce":
            conditions = Conditions(
                entry.id,
                portable(level),
                aircraft="",
                handling="",
                heights="",
                rules_version=rules_version(level),
            )
            loaded = Loaded(entry, BounceScene(level.bounce), conditions=conditions)
            if level.medals and loaded.scene.scoring:
                loaded.scene.medal_scores = loaded.scene.scoring.completed(level.medals)
        case "studio":
            from game.loading.studio import load_studio

            loaded = load_studio(entry, aircraft)
        case "solar":
            optional.require("astronomy-engine")
            # Its library is slow to import, and only this scene needs it.
            from game.loading.solar import load_solar

            loaded = Loaded(entry, load_solar(level, date))
    if (run := entry.shared_run) and (scoring := loaded.scene.scoring):
        loaded.scene.say(
            _("Their run: {score}").format(score=scoring.shown(run.score)), topic="keys"
        )
    if is_on_fetched_land(entry):
        _tell_of_real_place(loaded.scene)
    for notice in entry.notices:
        loaded.scene.say(notice)
    return loaded


def is_on_fetched_land(entry: Entry) -> bool:
    return bool(cache.location_of(entry.level.heightmap) or (entry.land and entry.land.is_fetched))


def _tell_of_real_place(scene: Scene) -> None:
    # The loading screen has it too, and here it would hide a course's first ring.
    if not scene.scoring:
        scene.say(_(fetching.CREDIT))
    # A wrong sign in the coordinates often leads there.
    if isinstance(scene, FlightScene) and scene.venue.terrain.heights.max() < 0:
        scene.say(_("There is only open sea here"))

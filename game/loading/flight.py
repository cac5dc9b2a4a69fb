"""Gives a flight its venue, aircraft and medals, and its ways of saving."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from msgspec.structs import replace

from game.errors import PlayerError
from game.i18n import _
from game.loading import venue as venues
from game.loading.land import make_land, to_carry
from game.loading.loaded import Loaded
from game.scenes.flight.look.ghost import Ghost
from game.scenes.flight.modes import MODES
from game.scenes.flight.modes.mode import Entrant
from game.scenes.flight.scene import FlightScene
from game.scenes.flight.scores import par
from game.scenes.flight.venue import Venue
from game.scenes.flight.workshop import Workshop
from game.scenes.level import Level
from game.scenes.scene import PLAYER_PAINTS
from game.storage import hangar, heightmaps
from game.storage.conditions import Conditions, handling_digest, land_digest, rules_digest
from game.storage.hangar import Craft
from game.storage.level_files import attachments, level_keys, level_writing
from game.storage.level_files.levels import Entry
from game.storage.mapped_pickles import page_out
from game.storage.replays import Replay
from game.storage.saves.turns import TURNS, Turn
from game.storage.shared import received
from game.storage.world_cache import cached
from game.world.plane.aircraft import Aircraft
from game.world.plane.airframe import PlaneModel
from game.world.plane.liveries import in_livery
from game.world.plane.repaint import repainted
from game.world.terrain.generators import Progress


def load_flight(
    entry: Entry,
    aircraft: str | None,
    others: Sequence[str],
    progress: Progress,
    make_scene: Callable[[Venue, Sequence[PlaneModel]], FlightScene] = FlightScene,
) -> Loaded:
    level = entry.level
    load_once = cache(partial(hangar.of_level, entry=entry))
    craft = own = load_once(level.aircraft)
    if aircraft:
        is_carried = entry.bundle and aircraft in entry.bundle.aircraft
        craft = load_once(aircraft) if is_carried else hangar.load(aircraft)
    entrants = [*[Entrant()] * (level.players - 1), *MODES[level.variant].line_up(level)]
    others = others or [entrant.aircraft for entrant in entrants]
    crafts = [craft, *(load_once(name) if name else craft for name in others)]
    land = make_land(entry, progress)
    venue = venues.make_venue(entry, land, progress)
    scene = make_scene(venue, in_their_paints([each.model for each in crafts], level))
    loaded = Loaded(entry, scene, craft=craft)
    loaded.sources += [] if craft.carried_as else attachments.files_of(craft.path)
    if level.heightmap and not entry.land:
        for path in heightmaps.paths_of(level.heightmap):
            # A folder itself changes when a tile is added to it.
            loaded.sources += dict.fromkeys([path, *attachments.files_of(path)])
    if scene.scoring:
        if level_keys.reads(level, "medals") and level.players == 1:
            _set_medals(scene, own.model.aircraft, craft.model.aircraft, land.key)
        elif level.medals and not scene.is_fight and craft.model.aircraft == own.model.aircraft:
            # Two players earn none, but can see what pace they are on.
            scene.medal_scores = scene.scoring.completed(level.medals)
        handling = handling_digest(craft.model.aircraft, level)
        loaded.conditions = Conditions(
            entry.id, level_writing.portable(level), craft.name, handling, land.digest
        )
        loaded.land = to_carry(entry, land, venue)
        loaded.other_aircraft = tuple(each.name for each in crafts[1:])
    elif level.players == 1:
        loaded.world_id = land_digest(level, land.digest)
        scene.open_workshop(Workshop(level, venue.terrain, partial(_save_race, entry, craft)))
    for notice in craft.notices:
        scene.say(notice)
    if craft.turned and level.players == 1:
        scene.actions |= {turn: partial(_turn_model, scene, craft, turn) for turn in TURNS}
        hint = _("If the nose points the wrong way, {turn} turns the model and {tip} tips it")
        scene.say(hint, topic="keys")
    if land.maps.get("share", 1) < 1:
        west, _north, east, _south = land.maps["region_m"]
        text = _("The file is large, so you fly {km:.0f} km of it. A level file can choose which")
        scene.say(text.format(km=(east - west) / 1000))
    for doubt in land.maps.get("doubts", ()):
        scene.say(_("{doubt}, under [heightmap] in a level").format(doubt=_(str(doubt))))
    # The map is drawn now, and not in the first frame.
    scene.readouts()
    page_out(venue.terrain.ceilings)
    return loaded


def show_ghost(loaded: Loaded, run: Replay) -> None:
    scene = loaded.scene
    if not (isinstance(scene, FlightScene) and loaded.conditions and run.recording):
        return
    model, name = scene.stage.models[0], run.conditions.aircraft
    if name != loaded.conditions.aircraft:
        try:
            model = craft.model if (craft := hangar.flown_in(name, loaded.entry)) else model
        except PlayerError as error:
            scene.say(str(error))
    scene.player.ghost = Ghost(run.recording.flyers[0].unpacked(), run.splits, model)


def wear_livery(loaded: Loaded, livery: str) -> None:
    """Only the look of the first player's plane changes."""
    if livery and isinstance(scene := loaded.scene, FlightScene):
        scene.stage.refit(scene.player.flyer, in_livery(scene.stage.models[0], livery))


def in_their_paints(models: Sequence[PlaneModel], level: Level) -> list[PlaneModel]:
    entrants = enumerate(MODES[level.variant].line_up(level), level.players)
    paints = {index: entrant.paint for index, entrant in entrants if entrant.paint}
    # On the red side, blue paint would look like the foe's.
    if level.players > 1 and level.mission.side != "red":
        paints[1] = PLAYER_PAINTS[1]
    return [repainted(each, paints[n]) if n in paints else each for n, each in enumerate(models)]


def _set_medals(scene: FlightScene, own: Aircraft, flown: Aircraft, land_key: object) -> None:
    venue = scene.venue

    def par_of(aircraft: Aircraft) -> float | None:
        key = (land_key, rules_digest(venue.level), handling_digest(aircraft, venue.level))
        return cached(key, lambda: float(par.fly_for_par(venue, aircraft) or 0)) or None

    scene.medal_scores = par.medal_scores(venue, own, flown, par_of)
    if not scene.medal_scores:
        text = _(
            "There are no medals, as this course does not fit the {aircraft}: the autopilot "
            "crashes or misses a ring. Ease the course, or set [medals] in the level"
        )
        scene.say(text.format(aircraft=flown.name))


def _turn_model(scene: FlightScene, craft: Craft, turn: Turn) -> None:
    assert craft.turned
    scene.stage.refit(scene.player.flyer, craft.turned(turn, scene.say))


def _save_race(entry: Entry, craft: Craft, level: Level) -> Path:
    if entry.bundle:
        return received.keep_race(entry.bundle, level)
    level = replace(level, aircraft=hangar.name_or_path(craft.path))
    return level_writing.save_new("my-race", _("My race {number}"), level)

"""From a flight into the editor."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from game.errors import PlayerError
from game.frame import View
from game.geometry.transforms import FORWARD, clamp, direction, heading_of
from game.i18n import _
from game.loading.loaded import Loaded
from game.scenes.editor.camera import view_of
from game.scenes.editor.edits import Edit
from game.scenes.editor.things import degrees_of
from game.scenes.flight.scene import FlightScene
from game.scenes.flight.workshop import DroppedRing
from game.scenes.level import Level
from game.states.state import Game
from game.storage import hangar
from game.storage.level_files import drafts
from game.storage.level_files.drafts import Draft, Written
from game.world.course.route import RUN_UP_M
from game.world.sky import daylight

# Few flights lead to the editor, so the rest of it is imported only then.
if TYPE_CHECKING:
    from game.states.editor.desk import Desk

LOWEST_START_M, HIGHEST_START_M = 40, 9000
# An hour that the flight's own clock has moved by less than this is left as the world has it.
SAME_HOUR_H = 0.45


def can_be_edited(loaded: Loaded) -> bool:
    """The player's own levels are, and from any other free flight or land a new one is begun."""
    entry, level = loaded.entry, loaded.entry.level
    if not isinstance(loaded.scene, FlightScene) or level.mode == "endless":
        return False
    if drafts.is_own_file(entry):
        return not level.daily
    return level.variant == "free" or (entry.section == "own" and not (entry.bundle or entry.land))


def open_editor(game: Game, loaded: Loaded) -> None:
    from game.states.editor.screen import Editor

    scene = loaded.scene
    assert isinstance(scene, FlightScene)
    try:
        desk = _desk_for(game, loaded, scene)
        desk.open(loaded.entry.level, scene.venue)
    except PlayerError as error:
        game.notify(str(error), "editor")
        return
    if scene.workshop:
        desk.look_from(_view_of_the_plane(scene))
        if scene.workshop.rings:
            desk.edit(partial(_take_rings, scene.workshop.rings, desk.level))
    game.desk = desk
    game.replace(Editor(game, desk))


def _take_rings(dropped: Sequence[DroppedRing], level: Level, edit: Edit) -> None:
    edit.add_rings([ring[:3] for ring in dropped])
    if level.variant == "free":
        # The start is where the plane is, which is past them all.
        x, z, height_m, attitude = dropped[0]
        back = direction(heading_of(attitude * FORWARD)) * RUN_UP_M
        lone = [round(x - back.x), round(z - back.z), height_m]
        edit.set("course.start_m", None if dropped[1:] else lone)


def _desk_for(game: Game, loaded: Loaded, scene: FlightScene) -> Desk:
    from game.states.editor.desk import Desk

    entry = loaded.entry
    if game.desk and game.desk.draft.has_file and game.desk.draft.path == entry.path:
        return game.desk
    if entry.land:
        text = _("This land is only in the shared file, so no level file could name it")
        raise PlayerError(text)
    draft = Draft(entry.path) if drafts.is_own_file(entry) else _new_draft(loaded, scene)
    return Desk(game, draft, _view_of_the_plane(scene))


def _view_of_the_plane(scene: FlightScene) -> View:
    return view_of(scene.player.flyer.position, heading_of(scene.player.flyer.nose))


def _new_draft(loaded: Loaded, scene: FlightScene) -> Draft:
    """With the aircraft, the place, the hour and the weather as they are just now."""
    craft, level = loaded.craft, loaded.entry.level
    assert craft
    aircraft = Level().aircraft if craft.carried_as else hangar.name_or_path(craft.path)
    path, table = drafts.begun_from(loaded.entry, aircraft)
    if level.variant == "free":
        table["start"] = table.get("start", {}) | _start_at_the_plane(scene)
        table["start"].pop("on", None)
    hour, kind = scene.stage.clock.hour, scene.stage.weather.kind
    if abs(hour - daylight.start_hour(scene.venue.level.sky)) > SAME_HOUR_H:
        table.setdefault("sky", {})["time"] = round(hour, 1)
    if kind != level.weather.kind:
        table.setdefault("weather", {})["kind"] = kind
    return Draft(path, table)


def _start_at_the_plane(scene: FlightScene) -> Written:
    flyer = scene.player.flyer
    x, y, z = flyer.position
    height_m = clamp(y - scene.terrain.bed(x, z, floor=0), LOWEST_START_M, HIGHEST_START_M)
    return {
        "at_m": [round(x), round(z)],
        "height_m": round(height_m),
        "heading_deg": degrees_of(flyer.nose),
    }

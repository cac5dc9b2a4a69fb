"""Gives a studio its aircraft, its models, and a way to be saved."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from game.frame import Part
from game.i18n import _
from game.loading.loaded import Loaded
from game.scenes.studio.recipe import StudioRecipe, Thing
from game.scenes.studio.scene import StudioScene
from game.scenes.studio.stage import StudioStage
from game.storage import hangar, models
from game.storage.level_files import attachments, level_writing
from game.storage.level_files.levels import Entry
from game.world.plane import imported_model


def load_studio(entry: Entry, aircraft: str | None) -> Loaded:
    level = entry.level
    craft = hangar.load(aircraft) if aircraft else hangar.load(level.aircraft, entry.path.parent)
    plane = imported_model.fitted(craft.model.airframe.parts, 2)
    notices = list(craft.notices)

    @cache
    def model(file: str) -> list[Part]:
        found = models.read(Path(file))
        notices.extend(found.notices)
        return imported_model.drawable(found.parts)

    def tell_notices() -> None:
        while notices:
            scene.say(notices.pop(0))

    def check_dropped(file: str) -> None:
        model(file)
        tell_notices()

    def parts_of(thing: Thing) -> Sequence[Part]:
        return plane if thing.shape == "aircraft" else model(thing.file)

    def save(recipe: StudioRecipe) -> Path:
        saved = replace(level, studio=recipe, aircraft=hangar.name_or_path(craft.path))
        return level_writing.save_new("my-studio", _("My studio {number}"), saved)

    # Files are named in full from here on, as a saved copy lies in another folder.
    things = tuple(
        replace(thing, file=str((entry.path.parent / thing.file).resolve()))
        if thing.shape == "model"
        else thing
        for thing in level.studio.object
    )
    sources = attachments.files_of(craft.path)
    for thing in things:
        if thing.shape == "model":
            parts_of(thing)
            sources += attachments.files_of(Path(thing.file))
    recipe = replace(level.studio, object=things)
    scene = StudioScene(recipe, StudioStage(parts_of), check_dropped, save)
    tell_notices()
    return Loaded(entry, scene, sources)

"""Gives a studio its aircraft, its models, and a way to be saved."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from game.frame import Part
from game.scenes.studio.recipe import StudioRecipe, Thing
from game.scenes.studio.scene import StudioScene
from game.scenes.studio.stage import StudioStage
from game.storage import hangar, levels, models
from game.storage.levels import Entry
from game.world.plane import borrowed


def load_studio(entry: Entry, aircraft: str | None) -> StudioScene:
    level = entry.level
    craft = hangar.load(aircraft) if aircraft else hangar.load(level.aircraft, entry.path.parent)
    plane = borrowed.fitted(craft.airframe.parts, 2)
    model = cache(lambda file: borrowed.drawable(models.read(Path(file))))

    def parts_of(thing: Thing) -> Sequence[Part]:
        return plane if thing.shape == "aircraft" else model(thing.file)

    def save(recipe: StudioRecipe) -> Path:
        return levels.save_new(
            "My studio",
            replace(
                level,
                studio=recipe,
                aircraft=hangar.if_known(craft.path.stem) or str(craft.path.resolve()),
            ),
        )

    # Files are named in full from here on, as a saved copy lies in another folder.
    things = tuple(
        replace(thing, file=str((entry.path.parent / thing.file).resolve()))
        if thing.shape == "model"
        else thing
        for thing in level.studio.object
    )
    for thing in things:
        if thing.shape == "model":
            parts_of(thing)
    return StudioScene(replace(level.studio, object=things), StudioStage(parts_of), model, save)

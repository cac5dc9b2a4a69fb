"""The Scene page, which adds things and takes them away."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.frame import MAX_LIGHTS
from game.i18n import N_, _
from game.scenes.rows import Row
from game.scenes.studio import placing
from game.scenes.studio.editor import Editor
from game.scenes.studio.recipe import LARGEST_COORDINATE, MOST_OBJECTS, Lamp, ShapeName, Thing

GOLDEN_ANGLE = 2.4
# A new thing goes as near the middle as leaves it this far from all others.
ELBOW_ROOM = 3
LAMP_HEIGHT = 3.5


class Offer(NamedTuple):
    label: str
    hint: str = N_("You can also drop a model file on the window")
    size: float = 0.8
    # Over the floor.
    height: float = 0.8


SHAPES: dict[ShapeName, Offer] = {
    "sphere": Offer(N_("Add sphere")),
    "box": Offer(N_("Add box")),
    "cone": Offer(N_("Add cone")),
    "torus": Offer(N_("Add torus")),
    "aircraft": Offer(N_("Add aircraft"), size=2),
    "rgb-cube": Offer(
        N_("Add RGB cube"), N_("Red, green and blue as three axes"), size=1, height=1.2
    ),
    "colour-triangle": Offer(
        N_("Add colour triangle"),
        N_("Three colours at the corners, blended across it"),
        size=1,
        height=1.2,
    ),
}


def free_place(editor: Editor, height: float) -> tuple[float, float, float]:
    """`height` is over the floor."""
    taken = [tuple(placing.home(editor.get(address)).xz) for address in editor.everything]
    # A sunflower's spiral covers the floor evenly, from the middle out.
    spiral = ((n * GOLDEN_ANGLE, n**0.5) for n in range(MOST_OBJECTS))
    spots = [(round(math.sin(a) * r, 2), round(math.cos(a) * r, 2)) for a, r in spiral]
    x, z = max(spots, key=lambda spot: min([ELBOW_ROOM, *(math.dist(spot, at) for at in taken)]))
    return x, min(round(editor.recipe.floor_y + height, 2), LARGEST_COORDINATE), z


def adding_rows(editor: Editor, add: Callable[[Thing | Lamp], None]) -> list[Row]:
    def place(shape: ShapeName) -> None:
        offer = SHAPES[shape]
        add(Thing(shape=shape, at=free_place(editor, offer.height), size=offer.size))

    return [
        *(Row(each.label, partial(place, shape), hint=each.hint) for shape, each in SHAPES.items()),
        Row(
            N_("Add light"),
            lambda: add(Lamp(at=free_place(editor, LAMP_HEIGHT))),
            hint=lambda: _("Up to {count}").format(count=MAX_LIGHTS),
        ),
    ]


def rows(
    editor: Editor, add: Callable[[Thing | Lamp], None], save: Callable[[], None]
) -> list[Row]:
    deleting = Row(N_("Delete"), editor.delete, hint=N_("Takes away what is picked"))
    return [
        *adding_rows(editor, add),
        *([deleting] if editor.picked else []),
        Row(N_("Undo"), editor.undo, hint=N_("Takes back the last change")),
        Row(N_("Redo"), editor.redo, hint=N_("Makes it again")),
        Row(N_("Save as a level"), save, hint=N_("The menu lists it under Your levels")),
    ]

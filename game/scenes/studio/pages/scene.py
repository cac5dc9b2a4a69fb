"""The Scene page, which adds things and takes them away."""

import math
from collections.abc import Callable
from functools import partial

from pyglm import glm

from game.frame import MAX_LIGHTS
from game.i18n import N_, _
from game.scenes.rows import Row
from game.scenes.studio import placing
from game.scenes.studio.editor import Editor
from game.scenes.studio.recipe import MOST_OBJECTS, Lamp, ShapeName, Thing

GOLDEN_ANGLE = 2.4
DROPPING = N_("You can also drop a model file on the window")
# The label, the hint, the size, and the height over the floor.
SHAPES: dict[ShapeName, tuple[str, str, float, float]] = {
    "sphere": (N_("Add sphere"), DROPPING, 0.8, 0.8),
    "box": (N_("Add box"), DROPPING, 0.8, 0.8),
    "cone": (N_("Add cone"), DROPPING, 0.8, 0.8),
    "torus": (N_("Add torus"), DROPPING, 0.8, 0.8),
    "aircraft": (N_("Add aircraft"), DROPPING, 2, 0.8),
    "rgb-cube": (N_("Add RGB cube"), N_("Red, green and blue as three axes"), 1, 1.2),
    "colour-triangle": (
        N_("Add colour triangle"),
        N_("Three colours at the corners, blended across it"),
        1,
        1.2,
    ),
}
LAMP_HEIGHT = 3.5


def free_place(editor: Editor, height: float) -> tuple[float, float, float]:
    """`height` is over the floor."""
    taken = [placing.home(editor.get(address)).xz for address in editor.everything] or [
        glm.dvec2(0, 9)
    ]
    # A sunflower's spiral covers the floor evenly.
    spiral = ((n * GOLDEN_ANGLE, n**0.5) for n in range(MOST_OBJECTS))
    spots = [(round(math.sin(a) * r, 2), round(math.cos(a) * r, 2)) for a, r in spiral]
    x, z = max(spots, key=lambda spot: min(math.dist(spot, tuple(at)) for at in taken))
    return x, min(round(editor.recipe.floor_y + height, 2), 50), z


def adding_rows(editor: Editor, add: Callable[[Thing | Lamp], None]) -> list[Row]:
    def place(shape: ShapeName, size: float, height: float) -> None:
        add(Thing(shape=shape, at=free_place(editor, height), size=size))

    return [
        *(
            Row(label, partial(place, shape, size, height), hint=hint)
            for shape, (label, hint, size, height) in SHAPES.items()
        ),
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

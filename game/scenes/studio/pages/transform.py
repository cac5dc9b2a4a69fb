"""An object's Transform page, which works its stack, and its Matrix page."""

import dataclasses
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from game.i18n import N_, NC_, _
from game.scenes.rows import Row, Span, choice, slider, toggle
from game.scenes.studio import stack
from game.scenes.studio.pages.controls import MOVES, POSITION
from game.scenes.studio.recipe import MOST_STEPS, Step, StepKind
from game.scenes.studio.stack_editor import StackEditor

KINDS: dict[StepKind, str] = {
    "move": NC_("transform", "Move"),
    "rotate_deg": N_("Rotate"),
    "scale": N_("Scale"),
    "mirror": N_("Mirror"),
    "shear": N_("Shear"),
    "matrix": N_("Matrix"),
}
# By a step's key: the labels of its three rows, their span, and their hint.
VECTORS: dict[str, tuple[Sequence[str], Span, str]] = {
    "move": (MOVES, POSITION, N_("Translation is the matrix's last column")),
    "axis": (
        (N_("Axis X"), N_("Axis Y"), N_("Axis Z")),
        Span(-1, 1, step=0.1),
        N_("Any direction can be an axis"),
    ),
    "scale": (
        (N_("Scale X"), N_("Scale Y"), N_("Scale Z")),
        Span(-4, 4, step=0.1),
        N_("One entry of the diagonal. Below 0 it mirrors"),
    ),
    "shear": (
        (N_("Shear X by Y"), N_("Shear X by Z"), N_("Shear Y by Z")),
        Span(-2, 2, step=0.1),
        N_("Slides one axis along another"),
    ),
}
MIRRORS = (N_("Mirror in YZ"), N_("Mirror in XZ"), N_("Mirror in XY"))
AXES: dict[tuple[float, float, float], str] = dict(
    zip(stack.AXES, (N_("X"), N_("Y"), N_("Z")), strict=True)
)
MATRIX_ROWS = (
    N_("Row 1: new X"),
    N_("Row 2: new Y"),
    N_("Row 3: new Z"),
    N_("Row 4: W, for perspective"),
)
MATRIX_COLUMNS = (N_("× X"), N_("× Y"), N_("× Z"), N_("+"))
LINEAR, SLOPE, WEIGHT = Span(-4, 4, step=0.1), Span(-1, 1, step=0.05), Span(0, 3, step=0.1)


def title_of(index: int, step: Step) -> str:
    return _("{number}. {kind}").format(number=index + 1, kind=_(KINDS[step.kind]))


def stack_rows(edits: StackEditor, to_matrix: Callable[[], None]) -> list[Row]:
    """The rows that depend on the step's kind come last, so that the others stay where they are."""
    adding = [
        choice(
            N_("New step"),
            KINDS,
            lambda: edits.new_kind,
            partial(setattr, edits, "new_kind"),
            N_("The kind of step that the next row adds"),
        ),
        Row(
            N_("Add it"),
            edits.add,
            hint=lambda: _("It acts after the chosen step. Up to {count}").format(count=MOST_STEPS),
        ),
    ]
    if not edits.steps:
        return adding
    order = N_("Changes the order, and mostly the result too")
    # At an end of the stack a step goes round to the other, so that no row moves or lies idle.
    last = len(edits.steps) - 1
    shifts = [
        (N_("Do it earlier"), -1) if edits.index > 0 else (N_("Do it last"), last),
        (N_("Do it later"), 1) if edits.index < last else (N_("Do it first"), -last),
    ]
    return [
        *adding,
        _chooser(edits),
        *(Row(text, partial(edits.shift, way), hint=order) for text, way in shifts if last > 0),
        Row(N_("Remove it"), edits.remove, hint=N_("Takes the chosen step out of the stack")),
        Row(N_("Reset"), edits.reset, hint=N_("Empties the stack, which leaves the identity")),
        Row(N_("Play the steps"), edits.play, hint=N_("From the identity, one step at a time")),
        Row(
            N_("Steps done"),
            value=lambda: f"{round(edits.count_shown, 1):g} / {len(edits.steps)}",
            adjust=edits.play_one,
            share=lambda: edits.count_shown / len(edits.steps),
            slide=lambda share: edits.hold_at(round(share * len(edits.steps), 1)),
            hint=N_("Left and right go from step to step"),
        ),
        Row(KINDS[edits.chosen.kind]),
        *_figures(edits),
        Row(N_("Edit its 16 entries"), to_matrix, hint=N_("Or click an entry of its matrix")),
    ]


def matrix_rows(edits: StackEditor, ask: Callable[[int, int], None]) -> list[Row]:
    """`ask` lets the player type the entry in a row and a column."""
    if not edits.steps:
        hint = N_("The stack is empty, so its product is the identity")
        return [Row(N_("Add a matrix"), partial(edits.add, "matrix"), hint=hint)]

    def entry(row: int, column: int) -> Row:
        if row == 3:
            span = WEIGHT if column == 3 else SLOPE
            hint = N_("X, Y and Z are divided by W, so a larger W shrinks")
        elif column == 3:
            span = POSITION
            hint = N_("The last column is where the origin goes. Enter lets you type it")
        else:
            span, hint = LINEAR, N_("A column is where one axis goes. Enter lets you type it")
        sliding = slider(
            MATRIX_COLUMNS[column],
            span,
            # Adding 0 turns −0 into 0.
            lambda: round(stack.matrix_of(edits.chosen)[column, row], 2) + 0.0,
            partial(edits.set_entry, row, column),
            hint=hint,
        )
        return dataclasses.replace(sliding, press=partial(ask, row, column))

    found = [_chooser(edits)]
    for row, heading in enumerate(MATRIX_ROWS):
        found += (Row(heading), *(entry(row, column) for column in range(4)))
    return found


def _chooser(edits: StackEditor) -> Row:
    return Row(
        N_("Step"),
        lambda: edits.choose(edits.index + 1),
        lambda: title_of(edits.index, edits.chosen),
        lambda way: edits.choose(edits.index + way),
        hint=N_("The step to change. Step 1 acts first, and is written last"),
    )


def _field(
    edits: StackEditor, key: str, index: int | None = None
) -> tuple[Callable[[], Any], Callable[[Any], None]]:
    """A key of the chosen step, or one part of it."""

    def get() -> Any:
        whole = getattr(edits.chosen, key)
        return whole if index is None else whole[index]

    def put(value: Any) -> None:
        if index is not None:
            whole = getattr(edits.chosen, key)
            value = (*whole[:index], value, *whole[index + 1 :])
        edits.change(replace(edits.chosen, **{key: value}), (key, str(index)))

    return get, put


def _vector(edits: StackEditor, key: str) -> list[Row]:
    labels, span, hint = VECTORS[key]
    return [slider(text, span, *_field(edits, key, n), hint=hint) for n, text in enumerate(labels)]


def _figures(edits: StackEditor) -> list[Row]:
    match edits.chosen.kind:
        case "rotate_deg":
            hint = N_("It turns about an axis through the world's origin")
            span = Span(-180, 180, step=5)
            return [
                slider(N_("Angle"), span, *_field(edits, "rotate_deg"), "{:g}°", hint),
                choice(N_("About"), AXES, *_field(edits, "axis"), hint),
                *_vector(edits, "axis"),
            ]
        case "scale":
            hint = N_("Scales all three alike, about the world's origin")
            return [
                slider(N_("Size"), Span(0.1, 4, step=0.1), *_size(edits), hint=hint),
                *_vector(edits, "scale"),
            ]
        case "mirror":
            hint = N_("Negates a column, and the determinant")
            return [toggle(t, *_field(edits, "mirror", n), hint) for n, t in enumerate(MIRRORS)]
        case "matrix":
            return []
        case kind:
            return _vector(edits, kind)


def _size(edits: StackEditor) -> tuple[Callable[[], float], Callable[[float], None]]:
    """The largest of the three scales. The others keep their shares of it."""
    get, put = _field(edits, "scale")

    def largest() -> float:
        return float(max(map(abs, get())))

    def resize(size: float) -> None:
        put(tuple(round(size * (each / largest() if largest() else 1), 3) for each in get()))

    return largest, resize

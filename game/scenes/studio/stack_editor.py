"""Changes to the picked object's stack, and its animation from step to step."""

import math

import msgspec
from pyglm import glm

from game.geometry.transforms import clamp
from game.scenes.studio import stack
from game.scenes.studio.editor import Address, Editor
from game.scenes.studio.recipe import MOST_STEPS, Step, StepKind, Thing

SECONDS_PER_STEP = 1.8
FARTHEST_DRAG = 20
# Each does something that can be seen at once, except the one that is there to be filled in.
NEW_STEPS: dict[StepKind, Step] = {
    "move": Step(move=(1, 0, 0)),
    "rotate_deg": Step(rotate_deg=45),
    "scale": Step(scale=(1.5, 1, 1)),
    "mirror": Step(mirror=(True, False, False)),
    "shear": Step(shear=(0.5, 0, 0)),
    "matrix": Step(matrix=((1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1))),
}


def dragged(at: tuple[float, float, float], by: glm.dvec3) -> tuple[float, float, float]:
    x, y, z = (round(clamp(c, -FARTHEST_DRAG, FARTHEST_DRAG), 3) for c in glm.dvec3(*at) + by)
    return x, y, z


class StackEditor:
    """While no object is picked it has no steps, and changes nothing."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._of: Address = ()
        self._index = 0
        # The row and the column that were edited last.
        self.entry: tuple[int, int] | None = None
        self.new_kind: StepKind = "rotate_deg"
        # How many steps have acted, and how many will have when the animation ends.
        self.shown = self._goal = math.inf
        # Whether the way from step to step is drawn.
        self.is_traced = False

    @property
    def steps(self) -> stack.Steps:
        thing = self._editor.thing
        return stack.steps_of(thing) if isinstance(thing, Thing) else ()

    @property
    def index(self) -> int:
        """Of the chosen step. An undo may have shortened the stack."""
        return max(0, min(self._index, len(self.steps) - 1))

    @property
    def chosen(self) -> Step:
        return self.steps[self.index]

    @property
    def count_shown(self) -> float:
        return min(self.shown, len(self.steps))

    def choose(self, index: int) -> None:
        self._index, self.entry = index % max(len(self.steps), 1), None

    def follow_pick(self) -> None:
        if self._of != self._editor.picked:
            self._of = self._editor.picked
            self.choose(0)
            self.stop()

    def change(self, step: Step, control: Address) -> None:
        """A run of changes by one `control` is undone as one."""
        steps, index = self.steps, self.index
        self._put((*steps[:index], step, *steps[index + 1 :]), (index, *control))
        self._show_chosen()

    def set_entry(self, row: int, column: int, value: float) -> None:
        """The step becomes a plain matrix."""
        rows = stack.rows_of(stack.matrix_of(self.chosen))
        rows[row][column], self.entry = value, (row, column)
        table = {"matrix": [[round(entry, 9) + 0.0 for entry in each] for each in rows]}
        self.change(msgspec.convert(table, Step), (row, column))

    def add(self, kind: StepKind | None = None) -> None:
        """After the chosen step."""
        steps, after = self.steps, self.index + bool(self.steps)
        if len(steps) < MOST_STEPS:
            self._put((*steps[:after], NEW_STEPS[kind or self.new_kind], *steps[after:]))
            self.choose(after)
            self._show_chosen()

    def remove(self) -> None:
        self._put(self.steps[: self.index] + self.steps[self.index + 1 :])

    def shift(self, way: int) -> None:
        """Moves the chosen step by this many places."""
        steps, here = list(self.steps), self.index
        if 0 <= here + way < len(steps):
            steps.insert(here + way, steps.pop(here))
            self._put(tuple(steps))
            self.choose(here + way)

    def swap(self) -> None:
        self.shift(1 if self.index < len(self.steps) - 1 else -1)

    def reset(self) -> None:
        self._put(())
        self.stop()

    def drag(self, by: glm.dvec3) -> None:
        """A drag is a last move."""
        steps = self.steps
        if steps and steps[-1].move:
            self._put((*steps[:-1], Step(move=dragged(steps[-1].move, by))), ("drag",))
        elif len(steps) < MOST_STEPS:
            self._put((*steps, Step(move=dragged((0, 0, 0), by))), ("drag",))
        self.shown = self._goal = math.inf

    def play(self, start: float = 0, end: float = math.inf) -> None:
        self.shown, self._goal, self.is_traced = min(start, len(self.steps)), end, True

    def hold_at(self, steps_done: float) -> None:
        self.play(steps_done, steps_done)

    def play_one(self, way: int) -> None:
        """On to the next whole step, or back to the one before."""
        goal = min(self._goal, len(self.steps))
        self.play(self.shown, max(0, math.floor(goal) + 1 if way > 0 else math.ceil(goal) - 1))

    def stop(self) -> None:
        self.shown = self._goal = math.inf
        self.is_traced = False

    def advance(self, seconds: float) -> None:
        if self.shown != self._goal:
            most = seconds / SECONDS_PER_STEP
            self.shown = clamp(self._goal, self.shown - most, self.shown + most)
        if self._goal >= self.shown >= len(self.steps):
            self.shown = self._goal = math.inf

    def _show_chosen(self) -> None:
        """An edit to a step that has not yet acted would not be seen."""
        if self.shown < self.index + 1:
            self.shown = self._goal = self.index + 1

    def _put(self, steps: stack.Steps, control: Address = ()) -> None:
        editor, thing = self._editor, self._editor.thing
        if isinstance(thing, Thing):
            if not control:
                editor.end_undo_step()
            editor.put(editor.picked, stack.with_steps(thing, steps), control)

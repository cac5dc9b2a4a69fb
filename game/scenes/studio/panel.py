"""The studio's panel: which page is open, what it is about, and its rows."""

import math
import unicodedata
from collections.abc import Callable
from functools import partial

from game.errors import PlayerError
from game.i18n import N_, NC_, _
from game.scenes.rows import Row
from game.scenes.scene import Cue, Prompt
from game.scenes.studio import cards, colour_models
from game.scenes.studio.editor import Address, Editor
from game.scenes.studio.pages import light, material, motion, rgb, scene, switches, transform
from game.scenes.studio.recipe import LARGEST_ENTRY, Lamp, PageName, Thing
from game.scenes.studio.stack_editor import StackEditor

PAGES: dict[PageName, str] = {
    "scene": N_("Scene"),
    "look": NC_("page", "Look"),
    "transform": N_("Transform"),
    "matrix": N_("Matrix"),
    "rgb": N_("RGB"),
    "motion": N_("Motion"),
    "terms": N_("Terms"),
    "switches": N_("Switches"),
}
# These pages are about whatever is picked.
THING_PAGES = ("look", "transform", "matrix", "rgb", "motion")
# The page to show where one does not apply.
STAND_INS: dict[PageName, PageName] = {"matrix": "transform", "rgb": "look"}


def typed_entry(text: str) -> float:
    """Such as -0.5, 0,5 or 1/3, also in the wide figures of a Chinese keyboard."""
    plain = unicodedata.normalize("NFKC", text).translate(str.maketrans("−,。", "-..", " "))
    above, slash, below = plain.partition("/")
    try:
        value = float(above) / (float(below) if slash else 1)
    except ValueError, ZeroDivisionError:
        value = math.nan
    if not abs(value) <= LARGEST_ENTRY:
        fault = _("Type a number from −{most} to {most}, such as 0.5 or 1/3")
        raise PlayerError(fault.format(most=LARGEST_ENTRY))
    return value


class Panel:
    def __init__(
        self,
        editor: Editor,
        edits: StackEditor,
        add: Callable[[Thing | Lamp], None],
        save: Callable[[], None],
        cue: Callable[[Cue], None],
    ) -> None:
        self._editor, self._edits, self._add, self._save, self._cue = editor, edits, add, save, cue
        self.page: PageName = "scene"
        self._rows: tuple[object, list[Row]] = (None, [])

    @property
    def shows_stack(self) -> bool:
        return self.page in ("transform", "matrix") and isinstance(self._editor.thing, Thing)

    def open(self, page: PageName) -> None:
        self.page = page
        self.settle()

    def turn(self, way: int) -> None:
        order = [page for page in PAGES if page == self.page or self._applies(page)]
        self.open(order[(order.index(self.page) + way) % len(order)])

    def pick(self, address: Address) -> None:
        if address in self._editor.everything:
            self._editor.picked = address
            self.settle()

    def pick_next(self, way: int) -> None:
        self.settle()
        editor = self._editor
        addresses = editor.everything
        if self.page not in THING_PAGES or not addresses:
            addresses.insert(0, ())
        editor.picked = addresses[(addresses.index(editor.picked) + way) % len(addresses)]
        self.settle()

    def settle(self) -> None:
        """Sees that the page has something to be about."""
        editor = self._editor
        if self.page in THING_PAGES and not editor.picked and editor.everything:
            editor.picked = editor.everything[0]
        if not self._applies(self.page):
            self.page = STAND_INS[self.page]
        self._edits.follow_pick()
        if not self.shows_stack:
            self._edits.stop()

    def press_entry(self, step: int, row: int, column: int) -> None:
        """The first click chooses a matrix, and one on the chosen matrix asks for the entry."""
        if step != self._edits.index:
            self._edits.choose(step)
        elif self._edits.steps:
            self._ask(row, column)

    def rows(self) -> list[Row]:
        self.settle()
        editor = self._editor
        if self._rows[0] != (key := (self.page, editor.picked, self._edits.index, editor.recipe)):
            top = [
                Row(
                    N_("Page"),
                    partial(self.turn, 1),
                    lambda: _(PAGES[self.page]),
                    self.turn,
                    hint=N_("Left and right turn the pages"),
                ),
                Row(
                    N_("Picked"),
                    partial(self.pick_next, 1),
                    lambda: cards.name_of(editor, editor.picked),
                    self.pick_next,
                    hint=N_("Or click a thing in the scene"),
                ),
            ]
            self._rows = (key, top + self._page_rows())
        return self._rows[1]

    def _applies(self, page: PageName) -> bool:
        thing = self._editor.thing
        if isinstance(thing, Lamp):
            return page != "matrix"
        return not (page == "rgb" and thing and thing.shape in colour_models.MESHES)

    def _page_rows(self) -> list[Row]:
        editor, thing = self._editor, self._editor.thing
        match self.page, thing:
            case "scene", _:
                return scene.rows(editor, self._add, self._save)
            case "terms", _:
                return switches.terms(editor)
            case "switches", _:
                return [*switches.switches(editor), self._antialiasing()]
            case "look", Lamp() as lamp:
                return light.rows(editor, lamp)
            case "look", Thing() as solid:
                return material.rows(editor, solid)
            case "transform", Lamp() as lamp:
                return light.placing_rows(editor, lamp)
            case "transform", Thing():
                return transform.stack_rows(self._edits, partial(self.open, "matrix"))
            case "matrix", Thing():
                return transform.matrix_rows(self._edits, self._ask)
        if not thing:
            return scene.adding_rows(editor, self._add)
        return (rgb.rows if self.page == "rgb" else motion.rows)(editor, thing)

    def _antialiasing(self) -> Row:
        request = partial(self._cue, Cue(request="antialias"))
        hint = N_("Several samples in a pixel smooth the edges")
        return Row(N_("Anti-aliasing"), request, lambda: _("Switch"), hint=hint)

    def _ask(self, row: int, column: int) -> None:
        def answer(text: str) -> None:
            value = typed_entry(text)
            # The prompt opens a step later, when the stack may have gone.
            if self._edits.steps:
                self._editor.end_undo_step()
                self._edits.set_entry(row, column, value)

        self._edits.entry = (row, column)
        title = _("Row {row}, column {column}").format(row=row + 1, column=column + 1)
        self._cue(Cue(prompt=Prompt(title, N_("A number, such as 0.5, −2 or 1/3"), answer)))

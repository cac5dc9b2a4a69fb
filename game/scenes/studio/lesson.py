"""A level's captions, each of which sets the stage for what it says."""

from collections.abc import Callable

from msgspec.structs import replace

from game.i18n import _
from game.scenes import readouts
from game.scenes.studio import stack
from game.scenes.studio.editor import Editor
from game.scenes.studio.recipe import Caption, PageName, StudioRecipe
from game.scenes.studio.stack_editor import StackEditor

# Products whose entries differ by less than this count as the same.
CLOSE_ENOUGH = 0.01


class Lesson:
    def __init__(
        self,
        recipe: StudioRecipe,
        editor: Editor,
        edits: StackEditor,
        open_page: Callable[[PageName], None],
    ) -> None:
        self._recipe, self._editor, self._edits, self._open_page = recipe, editor, edits, open_page
        self.index, self.last = 0, len(recipe.caption) - 1

    @property
    def caption(self) -> Caption:
        return self._recipe.caption[self.index]

    def turn(self, way: int) -> None:
        if 0 <= self.index + way <= self.last:
            self.go_to(self.index + way)

    def go_to(self, index: int) -> None:
        """The objects are put back as the level has them. Lights and switches stay as they are."""
        self.index, editor, things = index, self._editor, self._recipe.object
        staged = tuple(things[number - 1] for number in self.caption.objects) or things
        editor.start_from(replace(editor.recipe, object=staged))
        editor.picked = ("object", 0) if staged else ()
        self._open_page(self.caption.page)
        self._edits.stop()
        self._edits.choose(0)
        if play := self.caption.play:
            self._edits.play(*play)
            self._edits.choose(max(min(play[1], len(self._edits.steps)) - 1, 0))

    def shown(self) -> readouts.Caption:
        is_solved = bool(self.caption.praise) and self._products_match()
        text = _(self.caption.praise if is_solved else self.caption.say)
        return readouts.Caption(text, self.index + 1, self.last + 1, self.turn, is_solved)

    def _products_match(self) -> bool:
        if not self._editor.recipe.object:
            return False
        target = self._recipe.object[self.caption.objects[1] - 1]
        own, wanted = (
            stack.product(stack.steps_of(each)) for each in (self._editor.recipe.object[0], target)
        )
        return all(abs(entry) < CLOSE_ENOUGH for column in own - wanted for entry in column)

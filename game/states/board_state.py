"""A state that is worked through buttons at any places on the screen."""

from collections.abc import Sequence

from game.i18n import _
from game.input.keymap import cap
from game.input.legend import button_cap
from game.scenes.readouts import Spot
from game.states.state import CommandState, Game
from game.ui.drawing.canvas import Canvas
from game.ui.widgets import key_help
from game.ui.widgets.board import Board, Box, Button

# A canvas is at least this large, but it has no size until it is first drawn.
SMALLEST = (720, 500)
HINTS_HEIGHT = 36


def screen_of(canvas: Canvas) -> Box:
    return Box(0, 0, max(canvas.width, SMALLEST[0]), max(canvas.height, SMALLEST[1]))


class BoardState(CommandState):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.board = Board()
        self._laid_out_for: object = None

    @property
    def screen(self) -> Box:
        return screen_of(self.game.canvas)

    def buttons(self) -> Sequence[Button]:
        raise NotImplementedError

    def focus_moved(self) -> None: ...

    def lay_out(self) -> None:
        self.board.show(self.buttons())
        self._laid_out_for = self.screen

    def resume(self) -> None:
        self.lay_out()

    def draw(self, canvas: Canvas) -> None:
        if self._laid_out_for != self.screen:
            self.lay_out()
        self.draw_beneath(canvas)
        self.board.draw(canvas)

    def draw_beneath(self, canvas: Canvas) -> None: ...

    def draw_hints(self, canvas: Canvas, box: Box, hints: Sequence[tuple[str, str, str]]) -> None:
        """Each is a key, the gamepad's button for the same, and a label."""
        on_gamepad = self.game.devices.on_gamepad()
        keys = [(button_cap(b) if on_gamepad else cap(key), _(label)) for key, b, label in hints]
        key_help.line(canvas, keys, box.x, box.bottom - 13, box.width)

    def command(self, name: str) -> None:
        if name == "back":
            self.back()
        elif self.board.command(name):
            self.game.sound("accept" if name == "accept" else "move")
        self._follow()

    def hover(self, spot: Spot) -> None:
        before = self.board.focus
        if self.board.hover(spot) and self.board.focus != before:
            self._follow()

    def click(self, spot: Spot) -> None:
        if self.board.hover(spot):
            self.focus_moved()
            self.command("accept")

    def _follow(self) -> None:
        if self in self.game.states:
            self.focus_moved()
            self.lay_out()

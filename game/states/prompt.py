"""Asks for a line of text, and asks again until it is understood."""

from collections.abc import Callable

from game.errors import PlayerError
from game.i18n import N_, _
from game.scenes.readouts import Spot
from game.scenes.rows import Row
from game.scenes.scene import Prompt
from game.states.state import Game, Overlay, State
from game.ui import theme
from game.ui.drawing.canvas import Canvas
from game.ui.widgets import panels
from game.ui.widgets.menu import PAD, Menu

WIDTH, LONGEST = 560, 40


class PromptScreen(Overlay):
    def __init__(self, game: Game, beneath: State, prompt: Prompt) -> None:
        super().__init__(game, beneath)
        self._prompt, self._text, self._fault = prompt, "", ""
        self.menu = Menu([Row(N_("Go"), self._answer), Row(N_("Cancel"), game.pop)], row_height=34)

    def typed(self, text: str) -> None:
        self._text = (self._text + "".join(filter(str.isprintable, text)))[:LONGEST]

    def paste(self, read: Callable[[], str]) -> None:
        self.typed(read().strip())

    def key(self, name: str) -> None:
        if name == "BACKSPACE":
            self._text = self._text[:-1]
        elif name != "SPACE":
            super().key(name)

    def click(self, spot: Spot) -> None:
        if not self.menu.click(*spot):
            self.back()

    def draw(self, canvas: Canvas) -> None:
        panels.dim(canvas)
        x, y, height = panels.dialog(canvas, _(self._prompt.title), WIDTH, 176)
        canvas.rect(x + PAD, y, WIDTH - 2 * PAD, 42, theme.FAINT)
        width = canvas.text(self._text, x + 2 * PAD, y + 29, 24, room=WIDTH - 4 * PAD)
        canvas.rect(x + 2 * PAD + width + 2, y + 8, 2, 26, theme.ACCENT)
        tone = theme.ALERT if self._fault else theme.MUTED
        canvas.paragraph(
            self._fault or _(self._prompt.hint), x + PAD, y + 66, 16, WIDTH - 2 * PAD, tone
        )
        self.menu.draw(canvas, x, y + height - 78, WIDTH, 68)

    def _answer(self) -> None:
        try:
            self._prompt.answer(self._text)
        except PlayerError as error:
            self._fault = str(error)
        else:
            self.game.pop()

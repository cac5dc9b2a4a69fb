"""A few rows at the side of the paused scene, which stays undimmed and shows what they do."""

from game.i18n import N_
from game.scenes.readouts import Spot
from game.scenes.rows import Row
from game.scenes.scene import SidePanel
from game.states.state import Game, PausedOverlay, State
from game.ui import theme
from game.ui.drawing.canvas import Canvas
from game.ui.figures import plots
from game.ui.widgets.board import Box
from game.ui.widgets.menu import PAD, Menu

WIDTH, ROW_HEIGHT, NOTE_SIZE = 390, 32, 15


class SidePanelScreen(PausedOverlay):
    def __init__(self, game: Game, beneath: State, panel: SidePanel) -> None:
        super().__init__(game, beneath)
        self.panel = panel
        self.menu = Menu(self._rows(), row_height=ROW_HEIGHT)

    def reopen(self, newer: State, panels: list[SidePanel]) -> None:
        """Over the scene that has taken the place of its own, at the same row."""
        for panel in panels:
            if panel.title == self.panel.title:
                self.game.push(screen := SidePanelScreen(self.game, newer, panel))
                screen.menu.focus = self.menu.focus

    def update(self, seconds: float) -> None:
        self.beneath.watch_files(seconds)

    def changes(self) -> object:
        return self.panel.note()

    def draw(self, canvas: Canvas) -> None:
        self.menu.show(self._rows())
        note, room = self.panel.note(), WIDTH - 2 * PAD
        lines = len(canvas.wrapped(note, NOTE_SIZE, room))
        height = self.menu.full_height + lines * NOTE_SIZE * 1.3 + (PAD if lines else 0)
        canvas.rect(PAD, PAD, WIDTH, height, theme.PANEL)
        self.menu.draw(canvas, PAD, PAD, WIDTH, self.menu.full_height)
        canvas.paragraph(note, 2 * PAD, 2 * PAD + self.menu.full_height + 2, NOTE_SIZE, room)
        if plot := self.panel.plot():
            plots.draw_plot(canvas, plot, Box(PAD, PAD + height + 6, WIDTH, plots.HEIGHTS[1]))

    def command(self, name: str) -> None:
        super().command(name)
        # Another command may come before the next frame.
        self.menu.show(self._rows())

    def click(self, spot: Spot) -> None:
        if self.menu.contains(*spot):
            super().click(spot)
            return
        # As in the pause itself, a click on the picture resumes.
        while self.game.states[-1] is not self.beneath:
            self.game.pop()

    def _rows(self) -> list[Row]:
        return [Row(self.panel.title), *self.panel.rows(), Row(N_("Back"), self.back)]

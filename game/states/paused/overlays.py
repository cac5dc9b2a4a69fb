"""Pause and help. They draw the state beneath them, and never step it."""

import math
from collections.abc import Callable, Sequence

from game.i18n import N_, _
from game.input.keymap import GLOBAL_ACTIONS, cap
from game.input.legend import button_cap
from game.scenes.goals import GoalStatus
from game.scenes.readouts import Spot
from game.scenes.rows import Row
from game.states.settings import SettingsScreen
from game.states.state import ARROWS, Game, Overlay, PausedOverlay, State
from game.ui.drawing.canvas import Canvas
from game.ui.figures import awards
from game.ui.widgets import key_help, panels
from game.ui.widgets.menu import Menu

SAME_SPOT = 12
HIDE_KEY, HIDE_BUTTON = "H", "x"


class Pause(PausedOverlay):
    def __init__(
        self,
        game: Game,
        beneath: State,
        clicked_at: Spot | None,
        restart: Callable[[], object],
        show_help: Callable[[], None],
        scene_rows: Sequence[Row],
        goals: Callable[[], Sequence[GoalStatus]] = tuple,
    ) -> None:
        super().__init__(game, beneath)
        self._clicked_at, self._show_help, self._goals = clicked_at, show_help, goals
        # Then a class sees the still picture, undimmed.
        self.is_hidden = False

        def start_again() -> None:
            game.pop()
            restart()

        self.menu = Menu(
            [
                Row(N_("Resume"), game.pop),
                Row(N_("Restart"), start_again),
                Row(N_("Hide this menu"), self._toggle_hidden, self._hide_cap),
                Row(N_("Controls"), show_help),
                Row(N_("Settings"), lambda: game.push(SettingsScreen(game, beneath))),
                *scene_rows,
                Row(N_("Menu"), game.show_menu),
                Row(N_("Quit"), game.quit),
            ],
            row_height=40,
        )

    def update(self, seconds: float) -> None:
        # Going to an editor pauses the game, and the save must still be noticed.
        self.beneath.watch_files(seconds)

    def changes(self) -> object:
        return self.beneath.changes()

    def draw(self, canvas: Canvas) -> None:
        self.beneath.draw(canvas)
        if self.is_hidden:
            return
        footer = _("Click again to resume")
        if self.game.devices.on_gamepad():
            footer = _("{button} resumes").format(button=button_cap("start"))
        goals = self._goals()
        above = awards.goals_height(goals)
        room = panels.menu_dialog(canvas, _("Paused"), self.menu, 380, footer, above=above)
        if goals:
            awards.draw_goals(canvas, goals, room)

    def key(self, name: str) -> None:
        if GLOBAL_ACTIONS.get(name) == "help":
            self._show_help()
        elif name == HIDE_KEY:
            self._toggle_hidden()
        else:
            super().key(name)

    def button(self, name: str, player: int) -> None:
        if name == HIDE_BUTTON:
            self._toggle_hidden()
        else:
            super().button(name, player)

    def command(self, name: str) -> None:
        # No row is worked unseen.
        if self.is_hidden and name in (*ARROWS.values(), "accept"):
            self._toggle_hidden()
        else:
            super().command(name)

    def hover(self, spot: Spot) -> None:
        if not (self.is_hidden or self._is_same(spot)):
            super().hover(spot)

    def click(self, spot: Spot) -> None:
        if self.is_hidden or self._is_same(spot) or not self.menu.click(*spot):
            self.back()

    def drag(self, start: Spot, spot: Spot, moved: Spot) -> None:
        if not self.is_hidden:
            super().drag(start, spot, moved)

    def _toggle_hidden(self) -> None:
        self.is_hidden = not self.is_hidden

    def _hide_cap(self) -> str:
        return button_cap(HIDE_BUTTON) if self.game.devices.on_gamepad() else cap(HIDE_KEY)

    def _is_same(self, spot: Spot) -> bool:
        return self._clicked_at is not None and math.dist(spot, self._clicked_at) < SAME_SPOT


class MoreActions(Overlay):
    def __init__(self, game: Game, beneath: State, rows: Sequence[Row]) -> None:
        super().__init__(game, beneath)
        self.menu = Menu([*rows, Row(N_("Back"), game.pop)], row_height=40)

    def draw(self, canvas: Canvas) -> None:
        panels.menu_dialog(canvas, _("More"), self.menu, 420, "")


class Help(Overlay):
    def __init__(self, game: Game, beneath: State, keys: Callable[[], key_help.Keys]) -> None:
        super().__init__(game, beneath)
        self.menu = Menu([Row(N_("Back"), game.pop)])
        self._keys = keys

    def draw(self, canvas: Canvas) -> None:
        panels.dim(canvas)
        key_help.table(canvas, self._keys())

    def key(self, name: str) -> None:
        if GLOBAL_ACTIONS.get(name, "help") in ("help", "pause"):
            self.back()

    def click(self, spot: Spot) -> None:
        self.back()

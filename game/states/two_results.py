"""The screen after a run of two players, with their scores side by side."""

from game.i18n import _
from game.loading.loaded import Loaded
from game.scenes.scene import PLAYER_NAMES, PlayerResult
from game.states.results import WIDTH, Results
from game.ui import panels, theme
from game.ui.canvas import RIGHT, Canvas
from game.ui.menu import PAD

HEAD_HEIGHT = 112


class TwoResults(Results):
    def _enter(self, loaded: Loaded) -> None:
        """Their run sets no best."""

    def draw(self, canvas: Canvas) -> None:
        panels.dim(canvas)
        players, menu_height = self._result.players, self.menu.full_height
        table_height = max(len(each.details) for each in players) * panels.TABLE_ROW
        wanted = HEAD_HEIGHT + table_height + menu_height + 12
        x, y, height = panels.dialog(canvas, self._heading(), WIDTH, wanted)
        for index, each in enumerate(players):
            left = x + PAD + index * WIDTH / 2
            right = left + WIDTH / 2 - 2 * PAD
            self._draw_player(canvas, index, each, left, right, y)
            room = height - HEAD_HEIGHT - menu_height - 12
            panels.table(canvas, each.details, left, right, y + HEAD_HEIGHT, room)
        if (ending := self._result.ending) and not any(each.is_winner for each in players):
            canvas.text(ending.detail, x + WIDTH - PAD, y - 20, 17, theme.MUTED, align=RIGHT)
        self.menu.draw(canvas, x, y + height - menu_height - 12, WIDTH, menu_height)

    def _heading(self) -> str:
        for name, each in zip(PLAYER_NAMES, self._result.players, strict=True):
            if each.is_winner:
                return " · ".join((_(self._title), _("{name} wins").format(name=_(name))))
        if self._result.ending:
            return super()._heading()
        return " · ".join((_(self._title), _("A draw")))

    def _draw_player(
        self, canvas: Canvas, index: int, own: PlayerResult, left: float, right: float, y: float
    ) -> None:
        colour = theme.PLAYERS[index]
        canvas.rect(left, y, right - left, 2, colour)
        canvas.text(_(PLAYER_NAMES[index]).upper(), left, y + 24, 16, colour)
        # A time counts only at the finish, but points always do.
        has_score = own.outcome == "finished" or not self._scoring.lower_wins
        score = self._scoring.shown(own.score) if has_score else _("Did not finish")
        canvas.text(score, left, y + 76, 48 if has_score else 34, typeface=theme.DISPLAY)
        if own.is_winner:
            canvas.text(_("Winner").upper(), right, y + 24, 16, theme.MEDALS["gold"], align=RIGHT)
            canvas.icon("star", right - 24, y + 58, 46, theme.MEDALS["gold"])

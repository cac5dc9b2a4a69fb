"""The screen after a run of two players, with their scores side by side."""

from game.i18n import _
from game.loading.loaded import Loaded
from game.scenes.scene import PLAYER_NAMES, PlayerResult
from game.states.results.ceremony import Ceremony
from game.states.results.results import BAR_HEIGHT, Results
from game.ui import theme
from game.ui.drawing.canvas import RIGHT, Canvas
from game.ui.figures import awards
from game.ui.widgets import panels
from game.ui.widgets.board import Box
from game.ui.widgets.menu import PAD

HEAD_HEIGHT = 112


class TwoResults(Results):
    def _enter(self, loaded: Loaded) -> None:
        """Their run sets no best."""

    def _new_ceremony(self) -> Ceremony:
        winners = sum(each.is_winner for each in self._result.players)
        return Ceremony(winners, goals_met=0, has_opened=False)

    def _height(self) -> float:
        rows = max(len(each.details) for each in self._result.players)
        return HEAD_HEIGHT + rows * panels.TABLE_ROW + BAR_HEIGHT + 2 * PAD

    def _draw_body(self, canvas: Canvas, box: Box) -> None:
        players = self._result.players
        for index, (each, cell) in enumerate(zip(players, box.cells(2, gap=2 * PAD), strict=True)):
            self._draw_player(canvas, index, each, cell.x, cell.right, cell.y)
            table = cell.cut_top(HEAD_HEIGHT)[1]
            panels.table(canvas, each.details, table.x, table.right, table.y, table.height)
        if (ending := self._result.ending) and not any(each.is_winner for each in players):
            canvas.text(ending.detail, box.right, box.y - 20, 17, theme.MUTED, align=RIGHT)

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
            awards.draw_star(
                canvas, right - 24, y + 58, 46, theme.MEDALS["gold"], self._ceremony.medal[0]
            )

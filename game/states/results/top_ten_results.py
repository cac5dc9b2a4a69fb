"""The screen after an endless run, with the top ten beside the score."""

from datetime import date

from game.i18n import _
from game.loading.loaded import Loaded
from game.scenes.scene import Result
from game.scenes.scoring import clock, points
from game.states.results.ceremony import Ceremony
from game.states.results.results import Results
from game.storage import hangar
from game.storage.saves.top_ten import PLACES, Run, TopTen
from game.ui import theme
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.figures import awards, breakdown_charts
from game.ui.widgets import panels
from game.ui.widgets.board import Box

ROW_HEIGHT, TITLE_HEIGHT = 38, 24
# From the table's left: where the place and the score end, and where the rest begins.
PLACE_X, SCORE_X, NOTES_X = 20, 112, 126


def enter_run(top_ten: TopTen, loaded: Loaded, result: Result) -> Run | None:
    """Gives None if it does not count."""
    if result.score <= 0 or result.is_assisted:
        return None
    worlds, seed = result.extras["worlds"], result.extras["seed"]
    assert loaded.board and loaded.conditions and isinstance(worlds, int) and isinstance(seed, int)
    run = Run(
        board=loaded.board,
        score=result.score,
        time_s=round(result.time_s, 2),
        worlds=worlds,
        seed=seed,
        aircraft=loaded.conditions.aircraft,
        day=date.today(),
    )
    top_ten.enter(run)
    return run


class TopTenResults(Results):
    def _enter(self, loaded: Loaded) -> None:
        assert loaded.board
        run = enter_run(self.game.top_ten, loaded, self._result)
        self.runs = self.game.top_ten.of(loaded.board)
        self.place = self.runs.index(run) + 1 if run in self.runs else None
        self._is_best, self._is_daily = self.place == 1, loaded.entry.level.daily
        self._aircraft_names = hangar.names()

    def _verdict(self) -> str:
        runs, place = self.runs, self.place
        if self._result.is_assisted:
            return _("Assisted, so it earns no place")
        if place == 1:
            before = _("New best!  Before: {score}")
            return before.format(score=points(runs[1].score)) if runs[1:] else _("New best!")
        if not runs:
            return _("Fly through the gates, and close to the land")
        above = place - 1 if place else len(runs)
        short = points(runs[above - 1].score - self._result.score)
        return _("{points} short of no. {place}").format(points=short, place=above)

    def _new_ceremony(self) -> Ceremony:
        return Ceremony(bool(self.place), goals_met=0, has_opened=self._is_best)

    def _draw_award(self, canvas: Canvas, box: Box) -> None:
        if self.place:
            words = _("no. {place}").format(place=self.place).upper()
            x, tone = box.x + box.width / 2, _tone(self.place)
            awards.draw_star(canvas, x, box.y + 10, 38, tone, self._ceremony.medal[0])
            canvas.text(words, x, box.y + 56, 26, tone, theme.DISPLAY, CENTRE)

    def _draw_rewards(self, canvas: Canvas, box: Box) -> None:
        result = self._result
        table, chart = box.cut_top(min(len(result.details) * panels.TABLE_ROW, box.height / 2), 8)
        panels.table(canvas, result.details, table.x, table.right, table.y + 18, table.height)
        if result.sources:
            breakdown_charts.draw_sources(canvas, result.sources, chart)

    def _draw_side(self, canvas: Canvas, box: Box) -> None:
        left, right, y = box.x + 8, box.right - 8, box.y
        step = min(ROW_HEIGHT, (box.height - TITLE_HEIGHT) / PLACES)
        title = _("Today's top ten") if self._is_daily else _("Top ten")
        canvas.text(title.upper(), left, y + 16, 15, theme.COOL)
        for place in range(1, PLACES + 1):
            top = y + TITLE_HEIGHT + (place - 1) * step
            if place == self.place:
                canvas.rect(box.x, top, box.width, step, theme.faded(theme.ACCENT, 0.6))
            else:
                canvas.rect(left, top, right - left, 1, theme.FAINT)
            tone = theme.WHITE if place == self.place else _tone(place)
            canvas.text(str(place), left + PLACE_X, top + 25, 17, tone, align=RIGHT)
            if place <= len(self.runs):
                self._draw_run(canvas, self.runs[place - 1], left, right, top)

    def _draw_run(self, canvas: Canvas, run: Run, left: float, right: float, top: float) -> None:
        canvas.text(
            points(run.score), left + SCORE_X, top + 26, 21, typeface=theme.DISPLAY, align=RIGHT
        )
        aircraft = _(self._aircraft_names.get(run.aircraft, run.aircraft))
        reach = _("World {number} · {time}").format(number=run.worlds, time=clock(run.time_s)[:-3])
        x = left + NOTES_X
        canvas.text(reach, x, top + 16, 13, room=right - x)
        notes = f"{aircraft} · {run.day}"
        canvas.text(notes, x, top + 30, 12, theme.MUTED, theme.BODY, room=right - x)


def _tone(place: int) -> theme.Colour:
    medals = ("gold", "silver", "bronze")
    return theme.MEDALS[medals[place - 1]] if place <= len(medals) else theme.MUTED

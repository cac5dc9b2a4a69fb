"""The logbook: all that the player has flown and won."""

from collections import Counter
from datetime import date
from itertools import pairwise

from game import dates
from game.i18n import N_, _
from game.loading.loaded import Loaded
from game.scenes.flight.scene import FlightScene
from game.scenes.flight.scores.log import Totals
from game.scenes.readouts import DISTANCES, Spot
from game.scenes.rows import Row
from game.scenes.scene import Result
from game.scenes.scoring import MEDAL_NAMES, MEDAL_STARS, points
from game.states.state import Game, Overlay, State
from game.storage.level_files import career_plan
from game.storage.saves.progress import LoggedFlight
from game.ui import theme
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.widgets import panels, tiles
from game.ui.widgets.board import Box
from game.ui.widgets.menu import PAD, Menu

WIDTH, HEIGHT = 980, 540
FIGURE_HEIGHT, HEADING_HEIGHT, ROW_HEIGHT, BACK_HEIGHT = 62, 28, 26, 34
# Of a flight's day, title and aircraft, as shares of the line.
COLUMN_EDGES = (0.01, 0.23, 0.57, 0.74)
# A shorter flight is not worth a line.
SHORTEST_S = 2


def note_flight(game: Game, loaded: Loaded) -> None:
    """Enters what the player has flown in this scene since its last entry."""
    if isinstance(scene := loaded.scene, FlightScene):
        totals, aircraft = scene.log.take(), scene.player.flyer.aircraft.name
        if totals.time_s >= SHORTEST_S:
            result = scene.result() if scene.has_result and not scene.replaying else Result()
            medal = None if result.is_assisted else result.medal
            game.progress.log(
                LoggedFlight(date.today(), loaded.entry.level.title, aircraft, totals, medal)
            )


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


class LogbookScreen(Overlay):
    def __init__(self, game: Game, beneath: State) -> None:
        super().__init__(game, beneath)
        self.menu = Menu([Row(N_("Back"), game.pop)], row_height=BACK_HEIGHT)
        self._won = [game.career.won(level) for level in career_plan.level_ids()]
        self._stored, self._secrets = game.progress.now, game.discoveries.secrets_found()

    def click(self, spot: Spot) -> None:
        self.back()

    def draw(self, canvas: Canvas) -> None:
        panels.dim(canvas)
        width = min(WIDTH, canvas.width - 20)
        x, y, height = panels.dialog(canvas, _("Logbook"), width, HEIGHT)
        canvas.rect(x, y, width, height, theme.PANEL)
        self.menu.draw(canvas, x, y + height - BACK_HEIGHT - 6, width, BACK_HEIGHT)
        room = Box(x + PAD, y + 12, width - 2 * PAD, height - BACK_HEIGHT - 22)
        figures, room = room.cut_top(FIGURE_HEIGHT, 6)
        self._draw_totals(canvas, figures)
        left, right = room.cut_left(room.width * 0.42, 24)
        medals, left = left.cut_top(HEADING_HEIGHT + FIGURE_HEIGHT, 6)
        self._draw_medals(canvas, _headed(canvas, _("Career"), medals))
        self._draw_aircraft(canvas, _headed(canvas, _("By aircraft"), left))
        self._draw_recent(canvas, _headed(canvas, _("Recent flights"), right))

    def _distance(self, metres: float) -> str:
        unit_m, form = DISTANCES[self.game.settings.now.units]
        return _(form).format(metres / unit_m)

    def _draw_totals(self, canvas: Canvas, box: Box) -> None:
        total = sum(self._stored.aircraft.values(), Totals())
        figures = {
            _("Hours flown"): duration(total.time_s),
            _("Distance"): self._distance(total.distance_m),
            _("Flights"): points(total.flights),
            _("Kills"): points(total.kills),
            _("Landings"): points(total.landings),
            _("Stunts"): points(total.stunts),
            _("Secrets"): points(self._secrets),
            _("Crashes"): points(total.crashes),
        }
        for (label, value), cell in zip(
            figures.items(), box.cells(len(figures), gap=5), strict=False
        ):
            _draw_figure(canvas, label, value, cell, theme.WHITE)

    def _draw_medals(self, canvas: Canvas, box: Box) -> None:
        counts = Counter(won.medal for won in self._won)
        figures = [
            (_(name), counts[m], theme.MEDALS[m]) for m, name in reversed(MEDAL_NAMES.items())
        ]
        figures.append((_("Goals"), sum(len(won.goals) for won in self._won), theme.GOOD))
        for (label, count, tone), cell in zip(figures, box.cells(len(figures), gap=5), strict=True):
            _draw_figure(canvas, label, str(count), cell, tone)

    def _draw_aircraft(self, canvas: Canvas, box: Box) -> None:
        flown = sorted(self._stored.aircraft.items(), key=lambda each: -each[1].time_s)
        step = ROW_HEIGHT + 6
        for row, (name, totals) in enumerate(flown[: int(box.height / step)]):
            y = box.y + row * step
            words = f"{self._distance(totals.distance_m)} · {duration(totals.time_s)}"
            width = canvas.text(words, box.right, y + 16, 14, theme.MUTED, theme.BODY, RIGHT)
            canvas.text(_(name), box.x, y + 16, 16, room=box.width - width - 8)
            share = totals.time_s / max(flown[0][1].time_s, 1)
            tiles.draw_bar(canvas, Box(box.x, y + 22, box.width, 4), share)

    def _draw_recent(self, canvas: Canvas, box: Box) -> None:
        if not self._stored.recent:
            words = _("Nothing yet. Each flight that you fly yourself is entered here")
            tiles.draw_words(canvas, words, box, 16)
        for row, flight in enumerate(self._stored.recent[: int(box.height / ROW_HEIGHT)]):
            line = Box(box.x, box.y + row * ROW_HEIGHT, box.width, ROW_HEIGHT)
            if row % 2 == 0:
                canvas.rect(*line, theme.faded(theme.FAINT, 0.3))
            _draw_flight(canvas, flight, line)


def _draw_flight(canvas: Canvas, flight: LoggedFlight, line: Box) -> None:
    y = line.y + 18
    cells = (
        (dates.shown(flight.day), 13, theme.MUTED),
        (_(flight.title), 15, theme.WHITE),
        (_(flight.aircraft), 13, theme.MUTED),
    )
    for (words, size, tone), (start, end) in zip(cells, pairwise(COLUMN_EDGES), strict=True):
        room = (end - start) * line.width - 4
        canvas.text(words, line.x + start * line.width, y, size, tone, room=room)
    time = duration(flight.totals.time_s).removeprefix("0:")
    canvas.text(time, line.right - 56, y, 13, theme.MUTED, align=RIGHT)
    if flight.medal:
        # The number of stars tells it as well as their colour.
        stars = [theme.MEDALS[flight.medal]] * MEDAL_STARS[flight.medal]
        tiles.draw_stars(canvas, stars, line.right - 2 - len(stars) * 12, line.y + 13, 13)


def _headed(canvas: Canvas, heading: str, box: Box) -> Box:
    canvas.text(heading.upper(), box.x, box.y + 20, 14, theme.ACCENT)
    return box.cut_top(HEADING_HEIGHT)[1]


def _draw_figure(canvas: Canvas, label: str, value: str, box: Box, tone: theme.Colour) -> None:
    canvas.rect(*box, theme.faded(theme.FAINT, 0.45))
    middle, room = box.x + box.width / 2, box.width - 4
    tiles.draw_fitted(canvas, value, middle, box.y + 32, 26, tone, theme.DISPLAY, CENTRE, room=room)
    canvas.text(label, middle, box.y + 52, 14, theme.MUTED, theme.BODY, CENTRE, room)

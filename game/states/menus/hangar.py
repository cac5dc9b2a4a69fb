"""The hangar: each aircraft on a turntable, its figures beside the others', and the liveries."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from PIL import Image

from game.errors import PlayerError
from game.frame import Frame
from game.i18n import N_, _
from game.scenes.level import Level
from game.scenes.orbit import RADIANS_PER_UNIT
from game.scenes.readouts import UNITS, Spot
from game.scenes.turntable import Turntable
from game.states.board_state import HINTS_HEIGHT, BoardState
from game.states.menus.opponents import OWN
from game.states.menus.pages.level_cards import lock_text
from game.states.state import Game
from game.storage import hangar
from game.storage.hangar import Craft
from game.storage.level_files import career_plan
from game.ui import theme
from game.ui.drawing.canvas import RIGHT, Canvas
from game.ui.widgets import tiles
from game.ui.widgets.board import Box, Button
from game.ui.widgets.tiles import Line
from game.world.plane import liveries
from game.world.plane.liveries import LIVERIES
from game.world.plane.ratings import Ratings, ratings_of

TITLE_HEIGHT, ROW_HEIGHT, FIGURE_HEIGHT, SWATCH_HEIGHT = 76, 40, 42, 62
STANDARD = N_("Standard")


class Figure(NamedTuple):
    label: str
    value: Callable[[Ratings], float]
    # Without one it is a speed, in the player's units.
    form: str = ""
    lower_wins: bool = False

    def merit(self, ratings: Ratings) -> float:
        return 1 / self.value(ratings) if self.lower_wins else self.value(ratings)


FIGURES = (
    Figure(N_("Speed"), lambda r: r.cruise_mps),
    Figure(N_("Slow flight"), lambda r: r.stall_mps, lower_wins=True),
    Figure(N_("Thrust"), lambda r: r.thrust_g, N_("{:.1f} g")),
    Figure(N_("Roll"), lambda r: r.roll_rate_dps, N_("{:.0f}°/s")),
    Figure(N_("Pitch"), lambda r: r.pitch_rate_dps, N_("{:.0f}°/s")),
    Figure(N_("Firepower"), lambda r: r.damage_per_s, N_("{:.0f} a second")),
    Figure(N_("Armour"), lambda r: r.armour, "×{:g}"),
)


class HangarScreen(BoardState):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        names = hangar.names()
        by_stars = sorted(names, key=career_plan.stars_for_aircraft)
        self._names = {"": OWN} | {name: names[name] for name in by_stars}
        self._others = [ratings_of(aircraft) for aircraft in hangar.shipped()]
        # A player's model can take seconds to read.
        self._reader = ThreadPoolExecutor(1)
        self._crafts: dict[str, Future[Craft]] = {}
        self.turntable, self._fault = Turntable(), ""
        # What the player is looking at, and what stands on the turntable.
        self.aircraft, self.livery = self._chosen(), game.settings.now.livery
        self._standing: object = None
        self._ratings: Ratings | None = None
        self.lay_out()

    def update(self, seconds: float) -> None:
        self.turntable.turn(0 if self.game.settings.now.reduced_motion else seconds)
        name = self.aircraft or Level().aircraft
        if name not in self._crafts:
            self._crafts[name] = self._reader.submit(hangar.load, name)
        if self._standing != (name, self.livery) and self._crafts[name].done():
            self._standing, self._fault, model = (name, self.livery), "", None
            try:
                model = liveries.in_livery(self._crafts[name].result().model, self.livery)
            except PlayerError as error:
                self._fault = str(error)
            self.turntable.show(model)
            self._ratings = model and ratings_of(model.aircraft)

    def frame(self) -> Frame:
        screen, stage = self.screen, self._parts()[1]
        across = (stage.x + stage.width / 2 - screen.width / 2) / screen.height
        rise = 0.5 - (stage.y + stage.height * 0.52) / screen.height
        return self.turntable.frame(
            across, rise, min(stage.width, stage.height * 1.35) / screen.height
        )

    def drag(self, start: Spot, spot: Spot, moved: Spot) -> None:
        self.turntable.heading -= moved[0] * RADIANS_PER_UNIT * 2

    def focus_moved(self) -> None:
        group, _space, name = self.board.focus.partition(" ")
        self.aircraft = name if group == "aircraft" else self.aircraft
        self.livery = name if group == "livery" else self.game.settings.now.livery

    def buttons(self) -> list[Button]:
        side, _stage, _figures, swatches, _hints = self._parts()
        rows = side.cut_top(TITLE_HEIGHT)[1].cut_bottom(8)[1]
        names, fit = list(self._names), int(rows.height / ROW_HEIGHT) - 1
        # A long list follows the highlight.
        first = max(0, min(names.index(self.aircraft) - fit + 2, len(names) - fit))
        buttons = []
        for row, name in enumerate(names[first : first + fit]):
            needs = self._lacks(career_plan.stars_for_aircraft(name))
            is_chosen = name == self._chosen()
            icon = "check" if is_chosen else ""
            line = Line(_(self._names[name]), icon, is_chosen=is_chosen, needs=needs)
            box = Box(rows.x, rows.y + row * ROW_HEIGHT, rows.width, ROW_HEIGHT)
            draw = partial(tiles.draw_line, line)
            press = partial(self._choose, needs, aircraft=name)
            buttons.append(
                Button(f"aircraft {name}", "side", box, draw, press, name == self.aircraft)
            )
        back = partial(tiles.draw_line, Line(_("Back"), "cross"))
        buttons.append(Button("back", "side", rows.cut_bottom(ROW_HEIGHT)[0], back, self.back))
        cells = swatches.cut_bottom(SWATCH_HEIGHT)[0].cells(len(LIVERIES) + 1, gap=8)
        for name, box in zip(("", *LIVERIES), cells, strict=True):
            needs = self._lacks(career_plan.stars_for_livery(name))
            is_worn = name == self.game.settings.now.livery
            draw = partial(_draw_swatch, name, needs, is_worn)
            press = partial(self._choose, needs, livery=name)
            buttons.append(Button(f"livery {name}", "liveries", box, draw, press, is_worn))
        return buttons

    def draw_beneath(self, canvas: Canvas) -> None:
        side, stage, figures, swatches, hints = self._parts()
        canvas.rect(*side, theme.PANEL)
        canvas.text(_("Hangar").upper(), 18, 54, 36, typeface=theme.DISPLAY, room=side.width - 20)
        title = _(self._names[self.aircraft]).upper()
        tiles.draw_fitted(
            canvas, title, stage.x, stage.y + 42, 44, typeface=theme.DISPLAY, room=stage.width
        )
        below = stage.cut_top(52)[1]
        below = below.cut_top(tiles.draw_words(canvas, self._blurb(), below, 17), 2)[1]
        if lock := self._lock(career_plan.stars_for_aircraft(self.aircraft)):
            tiles.draw_words(canvas, lock, below, 17, theme.WARNING)
        if self._ratings:
            self._draw_figures(canvas, self._ratings, figures)
        name = _(LIVERIES[self.livery].name if self.livery in LIVERIES else STANDARD)
        words, y = _("Livery: {name}").format(name=name), swatches.y + 16
        canvas.text(words, swatches.x, y, 17)
        lock = self._lock(career_plan.stars_for_livery(self.livery))
        canvas.text(lock, swatches.right, y, 16, theme.WARNING, align=RIGHT)
        self.draw_hints(canvas, hints, [("ENTER", "a", N_("Choose")), ("ESCAPE", "b", N_("Back"))])

    def _parts(self) -> tuple[Box, Box, Box, Box, Box]:
        """The side bar, the stage, the figures, the swatches and the hints."""
        screen = self.screen
        side, main = screen.cut_left(min(screen.width * 0.26, 244), 18)
        hints, main = main.cut_right(18)[1].cut_top(14)[1].cut_bottom(HINTS_HEIGHT)
        swatches, main = main.cut_bottom(SWATCH_HEIGHT + 28, 6)
        figures, stage = main.cut_right(min(main.width * 0.34, 270), 10)
        return side, stage, figures, swatches, hints

    def _chosen(self) -> str:
        chosen = self.game.aircraft() or ""
        return chosen if chosen in self._names else ""

    def _lacks(self, needed: int) -> int:
        return needed if needed > self.game.career.stars else 0

    def _lock(self, needed: int) -> str:
        return lock_text(needed, self.game.career.stars) if self._lacks(needed) else ""

    def _choose(self, needed: int, **choice: str) -> None:
        if needed:
            self.game.notify(self._lock(needed), "lock")
        else:
            self.game.change_settings(**choice)

    def _blurb(self) -> str:
        if not self.aircraft:
            return _(
                "Each level gives you the aircraft that it was made for. Most have the Kestrel"
            )
        model = self.turntable.model
        blurb = _(model.aircraft.blurb) if model and model.aircraft.blurb else ""
        return self._fault or blurb[:1].upper() + blurb[1:]

    def _draw_figures(self, canvas: Canvas, ratings: Ratings, room: Box) -> None:
        panel = room.cut_top(min(room.height, len(FIGURES) * FIGURE_HEIGHT + 46))[0]
        tiles.draw_panel(canvas, panel)
        legend, rows = panel.inset(12).cut_bottom(18)
        factor, unit = UNITS[self.game.settings.now.units][0]
        for figure, row in zip(FIGURES, rows.cells(1, len(FIGURES)), strict=True):
            value = figure.value(ratings)
            words = (
                _(figure.form).format(value) if figure.form else f"{value * factor:.0f} {_(unit)}"
            )
            canvas.text(_(figure.label), row.x, row.y + 15, 15, theme.MUTED, theme.BODY)
            canvas.text(words, row.right, row.y + 15, 15, align=RIGHT)
            bar, best = Box(row.x, row.y + 22, row.width, 7), max(map(figure.merit, self._others))
            tiles.draw_bar(canvas, bar, figure.merit(ratings) / best)
            for other in self._others:
                x = bar.x + (bar.width - 2) * figure.merit(other) / best
                canvas.rect(x, bar.bottom + 1, 2, 4, theme.COOL)
        canvas.rect(legend.x, legend.bottom - 8, 2, 6, theme.COOL)
        words, room_left = _("The ticks mark all aircraft"), legend.width - 10
        canvas.text(
            words, legend.x + 10, legend.bottom, 13, theme.MUTED, theme.BODY, room=room_left
        )


def _draw_swatch(
    name: str, needs: int, is_worn: bool, canvas: Canvas, box: Box, focused: bool
) -> None:
    if name:
        canvas.picture(("livery", name), lambda: Image.fromarray(liveries.swatch(name)), box)
    else:
        canvas.rect(*box, tiles.NO_PICTURE)
        canvas.icon("arrow", box.x + box.width / 2, box.y + box.height / 2, 34, theme.WHITE)
    if needs:
        tiles.draw_lock(canvas, box, needs)
    if is_worn:
        canvas.icon("dot", box.right - 12, box.y + 12, 28, theme.INK)
        canvas.icon("check", box.right - 12, box.y + 12, 15, theme.GOOD)
    if focused:
        tiles.outline(canvas, box, theme.ACCENT)

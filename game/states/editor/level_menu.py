"""The editor's pause menu: a level's title, mode, hour and all else that is not placed."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Any

from game.errors import PlayerError
from game.i18n import N_, _
from game.scenes.editor.edits import Edit
from game.scenes.flight.modes import MODES
from game.scenes.flight.sky.sky_rows import COARSE_STEP_H, WEATHER_NAMES, shown_hour
from game.scenes.level import LONGEST_TITLE
from game.scenes.readouts import Spot
from game.scenes.rows import Row, Span, choice, slider, toggle
from game.scenes.scene import Prompt
from game.states.editor.desk import Desk
from game.states.editor.level_actions import LevelActions
from game.states.paused.overlays import Pause
from game.states.prompt import PromptScreen
from game.states.state import Game, State
from game.storage import hangar
from game.storage.level_files import level_keys
from game.ui import theme
from game.ui.drawing.canvas import Canvas
from game.ui.widgets.menu import PAD, Menu
from game.world.sky import daylight

VARIANTS = ("free", "race", "landing", "targets", "skim", "tour", "combat")
# For a gamepad, which cannot type.
TITLES = (
    N_("Valley run"), N_("Ridge runner"), N_("Low road"), N_("High road"), N_("The gauntlet"),
    N_("Dawn patrol"), N_("Home stretch"), N_("Catch me"),
)  # fmt: skip
SLIDERS = {
    "rivals": (N_("Rivals"), Span(0, 5, 1), "{:.0f}"),
    "course.laps": (N_("Laps"), Span(1, 9, 1), "{:.0f}"),
    "course.time_limit_s": (N_("Time limit"), Span(10, 600, 10), N_("{:.0f} s")),
    "mission.wingmen": (N_("Wingmen"), Span(0, 15, 1), "{:.0f}"),
}
WIDTH, ROW_HEIGHT, FOOT_HEIGHT = 400, 30, 30


class LevelMenu(Pause):
    """It stands at the side, so that the hour and the weather can be seen as they change."""

    def __init__(
        self,
        game: Game,
        editor: State,
        desk: Desk,
        spot: Spot | None,
        show_help: Callable[[], None],
    ) -> None:
        super().__init__(game, editor, spot, game.pop, show_help, ())
        self._desk, self._level_actions = desk, LevelActions(game, desk)
        self._aircraft = hangar.names()
        self.menu = Menu(self._rows(), row_height=ROW_HEIGHT)

    def update(self, seconds: float) -> None:
        self._desk.update(seconds)

    def changes(self) -> object:
        return self._desk.preview

    def draw(self, canvas: Canvas) -> None:
        self.menu.show(self._rows())
        if self.is_hidden:
            return
        height = min(self.menu.full_height, canvas.height - 2 * PAD - FOOT_HEIGHT)
        canvas.rect(PAD, PAD, WIDTH, height + FOOT_HEIGHT, theme.PANEL)
        self.menu.draw(canvas, PAD, PAD, WIDTH, height)
        foot = self.menu.focused.shown_hint or self._desk.draft.path.name
        canvas.text(
            foot, 2 * PAD, PAD + height + 20, 15, theme.MUTED, theme.BODY, room=WIDTH - 2 * PAD
        )

    def _rows(self) -> list[Row]:
        game, level_actions, level = self.game, self._level_actions, self._desk.level
        medals = [
            Row(
                N_("Medals from my best run"),
                level_actions.medals_from_best,
                hint=lambda: self._gold() or _("Your best earns gold"),
            ),
            Row(
                N_("Medals from the autopilot"),
                level_actions.medals_from_autopilot,
                hint=self._gold,
            ),
        ]
        next_title = self._next_title if game.devices.on_gamepad() else None
        return [
            Row(N_("Resume"), game.pop),
            Row(N_("Title"), self._ask_title, lambda: self._desk.level.title, next_title),
            Row(N_("Mode"), self._next_mode, self._mode_name, self._next_mode),
            self._choice(N_("Aircraft"), self._aircraft, "aircraft"),
            self._hour_row(),
            self._choice(N_("Weather"), WEATHER_NAMES, "weather.kind"),
            *(self._slider(key) for key in SLIDERS if level_keys.reads(level, key)),
            *(self._runway_rows() if level.mode == "race" else ()),
            Row(N_("Test"), level_actions.test),
            Row(
                N_("Fly from here"),
                level_actions.fly_from_here,
                hint=N_("Drop rings from the plane"),
            ),
            *(medals if level_keys.reads(level, "medals") else ()),
            Row(N_("Share"), level_actions.share),
            Row(N_("Controls"), self._show_help),
            Row(N_("Menu"), game.show_menu),
            Row(N_("Quit"), game.quit),
        ]

    def _get(self, dotted: str) -> Any:
        return attrgetter(dotted)(self._desk.level)

    def _put(self, dotted: str, value: object) -> None:
        self._desk.edit(lambda edit: edit.set(dotted, value), gesture=dotted)

    def _choice(self, label: str, names: Mapping[Any, str], key: str) -> Row:
        return choice(label, names, partial(self._get, key), partial(self._put, key))

    def _slider(self, key: str) -> Row:
        label, span, form = SLIDERS[key]
        get = partial(self._get, key)
        return slider(label, span, get, lambda value: self._put(key, round(value)), form)

    def _hour_row(self) -> Row:
        def hour() -> float:
            return daylight.start_hour(self._desk.preview.venue.level.sky)

        row = slider(N_("Hour"), Span(0, 24, COARSE_STEP_H), hour, partial(self._put, "sky.time"))
        return replace(row, value=lambda: shown_hour(hour()))

    def _runway_rows(self) -> list[Row]:
        def row(label: str, key: str) -> Row:
            def put(is_on: bool, edit: Edit) -> None:
                edit.set(key, "airfield" if is_on else None)
                if is_on:
                    edit.provide_airfield()

            return toggle(
                label,
                lambda: self._get(key) in ("airfield", "carrier"),
                lambda is_on: self._desk.edit(partial(put, is_on)),
            )

        return [row(N_("Take off first"), "start.on"), row(N_("Land at the end"), "course.land_on")]

    def _mode_name(self) -> str:
        return _(MODES[self._desk.level.variant].NAME)

    def _next_mode(self, way: int = 1) -> None:
        """One that the level does not fit is passed over, and the player is told why."""
        now = VARIANTS.index(self._desk.level.variant)
        for step in range(1, len(VARIANTS)):
            variant = VARIANTS[(now + step * way) % len(VARIANTS)]
            if self._desk.edit(partial(Edit.set_mode, variant=variant), gesture="mode"):
                return

    def _gold(self) -> str:
        medals, scoring = self._desk.level.medals, MODES[self._desk.level.variant].SCORING
        return (
            _("Gold {score}").format(score=scoring.shown(medals.gold)) if medals and scoring else ""
        )

    def _next_title(self, way: int) -> None:
        titles, title = [_(each) for each in TITLES], self._desk.level.title
        index = titles.index(title) + way if title in titles else 0
        self._put("title", titles[index % len(titles)])

    def _ask_title(self) -> None:
        def answer(text: str) -> None:
            if not text.strip():
                raise PlayerError(_("Type a title"))
            self._desk.attempt(lambda edit: edit.set("title", text.strip()[:LONGEST_TITLE]))

        prompt = Prompt(N_("Title"), N_("What the menu calls this level"), answer)
        self.game.push(PromptScreen(self.game, self, prompt))

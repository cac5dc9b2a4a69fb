"""What a career level asks for, shown while it loads."""

from collections.abc import Callable
from dataclasses import replace

from game.errors import PlayerError
from game.i18n import N_, _
from game.loading.loaded import Loaded
from game.scenes import rows
from game.scenes.flight.look.warm_up import warm_up_frame
from game.scenes.flight.overview import Overview, overview_of
from game.scenes.flight.scene import FlightScene
from game.scenes.kinds import scoring_of
from game.scenes.readouts import DISTANCES
from game.scenes.rows import Row
from game.scenes.scoring import MEDAL_NAMES, MEDAL_STARS, MedalScores
from game.states.loading import Load
from game.states.menus import opponents
from game.states.menus.pages import level_cards
from game.states.state import Game, MenuState
from game.storage import hangar
from game.storage.level_files import career_plan, level_keys
from game.storage.level_files.levels import Entry
from game.ui import theme
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.figures import charts
from game.ui.widgets import tiles
from game.ui.widgets.board import Box
from game.ui.widgets.menu import Menu

WIDTH, HEIGHT, ROW_HEIGHT = 1000, 600, 34
MEDALS_HEIGHT, GOAL_HEIGHT, HEADING_HEIGHT = 70, 25, 26


class Briefing(MenuState):
    still = True
    _loaded: Loaded | None
    _overview: Overview | None

    def __init__(
        self, game: Game, entry: Entry, fail: Callable[[PlayerError], None], waits: bool
    ) -> None:
        """Unless it `waits` for the player, the flight begins as soon as it has loaded."""
        super().__init__(game)
        self.entry, self._fail, self._is_wanted = entry, fail, not waits
        self.to_warm_up = warm_up_frame(entry.level)
        self._picture = level_cards.picture_of(entry)
        self._begin_loading()
        self.menu = Menu(self._rows(), row_height=ROW_HEIGHT)

    def update(self, seconds: float) -> None:
        if not self._loaded and self._load.loaded.done():
            try:
                self._loaded = self._load.loaded.result()
            except PlayerError as error:
                self._fail(error)
                return
            if isinstance(self._loaded.scene, FlightScene):
                self._overview = overview_of(self._loaded.scene)
        if self._loaded and self._is_wanted and not self.to_warm_up:
            self.game.start(None, self._loaded)

    def changes(self) -> object:
        return self._load.share, bool(self._loaded)

    def leave(self) -> None:
        self._load.abandoned = True

    def back(self) -> None:
        self.game.show_menu()

    def draw(self, canvas: Canvas) -> None:
        width, height = min(WIDTH, canvas.width - 20), min(HEIGHT, canvas.height - 20)
        panel = Box((canvas.width - width) / 2, (canvas.height - height) / 2, width, height)
        if self._picture:
            tiles.draw_picture(canvas, self._picture, Box(0, 0, canvas.width, canvas.height))
        canvas.rect(0, 0, canvas.width, canvas.height, theme.faded(theme.SHADE, 0.6))
        tiles.draw_panel(canvas, panel)
        inner = panel.inset(26 if width == WIDTH else 16)
        side = min(inner.height - self.menu.full_height - 12, inner.width * 0.44)
        right, left = inner.cut_right(side, 24)
        self._draw_map(canvas, right.cut_top(side)[0])
        self.menu.draw(canvas, *right.cut_bottom(self.menu.full_height)[0])
        medals, left = left.cut_bottom(MEDALS_HEIGHT + HEADING_HEIGHT, 6)
        self._draw_medals(canvas, medals)
        self._draw_words(canvas, self._draw_goals(canvas, left))

    def _begin_loading(self) -> None:
        self._load = Load(self.entry, self.game.aircraft(), self.game.options.date)
        self._loaded = self._overview = None

    def _load_anew(self) -> None:
        self._load.abandoned, self._is_wanted = True, False
        self._begin_loading()

    def _take_aircraft(self, name: str) -> None:
        self.game.change_settings(aircraft=name)
        self._load_anew()

    def _rows(self) -> list[Row]:
        game, level = self.game, self.entry.level
        names, stars = hangar.names(), game.career.stars
        # The level's own comes first, even if the hangar has not opened it.
        crafts = {"": names.get(level.aircraft, level.aircraft)} | {
            name: title
            for name, title in names.items()
            if name != level.aircraft
            and (career_plan.stars_for_aircraft(name) <= stars or name == game.aircraft())
        }
        listed = [
            Row(N_("Fly"), self._fly, self._readiness),
            rows.choice(
                N_("Aircraft"),
                crafts,
                lambda: "" if game.aircraft() == level.aircraft else game.aircraft() or "",
                self._take_aircraft,
            ),
        ]
        if level_keys.reads(level, "rivals"):
            listed.append(self._choice(N_("Rivals"), "rivals", opponents.RIVAL_COUNTS))
        elif level_keys.reads(level, "difficulty"):
            listed.append(self._choice(N_("Difficulty"), "difficulty", opponents.DIFFICULTIES))
        return [*listed, Row(N_("Back"), self.back)]

    def _choice(self, label: str, key: str, names: dict[object, str]) -> Row:
        """For this flight and its retries alone, so that other levels keep their own."""

        def put(value: object) -> None:
            self.entry = replace(self.entry, level=self.entry.with_keys({key: value}).level)
            self._load_anew()

        return rows.choice(label, names, lambda: getattr(self.entry.level, key), put)

    def _fly(self) -> None:
        self._is_wanted = True

    def _readiness(self) -> str:
        if self._loaded:
            return _("Ready")
        return _("Starting…") if self._is_wanted else _("Loading…")

    def _draw_words(self, canvas: Canvas, box: Box) -> None:
        level, chapter = self.entry.level, career_plan.chapter_of(self.entry.id)
        assert chapter
        place = f"{chapter.levels.index(self.entry.id) + 1} / {len(chapter.levels)}"
        heading = f"{_(chapter.title).upper()} · {place}"
        canvas.text(heading, box.x, box.y + 13, 15, theme.ACCENT, room=box.width)
        title = _(level.title).upper()
        tiles.draw_fitted(
            canvas, title, box.x, box.y + 58, 46, typeface=theme.DISPLAY, room=box.width
        )
        kind = level_cards.setting_of(level)
        canvas.text(kind, box.x, box.y + 82, 16, theme.COOL, room=box.width)
        rest = box.cut_top(96)[1]
        taken = tiles.draw_words(canvas, _(level.briefing or level.blurb), rest, 20, theme.WHITE)
        picture = rest.cut_top(taken, 14)[1]
        if self._picture and picture.height > 70:
            tiles.draw_picture(canvas, self._picture, picture)

    def _draw_goals(self, canvas: Canvas, box: Box) -> Box:
        """At the bottom. Gives the room that is left."""
        if not (goals := level_cards.goals_of(self.game, self.entry)):
            return box
        own, rest = box.cut_bottom(HEADING_HEIGHT + len(goals) * GOAL_HEIGHT, 8)
        canvas.text(_("Side goals: a star each").upper(), own.x, own.y + 17, 14, theme.ACCENT)
        for row, (words, is_met) in enumerate(goals, 1):
            tiles.draw_goal(canvas, words, is_met, own.x, own.y + 17 + row * GOAL_HEIGHT, own.width)
        return rest

    def _medal_scores(self) -> MedalScores | None:
        """Another aircraft's are known only once the level has loaded."""
        level, scoring = self.entry.level, scoring_of(self.entry.level)
        if self._loaded:
            return self._loaded.scene.medal_scores
        is_own = self.game.aircraft() in (None, level.aircraft) and level.players == 1
        return scoring.completed(level.medals) if scoring and level.medals and is_own else None

    def _draw_medals(self, canvas: Canvas, box: Box) -> None:
        scoring, scores = scoring_of(self.entry.level), self._medal_scores()
        if not scoring or (self._loaded and not scores):
            return
        canvas.text(_("Medals").upper(), box.x, box.y + 17, 14, theme.ACCENT)
        won = MEDAL_STARS[self.game.career.won(self.entry.id).medal]
        cells = box.cut_top(HEADING_HEIGHT)[1].cells(len(MEDAL_NAMES), gap=6)[::-1]
        for index, (medal, name) in enumerate(MEDAL_NAMES.items()):
            cell, tone, stars = cells[index], theme.MEDALS[medal], MEDAL_STARS[medal]
            canvas.rect(*cell, theme.faded(tone, 0.26 if stars <= won else 0.08))
            middle = cell.x + cell.width / 2
            tiles.draw_stars(canvas, [tone] * stars, middle - stars * 6.9, cell.y + 13, 15)
            canvas.text(_(name), middle, cell.y + 37, 14, tone, align=CENTRE)
            figure = "…"
            if scores:
                is_any = self.entry.level.mode == "combat" and not scores[index]
                figure = _("Any win") if is_any else scoring.shown(scores[index])
            canvas.text(figure, middle, cell.y + 60, 19, align=CENTRE, room=cell.width)
            if stars <= won:
                canvas.icon("check", cell.right - 11, cell.y + 32, 14, theme.GOOD)

    def _draw_map(self, canvas: Canvas, box: Box) -> None:
        if not self._overview:
            canvas.rect(*box, tiles.SOLID)
            bar = Box(box.x + 30, box.y + box.height / 2, box.width - 60, 8)
            tiles.draw_bar(canvas, bar, 0.04 + 0.96 * self._load.share)
            return
        charts.draw_map(canvas, self._overview.map, box.x, box.y, box.width)
        for (u, v), is_foe, is_plane in self._overview.forces:
            shape = "edged triangle" if is_plane else "edged diamond"
            tone = theme.FOE if is_foe else theme.FRIEND
            canvas.icon(shape, box.x + u * box.width, box.y + v * box.height, 14, tone)
        u, v = self._overview.map.place
        canvas.icon("ring", box.x + u * box.width, box.y + v * box.height, 34, theme.WHITE)
        unit_m, form = DISTANCES[self.game.settings.now.units]
        length, y = box.width * unit_m / self._overview.span_m, box.bottom - 12
        canvas.rect(box.right - 12 - length, y, length, 3, theme.WHITE)
        canvas.text(_(form).format(1), box.right - 12, y - 5, 13, align=RIGHT)

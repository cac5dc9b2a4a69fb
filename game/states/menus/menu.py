"""The main menu, over a flight on autopilot: the kinds down the side, and the page of one."""

from collections.abc import Callable
from functools import partial

from game import i18n
from game.errors import PlayerError
from game.frame import Frame
from game.i18n import N_, _
from game.input.keymap import DIGITS
from game.loading.flight import wear_livery
from game.scenes.flight.look.warm_up import warm_up_frame
from game.session import Session
from game.states.board_state import HINTS_HEIGHT, BoardState
from game.states.loading import Load
from game.states.menus import opponents
from game.states.menus.hangar import HangarScreen
from game.states.menus.logbook import LogbookScreen
from game.states.menus.pages import kinds, page
from game.states.menus.pages.kinds import KINDS, Kind
from game.states.reloading import AwaitedFile
from game.states.settings import SettingsScreen
from game.states.state import Game, State
from game.storage import hangar
from game.storage.level_files import career_plan, levels
from game.storage.level_files.levels import Entry
from game.storage.saves.career import LEVEL_STARS
from game.ui import theme
from game.ui.drawing.canvas import RIGHT, Canvas
from game.ui.widgets import tiles
from game.ui.widgets.board import Box, Button
from game.ui.widgets.tiles import Line

SIDE_WIDTH, NARROW_SIDE_WIDTH, NARROW_BELOW = 244, 184, 1000
LOGO_HEIGHT, HEADER_HEIGHT, ROW_HEIGHT = 76, 62, 42
# Over the flight, so that the tiles stand out from it.
VEIL = theme.faded(theme.INK, 0.72)
QUIT = N_("Quit")
# Keys and buttons that go from kind to kind.
JUMPS = {"TAB": 1, "PAGEDOWN": 1, "PAGEUP": -1, "rightshoulder": 1, "leftshoulder": -1}
NEW_LAND_KEY, NEW_LAND_BUTTON = "N", "x"


class MainMenu(BoardState):
    def __init__(self, game: Game, last_played: Entry | None) -> None:
        super().__init__(game)
        game.progress.refresh()
        self.kind = kinds.CAREER
        entries = self._read_levels()
        if last_played:
            self._show_played(last_played)
        self.lay_out()
        self._backdrop: Session | None = None
        self.awaited: AwaitedFile | None = None
        self._load = next((Load(entry) for entry in entries if entry.id == levels.FIRST), None)
        self.to_warm_up = warm_up_frame(self._load.entry.level) if self._load else None

    @property
    def page(self) -> page.Page:
        return self._pages[self.kind]

    def update(self, seconds: float) -> None:
        if self._load and self._load.loaded.done() and not self.to_warm_up:
            try:
                wear_livery(loaded := self._load.loaded.result(), self.game.settings.now.livery)
                self._backdrop = Session(loaded.scene)
                self._backdrop.hand_over()
            except PlayerError as error:
                self.game.notify(str(error))
            self._load = None
        if self._backdrop:
            self._backdrop.advance(seconds)
        if self.awaited:
            self.awaited.poll(seconds)

    def resume(self) -> None:
        """The choice of opponents may have changed, and with it the bests and medals."""
        if self._catalogue is not i18n.installed():
            # A daily level's blurb is worded as the level is read.
            self._read_levels()
        for each in self._pages.values():
            each.forget()
        super().resume()

    def leave(self) -> None:
        if self._load:
            self._load.abandoned = True

    def frame(self) -> Frame | None:
        return self._backdrop.frame() if self._backdrop else None

    def back(self) -> None:
        self.board.focus = QUIT

    def key(self, name: str) -> None:
        if DIGITS.get(name) in opponents.PLAYER_COUNTS:
            self.game.change_settings(players=DIGITS[name])
            self.game.sound("move")
            self.resume()
        elif not self._shortcut(name, NEW_LAND_KEY):
            super().key(name)

    def button(self, name: str, player: int) -> None:
        if not self._shortcut(name, NEW_LAND_BUTTON):
            super().button(name, player)

    def take_world(self, entry: Entry) -> bool:
        return self.page.take_world(entry)

    def paste(self, read: Callable[[], str]) -> None:
        self._open(kinds.REAL_PLACES)
        self.page.paste(read)

    def focus_moved(self) -> None:
        self.page.highlight(self.board.focus)

    def buttons(self) -> list[Button]:
        side, _header, room, _hints = self._parts()
        tools, rows = self._tools(), side.cut_top(LOGO_HEIGHT)[1].cut_bottom(8)[1]
        step = min(ROW_HEIGHT, (rows.height - 10) / (len(KINDS) + len(tools)))
        buttons = self.page.buttons(room)
        upper = rows.cut_top(step * len(KINDS))[0].cells(1, len(KINDS))
        for kind, box in zip(KINDS, upper, strict=True):
            is_shown = kind is self.kind
            draw = partial(tiles.draw_line, Line(_(kind.title), kind.icon, is_chosen=is_shown))
            press, reach = partial(self._open, kind), partial(self._show, kind)
            buttons.append(Button(kind.title, "side", box, draw, press, is_shown, reach))
        lower = rows.cut_bottom(step * len(tools))[0].cells(1, len(tools))
        for (label, icon, value, act), box in zip(tools, lower, strict=True):
            draw = partial(tiles.draw_line, Line(_(label), icon, value))
            buttons.append(Button(label, "side", box, draw, act))
        career = self.game.career
        self._stars, self._way_ahead = career.stars, career.way_ahead()
        return buttons

    def draw_beneath(self, canvas: Canvas) -> None:
        side, header, room, hints = self._parts()
        canvas.rect(*side, theme.PANEL)
        canvas.rect(side.right, 0, canvas.width - side.right, canvas.height, VEIL, 0.75)
        size = side.width * 0.15
        canvas.icon("peaks", 14 + size / 2, 40, size * 1.1, theme.ACCENT)
        canvas.text("RIDGELINE", 20 + size, 40 + size / 3, size * 0.96, typeface=theme.DISPLAY)
        self._draw_header(canvas, header)
        self.page.draw(canvas, room)
        keys = [("ENTER", "a", N_("Choose")), ("TAB", "rightshoulder", N_("Next kind"))]
        if self.page.has_new_land:
            keys.append((NEW_LAND_KEY, NEW_LAND_BUTTON, page.NEW_LAND))
        self.draw_hints(canvas, hints, keys)

    def _parts(self) -> tuple[Box, Box, Box, Box]:
        """The side bar, the header, the page and the hints."""
        is_narrow = self.screen.width < NARROW_BELOW
        margin = 14 if is_narrow else 24
        side, main = self.screen.cut_left(NARROW_SIDE_WIDTH if is_narrow else SIDE_WIDTH, margin)
        header, rest = main.cut_right(margin)[1].cut_top(HEADER_HEIGHT + margin / 2)
        hints, room = rest.cut_bottom(HINTS_HEIGHT)
        return side, header, room, hints

    def _draw_header(self, canvas: Canvas, box: Box) -> None:
        y, title = box.bottom - 20, _(self.kind.title).upper()
        room = box.width - canvas.text(title, box.x, y, 38, typeface=theme.DISPLAY) - 20
        count = f"{self._stars} / {len(career_plan.level_ids()) * LEVEL_STARS}"
        left = box.right - canvas.measure(count, 22) - 28
        tiles.draw_count(canvas, "star", count, left, y - 14, 22)
        tiles.draw_fitted(
            canvas, self._way_ahead, box.right, y + 6, 15, theme.WHITE, theme.BODY, RIGHT, room=room
        )

    def _tools(self) -> list[tuple[str, str, str, Callable[[], None]]]:
        """The label, the icon, the value and what it does."""
        game = self.game

        def opens(screen: Callable[[Game, State], State]) -> Callable[[], None]:
            return lambda: game.push(screen(game, self))

        aircraft = _(hangar.names().get(game.aircraft() or "", ""))
        return [
            (N_("Hangar"), "arrow", aircraft, lambda: game.push(HangarScreen(game))),
            (N_("Logbook"), "book", "", opens(LogbookScreen)),
            (N_("Players"), "person", opponents.summary(game), opens(opponents.OpponentsScreen)),
            (N_("Settings"), "cog", "", opens(SettingsScreen)),
            (QUIT, "cross", "", game.quit),
        ]

    def _shortcut(self, name: str, for_new_land: str) -> bool:
        if name in JUMPS:
            self._open(KINDS[(KINDS.index(self.kind) + JUMPS[name]) % len(KINDS)])
            self.game.sound("move")
        elif name == for_new_land and self.page.has_new_land:
            self.page.fly_new_land(self.page.current)
        else:
            return False
        return True

    def _show(self, kind: Kind) -> None:
        self.kind = kind

    def _open(self, kind: Kind) -> None:
        self._show(kind)
        self.lay_out()
        self.board.enter(page.GROUP)

    def _read_levels(self) -> list[Entry]:
        game, self._catalogue = self.game, i18n.installed()
        entries, faults = levels.catalogue()
        entries = [game.options.seeded(entry) for entry in entries]
        for fault in faults:
            game.notify(fault)
        self._pages = {k: k.page(game, self, kinds.levels_of(k, entries), entries) for k in KINDS}
        self._pages[kinds.CAREER].highlight(game.career.suggested())
        return entries

    def _show_played(self, entry: Entry) -> None:
        chose_two = entry.level.players > 1 and self.game.opponents().get("players") != 2
        own = kinds.kind_of(entry)
        asked = (kinds.TWO_PLAYERS, own) if chose_two else (own,)
        self.kind = next((k for k in asked if self._pages[k].show_played(entry)), self.kind)

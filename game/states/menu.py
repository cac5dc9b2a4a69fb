"""The main menu, over a flight on autopilot."""

import random
from functools import cache, partial

from game import i18n, paths
from game.errors import PlayerError
from game.frame import Frame
from game.i18n import N_, _
from game.input.keymap import DIGITS
from game.scenes import rows
from game.scenes.flight.modes import MODES
from game.scenes.flight.warm_up import warm_up_frame
from game.scenes.rows import Row
from game.session import Session
from game.states import bests_card, dogfight, opponents
from game.states.loading import Load
from game.states.reloading import AwaitedFile
from game.states.settings import SettingsScreen
from game.states.state import Game, MenuState
from game.storage import hangar, levels
from game.storage.bests import LevelBests
from game.storage.conditions import opponents_of
from game.storage.levels import Entry
from game.ui import theme
from game.ui.canvas import RIGHT, Canvas
from game.ui.menu import PAD, Menu, draw_picture
from game.world.combat.recipe import Goal

LIST_WIDTH, CARD_WIDTH = 372, 400
HEADER = 92
NEW_SEEDS = 1_000_000
# Keys and buttons that go from section to section.
JUMPS = {"TAB": 1, "PAGEDOWN": 1, "PAGEUP": -1, "rightshoulder": 1, "leftshoulder": -1}
SECTIONS = {
    "free": N_("Free flight"),
    "endless": N_("One life"),
    "campaign": N_("Campaign"),
    "combat": N_("Combat"),
    "daily": N_("Every day"),
    "explore": N_("Explore"),
    "own": N_("Your levels"),
}
GOAL_NAMES: dict[Goal, str] = {
    "dogfight": N_("Dogfight"),
    "duel": N_("Duel"),
    "intercept": N_("Intercept"),
    "escort": N_("Escort"),
    "defend": N_("Defend"),
    "strike": N_("Strike"),
    "sneak": N_("Sneak"),
    "survive": N_("Survive"),
}
SET_UP = N_("Set up a dogfight")
SET_UP_HINT = N_(
    "Fight over any world, or over a heightmap of your own. Choose your side, and up to 15 wingmen "
    "against up to 16 foes."
)
OWN_FILES = N_(
    "Fly real mountains from a .hgt, GeoTIFF, .asc or picture of heights: OpenTopography and USGS "
    "EarthExplorer have the whole Earth for free. Fly your own plane from a glTF, OBJ, FBX or "
    "other model, zipped or not, such as those on Sketchfab. Or race a friend's replay."
)


class MainMenu(MenuState):
    def __init__(self, game: Game, last_played: Entry | None) -> None:
        super().__init__(game)
        entries, faults = levels.catalogue()
        self._catalogue = entries = [game.options.seeded(entry) for entry in entries]
        self._dogfight = next((e for e in entries if e.id == dogfight.LEVEL), None)
        for fault in faults:
            game.notify(fault)
        self._entries: dict[int, Entry] = {}
        # By the level's id and its opponents.
        self._bests: dict[object, LevelBests] = {}
        self._top_runs = {
            entry.id: game.top_ten.of_level(entry.id)
            for entry in entries
            if entry.level.mode == "endless"
        }
        self._aircraft_names = bests_card.aircraft_names()
        self._pinned = self._pinned_rows()
        self.menu = Menu(self._rows(), len(self._pinned))
        places = {entry.id: index for index, entry in self._entries.items()}
        if last_played and last_played.id in places:
            self.menu.focus = places[last_played.id]
        elif last_played and self._dogfight and last_played.path == self._dogfight.path:
            self.menu.focus = places[dogfight.LEVEL] + 1
        self._backdrop: Session | None = None
        self.awaited: AwaitedFile | None = None
        self._load = next((Load(entry) for entry in entries if entry.id == levels.FIRST), None)
        self.to_warm_up = warm_up_frame(self._load.entry.level) if self._load else None

    def update(self, seconds: float) -> None:
        if self._load and self._load.loaded.done():
            try:
                self._backdrop = Session(self._load.loaded.result().scene)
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
        self.menu.show(self._rows())

    def frame(self) -> Frame | None:
        return self._backdrop.frame() if self._backdrop else None

    def back(self) -> None:
        self.menu.focus = len(self.menu.rows) - 1

    def key(self, name: str) -> None:
        entry = self._entries.get(self.menu.focus)
        if name == "N" and entry and entry.section == "free":
            self.game.play(entry.with_seed(random.randrange(NEW_SEEDS)))
        elif name in JUMPS:
            self._jump(name)
        elif DIGITS.get(name) in opponents.PLAYER_COUNTS:
            self.game.change_settings(players=DIGITS[name])
            self.game.sound("move")
            self.resume()
        super().key(name)

    def button(self, name: str, player: int) -> None:
        if name in JUMPS:
            self._jump(name)
        else:
            super().button(name, player)

    def command(self, name: str) -> None:
        entry, way = self._entries.get(self.menu.focus), (name == "right") - (name == "left")
        if entry and way and opponents.adjust(self.game, entry.level, way):
            self.game.sound("move")
            self.resume()
        else:
            super().command(name)

    def take_world(self, entry: Entry) -> bool:
        """One that is dropped while the dogfight's set-up is highlighted is fought over."""
        return self.menu.focused.label == SET_UP and self._set_up_dogfight().take_world(entry)

    def draw(self, canvas: Canvas) -> None:
        canvas.rect(0, 0, LIST_WIDTH, canvas.height, theme.PANEL)
        canvas.icon("peaks", PAD + 27, 52, 56, theme.ACCENT)
        canvas.text("RIDGELINE", PAD + 64, 68, 52, typeface=theme.DISPLAY)
        hint = _("Tab: next section")
        canvas.text(hint, LIST_WIDTH - PAD, HEADER - 2, 13, theme.MUTED, theme.BODY, RIGHT)
        self.menu.draw(canvas, 0, HEADER, LIST_WIDTH, canvas.height - HEADER - 8)
        self._draw_card(canvas, self.menu.focused, self._entries.get(self.menu.focus))

    def _jump(self, name: str) -> None:
        self.menu.jump(JUMPS[name])
        self.game.sound("move")

    def _draw_card(self, canvas: Canvas, row: Row, entry: Entry | None) -> None:
        if not row.hint and not entry:
            return
        width = min(CARD_WIDTH, canvas.width - LIST_WIDTH - 2 * PAD, canvas.height * 0.56)
        notes = self._notes(entry) if entry else []
        lines = len(canvas.wrapped(row.shown_hint, 17, width - 2 * PAD))
        height = 58 + lines * 22.1 + len(notes) * 22
        x, y = canvas.width - width - PAD, canvas.height - height - PAD
        if row.picture:
            draw_picture(canvas, row.picture, (x, y - width * 0.45, width, width * 0.45))
        canvas.rect(x, y, width, height, theme.PANEL)
        canvas.rect(x, y, width, 3, theme.ACCENT)
        room = width - 2 * PAD
        canvas.text(_(row.label).upper(), x + PAD, y + 36, 26, typeface=theme.DISPLAY, room=room)
        y = canvas.paragraph(row.shown_hint, x + PAD, y + 61, 17, room)
        for index, note in enumerate(notes):
            canvas.text(note, x + PAD, y + index * 22, 16, room=room)

    def _notes(self, entry: Entry) -> list[str]:
        notes = bests_card.lines(entry, self._bests_of(entry), self._aircraft_names)
        if runs := self._top_runs.get(entry.id):
            notes += bests_card.top_ten_lines(entry, runs, self._aircraft_names)
        if entry.section == "free":
            notes += [_("Enter flies · N makes new land"), _("Or drop a heightmap here")]
        return notes + opponents.notes(entry.level)

    def _bests_of(self, entry: Entry) -> LevelBests:
        key = (entry.id, *opponents_of(entry.level).items())
        if key not in self._bests:
            self._bests[key] = self.game.bests.of(entry)
        return self._bests[key]

    def _rows(self) -> list[Row]:
        entries = [entry.with_keys(self.game.opponents()) for entry in self._catalogue]
        listed: list[Row] = []
        for index, entry in enumerate(entries):
            if not index or entry.section != entries[index - 1].section:
                listed.append(Row(SECTIONS[entry.section]))
            self._entries[len(listed)] = entry
            listed.append(self._row(entry))
            if entry.id == dogfight.LEVEL:
                picture = entry.picture
                listed.append(Row(SET_UP, self._set_up_dogfight, hint=SET_UP_HINT, picture=picture))
        return [
            *listed,
            Row(N_("Your own files")),
            Row(N_("Drop a file on this window"), self._show_folder, hint=OWN_FILES),
            *self._pinned,
        ]

    def _set_up_dogfight(self) -> dogfight.DogfightScreen:
        assert self._dogfight
        worlds = [
            e for e in self._catalogue if e.section in ("free", "own") and dogfight.has_world(e)
        ]
        self.game.push(screen := dogfight.DogfightScreen(self.game, self, self._dogfight, worlds))
        return screen

    def _row(self, entry: Entry) -> Row:
        level = entry.level
        mode = MODES[level.variant]
        # These sections have one mode each.
        is_named = mode.SCORING and level.scene == "flight" and entry.section != level.mode
        kind = mode.NAME if is_named else ""
        if entry.section == "combat":
            kind = GOAL_NAMES[level.mission.goal]
        return Row(
            level.title,
            partial(self.game.play, entry),
            lambda: _(kind),
            hint=level.blurb,
            picture=entry.picture,
            medal=bests_card.best_medal(entry, self._bests_of(entry)),
        )

    def _show_folder(self) -> None:
        text = _("Level files in this folder join the menu: {folder}")
        self.game.notify(text.format(folder=paths.saves() / "levels"))

    def _pinned_rows(self) -> list[Row]:
        game = self.game
        # They are read from files, so only once for each language.
        blurbs = cache(lambda _catalogue: hangar.blurbs())
        names = {"": N_("Level's own")} | self._aircraft_names
        return [
            Row(
                N_("Players"),
                lambda: game.push(opponents.OpponentsScreen(game, self)),
                partial(opponents.summary, game),
                hint=N_("One player or two, the rivals in races, and the difficulty."),
            ),
            rows.choice(
                N_("Aircraft"),
                names,
                lambda: game.aircraft() or "",
                lambda name: game.change_settings(aircraft=name),
                lambda: blurbs(i18n.installed()),
            ),
            Row(N_("Settings"), lambda: game.push(SettingsScreen(game, self))),
            Row(N_("Quit"), game.quit),
        ]

    def leave(self) -> None:
        if self._load:
            self._load.abandoned = True

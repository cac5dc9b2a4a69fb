"""The main menu, over a flight on autopilot."""

import random
from functools import partial

from game import paths
from game.errors import PlayerError
from game.frame import Frame
from game.scenes import rows
from game.scenes.flight.rehearsal import rehearsal
from game.scenes.rows import Row
from game.session import Session
from game.states.loading import Load
from game.states.settings import SettingsScreen
from game.states.state import Game, MenuState
from game.storage import hangar, levels, loading
from game.storage.levels import Entry
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.menu import PAD, Menu, draw_picture

LIST_WIDTH, CARD_WIDTH = 372, 400
HEADER = 92
NEW_SEEDS = 1_000_000
OWN_FILES = (
    "Fly real mountains from a .hgt, GeoTIFF, .asc or picture of heights: OpenTopography and USGS "
    "EarthExplorer have the whole Earth for free. Fly your own plane from an OBJ, glTF, STL, PLY "
    "or 3DS model, such as those on Sketchfab. Or race a friend's replay."
)


class MainMenu(MenuState):
    def __init__(self, game: Game, last_played: str | None) -> None:
        super().__init__(game)
        entries, faults = levels.catalogue()
        entries = [game.options.seeded(entry) for entry in entries]
        for fault in faults:
            game.notify(fault)
        self._entries: dict[int, Entry] = {}
        self._notes: dict[str, list[str]] = {}
        listed: list[Row] = []
        for index, entry in enumerate(entries):
            if not index or entry.section != entries[index - 1].section:
                listed.append(Row(entry.section))
            self._entries[len(listed)] = entry
            listed.append(self._row(entry))
        listed += [
            Row("Your own files"),
            Row("Drop a file on this window", self._show_folder, hint=OWN_FILES),
        ]
        pinned = self._pinned_rows()
        self.menu = Menu([*listed, *pinned], len(pinned))
        places = {entry.id: index for index, entry in self._entries.items()}
        self.menu.focus = places.get(last_played or "", self.menu.focus)
        self._backdrop: Session | None = None
        self._load = (
            Load(self._entries[places[levels.FIRST]], None) if levels.FIRST in places else None
        )
        self.rehearsal = rehearsal(self._load.entry.level) if self._load else None

    def update(self, seconds: float) -> None:
        if self._load and self._load.session.done():
            try:
                self._backdrop = self._load.session.result()
                self._backdrop.scene.autopilot = True
            except PlayerError as error:
                self.game.notify(str(error))
            self._load = None
        if self._backdrop:
            self._backdrop.advance(seconds)

    def frame(self) -> Frame | None:
        return self._backdrop.frame() if self._backdrop else None

    def back(self) -> None:
        self.menu.focus = len(self.menu.rows) - 1

    def key(self, name: str) -> None:
        entry = self._entries.get(self.menu.focus)
        if name == "N" and entry and entry.section == levels.FREE_FLIGHT:
            self.game.play(entry.with_seed(random.randrange(NEW_SEEDS)))
        super().key(name)

    def draw(self, canvas: Canvas) -> None:
        canvas.rect(0, 0, LIST_WIDTH, canvas.height, theme.PANEL)
        canvas.icon("peaks", PAD + 27, 52, 56, theme.ACCENT)
        canvas.text("RIDGELINE", PAD + 64, 68, 52, style=theme.DISPLAY)
        self.menu.draw(canvas, 0, HEADER, LIST_WIDTH, canvas.height - HEADER - 8)
        self._draw_card(canvas, self.menu.focused, self._entries.get(self.menu.focus))

    def _draw_card(self, canvas: Canvas, row: Row, entry: Entry | None) -> None:
        if not row.hint and not entry:
            return
        width = min(CARD_WIDTH, canvas.width - LIST_WIDTH - 2 * PAD, canvas.height * 0.56)
        notes = self._notes[entry.id] if entry else []
        lines = len(canvas.wrapped(row.hint, 17, width - 2 * PAD))
        height = 58 + lines * 22.1 + len(notes) * 22
        x, y = canvas.width - width - PAD, canvas.height - height - PAD
        if row.picture:
            draw_picture(canvas, row.picture, (x, y - width * 0.45, width, width * 0.45))
        canvas.rect(x, y, width, height, theme.PANEL)
        canvas.rect(x, y, width, 3, theme.ACCENT)
        room = width - 2 * PAD
        canvas.text(row.label.upper(), x + PAD, y + 36, 26, style=theme.DISPLAY, room=room)
        y = canvas.paragraph(row.hint, x + PAD, y + 61, 17, room)
        for index, note in enumerate(notes):
            canvas.text(note, x + PAD, y + index * 22, 16, room=room)

    def _row(self, entry: Entry) -> Row:
        level, scoring, medal = entry.level, loading.scoring_of(entry.level), None
        notes = self._notes[entry.id] = []
        if entry.section == levels.FREE_FLIGHT:
            notes += [
                "Enter flies · N makes new land",
                "Or drop a heightmap here",
            ]
        elif scoring and (best := self.game.bests.best(entry, scoring)):
            medal = best.medal
            notes.append(f"Best  {scoring.shown(best.score)}  {(medal or '').title()}")
        elif scoring and not level.daily and (old := self.game.bests.best(entry, scoring, True)):
            notes.append(f"Best before the level changed  {scoring.shown(old.score)}")
        kind = level.mode.title() if scoring and level.scene == "flight" else ""
        play = partial(self.game.play, entry)
        return Row(
            level.title, play, lambda: kind, hint=level.blurb, picture=entry.picture, medal=medal
        )

    def _show_folder(self) -> None:
        self.game.notify(f"Level files in this folder join the menu: {paths.saves() / 'levels'}")

    def _pinned_rows(self) -> list[Row]:
        game = self.game
        names = {"": "Level's own"} | {name: name.title() for name in hangar.aircraft_files()}
        return [
            rows.choice(
                "Aircraft",
                names,
                lambda: game.aircraft() or "",
                lambda name: game.change_settings(aircraft=name),
                hangar.blurbs(),
            ),
            Row("Settings", lambda: game.push(SettingsScreen(game, self))),
            Row("Quit", game.quit),
        ]

    def leave(self) -> None:
        if self._load:
            self._load.abandoned = True

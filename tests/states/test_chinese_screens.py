"""At 1280x720, no Chinese text is cut short, leaves the screen or lies on another."""

import itertools
import math
from concurrent.futures import Future
from datetime import UTC, date, datetime
from typing import NamedTuple
from unittest.mock import Mock

import pytest

from game import i18n
from game.scenes.flight.scores.log import Totals
from game.storage.level_files import career_plan, levels
from game.storage.saves.progress import LoggedFlight
from game.ui import theme
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.fonts import can_draw
from game.world.controls import Controls
from tests.states.driving import fly_by_hand, give_stars, play, plug, tap, top, until

SIZE = (1280, 720)
# As words these are translated, but not on a key.
KEY_CAPS = {*"NESW", "Back", "Start", "Delete", "End"}


class Text(NamedTuple):
    words: str
    left: float
    right: float
    top: float
    bottom: float
    is_cut: bool

    def overlaps(self, other):
        across = min(self.right, other.right) - max(self.left, other.left)
        return across > 1 and min(self.bottom, other.bottom) - max(self.top, other.top) > 1


class Reader:
    """No scene is rendered, as only the text matters."""

    def __init__(self, app, monkeypatch):
        self.app, self.texts, self.faults = app, [], set()
        canvas, text, rect = app.canvas, app.canvas.text, app.canvas.rect

        def note_text(
            words, x, y, size, colour=theme.WHITE, typeface=theme.STRONG, align=0, room=math.inf
        ):
            width = text(words, x, y, size, colour, typeface, align, room)
            left, is_cut = x - width * align, canvas.measure(words, size, typeface) > room
            self.texts.append(Text(words, left, left + width, y - size * 0.78, y, is_cut))
            return width

        def note_cover(x, y, width, height, colour, fade_to=1):
            cover = Text("", x, x + width, y, y + height, False)
            if colour[3] > 0.4 and height > 20:
                self.texts = [each for each in self.texts if not each.overlaps(cover)]
            rect(x, y, width, height, colour, fade_to)

        monkeypatch.setattr(canvas, "text", note_text)
        monkeypatch.setattr(canvas, "rect", note_cover)
        monkeypatch.setattr(canvas, "picture", lambda key, load, box: None)
        monkeypatch.setattr(Canvas, "hold", lambda self, name, moment, draw: draw())
        monkeypatch.setattr(app.display, "draw", lambda *_: None)
        monkeypatch.setattr(app.display, "warm_up", lambda frame: True)

    def read(self, screen):
        app = self.app
        assert top(app) == screen
        app.touched()
        app.tick(0)
        app.canvas.begin(SIZE)
        app.canvas.fill(lambda: (self.texts.clear(), app.states[-1].draw(app.canvas)))
        texts = [each for each in self.texts if each.words.strip()]
        assert not "".join(each.words for each in texts).isascii()
        for each in texts:
            is_off = min(each.left, each.top) < 0 or each.right > SIZE[0] or each.bottom > SIZE[1]
            is_english = i18n._(each.words) != each.words and each.words not in KEY_CAPS
            if each.is_cut or is_off or is_english or not all(map(can_draw, each.words)):
                self.faults.add((screen, each))
        for one, other in itertools.combinations(texts, 2):
            if one.overlaps(other):
                self.faults.add((screen, one.words, other.words))

    def words_of(self, state):
        """Also those that a panel covers."""
        words, canvas = set(), Canvas()
        canvas.text = lambda text, *place, **look: words.add(text) or 0
        canvas.begin(SIZE)
        state.draw(canvas)
        return words

    def read_rows(self, screen):
        menu = self.app.states[-1].menu
        for _row in menu.rows:
            self.read(screen)
            menu.command("down")

    def read_buttons(self, screen, *groups):
        self.read(screen)
        state = self.app.states[-1]
        for button in [each for each in state.board.buttons.values() if each.group in groups]:
            state.hover((button.box.x + 1, button.box.y + 1))
            self.read(screen)

    def press(self, label):
        rows = self.app.states[-1].menu.rows
        next(row for row in rows if row.label == label and row.press).press()

    def play(self, level):
        scene = play(self.app, level)
        self.read("Fly")
        tap(self.app, "F1")
        self.read("Help")
        tap(self.app, "F1")
        return scene


@pytest.fixture
def reader(app, monkeypatch):
    monkeypatch.setattr(app.window, "get_framebuffer_size", lambda: SIZE)
    app.change_settings(language="zh")
    reader = Reader(app, monkeypatch)
    yield reader
    assert not reader.faults, "\n".join(map(str, reader.faults))


@pytest.fixture
def nothing_loads(monkeypatch):
    for load in ("game.states.menus.menu.Load", "game.states.menus.briefing.Load"):
        waiting = Mock(loaded=Future(), share=0.5, entry=levels.find(levels.FIRST))
        monkeypatch.setattr(load, Mock(return_value=waiting))


def test_the_menu_and_the_card_of_each_level(app, reader, nothing_loads):
    from game.states.menus.pages.kinds import KINDS

    give_stars(app, 12)
    app.show_menu()
    for chapter in career_plan.chapters():
        app.states[0].page.open(chapter)
        app.states[0].lay_out()
        reader.read_buttons("MainMenu", "page")
    for kind in KINDS[1:]:
        app.states[0].board.buttons[kind.title].press()
        reader.read_buttons("MainMenu", "page")


def test_the_screens_behind_the_menu(app, reader, nothing_loads):
    from game.states.menus.dogfight import DogfightScreen
    from game.states.menus.world_map.screen import WorldMapScreen

    flown = Totals(flights=1, time_s=30)
    app.progress.log(LoggedFlight(date.today(), "The Ridgeline Trophy", "Heron", flown, "gold"))
    app.show_menu()
    menu = app.states[0]
    tap(app, "TAB", "TAB", "TAB")
    for label, screen in {
        "Set up a dogfight": DogfightScreen.__name__,
        "Players": "OpponentsScreen",
        "Logbook": "LogbookScreen",
        "Settings": "SettingsScreen",
    }.items():
        app.states[1:] = []
        menu.board.buttons[label].press()
        reader.read_rows(screen)
    reader.press("Keys for two players")
    reader.read_rows("KeysScreen")
    app.states[1:] = []
    menu.board.buttons["Hangar"].press()
    until(app, lambda: app.states[-1].turntable.model)
    reader.read_buttons("HangarScreen", "side", "liveries")
    app.push(world_map := WorldMapScreen(app, "free"))
    for text in ("火山", "12.5 30", "100 30", "没有这个地方"):
        world_map.paste(text.strip)
        world_map.update(5)
        reader.read("WorldMapScreen")


def test_each_briefing(app, reader, nothing_loads):
    from game.states.menus.briefing import Briefing

    for entry in filter(career_plan.holds, levels.catalogue()[0]):
        app.push(Briefing(app, entry, pytest.fail, waits=True))
        reader.read("Briefing")


def test_a_race_its_results_and_its_replay(app, reader):
    scene = reader.play("first-flight")
    tap(app, "P")
    reader.read("Pause")
    reader.press("Photo mode")
    reader.read("Photo")
    app.pop()
    app.pop()
    fly_by_hand(scene)
    until(app, lambda: top(app) == "Results")
    app.tick(10)
    reader.read("Results")
    reader.press("Share")
    until(app, lambda: top(app) != "Results")
    reader.read(top(app))
    app.pop()
    reader.press("Watch the replay")
    until(app, lambda: top(app) == "Watch")
    reader.read("Watch")
    tap(app, "F1")
    reader.read("Help")


def test_a_pause_after_a_crash_follows_a_change_of_language(app, reader):
    scene = play(app, "balloon-fair")
    while scene.player.flyer.is_alive:
        scene.step(Controls(pitch=-1))
    tap(app, "P")
    reader.read("Pause")
    app.change_settings(language="en")
    words = reader.words_of(app.states[-1])
    assert {"CRASHED", scene.goals()[0].text} <= words
    assert not any(map(i18n.is_wide, "".join(words)))


def test_a_fight_with_a_gamepad(app, reader):
    plug(app)
    app.devices.on_gamepad = lambda *player: True
    reader.play("first-blood")


def test_free_flight_and_the_editor(app, reader):
    reader.play("farmland")
    tap(app, "F2")
    for tool in range(1, 7):
        tap(app, f"_{tool}")
        reader.read("Editor")
    tap(app, "ESCAPE")
    reader.read_rows(top(app))


@pytest.mark.parametrize("level", ["moon-phases", "transform-order", "colour-mixing"])
def test_each_page_of_a_lesson(app, reader, level):
    reader.play(level)
    recipe = levels.find(level).level
    for _page in recipe.solar.step or recipe.studio.caption:
        tap(app, "PAGEDOWN")
        reader.read("Fly")


def test_each_page_of_the_studio(reader):
    from game.scenes.studio.panel import PAGES

    scene = reader.play("studio")
    for picked, page in itertools.product([("object", 0), ("light", 0)], PAGES):
        scene.pages.pick(picked)
        scene.pages.open(page)
        reader.read("Fly")


@pytest.mark.parametrize("level", ["solar-system", "bounce"])
def test_the_other_scenes(app, reader, level):
    app.options.date = datetime(2028, 12, 28, tzinfo=UTC)
    reader.play(level)
    tap(app, "TAB", "TAB", "TAB", "SPACE")
    reader.read("Fly")

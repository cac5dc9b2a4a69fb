"""Every text for players goes through the catalogue, and the game works whatever comes back."""

import ast
import gettext
import re
import string
from datetime import date
from functools import cache

import pytest

from game import i18n, paths
from game.commands import translations
from game.input import keymap
from game.scenes.flight.scores.log import Totals
from game.scenes.scene import Binding
from game.storage.level_files import levels
from game.storage.saves.progress import LoggedFlight
from tests.states.driving import until

MARKERS = ("_", "N_", "NC_", "ngettext")
SHOWN_TO_PLAYERS = ("PlayerError", "say", "notify")
CYRILLIC = "".join(map(chr, range(0x430, 0x430 + 26)))
TO_CYRILLIC = str.maketrans(string.ascii_letters, CYRILLIC + CYRILLIC.upper())


@cache
def calls():
    """The file, the function's name and the node, for each call in the game."""
    return [
        (
            path.relative_to(paths.ROOT).as_posix(),
            getattr(node.func, "id", None) or getattr(node.func, "attr", None),
            node,
        )
        for path in [paths.ROOT / "main.py", *paths.CODE.rglob("*.py")]
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and node.args
    ]


@cache
def messages():
    """What a translator would be given: the marked literals, and the words of shipped files."""
    ids = [each.id for each in translations.gathered()]
    return {text for each in ids for text in ([each] if isinstance(each, str) else each)}


class Pseudo(gettext.NullTranslations):
    """Brackets each known message, and leaves no Latin letter outside its placeholders."""

    def gettext(self, message):
        if message not in messages():
            return message
        parts = re.split(r"(\{+[^{}]*\}+|%(?:\(\w+\))?[sr])", message)
        parts[::2] = [part.translate(TO_CYRILLIC) for part in parts[::2]]
        return f"«{''.join(parts)}»"

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)


pseudo = Pseudo().gettext


def is_literal(node):
    match node:
        case ast.JoinedStr():
            return True
        case ast.Constant(value=str(text)):
            return bool(text)
        case ast.Call(func=ast.Attribute(attr="format", value=text)):
            return is_literal(text)
        case ast.BinOp(left=one, right=other) | ast.IfExp(body=one, orelse=other):
            return is_literal(one) or is_literal(other)
    return False


def test_no_message_is_a_bare_literal_and_none_is_formatted_before_it_is_translated():
    faults = []
    for path, name, call in calls():
        text = call.args[0]
        is_bare = name in SHOWN_TO_PLAYERS and is_literal(text)
        is_formatted = name in MARKERS and any(
            is_literal(each) and not isinstance(each, ast.Constant) for each in call.args
        )
        if is_bare or is_formatted:
            faults.append(f"{path}:{call.lineno}")
    assert faults == []


class Player:
    """Presses keys, and reads each screen. No scene is rendered, as only the text matters."""

    def __init__(self, app, monkeypatch):
        self.app, self._monkeypatch, self._drawn = app, monkeypatch, []
        text = app.canvas.text
        monkeypatch.setattr(
            app.canvas, "text", lambda *a, **k: self._drawn.append(a[0]) or text(*a, **k)
        )
        # Letter and function keys have no translation. Any other key must have one.
        monkeypatch.setattr(
            keymap,
            "printed_on",
            lambda key: key.translate(TO_CYRILLIC) if re.fullmatch(r"\w\d*", key) else key,
        )

    def switch_language(self):
        self._monkeypatch.setattr(i18n, "_catalogue", Pseudo())

    def read(self, screen):
        self._drawn.clear()
        self.app.touched()
        self.app.tick(0)
        assert self.screen == screen
        assert self._drawn
        assert [t for t in self._drawn if re.search("[A-Za-z]", t) and t != "RIDGELINE"] == []
        return "\n".join(self._drawn)

    def read_every_row(self, screen, menu):
        for _row in menu.rows:
            self.read(screen)
            menu.command("down")

    def read_every_button(self, screen, *groups):
        state = self.app.states[-1]
        for button in [each for each in state.board.buttons.values() if each.group in groups]:
            state.hover((button.box.x + 1, button.box.y + 1))
            self.read(screen)

    @property
    def screen(self):
        return type(self.app.states[-1]).__name__

    def tap(self, *names):
        from pyglet.window import key

        for name in names:
            self.app.events.on_key_press(getattr(key, name), 0)
            self.app.tick(0.02)
            self.app.events.on_key_release(getattr(key, name), 0)

    def press(self, label):
        next(
            row for row in self.app.states[-1].menu.rows if row.label == label and row.press
        ).press()

    def wait_for(self, screen):
        until(self.app, lambda: self.screen == screen)

    def play(self, level):
        """The level starts in English, so that text which was translated too early shows."""
        self.app.play(levels.find(level))
        self.wait_for("Fly")
        self.app.tick(0)
        self.switch_language()
        self.read("Fly")
        self.tap("F1")
        assert pseudo("Pause and resume") in self.read("Help")
        self.tap("F1")
        return self.app.states[0].scene


@pytest.fixture
def player(app, unrendered, monkeypatch):
    return Player(app, monkeypatch)


def test_open_menus_follow_a_change_of_language(app, player):
    from game.states.menus.pages.kinds import KINDS

    app.show_menu()
    player.tap("ESCAPE", "UP", "ENTER")
    settings = app.states[-1].menu
    player.switch_language()
    player.read_every_row("SettingsScreen", settings)
    player.press("Units")
    assert app.settings.now.units == "aviation"
    player.press("Keys")
    player.tap("ENTER")
    assert pseudo("Press a key") in player.read("KeysScreen")
    player.tap("P", "ENTER", "NUM_ENTER")
    assert app.settings.now.keys == {"up": "NUM_ENTER"}
    player.read_every_row("KeysScreen", app.states[-1].menu)
    player.tap("ESCAPE", "ESCAPE")
    player.read("MainMenu")
    for kind in KINDS:
        app.states[0].board.buttons[kind.title].press()
        player.read_every_button("MainMenu", "page")
    app.play(levels.find("bounce"))
    app.states[0].update = lambda seconds: None
    player.read("Loading")


def test_the_screens_that_choose_opponents(app, player):
    app.show_menu()
    app.change_settings(players=2, rivals=2, difficulty="hard")
    player.switch_language()
    player.tap("TAB", "TAB", "TAB")
    for label, screen in (("Players", "OpponentsScreen"), ("Set up a dogfight", "DogfightScreen")):
        app.states[0].board.buttons[label].press()
        player.read_every_row(screen, app.states[-1].menu)
        player.tap("ESCAPE")


def test_the_world_map(app, player):
    from game.states.menus.world_map.screen import WorldMapScreen

    player.switch_language()
    app.push(WorldMapScreen(app, "free"))
    for text in ("", "12.5 30", "100 30", "88 0", "45.98 7.66", "000000"):
        app.states[-1].paste(text.strip)
        app.states[-1].update(5)
        player.read("WorldMapScreen")


def test_the_briefing_the_hangar_and_the_logbook(app, player):
    flown = Totals(flights=1, time_s=30)
    app.progress.log(LoggedFlight(date.today(), "Lake Run", "Heron", flown, "gold"))
    app.brief(levels.find("lake-run"))
    player.switch_language()
    player.read("Briefing")
    player.tap("ESCAPE", "ESCAPE", "UP", "UP", "UP", "ENTER")
    player.read("LogbookScreen")
    player.tap("ESCAPE", "UP", "ENTER")
    until(app, lambda: app.states[-1].turntable.model, seconds=0)
    player.read_every_button("HangarScreen", "side", "liveries")


@pytest.mark.parametrize("level", ["free-flight", "lagoon-skim", "island-strip", "balloon-fair"])
def test_each_flight_modes_hud(app, player, level):
    scene = player.play(level)
    app.change_settings(units="aviation")
    for key in ("A", "C", "L", "F", "W", "K", "T", "F3", "BRACKETLEFT", "BRACKETLEFT"):
        player.tap(key)
        player.read("Fly")
    assert pseudo("Anti-aliasing: on") not in app.notices.current()[:-1]
    assert pseudo("Anti-aliasing: off") not in app.notices.current()[:-1]
    app.states[0].session.play_out(5)
    player.read("Fly")
    player.tap("P")
    player.read("Pause")
    player.press("Restart")
    assert scene.player.mode.clock_s < 1


def test_a_race_its_results_its_replay_and_its_best(app, player):
    from game.world.pilots import Autopilot

    scene = player.play("first-flight")
    pilot = Autopilot(scene.flight.mode.briefing())
    while scene.outcome == "running":
        scene.step(pilot.controls())
    player.read("Fly")
    player.wait_for("Results")
    assert pseudo("New best!") in player.read("Results")
    player.press("Watch the replay")
    player.wait_for("Watch")
    assert pseudo("REPLAY") in player.read("Watch")
    app.show_menu()
    assert pseudo("Kestrel") in player.read("MainMenu")


def test_the_solar_system(app, player):
    from game.world.space.bodies import BODIES

    scene = player.play("solar-system")
    for body in BODIES:
        player.tap("TAB", "PERIOD")
        assert pseudo(body.label).upper() in player.read("Fly")
    player.tap("E", "W")
    assert pseudo("FREE CAMERA") in player.read("Fly")
    player.tap("G")
    player.read("PromptScreen")
    player.tap("ENTER")
    player.read("PromptScreen")
    app.events.on_text("2000-01-01 12:00")
    player.tap("ENTER")
    assert pseudo("Jan") in player.read("Fly")
    assert scene.clock.days == pytest.approx(0, abs=0.01)
    for keys in ("MU", "XQCM", "V"):
        player.tap(*keys)
        player.read("Fly")
    player.tap("J")
    player.read("PromptScreen")


def test_a_lesson_of_the_solar_system(app, player):
    for shot in player.play("moon-phases").shots:
        assert pseudo(shot.say)[:20] in player.read("Fly")
        player.tap("ENTER")


def test_bounce(app, player):
    scene = player.play("bounce")
    app.states[0].session.play_out(40)
    player.read("Fly")
    player.tap("SPACE", "_1")
    assert (scene.throws, scene.gravity) == ([1], 9.5)
    player.read("Fly")
    scene.throws, scene._cleared_at_s = [1] * len(scene.recipe.layout), 0
    player.wait_for("Results")
    player.read("Results")


def test_each_page_of_the_studio(app, player):
    from game.scenes.studio.panel import PAGES

    scene, seen = player.play("studio"), set()
    for picked in (("object", 0), ("light", 0)):
        scene.pages.pick(picked)
        for page in PAGES:
            scene.pages.open(page)
            seen.add(scene.pages.page)
            assert pseudo(PAGES[scene.pages.page]) in player.read("Fly")
            # Rows scroll out of sight, and a choice shows one of its names at a time.
            for index in range(2, len(scene.panel())):
                scene.editor.end_undo_step()
                recipe, row = scene.editor.recipe, scene.panel()[index]
                texts = [i18n._(row.label), row.shown_hint]
                for _choice in range(13):
                    texts.append(row.value())
                    if row.adjust:
                        row.adjust(1)
                assert not re.search("[A-Za-z]", "".join(texts)), texts
                scene.editor.recipe = recipe
                scene.edits.choose(0)
    assert seen == set(PAGES)


@pytest.mark.parametrize("level", ["transform-order", "colour-mixing"])
def test_the_studios_lessons(app, player, level):
    scene = player.play(level)
    for caption in levels.find(level).level.studio.caption:
        assert scene.lesson.caption == caption
        player.read("Fly")
        player.tap("N")


def test_help_does_not_join_actions_that_are_translated_alike(monkeypatch):
    monkeypatch.setattr(Pseudo, "gettext", lambda self, message: "same")
    monkeypatch.setattr(i18n, "_catalogue", Pseudo())
    bindings = [
        Binding("a", ("A",), "", "One"),
        Binding("b", ("B",), "", "One"),
        Binding("c", ("C",), "", "Two"),
    ]
    assert keymap.Keymap(bindings, {}).essentials() == [("A B", "same"), ("C", "same")]


def test_the_command_lines_help_and_errors(command, capsys, monkeypatch):
    monkeypatch.setattr(i18n, "_catalogue", Pseudo())
    status, _out, err = command("shot", "bounce", "-o", "a.png", "--date", "1")
    assert status == 2
    assert (
        pseudo("“{text}” is not a date like 2027-08-02 or 2027-08-02 10:07").format(text=1) in err
    )
    with pytest.raises(SystemExit):
        command("--help")
    assert pseudo("save a picture") in capsys.readouterr().out

"""The screen that sets up a dogfight, on any world and with any numbers."""

import dataclasses
from collections.abc import Sequence
from functools import cache, partial

from msgspec.structs import replace

from game.i18n import N_, _
from game.scenes.rows import Row, Span, choice, slider
from game.states.menus import opponents
from game.states.settings import access_to
from game.states.state import Game, Overlay, State
from game.storage import hangar
from game.storage.level_files import level_keys
from game.storage.level_files.levels import Entry
from game.storage.saves.settings import Settings
from game.ui.drawing.canvas import Canvas
from game.ui.widgets import panels
from game.ui.widgets.menu import Menu
from game.world.combat.recipe import AIRCRAFT, BLUE_FIGHTER
from game.world.plane.aircraft import Aircraft

LEVEL = "dogfight"
WIDTH = 600
# Named by their aircraft, because the HUD marks friends in blue on either side.
SIDES = {"blue": N_("Kestrels"), "red": N_("Vultures")}
FIGHTERS = {"blue": BLUE_FIGHTER, "red": AIRCRAFT["fighter"]}


def has_world(entry: Entry) -> bool:
    return entry.level.scene == "flight"


def dogfight_over(world: Entry, usual: Entry, settings: Settings) -> Entry:
    """The `usual` dogfight, moved to that level's world, with the sides that are set."""
    mission = replace(
        usual.level.mission, side=settings.side, wingmen=settings.wingmen, foes=settings.foes
    )
    keys = {name: getattr(world.level, name) for name in level_keys.WORLD}
    keys |= {"mission": mission, "aircraft": FIGHTERS[settings.side]}
    if all(getattr(usual.level, name) == value for name, value in keys.items()):
        return usual
    # Its bests are kept apart, and the medals that were set for the usual fight do not hold.
    entry = usual.with_keys(keys | {"medals": None, "goal": ()})
    return dataclasses.replace(entry, id=f"{usual.id}-{world.id}")


@cache
def _fighter_of(side: str) -> Aircraft:
    return hangar.load(FIGHTERS[side]).model.aircraft


def _side_hint(side: str) -> str:
    fighter = _fighter_of(side)
    arms = fighter.arms
    text = _("Your side flies the {name}: {missiles} missiles, {rockets} rockets, {flares} flares")
    return text.format(
        name=_(fighter.name), missiles=arms.missiles, rockets=arms.rockets, flares=arms.flares
    )


class DogfightScreen(Overlay):
    def __init__(self, game: Game, beneath: State, usual: Entry, worlds: Sequence[Entry]) -> None:
        super().__init__(game, beneath)
        self._usual, self._worlds = usual, {world.id: world for world in worlds}
        self.menu = Menu(self._rows(), row_height=42)

    @property
    def world(self) -> Entry:
        """The one that was chosen last, unless its file has gone."""
        worlds, land = self._worlds, self._usual.level.terrain
        usual = next((each for each in worlds.values() if each.level.terrain == land), self._usual)
        return worlds.get(self.game.settings.now.dogfight_world, usual)

    def take_world(self, entry: Entry) -> bool:
        if has_world(entry):
            self._worlds[entry.id] = entry
            self.game.change_settings(dogfight_world=entry.id)
            self.menu = Menu(self._rows(), row_height=42)
        return has_world(entry)

    def draw(self, canvas: Canvas) -> None:
        hint = self.menu.focused.shown_hint or _("Drop a heightmap here to fight over it")
        panels.menu_dialog(canvas, _("Dogfight"), self.menu, WIDTH, hint, self.world.picture)

    def _rows(self) -> list[Row]:
        game, setting = self.game, partial(access_to, self.game)

        def count(label: str, name: str, least: int, most: int) -> Row:
            get, put = setting(name)
            return slider(label, Span(least, most, step=1), get, lambda value: put(round(value)))

        titles = {name: world.level.title for name, world in self._worlds.items()}
        return [
            Row(N_("Fight"), self._fight),
            choice(N_("World"), titles, lambda: self.world.id, setting("dogfight_world")[1]),
            choice(N_("Side"), SIDES, *setting("side"), lambda: _side_hint(game.settings.now.side)),
            count(N_("Wingmen"), "wingmen", least=0, most=15),
            count(N_("Foes"), "foes", least=1, most=16),
            opponents.difficulty_row(game, self._usual.level),
            opponents.players_row(game),
            Row(N_("Back"), game.pop),
        ]

    def _fight(self) -> None:
        entry = dogfight_over(self.world, self._usual, self.game.settings.now)
        self.game.play(entry.with_keys(self.game.opponents()))

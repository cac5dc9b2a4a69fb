"""The table of the menu's kinds, and the pages that offer more than their levels."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game import paths
from game.i18n import N_, _
from game.states.menus import dogfight
from game.states.menus.pages.career import CareerPage
from game.states.menus.pages.level_cards import Card
from game.states.menus.pages.page import Offer, Page, notice
from game.states.menus.pages.real_places import RealPlacesPage
from game.storage.level_files import career_plan, level_keys, levels
from game.storage.level_files.levels import Entry
from game.storage.places import cache
from game.ui.widgets.tiles import Tile

SET_UP = N_("Set up a dogfight")
SET_UP_HINT = N_(
    "Fight over any world, or over a heightmap of your own: drop one here. Choose your side, and "
    "up to 15 wingmen against up to 16 foes."
)
OWN_FILES_HINT = N_(
    "Drop a level, a friend's replay or a model on this window. A glTF, OBJ or FBX model, zipped "
    "or not, becomes your plane. In free flight, rings that you drop become a race of your own."
)


class DogfightPage(Page):
    def offers(self) -> list[Offer]:
        set_up = Offer(
            SET_UP,
            lambda: Tile(_(SET_UP), levels.picture_of("duel")),
            lambda: Card(_(SET_UP), _(SET_UP_HINT)),
            self._set_up,
        )
        fights = [e for e in self.every if e.level.mode == "combat" and career_plan.holds(e)]
        opened = [self.offer_of(e) for e in fights if self.game.career.is_open(e.id)]
        return [*super().offers(), set_up, *opened]

    def show_played(self, entry: Entry) -> bool:
        is_set_up = entry.id.startswith(f"{dogfight.LEVEL}-") and entry.section != "own"
        return super().show_played(entry) or (is_set_up and self.highlight(SET_UP))

    def take_world(self, entry: Entry) -> bool:
        return self.current == SET_UP and dogfight.has_world(entry) and self._set_up(entry)

    def _set_up(self, world: Entry | None = None) -> bool:
        usual = next(entry for entry in self.every if entry.id == dogfight.LEVEL)
        worlds = [e for e in self.every if _is_world(e) and dogfight.has_world(e)]
        self.game.push(screen := dogfight.DogfightScreen(self.game, self.menu, usual, worlds))
        return bool(world and screen.take_world(world))


class TwoPlayersPage(Page):
    def offers(self) -> list[Offer]:
        others = [
            entry
            for entry in self.every
            if entry not in self.own
            and level_keys.reads(entry.level, "players")
            and self.game.career.is_open(entry.id)
        ]
        # One free flight is enough on the first sheet.
        others.sort(key=lambda entry: entry.section == "free" and entry.id != levels.FIRST)
        return [self.offer_of(entry) for entry in (*self.own, *others)]

    def keys_set(self) -> dict[str, object]:
        return super().keys_set() | {"players": 2}


class OtherScenesPage(Page):
    MOST_TILES = 15


class OwnPage(Page):
    def offers(self) -> list[Offer]:
        return [
            *super().offers(),
            notice(self, N_("Add your own"), "drop", OWN_FILES_HINT, _folder),
        ]


def _folder() -> str:
    text = _("Level files in this folder join the menu: {folder}")
    return text.format(folder=paths.saves() / "levels")


def _is_world(entry: Entry) -> bool:
    return entry.section in ("free", "own") and not career_plan.holds(entry)


class Kind(NamedTuple):
    title: str
    icon: str
    holds: Callable[[Entry], object]
    page: type[Page] = Page


def _is_real(entry: Entry) -> bool:
    is_chosen = cache.location_of(entry.level.heightmap) and entry.path.suffix != ".toml"
    return bool(is_chosen or (entry.section != "own" and entry.level.heightmap))


def _is_shipped_for_two(entry: Entry) -> bool:
    return entry.section != "own" and entry.level.players > 1


CAREER = Kind(N_("Career"), "star", career_plan.holds, CareerPage)
TWO_PLAYERS = Kind(N_("Two players"), "pair", _is_shipped_for_two, TwoPlayersPage)
REAL_PLACES = Kind(N_("Real places"), "pin", _is_real, RealPlacesPage)
OTHER_SCENES = Kind(N_("Other scenes"), "planet", lambda entry: True, OtherScenesPage)
KINDS = (
    CAREER,
    Kind(N_("Free flight"), "peaks", lambda entry: entry.section == "free"),
    Kind(N_("Endless"), "endless", lambda entry: entry.section in ("endless", "daily")),
    Kind(N_("Dogfight"), "missile", lambda entry: entry.section == "combat", DogfightPage),
    TWO_PLAYERS,
    REAL_PLACES,
    OTHER_SCENES,
    Kind(N_("Your levels"), "folder", lambda entry: entry.section == "own", OwnPage),
)


def kind_of(entry: Entry) -> Kind:
    """The narrow kinds are asked first, and the one that takes anything last."""
    asked = (CAREER, TWO_PLAYERS, REAL_PLACES, *KINDS)
    return next((k for k in asked if k is not OTHER_SCENES and k.holds(entry)), OTHER_SCENES)


def levels_of(kind: Kind, entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if kind_of(entry) is kind]

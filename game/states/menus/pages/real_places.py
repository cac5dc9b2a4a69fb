"""The page of real places: the world map, those that ship, and those flown lately."""

from collections.abc import Callable
from functools import partial

from game.i18n import N_, _
from game.states.menus.pages import level_cards
from game.states.menus.pages.level_cards import Card
from game.states.menus.pages.page import Offer, Page, notice
from game.states.menus.world_map import look
from game.states.menus.world_map.screen import WorldMapScreen
from game.storage import opening
from game.storage.level_files import levels, outings
from game.storage.level_files.levels import Entry
from game.storage.level_files.outings import Outing
from game.storage.places import cache, coordinates, fetching
from game.ui.widgets import tiles
from game.ui.widgets.board import Box, Button
from game.ui.widgets.tiles import Tile

WORLD_MAP = N_("Anywhere on Earth")
WORLD_MAP_HINT = N_(
    "Click the world map, pick one of 100 famous places, or paste coordinates or a map link. A "
    "place is downloaded the first time that you fly it, and then works offline."
)
HEIGHTMAP_HINT = N_(
    "Fly heights of your own: drop a .hgt, GeoTIFF, .asc or picture of heights on this window. "
    "OpenTopography and USGS EarthExplorer have the whole Earth for free."
)
TABS, TABS_HEIGHT = "modes", 32


class RealPlacesPage(Page):
    """The tabs above the tiles choose what is done at a place."""

    mode: Outing = "free"

    def offers(self) -> list[Offer]:
        world_map = Offer(
            WORLD_MAP,
            lambda: Tile(_(WORLD_MAP), levels.picture_of("world-map"), note=_("World map")),
            lambda: Card(_(WORLD_MAP), _(WORLD_MAP_HINT)),
            self._open_map,
        )
        drop = notice(self, N_("Drop a heightmap"), "drop", HEIGHTMAP_HINT, self._told)
        # Only the latest that fit on one sheet. The map lists them all.
        room = max(self.MOST_TILES - len(self.own) - 2, 0)
        latest = map(opening.real_place, cache.flown()[:room])
        return [world_map, *map(self.offer_of, (*self.own, *latest)), drop]

    def offer_of(self, entry: Entry) -> Offer:
        location = cache.location_of(entry.level.heightmap)

        def tile() -> Tile:
            tile = level_cards.tile_of(self.game, self._chosen(entry))
            return tile._replace(note=_("Works offline") if location else "")

        def card() -> Card:
            card = level_cards.card_of(self.game, self._chosen(entry))
            text = location and f"{coordinates.shown(location)} · {_(fetching.CREDIT)}"
            return card._replace(text=text or card.text)

        return Offer(entry.id, tile, card, lambda: self.game.play(self._chosen(entry)), entry)

    def buttons(self, room: Box) -> list[Button]:
        boxes, tabs = room.cut_top(TABS_HEIGHT)[0].cells(len(outings.NAMES), 1, tiles.GAP), []
        for (mode, name), box in zip(outings.NAMES.items(), boxes, strict=True):
            draw = partial(look.draw_button, _(name), mode == self.mode)
            choose = partial(self._set_mode, mode)
            tabs.append(
                Button(f"{TABS} {mode}", TABS, box, draw, choose, mode == self.mode, choose)
            )
        return [*super().buttons(room), *tabs]

    def show_played(self, entry: Entry) -> bool:
        location = cache.location_of(entry.level.heightmap)
        if is_here := self.highlight(cache.id_of(location) if location else entry.path.stem):
            self._set_mode(next((m for m in outings.NAMES if m == entry.level.mode), "free"))
        return is_here

    def take_world(self, entry: Entry) -> bool:
        if is_heightmap := bool(entry.level.heightmap and entry.path.suffix.lower() != ".toml"):
            self.game.play(self._chosen(entry))
        return is_heightmap

    def paste(self, read: Callable[[], str]) -> None:
        self._open_map().paste(read)

    def _parts(self, room: Box) -> tuple[Box, Box]:
        return super()._parts(room.cut_top(TABS_HEIGHT, tiles.GAP + 2)[1])

    def _chosen(self, place: Entry) -> Entry:
        return outings.outing(place, self.mode).with_keys(self.keys_set())

    def _set_mode(self, mode: Outing) -> None:
        self.mode = mode
        self.forget()

    def _open_map(self) -> WorldMapScreen:
        self.game.push(screen := WorldMapScreen(self.game, self.mode))
        return screen

    def _told(self) -> str:
        return _("Drag the file from its folder onto this window")
